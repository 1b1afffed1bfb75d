"""The app as its icon starts it, with a script for a browser and another for a message window."""

import os
import socket
import subprocess
import sys
from pathlib import Path

import httpx
import pytest
from filelock import FileLock

from collection.cli.serve import take_port
from collection.desktop.network import listen
from collection.store.folder import family_key
from tests.web.serving import wait_until

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="see tests/windows")

ICON = [sys.executable, "-m", "collection.cli.icon"]


class Desktop:
    def __init__(self, folder):
        self.folder, self.started = folder, []
        folder.mkdir()
        for name in ("browser", "zenity"):
            self.program(name, f'printf "%s\\n" "$*" >> "{folder}/{name}.txt"')

    def program(self, name, script):
        (self.folder / name).write_text(f"#!/bin/sh\n{script}\n")
        (self.folder / name).chmod(0o755)

    def double_click(self, *options, command=ICON, **settings):
        env = {**os.environ, "PATH": str(self.folder), "BROWSER": "browser", **settings}
        line = [*command, "--port", "0", *map(str, options)]
        self.started.append(subprocess.Popen(line, env=env, stdout=subprocess.PIPE, text=True))
        return self.started[-1]

    def shown(self, name):
        path = self.folder / f"{name}.txt"
        return path.read_text(encoding="utf-8") if path.exists() else ""

    def links(self, count):
        wait_until(lambda: self.shown("browser").count("\n") == count)
        return self.shown("browser").split()


@pytest.fixture
def desktop(tmp_path):
    desktop = Desktop(tmp_path / "desktop")
    yield desktop
    for process in desktop.started:
        process.kill()
        process.communicate()


@pytest.fixture
def browser():
    with httpx.Client(trust_env=False, follow_redirects=True, timeout=120) as client:
        yield client


def test_it_opens_the_browser_says_nothing_and_quits_from_the_page(desktop, browser, home):
    app = desktop.double_click()
    (link,) = desktop.links(1)
    assert 'action="/quit"' in browser.get(link).text
    assert browser.post(httpx.URL(link).join("/quit"), json={"answer": True}).status_code == 200
    assert (app.communicate(timeout=60)[0], app.returncode) == ("", 0)
    assert (home / "familles.log").read_text() == desktop.shown("zenity") == ""


def test_impatient_double_clicks_all_show_one_app(desktop, browser):
    apps = [desktop.double_click() for _ in range(3)]
    (link,) = set(desktop.links(3))
    assert browser.get(link).status_code == 200
    wait_until(lambda: [app.poll() for app in apps].count(0) == 2)
    assert [app.poll() for app in apps].count(None) == 1


def test_a_second_start_holds_the_key_which_stays_out_of_the_log(desktop, browser, home):
    desktop.double_click(command=[sys.executable, "-m", "collection", "serve", "--lan"])
    (first,) = desktop.links(1)
    browser.get(first)
    browser.post(httpx.URL(first).join("/phones/renew"))
    assert desktop.double_click().wait(60) == 0
    second = desktop.links(2)[1]
    browser.cookies.clear()
    assert (browser.get(first).status_code, browser.get(second).status_code) == (403, 200)
    assert "key" not in (home / "familles.log").read_text()
    assert [path for path in (home, *home.iterdir()) if path.stat().st_mode & 0o077] == []


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere, the link is no argument")
def test_the_link_in_the_browsers_arguments_is_no_use_to_another_account(desktop, browser, home):
    desktop.double_click()
    (link,) = desktop.links(1)
    url = httpx.URL(link)
    assert browser.get(url.join("/backup/file")).status_code == 403
    assert browser.get(url).status_code == 200
    assert family_key(home) not in link
    if os.geteuid() != 0:
        pytest.skip("only root can act as another account")
    os.seteuid(65534)
    try:
        connection = socket.create_connection((url.host, url.port), timeout=120)
    finally:
        os.seteuid(0)
    with connection:
        connection.sendall(b"GET %s HTTP/1.1\r\nHost: %s\r\n\r\n" % (url.raw_path, url.netloc))
        assert connection.recv(12) == b"HTTP/1.1 403"


def test_it_takes_the_place_of_an_older_version_that_is_still_running(desktop, browser, home):
    home.mkdir()
    with FileLock(home / "running.lock"):
        (home / "running.link").write_text("http://127.0.0.1:1/\n")  # as version 1 wrote it
        desktop.double_click()
        wait_until((home / "running.quit").exists)
    (link,) = desktop.links(1)
    assert httpx.URL(link).port != 1
    assert browser.get(link).status_code == 200


def test_it_starts_again_after_a_crash(desktop, browser):
    app = desktop.double_click()
    browser.get(desktop.links(1)[0])
    app.kill()
    app.wait()
    desktop.double_click()
    assert browser.get(desktop.links(2)[1]).status_code == 200


def test_an_installer_can_stop_it(desktop, browser, home):
    assert desktop.double_click("--quit").wait(60) == 0
    assert not home.exists()
    app = desktop.double_click()
    browser.get(desktop.links(1)[0])
    assert (desktop.double_click("--quit").wait(90), app.wait(60)) == (0, 0)


def test_a_busy_port_is_passed_over():
    with listen(0) as busy:
        taken = busy.getsockname()[1]
        with take_port([taken, 0], "127.0.0.1") as listener:
            assert listener.getsockname()[1] != taken


def log_named_in(window):
    return Path(window.rpartition(": ")[2].strip()).read_text(encoding="utf-8")


def test_a_damaged_data_file_is_explained_on_the_page_where_it_can_be_restored(
    desktop, store, browser
):
    store.path.parent.mkdir()
    store.path.write_bytes(b"")
    desktop.double_click()
    page = browser.get(desktop.links(1)[0], headers={"Accept": "text/html"}).text
    assert "damaged" in page and 'action="/quit"' in page


def test_a_broken_library_is_reported_in_a_window_that_names_the_log(desktop, tmp_path):
    (tmp_path / "typer.py").write_text("raise ImportError('a file is missing')")
    assert desktop.double_click(PYTHONPATH=str(tmp_path), FAMILLES_LANG="fr").wait(60) == 1
    window = desktop.shown("zenity")
    assert "n'a pas pu démarrer" in window and "Traceback" not in window
    assert "a file is missing" in log_named_in(window)
    assert desktop.shown("browser") == ""


def test_a_data_folder_that_cannot_be_made_still_leaves_a_log(desktop, home, tmp_path):
    home.write_text("a file")
    assert desktop.double_click(TMPDIR=str(tmp_path)).wait(60) == 1
    window = desktop.shown("zenity")
    assert "a file stands where a folder should be" in window
    assert "Traceback" in log_named_in(window)


def test_without_a_browser_a_window_gives_the_link(desktop, browser):
    desktop.program("browser", "exit 1")
    desktop.double_click()
    window = wait_until(lambda: desktop.shown("zenity"))
    assert browser.get(window.split()[-1]).status_code == 200

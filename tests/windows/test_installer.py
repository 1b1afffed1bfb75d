"""The installer and what it installs, under Wine."""

import json
import shutil
from pathlib import Path

import httpx
import pypdfium2
import pytest

from installers.windows import add_wheels
from tests.web.serving import wait_until
from tests.windows.wine import PROGRAM, SECONDS

ROOT = Path(__file__).parents[2]
ICON = "Les familles.lnk"
UNINSTALL_KEY = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\familles"
# What Windows does its own way: the console, sockets, locks, and replacing a file that is open.
SUITE = (
    "tests/windows/inside tests/web/server tests/store "
    "tests/cli/test_frame.py tests/cli/test_backup.py"
)


@pytest.fixture
def browser():
    with httpx.Client(trust_env=False, follow_redirects=True, timeout=SECONDS) as client:
        yield client


def answer(computer, words):
    return json.loads(computer.familles(f"{words} --json 2>NUL"))


def owned(computer, options=""):
    cards = answer(computer, f"collection list {options}")["cards"]
    return {card["number"]: card["count"] for card in cards}


def running(computer):
    return computer.processes().count("pythonw.exe")


def test_it_is_small_and_asks_for_no_administrator(installer):
    assert installer.stat().st_size < 100_000_000
    assert b'requestedExecutionLevel level="asInvoker"' in installer.read_bytes()


def test_it_carries_the_licence_of_every_wheel_and_the_gpl(computer):
    licences = {path.name.lower(): path for path in (computer.program / "licences").iterdir()}
    named = {name.partition(" ")[0].replace("-", "_") for name in licences}
    wheels = computer.program.glob("python/Lib/site-packages/*.dist-info")
    assert {wheel.name.partition("-")[0].lower() for wheel in wheels} | {"python"} <= named
    assert b"GNU GENERAL PUBLIC LICENSE" in licences["gnu licences.txt"].read_bytes()


def test_add_scan_print_and_export_in_french(computer):
    assert "Vous avez" in computer.familles("collection add 70")
    assert computer.familles("collection add 71 >NUL") == ""
    assert owned(computer) == {70: 1, 71: 1}
    shutil.copytree(ROOT / "scans", computer.user / "Photos de Noël")
    computer.familles('scan "Photos de Noël" <NUL')
    assert len(answer(computer, "deck build")["families"]) >= 8
    computer.familles('deck print --all "jeu é.pdf"')
    assert len(pypdfium2.PdfDocument(computer.user / "jeu é.pdf")) >= 3
    computer.familles("collection export cartes.xlsx")
    computer.familles("collection import cartes.xlsx --owner Léa")
    assert owned(computer, "--owner Léa") == owned(computer)


def test_both_icons_show_one_app_which_scans_lets_phones_in_and_quits(computer, browser):
    link = computer.open_app(computer.desktop / ICON)
    site = httpx.URL(link)
    assert browser.get(site.join("/backup/file")).status_code == 403
    assert "Quitter" in browser.get(link).text
    assert "python.exe" not in computer.processes()  # which would have a console
    photo = (ROOT / "scans/example-1-rows.jpg").read_bytes()
    assert "problem" not in browser.post(site.join("/scan/photos"), content=photo).json()
    wait_until(lambda: owned(computer), SECONDS)

    browser.post(site.join("/phones"), json={"phones": True})
    assert computer.open_app(computer.start_menu / ICON) == link
    wait_until(lambda: running(computer) == 1, SECONDS)

    browser.post(site.join("/quit"), json={"answer": True})
    wait_until(lambda: running(computer) == 0, SECONDS)
    assert (computer.data / "familles.log").read_text(encoding="utf-8") == ""


def test_a_failure_to_start_opens_a_window_and_leaves_a_log(computer):
    library = computer.program / "python/Lib/site-packages/uvicorn"
    taken = library.rename(computer.user / "quarantine")
    try:
        computer.double_click(computer.desktop / ICON)
        wait_until(lambda: computer.has_window("^Les familles$"), SECONDS)
    finally:
        taken.rename(library)
    log = (computer.data / "familles.log").read_text(encoding="utf-8")
    assert "n'a pas pu démarrer" in log and "uvicorn" in log


def test_the_command_removes_the_icons_and_makes_ones_that_work(computer, browser):
    icons = [computer.desktop / ICON, computer.start_menu / ICON]
    computer.familles("shortcut --remove")
    assert not any(icon.exists() for icon in icons)
    computer.familles("shortcut")
    assert all(icon.exists() for icon in icons)
    assert browser.get(computer.open_app(icons[0])).status_code == 200


def test_the_windows_branches_of_the_test_suite(computer):
    suite = computer.user / "suite"
    for folder in ("tests", "benchmarks", "scans"):
        shutil.copytree(ROOT / folder, suite / folder, ignore=shutil.ignore_patterns("*.pyc"))
    add_wheels(suite, "httpx", "hypothesis", "openpyxl", "pexpect", "pytest")
    (suite / "tests/windows/conftest.py").unlink()
    options = "-q -p tests.windows.inside.unix_only --import-mode=importlib --tb=short"
    pytest_line = f'"{PROGRAM}\\python\\python.exe" -m pytest {options} {SUITE}'
    assert " passed" in computer.prompt(f"cd suite && {pytest_line}")


def test_an_upgrade_stops_the_previous_release_and_uninstalling_keeps_the_albums(
    computer, previous_installer, installer, browser
):
    computer.check("wine", previous_installer, "/S")
    computer.familles("collection add 12x2")
    computer.familles("backup avant.familles")
    outdated = computer.program / "python/Lib/site-packages/collection/actions"
    assert outdated.exists()
    assert browser.get(computer.open_app(computer.desktop / ICON)).status_code == 200
    computer.check("wine", installer, "/S")
    assert not outdated.exists() and not running(computer)
    assert owned(computer) == {12: 2}
    computer.familles("collection add 13")
    computer.familles("restore avant.familles --yes")
    assert owned(computer) == {12: 2}

    assert browser.get(computer.open_app(computer.desktop / ICON)).status_code == 200
    assert computer.execute("wine", "reg", "query", UNINSTALL_KEY) == 0
    computer.check("wine", computer.program / "uninstall.exe", "/S")
    wait_until(lambda: computer.execute("wine", "reg", "query", UNINSTALL_KEY) != 0, SECONDS)
    for gone in (computer.program, computer.desktop / ICON, computer.start_menu / ICON):
        assert not gone.exists()

    computer.check("wine", installer, "/S")
    assert owned(computer) == {12: 2}

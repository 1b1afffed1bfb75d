"""Real Chromium against a real server. Any console error or outside request fails the test."""

import shutil
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from collection.game import games
from collection.web import rooms
from tests.browser.audit import SIZES, audit, go  # noqa: F401 (fixtures)
from tests.web.serving import HOME_NETWORK, Running

PATIENCE = 30_000
FLAGS = [
    f"--host-resolver-rules=MAP {HOME_NETWORK} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-domain-reliability",
    "--disable-sync",
    "--no-pings",
    "--no-proxy-server",
]

expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="session")
def launch():
    """Starts the system's Chromium if there is one, else Playwright's."""
    found = map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))
    path = next(filter(None, found), None)
    with sync_playwright() as playwright:
        yield lambda *flags: playwright.chromium.launch(executable_path=path, args=[*FLAGS, *flags])


@pytest.fixture(scope="session")
def browser(launch):
    with launch() as started:
        yield started


@pytest.fixture
def server(store, monkeypatch):
    monkeypatch.setattr(rooms, "BOT_SECONDS", dict.fromkeys(rooms.BOT_SECONDS, 0.05))
    monkeypatch.setattr(games, "_SEED_BITS", 0)  # the same deal in every run
    running = Running(store, lan=True)
    yield running
    running.stop()


@pytest.fixture
def complaints():
    heard = []
    yield heard
    assert heard == []


@pytest.fixture
def visit(browser, server, complaints):
    """Opens a link on a new device: by default, the family's own."""
    contexts = []

    def open_link(link=None, size="phone", *, using=browser, script="", **options):
        link = link or server.site.entrance()
        touch = size == "phone"
        context = using.new_context(
            viewport=SIZES[size], has_touch=touch, is_mobile=touch, **{"locale": "en", **options}
        )
        contexts.append(context)
        context.set_default_timeout(PATIENCE)
        context.add_init_script(script or ";")
        ours = urlsplit(link).netloc
        context.on("request", lambda r: urlsplit(r.url).netloc == ours or complaints.append(r.url))
        context.on("console", lambda line: line.type != "error" or complaints.append(line.text))
        context.on("weberror", lambda error: complaints.append(str(error.error)))
        page = context.new_page()
        page.goto(link)
        return page

    yield open_link
    for context in contexts:
        context.close()

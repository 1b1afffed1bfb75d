"""axe on every page and dialog, at both sizes. The pages are found by following the links."""

import re
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from collection.core.files import shipped_path
from collection.web import pages
from collection.web.server import site
from tests.browser.conftest import SIZES
from tests.browser.playing import follow_the_hint, press, start_game
from tests.web.scan.doubts import doubt

TEMPLATES = Path(pages.__file__).with_name("templates")
WHOLE_PAGES = {
    path.relative_to(TEMPLATES).with_suffix("").as_posix()
    for path in TEMPLATES.rglob("*.html")
    if re.search(r"{% extends|<!doctype", path.read_text(encoding="utf-8")) and path.stem != "base"
}
FRENCH_AND_STILL = {"locale": "fr-FR", "reduced_motion": "reduce"}
TOM = ("40-41", "15x2", "--owner", "Tom")
LINKS = "links => links.filter(link => link.origin === location.origin).map(link => link.href)"

CONTENT_TYPE = "link => fetch(link).then(answer => answer.headers.get('content-type'))"

FAULTS = """async within => {
  const { violations } = await axe.run(within ?? document, { resultTypes: ["violations"] });
  return violations.flatMap(rule => rule.nodes.map(node => `${rule.id}: ${node.html}`));
}"""


class Audit:
    def __init__(self):
        self.faults, self._seen = set(), set()

    def look(self, page):
        """Check the page as it stands, then each dialog that it can open."""
        page.evaluate("for (const part of document.querySelectorAll('details')) part.open = true")
        self.check(page)
        for name in page.locator("[data-open]").evaluate_all("all => all.map(b => b.dataset.open)"):
            if name not in self._seen:
                self._seen.add(name)
                page.evaluate("id => document.getElementById(id).showModal()", name)
                self.check(page, "dialog[open]")
                page.evaluate("id => document.getElementById(id).close()", name)

    def explore(self, page, link):
        """Look at one page of each kind that can be reached from this link."""
        waiting = [link]
        while waiting:
            link = waiting.pop(0)
            kind = re.sub(r"\d+", "N", urlsplit(link).path)
            if kind in self._seen:
                continue
            self._seen.add(kind)
            if page.evaluate(CONTENT_TYPE, link).startswith("text/html"):
                page.goto(link)
                self.look(page)
                waiting += page.locator("a[href]").evaluate_all(LINKS)

    def check(self, page, within=None):
        where = urlsplit(page.url).path
        if not page.evaluate("'axe' in window"):
            page.evaluate(Axe().axe_script)
        for size in SIZES.values():
            page.set_viewport_size(size)
            self.faults |= {f"{where} {fault}" for fault in page.evaluate(FAULTS, within)}


@pytest.fixture
def audit():
    audit = Audit()
    yield audit
    assert not audit.faults, "\n".join(sorted(audit.faults))


@pytest.fixture
def drawn(monkeypatch):
    """The templates that the server has drawn."""
    names, draw = set(), pages.fragment

    def noting(name, /, **facts):
        names.add(name)
        return draw(name, **facts)

    monkeypatch.setattr(pages, "fragment", noting)
    return names


@pytest.fixture
def go(visit, server, familles):
    """Goes to a path on the computer, whose album has four families."""
    familles("collection", "add", "1-14", "42x2")
    page = visit(server.site.entrance(site.LOOPBACK), "computer", **FRENCH_AND_STILL)

    def go_to(path):
        page.goto(server.site.link(path, site.LOOPBACK))
        return page

    return go_to


def test_every_page(go, audit, familles, server, monkeypatch, complaints, drawn):
    doubt(monkeypatch, {11})
    monkeypatch.setattr(site, "PHONE_PATIENCE_SECONDS", 0)
    page = go("/scan")
    audit.look(page)
    page.locator("#photos").set_input_files(shipped_path("scans") / "example-1-rows.jpg")
    expect(page.locator(".doubt").first).to_be_visible()
    start_game(go("/album"), ("Léa", "here"), ("Tom", "phone"))
    familles("collection", "add", *TOM)
    for path in ("/", "/card/12", "/webcam"):
        audit.explore(page, server.site.link(path, site.LOOPBACK))
    assert complaints == []

    for refused in ("/nowhere", "/seat/unknown"):
        audit.look(go(refused))
    complaints[:] = [line for line in complaints if "status of 40" not in line]
    assert WHOLE_PAGES - drawn == set()


def test_a_proposed_swap_and_a_group_plan(go, audit, familles):
    familles("collection", "add", *TOM)
    for path, button in (("/swap", "button[name=partner]"), ("/swap/group", "#members .primary")):
        page = go(path)
        press(page, button)
        expect(page.locator("#result form").first).to_be_visible()
        audit.look(page)


def test_a_game_on_a_seat_from_the_first_question_to_the_podium(go, audit, visit):
    host = go("/album")
    start_game(host, ("Tom", "phone"), "bot")
    seat = visit(host.locator(".invitation .link").inner_text(), **FRENCH_AND_STILL)
    expect(seat.locator(".my-turn")).to_be_visible()
    audit.look(seat)
    audit.look(host)
    press(seat, "#hint button")
    expect(seat.locator("dialog[open] .targets")).to_be_visible()
    audit.check(seat, "dialog[open]")
    seat.keyboard.press("Escape")
    while seat.wait_for_selector(".my-turn, #ending") and not seat.locator("#ending").count():
        follow_the_hint(seat)
    audit.look(seat)

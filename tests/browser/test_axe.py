"""axe on every page and dialog, at both sizes. The pages are found by following the links."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from collection.core.files import shipped_path
from collection.web import pages, site
from tests.browser.playing import start_game
from tests.web.scan.doubts import doubt

TEMPLATES = Path(pages.__file__).with_name("templates")
WHOLE_PAGES = {
    path.relative_to(TEMPLATES).with_suffix("").as_posix()
    for path in TEMPLATES.rglob("*.html")
    if re.search(r"{% extends|<!doctype", path.read_text(encoding="utf-8")) and path.stem != "base"
}
TOM = ("40-41", "15x2", "--owner", "Tom")


@pytest.fixture
def drawn(monkeypatch):
    """The templates that the server has drawn."""
    names, draw = set(), pages.fragment

    def noting(name, /, **facts):
        names.add(name)
        return draw(name, **facts)

    monkeypatch.setattr(pages, "fragment", noting)
    return names


def test_every_page(go, audit, familles, server, monkeypatch, complaints, drawn):
    doubt(monkeypatch, {11})
    monkeypatch.setattr(site, "PHONE_PATIENCE_SECONDS", 0)
    page = go("/scan")
    audit.look(page)
    page.locator("#photos").set_input_files(shipped_path("scans") / "example-1-rows.jpg")
    expect(page.locator(".doubt").first).to_be_visible()
    start_game(go("/album"), ("Léa", "here"), ("Tom", "phone"))
    familles("collection", "add", *TOM)
    for path in ("/", "/?owner=1", "/album?show=missing", "/album?owner=1&adding=1"):
        audit.look(go(path))
    for path in ("/?owner=1", "/card/12", "/webcam"):
        audit.explore(page, server.site.link(path, site.LOOPBACK))
    assert complaints == []

    for refused in ("/nowhere", "/seat/unknown"):
        audit.look(go(refused))
    complaints[:] = [line for line in complaints if "status of 40" not in line]
    assert WHOLE_PAGES - drawn == set()

"""What every page must do: fit its screen, and follow the data."""

import pytest
from playwright.sync_api import expect

from tests.browser.playing import start_game

LONG_NAME = "<img src=x onerror=alert(1)> Marie-Charlotte " + "W" * 15
PAGES = ["/", "/album", "/card/12", "/deck", "/swap", "/scan", "/play", "/phones", "/table/1"]
PAGES += ["/history", "/check", "/album/files", "/backup", "/rules", "/sort", "/child"]
PAGES += ["/?owner=2", "/album?show=missing", "/album?owner=1&adding=1"]
FAULTS = """(width) => {
  const faults = [];
  for (const element of document.querySelectorAll("body > :not(svg), main *")) {
    const box = element.getBoundingClientRect();
    if (box.right > width + 1) faults.push(`cut: ${element.outerHTML}`);
  }
  for (const control of document.querySelectorAll("a, button, input, select, textarea, summary")) {
    if (!control.checkVisibility()) continue;
    const label = control.labels?.[0];
    const box = (label?.contains(control) ? label : control).getBoundingClientRect();
    if (Math.min(box.width, box.height) < 43.5) faults.push(`small: ${control.outerHTML}`);
    const name = control.ariaLabel || (label ?? control).textContent.trim();
    if (!name) faults.push(`nameless: ${control.outerHTML}`);
  }
  return faults.map((fault) => fault.slice(0, 160));
}"""


@pytest.mark.parametrize(("size", "locale"), [("phone", "fr"), ("phone", "en"), ("computer", "fr")])
def test_every_page_fits_and_has_large_named_targets(visit, server, familles, size, locale):
    familles("collection", "add", "1-40", "12x3")
    familles("collection", "add", "41", "--owner", LONG_NAME)
    familles("catalog", "name", 12, LONG_NAME)
    page = visit(size=size, locale=locale, reduced_motion="reduce")
    page.goto(server.site.link("/?owner=1"))
    start_game(page, (LONG_NAME, "here"), "bot", "bot", "bot")
    faults = []
    for path in [*PAGES, f"/album?owner={LONG_NAME}"]:
        page.goto(server.site.link(path))
        faults += [(path, fault) for fault in page.evaluate(FAULTS, page.viewport_size["width"])]
        expect(page.locator("h1")).to_have_count(1)
    assert not faults, "\n".join(map(str, faults))


def test_the_album_beside_a_terminal(visit, server, familles, owned):
    familles("collection", "add", 10, 12)
    page = visit()
    page.goto(server.site.link("/album"))
    page.locator("#add").tap()
    page.get_by_role("button", name="Type the numbers").press("Enter")
    page.locator("#paste textarea").fill("1-3, douze")
    page.locator("#paste .primary").press("Enter")
    expect(page.locator("#paste .problem")).to_contain_text("douze")
    familles("collection", "add", 11)
    expect(page.locator(".family.lacks-0")).to_have_count(1)
    expect(page.locator("#whose")).to_contain_text("3 / 72")
    expect(page.locator("#paste textarea")).to_have_value("1-3, douze")
    page.locator("#paste textarea").fill("1x12")
    page.locator("#paste .primary").press("Enter")
    page.get_by_role("button", name="Yes, add them").press("Enter")
    page.locator("#packet[open] #packet-close").press("Enter")
    expect(page.locator("dialog[open]")).to_have_count(0)
    expect(page.locator("#card-1 .copies")).to_have_text("×12")
    assert owned() == {1: 12, 10: 1, 11: 1, 12: 1}

    page.locator("#card-12").tap()
    page.wait_for_url("**/card/12")
    page.get_by_role("button", name="Français").tap()
    expect(page.locator("h1")).to_have_text("Carte 12")

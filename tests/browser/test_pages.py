from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from benchmarks.scenes.simple import table_photo
from collection.web.server.site import LOOPBACK
from tests.browser.playing import start_game

LONG_NAME = "<img src=x onerror=alert(1)> Marie-Charlotte " + "W" * 15
PAGES = ["/", "/album", "/card/12", "/deck", "/swap", "/scan", "/play", "/phones", "/table/1"]
PAGES += ["/history", "/check", "/album/files", "/backup"]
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
    start_game(page, (LONG_NAME, "here"), "bot", "bot", "bot")
    for path in [*PAGES, f"/album?owner={LONG_NAME}"]:
        page.goto(server.site.link(path))
        assert page.evaluate(FAULTS, page.viewport_size["width"]) == [], path
        expect(page.locator("h1")).to_have_count(1)


def test_the_album_by_taps_and_beside_a_terminal(visit, server, familles, owned):
    page = visit()
    page.goto(server.site.link("/album"))
    for card in (10, 12, 12):
        page.locator(f"#card-{card}").tap()
    expect(page.locator("#card-12 .copies")).to_have_text("×2")
    page.get_by_label("Take away").check()
    page.locator("#card-10").tap()
    expect(page.locator("#card-10 .missing")).to_be_visible()
    page.locator("#undo").tap()
    expect(page.locator("#card-10 .missing")).to_have_count(0)

    page.get_by_role("button", name="Paste a list").tap()
    page.locator("#paste textarea").fill("1-3, douze")
    page.locator("#paste .primary").press("Enter")
    expect(page.locator("#paste .problem")).to_contain_text("douze")
    familles("collection", "add", 11)
    expect(page.locator(".family.lacks-0")).to_have_count(1)
    expect(page.locator("#paste textarea")).to_have_value("1-3, douze")
    page.locator("#paste textarea").fill("1x12")
    page.locator("#paste .primary").press("Enter")
    page.get_by_role("button", name="Yes, add them").press("Enter")
    expect(page.locator("dialog[open]")).to_have_count(0)
    expect(page.locator("#card-1 .copies")).to_have_text("×12")
    assert owned() == {1: 12, 10: 1, 11: 1, 12: 2}

    page.get_by_label("Details").check()
    page.locator("#card-12").tap()
    page.wait_for_url("**/card/12")
    page.get_by_label("Its name").fill("Pilote")
    page.get_by_role("button", name="Save").tap()
    expect(page.locator(".card .name")).to_have_text("Pilote")
    page.get_by_role("button", name="Français").tap()
    expect(page.locator("h1")).to_have_text("Carte 12")


def test_a_swap_and_a_print_sheet_over_plain_http(visit, server, familles, owned):
    familles("collection", "add", "1, 2, 4, 5, 12x2, 50x2")
    page = visit()
    page.goto(server.site.link("/swap"))
    page.locator("[name=text]").fill("Doubles : 3, 60\nManquantes : 12, 50")
    page.get_by_role("button", name="Find the best swap").tap()
    page.locator("[data-copy=answer]").tap()
    expect(page.locator("#notice")).to_contain_text("Copied")
    for card in (50, 60):
        page.locator(f".ticks [value='{card}']").uncheck()
    page.get_by_role("button", name="We have swapped").tap()
    expect(page.locator("#notice")).to_contain_text("1-2-3")
    assert owned() == {1: 1, 2: 1, 3: 1, 4: 1, 5: 1, 12: 1, 50: 2}

    page.goto(server.site.link("/deck"))
    page.get_by_role("switch", name="Stand-ins").check()
    with page.expect_download() as download:
        page.get_by_role("link", name="Print the stand-ins").tap()
    assert download.value.path().read_bytes().startswith(b"%PDF")


def jpeg(cards):
    data = BytesIO()
    Image.fromarray(table_photo(cards, size=(640, 480))).save(data, "JPEG", quality=92)
    return data.getvalue()


def test_a_dropped_photo_is_scanned(visit, server, owned):
    page = visit(size="computer")
    page.goto(server.site.link("/scan"))
    expect(page.locator("#webcam")).to_be_hidden()
    drop = """(bytes) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], "été & co.jpg"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }"""
    page.evaluate(drop, list(jpeg([12])))
    expect(page.locator(".review")).to_contain_text("été & co.jpg")
    assert owned() == {12: 1}


def test_a_card_held_up_to_the_webcam_counts_once(launch, visit, server, owned, tmp_path):
    film = tmp_path / "film.mjpeg"
    film.write_bytes(jpeg([12]) * 5)
    flags = ["--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream"]
    with launch(*flags, f"--use-file-for-fake-video-capture={film}") as browser:
        page = visit(server.site.entrance(LOOPBACK), size="computer", using=browser)
        page.get_by_role("link", name="Scan").click()
        page.get_by_role("link", name="Use the webcam").click()
        expect(page.locator("#counted .card")).to_have_count(1)
        for _ in range(5):
            page.wait_for_event("response")
        expect(page.locator("#outlines text")).to_have_text("12")
    assert owned() == {12: 1}

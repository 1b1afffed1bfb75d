"""The album and the check of the families, by finger on a phone."""

import json
import re
import time
from pathlib import Path
from random import Random

import pytest
from PIL import Image
from playwright.sync_api import expect

from collection.store.database import data_version

HEAP = json.loads((Path(__file__).parents[1] / "data/heap.json").read_text(encoding="utf-8"))
FAMILY_OF = {card: family["cards"] for family in HEAP["families"] for card in family["cards"]}
LONGER_THAN_A_DOUBLE_TAP = 1000
# Keeps every text that the page ever shows, however briefly.
WATCH = """new MutationObserver(() => window.saw?.(document.body?.innerText ?? ""))
  .observe(document, { subtree: true, childList: true, characterData: true })"""


def open_album(visit, server, path="/album", **options):
    page = visit(**options)
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto(server.site.link(path))
    return page


def middle(page, selector):
    box = page.locator(selector).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_typed_heap_is_checked_in_few_taps_with_no_false_claim(visit, familles):
    page, texts, taps = visit(script=WATCH, reduced_motion="reduce"), [], []
    page.context.expose_function("saw", lambda text: texts.append(text))

    def tap(selector):
        # As a hand would: the page takes two taps on one spot, at a test's speed, for a double tap.
        page.locator(selector).scroll_into_view_if_needed()
        spot = middle(page, selector)
        if taps and max(abs(a - b) for a, b in zip(spot, taps[-1], strict=True)) < 200:
            page.wait_for_timeout(
                LONGER_THAN_A_DOUBLE_TAP * (not selector.startswith("[data-number"))
            )
        page.locator(selector).tap()
        taps.append(spot)

    tap(".door-album")
    tap("[data-open=paste]")
    page.locator("#paste textarea").fill(" ".join(map(str, HEAP["cards"])))
    tap("#paste .primary")
    tap("#packet .assumption")
    page.wait_for_url("**/check*")
    before_the_check, costs = len(taps), []
    while page.locator("#printed").count():
        card, so_far = int(page.locator("#printed").get_attribute("data-turn")), len(taps)
        for other in set(FAMILY_OF[card]) - {card}:
            tap(f"[data-number='{other}']")
        if not costs:
            expect(page.locator("#question")).to_contain_text("-".join(map(str, FAMILY_OF[card])))
            tap("#question .primary")
            page.wait_for_timeout(LONGER_THAN_A_DOUBLE_TAP)
        expect(page.locator(f"#numbers-{card}")).to_have_count(0)
        costs.append(len(taps) - so_far)
    assert max(costs) == 3
    assert len(taps) - before_the_check <= 2 * len(HEAP["families"])

    whole = [f["cards"] for f in HEAP["families"] if set(f["cards"]) <= set(HEAP["cards"])]
    assert familles("collection", "list", "--json").json["complete_families"] == whole
    expect(page.locator("#checked .family")).to_have_count(len(whole))
    claims = {
        claim for text in texts for claim in re.findall(r"Famil\w+ (.*) (?:is|are) complete", text)
    }
    assert claims == {"-".join(map(str, family)) for family in whole}
    assert not any("Complete!" in text for text in texts)


def test_two_runs_are_the_only_questions_and_a_colour_is_kept(visit, server, familles):
    familles("collection", "add", "1-12")
    page = open_album(visit, server)
    expect(page.get_by_text("Would be complete", exact=True)).to_have_count(4)
    page.locator(".assumption").tap()
    page.locator("#with-colour summary").tap()
    for choice in ("number='2'", "number='3'", "colour='green'"):
        page.locator(f"[data-{choice}]").press("Enter")
    expect(page.locator("#numbers-12")).to_be_visible()
    for choice in ("number='10'", "number='11'", "colour=''"):
        page.locator(f"[data-{choice}]").press("Enter")
    expect(page.locator("#checked")).to_contain_text("4 complete families")
    assert familles("catalog", "show", "--json").json["families"][0]["colour"] == "green"
    page.locator("#back").tap()
    expect(page.locator("#numbers-12")).to_be_visible()


def test_a_slow_double_tap_answers_one_card_only(visit, server, familles):
    familles("collection", "add", "1 2")
    familles("catalog", "family", 60, 65, 70)
    page = open_album(visit, server, "/check")
    page.locator("[data-number='17']").tap()
    spot = middle(page, "[data-number='22']")
    page.touchscreen.tap(*spot)
    page.wait_for_timeout(500)
    page.touchscreen.tap(*spot)
    expect(page.locator("#numbers-2")).to_be_visible()
    expect(page.locator("[data-number][aria-pressed=true]")).to_have_count(0)


@pytest.mark.parametrize("locale", ["en", "fr"])
def test_nine_whole_cards_are_on_a_small_phones_first_screen(visit, server, familles, locale):
    familles("collection", "add", "1-8")
    familles("catalog", "name", 2, "A name that takes two lines")
    page = open_album(visit, server, locale=locale)
    tabs = page.locator(".top nav").bounding_box()["y"]
    boxes = [page.locator(f"#card-{card}").bounding_box() for card in range(1, 10)]
    assert max(box["y"] + box["height"] for box in boxes) <= tabs


def test_thirty_taps_on_cards_and_filters_change_no_count(visit, server, familles, owned, store):
    familles("collection", "add", "1-20 3 7 7 15")
    before, version, rng = owned(), data_version(store), Random(0)
    page = open_album(visit, server, reduced_motion="reduce")
    for _tap in range(30):
        on_a_card = "/card/" in page.url
        targets = "#previous, #following, #to-album, .slot" if on_a_card else ".views a, .slot"
        target = rng.choice(page.locator(targets).all()[:12])
        with page.expect_navigation():
            target.tap()
        page.wait_for_timeout(LONGER_THAN_A_DOUBLE_TAP * (not on_a_card))
    assert (owned(), data_version(store)) == (before, version)


def test_a_double_tap_on_a_card_does_not_press_what_its_page_puts_there(
    visit, server, familles, owned
):
    familles("collection", "add", "1-9")
    page = open_album(visit, server, "/card/9", reduced_motion="reduce")
    plus = middle(page, "[value=add]")
    page.goto(server.site.link("/album"))
    # Both taps carry the same time, so that they are close however slow this machine is.
    browser, (x, y) = page.context.new_cdp_session(page), plus
    click = {"x": x, "y": y, "button": "left", "clickCount": 1, "timestamp": time.time()}
    for _tap in range(2):
        for kind in ("mousePressed", "mouseReleased"):
            browser.send("Input.dispatchMouseEvent", {"type": kind, **click})
        page.wait_for_url("**/card/*")
    # Forms are sent in order, so this one is answered after any that the second tap sent.
    page.locator("[value=remove]").press("Enter")
    expect(page.locator("#notice")).to_contain_text("Removed")
    assert sum(owned().values()) == 8


def test_a_card_is_seen_whole_and_leads_to_the_next_and_back(visit, server, familles):
    familles("collection", "add", "1-9")
    page = open_album(visit, server, reduced_motion="reduce")
    page.locator("#card-4").tap()
    expect(page.locator("#large")).to_be_in_viewport(ratio=1)
    page.wait_for_load_state()
    page.locator("#following").press("Enter")
    page.wait_for_url("**/card/5")
    page.keyboard.press("ArrowRight")
    expect(page.locator("h1")).to_have_text("Card 6")
    page.go_back()
    expect(page.locator("#card-72")).to_be_attached()


def test_no_notice_covers_a_card_or_runs_past_two_lines(visit, server):
    page = open_album(visit, server, "/card/1", locale="fr", reduced_motion="reduce")
    page.locator("[data-open=naming]").tap()
    page.locator("#naming input").fill("Wow " * 14)
    page.locator("#naming .primary").press("Enter")
    expect(page.locator("#notice")).to_contain_text("Wow")
    notice, header = (page.locator(part).bounding_box() for part in ("#notice", ".top"))
    assert notice["y"] + notice["height"] <= header["height"]
    page.locator("#notice .lines").tap()
    expect(page.locator("#whole-notice[open]")).to_contain_text("Wow " * 13)


def test_nothing_covers_or_moves_a_card_while_adding_by_taps(visit, server, owned):
    page = open_album(visit, server)
    page.locator("#by-taps").tap()
    page.wait_for_url("**adding*")
    spots = {card: middle(page, f"#card-{card}") for card in (13, 14, 15, 17)}
    for card, spot in spots.items():
        page.touchscreen.tap(*spot)
        expect(page.locator(f"#card-{card} .missing")).to_have_count(0)
        expect(page.locator("#notice")).to_be_hidden()
    assert owned() == dict.fromkeys(spots, 1)


def test_naming_a_card_then_pressing_the_big_button_confirms_no_family(visit, server, familles):
    familles("collection", "add", 34)
    page = open_album(visit, server, "/card/34")
    page.get_by_role("button", name="Its name").tap()
    page.get_by_role("textbox", name="Its name").fill("Pilote")
    page.locator(".primary:visible").press("Enter")
    expect(page.locator("h1")).to_have_text("34 Pilote")
    # The family's own big button has no guess to send.
    page.get_by_role("button", name="Its family").press("Enter")
    page.locator(".primary:visible").press("Enter")
    expect(page.locator("#family input:invalid")).to_have_count(2)
    shown = familles("catalog", "show", "--json").json
    assert shown["names"] == [{"number": 34, "name": "Pilote"}]
    assert {family["status"] for family in shown["families"]} == {"assumed"}

    page.goto(server.site.link("/history"))
    page.locator("#change-2 button").tap()
    expect(page.locator("#change-2 s")).to_be_visible()
    assert "names" not in familles("catalog", "show", "--json").json


def test_a_picture_is_replaced_removed_and_brought_back(visit, server, familles, tmp_path):
    familles("collection", "add", 12)
    Image.new("RGB", (630, 880), "red").save(photo := tmp_path / "card.png")
    page = open_album(visit, server, "/card/12")
    page.locator("[data-open=picture]").tap()
    page.locator("#new-picture").set_input_files(photo)
    expect(page.locator("img#large")).to_have_js_property("naturalWidth", 630)
    page.locator("[data-open=picture]").press("Enter")
    page.get_by_role("button", name="Remove the picture").press("Enter")
    expect(page.locator("#large .card")).to_be_visible()
    page.locator("#notice-undo button:visible").press("Enter")
    expect(page.locator("img#large")).to_be_visible()


def test_a_swipe_turns_to_the_next_card_and_back_and_changes_nothing(visit, server, owned):
    page = open_album(visit, server, "/card/12")
    touch = page.context.new_cdp_session(page)
    for places, card in [((260, 200, 140, 100), 13), ((100, 160, 220, 260), 12)]:
        page.wait_for_load_state()
        for kind, x in zip(("touchStart", *["touchMove"] * 3), places, strict=True):
            point = {"x": x, "y": 250}
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        expect(page.locator("h1")).to_have_text(f"Card {card}")
    assert owned() == {}


def complain(page, text, steps=()):
    script = "async given => (await import('/static/js/notice.js')).complain(...given)"
    page.evaluate(script, [text, steps])


@pytest.mark.parametrize("locale", ["en", "fr"])
def test_a_short_error_stays_whole_in_the_header_of_a_scrolled_page(visit, server, locale):
    page = open_album(visit, server, locale=locale, reduced_motion="reduce")
    page.locator("#card-72").scroll_into_view_if_needed()
    complain(page, page.evaluate("document.body.dataset.offline"))
    notice, header = (page.locator(part).bounding_box() for part in ("#notice", ".top"))
    assert notice["y"] + notice["height"] <= header["height"]
    assert page.locator("#notice .lines").evaluate("e => e.scrollHeight <= e.clientHeight + 1")


def test_a_long_error_is_read_in_a_dialog_whose_step_stays_in_the_album(visit, server):
    page = open_album(visit, server, "/album?owner=1", reduced_motion="reduce")
    complain(page, "This error takes many lines. " * 9, [["See it", "/history#change-2"]])
    expect(page.locator("#whole-notice[open]")).to_contain_text("many lines")
    expect(page.locator("#notice")).to_be_hidden()
    page.locator("#whole-notice").get_by_text("See it").tap()
    page.wait_for_url("**/history?owner=1#change-2")

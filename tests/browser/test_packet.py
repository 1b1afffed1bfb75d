"""Opening a packet on a phone: new cards first, then doubles, then the families."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_album import open_album

# Counts the animations that scripts start. Those of the style sheets are asked of the page.
COUNT_ANIMATIONS = """window.animated = 0;
const animate = Element.prototype.animate;
Element.prototype.animate = function (...given) {
  animated++;
  return animate.apply(this, given);
};"""


def type_cards(page, text):
    page.locator("#add").tap()
    page.locator("[data-open=paste]").press("Enter")
    page.locator("#paste textarea").fill(text)
    page.locator("#paste .primary").press("Enter")


def expect_packet(page, cards, tags):
    expect(page.locator("#packet .pulled .banner b")).to_have_text(list(map(str, cards)))
    expect(page.locator("#packet .pulled .tag")).to_have_text(tags)


def test_a_typed_packet_shows_new_cards_then_doubles(visit, server, familles, owned, audit):
    familles("collection", "add", "2x2 10 11 40")
    page = open_album(visit, server, reduced_motion="reduce")
    type_cards(page, "2 12 40 41")
    expect_packet(page, [12, 41, 2, 40], ["New!", "New!", "Double", "Double"])
    expect(page.locator("#packet .copies")).to_have_text(["×3", "×2"])
    expect(page.locator("#packet .would-be")).to_contain_text("would be complete")
    expect(page.locator("#packet .nearly .missing")).to_have_attribute("data-card", "42")
    expect(page.locator("#notice")).to_be_hidden()
    for part in page.locator("#packet li, #packet-close").all():
        expect(part).to_be_in_viewport(ratio=1)
    expect(page.locator(".slot.new .banner b")).to_have_text(["12", "41"])
    audit.check(page, "#packet")

    page.locator("#packet-undo button").press("Enter")
    expect(page.locator("#card-12 .missing")).to_be_visible()
    expect(page.locator("#packet")).to_be_hidden()
    assert owned() == {2: 2, 10: 1, 11: 1, 40: 1}


def test_taps_end_in_one_packet_without_what_was_undone(visit, server, familles, owned):
    familles("collection", "add", 1)
    page = open_album(visit, server, "/album?adding=1")
    for card in (1, 5, 9):
        page.locator(f"#card-{card}").tap()
    expect(page.locator("#card-9 .missing")).to_have_count(0)
    page.locator("#undo").tap()
    expect(page.locator("#card-9 .missing")).to_be_visible()
    page.locator("#finish button").tap()
    expect_packet(page, [5, 1], ["New!", "Double"])
    page.locator("#packet-close").tap()
    page.locator("#card-2").tap()
    expect(page.locator("h1")).to_have_text("Card 2")
    assert owned() == {1: 2, 5: 1}


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_the_last_card_is_celebrated_with_motion_only_if_wanted(visit, server, familles, motion):
    familles("collection", "add", "1-71")
    page = open_album(visit, server, "/card/72", script=COUNT_ANIMATIONS, reduced_motion=motion)
    page.locator("[value=add]").tap()
    expect(page.locator("#packet h2")).to_have_text("All 72 cards!")
    if motion == "reduce":
        page.wait_for_timeout(1000)
        assert page.evaluate("animated + document.getAnimations().length") == 0
    else:
        page.wait_for_function("() => animated > 100")

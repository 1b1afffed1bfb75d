"""Whole games on a phone, played as a child who cannot read would: by what is highlighted."""

import pytest
from playwright.sync_api import expect

from collection.game.games import load_game
from collection.game.rules import Asked
from tests.browser.playing import start_game

HIDE_TEXT = """() => {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("* { -webkit-text-fill-color: transparent; text-shadow: none !important; }");
  document.adoptedStyleSheets = [sheet];
}"""
# Goes by looks alone: the button under the pointing hand, or else one that glows gold.
HIGHLIGHTED = """() => {
  const glows = (part) => getComputedStyle(part).boxShadow.includes("255, 212, 94");
  const seen = [...document.querySelectorAll("button")].flatMap((button) => {
    const box = button.getBoundingClientRect();
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
    if (!button.contains(document.elementFromPoint(x, y))) return [];
    const pointed = Boolean(button.querySelector(".pointer")?.getClientRects().length);
    const lit = [button, ...button.querySelectorAll("*")].some(glows);
    return pointed || lit ? [{ x, y, pointed, id: button.id }] : [];
  });
  return seen.find(({ pointed }) => pointed) ?? seen[0];
}"""
A_LONG_PRESS = 1200


@pytest.mark.parametrize(
    "others", [["bot"], ["bot", "bot"], [("Tom", "here")]], ids=["robot", "robots", "shared"]
)
def test_a_whole_game_is_played_with_all_text_hidden(visit, familles, store, others):
    familles("collection", "add", "1-15")
    page = visit(reduced_motion="reduce")
    page.set_viewport_size({"width": 360, "height": 640})
    start_game(page, ("Léa", "here"), *others)
    page.evaluate(HIDE_TEXT)

    taps = []
    while (spot := page.wait_for_function(HIGHLIGHTED).json_value())["id"] != "rematch":
        taps.append(spot)
        assert len(taps) < 400
        page.mouse.click(spot["x"], spot["y"], delay=A_LONG_PRESS * (spot["id"] == "uncover"))
        page.wait_for_timeout(300)

    game = load_game(store, 1).game
    assert game.over
    assert any(isinstance(event, Asked) and event.player == 0 for event in game.events)
    assert taps[0]["pointed"]
    expect(page.locator(".podium .crown")).to_have_count(len(game.winners))

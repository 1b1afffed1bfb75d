"""A first quarter of an hour on a phone, by taps alone."""

import json
import re
from pathlib import Path

from playwright.sync_api import expect

from collection.game.games import load_game
from collection.game.rules import Asked
from tests.browser.playing import move_number

HEAP = json.loads((Path(__file__).parents[1] / "data/heap.json").read_text(encoding="utf-8"))
FAMILY_OF = {card: family["cards"] for family in HEAP["families"] for card in family["cards"]}
WHOLE = [f["cards"] for f in HEAP["families"] if set(f["cards"]) <= set(HEAP["cards"])]
# Keeps every text that the page ever shows, however briefly.
WATCH = """{
  const seen = new Set(JSON.parse((location.host && sessionStorage.seen) || "[]"));
  new MutationObserver(() => {
    for (const line of (document.body?.innerText ?? "").split("\\n")) seen.add(line);
    if (location.host) sessionStorage.seen = JSON.stringify([...seen]);
  }).observe(document, { subtree: true, childList: true, characterData: true });
}"""
LONGER_THAN_A_DOUBLE_TAP = 1000


class Finger:
    """Counts its taps. It waits before pressing what has just come under it, as a hand would."""

    def __init__(self, page):
        self.page, self.taps, self._spot = page, 0, (-1, -1)

    def tap(self, selector):
        control = self.page.locator(selector).first
        control.scroll_into_view_if_needed()
        box, (x, y) = control.bounding_box(), self._spot
        if 0 <= x - box["x"] <= box["width"] and 0 <= y - box["y"] <= box["height"]:
            self.page.wait_for_timeout(LONGER_THAN_A_DOUBLE_TAP)
        control.tap()
        self._spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        self.taps += 1


def check_the_families(page, finger):
    first = True
    while page.locator("#answer").count():
        card = int(page.locator("#answer").get_attribute("data-turn"))
        for other in sorted(set(FAMILY_OF[card]) - {card}):
            finger.tap(f"[data-number='{other}']")
        if first:
            finger.tap("#question .primary")
        first = False
        expect(page.locator(f"#numbers-{card}")).to_have_count(0)


def test_from_a_typed_heap_to_a_finished_game_with_no_false_claim(visit, store):
    page = visit(script=WATCH, reduced_motion="reduce")
    finger = Finger(page)
    finger.tap(".door-album")
    finger.tap("[data-open=paste]")
    page.locator("#paste textarea").fill(" ".join(map(str, HEAP["cards"])))
    finger.tap("#paste .primary")
    page.wait_for_url("**/check*")
    before_the_check = finger.taps
    check_the_families(page, finger)
    assert finger.taps - before_the_check <= 60

    finger.tap("#play")
    expect(page.locator("#deal")).to_contain_text("A fair deal for 2 players: 3 cards each")
    expect(page.get_by_role("button", name="Deal 6 cards each, as published")).to_be_visible()
    finger.tap("#start")
    page.wait_for_url("**/table/*")
    before_the_game = finger.taps
    while page.wait_for_selector("#ending, [data-want]").get_attribute("id") != "ending":
        move = move_number(page)
        finger.tap("[data-want]")
        page.wait_for_selector(f"#game:not([data-move='{move}'])")

    game = load_game(store, 1).game
    assert [list(family) for family in game.deal.families] == WHOLE
    askers = [event.player for event in game.events if isinstance(event, Asked)]
    assert finger.taps - before_the_game == askers.count(0) > 0  # nobody asked her whom
    assert finger.taps <= 60
    seen = json.loads(page.evaluate("sessionStorage.seen"))
    claims = {c for line in seen for c in re.findall(r"Famil\w+ (.*) (?:is|are) complete", line)}
    assert claims == {"-".join(map(str, family)) for family in WHOLE}

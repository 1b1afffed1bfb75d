"""A child's fingers at the table: double taps, scrolling, and the cards that she moves herself."""

import pytest
from playwright.sync_api import expect

from collection.game.games import list_games, load_game
from collection.web.play import rooms
from tests.browser.playing import cards_shown, press
from tests.web.play.deals import deal

# A second tap on the same spot, timed by the page: a test's own clock drifts on a busy machine.
SLOW_DOUBLE_TAP = """async ([selector, gap]) => {
  const first = document.querySelector(selector);
  first.scrollIntoView({ block: "nearest" });
  const box = first.getBoundingClientRect();
  const spot = { clientX: box.x + box.width / 2, clientY: box.y + box.height / 2 };
  const start = performance.now();
  const tap = (control, after) => {
    const event = new MouseEvent("click", { ...spot, bubbles: true, cancelable: true, detail: 1 });
    control.dispatchEvent(Object.defineProperty(event, "timeStamp", { value: start + after }));
  };
  tap(first, 0);
  window.secondTap = (selector) => {
    // The worst case: the next button has come right under the finger.
    const next = document.querySelector(selector);
    const { x, y, width, height } = next.getBoundingClientRect();
    next.style.transition = "none";
    next.style.translate = `${spot.clientX - x - width / 2}px ${spot.clientY - y - height / 2}px`;
    tap(next, gap);
  };
}"""
GAPS = pytest.mark.parametrize("gap", [250, 700])


@pytest.fixture
def table(visit, server, store, monkeypatch):
    """Opens the host's screen on a chosen deal, where nothing happens by itself."""
    monkeypatch.setattr(rooms, "BOT_SECONDS", dict.fromkeys(rooms.BOT_SECONDS, 600))

    def sit(hands, **options):
        deal(store, hands, **options)
        page = visit(reduced_motion="reduce")
        page.goto(server.site.link("/table/1"))
        return page

    return sit


@GAPS
def test_a_double_tap_on_hide_my_cards_shows_nobody_elses(table, gap):
    page = table({"Léa": (1, 4), "Tom": (2, 5)})
    for selector in ("#uncover", "[data-want='6']", "#pile.to-tap"):
        press(page, selector)
    page.wait_for_selector("#pass")
    page.evaluate(SLOW_DOUBLE_TAP, ["#pass", gap])
    page.wait_for_selector("#uncover")
    page.evaluate("secondTap('#uncover')")
    page.wait_for_timeout(500)
    expect(page.locator("#cover")).to_contain_text("Pass the screen to Tom")
    assert cards_shown(page) == []


@GAPS
def test_a_double_tap_on_let_a_robot_play_takes_one_seat(table, store, gap):
    page = table({"Léa": (1, 4), "Tom": (2, 5), "Zoé": (7, 10)}, phones=[1, 2])
    page.evaluate(SLOW_DOUBLE_TAP, ["#invitation-1 [name=bot]", gap])
    page.wait_for_selector("#invitation-2")
    page.evaluate("secondTap('#invitation-2 [name=bot]')")
    page.wait_for_timeout(500)
    assert load_game(store, 1).people == [0, 2]


def test_she_taps_the_pile_to_draw_and_her_card_to_hand_it_over(table, visit, server, store):
    page = table({"Léa": (1, 4), "Tom": (2, 5)}, phones=[1])
    tom = visit(page.locator(".invitation .link").inner_text(), reduced_motion="reduce")
    page.locator("[data-want='2']").tap()
    expect(tom.locator("#turn")).to_have_text("Tap your card to hand it over.")
    tom.locator("#held-2").tap()
    expect(page.locator("#held-2")).to_be_visible()
    press(page, "[data-want='6']")
    page.locator("#pile.to-tap").tap()
    expect(page.locator("#stage")).to_contain_text("You draw card 3.")
    assert load_game(store, 1).move_number == 2


def test_the_answer_is_seen_from_the_bottom_of_a_long_hand(table):
    page = table({"Léa": tuple(range(1, 43, 3)), "bot": (41, 70)}, families=24)
    page.locator("[data-want='41']").tap()
    assert page.evaluate("scrollY") > 0
    expect(page.get_by_text("gives you card 41").first).to_be_in_viewport(ratio=1)
    press(page, "[data-want='39']")
    for selector in ("#pile.to-tap", "#turn"):
        expect(page.locator(selector)).to_be_in_viewport(ratio=1)


def test_enter_goes_to_the_next_name_and_robot_is_a_name(visit, server, familles, store):
    familles("collection", "add", "1-24")
    page = visit()
    page.goto(server.site.link("/play"))
    press(page, "[data-join=person]")
    names = page.locator("#lineup input[required]")
    names.first.fill("Robot")
    names.first.press("Enter")
    expect(names.last).to_be_focused()
    names.last.press("Enter")
    expect(page.locator("[data-join=person]")).to_be_focused()
    assert list_games(store) == []
    press(page, "#start")
    page.wait_for_url("**/table/1*")
    assert [player.is_person for player in load_game(store, 1).players] == [True, False, True]

    page.goto(server.site.link("/play"))
    press(page, "#unfinished button")
    press(page, "#question .primary")
    expect(page.locator("#unfinished, #resume")).to_have_count(0)

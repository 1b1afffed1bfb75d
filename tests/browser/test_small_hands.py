"""A child's fingers at the table: double taps, scrolling, and the cards that she moves herself."""

from random import Random

import pytest
from playwright.sync_api import expect

from collection.core.files import shipped_path
from collection.game.games import ask, list_games, load_game
from collection.game.rules import Question
from collection.web import rooms
from tests.browser.playing import cards_shown, hold, press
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
# Notes each seat whose hand comes on screen, however briefly.
WATCH_HANDS = """() => {
  Object.assign(window, { opened: [], tapsOnCover: 0 });
  let shown = null;
  new MutationObserver(() => {
    const seat = document.querySelector("#hand") && document.querySelector("#game").dataset.seat;
    if (seat !== null && seat !== shown) opened.push(seat);
    shown = seat;
  }).observe(document.body, { subtree: true, childList: true, attributes: true });
  addEventListener("pointerup", ({ target }) => (tapsOnCover += !!target.closest("#uncover")));
}"""
GAPS = pytest.mark.parametrize("gap", [250, 700])


def middle(page, selector):
    box = page.locator(selector).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.fixture
def table(visit, server, store, monkeypatch):
    """Opens the host's screen on a chosen deal, where nothing happens by itself."""
    monkeypatch.setattr(rooms, "BOT_SECONDS", dict.fromkeys(rooms.BOT_SECONDS, 600))
    monkeypatch.setattr(rooms, "LONGEST_STEP_SECONDS", 0)

    def sit(hands, **options):
        deal(store, hands, **options)
        page = visit(reduced_motion="reduce")
        page.goto(server.site.link("/table/1"))
        return page

    return sit


def test_a_late_tap_where_hide_my_cards_was_opens_no_hand(table):
    page = table({"Léa": (1, 4), "Tom": (2, 5)})
    for selector in ("#uncover", "[data-want='6']", "#pile.to-tap"):
        press(page, selector)
    spot = middle(page, "#hide")
    expect(page.locator(".cover")).to_contain_text("Tom")  # the hand has covered itself
    for x, y in (spot, middle(page, "#uncover")):
        page.touchscreen.tap(x, y)
        page.wait_for_timeout(1000)
    assert cards_shown(page) == []
    hold(page)
    assert cards_shown(page) == [2, 5]


@pytest.mark.parametrize("seed", [1, 2])
def test_random_taps_on_a_shared_screen_open_no_hand(table, store, seed):
    """Each hand is opened on purpose and plays a turn, amid taps at random times and places."""
    page = table({"Léa": (1, 4, 7), "Tom": (2, 10, 13), "Zoé": (5, 16, 19)}, families=12)
    rng, touch = Random(seed), page.context.new_cdp_session(page)
    page.evaluate(WATCH_HANDS)

    def tap_at_random(count):
        for _ in range(count):
            anywhere = rng.uniform(0, 360), rng.uniform(60, 700)  # below the link that leaves
            x, y = rng.choice([anywhere, anywhere, cover])
            # The browser times the tap: from here, a busy machine would stretch it into a press.
            tap = {"x": x, "y": y, "duration": rng.randint(20, 350), "gestureSourceType": "touch"}
            touch.send("Input.synthesizeTapGesture", tap)
            page.wait_for_timeout(rng.choice([0, 50, 200, 1000]))

    opened = []
    for _ in range(3):
        cover = middle(page, "#uncover")
        tap_at_random(6)
        assert page.evaluate("opened") == opened
        seat = load_game(store, 1).game.asker
        hold(page)
        opened.append(str(seat))
        game = load_game(store, 1).game
        card = next(card for card in game.view(seat).wanted if card in game.pile[1:])
        for selector in (f"[data-want='{card}']", ".targets button"):
            press(page, selector)
        page.wait_for_selector("#pile.to-tap")
        tap_at_random(2)
        page.evaluate("document.querySelector('#pile').click()")
        tap_at_random(8)  # while the hand covers itself, or is covered by one of these taps
        page.wait_for_selector("#uncover")
    assert page.evaluate("opened") == opened == ["0", "1", "2"]
    assert page.evaluate("tapsOnCover") >= 5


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
    tom.locator("#held-2.pointed").tap()
    expect(page.locator("#held-2")).to_be_visible()
    press(page, "[data-want='6']")
    page.locator("#pile.pointed").tap()
    expect(page.locator("#stage.drew .moved [data-card='3']")).to_be_visible()
    expect(tom.locator("#stage.drew .moved .back")).to_be_visible()
    assert load_game(store, 1).move_number == 2


def test_the_answer_is_seen_from_the_bottom_of_a_long_hand(table):
    page = table({"Léa": tuple(range(1, 43, 3)), "bot": (41, 70)}, families=24)
    page.locator("[data-want='41']").tap()
    assert page.evaluate("scrollY") > 0
    expect(page.get_by_text("gives you card 41").first).to_be_in_viewport(ratio=0.99)
    press(page, "[data-want='39']")
    for selector in ("#pile.to-tap", "#turn"):
        expect(page.locator(selector)).to_be_in_viewport(ratio=1)


def test_enter_goes_to_the_next_name_and_robot_is_a_name(visit, server, familles, store):
    familles("collection", "add", "1-24")
    page = visit()
    page.goto(server.site.link("/play"))
    press(page, "[data-join=person]")
    names = page.locator("#lineup [type=text]")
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


def test_a_success_a_miss_and_a_lucky_draw_look_different_and_the_robot_reacts(table):
    page = table({"Léa": (1, 4, 7), "bot": (2, 10, 13)}, families=6, pile=(5, 16))
    looks = {}

    def look(outcome):
        stage = page.locator(f"#stage.{outcome}")
        colour = stage.evaluate("stage => getComputedStyle(stage).backgroundColor")
        signs = stage.locator(".yes, .no, .clover").evaluate_all(
            "all => all.map(s => s.classList[0])"
        )
        looks[outcome] = colour, *signs, stage.locator(".robot").get_attribute("data-mood")

    press(page, "[data-want='2']")
    look("given")
    press(page, "[data-want='5']")
    look("missed")
    press(page, "#pile.to-tap")
    look("lucky")
    assert len({colour for colour, *_ in looks.values()}) == 3
    signs = [look[1:] for look in looks.values()]
    assert signs == [("yes", "sad"), ("no", "happy"), ("clover", "amazed")]


@pytest.mark.parametrize("size", ["phone", "computer"])
def test_the_tick_leaves_a_pictured_cards_number_in_sight(visit, server, store, familles, size):
    familles("scan", shipped_path("scans") / "example-1-rows.jpg")
    deal(store, {"Léa": (10, 4), "bot": (11, 5)})
    ask(store, load_game(store, 1), 0, Question(target=1, card=11))
    page = visit(size=size, reduced_motion="reduce")
    page.goto(server.site.link("/table/1"))
    tick, number = (page.locator(f".moved {s}").bounding_box() for s in (".yes", ".pictured b"))
    assert tick["y"] + tick["height"] <= number["y"]

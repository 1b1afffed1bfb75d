import re

import pytest
from playwright.sync_api import expect

from collection.game.games import abandon_game, give_seat, load_game
from collection.web import site
from tests.browser.audit import FRENCH_AND_STILL
from tests.browser.playing import cards_shown, follow_the_hint, hold, move_number, press, start_game
from tests.web.play.deals import deal

ANIMATIONS = """
window.animated = [];
const animate = Element.prototype.animate;
Element.prototype.animate = function (...given) {
  animated.push(this.className);
  return animate.apply(this, given);
};
"""


@pytest.fixture
def table(visit, familles):
    def sit(*players, **options):
        familles("collection", "add", "1-24")
        page = visit(**options)
        start_game(page, *players)
        return page

    return sit


def test_a_screen_passed_round_is_covered_between_hands(table, store):
    page = table(("Léa", "here"), ("Tom", "here"))
    for _ in range(2):
        game = load_game(store, 1).game
        expect(page.locator(".cover h1")).to_contain_text(["Léa", "Tom"][game.asker])
        assert cards_shown(page) == []
        hold(page)
        expect(page.locator(".my-turn")).to_be_visible()
        assert cards_shown(page) == sorted(game.hands[game.asker])
        while page.locator(".my-turn").count():
            follow_the_hint(page)
        press(page, "#hide")
        assert cards_shown(page) == []
    press(page, "#uncover")
    expect(page.locator("#hand")).to_be_visible()
    page.reload()
    expect(page.locator(".cover")).to_be_visible()


def test_a_hand_left_up_covers_itself(table, store):
    page = table(("Léa", "here"), ("Tom", "here"), locale="fr-FR")
    press(page, "#uncover")
    expect(page.locator(".my-turn")).to_be_visible()
    while page.locator(".my-turn").count():
        follow_the_hint(page)
    name = ["Léa", "Tom"][load_game(store, 1).game.asker]
    expect(page.locator("#hide")).to_be_visible()
    assert cards_shown(page)
    expect(page.locator(".cover h1")).to_contain_text(name)
    assert cards_shown(page) == []


def test_a_seats_code_shown_again_hides_the_hand_behind_it(table, visit):
    host = table(("Léa", "here"), ("Tom", "phone"), size="computer")
    visit(host.locator(".invitation .link").inner_text())
    expect(host.locator("#hand")).to_be_visible()
    press(host, "[data-open=seats]")
    press(host, "#seats summary")
    expect(host.locator("#seats .code")).to_be_visible()
    expect(host.locator("#hand .card:visible, #stage:visible")).to_have_count(0)
    host.keyboard.press("Escape")
    expect(host.locator("#hand")).to_be_visible()


def test_with_an_empty_album_one_tap_starts_a_game_with_only_a_players_buttons(visit, server):
    page = visit(server.site.entrance(site.LOOPBACK), locale="fr-FR")
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto(server.site.link("/play", site.LOOPBACK))
    expect(page.locator("[data-language], #quit")).to_have_count(2)
    expect(page.locator("#start")).to_be_in_viewport(ratio=1)
    page.locator("#start").tap()
    expect(page.locator("#hand")).to_be_visible()
    expect(page.locator("[data-language], #quit")).to_have_count(0)


def test_the_players_outlive_a_change_of_language_and_a_visit_to_phones(visit, server, familles):
    familles("collection", "add", "1-12")
    familles("collection", "add", "1-3", "--owner", "Tom")
    page = visit()
    page.goto(server.site.link("/play?owner=1"))
    for button in ("[data-join='2']", "[data-join=person]", "li:last-child > [data-phone]"):
        press(page, button)
    page.locator("#lineup [type=text]").last.fill("Zoé")
    press(page, "[data-level='bot:expert']")
    page.locator("#length-short input").check()
    fields = "form => [...new FormData(form)]"
    chosen = page.locator("#new-game").evaluate(fields)
    assert {"Tom", "Zoé", "phone", "bot:expert", "short"} <= {value for _, value in chosen}

    press(page, "[data-language]")
    expect(page.locator("html")).to_have_attribute("lang", "fr")
    page.goto(server.site.link("/phones"))
    page.goto(server.site.link("/play?owner=1"))
    expect(page.locator("#length-short input")).to_be_checked()
    assert page.locator("#new-game").evaluate(fields) == chosen


def test_phones_are_let_in_from_the_table_of_a_resumed_game(visit, server, store):
    deal(store, {"Léa": (1, 4), "Tom": (2, 5)}, phones=[1])
    server.stop()
    server.lan = False
    server.start()
    page = visit(server.site.entrance(site.LOOPBACK), "computer")
    page.goto(server.site.link("/table/1", site.LOOPBACK))
    press(page, "form[action='/phones'] button")
    expect(page.locator(".invitation .code")).to_be_visible()
    press(page, ".invitation summary")
    expect(page.locator(".invitation details ul")).to_be_visible()
    expect(page.locator(".code:visible")).to_have_count(1)


def test_a_double_tap_makes_one_move(table, store):
    page = table(("Léa", "here"), ("Tom", "here"), ("Zoé", "here"))
    hold(page)
    page.locator("[data-want]").first.dblclick()
    expect(page.locator("#wish")).to_be_visible()
    assert load_game(store, 1).move_number == 0
    page.wait_for_timeout(1000)  # or this would be the third tap of that double tap
    page.locator(".targets button").first.dblclick()
    expect(page.locator("#game")).to_have_attribute("data-move", "1")
    page.wait_for_timeout(1000)
    assert load_game(store, 1).move_number == 1
    expect(page.locator("dialog[open], #notice:visible")).to_have_count(0)


def test_a_restart_of_the_server_loses_nothing_and_its_warnings_go(table, server, complaints):
    page = table(("Léa", "here"), "bot")
    expect(page.locator(".my-turn")).to_be_visible()
    hand, move = cards_shown(page), move_number(page)
    server.stop()
    expect(page.locator("#away")).to_be_visible()
    press(page, "[form=read-log]")
    expect(page.locator("#notice")).to_contain_text("does not answer")
    server.start()
    expect(page.locator("#away:visible, #notice:visible")).to_have_count(0)
    page.reload()
    assert (cards_shown(page), move_number(page)) == (hand, move)
    follow_the_hint(page)
    complaints[:] = [line for line in complaints if "net::ERR_" not in line]


def test_a_locked_phone_is_away_and_catches_up_after_a_robot_stands_in(table, visit):
    host = table(("Tom", "phone"), "bot", size="computer")
    phone = visit(host.locator(".invitation .link").inner_text())
    expect(phone.locator(".my-turn")).to_be_visible()
    lock = """(value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }"""
    phone.evaluate(lock, True)
    expect(host.locator("#side-1")).to_contain_text("away")
    press(host, ".seat-news [data-open]")
    expect(host.locator("dialog[open] .code")).to_be_visible()
    host.keyboard.press("Escape")
    host.locator("header [data-open=seats]").click()
    host.locator("#seats").get_by_role("button", name="Let a robot play").click()
    expect(host.locator("#ending")).to_be_visible()
    expect(phone.locator("#ending")).to_have_count(0)
    phone.evaluate(lock, False)
    expect(phone.locator("#ending")).to_be_visible()


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_a_family_is_cheered_and_nothing_moves_if_motion_is_reduced(table, motion):
    page = table(("Léa", "here"), "bot", reduced_motion=motion, script=ANIMATIONS)
    page.evaluate("""new MutationObserver(() => {
      window.cheered ??= document.querySelector("body > .celebration > b")?.textContent;
    }).observe(document.body, { childList: true })""")
    while not page.evaluate("window.cheered"):
        if page.locator(".my-turn").count():
            follow_the_hint(page)
    assert page.evaluate("cheered") == "Family!"
    page.wait_for_selector("body > .celebration", state="detached")
    moved = {name.split()[0] for name in page.evaluate("animated")}
    assert moved - {"card"} == ({"spark"} if motion == "no-preference" else set())
    if motion == "reduce":
        assert page.evaluate("document.getAnimations().length") == len(moved) == 0


def test_a_move_by_keyboard_is_announced_and_keeps_the_focus_on_the_table(table):
    page = table(("Léa", "here"), ("Tom", "here"), "bot", size="computer")
    for selector in ("#uncover", "[data-want]", ".targets button"):
        page.wait_for_selector(selector)
        for _ in range(12):
            if page.locator(f"{selector}:focus").count():
                break
            page.keyboard.press("Tab")
        page.keyboard.press("Enter")
    expect(page.locator("#commentary")).to_contain_text(re.compile(r"card \d+"))
    expect(page.locator("main :focus")).to_have_count(1)


def test_a_tap_during_the_cheer_asks_for_no_card(visit, server, store):
    link = deal(store, {"Léa": (1, 2, 4), "Tom": (3, 5, 6)}, phones=[0])[0]
    visit().goto(server.site.link("/table/1"))
    page = visit(server.site.link(link))
    page.evaluate("() => { window.setTimeout = () => {}; }")  # the cheer stays
    page.locator("[data-want='3']").tap()
    expect(page.locator("body > .celebration")).to_be_visible()
    box = page.locator("[data-want='5']").bounding_box()
    page.wait_for_timeout(1000)  # past the guard against a double tap
    page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.wait_for_timeout(500)
    assert load_game(store, 1).move_number == 1


def test_news_of_a_seat_is_seen_from_the_foot_of_a_long_hand(visit, server, store):
    link = deal(store, {"Léa": range(1, 43, 3), "Tom": (2,)}, phones=[0], families=14)[0]
    page = visit(server.site.link(link))
    page.locator("#family-40").scroll_into_view_if_needed()
    expect(page.locator("#sound")).not_to_be_in_viewport()
    give_seat(store, 1, 0, to_bot=True)
    expect(page.locator("#seat-taken")).to_be_in_viewport(ratio=1)


def test_a_newcomer_is_not_given_the_name_of_who_has_left(visit, store):
    deal(store, {"me": (1, 4), "Guest": (2, 5)}, phones=[1])
    page = visit()
    page.locator("nav a[href^='/play']").click()
    page.wait_for_url("**/play*")
    press(page, "#lineup li:last-child [data-leave]")
    press(page, "[data-join=person]")
    expect(page.locator("#lineup [type=text]").last).to_have_value("Guest 2")


def test_axe_on_a_game_on_a_seat_from_the_first_question_to_the_podium(go, audit, visit):
    host = go("/album")
    start_game(host, ("Tom", "phone"), "bot", "bot")
    audit.look(host)
    seat = visit(host.locator(".invitation .link").inner_text(), **FRENCH_AND_STILL)
    expect(seat.locator(".my-turn")).to_be_visible()
    audit.look(seat)
    audit.look(host)
    press(seat, "[data-want]")
    expect(seat.locator("dialog[open] .targets")).to_be_visible()
    audit.check(seat, "dialog[open]")
    seat.keyboard.press("Escape")
    while seat.wait_for_selector(".my-turn, #ending") and not seat.locator("#ending").count():
        follow_the_hint(seat)
    audit.look(seat)


def test_axe_on_the_set_up_a_cover_and_an_abandoned_game(go, audit, store):
    deal(store, {"Léa": (1, 4), "Tom": (2, 5)})
    audit.look(go("/play"))
    audit.look(go("/table/1"))
    abandon_game(store, 1)
    audit.look(go("/table/1"))


def test_robots_of_one_level_do_not_look_alike(visit, server):
    page = visit()
    page.goto(server.site.link("/play"))
    for _ in range(2):
        press(page, "[data-join=bot]")
    press(page, "#start")
    robots = page.locator("#players .robot")
    expect(robots).to_have_count(3)
    assert len(set(robots.evaluate_all("all => all.map(r => getComputedStyle(r).filter)"))) == 3

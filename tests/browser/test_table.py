import re

import pytest
from playwright.sync_api import expect

from collection.game.games import hand_seat_to_bot, load_game
from tests.browser.audit import FRENCH_AND_STILL
from tests.browser.playing import cards_shown, follow_the_hint, move_number, press, start_game
from tests.web.play.deals import deal

# Headless Chromium has no voice. These stand in for a phone's: one remote, one on the device.
VOICES = """
window.spoken = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
Object.defineProperty(window, "speechSynthesis", { value: {
  getVoices: () => [
    { name: "remote", lang: "fr-FR", localService: false, default: true },
    { name: "local", lang: "fr-FR", localService: true },
  ],
  speak: ({ text, voice }) => spoken.push([voice.name, text]),
  cancel() {},
} });
"""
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
        expect(page.locator("#cover h1")).to_contain_text(["Léa", "Tom"][game.asker])
        assert cards_shown(page) == []
        press(page, "#uncover")
        expect(page.locator(".my-turn")).to_be_visible()
        assert cards_shown(page) == sorted(game.hands[game.asker])
        while page.locator(".my-turn").count():
            follow_the_hint(page)
        press(page, "#pass")
        assert cards_shown(page) == []
    press(page, "#uncover")
    expect(page.locator("#hand")).to_be_visible()
    page.reload()
    expect(page.locator("#cover")).to_be_visible()


def test_a_hand_left_up_says_to_pass_the_screen_and_covers_itself(table, store):
    page = table(("Léa", "here"), ("Tom", "here"), locale="fr-FR")
    press(page, "#uncover")
    expect(page.locator(".my-turn")).to_be_visible()
    while page.locator(".my-turn").count():
        follow_the_hint(page)
    name = ["Léa", "Tom"][load_game(store, 1).game.asker]
    expect(page.locator("#turn")).to_have_text(f"Cache tes cartes, puis passe l'écran à {name}")
    assert cards_shown(page)
    expect(page.locator("#cover h1")).to_contain_text(name)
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


def test_too_few_families_are_said_first_and_one_tap_plays_with_all_cards(visit, store):
    page = visit(locale="fr-FR")
    page.locator("nav a[href='/play']").click()
    expect(page.locator("main > :first-child")).to_contain_text("Aucune famille")
    button = page.get_by_role("button", name="Jouer avec les 72 cartes")
    expect(button).to_be_in_viewport(ratio=1)
    button.tap()
    expect(page.locator("#hand")).to_be_visible()
    assert load_game(store, 1).deck.cards.total == 72


def test_a_double_tap_makes_one_move(table, store):
    page = table(("Léa", "here"), ("Tom", "here"), ("Zoé", "here"))
    page.locator("#uncover").click()
    page.locator("[data-want]").first.dblclick()
    expect(page.locator("#wish")).to_contain_text(re.compile(r"Do you have card number \d+"))
    assert load_game(store, 1).move_number == 0
    page.wait_for_timeout(1000)  # or this would be the third tap of that double tap
    page.locator(".targets button").first.dblclick()
    expect(page.locator("#game")).to_have_attribute("data-move", "1")
    page.wait_for_timeout(1000)
    assert load_game(store, 1).move_number == 1
    expect(page.locator("dialog[open], #notice:visible")).to_have_count(0)


def test_a_restart_of_the_server_loses_nothing(table, server, complaints):
    page = table(("Léa", "here"), "bot")
    expect(page.locator(".my-turn")).to_be_visible()
    hand, move = cards_shown(page), move_number(page)
    server.stop()
    expect(page.locator("#away")).to_be_visible()
    server.start()
    expect(page.locator("#away")).to_be_hidden()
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
    expect(host.locator("#seat-0")).to_contain_text("away")
    host.locator("[data-open=seats]").click()
    host.locator("#seats").get_by_role("button", name="Let a robot play").click()
    expect(host.locator("#ending")).to_be_visible()
    expect(phone.locator("#ending")).to_have_count(0)
    phone.evaluate(lock, False)
    expect(phone.locator("#ending")).to_be_visible()


def test_the_question_is_read_by_a_voice_of_the_device(table, familles):
    for first in range(1, 25, 3):
        familles("catalog", "family", first, first + 1, first + 2, "--colour", "rouge")
    page = table(("Léa", "here"), "bot", "bot", locale="fr-FR", script=VOICES)
    expect(page.locator(".my-turn")).to_be_visible()
    assert page.evaluate("spoken") == []
    page.get_by_role("button", name="Lire à voix haute").click()
    page.locator("[data-want]").first.click()
    voice, text = page.evaluate("spoken")[-1]
    assert voice == "local"
    assert re.fullmatch(r"As-tu la carte rouge numéro\s\d+\s\?", text)


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_cards_fly_and_families_are_cheered_unless_motion_is_reduced(table, motion):
    page = table(("Léa", "here"), "bot", reduced_motion=motion, script=ANIMATIONS)
    page.evaluate("""new MutationObserver(() => {
      window.cheered ??= document.querySelector("body > .celebration b")?.textContent;
    }).observe(document.body, { childList: true })""")
    while not page.evaluate("window.cheered"):
        if page.locator(".my-turn").count():
            follow_the_hint(page)
    assert page.evaluate("cheered") == "Family!"
    moved = {name.split()[0] for name in page.evaluate("animated")}
    assert moved == ({"flier", "spark"} if motion == "no-preference" else set())


def test_a_move_by_keyboard_is_announced_and_keeps_the_focus_on_the_table(table):
    page = table(("Léa", "here"), ("Tom", "here"), "bot", size="computer")
    for selector in ("#uncover", "[data-want]", ".targets button"):
        page.wait_for_selector(selector)
        for _ in range(12):
            if page.locator(f"{selector}:focus").count():
                break
            page.keyboard.press("Tab")
        page.keyboard.press("Enter")
    expect(page.locator("#announcer")).to_contain_text("You ask")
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
    expect(page.locator("#players")).not_to_be_in_viewport()
    hand_seat_to_bot(store, 1, 0)
    expect(page.locator("#seat-taken")).to_be_in_viewport(ratio=1)


def test_a_newcomer_is_not_given_the_name_of_who_has_left(visit, store):
    deal(store, {"Player": (1, 4), "Player 2": (2, 5)}, phones=[1])
    page = visit()
    page.locator("nav a[href^='/play']").click()
    page.wait_for_url("**/play*")
    press(page, "#lineup li:last-child [data-leave]")
    press(page, "[data-join=person]")
    expect(page.locator("#lineup input[required]").last).to_have_value("Player 3")


def test_axe_on_a_game_on_a_seat_from_the_first_question_to_the_podium(go, audit, visit):
    host = go("/album")
    start_game(host, ("Tom", "phone"), "bot")
    seat = visit(host.locator(".invitation .link").inner_text(), **FRENCH_AND_STILL)
    expect(seat.locator(".my-turn")).to_be_visible()
    audit.look(seat)
    audit.look(host)
    press(seat, "#hint button")
    expect(seat.locator("dialog[open] .targets")).to_be_visible()
    audit.check(seat, "dialog[open]")
    seat.keyboard.press("Escape")
    while seat.wait_for_selector(".my-turn, #ending") and not seat.locator("#ending").count():
        follow_the_hint(seat)
    audit.look(seat)

"""Who plays which seat, on which screen, from one game to the next."""

import re
from html import unescape

import pytest

from collection.core.errors import FamillesError
from collection.game import games
from collection.game.rules import Question
from collection.game.seats import seating_of
from collection.game.table import count_wins
from collection.web import rooms
from tests.web.play.deals import deal, finish
from tests.web.play.test_table import held

TWO = {"Léa": (1, 4, 7), "Tom": (2, 5, 10)}


def until(screens, text):
    """Return the next screen that has the text."""
    return next(html for html in map(unescape, screens) if text in html)


@pytest.fixture
def slow(lan, monkeypatch):
    monkeypatch.setattr(rooms, "BOT_SECONDS", dict.fromkeys(rooms.BOT_SECONDS, 600))
    monkeypatch.setattr(rooms, "LONGEST_STEP_SECONDS", 0)


@pytest.fixture
def phone(lan, device):
    """Opens a seat's game on a new device, which gets its `.shown` screens."""

    def join(link, game=1):
        client = device(lan)
        client.shown = client.screens(f"{link}/{game}/events")
        return client

    return join


def test_a_hand_can_be_hidden_while_a_robot_plays(host, store, slow):
    deal(store, {"Léa": (1, 4), "bot": (7, 10), "Tom": (2, 5)})
    host.submit("/table/1/ask?hand=0", move=0, target=1, card=2)
    assert "Hide my cards" in next(host.screens("/table/1/events?hand=0"))
    hidden = next(host.screens("/table/1/events"))
    assert (held(hidden), "is playing" in hidden) == ([], True)


def test_the_game_waits_for_a_child_who_is_still_scanning_and_his_code_stays(host, store, phone):
    links = deal(store, TWO | {"Zoé": (3, 6, 8)}, phones=[0, 1])
    screens = host.screens("/table/1/events")
    assert "Léa, scan this code" in next(screens)
    first = phone(links[0])
    assert "data-want" not in until(first.shown, "Waiting for Tom…")
    until(screens, "Tom, scan this code")
    first.streams.close()  # locked
    games.ask(store, games.load_game(store, 1), 0, (1, 2))  # as from a terminal
    html = until(screens, 'data-move="1"')
    assert ("Tom, scan this code" in html, "Léa, scan" in html, held(html)) == (True, False, [])
    phone(links[1])
    assert held(until(screens, "Léa is playing")) == [3, 6, 8]


def test_a_robots_moves_are_not_the_childs_and_he_can_take_his_seat_back(host, store, phone, slow):
    link = deal(store, {"Tom": (1, 4, 7), "Léa": (2, 3, 5, 6, 8, 9)}, phones=[0])[0]
    host.screens("/table/1/events")
    host.submit("/table/1/seats/0", bot=True)
    games.let_bot_move(store, games.load_game(store, 1))
    tom = phone(link)
    assert "data-want" not in until(tom.shown, "A robot is playing for you")
    tom.page(link)
    host.submit("/table/1/gesture", move=0)  # Léa hands over the card
    tom.submit(f"{link}/1/back")
    assert "A robot is playing" not in until(tom.shown, "Your turn")
    log = " ".join(tom.submit(f"{link}/1/log")["log"])
    assert ("Robot Tom asks Léa" in log, "You ask" in log) == (True, False)
    assert games.load_game(store, 1).people == [0, 1]


def test_a_lost_phones_seat_moves_to_the_hosts_screen_and_back(host, store, phone):
    link = deal(store, {"Tom": (1, 4, 7), "Léa": (2, 5, 10)}, phones=[0])[0]
    screens, tom = host.screens("/table/1/events"), phone(link)
    until(screens, "Tom is playing")
    tom.streams.close()
    until(screens, "It is Tom's turn, but the phone is not showing the game")
    host.submit("/table/1/seats/0/screen", here=True)
    assert held(until(screens, "Pass the screen to Tom")) == []
    assert "data-want" in next(host.screens("/table/1/events?hand=0"))
    tom = phone(link)
    assert "data-want" not in until(tom.shown, "Your cards are on the family's screen")
    tom.submit(f"{link}/1/back")
    until(tom.shown, "Your turn")
    assert held(until(screens, "Pass the screen to Léa")) == []
    assert host.get("/table/1/events?hand=0").status_code == 403


def test_a_shared_screen_names_the_winner(host, store):
    deal(store, {"Léa": (1, 2, 3, 4, 5, 6, 7, 8, 9, 10), "Tom": (11, 12)})
    finish(store, 1)
    for hand in (0, 1):
        assert "Léa wins, with 4 families" in host.page("/table/1", hand=hand)


def test_everyone_sees_that_a_rematch_is_waiting(host, store, phone):
    links = deal(store, TWO | {"Zoé": (3, 6, 8)}, phones=[0, 1])
    finish(store, 1)
    screens, lea, tom = host.screens("/table/1/events"), phone(links[0]), phone(links[1])
    assert lea.submit(f"{links[0]}/1/rematch")["go"] == links[0]
    for shown in (screens, tom.shown):
        until(shown, "The rematch is waiting")
    until(phone(links[0], game=2).shown, "Waiting for Tom and Zoé")


@pytest.mark.parametrize("phones_first", [False, True])
def test_phones_follow_a_host_who_changes_the_players(host, store, phone, phones_first):
    links = deal(store, TWO, phones=[0, 1])
    finish(store, 1)
    at = 1 + phones_first
    if phones_first:
        phone(links[0]).submit(f"{links[0]}/1/rematch")
    lea, tom = (phone(links[seat], at) for seat in (0, 1))
    new = deal(store, {"Max": (1, 4), "léa": (2, 5)}, phones=[0, 1])
    until(lea.shown, "Léa, a new game is waiting for you")
    assert lea.submit(f"{links[0]}/{at}/rematch")["go"] == new[1]
    assert 'id="rematch"' not in until(tom.shown, "scan your code")
    assert "scan your code" in tom.submit(f"{links[1]}/{at}/rematch")["problem"]
    assert len(games.list_games(store)) == at + 1


def test_an_old_link_opens_no_later_hand_of_the_same_name(store, phone):
    old = deal(store, TWO, phones=[0])[0]
    finish(store, 1)
    deal(store, TWO)
    finish(store, 2)
    deal(store, TWO, phones=[0])
    assert "problem" in phone(old).submit(f"{old}/1/rematch")


def test_an_old_link_opens_no_hand_of_a_game_that_has_begun_without_it(store, phone):
    old = deal(store, TWO, phones=[0])[0]
    finish(store, 1)
    deal(store, TWO, phones=[0])
    games.ask(store, games.load_game(store, 2), 0, Question(target=1, card=2))
    assert "scan your code" in phone(old).submit(f"{old}/1/rematch")["problem"]


def test_every_unfinished_game_can_be_resumed_or_abandoned(host, store, familles):
    for _ in range(4):
        deal(store, TWO, phones=[1])

    def offered():
        return [game for game in range(1, 5) if f'href="/table/{game}"' in host.page("/play")]

    assert offered() == [1, 2, 3, 4]
    assert "question" in host.submit("/play/abandon", game=4)
    assert offered() == [1, 2, 3, 4]
    host.submit("/play/abandon", game=4, answer=True)
    assert familles("games", "abandon", 1).status == 0
    assert offered() == [2, 3]
    assert games.unfinished_game(store).id == 3
    listed = familles("games", "list", "--json").json["games"]
    assert [game["id"] for game in listed if game.get("abandoned")] == [4, 1]
    games.unfinished_game(store, 1)
    finish(store, 1)
    assert [familles("games", "abandon", game).status for game in (1, 9)] == [1, 1]
    assert seating_of(store, 4).phones == [1]


def test_a_card_is_handed_over_and_drawn_by_a_tap_and_saved_before_it(host, store, phone, slow):
    link = deal(store, TWO, phones=[1])[1]
    screens, tom = host.screens("/table/1/events"), phone(link)
    until(screens, "Your turn")
    host.submit("/table/1/ask", move=0, target=1, card=2)
    assert games.load_game(store, 1).move_number == 1
    assert held(until(tom.shown, "Give your card")) == [2, 5, 10]
    assert held(until(screens, 'data-outcome="ask"')) == [1, 4, 7]
    host.submit("/table/1/gesture", move=0)  # not hers to make
    assert 'data-outcome="ask"' in host.page("/table/1")
    tom.submit(f"{link}/1/gesture", move=0)
    assert held(until(screens, "Tom gives you card 2")) == [1, 2, 4, 7]

    host.submit("/table/1/ask", move=1, target=1, card=3)
    assert "Lucky" not in until(screens, "Tap the pile")
    assert "Lucky" not in until(tom.shown, 'data-outcome="missed"')
    host.submit("/table/1/gesture", move=1)
    assert held(until(screens, "Lucky draw")) == [4, 7]


def test_a_card_that_is_not_tapped_goes_by_itself(host, store, monkeypatch):
    monkeypatch.setattr(rooms, "BOT_SECONDS", dict.fromkeys(rooms.BOT_SECONDS, 0.3))
    deal(store, {"Léa": (1, 4, 7), "bot": (2, 5, 10)})
    screens = host.screens("/table/1/events")
    next(screens)
    host.submit("/table/1/ask", move=0, target=1, card=3)
    until(screens, "Tap the pile")
    until(screens, 'data-outcome="lucky"')


def test_phones_are_told_of_an_abandoned_game_and_invited_to_the_next(host, store, phone):
    links = deal(store, TWO, phones=[0, 1])
    lea, tom = phone(links[0]), phone(links[1])
    until(lea.shown, "Your turn")
    host.submit("/play/abandon", game=1, answer=True)
    assert "abandoned" in lea.submit(f"{links[0]}/1/ask", move=0, target=1, card=2)["problem"]
    for child in (lea, tom):
        assert held(until(child.shown, "counts for nobody")) == []
    assert (games.load_game(store, 1).move_number, count_wins(games.list_games(store))) == (0, [])

    new = deal(store, TWO, phones=[0, 1])
    until(tom.shown, "Tom, a new game is waiting for you")
    assert tom.submit(f"{links[1]}/1/rematch")["go"] == new[1]


def test_robots_stop_playing_an_abandoned_game(host, store):
    deal(store, {"bot": (1, 4, 7), "bot:memory": (2, 5, 10)})
    games.abandon_game(store, 1)
    until(host.screens("/table/1/events"), "counts for nobody")
    with pytest.raises(FamillesError, match="abandoned"):
        games.let_bots_play(store, 1)
    assert games.load_game(store, 1).move_number == 0


def test_a_resumed_game_says_that_phones_are_shut_out_and_offers_the_switch(web, store):
    deal(store, {"Léa": (1, 4, 7), "Tom": (2, 5, 10)}, phones=[1])
    games.ask(store, games.load_game(store, 1), 0, Question(target=1, card=6))
    html = next(web.screens("/table/1/events"))
    assert 'action="/phones"' in html
    assert "the phone is not showing the game" not in html


def test_help_under_a_childs_code_leads_to_no_other_code(lan, host, store):
    deal(store, TWO, phones=[1])
    page = host.page("/table/1")
    assert "connection-help" in page
    assert ('href="/phones' in page, lan.site.key in page) == (False, False)


@pytest.mark.parametrize("leaves_for", ["a robot", "his phone"])
def test_a_child_who_leaves_a_shared_screen_uncovers_no_hand(host, store, phone, slow, leaves_for):
    tom = phone(deal(store, TWO, phones=[1])[1])
    next(tom.shown)
    screens = host.screens("/table/1/events")
    next(screens)
    host.submit("/table/1/seats/1/screen", here=True)
    until(screens, "Pass the screen to Léa")
    if leaves_for == "a robot":
        host.submit("/table/1/seats/1", bot=True)
    else:
        host.submit("/table/1/seats/1/screen", here=False)
    page = host.page("/table/1")
    assert (held(page), "Pass the screen to Léa" in unescape(page)) == ([], True)
    assert held(host.page("/table/1", hand=0)) == [1, 4, 7]


def test_the_end_screen_has_the_running_score_and_the_next_robot(host, store):
    winning = tuple(range(1, 12))
    for hands in ((winning, (12,)), ((12,), winning), (winning, (12,))):
        deal(store, dict(zip(("Léa", "bot:random"), hands, strict=True)))
        finish(store, games.list_games(store)[0].id)
    page = host.page("/table/3")
    score = page.partition('id="score"')[2].partition("</ol>")[0]
    assert re.findall(r"<b>(\d+)</b>", score) == ["2", "1"]
    assert 'href="/play?robot=child"' in page
    assert 'id="next-robot"' not in host.page("/table/2")


def test_a_resumed_game_shows_the_code_of_a_phone_that_is_not_back(host, store, phone, slow):
    link = deal(store, TWO, phones=[1])[1]
    games.ask(store, games.load_game(store, 1), 0, Question(target=1, card=2))
    screens = host.screens("/table/1/events")
    html = next(screens)
    assert ('id="invitation-1"' in html, held(html)) == (True, [])
    tom = phone(link)
    next(tom.shown)
    assert "invitation" not in until(screens, "Your turn!")
    tom.streams.close()
    assert "invitation" not in until(screens, ">away<")  # a phone that sleeps holds nobody up


def test_the_rules_at_the_table_claim_no_other_deal_than_its_own(web, store):
    deal(store, TWO)
    assert ["Deal 6" in web.page(path) for path in ("/rules", "/table/1")] == [True, False]


def test_the_home_page_shows_that_a_game_is_in_progress(web, store):
    assert "in progress" not in web.page("/")
    deal(store, TWO)
    assert "in progress" in web.page("/")
    finish(store, 1)
    assert "in progress" not in web.page("/")

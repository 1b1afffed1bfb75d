import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from collection.game import games
from collection.game.length import Pace
from collection.game.rules import Asked, Drew, Game, LaidDown
from collection.game.seats import seat_phones, seating_of
from collection.game.storage import add_game
from tests.web.serving import wait_until

# No count of cards or families reaches 49, so such a number in the traffic is a card.
DECK = "49-72"
MOVE_NUMBERS = r'data-move="\d+"|(move|asking)-\d+|name="move" value="\d+"'
DRAWN_ROBOT = r'<svg class="avatar robot".*?</svg>'


@pytest.fixture
def start(host, store, monkeypatch):
    """Starts a game, and gives the address of each phone's seat in it."""
    monkeypatch.setattr(games, "_SEED_BITS", 0)

    def start_game(**places):
        host.submit("/album/list", text=DECK)
        go = host.submit(
            "/play", players=list(places), places=list(places.values()), length="deck"
        )["go"]
        game = int(go.rpartition("/")[2])
        secrets = seating_of(store, game).secrets
        return {seat: f"/seat/{secret}/{game}" for seat, secret in secrets.items()}

    return start_game


def move_of(html):
    return int(re.search(r'data-move="(\d+)"', html)[1])


def held(html):
    return [int(card) for card in re.findall(r'id="held-(\d+)"', html)]


def cards_named(text):
    text = re.sub(rf"{MOVE_NUMBERS}|/seat/[\w-]+|{DRAWN_ROBOT}", "", text)
    return {int(number) for number in re.findall(r"\d+", text) if 49 <= int(number) <= 72}


def game_at(table, move):
    game = Game(table.game.deal)
    for question in table.game.moves[:move]:
        game.ask(*question)
    return game


def may_be_named(game, seat):
    """Worked out from the true events, and not from a view. A card's face shows its family."""
    cards = set() if seat is None else set(game.deal.hands[seat])
    for event in game.events:
        if isinstance(event, Asked) or (isinstance(event, Drew) and event.player == seat):
            cards.add(event.card)
        elif isinstance(event, LaidDown):
            cards.update(event.cards)
    return {member for card in cards for member in game.family_of[card]}


def a_question(table):
    target, card = table.game.view(table.game.asker).questions[0]
    return {"move": table.move_number, "target": target, "card": card}


def test_the_traffic_of_a_whole_game_holds_no_hidden_card(start, lan, host, device, store):
    addresses = start(Léa="phone", Tom="phone", bot="robot") | {None: "/table/1"}
    clients = {0: device(lan), 1: device(lan), None: host}
    streams = {seat: clients[seat].screens(f"{addresses[seat]}/events") for seat in clients}
    traffic = []

    def catch_up(move):
        for seat, stream in streams.items():
            for html in stream:
                halfway = re.search('data-outcome="(ask|missed)"', html)
                traffic.append((seat, move_of(html), halfway, html))
                if move_of(html) == move:
                    break

    def waiting_for_a_person():
        table = games.load_game(store, 1)
        return None if table.bot_to_play else table

    while True:
        table = wait_until(waiting_for_a_person)
        catch_up(table.move_number)
        if table.game.over:
            break
        seat, move = table.game.asker, table.move_number
        client, address = clients[seat], addresses[seat]
        page = client.page(address.rpartition("/")[0])
        hint, log = client.submit(f"{address}/hint"), client.submit(f"{address}/log")
        reply = client.submit(f"{address}/ask", move=move, card=hint["card"], target=hint["target"])
        # Outside `<main>` there are only drawings, full of numbers.
        texts = (page.partition("<main")[2].partition("</main")[0], f"{hint}{reply}{log}")
        traffic += [(seat, move, False, text) for text in texts]

    assert len(traffic) > 60
    for seat, move, halfway, text in traffic:
        game = game_at(table, move)
        asked = game.family_of[table.game.moves[move].card] if halfway else ()
        assert cards_named(text) <= {*may_be_named(game, seat), *asked}, (seat, move)
        if "data-move" in text:
            assert held(text) == ([] if seat is None else sorted(game.hands[seat]))
    assert cards_named(traffic[-1][-1]) == set(range(49, 73))


def test_a_page_is_the_same_whatever_the_other_hands(start, lan, device, store):
    start(Léa="phone", Tom="phone")
    table, pages = games.load_game(store, 1), []
    mine, deal = (49, 52, 55, 58, 61, 64), replace(table.game.deal, first=0)
    for theirs in ((50, 53, 56, 59, 62, 65), (51, 54, 67, 68, 70, 72)):
        pile = tuple(card for card in range(49, 73) if card not in mine + theirs)
        with store.writing() as transaction:
            dealt = replace(deal, hands=(mine, theirs), pile=pile)
            game = add_game(transaction, table.deck, table.players, dealt, seed=len(pages)).id
        seat_phones(store, game, [0, 1], Pace.FAST)
        link = f"/seat/{seating_of(store, game).secrets[0]}"
        pages.append(device(lan).page(link).replace(f"{link}/{game}", "").replace(link, ""))
    assert held(pages[0]) == list(mine)
    assert pages[0] == pages[1]


def test_a_seat_sees_and_plays_only_its_own_hand(start, lan, host, device, store):
    addresses, phone = start(Léa="phone", Tom="phone"), device(lan)
    table = games.load_game(store, 1)
    asker, other = table.game.asker, 1 - table.game.asker
    html = next(phone.screens(f"{addresses[other]}/events?hand={asker}"))
    assert held(html) == sorted(table.game.hands[other])
    assert addresses[asker].rpartition("/")[0] not in html
    for action in ("ask", "hint"):
        reply = phone.submit(f"{addresses[other]}/{action}?hand={asker}", **a_question(table))
        assert reply == {"problem": "It is not your turn yet."}
    start(Zoé="phone", Max="phone")
    assert phone.get(f"{addresses[0][:-1]}2/events").status_code == 403


def test_the_host_cannot_uncover_a_phones_hand_or_a_bots(start, host):
    start(Léa="here", Tom="phone", bot="robot")
    assert host.get("/table/1?hand=0").status_code == 200
    for seat in (1, 2, -1):
        assert host.get(f"/table/1/events?hand={seat}").status_code == 403


@pytest.mark.parametrize("others", [{}, {"Zoé": "here"}])
def test_no_hand_is_on_the_hosts_screen_under_a_seats_code(start, lan, host, device, others):
    address = start(Léa="here", Tom="phone", **others)[1]
    screens = host.screens("/table/1/events?hand=0")
    for html in (host.page("/table/1").partition("<main")[2], next(screens)):
        assert "Tom, scan this code" in html
        assert "Waiting for Tom" in html
        assert 'id="hand"' not in html
        assert 'id="uncover"' not in html
    phone = device(lan).screens(f"{address}/events")
    assert held(next(phone))
    joined = next(screens)
    assert "scan this code" not in joined
    assert held(joined)


def test_a_shared_screen_starts_covered(start, host, store):
    start(Léa="here", Tom="here")
    game, covered = games.load_game(store, 1).game, host.page("/table/1")
    assert "Pass the screen to" in covered
    assert not held(covered)
    uncovered = next(host.screens(f"/table/1/events?hand={game.asker}"))
    assert held(uncovered) == sorted(game.hands[game.asker])
    offered = [int(card) for card in re.findall(r'data-want="(\d+)"', uncovered)]
    assert offered == game.view(game.asker).wanted


def test_the_same_move_sent_many_times_at_once_is_played_once(start, lan, device, store):
    addresses = start(Léa="phone", Tom="phone")
    table, phone = games.load_game(store, 1), device(lan)
    with ThreadPoolExecutor(6) as pool:
        address, fields = f"{addresses[table.game.asker]}/ask", a_question(table)
        replies = list(pool.map(lambda _: phone.submit(address, **fields), range(6)))
    assert not any("problem" in reply for reply in replies)
    assert games.load_game(store, 1).move_number == 1


def test_a_seat_outlives_a_restart(start, lan, device):
    link = start(Léa="phone", Tom="phone")[1].rpartition("/")[0]
    before = device(lan).page(link)
    lan.stop()
    lan.start()
    assert device(lan).page(link) == before


def test_a_move_made_in_a_terminal_reaches_the_screens(start, host, store, familles):
    start(Léa="here", Tom="here")
    screens = host.screens("/table/1/events")
    assert move_of(next(screens)) == 0
    familles("play", "--resume", stdin=f"{a_question(games.load_game(store, 1))['card']}\n")
    assert any(move_of(html) == 1 for html in screens)


def test_bots_finish_for_the_absent_and_the_rematch_keeps_the_seats(start, lan, host, device):
    address, phone = start(Léa="here", Tom="phone")[1], device(lan)
    screens = host.screens("/table/1/events")
    assert "Tom, scan this code" in next(screens)
    assert phone.submit(f"{address}/rematch") == {
        "problem": "Game 1 is not over, and its hands are still secret."
    }
    for seat in (0, 1):
        host.submit(f"/table/1/seats/{seat}", bot=True)
    assert any('id="ending"' in html for html in screens)
    link = phone.submit(f"{address}/rematch")["go"]
    assert host.submit("/table/1/rematch")["go"] == "/table/2"
    assert f'data-game="{link}/2"' in phone.page(link)


def test_the_voice_does_not_tell_the_room_which_card_was_drawn(start, host, store):
    start(Léa="here", Tom="here")
    game = games.load_game(store, 1).game
    asker, drawn = game.asker, game.pile[0]
    card = next(card for card in game.view(asker).wanted if card in game.pile[1:])
    host.submit(f"/table/1/ask?hand={asker}", move=0, target=1 - asker, card=card)
    html = next(host.screens(f"/table/1/events?hand={asker}"))
    assert f"You draw card {drawn}." in html
    assert cards_named(re.search(r'data-aloud="([^"]+)"', html)[1]) == set()

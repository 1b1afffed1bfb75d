import json
import shlex
from collections import Counter
from itertools import product

import pexpect
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sqlmodel import select

from collection.core.cards import Holdings
from collection.deck.building import fair_hand, families_for_a_fair_deal, is_fair, share_out
from collection.deck.decks import DeckRow, current_deck
from collection.game.bots import ChildBot
from collection.game.games import load_game
from collection.game.simulation import Match, runs_of_three

BOTS = ("--player", "bot", "--player", "bot")


def hands(familles, *options):
    return [len(hand) for hand in familles("play", *BOTS, "--json", *options).json["hands"]]


@pytest.mark.parametrize(
    ("players", "families", "hand"),
    [(2, 3, 1), (2, 4, 3), (2, 5, 5), (3, 4, 2), (3, 5, 4), (5, 5, 2), (6, 6, 2)],
)
def test_the_fair_hand_is_the_largest_with_which_everyone_plays(players, families, hand):
    def silent(cards):
        match = Match([ChildBot] * players, runs_of_three(families), seed=1, hand=cards)
        return match.play(range(400)).silent_share

    assert fair_hand(families, players) == hand
    assert silent(hand) < 0.045
    assert silent(hand + 1) > 0.03


def test_a_fair_hand_can_always_be_dealt():
    for players, families in product(range(2, 13), range(1, 40)):
        hand = fair_hand(families, players)
        assert is_fair(families, players, hand) == (families >= families_for_a_fair_deal(players))
        assert hand == 1 or players * hand <= 3 * families


def test_a_script_gets_six_unless_it_asks_for_a_fair_deal(familles):
    familles("collection", "add", "1-12")
    assert hands(familles) == [6, 6]
    assert hands(familles, "--fair") == [3, 3]
    assert hands(familles) == [6, 6]
    assert familles("play", "--fair", "--hand", 2).status == 2


def test_two_can_play_from_three_families(familles):
    familles("collection", "add", "1-9")
    assert familles("deck", "build", "--players", 2).status == 1
    built = familles("deck", "build", "--fair", "--players", 2, "--json")
    assert (built.status, built.json["hand"]) == (0, 1)
    assert hands(familles) == [1, 1]


def test_a_fair_deck_follows_the_players_even_in_a_file(familles, tmp_path):
    file = tmp_path / "deck.json"
    familles("collection", "add", "1-15")
    assert familles("deck", "build", "--fair", "--json", "--output", file).json["hand"] == 5
    assert hands(familles, "--player", "bot") == [4, 4, 4]
    assert hands(familles, "--player", "bot", "--deck", file) == [4, 4, 4]
    assert hands(familles, "--hand", 6) == [6, 6]
    assert familles("deck", "build", "--fair", "--players", 4, "--json").json["hand"] == 3


def test_where_no_hand_is_fair_the_fairest_is_dealt_and_said(familles):
    familles("collection", "add", "1-9")
    played = familles("play", *BOTS, *BOTS, "--fair", "--json")
    assert list(map(len, played.json["hands"])) == [1] * 4
    assert "No deal of this deck is fair to 4 players" in played.err
    built = familles("deck", "build", "--fair", "--players", 4)
    assert "a fair deal for 4 players needs 4" in built.out
    familles("collection", "remove", "4-9")
    refused = familles("play", *BOTS, "--fair")
    assert (refused.status, "two players need 3" in refused.err) == (1, True)


@pytest.mark.parametrize(("answer", "hand"), [("", 3), ("2", 6)])
def test_a_terminal_asks_which_deal(familles, terminal, store, answer, hand):
    familles("collection", "add", "1-12")
    child = terminal("play", *BOTS, "--pace", 0)
    child.expect(r"1\. Deal 3 cards each, which is fair\s+2\. Deal 6 cards each, as published")
    child.sendline(answer)
    child.expect(pexpect.EOF)
    assert len(load_game(store, 1).game.deal.hands[0]) == hand


def test_each_way_to_a_larger_deck_gives_what_it_says(familles):
    familles("collection", "add", "1-14 16 19")
    familles("collection", "add", "17 18 20", "--owner", "Tom")
    familles("catalog", "family", 1, 2, 3)
    lines = familles("deck", "build", "--fair").out.splitlines()
    ways = dict(line.split(": familles ") for line in lines if " each): " in line)
    assert list(ways) == [
        "Pool with Tom (5 families, 5 cards each)",
        "Add stand-ins where one card is missing (5 families, 5 cards each)",
        "Pool with Tom and add stand-ins (7 families, 6 cards each)",
    ]
    for way, command in ways.items():
        deck = familles(*shlex.split(command), "--json").json
        assert f"({len(deck['families'])} families, {deck.get('hand', 6)} cards" in way


def test_the_six_of_a_deck_kept_in_format_1_leaves_the_hand_open(familles, store):
    familles("collection", "add", "1-12")
    familles("deck", "build", "--hand", 6)
    assert not current_deck(store, None).hand_is_open
    with store.writing() as transaction:
        row = transaction.session.exec(select(DeckRow)).one()
        recipe = json.loads(row.recipe)
        del recipe["options"]["fair"], recipe["options"]["everyone"]
        row.recipe = json.dumps(recipe)
    assert current_deck(store, None).hand_is_open


def test_simulate_reports_the_starters_share(familles):
    line = ("games", "simulate", *BOTS, "--families", 4, "--games", 200, "--seed", 1)
    six, fair = familles(*line, "--json").json, familles(*line, "--fair", "--json").json
    assert six["silent_share"] == 1
    assert six["starter_share"] > 0.95  # the other may be dealt two whole families, and tie
    assert fair["starter_share"] == pytest.approx(0.5, abs=0.1)
    assert f"Whoever starts has {six['starter_share']:.1%} of the wins" in familles(*line).out


def test_everyone_lends_evenly_and_a_new_album_joins_in(familles):
    for name in ("Ana", "Tom", "Zoé"):
        familles("collection", "add", "1-12", "--owner", name)
    brings = familles("deck", "build", "--everyone", "--json").json["brings"]
    assert [len(each["cards"]) for each in brings] == [0, 4, 4, 4]
    familles("collection", "add", "13-15", "--owner", "Max")
    assert len(familles("deck", "show", "--json").json["families"]) == 5


@given(st.lists(st.sets(st.integers(1, 6)), min_size=1, max_size=4))
def test_no_sharing_out_is_more_even(albums):
    cards = sorted(set().union(*albums))
    lenders = {str(at): Holdings(album) for at, album in enumerate(albums)}
    brings = share_out(Counter(cards), {"me": Holdings()} | lenders)
    assert sorted(card for lent in brings.values() for card in lent.copies()) == cards
    assert not any(brings[name].beyond(album) for name, album in lenders.items())
    every = product(*([name for name in lenders if card in lenders[name]] for card in cards))
    best = min(sum(count**2 for count in Counter(way).values()) for way in every)
    assert sum(lent.total**2 for lent in brings.values()) == best

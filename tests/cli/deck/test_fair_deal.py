import json
from collections import Counter
from itertools import product

import pexpect
import pytest
from hypothesis import given
from hypothesis import strategies as st

from collection.core.cards import Holdings
from collection.deck.building import fair_hand, families_needed, is_fair, share_out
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
        assert is_fair(families, players, hand) == (families >= families_needed(players))
        assert hand == 1 or players * hand <= 3 * families


def test_a_script_and_a_terminal_get_the_same_fair_deal(familles, terminal, store):
    familles("collection", "add", "1-12")
    assert hands(familles) == [3, 3]
    child = terminal("play", *BOTS, "--pace", 0)
    child.expect("other numbers")
    child.sendline()
    child.expect(pexpect.EOF)
    assert list(map(len, load_game(store, 2).game.deal.hands)) == [3, 3]


def test_six_each_is_asked_for_and_fair_overrides_a_saved_hand(familles, tmp_path):
    file = tmp_path / "deck.json"
    familles("collection", "add", "1-12")
    assert hands(familles, "--hand", 6) == [6, 6]
    familles("deck", "build", "--hand", 6, "--output", file)
    assert hands(familles) == hands(familles, "--deck", file) == [6, 6]
    assert hands(familles, "--fair") == hands(familles, "--deck", file, "--fair") == [3, 3]
    assert familles("play", "--fair", "--hand", 2).status == 2


def test_an_old_deck_file_with_no_hand_is_dealt_fairly(familles, tmp_path):
    file = tmp_path / "deck.json"
    runs = [{"cards": run, "colour": "red", "status": "assumed"} for run in runs_of_three(4)]
    file.write_text(json.dumps({"format": 1, "families": runs, "max_players": 2, "left_out": []}))
    assert hands(familles, "--deck", file) == [3, 3]


def test_two_players_need_three_families_in_the_terminal_and_the_browser(familles, web):
    familles("collection", "add", "1-6")
    refused = familles("play", *BOTS)
    assert (refused.status, familles("deck", "build", "--json").json["max_players"]) == (1, 0)
    for said in (refused.err, familles("deck", "build").out, web.page("/deck", owner=1)):
        assert "Two players need 3 families" in said
    familles("collection", "add", "7-9")
    assert familles("deck", "build", "--players", 2).status == 0
    assert hands(familles) == [1, 1]


def test_where_no_hand_is_fair_the_fairest_is_dealt_and_said(familles):
    familles("collection", "add", "1-9")
    played = familles("play", *BOTS, *BOTS, "--json")
    assert list(map(len, played.json["hands"])) == [1] * 4
    assert "may never get a turn" in played.err
    built = familles("deck", "build", "--fair", "--players", 4, "--json")
    assert (built.status, built.json["max_players"]) == (0, 9)
    assert "may never get a turn" in built.err
    assert familles("deck", "build", "--players", 10).status == 1


def test_a_fair_deck_follows_the_players_even_in_a_file(familles, tmp_path):
    file = tmp_path / "deck.json"
    familles("collection", "add", "1-15")
    assert familles("deck", "build", "--json", "--output", file).json["hand"] == 5
    assert hands(familles, "--player", "bot") == [4, 4, 4]
    assert hands(familles, "--player", "bot", "--deck", file) == [4, 4, 4]
    assert hands(familles, "--hand", 6) == [6, 6]
    assert familles("deck", "build", "--players", 4, "--json").json["hand"] == 3


def test_simulate_reports_the_starters_share(familles):
    line = ("games", "simulate", *BOTS, "--families", 4, "--games", 200, "--seed", 1)
    six, fair = familles(*line, "--hand", 6, "--json").json, familles(*line, "--json").json
    assert six["silent_share"] == 1
    assert six["starter_share"] > 0.95  # the other may be dealt two whole families, and tie
    assert fair["starter_share"] == pytest.approx(0.5, abs=0.1)
    assert f"Whoever starts has {fair['starter_share']:.1%} of the wins" in familles(*line).out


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

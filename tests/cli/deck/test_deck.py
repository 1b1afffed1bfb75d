import json
import shlex
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from collection.core.cards import Holdings
from collection.core.catalog import shipped_catalog
from collection.deck.building import DeckOptions, build_deck

BOTS = ("--player", "bot:memory", "--player", "bot:random")
HEAP = st.lists(st.integers(1, 15), max_size=30).map(Holdings)


def build(familles, *options):
    return familles("deck", "build", "--json", *options).json


def first_cards(deck):
    return [family["cards"][0] for family in deck["families"]]


def test_build_gives_the_documented_json(familles):
    familles("collection", "add", "10 11 12x2 31 32")
    assert build(familles) == {
        "format": 1,
        "families": [{"cards": [10, 11, 12], "colour": "violet", "status": "assumed"}],
        "max_players": 0,
        "left_out": [
            {"number": 12, "count": 1, "reason": "duplicate"},
            {"number": 31, "count": 1, "reason": "incomplete"},
            {"number": 32, "count": 1, "reason": "incomplete"},
        ],
    }


@given(HEAP, HEAP, st.booleans(), st.booleans(), st.none() | st.integers(1, 5))
def test_every_card_is_in_the_deck_or_left_out(own, lent, stand_ins, duplicates, families):
    options = DeckOptions(families=families, stand_ins=stand_ins, duplicates=duplicates)
    deck = build_deck(shipped_catalog(), {"me": own, "Tom": lent}, options)
    brought = deck.brings["me"] + deck.brings["Tom"]
    assert brought + Counter(deck.stand_ins) == deck.cards
    assert brought + {out.number: out.count for out in deck.left_out} == own + lent
    assert deck.brings["Tom"] == brought.beyond(own)
    assert all(len(set(deck.stand_ins) & set(family.cards)) <= 1 for family in deck.families)


def test_without_a_deck_the_nearest_cards_are_named(familles):
    familles("collection", "add", "12 12 31 40 41")
    result = familles("deck", "build")
    assert result.status == 1
    assert "No family would be complete yet, and two players need 4." in result.out
    assert "42 would complete family 40-41-42; 10 and 11 would complete family 10-11" in result.out
    familles("catalog", "family", 1, 2, 3)
    result = familles("deck", "build")
    assert "No family is complete yet, and two players need 4." in result.out
    assert "42 completes family 40-41-42; 10 and 11 complete family 10-11-12" in result.out
    assert result.out.endswith("familles play --full\n")


@pytest.mark.parametrize("option", [("--players", 3), ("--families", 5)])
def test_what_cannot_be_met_has_status_1_and_writes_no_file(familles, tmp_path, option):
    familles("collection", "add", "1-12")
    result = familles("deck", "build", "--json", "--output", tmp_path / "deck.json", *option)
    assert (result.status, result.json["max_players"]) == (1, 2)
    assert not (tmp_path / "deck.json").exists()


def test_a_shorter_game_prefers_confirmed_families(familles):
    familles("collection", "add", "1-18")
    familles("catalog", "family", 16, 17, 18)
    deck = build(familles, "--families", 4)
    assert first_cards(deck) == [1, 4, 7, 16]
    assert {out["reason"] for out in deck["left_out"]} == {"not_chosen"}


def test_duplicates_lets_in_every_whole_copy(familles):
    familles("collection", "add", "1-6 1-3 1")
    assert first_cards(build(familles)) == [1, 4]
    assert first_cards(build(familles, "--duplicates")) == [1, 1, 4]


def test_unknown_families_stay_out_but_for_a_full_deck(familles):
    familles("collection", "add", "1-5 9")
    familles("catalog", "family", 1, 5, 9)
    assert {out["reason"] for out in build(familles)["left_out"]} == {"unknown_family"}
    statuses = Counter(family["status"] for family in build(familles, "--full")["families"])
    assert statuses == {"confirmed": 1, "made_up": 23}


def test_pooling_borrows_as_few_cards_as_it_can(familles, owned):
    familles("collection", "add", "1-9 10 11 13")
    familles("collection", "add", "1-18", "--owner", "Tom")
    result = familles("deck", "build", "--with", "tom", "--families", 4)
    assert "Brought by me: 1-11." in result.out
    assert "give back to Tom: 12." in result.out
    assert len(owned()) == 12


def test_stand_ins_are_marked_and_never_owned(familles, owned):
    familles("collection", "add", "1-9 10 11 13")
    assert build(familles, "--stand-ins")["stand_ins"] == [12]
    assert "10-11-[12]" in familles("deck", "show").out
    assert 12 not in owned()


def test_the_assumption_is_named_until_a_family_is_confirmed(familles):
    familles("collection", "add", "1-12")
    assert "familles catalog check" in familles("deck", "build").out
    familles("catalog", "family", 1, 2, 3)
    assert "familles catalog check" not in familles("deck", "build").out


def test_the_last_line_is_a_command_that_plays_this_deck(familles, tmp_path):
    home, name = ("--home", tmp_path / "my home"), '[red]Léa; "R2" l\'as'
    familles("collection", "add", "1-18", "--owner", name, *home)
    last = familles("deck", "build", "--owner", name, *home).out.splitlines()[-1]
    words = shlex.split(last.partition(": familles ")[2])
    assert len(familles(*words, *BOTS, "--json").json["families"]) == 6


def test_play_builds_the_last_deck_again_with_the_same_options(familles):
    familles("collection", "add", "1-14", "--owner", "Léa")
    build(familles, "--owner", "Léa", "--stand-ins")
    assert "built again" not in familles("play", *BOTS, "--json").err
    familles("collection", "add", "16 17", "--owner", "Léa")
    result = familles("play", *BOTS, "--json")
    assert "built again" in result.err
    assert len(result.json["families"]) == 6


def test_play_lists_the_alternatives(familles):
    familles("collection", "add", "1-11")
    familles("collection", "add", "12", "--owner", "Tom")
    result = familles("play")
    assert result.status == 1
    for way in ("12 would complete", "--with Tom --fair", "--stand-ins", "build --fair", "--full"):
        assert way in result.err


def test_play_offers_the_alternatives_in_a_terminal(familles, terminal):
    familles("collection", "add", "1-11")
    child = terminal("play", *BOTS)
    child.expect(r"(\d)\. Add stand-ins")
    child.sendline(child.match[1])
    child.expect("Stand-in, printed and not owned: 12")


@pytest.mark.parametrize(
    ("edit", "fault"),
    [
        (lambda deck: deck["families"][0].update(cards=[1, 2]), "three different cards"),
        (lambda deck: deck["families"][0].update(cards=[1, 2, 73]), "three different cards"),
        (lambda deck: deck["families"][0].update(cards=[True, 2, 3]), "three different cards"),
        (lambda deck: deck["families"][0].update(cards=[1, 2, 4]), "card 4 is in two"),
        (lambda deck: deck["families"][0].update(cards=[1, 2, 70]), "not a family of your"),
        (lambda deck: deck["families"][0].update(status="made_up"), "not a family of your"),
        (lambda deck: deck["families"][0].update(colour=None), "“colour”"),
        (lambda deck: deck["families"].append(deck["families"][0]), "is in twice"),
        (lambda deck: deck["families"].clear(), "no family"),
        (lambda deck: deck.update(hand=0), "“hand”"),
        (lambda deck: deck.update(format=None), "“format”"),
        (lambda deck: deck.update(format=2), "newer version"),
    ],
)
def test_a_deck_file_edited_into_something_illegal_is_refused(familles, tmp_path, edit, fault):
    file = tmp_path / "deck.json"
    deck = build(familles, "--full", "--families", 6)
    del deck["full"]
    edit(deck)
    file.write_text(json.dumps(deck))
    result = familles("play", "--deck", file, *BOTS)
    assert result.status == 1
    assert fault in result.err


def test_a_deck_file_plays_in_another_home_even_saved_as_utf_16(familles, tmp_path):
    file = tmp_path / "deck.json"
    familles("collection", "add", "1-9 1-3")
    familles("deck", "build", "--duplicates", "--hand", 4, "--output", file)
    file.write_text(file.read_text(), encoding="utf-16")
    game = familles("play", "--deck", file, *BOTS, "--json", "--home", tmp_path / "other").json
    assert (len(game["families"]), len(game["hands"][0])) == (4, 4)

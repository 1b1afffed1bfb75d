import json
import shlex
import string
import textwrap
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


def check_families(familles):
    familles("catalog", "family", 1, 2, 3)
    familles("catalog", "family", 70, 71, 72)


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
        "hand": 1,
        "fair": True,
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


@pytest.mark.parametrize("option", [("--players", 3, "--hand", 6), ("--families", 5, "--hand", 6)])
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
    assert "borrow: 12 from Tom." in result.out
    assert len(owned()) == 12


def test_stand_ins_are_marked_and_never_owned(familles, owned):
    familles("collection", "add", "1-9 10 11 13")
    assert build(familles, "--stand-ins")["stand_ins"] == [12]
    assert "10-11-[12]" in familles("deck", "show").out
    assert 12 not in owned()


def test_the_assumption_is_named_once_until_the_families_are_checked(familles):
    familles("collection", "add", "1-12")
    assert familles("deck", "build").out.lower().count("assumed") == 1
    assert "familles catalog check" in familles("deck", "build").out
    check_families(familles)
    assert "familles catalog check" not in familles("deck", "build").out


def test_the_last_line_is_a_command_that_plays_this_deck(familles, tmp_path):
    home, name = ("--home", tmp_path / "my home"), '[red]Léa; "R2" l\'as'
    familles("collection", "add", "1-18", "--owner", name, *home)
    last = familles("deck", "build", "--owner", name, *home).out.splitlines()[-1]
    words = shlex.split(last.partition(": familles ")[2])
    assert len(familles(*words, *BOTS, "--json").json["families"]) == 6


@pytest.mark.parametrize(
    ("edit", "fault"),
    [
        (lambda deck: deck["families"][0].update(cards=[1, 2]), "three different cards"),
        (lambda deck: deck["families"][0].update(cards=[1, 2, 73]), "73]” is not three"),
        (lambda deck: deck["families"][0].update(cards=[True, 2, 3]), "three different cards"),
        (lambda deck: deck["families"][0].update(cards=[1, 2, 4]), "card 4 is in two"),
        (lambda deck: deck["families"][0].update(cards=[1, 2, 70]), "not a family of your"),
        (lambda deck: deck["families"][0].update(status="made_up"), "not a family of your"),
        (lambda deck: deck["families"][0].update(colour=None), "“colour” of family 1-2-3"),
        (lambda deck: deck["families"].append(deck["families"][0]), "is in twice"),
        (lambda deck: deck["families"].clear(), "no family"),
        (lambda deck: deck["families"][1].pop("status"), "“status” of family 4-5-6"),
        (lambda deck: deck["families"].insert(0, [7, 8]), "7, 8"),
        (lambda deck: deck.update(families=3), "not a deck file"),
        (lambda deck: deck.update(stand_ins=[70]), "stand-in 70"),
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


@pytest.mark.parametrize("language", ["en", "fr"])
def test_eight_families_take_nine_lines_at_most_and_are_shown_once(familles, language):
    familles("collection", "add", "1-20 22 23 1-9", *range(25, 73, 3), "--owner", "Léa")
    familles("collection", "add", "21", "--owner", "Tom")
    options = ("--owner", "Léa", "--with", "Tom", "--stand-ins", "--lang", language)
    out = familles("deck", "build", *options).out
    assert len(out.splitlines()) <= 9
    assert max(map(len, out.splitlines())) < 80
    assert (out.count("13-14-15"), out.count("22-23-[24]"), out.count("familles deck")) == (1, 1, 1)


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("lenders", [5, 8, 23])
def test_many_lenders_take_nine_lines_at_most_and_show_names_them_all(familles, language, lenders):
    familles("collection", "add", 40, "--owner", "Léa")
    names = [f"Camille {letter}" for letter in string.ascii_uppercase[:lenders]]
    for at, name in enumerate(names, 1):
        familles("collection", "add", *range(at, 24, lenders), "--owner", name)
    options = ("--owner", "Léa", "--lang", language)
    built = familles("deck", "build", "--everyone", "--stand-ins", *options).out
    assert sum(len(textwrap.wrap(line, 79)) for line in built.splitlines()) <= 9
    assert ("Léa" in built.splitlines()[0], "familles deck show" in built) == (True, True)
    shown = familles("deck", "show", *options).out
    assert all(name in shown for name in names)


def test_a_large_deck_gives_each_lender_a_line(familles):
    for first in range(1, 7):
        familles("collection", "add", *range(first, 73, 6), "--owner", f"Tom{first}")
    assert familles("deck", "build", "--everyone").out.count("\nTo borrow:") == 6


def test_five_lenders_of_a_card_each_are_named_at_once(familles):
    familles("collection", "add", "1-19")
    for card in range(20, 25):
        familles("collection", "add", card, "--owner", f"Tom{card}")
    out = familles("deck", "build", "--everyone").out
    assert "20 from Tom20; 21 from Tom21" in out


def test_with_too_few_families_it_gives_the_nearest_cards_and_one_way_to_a_game(familles):
    familles("collection", "add", "12 12 31 40 41")
    check_families(familles)
    result = familles("deck", "build")
    need, nearest, way = result.err.splitlines()
    assert (result.status, "need 3 families" in need) == (1, True)
    assert "42 for 40-41-42; 10 and 11 for 10-11-12" in nearest
    assert way.endswith("familles play --full")


@pytest.mark.parametrize(
    ("own", "friends", "options", "families"),
    [
        ("1-5 7 8", [], "--stand-ins", 3),
        ("1-5 7 8", ["6 9", "6 9-18"], "--with Tom1", 6),
        ("1-3", ["4-6", "7-9"], "--everyone", 3),
        ("1-4 7", ["5 8"], "--with Tom0 --stand-ins", 3),
    ],
)
def test_the_way_to_a_game_gives_what_it_says(familles, own, friends, options, families):
    familles("collection", "add", own)
    for at, cards in enumerate(friends):
        familles("collection", "add", cards, "--owner", f"Tom{at}")
    refused = familles("play")
    words, command = refused.err.splitlines()[-1].split(": familles ")
    assert (refused.status, f"({families} families)" in words) == (1, True)
    assert command.startswith(f"deck build {options}")
    familles(*shlex.split(command))
    assert len(familles("play", *BOTS, "--json").json["families"]) == families


@pytest.mark.parametrize(("answer", "follows"), [("", "with 3 families"), ("n", "No game was")])
def test_play_offers_the_way_to_a_game_in_a_terminal(familles, terminal, answer, follows):
    familles("collection", "add", "1-5 7 8")
    check_families(familles)
    child = terminal("play")
    child.expect(r"Add stand-ins \(3 families\)\?")
    child.sendline(answer)
    child.expect(follows)


def test_a_terminal_asks_the_check_once_and_enter_skips_it(familles, terminal):
    familles("collection", "add", "1-12")
    child = terminal("deck", "build")
    child.expect("other numbers")
    child.sendline()
    child.expect("Deck: 4 families")
    child = terminal("play")
    assert child.expect(["other numbers", "Game 1"]) == 1


def test_the_deck_follows_the_answer_to_the_check(familles, terminal):
    familles("collection", "add", "1-12")
    child = terminal("deck", "build")
    child.expect(r"other numbers are on card (\d+)")
    card = int(child.match[1])
    child.sendline(f"{card} 40 50")
    while child.expect(["other numbers", "y/N", "deck has none"]) < 2:
        child.sendline("y" if child.after == "y/N" else "")
    assert not familles("deck", "show", "--json").json["families"]


def test_the_kept_deck_follows_the_album_with_the_same_options(familles):
    familles("collection", "add", "1-14", "--owner", "Léa")
    build(familles, "--owner", "Léa", "--stand-ins")
    familles("collection", "add", "16 17", "--owner", "Léa")
    assert len(familles("play", *BOTS, "--json").json["families"]) == 6


def test_a_kept_number_of_families_is_a_maximum(familles):
    familles("collection", "add", "1-18")
    build(familles, "--families", 5)
    familles("collection", "remove", "1 4")
    assert len(familles("deck", "show", "--json").json["families"]) == 4
    familles("collection", "add", "1 4")
    assert len(familles("deck", "show", "--json").json["families"]) == 5

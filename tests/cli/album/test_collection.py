import subprocess
import sys
from pathlib import Path

import pexpect
import pytest

from collection.album.albums import latest_new_cards
from collection.lists.message import read_message

ODD_NAME = '[red]Léa; "R2"'


def test_add_tells_new_cards_from_doubles(familles):
    assert familles("collection", "add", 12).out == "New: 12. You have 1 of the 72 cards.\n"
    assert familles("collection", "add", 10, 11, 12).out.splitlines() == [
        "New: 10 and 11. Double: 12. You have 3 of the 72 cards.",
        "10-11-12 would be complete. Check it on a card: familles catalog check",
    ]
    again = familles("collection", "add", 12).out
    assert "12 (3 copies in all)" in again
    assert "New" not in again
    assert "complete" not in again


def test_add_gives_the_documented_json(familles):
    familles("collection", "add", 12)
    added = familles("collection", "add", "10 11 12", "--json").json
    assert added == {"added": [10, 11, 12], "new": [10, 11], "completed": [[10, 11, 12]]}
    result = familles("collection", "add", "Manquantes : 1\nDoubles : 8x2", "--json")
    assert result.json == {"added": [8, 8], "new": [8], "completed": []}


def test_add_names_the_card_that_a_family_still_lacks(familles):
    assert "card 33" in familles("collection", "add", 31, 32).out
    assert "33" not in familles("collection", "add", 50).out


def test_a_name_can_be_typed_for_its_card_and_is_shown(familles):
    familles("catalog", "name", 17, "Garde bleu")
    assert familles("collection", "add", "garde", "bleu", "--json").json["added"] == [17]
    assert "Garde bleu" in familles("collection", "list").out


def test_the_last_card_is_celebrated_once(familles):
    assert "album is complete" not in familles("collection", "add", "1-71").out
    assert "album is complete" in familles("collection", "add", 72).out
    assert "album is complete" not in familles("collection", "add", 72).out


@pytest.mark.parametrize("cards", ["1-12", "2x12"])
def test_add_never_stops_to_ask(terminal, cards):
    child = terminal("collection", "add", cards)
    child.expect(pexpect.EOF)
    assert "?" not in child.before.splitlines()[-1][-3:]


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_assumption_takes_one_line(familles, language):
    familles("collection", "add", "1-3")
    lines = familles("collection", "--lang", language).out.splitlines()
    (line,) = [line for line in lines if "1-2-3" in line or "catalog check" in line]
    assert line.endswith("familles catalog check")
    assert len(line) < 80


def test_the_latest_new_cards(familles, store):
    for line in ("add 1-5", "add 5 6 7", "add 7"):
        familles("collection", *line.split())
    assert latest_new_cards(store, None) == [6, 7]
    for line in ("add 20", "add 21", "add 22", "undo"):
        familles("collection", *line.split())
    assert latest_new_cards(store, None) == [20, 21]


def test_tab_completes_albums_and_card_names(familles, process):
    familles("collection", "add", 1, "--owner", "Tom")
    familles("catalog", "name", 3, "Pilote")

    def completed(line):
        words = {"COMP_WORDS": line, "COMP_CWORD": str(line.count(" "))}
        return process(env={"_FAMILLES_COMPLETE": "complete_bash", **words}).out.split()

    assert completed("familles collection list --owner T") == ["Tom"]
    assert completed("familles collection add Pi") == ["Pilote"]


def test_list_gives_the_documented_json(familles):
    familles("collection", "add", "10 11 12x2 31 32")
    assert familles("collection", "list", "--json").json == {
        "cards": [{"number": n, "count": 1 + (n == 12)} for n in (10, 11, 12, 31, 32)],
        "distinct": 5,
        "total": 6,
        "complete_families": [[10, 11, 12]],
        "assumed_families": [[10, 11, 12]],
        "one_short": [{"family": [31, 32, 33], "missing": 33}],
    }


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_album_fits_80_columns_and_reads_without_colour(familles, language):
    familles("collection", "add", "10 11 12x2 31 32 70x99 71x99 72x99", "--yes")
    lines = familles("collection", "list", "--lang", language).out.splitlines()
    assert max(map(len, lines[:16])) <= 80
    assert lines[5].split()[:5] == ["*", "violet", "10", "11", "12×2"]
    assert lines[12].startswith("!")
    assert "(33)" in lines[12]


def test_a_large_multiplier_needs_a_yes(familles, owned):
    assert "--yes" in familles("collection", "add", "2x12").err
    familles("collection", "add", "2x12", "--yes")
    assert owned() == {2: 12}


def test_cards_under_a_missing_heading_are_said_to_be_left_out(familles):
    result = familles("collection", "add", "Manquantes : 1, 2\nDoubles : 8")
    assert "2 cards listed as missing were left out" in result.out


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252", "mac_roman"])
def test_standard_input_may_be_in_any_encoding(familles, owned, encoding):
    familles("collection", "add", "-", stdin="N°1 à 3, 14 (abîmée)\r\n".encode(encoding))
    assert list(owned()) == [1, 2, 3, 14]


def test_a_list_may_begin_with_a_dash(familles, owned):
    familles("collection", "add", "- 5\n- 9")
    assert list(owned()) == [5, 9]


def test_a_recount_shows_the_difference_and_is_never_empty(familles, owned):
    familles("collection", "add", "1-3")
    result = familles("collection", "add", "2 3 4", "--replace")
    assert "Removed: 1" in result.out
    assert "1-2-3" in result.out
    assert familles("collection", "add", "-", "--replace", stdin="\n").status == 1
    assert list(owned()) == [2, 3, 4]


def test_removing_more_than_is_owned_changes_nothing(familles, owned):
    familles("collection", "add", 1, 2)
    assert "only 1 copy of card 2" in familles("collection", "remove", 1, "2x2").err
    assert owned() == {1: 1, 2: 1}
    familles("collection", "remove", 1)
    assert owned() == {2: 1}


def test_set_keeps_to_the_limits(familles, owned):
    familles("collection", "set", 12, 9999)
    assert "9,999" in familles("collection", "add", 12).err
    assert "9,999" in familles("collection", "set", 12, 10**30).err
    assert "“73”" in familles("collection", "set", 73, 0).err
    assert owned() == {12: 9999}
    familles("collection", "set", 12, 0)
    assert owned() == {}


def test_owners_match_whatever_their_case_or_accents(familles, owned):
    assert "Léa" in familles("collection", "add", 1, "--owner", "Léa").out
    assert "Léa" in familles("collection", "--owner", "LEA", "add", 2).out
    assert list(owned("--owner", "le\u0301a")) == [1, 2]
    assert "Léa" in familles("collection", "list", "--owner", "Tom").err


def test_a_renamed_default_collection_stays_the_default(familles, owned):
    familles("collection", "add", 1)
    familles("collection", "add", 2, "--owner", "Tom")
    assert "already" in familles("collection", "rename", "me", "tom").err
    familles("collection", "rename", "me", "Léa")
    assert owned() == owned("--owner", "Léa") == {1: 1}


@pytest.mark.parametrize(
    ("name", "cause"), [("x" * 61, "60"), (" ", "empty"), ("a\x1b[2J", "\\x1b"), ("\udce9", "\\u")]
)
def test_a_bad_name_is_refused(familles, name, cause):
    result = familles("collection", "add", 1, "--owner", name)
    assert result.status == 1
    assert cause in result.err


@pytest.mark.parametrize("command", ["list", "owners", "history", "missing", "spares"])
def test_a_name_stays_text(familles, command):
    familles("collection", "add", 1, "--owner", ODD_NAME)
    assert ODD_NAME in familles("collection", command, "--owner", ODD_NAME).out


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("owner", ["me", ODD_NAME, "« 7 » double"])
def test_missing_and_spares_read_back(familles, language, owner):
    whose = ("--owner", owner, "--lang", language)
    familles("collection", "add", "1-60 5 7x3", *whose)
    text = "".join(familles("collection", part, *whose).out for part in ("missing", "spares"))
    read = read_message(text)
    assert (list(read.missing), read.spares) == (list(range(61, 73)), (5, 7))


def test_going_through_a_pile_saves_each_line_at_once(terminal, owned):
    child = terminal("collection", "add")
    for line, answer in [
        ("10 11", "10 and 11"),
        ("l2", "“l2” is not understood"),
        ("13", "New: 13"),
        ("annuler", "Undone"),
        ("2x12", "--yes"),
        ("Manquantes :", "Missing cards are not added"),
        ("40 41", "2 cards listed as missing"),
        ("Mes cartes : 12", "10-11-12 would be complete"),
    ]:
        child.sendline(line)
        child.expect_exact(answer)
    assert list(owned()) == [10, 11, 12]
    child.sendintr()
    child.expect(pexpect.EOF)
    assert child.wait() == 130


def test_a_paste_at_the_prompt_is_looked_at_whole(terminal, owned):
    child = terminal("collection", "add")
    child.expect_exact("> ")
    child.send("40;2\n41;1\n")
    child.expect("two columns")
    child.send("Salut !\n2x12\n20 21\nl9\n")
    child.expect("The other lines are saved")
    child.send("3x2\nfin\n")
    child.expect(pexpect.EOF)
    assert owned() == {3: 2, 20: 1, 21: 1}


def test_undo_in_a_pile_never_takes_back_another_programs_change(terminal, familles, owned):
    child = terminal("collection", "add")
    child.sendline("1")
    child.expect("New: 1")
    familles("collection", "add", 2)
    child.sendline("undo")
    child.expect("Another change")
    assert list(owned()) == [1, 2]


def test_a_family_is_called_complete_only_once_real_cards_have_been_checked(familles):
    assert "familles catalog check" in familles("collection", "add", "1-3").out
    assert "1 family would be complete" in familles("collection", "list").out
    familles("catalog", "family", 70, 71, 72)
    assert "Family 70-71-72 is complete!" in familles("collection", "add", "70-72").out
    assert "would be complete" in familles("collection", "add", "7-9").out
    assert familles("collection", "--json").json["assumed_families"] == [[1, 2, 3], [7, 8, 9]]
    familles("catalog", "family", 1, 2, 3)
    assert "Family 4-5-6 is complete!" in familles("collection", "add", "4-6").out
    assert "4-5-6 is no longer complete" in familles("collection", "remove", 4).out


def test_a_paste_at_the_prompt_is_one_change(terminal, owned):
    child = terminal("collection", "add")
    child.sendline("1")
    child.expect("New: 1")
    child.send("10 11\n20\n30x2\n")
    child.expect("10, 11, 20 and 30")
    child.sendline("undo")
    child.expect("Undone")
    assert owned() == {1: 1}


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_an_answer_that_cannot_be_written_is_no_failure_once_the_change_is_saved(owned):
    def run(*words, errors=subprocess.PIPE):
        with Path("/dev/full").open("w") as full:
            command = [sys.executable, "-m", "collection", "collection", *words]
            return subprocess.run(command, stdout=full, stderr=errors or full, text=True)

    added = run("add", "70")
    assert added.returncode == 0
    assert "The change is saved" in added.stderr
    assert "70" in added.stderr
    assert run("add", "71", errors=None).returncode == 0
    assert run("list", "--json").returncode == 1
    assert owned() == {70: 1, 71: 1}

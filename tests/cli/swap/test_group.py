"""`swap --group`. No two of these children can swap, but their cards can go round."""

import re
import shlex

import pypdfium2
import pytest

from collection.core.cards import Holdings
from collection.core.changes import Kind
from collection.swap import swaps
from collection.swap.swaps import deletion_warnings

CLASS = "Adam : 1 2 6x2 9\nChloé : 4 5 9x2 3\nInès : 7 8 3x2 6\nZoé : 70\n"
MOVES = [
    {"card": 6, "from": "Adam", "to": "Chloé"},
    {"card": 9, "from": "Chloé", "to": "Inès"},
    {"card": 3, "from": "Inès", "to": "Adam"},
]
ADAM = ("--owner", "Adam")
BEFORE, AFTER = {1: 1, 2: 1, 6: 2, 9: 1}, {1: 1, 2: 1, 3: 1, 6: 1, 9: 1}


@pytest.fixture(autouse=True)
def imported(familles, tmp_path):
    (tmp_path / "class.txt").write_text(CLASS, encoding="utf-8")
    assert familles("collection", "import", tmp_path / "class.txt", "--group").status == 0


def printed(out, flag):
    (line,) = re.findall(rf": familles (.*{flag}.*)", out)
    return shlex.split(line)


def recording_line(out):
    """Return the plan's next step, with --apply in place of its slips."""
    return [*printed(out, "--slips")[:-2], "--apply"]


def text_of(path):
    with pypdfium2.PdfDocument(path) as document:
        pages = [page.get_textpage().get_text_bounded() for page in document]
    return [" ".join(page.split()) for page in pages]


def test_cards_go_round_in_a_circle(familles, owned):
    gained = {"Adam": 1, "Chloé": 1, "Inès": 1, "Zoé": 0}
    plan = familles("swap", "--group", "--json").json
    assert plan == {"moves": MOVES, "families_gained": gained, "optimal": True}
    assert owned(*ADAM) == BEFORE


def test_one_step_at_a_time_leads_from_the_plan_to_its_recording(familles, owned, tmp_path):
    printing = printed(familles("swap", "--group").out, "swap")
    recording = printed(familles(*printing[:-1], tmp_path / printing[-1]).out, "swap")
    assert owned(*ADAM) == BEFORE
    familles(*recording)
    assert owned(*ADAM) == AFTER


def test_the_code_records_the_plan_once_as_one_change(familles, owned):
    line = recording_line(familles("swap", "--group", "--without", "Zoé").out)
    assert [familles(*line).status for _ in range(2)] == [0, 1]
    assert owned(*ADAM) == AFTER
    familles("collection", "undo")
    assert familles("swap", "--group", "--json").json["moves"] == MOVES


@pytest.mark.parametrize(
    "flags",
    ["--without Inès --without Zoé", "--with Adam --with Chloé", "--owner Adam --with Chloé"],
)
def test_a_child_who_is_away_is_left_out(familles, flags):
    plan = familles("swap", "--group", "--json", *flags.split()).json
    assert (plan["moves"], plan["families_gained"]) == ([], {"Adam": 0, "Chloé": 0})


def test_singles_go_only_when_asked_for(familles):
    familles("collection", "add", "40 71 72", "--owner", "Tom")
    out = familles("swap", "--group", "--with", "Tom", "--with", "Zoé").out
    assert "No swap in this group" in out
    line = [*printed(out, "--singles"), "--json", "--apply"]
    assert "Zoé: This is the last copy of card 70." in familles(*line).err
    assert [move["card"] for move in familles(*line, "--yes").json["moves"]] == [70, 40]


@pytest.mark.parametrize(
    "record", ["the line shown before printing", "--group --apply", "--done 1"]
)
def test_the_plan_that_was_printed_is_the_one_recorded(familles, owned, tmp_path, record):
    shown = recording_line(familles("swap", "--group").out)
    assert familles("swap", "--group", "--slips", tmp_path / "slips.pdf").status == 0
    # With these cards, the best plan would be another.
    familles("collection", "add", 3, *ADAM)
    familles("collection", "add", 7, 8, 3, 3)
    line = ["swap", *record.split()] if record.startswith("--") else shown
    assert familles(*line, "--json").json["moves"] == MOVES
    assert owned(*ADAM) == AFTER | {3: 2}
    assert familles("swap", "--pending", "--json").json == {"promises": []}


def test_a_kept_plan_is_shown_again_and_can_be_named(familles, tmp_path):
    familles("swap", "--group", "--slips", tmp_path / "slips.pdf")
    assert "familles swap --done 1" in familles("swap", "--group").out
    named = familles("swap", "--group", "--promise", "CE1", "--json").json
    assert (named["moves"], named["promise"]["id"]) == (MOVES, 1)
    assert "Group plan 1 (CE1)" in familles("swap", "--pending").out


@pytest.mark.parametrize("flags", ["", "--without Inès", "--apply", "--promise CE2"])
def test_a_plan_promised_by_name_sets_its_cards_aside(familles, owned, flags):
    familles("swap", "--group", "--promise", "CE1")
    again = familles("swap", "--group", "--json", *flags.split())
    assert (again.status, again.json["moves"], owned(*ADAM)) == (0, [], BEFORE)
    assert "“CE1”" in again.err
    assert "Group plan 1 (CE1)" in familles("swap", "--pending").out


def test_a_plan_printed_for_a_few_does_not_stand_for_a_larger_group(familles, tmp_path):
    familles("swap", "--group", "--slips", tmp_path / "slips.pdf")
    familles("collection", "add", "40 41 45x2", "--owner", "Max")
    familles("collection", "add", "43 44 42x2", "--owner", "Lou")
    names = [word for name in ("Chloé", "Inès", "Max", "Lou") for word in ("--with", name)]
    moves = familles("swap", "--group", *ADAM, *names, "--json").json["moves"]
    assert [move["card"] for move in moves] == [45, 42]


def test_two_groups_each_keep_their_own_plan(familles, owned):
    familles("swap", "--group", "--promise", "CE1")
    familles("collection", "add", "40 41 45x2", "--owner", "Max")
    familles("collection", "add", "43 44 42x2", "--owner", "Lou")
    cousins = familles("swap", "--group", "--with", "Max", "--with", "Lou", "--promise", "Cousins")
    assert cousins.status == 0
    assert "“CE1” and “Cousins”" in familles("swap", "--group", "--apply").err
    assert owned(*ADAM) == BEFORE


def test_a_deleted_child_is_warned_of_and_the_plan_goes_on_without_them(familles, owned, store):
    familles("collection", "add", "40 41 45x2", "--owner", "Max")
    familles("collection", "add", "43 44 42x2", "--owner", "Lou")
    familles("swap", "--group", "--promise", "CE1")
    assert deletion_warnings(store, "Zoé") == []
    assert "“CE1”, which would lose 3 of its 5 moves" in deletion_warnings(store, "Inès")[0]
    familles("collection", "delete", "Inès", "--yes")
    assert "print it again" in familles("swap", "--pending").out
    assert [move["card"] for move in familles("swap", "--done", 1, "--json").json["moves"]] == [
        45,
        42,
    ]
    assert (owned(*ADAM), 42 in owned("--owner", "Max")) == (BEFORE, True)
    for _ in range(2):
        familles("collection", "undo")
    assert len(familles("swap", "--done", 1, "--json").json["moves"]) == 5


def test_a_plan_of_which_nothing_is_left_records_nothing(familles, owned):
    familles("swap", "--group", "--promise", "CE1")
    familles("collection", "delete", "Inès", "--yes")
    assert (familles("swap", "--done", 1).status, owned(*ADAM)) == (1, BEFORE)


def test_each_child_has_a_slip_before_and_after_the_promise(familles, owned, tmp_path):
    first, second = tmp_path / "first.pdf", tmp_path / "second.pdf"
    promise = familles("swap", "--group", "--slips", first, "--promise", "CE1", "--json").json
    familles("swap", "--pending", "--slips", second)
    assert text_of(first) == text_of(second)
    assert re.search(
        r"Adam .*1-2-3 1\. Put on the table 6 2\. Take from the table 3 Chloé", text_of(first)[0]
    )
    assert "Zoé Nothing to swap" in text_of(first)[-1]
    assert familles("swap", "--done", promise["promise"]["id"], "--json").json["moves"] == MOVES
    assert owned(*ADAM) == AFTER


def test_slips_that_cannot_be_written_stop_the_recording(familles, owned, tmp_path):
    (tmp_path / "slips.pdf").write_text("mine")
    assert familles("swap", "--group", "--slips", tmp_path / "slips.pdf", "--apply").status == 1
    assert owned(*ADAM) == BEFORE


def test_a_plan_that_ran_out_of_time_says_so(familles, monkeypatch):
    monkeypatch.setattr(swaps, "SECONDS", 0)
    result = familles("swap", "--group", "--json")
    assert result.json["optimal"] is False
    assert "not proved" in result.err


def test_a_group_has_two_to_a_hundred_albums(familles, store):
    assert "at least two" in familles("swap", "--group", "--with", "Adam").err
    with store.changing(Kind.IMPORT) as editor:
        for number in range(97):
            editor.set_holdings(editor.new_owner(f"Child {number}"), Holdings([70]))
    assert "101 albums, and the limit is 100" in familles("swap", "--group").err
    assert familles("swap", "--group", "--without", "Zoé", "--json").json["moves"] == MOVES


def test_the_solver_is_loaded_for_a_plan_alone(process):
    def loads_it(*flags):
        return "highspy" in process("swap", *flags, env={"PYTHONPROFILEIMPORTTIME": "1"}).err

    assert (loads_it("--with", "Adam"), loads_it("--group")) == (False, True)

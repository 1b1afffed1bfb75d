"""`collection history`, `revert`, `merge` and `delete`."""

from datetime import UTC, datetime, timedelta

import pytest


@pytest.fixture
def do(familles):
    return lambda line: familles("collection", *line.split())


@pytest.fixture
def names(do):
    return lambda: [owner["name"] for owner in do("owners --json").json["owners"]]


def ids(do):
    return [change["id"] for change in do("history --json").json["changes"]]


def test_history_gives_the_documented_json_and_only_grows(do, owned):
    do("add 4 5 6 --owner Tom")
    assert "Tom" in do("undo").out
    do("add 9")
    changes = do("history --json").json["changes"]
    assert [(each["id"], each["kind"], each["owners"], each["undone"]) for each in changes] == [
        (3, "add", ["me"], False),
        (2, "revert", ["Tom"], False),
        (1, "add", ["Tom"], True),
    ]
    assert datetime.now(UTC) - datetime.fromisoformat(changes[0]["when"]) < timedelta(hours=1)
    assert do("history").out.startswith("[3] ")
    assert do("revert 2").status == 0
    assert (owned(), owned("--owner", "Tom")) == ({9: 1}, {4: 1, 5: 1, 6: 1})


def test_any_change_is_reverted_once_whatever_came_after(do, owned):
    for line in ("add 1 2", "add 5 --owner Tom", "add 2 9"):
        do(line)
    assert do("revert 1").out == "Undone: added 1 and 2 (My cards).\n"
    assert (owned(), owned("--owner", "Tom")) == ({2: 1, 9: 1}, {5: 1})
    assert "already been undone" in do("revert 1").err
    assert do("revert 4").out == "Redone: added 1 and 2 (My cards).\n"
    assert do("revert 1").status == 0
    assert do("revert 5").status == 1
    assert owned() == {2: 1, 9: 1}


def test_undo_takes_back_a_revert_like_any_change(do, owned):
    for line in ("add 1", "add 2", "revert 1", "undo"):
        do(line)
    assert owned() == {1: 1, 2: 1}
    assert do("revert 1").status == 0


@pytest.mark.parametrize(
    ("number", "cause"), [(1, "already been undone"), (9, "not in the"), (2**70, "not in the")]
)
def test_what_does_not_stand_cannot_be_reverted(do, number, cause):
    do("add 1")
    do("undo")
    result = do(f"revert {number}")
    assert (result.status, cause in result.err, ids(do)) == (1, True, [2, 1])


PROMISE = "swap --give 1 --get 9 --promise Lina"


@pytest.mark.parametrize(
    ("lines", "number", "in_the_way"),
    [
        (["add 1 2", "remove 2", "add 5"], 1, 2),
        (["add 1 2", "remove 2", "add 2", "undo"], 1, 2),
        (["add 2", "add 2", "remove 2", "revert 1"], 2, 4),
        (["add 1", "remove 1", "set 1 9999"], 2, 3),
        (["rename me A", "rename A B"], 1, 2),
        (["add 1 --owner A", "rename A B", "add 2 --owner A"], 2, 3),
        (["add 1 --owner A", "add 2 --owner A", "delete A --yes"], 2, 3),
        (["add 1 --owner A", "add 2 --owner A", "merge A me"], 2, 3),
        (["add 1 --owner A", "delete A --yes", "add 2 --owner a"], 2, 3),
        (["add 1 --owner A", "delete me --yes"], 1, 2),
        (["add 1 --owner A", "merge A me", "revert 2", "add 5 --owner A"], 3, 4),
        (["catalog name 1 A", "catalog name 1 B", "catalog name 2 C"], 1, 2),
        (["catalog family 1 5 9", "catalog reset", "catalog family 1 6 9"], 2, 3),
        (["catalog name 1 A", "catalog reset", "catalog name 1 C"], 2, 3),
        (["add 1 1", PROMISE, "swap --done 1"], 2, 3),
        (["add 1 1", PROMISE, "swap --cancel 1"], 2, 3),
        (["add 1 1", PROMISE, "swap --cancel 1", PROMISE], 3, 4),
        (["add 1 1", PROMISE, "swap --done 1", "revert 3", "swap --cancel 1"], 4, 5),
    ],
)
def test_a_refused_revert_names_the_change_in_its_way(familles, do, lines, number, in_the_way):
    for line in lines:
        result = familles(*line.split()) if line.startswith(("swap", "catalog")) else do(line)
        assert result.status == 0, result.err
    before = ids(do)
    refused = do(f"revert {number}")
    assert (refused.status, ids(do)) == (1, before)
    assert refused.err.endswith(f"familles collection revert {in_the_way}\n")
    assert [do(f"revert {each}").status for each in (in_the_way, number)] == [0, 0]


def test_an_album_that_outlived_its_first_change_must_be_renamed_for_its_namesake(do, names):
    for line in ("add 1 --owner A", "delete A --yes", "add 2 --owner A", "add 3 --owner A"):
        do(line)
    do("revert 3")
    assert "another album named “A”" in do("revert 2").err
    do("rename A B")
    assert (do("revert 2").status, names()) == (0, ["me", "A", "B"])


def test_promising_and_cancelling_are_changes(familles, do, owned):
    def waiting():
        return len(familles("swap", "--pending", "--json").json["promises"])

    do("add 1 1")
    familles(*PROMISE.split())
    familles("swap", "--cancel", 1)
    assert [each["kind"] for each in do("history --json").json["changes"]] == [
        "cancel",
        "promise",
        "add",
    ]
    assert ("Lina" in do("undo").out, waiting()) == (True, 1)
    assert ("Lina" in do("undo").out, waiting(), owned()) == (True, 0, {1: 2})
    assert ("Lina" in do("redo").out, waiting()) == (True, 1)


def test_reverting_an_albums_first_cards_keeps_its_later_ones(do, owned, names):
    for line in ("add 1 --owner Tom", "add 2 --owner Tom", "revert 1"):
        do(line)
    assert owned("--owner", "Tom") == {2: 1}
    do("add 3 --owner Max")
    do("revert 4")
    assert names() == ["me", "Tom"]


@pytest.mark.parametrize("back", ["undo", "revert 3"])
def test_a_merge_adds_up_the_cards_and_can_be_taken_back(do, owned, names, back):
    do("add 1 2")
    do("add 2 3 --owner Tom")
    assert do("merge tom TOM").status == 1
    assert do("merge Tom me").status == 0
    assert (owned(), names()) == ({1: 1, 2: 2, 3: 1}, ["me"])
    assert do("history --json").json["changes"][0]["owners"] == ["me", "Tom"]
    do(back)
    assert (owned(), owned("--owner", "Tom")) == ({1: 1, 2: 1}, {2: 1, 3: 1})


@pytest.mark.parametrize("back", ["undo", "revert 2"])
@pytest.mark.parametrize("name", ["me", "Tom"])
def test_a_deletion_needs_a_yes_and_can_be_taken_back(do, owned, names, back, name):
    do(f"add 1 2 --owner {name}")
    before = names()
    assert "--yes" in do(f"delete {name}").err
    assert do(f"delete {name} --yes").status == 0
    assert (names(), owned()) == (["me"], {})
    assert do("history --json").json["changes"][0]["owners"] == [name]
    assert do(back).status == 0
    assert (names(), owned("--owner", name)) == (before, {1: 1, 2: 1})


def test_the_first_album_is_never_called_me_in_french(familles, do, owned):
    do("add 1-12")
    do("add 1 --owner Tom")
    for line in (
        "deck build --owner Tom --with me",
        "collection owners",
        "collection history",
        "collection spares",
    ):
        said = familles(*line.split(), "--lang", "fr").out
        assert "Mes cartes" in said
        assert " me " not in f" {said} ".replace("\xa0", " ").replace("--with me", "")
    familles("collection", "add", 40, "--owner", "mes cartes")
    assert 40 in owned()


def test_a_groups_list_is_one_change(familles, do, owned, names, tmp_path):
    file = tmp_path / "classe.csv"
    file.write_text("Prénom;Numéro;Quantité\nLéa;1;2\nTom;5;1\nLéa;7;1\n", encoding="utf-8")
    assert "--group" in do(f"import {file}").err
    assert do(f"import {file} --group --owner Tom").status == 2
    assert do(f"import {file} --group --dry-run").status == 0
    assert names() == ["me"]
    assert do(f"import {file} --group").status == 0
    assert (owned("--owner", "Léa"), owned("--owner", "Tom")) == ({1: 2, 7: 1}, {5: 1})
    refused = do(f"import {file} --group").err
    assert "“Léa” and “Tom” already hold" in refused
    assert "--replace" in refused
    do("undo")
    assert names() == ["me"]


def test_a_classes_change_is_one_short_line_with_one_albums_cards(familles, do, tmp_path):
    file = tmp_path / "class.txt"
    file.write_text("".join(f"Zoe {a}{b}: 1-9 12\n" for a in "KQZ" for b in "abcdefghij"))
    do(f"import {file} --group")
    line = "import “class.txt”; 30 albums (Zoe Ka, Zoe Kb, Zoe Kc, Zoe Kd, Zoe Ke, Zoe Kf, …)"
    assert do("history").out.endswith(f"{line}\n")
    own = familles("collection", "history", "--owner", "Zoe Zj").out
    assert own.endswith(f"{line}; new album Zoe Zj; added 1-9 and 12 (Zoe Zj)\n")
    do("revert 1")
    assert do("revert 2").out.count("Zoe") < 10


def test_a_merge_says_where_the_cards_went_even_if_one_album_is_left(do):
    for line in ("add 1 2", "add 3 --owner Tom", "merge me Tom"):
        do(line)
    assert "merge; album My cards deleted; added 1 and 2 (Tom)\n" in do("history").out

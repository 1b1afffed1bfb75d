"""`backup` and `restore`."""

import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

FORMAT_1 = Path(__file__).parents[1] / "data/format-1.sql"
BOTS = ("--player", "bot", "--player", "bot", "--json")


@pytest.fixture
def saved(familles, tmp_path):
    familles("collection", "add", "1-12 12", "--owner", "Léa")
    familles("catalog", "name", 12, "Le pilote")
    familles("play", "--owner", "Léa", *BOTS)
    assert familles("backup", tmp_path / "all.familles").status == 0
    return tmp_path / "all.familles"


def everything(familles, *options):
    commands = (
        "collection history",
        "collection owners",
        "catalog show",
        "games list",
        "deck show",
    )
    return [familles(*command.split(), "--json", *options).json for command in commands]


def test_a_backup_moves_everything_to_a_new_computer(familles, saved, tmp_path):
    new = ("--home", tmp_path / "new")
    assert familles("restore", saved, *new).status == 0
    assert everything(familles, *new) == everything(familles)
    assert familles("collection", "undo", *new).status == 0
    assert "--force" in familles("backup", saved).err


def test_restoring_over_data_needs_a_yes_keeps_a_copy_and_uses_no_id_again(
    familles, saved, owned, home
):
    familles("collection", "add", 40)
    assert "--yes" in familles("restore", saved).err
    assert owned() == {40: 1}
    said = familles("restore", saved, "--yes").out
    assert owned() == {}
    familles("collection", "add", 41)
    assert familles("collection", "history", "--json").json["changes"][0]["id"] == 4
    (copy,) = home.glob("familles-before-restore-*")
    assert re.search(f"familles restore .?{re.escape(str(copy))}", said)
    familles("restore", copy, "--yes")
    assert owned() == {40: 1}


def stamped_newer(data):
    return data[:60] + (99).to_bytes(4) + data[64:]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: b"", "not a backup"),
        (lambda data: b"12, 13\n", "not a backup"),
        (lambda data: data[:68] + b"Else" + data[72:], "not a backup"),
        (lambda data: data[:-4096], "damaged"),
        (lambda data: data[:5000], "damaged"),
        (lambda data: data[:4096] + b"\xff" * 4096 + data[8192:], "damaged"),
        (lambda data: data.replace(b"Le pilote", b"Le pilota"), "damaged"),
        (stamped_newer, "newer version"),
    ],
)
def test_a_damaged_or_foreign_file_changes_nothing(familles, saved, store, home, spoil, cause):
    saved.write_bytes(spoil(saved.read_bytes()))
    before = store.path.read_bytes()
    result = familles("restore", saved, "--yes")
    assert result.status == 1
    assert cause in result.err
    assert [file.read_bytes() for file in home.iterdir()] == [before]


def test_a_backup_takes_the_place_of_a_damaged_file_which_is_kept(
    familles, saved, store, owned, home
):
    store.path.write_bytes(broken := store.path.read_bytes()[:5000])
    assert "familles restore" in familles("collection", "list").err
    assert familles("restore", saved).status == 1
    assert familles("restore", saved, "--yes").status == 0
    assert len(owned("--owner", "Léa")) == 12
    assert [copy.read_bytes() for copy in home.glob("familles-before-*")] == [broken]


def test_a_data_file_of_format_1_is_migrated_and_left_as_it_is(familles, owned, tmp_path):
    old = tmp_path / "familles.sqlite3"
    with closing(sqlite3.connect(old)) as connection:
        connection.executescript(FORMAT_1.read_text(encoding="utf-8"))
    before = old.read_bytes()
    assert familles("restore", old).status == 0
    assert (owned("--owner", "Tom"), old.read_bytes()) == ({13: 1, 14: 1}, before)


def test_a_backup_put_back_by_hand_is_a_data_file_like_any_other(familles, saved, store, tmp_path):
    store.path.write_bytes(saved.read_bytes())
    familles("collection", "add", 40)
    assert familles("restore", store.path, "--home", tmp_path / "new").status == 0


def test_a_data_file_in_wal_mode_is_backed_up_and_restored(familles, saved, store, owned, tmp_path):
    with closing(sqlite3.connect(store.path)) as other_program:
        assert other_program.execute("PRAGMA journal_mode = WAL").fetchone() == ("wal",)
        other_program.execute("SELECT * FROM owner").fetchall()
        familles("collection", "add", 40)  # it stays in the log while that connection is open
        assert familles("backup", saved, "--force").status == 0
        for number, source in enumerate((saved, store.path)):
            new = f"--home={tmp_path / str(number)}"
            assert familles("restore", source, new).status == 0
            assert owned(new, "--owner", "me") == {40: 1}
    familles("collection", "add", 41)
    assert familles("restore", saved, "--yes").status == 0
    assert owned("--owner", "me") == {40: 1}


def test_an_older_file_that_cannot_be_migrated_is_called_damaged(familles, tmp_path, home):
    old = tmp_path / "old.sqlite3"
    with closing(sqlite3.connect(old)) as connection:
        connection.executescript(FORMAT_1.read_text(encoding="utf-8"))
        connection.executescript("UPDATE change SET effects = '{}'")
    assert "damaged" in familles("restore", old).err
    assert not home.exists()


def test_a_missing_file_is_named(familles):
    assert "nowhere.familles cannot be read" in familles("restore", "nowhere.familles").err

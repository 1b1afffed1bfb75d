"""What users stored with a released format opens, whole."""

import pkgutil
import resource
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from importlib import import_module
from pathlib import Path

import pytest
from sqlalchemy import inspect
from sqlmodel import SQLModel

import collection
from collection.album.pictures import card_picture
from collection.game.seats import find_seats
from collection.scan.storage import album_photos
from collection.store.database import Store
from collection.store.migrations import VERSION, version_of

DATA = Path(__file__).parents[1] / "data"
format_2 = pytest.mark.parametrize("stored", [2], indirect=True)
each_format = pytest.mark.parametrize("stored", [1, 2], indirect=True)


@pytest.fixture(autouse=True)
def stored(store, request):
    """A data file of format 1, unless the test asks for another."""
    script = DATA / f"format-{getattr(request, 'param', 1)}.sql"
    store.path.parent.mkdir()
    with closing(sqlite3.connect(store.path)) as connection:
        connection.executescript(script.read_text(encoding="utf-8"))


def test_the_table_classes_match_the_file(store):
    for module in pkgutil.walk_packages(collection.__path__, "collection."):
        if not module.name.endswith("__main__"):
            import_module(module.name)
    declared = {name: set(table.c.keys()) for name, table in SQLModel.metadata.tables.items()}
    with store.writing() as transaction:
        file = inspect(transaction.session.connection())
        stored = {
            name: {c["name"] for c in file.get_columns(name)} for name in file.get_table_names()
        }
    assert declared == stored


@each_format
def test_its_tables_are_those_of_a_new_file(store, tmp_path):
    def tables(opened):
        with opened.writing() as transaction:
            rows = transaction.session.connection().exec_driver_sql("SELECT sql FROM sqlite_master")
            return {" ".join(sql.split()) for (sql,) in rows if sql}

    assert tables(store) == tables(Store(tmp_path / "new"))


def test_cards_catalog_and_pictures(familles, owned, store):
    assert owned("--owner", "Léa") == dict.fromkeys([*range(1, 12), 31], 1) | {12: 2}
    assert owned("--owner", "Tom") == {13: 1, 14: 1}
    catalog = familles("catalog", "show", "--json").json
    assert catalog["confirmed_colours"] == [[10, 11, 12]]
    assert catalog["names"] == [{"number": 12, "name": "Droïde"}]
    assert card_picture(store, 31).startswith(b"\xff\xd8")


def test_history_can_be_redone_and_undone_to_the_start(familles, owned):
    assert "added 40" in familles("collection", "redo").out
    assert [familles("collection", "undo").status for _ in range(8)] == [0] * 7 + [1]
    assert owned("--owner", "me") == {}


def test_the_deck_the_games_and_the_seats(familles, store):
    deck = familles("deck", "show", "--json")
    assert (deck.json["hand"], deck.json["stand_ins"], deck.err) == (4, [15], "")
    assert sum(familles("games", "show", 1, "--json").json["scores"]) == 5
    assert "Léa, which card" in familles("play", "--resume").out
    assert find_seats(store, "example-seat") == {2: 0}


def test_remembered_photos_and_each_albums_history(familles, store):
    with store.reading() as transaction:
        assert [photo.name for photo in album_photos(transaction, transaction.owner("Léa"))] == [
            "table.jpg"
        ]
    toms = familles("collection", "history", "--owner", "Tom", "--json").json["changes"]
    assert [change["id"] for change in toms] == [3]
    assert familles("collection", "revert", 3).status == 0
    assert familles("collection", "history", "--json").json["changes"][0]["id"] == 9


def waiting(familles):
    return [each["id"] for each in familles("swap", "--pending", "--json").json["promises"]]


def albums(familles):
    owners = familles("collection", "owners", "--json").json["owners"]
    return {each["name"]: each["total"] for each in owners}


@format_2
def test_format_2_opens_with_its_albums_promises_deck_and_games(familles, store):
    assert albums(familles) == {"Léa": 20, "Tom": 13, "Zoé": 8}
    assert waiting(familles) == [2, 4]
    assert len(familles("catalog", "show", "--json").json["names"]) == 2
    assert card_picture(store, 31).startswith(b"\xff\xd8")
    assert len(familles("deck", "show", "--json").json["families"]) == 5
    assert sum(familles("games", "show", 1, "--json").json["scores"]) == 5
    assert familles("swap", "--done", 4).status == 0
    with store.reading() as transaction:
        assert (
            not transaction.session.connection().exec_driver_sql("PRAGMA foreign_key_check").all()
        )


@format_2
def test_what_format_2_could_redo_is_redone_in_order(familles, owned):
    said = [familles("collection", "redo") for _ in range(5)]
    assert [each.status for each in said] == [0, 0, 0, 0, 1]
    assert all(
        word in each.out for word, each in zip(("41", "Nina", "62", "Lina"), said[:4], strict=True)
    )
    assert ({41, 45} <= {*owned()}, 62 in owned()) == (True, False)
    assert (owned("--owner", "Nina"), waiting(familles)) == ({5: 1, 6: 1}, [4])


@format_2
def test_promises_of_format_2_block_no_undo(familles):
    assert [familles("collection", "undo").status for _ in range(6)] == [0] * 6
    assert waiting(familles) == [1, 2, 4]
    assert [familles("collection", "undo").status for _ in range(16)] == [0] * 15 + [1]
    assert albums(familles) == {"me": 0}


@format_2
def test_an_undone_change_of_format_2_outlives_the_next_change(familles, owned):
    familles("collection", "add", 9)
    ninas = [
        each["id"]
        for each in familles("collection", "history", "--json").json["changes"]
        if each["owners"] == ["Nina"]
    ]
    assert familles("collection", "revert", ninas[0]).status == 0
    assert owned("--owner", "Nina") == {5: 1, 6: 1}


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return version_of(connection), list(connection.iterdump())


def test_several_programs_at_once_migrate_once_after_one_copy(store, home, owned):
    before = dump(store.path)
    command = [sys.executable, "-m", "collection", "collection", "add", "72"]
    adds = [subprocess.Popen(command, stdout=subprocess.DEVNULL) for _ in range(4)]
    assert [add.wait() for add in adds] == [0] * 4
    assert (owned()[72], dump(store.path)[0]) == (4, VERSION)
    assert [dump(copy) for copy in home.glob("familles-before-upgrade-*")] == [before]


# Dies as SQLite is about to run a statement that begins so.
DYING_MIGRATION = """
import os, signal, sys
from collection.cli.main import run
from collection.store import database

def connect(path, plain=database.connect):
    connection = plain(path)
    connection.execute("PRAGMA cache_size = 1")  # so that pages reach the file before the commit
    die = lambda sql: sql.strip().startswith(sys.argv[1]) and os.kill(os.getpid(), signal.SIGKILL)
    connection.set_trace_callback(die)
    return connection

database.connect = connect
run(["collection", "list"])
"""


@pytest.mark.parametrize("statement", ["INSERT INTO change ", "INSERT INTO mark", "COMMIT"])
def test_a_migration_that_is_killed_leaves_the_old_file_whole(store, owned, statement):
    before = dump(store.path)
    killed = subprocess.run([sys.executable, "-c", DYING_MIGRATION, statement])
    assert killed.returncode == -signal.SIGKILL
    assert dump(store.path) == before
    assert owned("--owner", "Tom") == {13: 1, 14: 1}


def test_on_a_full_disk_it_can_be_read_and_stays_as_it_is(store, process):
    before = dump(store.path)
    full = {
        "env": {"PYTHONDONTWRITEBYTECODE": "1"},
        "preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (6000, 6000)),
    }
    assert process("collection", "list", "--json", **full).json["distinct"] == 13
    assert "is full" in process("collection", "add", 5, **full).err
    assert dump(store.path) == before

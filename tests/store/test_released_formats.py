"""What users stored with a released format opens, whole."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from collection.actions.play import seats
from collection.actions.scan.pictures import card_picture
from collection.store.database import Store

FORMAT_1 = Path(__file__).parents[1] / "data/format-1.sql"


@pytest.fixture(autouse=True)
def stored_with_format_1(store):
    store.path.parent.mkdir()
    with closing(sqlite3.connect(store.path)) as connection:
        connection.executescript(FORMAT_1.read_text(encoding="utf-8"))


def test_its_tables_are_those_of_a_new_file(store, tmp_path):
    def tables(opened):
        with opened.writing() as reader:
            rows = reader.session.connection().exec_driver_sql("SELECT sql FROM sqlite_master")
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
    assert (seats.family_key(store), seats.find_seats(store, "example-seat")) == (
        "example-key",
        {2: 0},
    )

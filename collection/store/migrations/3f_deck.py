"""A kept deck is its options alone, and a deck with no hand is dealt fairly."""

import json
import sqlite3
from contextlib import suppress

_PUBLISHED_HAND = 6


def upgrade(connection: sqlite3.Connection) -> None:
    kept = connection.execute("SELECT id, owner_id, recipe FROM deck").fetchall()
    connection.execute("DROP TABLE deck")
    connection.execute(
        """CREATE TABLE deck (
            id INTEGER NOT NULL,
            owner_id INTEGER NOT NULL,
            recipe VARCHAR NOT NULL,
            PRIMARY KEY (id),
            UNIQUE (owner_id),
            FOREIGN KEY(owner_id) REFERENCES owner (id)
        )"""
    )
    for row_id, owner_id, text in kept:
        recipe = json.loads(text)
        options = recipe["options"]
        # Format 1 has no `fair`, and stored a hand of six even if nobody had asked for it.
        if options.pop("fair", None) is None and options["hand"] == _PUBLISHED_HAND:
            options["hand"] = None
        connection.execute(
            "INSERT INTO deck VALUES (?, ?, ?)", (row_id, owner_id, json.dumps(recipe))
        )
    # A saved game keeps its deal for a rematch, and six cards each used to go without saying.
    for game_id, text in connection.execute("SELECT id, deck FROM game").fetchall():
        with suppress(ValueError, TypeError):  # a damaged game must not keep the file from opening
            deck = json.dumps({"hand": _PUBLISHED_HAND} | json.loads(text))
            connection.execute("UPDATE game SET deck = ? WHERE id = ?", (deck, game_id))

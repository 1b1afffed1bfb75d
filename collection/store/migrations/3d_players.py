"""Tie the people in saved games to their albums, so that a renamed child keeps their wins."""

import json
import sqlite3

from collection.core.text import fold

# Formats 1 and 2 gave this name to the child whose album had none.
_PLACEHOLDERS = ("player", "joueur")


def upgrade(connection: sqlite3.Connection) -> None:
    albums = _albums_by_name(connection)
    for game, text in connection.execute("SELECT id, players FROM game").fetchall():
        try:
            players = _with_albums(json.loads(text), albums)
        except (ValueError, LookupError, TypeError):
            continue  # a damaged game is reported when it is opened, and must not block the rest
        connection.execute("UPDATE game SET players = ? WHERE id = ?", [json.dumps(players), game])


def _albums_by_name(connection: sqlite3.Connection) -> dict[str, int]:
    """Return the album of each name. A present name overrides a former one."""
    former = connection.execute(
        """SELECT json_extract(renamed.value, '$[1][0]'), json_extract(renamed.value, '$[0]')
        FROM change, json_each(change.effects, '$.owners') AS renamed ORDER BY change.id"""
    ).fetchall()
    present = connection.execute("SELECT name, id FROM owner").fetchall()
    named = {fold(name): album for name, album in former + present if name}
    return dict.fromkeys(_PLACEHOLDERS, 1) | named


def _with_albums(
    players: list[dict[str, object]], albums: dict[str, int]
) -> list[dict[str, object]]:
    people = [player for player in players if player["is_person"]]
    for player in players:
        name = fold(str(player["name"]))
        player["album"] = albums.get(name) if player["is_person"] else None
        if people == [player] and name in _PLACEHOLDERS:
            player["name"] = ""
    return players

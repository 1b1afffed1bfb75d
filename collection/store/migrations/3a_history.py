"""Turn the terminal's undo stack into reverts, and put each promise's state in the history.

Format 2 flagged a change as `undone`, and erased it at the next change. Each such change now gets
the revert that `undo` would add today, so that it can still be redone.
"""

import json
import sqlite3
from typing import Any

Effects = dict[str, list[Any]]

_TABLES = """
CREATE TABLE change_2 AS SELECT * FROM change;
DROP TABLE change;
CREATE TABLE change (
    id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    at VARCHAR NOT NULL,
    kind VARCHAR NOT NULL,
    source VARCHAR NOT NULL,
    effects VARCHAR NOT NULL,
    reverted BOOLEAN NOT NULL,
    stack VARCHAR
);
CREATE INDEX ix_change_stack ON change (stack);
INSERT INTO change
SELECT id, at, kind, source, effects, reverted OR undone, CASE WHEN NOT undone THEN 'undo' END
FROM change_2;
DROP TABLE change_2;
ALTER TABLE promise ADD COLUMN waiting BOOLEAN NOT NULL DEFAULT 1;
UPDATE promise SET waiting = 0
WHERE id IN (SELECT promise_id FROM kept_promise JOIN change ON id = change_id WHERE NOT reverted)
"""


def upgrade(connection: sqlite3.Connection) -> None:
    for statement in _TABLES.split(";"):
        connection.execute(statement)
    _add_promise_effects(connection)
    connection.execute("DROP TABLE kept_promise")
    _add_reverts(connection)


def _add_promise_effects(connection: sqlite3.Connection) -> None:
    """Note which promise each swap closed, and which each revert of a swap opened or closed."""
    kept = dict(connection.execute("SELECT change_id, promise_id FROM kept_promise"))
    for change, text in connection.execute("SELECT id, effects FROM change").fetchall():
        effects = json.loads(text)
        states = [*effects.get("reverted", []), (change, False)]
        if promises := [(kept[swap], reverted) for swap, reverted in states if swap in kept]:
            text = json.dumps(effects | {"promises": promises})
            connection.execute("UPDATE change SET effects = ? WHERE id = ?", [text, change])


def _add_reverts(connection: sqlite3.Connection) -> None:
    (latest,) = connection.execute("SELECT max(at) FROM change").fetchone()
    undone = "SELECT id, kind, effects FROM change WHERE stack IS NULL ORDER BY id DESC"
    for change, kind, text in connection.execute(undone).fetchall():
        effects = _inverse(json.loads(text))
        effects["reverted"].append((change, True))
        revert = connection.execute(
            "INSERT INTO change VALUES (NULL, ?, ?, '', ?, 0, 'redo')",
            [latest, "redo" if kind == "revert" else "revert", json.dumps(effects)],
        ).lastrowid
        connection.execute(
            "INSERT INTO album_change SELECT owner_id, ? FROM album_change WHERE change_id = ?",
            [revert, change],
        )


def _inverse(effects: Effects) -> Effects:
    inverse: Effects = {"cards": [(who, card, -n) for who, card, n in effects["cards"][::-1]]}
    for name in ("facts", "owners"):
        inverse[name] = [(key, edit[::-1]) for key, edit in effects[name][::-1]]
    for name in ("reverted", "promises"):
        inverse[name] = [(key, not state) for key, state in effects.get(name, [])[::-1]]
    return inverse

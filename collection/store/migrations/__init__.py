"""Bringing a file of an earlier format up to today's. `N.sql` makes format N from the one before.

A released step is never edited: files of every format pass through it.
"""

import sqlite3
from collections.abc import Iterator
from importlib.resources import files

VERSION = 2


def version_of(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def migrate(connection: sqlite3.Connection) -> None:
    """Run the steps that are due, in the caller's transaction. Foreign keys must be off."""
    for version in range(version_of(connection) + 1, VERSION + 1):
        for statement in _statements(version):
            connection.execute(statement)
        connection.execute(f"PRAGMA user_version = {version}")


def _statements(version: int) -> Iterator[str]:
    """A step's statements, one by one: `executescript` would commit first."""
    script = (files(__name__) / f"{version}.sql").read_text(encoding="utf-8")
    return filter(str.strip, script.split(";\n"))

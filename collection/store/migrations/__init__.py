"""The tables of the data file, as numbered steps. A new file goes through all of them.

Format N is made by the files `N*.sql` and `N*.py` of this folder, in the order of their names. A
Python step has an `upgrade(connection)` function. A released step is never edited.
"""

import sqlite3
from importlib import import_module
from pathlib import Path

VERSION = 3


def version_of(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def migrate(connection: sqlite3.Connection) -> None:
    """Run the steps that are due, in the caller's transaction. Foreign keys must be off."""
    for version in range(version_of(connection) + 1, VERSION + 1):
        for step in sorted(Path(__file__).parent.glob(f"{version}*.*")):
            if step.suffix == ".py":
                import_module(f"{__name__}.{step.stem}").upgrade(connection)
            elif step.suffix == ".sql":
                # One by one, since `executescript` would commit first.
                for statement in step.read_text(encoding="utf-8").split(";\n"):
                    connection.execute(statement)
        connection.execute(f"PRAGMA user_version = {version}")

"""The file's format: making a new one, and recognising one that can be trusted."""

import os
import sqlite3
from pathlib import Path

from sqlalchemy import Connection, insert
from sqlmodel import SQLModel

from collection.cards.change import DEFAULT_OWNER_NAME
from collection.store import errors
from collection.store.migrations import VERSION, version_of
from collection.store.tables import albums, file, games, photos, swaps

# Importing a module is what puts its tables in the metadata.
TABLES = (albums, file, photos, swaps, games)
APPLICATION_ID = int.from_bytes(b"Faml")


def create_schema(connection: Connection, *, origin: str) -> None:
    SQLModel.metadata.create_all(connection)
    connection.execute(insert(albums.OwnerRow).values(name=DEFAULT_OWNER_NAME))
    connection.execute(insert(file.MarkRow).values(key="origin", value=origin))
    connection.exec_driver_sql(f"PRAGMA application_id = {APPLICATION_ID}")
    connection.exec_driver_sql(f"PRAGMA user_version = {VERSION}")


def random_token() -> str:
    return os.urandom(8).hex()


def check_schema(connection: sqlite3.Connection, path: Path, size: int, check: str | None) -> int:
    """The file's format, unless it is damaged, foreign or newer. `check` names SQLite's own."""

    def pragma(name: str) -> int | str:
        value: int | str = connection.execute(f"PRAGMA {name}").fetchone()[0]
        return value

    application, version = pragma("application_id"), version_of(connection)
    if size == 0 or size % int(pragma("page_size")):
        raise errors.damaged(path)
    if application != APPLICATION_ID or version < 1:
        raise errors.foreign(path)
    if version > VERSION:
        raise errors.newer(path)
    if check and pragma(f"{check}(1)") != "ok":
        raise errors.damaged(path)
    return version

"""The file's format: making a new one, and recognising one that can be trusted."""

from pathlib import Path

from sqlalchemy import Connection, insert
from sqlmodel import SQLModel

from collection.cards.change import DEFAULT_OWNER_NAME
from collection.store import errors
from collection.store.tables import albums, games, photos
from collection.store.tables.albums import DEFAULT_OWNER_ID, OwnerRow

VERSION = 1
# Importing a module is what puts its tables in the metadata.
TABLES = (albums, photos, games)
APPLICATION_ID = int.from_bytes(b"Faml")


def create_schema(connection: Connection) -> None:
    SQLModel.metadata.create_all(connection)
    connection.execute(insert(OwnerRow).values(id=DEFAULT_OWNER_ID, name=DEFAULT_OWNER_NAME))
    connection.exec_driver_sql(f"PRAGMA application_id = {APPLICATION_ID}")
    connection.exec_driver_sql(f"PRAGMA user_version = {VERSION}")


def check_schema(connection: Connection, path: Path, *, every_page: bool) -> None:
    def pragma(name: str) -> int | str:
        value: int | str = connection.exec_driver_sql(f"PRAGMA {name}").scalar_one()
        return value

    application, version = pragma("application_id"), int(pragma("user_version"))
    # By stat: opening and closing the file here would drop SQLite's POSIX locks.
    size = path.stat().st_size
    if size == 0 or size % int(pragma("page_size")):
        raise errors.damaged(path)
    if application != APPLICATION_ID or version < 1:
        raise errors.foreign(path)
    if version > VERSION:
        raise errors.newer(path)
    if every_page and pragma("quick_check(1)") != "ok":
        raise errors.damaged(path)

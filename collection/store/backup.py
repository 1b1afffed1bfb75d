"""The data as a whole: its version, its backups, and the requests that it has answered."""

import sqlite3
from contextlib import closing
from hashlib import sha256
from pathlib import Path

from collection.core.errors import FamillesError
from collection.core.files import read_file
from collection.core.language import _
from collection.store import errors
from collection.store.database import (
    Store,
    check_schema,
    connect,
    driver_of,
    empty_database,
    random_token,
)
from collection.store.errors import UnusableFile
from collection.store.migrations import migrate

MAX_BACKUP_MEGABYTES = 500
_SQLITE_FILE = b"SQLite format 3\0"


class WouldReplace(FamillesError):
    """There is data here, and the user has not agreed to replace it."""


def make_backup(store: Store) -> bytes:
    return snapshot(store)


def restore_file(store: Store, path: Path, *, replacing: bool) -> Path | None:
    return restore(store, read_file(path, MAX_BACKUP_MEGABYTES), str(path), replacing=replacing)


def restore(store: Store, data: bytes, name: str, *, replacing: bool) -> Path | None:
    """Replace everything with a backup, once checked. Returns where the old data is kept."""
    with closing(open_backup(data, name)) as opened:
        occupied = _holds_data(store)
        if occupied and not replacing:
            raise WouldReplace(
                _(
                    "The backup will replace every album and game that is here. "
                    "A copy of them is kept."
                )
            )
        return replace_data(store, opened, keep_copy=occupied)


def _holds_data(store: Store) -> bool:
    try:
        with store.reading() as transaction:
            return bool(
                transaction.session.connection()
                .exec_driver_sql("SELECT 1 FROM change UNION SELECT 1 FROM game")
                .first()
            )
    except UnusableFile:
        return store.path.exists()


def snapshot(store: Store) -> bytes:
    with closing(connect(None)) as copy:
        with store.reading() as transaction:
            copy.deserialize(driver_of(transaction.session.connection()).serialize())
        copy.execute("DELETE FROM request")
        copy.execute("VACUUM")  # or what was deleted would travel in the free pages
        copy.execute("DELETE FROM mark WHERE key = 'checksum'")
        copy.execute("INSERT INTO mark VALUES ('checksum', ?)", [_checksum(copy)])
        return copy.serialize()


def open_backup(data: bytes, name: str) -> sqlite3.Connection:
    """The backup in memory, checked and in today's format. A plain data file will do too."""
    backup, path = sqlite3.connect(":memory:", isolation_level=None), Path(name)
    try:
        if not data.startswith(_SQLITE_FILE):
            raise errors.foreign(path)
        backup.deserialize(data)
        _verify(backup, path, check_schema(backup, path, len(data), "integrity_check"))
    except (errors.StoreError, sqlite3.Error, UnicodeError) as error:
        backup.close()
        if isinstance(error, errors.NewerFile):
            message = _(
                "{path} comes from a newer version of familles. Update familles to open it."
            )
        elif isinstance(error, errors.ForeignFile):
            message = _("{path} is not a backup made by familles. Choose another file.")
        else:
            message = _("The backup {path} is damaged or cut short. Choose another copy of it.")
        raise FamillesError(f"{message.format(path=name)} {_('Nothing was changed.')}") from error
    return backup


def replace_data(store: Store, backup: sqlite3.Connection, *, keep_copy: bool) -> Path | None:
    """Put an opened backup in the place of the data. Returns where the old data is kept."""
    aside = _set_aside_if_unusable(store)
    with store.worded_errors():
        if not store.path.exists():
            store.create()
        with closing(connect(store.path)) as live:
            # The lock then outlasts the transaction, and no change comes between the two copies.
            live.execute("PRAGMA locking_mode = EXCLUSIVE")
            live.execute("BEGIN EXCLUSIVE")
            live.commit()
            if keep_copy and not aside:
                aside = store.keep_copy(live, "restore")
            _count_on_from(live, backup)
            backup.execute("REPLACE INTO mark VALUES ('origin', ?)", [random_token()])
            backup.backup(live)
    store.changed = True
    return aside


def _verify(backup: sqlite3.Connection, path: Path, version: int) -> None:
    """Compare the rows with their checksum, migrate them, then look for every table."""
    if version > 1:
        stated = backup.execute(
            "DELETE FROM mark WHERE key = 'checksum' RETURNING value"
        ).fetchall()
        if stated and stated != [(_checksum(backup),)]:
            raise errors.damaged(path)
    migrate(backup)
    with closing(empty_database()) as model:
        for (table,) in model.execute("SELECT name FROM sqlite_master WHERE type = 'table'"):
            columns = model.execute("SELECT name FROM pragma_table_info(?)", [table])
            names = ", ".join(f"[{name}]" for (name,) in columns)
            backup.execute(f"SELECT {names} FROM [{table}]").fetchall()
    if backup.execute("PRAGMA foreign_key_check").fetchone():
        raise errors.damaged(path)


def _checksum(connection: sqlite3.Connection) -> str:
    digest = sha256()
    tables = "SELECT name, sql FROM sqlite_master WHERE type = 'table' ORDER BY name"
    for name, definition in connection.execute(tables).fetchall():
        digest.update(ascii(definition).encode())
        quoted = name.replace('"', '""')
        for row in connection.execute(f'SELECT * FROM "{quoted}" ORDER BY rowid'):
            digest.update(ascii(row).encode())
    return digest.hexdigest()


def _set_aside_if_unusable(store: Store) -> Path | None:
    """Move away a data file that cannot be opened, since SQLite could not copy it."""
    try:
        with store.reading():
            return None
    except errors.UnusableFile:
        if not store.path.exists():
            return None
    try:
        return store.path.rename(store.free_name("restore"))
    except OSError as error:
        raise errors.unusable_folder(store.path, error) from error


def _count_on_from(live: sqlite3.Connection, backup: sqlite3.Connection) -> None:
    """Keep the ids that were given here since the backup from being given again."""
    for table, last in live.execute("SELECT name, seq FROM sqlite_sequence").fetchall():
        own = backup.execute("DELETE FROM sqlite_sequence WHERE name = ? RETURNING seq", [table])
        highest = max([last, *(seq for (seq,) in own.fetchall())])
        backup.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", [table, highest])


def restored_lines(copy: Path | None) -> list[str]:
    kept = [_("What was here before is kept in {path}.").format(path=copy)] if copy else []
    return [_("The backup is restored."), *kept]

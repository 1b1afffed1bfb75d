"""Backing up the data and restoring it, through SQLite's backup API.

A backup is a copy of the data file, with a checksum and with no secret that opens anything. All the
work is done on files, so that memory use does not grow with the data.
"""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from collection.core.errors import FamillesError, system_reason
from collection.core.files import CannotRead
from collection.core.language import N_, _
from collection.store.database import (
    DamagedFile,
    ForeignFile,
    NewerFile,
    Store,
    UnusableFile,
    UnusableFolder,
    check_schema,
    connect,
    driver_of,
    empty_database,
    random_token,
    sqlite_errors,
)
from collection.store.folder import new_secret
from collection.store.migrations import migrate

_SQLITE_HEADER = b"SQLite format 3\0"
# SQLite may keep a plain data file's latest changes, or the way to roll them back, beside it.
_SIDE_FILES = ("-wal", "-journal")


class WouldReplace(FamillesError):
    message = N_(
        "The backup will replace every album and game that is here. A copy of them is kept."
    )


@contextmanager
def temporary_file() -> Iterator[Path]:
    """Yield a free path in a private temporary folder, which is deleted afterwards."""
    try:
        with TemporaryDirectory(prefix="familles-", ignore_cleanup_errors=True) as folder:
            yield Path(folder, "backup")
    except OSError as error:
        message = _("A temporary file cannot be written: {reason}. Nothing was changed.")
        raise FamillesError(message.format(reason=system_reason(error))) from error


@contextmanager
def make_backup(store: Store) -> Iterator[Path]:
    """Yield a temporary file that holds a backup of the data."""
    with temporary_file() as path:
        with sqlite_errors(path), closing(_connect_scratch(path)) as copy:
            with store.reading() as transaction:
                driver_of(transaction.session.connection()).backup(copy)
            copy.execute("PRAGMA journal_mode = OFF")  # the copy took the original's mode
            _forget_secrets(copy)
            copy.execute("DELETE FROM mark WHERE key = 'checksum'")
            copy.execute("VACUUM")  # or what was deleted would travel in the free pages
            copy.execute("INSERT INTO mark VALUES ('checksum', ?)", [_checksum(copy)])
        yield path


def restore_file(store: Store, path: Path, *, replacing: bool) -> Path | None:
    """Restore a user's file, which is left as it is. See `restore`."""
    with temporary_file() as copy:
        try:
            source = path.open("rb")
        except OSError as error:
            raise CannotRead(path, error) from error
        with source, copy.open("wb") as target:
            target.write(header := source.read(len(_SQLITE_HEADER)))
            if header == _SQLITE_HEADER:  # otherwise it may be a film, or have no end
                shutil.copyfileobj(source, target)
        for suffix in _SIDE_FILES:
            if Path(f"{path}{suffix}").is_file():
                shutil.copyfile(f"{path}{suffix}", f"{copy}{suffix}")
        return restore(store, copy, str(path), replacing=replacing)


def restore(store: Store, copy: Path, name: str, *, replacing: bool) -> Path | None:
    """Replace the data with a backup, and return the file that keeps the old data, if any.

    `copy` is a temporary copy of the backup `name`, and gets modified. A plain data file will do
    too. Raises WouldReplace if there is data here, unless `replacing`.
    """
    _check_backup(copy, name)
    with closing(_connect_scratch(copy)) as backup:
        occupied = _holds_data(store)
        if occupied and not replacing:
            raise WouldReplace
        return _replace_data(store, backup, keep_copy=occupied)


def last_replaced(store: Store) -> Path | None:
    """Return the copy of what the latest restore replaced, if there is one."""
    copies = store.path.parent.glob("familles-before-restore-*.sqlite3")
    return max(copies, key=lambda copy: (copy.stat().st_mtime_ns, copy), default=None)


def _connect_scratch(path: Path) -> sqlite3.Connection:
    """Connect to a temporary file, which need not survive a crash. Foreign keys are off."""
    connection = sqlite3.connect(path, isolation_level=None)
    try:
        connection.execute("PRAGMA synchronous = OFF")
        connection.execute("PRAGMA journal_mode = OFF")
    except sqlite3.Error:
        connection.close()
        raise
    return connection


def _forget_secrets(connection: sqlite3.Connection) -> None:
    """Give every seat a new link, and delete the stored answers, which may quote the old ones."""
    for (secret,) in connection.execute("SELECT DISTINCT secret FROM phone_seat").fetchall():
        renew = "UPDATE phone_seat SET secret = ? WHERE secret = ?"
        connection.execute(renew, [new_secret(), secret])
    connection.execute("DELETE FROM request")


def _checksum(connection: sqlite3.Connection) -> str:
    digest = sha256()
    tables = "SELECT name, sql FROM sqlite_master WHERE type = 'table' ORDER BY name"
    for name, definition in connection.execute(tables).fetchall():
        digest.update(ascii(definition).encode())
        quoted = name.replace('"', '""')
        for row in connection.execute(f'SELECT * FROM "{quoted}" ORDER BY rowid'):
            digest.update(ascii(row).encode())
    return digest.hexdigest()


def _check_backup(copy: Path, name: str) -> None:
    """Check a backup's copy, and bring it to today's format."""
    try:
        with copy.open("rb") as file:
            if file.read(len(_SQLITE_HEADER)) != _SQLITE_HEADER:
                raise ForeignFile(copy)
        with sqlite_errors(copy), closing(_connect_scratch(copy)) as backup:
            _verify_and_migrate(backup, copy)
            _forget_secrets(backup)  # older backups and plain data files hold real ones
    # A migration fails in these other ways on a row that is not what its format promises.
    except (UnusableFile, ValueError, LookupError, TypeError) as error:
        if isinstance(error, NewerFile):
            message = _(
                "{path} comes from a newer version of familles. Update familles to open it."
            )
        elif isinstance(error, ForeignFile):
            message = _("{path} is not a backup made by familles. Choose another file.")
        else:
            message = _("The backup {path} is damaged or cut short. Choose another copy of it.")
        raise FamillesError(f"{message.format(path=name)} {_('Nothing was changed.')}") from error


def _verify_and_migrate(backup: sqlite3.Connection, path: Path) -> None:
    """Compare the rows with their checksum, migrate them, then read every table."""
    if check_schema(backup, path, "integrity_check") > 1:  # format 1 has no table of marks
        stated = backup.execute("SELECT value FROM mark WHERE key = 'checksum'").fetchall()
        backup.execute("DELETE FROM mark WHERE key = 'checksum'")
        if stated and stated != [(_checksum(backup),)]:
            raise DamagedFile(path)
    migrate(backup)
    with closing(empty_database()) as model:
        for (table,) in model.execute("SELECT name FROM sqlite_master WHERE type = 'table'"):
            columns = model.execute("SELECT name FROM pragma_table_info(?)", [table])
            names = ", ".join(f"[{name}]" for (name,) in columns)
            for _row in backup.execute(f"SELECT {names} FROM [{table}]"):
                pass  # a missing column, or text that is not UTF-8, raises
    if backup.execute("PRAGMA foreign_key_check").fetchone():
        raise DamagedFile(path)


def _holds_data(store: Store) -> bool:
    try:
        with store.reading() as transaction:
            connection = driver_of(transaction.session.connection())
            anything = connection.execute("SELECT 1 FROM change UNION SELECT 1 FROM game")
            return bool(anything.fetchall())
    except UnusableFile:
        return store.path.exists()


def _replace_data(store: Store, backup: sqlite3.Connection, *, keep_copy: bool) -> Path | None:
    old_data = _set_aside_if_unusable(store)
    with sqlite_errors(store.path):
        if not store.path.exists():
            store.create()
        with closing(connect(store.path)) as live:
            # The lock then outlasts the transaction, and no change comes between the two copies.
            live.execute("PRAGMA locking_mode = EXCLUSIVE")
            live.execute("BEGIN EXCLUSIVE")
            live.commit()
            if keep_copy and not old_data:
                old_data = store.keep_copy(live, "restore")
            _keep_highest_ids(live, backup)
            backup.execute("REPLACE INTO mark VALUES ('origin', ?)", [random_token()])
            backup.backup(live)
    store.changed = True
    return old_data


def _set_aside_if_unusable(store: Store) -> Path | None:
    """Rename a data file that cannot be opened, since SQLite could not copy it."""
    with suppress(UnusableFile), store.reading():
        return None
    if not store.path.exists():
        return None
    try:
        return store.path.rename(store.free_name("restore"))
    except OSError as error:
        raise UnusableFolder(store.path.parent, error) from error


def _keep_highest_ids(live: sqlite3.Connection, backup: sqlite3.Connection) -> None:
    """Keep the ids that were given here since the backup from being given again."""
    query = "SELECT name, seq FROM sqlite_sequence"
    highest = dict(backup.execute(query))
    for table, last in live.execute(query).fetchall():
        highest[table] = max(last, highest.get(table, 0))
    backup.execute("DELETE FROM sqlite_sequence")
    backup.executemany("INSERT INTO sqlite_sequence VALUES (?, ?)", highest.items())

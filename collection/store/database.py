"""Opening the data file, and the transactions through which everything reads and writes it."""

import os
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from datetime import datetime
from itertools import count
from pathlib import Path

from sqlalchemy import Connection, Engine, NullPool, create_engine, event
from sqlalchemy.exc import DBAPIError, IntegrityError
from sqlmodel import Session, col, delete

from collection.core.changes import DEFAULT_OWNER_NAME, Kind
from collection.core.errors import FamillesError, Step, system_reason
from collection.core.language import N_, _
from collection.store.folder import make_folder, tidy_folder
from collection.store.migrations import VERSION, migrate, version_of
from collection.store.tables import ChangeRow, RequestRow
from collection.store.transaction import Editor, Stale, Transaction

FILE_NAME = "familles.sqlite3"
BUSY_SECONDS = 20
APPLICATION_ID = int.from_bytes(b"Faml")
_REQUESTS_KEPT_SECONDS = 7 * 24 * 3600
_CHOOSE_FOLDER = Step(N_("You can also choose another folder, with --home."))
_RESTORE = Step(N_("To restore one: {command}"), "restore FILE", N_("Restore a backup"), "/backup")
_request_key: ContextVar[str | None] = ContextVar("request", default=None)


class StoreError(FamillesError):
    """The data file is out of reach, whatever the request."""


class UnusableFolder(StoreError):
    def __init__(self, folder: Path, error: OSError) -> None:
        message = _("The data folder {folder} cannot be used: {reason}. Nothing was changed.")
        super().__init__(message.format(folder=folder, reason=system_reason(error)), _CHOOSE_FOLDER)


@dataclass(eq=False)
class UnusableFile(StoreError):
    """The fault is in the file itself, so a backup can take its place."""

    path: Path


class DamagedFile(UnusableFile):
    message = N_(
        "The database {path} is damaged or cut short, and has been left untouched. "
        "Restore a backup, or move it aside to start afresh."
    )
    steps = (_RESTORE,)


class VanishedFile(UnusableFile):
    message = N_(
        "The data file {path} has disappeared. Put it back or restore a backup. "
        "To start afresh, close familles and open it again."
    )
    steps = (_RESTORE,)


class ForeignFile(UnusableFile):
    message = N_("{path} is not a familles database, and has been left untouched. Move it aside.")
    steps = (_CHOOSE_FOLDER,)


class NewerFile(UnusableFile):
    message = N_(
        "The database {path} comes from a newer version of familles, and has been left "
        "untouched. Update familles to open it."
    )


class Store:
    """The data file, which threads and processes may share.

    Never keep a transaction open while waiting for the user.
    """

    def __init__(self, home: Path) -> None:
        self.path = home.absolute() / FILE_NAME
        self.changed = False  # whether a change of history has been saved through this object
        self._engine = _engine_of(lambda: connect(self.path))
        self._seen = False  # whether the file has been opened and checked

    @contextmanager
    def reading(self) -> Iterator[Transaction]:
        """Open a read transaction. Without a file it shows empty data, and creates nothing."""
        with sqlite_errors(self.path):
            opened = (
                self._transaction("DEFERRED")
                if self._exists()
                else _engine_of(empty_database).begin()
            )
            with opened as connection, Session(connection) as session:
                yield Transaction(session)

    @contextmanager
    def writing(self) -> Iterator[Transaction]:
        """Open a write transaction, for data that is outside the history, such as games."""
        with sqlite_errors(self.path):
            if not self._exists():
                self.create()
            with self._transaction("IMMEDIATE") as connection, Session(connection) as session:
                connection.exec_driver_sql("DELETE FROM mark WHERE key = 'checksum'")
                yield Transaction(session)
                if (key := _request_key.get()) and not session.get(RequestRow, key):
                    session.add(RequestRow(key=key, at=int(time.time())))
                session.flush()

    @contextmanager
    def changing(self, kind: Kind, source: str = "") -> Iterator[Editor]:
        """Open a transaction that records a change. `source` names its photos or its file."""
        with self.writing() as transaction:
            editor = Editor(transaction.session, kind, source)
            yield editor
            made = editor.finish()
        self.changed |= made

    def create(self) -> None:
        """Create the file atomically, so that an empty file always means a damaged one."""
        with self._draft() as draft:
            with closing(connect(draft)) as connection:
                _create_schema(connection, origin=random_token())
            _publish(draft, self.path)

    def keep_copy(self, connection: sqlite3.Connection, occasion: str) -> Path:
        """Copy the database beside its file. The caller's lock keeps writers out meanwhile."""
        with self._draft() as draft:
            with closing(connect(draft)) as copy:
                connection.backup(copy)
            return draft.replace(self.free_name(occasion))

    def free_name(self, occasion: str) -> Path:
        """Return an unused path for a copy of the data that is kept before an occasion."""
        stem = f"familles-before-{occasion}-{datetime.now():%Y-%m-%d}"
        names = (self.path.with_name(f"{stem}-{number}.sqlite3") for number in count(1))
        return next(name for name in names if not name.exists())

    @contextmanager
    def _transaction(self, mode: str) -> Iterator[Connection]:
        with self._engine.execution_options(begin=mode).begin() as connection:
            check = None if self._seen else "quick_check"
            if check_schema(driver_of(connection), self.path, check) == VERSION:
                self._seen = True
                yield connection
                return
        try:
            with sqlite_errors(self.path):
                self._migrate()
            opened = self._transaction(mode)
        except StoreError:
            if mode != "DEFERRED":
                raise
            # What is on a full or read-only disk can still be looked at.
            opened = _engine_of(self._migrated_in_memory).begin()
        with opened as connection:
            yield connection

    def _migrate(self) -> None:
        with closing(connect(self.path)) as connection, closing(connect(self.path)) as original:
            connection.execute("PRAGMA foreign_keys = OFF")
            connection.execute("BEGIN IMMEDIATE")
            # Another process may have been quicker.
            if check_schema(connection, self.path) < VERSION:
                self.keep_copy(original, "upgrade")
                migrate(connection)
                connection.commit()

    def _migrated_in_memory(self) -> sqlite3.Connection:
        memory = sqlite3.connect(":memory:", isolation_level=None)
        with closing(connect(self.path)) as original:
            original.backup(memory)
        migrate(memory)
        return memory

    def _exists(self) -> bool:
        try:
            self.path.stat()
        except FileNotFoundError:
            if self._seen:
                raise VanishedFile(self.path) from None
            return False
        except OSError as error:
            raise UnusableFolder(self.path.parent, error) from error
        if not self._seen:
            tidy_folder(self.path.parent)
        return True

    @contextmanager
    def _draft(self) -> Iterator[Path]:
        draft = self.path.with_name(f".new-{random_token()}")
        try:
            make_folder(self.path.parent)
            draft.touch(0o600)
            yield draft
        except OSError as error:
            raise UnusableFolder(self.path.parent, error) from error
        finally:
            with suppress(OSError):
                draft.unlink()


def connect(path: Path | None) -> sqlite3.Connection:
    """Connect to that file, or to a new database in memory."""
    # The driver would begin only at the first write, after what was read has gone stale.
    connection = sqlite3.connect(path or ":memory:", timeout=BUSY_SECONDS, isolation_level=None)
    connection.execute("PRAGMA foreign_keys = ON")
    return connection


def _engine_of(connector: Callable[[], sqlite3.Connection]) -> Engine:
    engine = create_engine("sqlite://", creator=connector, poolclass=NullPool)

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        connection.exec_driver_sql(f"BEGIN {connection.get_execution_options().get('begin', '')}")

    return engine


def driver_of(connection: Connection) -> sqlite3.Connection:
    driver = connection.connection.driver_connection
    assert isinstance(driver, sqlite3.Connection)
    return driver


def _publish(draft: Path, path: Path) -> None:
    """Give `draft` its name, unless another process has been quicker."""
    try:
        os.link(draft, path)
    except OSError:
        # Either the file is there, or this disk has no hard links (FAT).
        if not path.exists():
            with suppress(FileExistsError):
                draft.rename(path)


def empty_database() -> sqlite3.Connection:
    """Return a database in memory, with today's tables and no data."""
    connection = connect(None)
    _create_schema(connection, origin="")
    return connection


def _create_schema(connection: sqlite3.Connection, *, origin: str) -> None:
    """Give an empty database today's tables, and its first album."""
    connection.execute("PRAGMA foreign_keys = OFF")
    connection.execute("BEGIN")
    migrate(connection)
    connection.execute("INSERT INTO owner (name) VALUES (?)", [DEFAULT_OWNER_NAME])
    connection.execute("REPLACE INTO mark VALUES ('origin', ?)", [origin])
    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    connection.commit()


def random_token() -> str:
    return os.urandom(8).hex()


def check_schema(connection: sqlite3.Connection, path: Path, check: str | None = None) -> int:
    """Return the file's format, or raise if it is damaged, foreign or newer.

    `check` names the pragma with which SQLite also checks every page.
    """

    def pragma(name: str) -> int | str:
        value: int | str = connection.execute(f"PRAGMA {name}").fetchone()[0]
        return value

    pragma("schema_version")  # takes the lock, and rolls back a write that was killed
    size = path.stat().st_size  # opening and closing the file would drop SQLite's POSIX locks
    application, version = pragma("application_id"), version_of(connection)
    if size == 0 or size % int(pragma("page_size")):
        raise DamagedFile(path)
    if application != APPLICATION_ID or version < 1:
        raise ForeignFile(path)
    if version > VERSION:
        raise NewerFile(path)
    if check and pragma(f"{check}(1)") != "ok":
        raise DamagedFile(path)
    return version


@contextmanager
def sqlite_errors(path: Path) -> Iterator[None]:
    """Turn SQLite's errors about that file into errors for the user."""
    try:
        yield
    except IntegrityError:
        raise  # a fault of the program, and not of the file
    except (DBAPIError, sqlite3.Error) as error:
        cause = getattr(error, "orig", error)
        if not isinstance(cause, sqlite3.Error):
            raise
        raise _from_sqlite(path, cause) from error


def _from_sqlite(path: Path, error: sqlite3.Error) -> StoreError:
    # The low byte of an extended result code is its primary code.
    match getattr(error, "sqlite_errorcode", 0) & 0xFF:
        case sqlite3.SQLITE_NOTADB:
            return ForeignFile(path)
        case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
            message = _(
                "Another program has locked {path}. Nothing was changed. Close it and try again."
            )
        case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
            message = _(
                "The disk that holds {path} is full or failing. Nothing was changed. "
                "Free some space and try again."
            )
        case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
            message = _(
                "{path} or its folder is read-only or cannot be opened. Nothing was changed. "
                "Check its permissions."
            )
            return StoreError(message.format(path=path), _CHOOSE_FOLDER)
        case _:
            return DamagedFile(path)
    return StoreError(message.format(path=path))


def data_version(store: Store) -> str:
    """Return a stamp that changes at every write, by any process."""
    try:
        facts = store.path.stat()  # opening the file here would drop SQLite's locks
    except OSError:
        return ""
    return f"{facts.st_mtime_ns}-{facts.st_size}"


def data_origin(store: Store) -> str:
    """Return an id that changes when a backup is restored. It is empty while there is no data."""
    with store.reading() as transaction:
        return transaction.origin()


@contextmanager
def answering(key: str) -> Iterator[None]:
    """Record this request key with whatever is written meanwhile, in the same transaction."""
    token = _request_key.set(key)
    try:
        yield
    finally:
        _request_key.reset(token)


def first_answer(store: Store, key: str, origin: str) -> bytes | None:
    """Return the stored answer to a request: None if it is new, empty if the answer was lost.

    A new request is refused if `origin`, which its page was drawn from, is no longer the data's.
    """
    with store.reading() as transaction:
        if request := transaction.session.get(RequestRow, key):
            return request.answer or b""
        if origin not in ("", transaction.origin()):
            raise Stale(
                _("A backup has been restored since this page was opened. Nothing was changed.")
            )
    return None


def remember_answer(store: Store, key: str, answer: bytes) -> None:
    with store.writing() as transaction:
        now = int(time.time())
        expired = col(RequestRow.at) < now - _REQUESTS_KEPT_SECONDS
        transaction.session.exec(delete(RequestRow).where(expired))
        transaction.session.merge(RequestRow(key=key, at=now, answer=answer))


def is_reverted(store: Store, change: int) -> bool:
    with store.reading() as transaction:
        row = transaction.session.get(ChangeRow, change)
        return row is not None and row.reverted

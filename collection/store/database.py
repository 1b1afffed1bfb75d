"""Opening the data file, and the transactions through which everything reads and writes it."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, NullPool, create_engine, event
from sqlalchemy.exc import DBAPIError, IntegrityError
from sqlmodel import Session

from collection.cards.change import Kind
from collection.store import errors
from collection.store.editor import Editor
from collection.store.reader import Reader
from collection.store.schema import check_schema, create_schema

FILE_NAME = "familles.sqlite3"
BUSY_SECONDS = 20


class Store:
    """Safe to share between threads and processes. Never keep a transaction over a prompt."""

    def __init__(self, home: Path) -> None:
        self.path = home.absolute() / FILE_NAME
        self._engine = _engine(self.path)
        self._pages_checked = False

    @contextmanager
    def reading(self) -> Iterator[Reader]:
        """One consistent view. Where there is no file yet it is empty, and none is made."""
        with self._worded_errors():
            opened = self._transaction("DEFERRED") if self._exists() else _empty_database()
            with opened as connection, Session(connection) as session:
                yield Reader(session)

    @contextmanager
    def writing(self) -> Iterator[Reader]:
        """For what undo does not cover: decks, games, and undo itself. All or nothing."""
        with self._worded_errors():
            if not self._exists():
                self._create()
            with self._transaction("IMMEDIATE") as connection, Session(connection) as session:
                yield Reader(session)
                session.flush()

    @contextmanager
    def changing(self, kind: Kind, source: str = "") -> Iterator[Editor]:
        """One line of history, unless nothing changes. `source` names the photos or the file."""
        with self.writing() as reader:
            editor = Editor(reader.session, kind, source)
            yield editor
            editor.finish()

    @contextmanager
    def _transaction(self, mode: str) -> Iterator[Connection]:
        with self._engine.execution_options(begin=mode).begin() as connection:
            check_schema(connection, self.path, every_page=not self._pages_checked)
            self._pages_checked = True
            yield connection

    @contextmanager
    def _worded_errors(self) -> Iterator[None]:
        try:
            yield
        except IntegrityError:
            raise
        except DBAPIError as error:
            if not isinstance(error.orig, sqlite3.Error):
                raise
            raise errors.from_sqlite(self.path, error.orig) from error

    def _exists(self) -> bool:
        try:
            self.path.stat()
        except FileNotFoundError:
            return False
        except OSError as error:
            raise errors.unusable_folder(self.path, error) from error
        return True

    def _create(self) -> None:
        """The file appears whole or not at all, so an empty one is always a damaged one."""
        draft = self.path.with_name(f".new-{os.urandom(6).hex()}")
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            draft.touch()
            with _engine(draft).begin() as connection:
                create_schema(connection)
            _publish(draft, self.path)
        except OSError as error:
            raise errors.unusable_folder(self.path, error) from error
        finally:
            with suppress(OSError):
                draft.unlink()


def _publish(draft: Path, path: Path) -> None:
    """Give `draft` its name, unless another process has been quicker."""
    try:
        os.link(draft, path)
    except OSError:
        # Either the file is there, or this disk has no hard links (FAT).
        if not path.exists():
            with suppress(FileExistsError):
                draft.rename(path)


@contextmanager
def _empty_database() -> Iterator[Connection]:
    with _engine(None).begin() as connection:
        create_schema(connection)
        yield connection


def _engine(path: Path | None) -> Engine:
    engine = create_engine(
        URL.create("sqlite", database=str(path) if path else None),
        connect_args={"timeout": BUSY_SECONDS},
        poolclass=NullPool,
    )

    @event.listens_for(engine, "connect")
    def leave_transactions_to_us(connection: sqlite3.Connection, _record: Any) -> None:
        # The driver would begin only at the first write, after what was read has gone stale.
        connection.isolation_level = None
        connection.execute("PRAGMA foreign_keys = ON")

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        connection.exec_driver_sql(f"BEGIN {connection.get_execution_options().get('begin', '')}")

    return engine

"""Why the data file cannot be used, and what to do about it."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy.exc import DBAPIError, IntegrityError

from collection.core.errors import FamillesError, system_reason
from collection.core.language import _
from collection.core.steps import CHOOSE_FOLDER, RESTORE


class StoreError(FamillesError):
    """The data file is out of reach, whatever the request."""


class UnusableFile(StoreError):
    """The fault is in the file itself, so a backup can take its place."""


class ForeignFile(UnusableFile):
    """It was not made by familles."""


class NewerFile(UnusableFile):
    """Its format is later than this version's."""


def damaged(path: Path) -> StoreError:
    message = _(
        "The database {path} is damaged or cut short, and has been left untouched. "
        "Restore a backup, or move it aside to start afresh."
    )
    return UnusableFile(message.format(path=path), RESTORE)


def vanished(path: Path) -> StoreError:
    message = _(
        "The data file {path} has disappeared. Put it back or restore a backup. "
        "To start afresh, close familles and open it again."
    )
    return UnusableFile(message.format(path=path), RESTORE)


def foreign(path: Path) -> StoreError:
    message = _("{path} is not a familles database, and has been left untouched. Move it aside.")
    return ForeignFile(message.format(path=path), CHOOSE_FOLDER)


def newer(path: Path) -> StoreError:
    message = _(
        "The database {path} comes from a newer version of familles, and has been left "
        "untouched. Update familles to open it."
    )
    return NewerFile(message.format(path=path))


def unusable_folder(path: Path, error: OSError) -> StoreError:
    message = _("The data folder {folder} cannot be used: {reason}. Nothing was changed.")
    return StoreError(
        message.format(folder=path.parent, reason=system_reason(error)), CHOOSE_FOLDER
    )


@contextmanager
def explained(path: Path) -> Iterator[None]:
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
            return foreign(path)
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
            return StoreError(message.format(path=path), CHOOSE_FOLDER)
        case _:
            return damaged(path)
    return StoreError(message.format(path=path))

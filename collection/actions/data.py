"""The data as a whole: its version, its backups, and the requests that it has answered."""

from contextlib import AbstractContextManager, closing
from pathlib import Path

from collection.files.disk import read_file
from collection.store import backup, history, requests
from collection.store.database import Store
from collection.store.errors import UnusableFile
from collection.store.games import summaries
from collection.store.reader import Stale
from collection.wording.errors.refusal import Refusal
from collection.wording.language import _

MAX_BACKUP_MEGABYTES = 500


class WouldReplace(Refusal):
    """There is data here, and the user has not agreed to replace it."""


def data_version(store: Store) -> str:
    """A text that differs after every write, whoever made it."""
    try:
        facts = store.path.stat()  # opening the file here would drop SQLite's locks
    except OSError:
        return ""
    return f"{facts.st_mtime_ns}-{facts.st_size}"


def data_origin(store: Store) -> str:
    """A text that differs once the data is replaced; empty while there is none."""
    with store.reading() as reader:
        return reader.origin()


def make_backup(store: Store) -> bytes:
    return backup.snapshot(store)


def restore_file(store: Store, path: Path, *, replacing: bool) -> Path | None:
    return restore(store, read_file(path, MAX_BACKUP_MEGABYTES), str(path), replacing=replacing)


def restore(store: Store, data: bytes, name: str, *, replacing: bool) -> Path | None:
    """Replace everything with a backup, once checked. Returns where the old data is kept."""
    with closing(backup.open_backup(data, name)) as opened:
        occupied = _holds_data(store)
        if occupied and not replacing:
            raise WouldReplace(
                _(
                    "The backup will replace every album and game that is here. "
                    "A copy of them is kept."
                )
            )
        return backup.replace_data(store, opened, keep_copy=occupied)


def _holds_data(store: Store) -> bool:
    try:
        with store.reading() as reader:
            return bool(history.changes(reader, None, 1) or summaries(reader))
    except UnusableFile:
        return store.path.exists()


def answering(key: str) -> AbstractContextManager[None]:
    return requests.answering(key)


def first_answer(store: Store, key: str, origin: str) -> bytes | None:
    """What that request was answered before, if it was. `origin` is that of its page's data."""
    with store.reading() as reader:
        answer = requests.first_answer(reader.session, key)
        if answer is None and origin not in ("", reader.origin()):
            raise Stale(
                _("A backup has been restored since this page was opened. Nothing was changed.")
            )
        return answer


def remember_answer(store: Store, key: str, answer: bytes) -> None:
    with store.writing() as reader:
        requests.save_answer(reader.session, key, answer)

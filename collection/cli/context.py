"""The data folder of the command that is running, and commands to paste that keep to it."""

import os
import re
import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from collection.core.changes import Owner
    from collection.store.database import Store


@dataclass
class _Running:
    folder: str | None  # as `--home` gave it
    store: "Store | None" = None


_running: ContextVar[_Running] = ContextVar("command")


@contextmanager
def using_home(folder: str | None) -> Iterator[None]:
    token = _running.set(_Running(folder))
    try:
        yield
    finally:
        _running.reset(token)


def chosen_home() -> str | None:
    return _running.get(_Running(None)).folder


def home() -> Path:
    if folder := chosen_home() or os.environ.get("FAMILLES_HOME"):
        return Path(os.path.expanduser(folder))  # noqa: PTH111 (Path's raises on an unknown user)
    from platformdirs import user_data_path

    return user_data_path("familles", appauthor=False)


def open_store() -> "Store":
    from collection.store.database import Store

    running = _running.get(_Running(None))
    running.store = running.store or Store(home())
    return running.store


def has_saved_a_change() -> bool:
    store = _running.get(_Running(None)).store
    return bool(store and store.changed)


def save_output(path: Path, data: bytes, *, force: bool) -> None:
    from collection.album.transfer import save_file

    save_file(open_store(), path, data, force=force)


def command_line(*words: object, owner: "Owner | None" = None) -> str:
    """A command to paste, for the same album and data folder. A name stays one word."""
    line = list(map(str, words))
    if owner and owner.named:
        line += ["--owner", owner.name]
    if home := chosen_home():
        line += ["--home", home]
    return " ".join(["familles", *map(_quote, line)])


def _quote(word: str) -> str:
    if re.fullmatch(r"[\w./:=-]+", word):
        return word
    if sys.platform != "win32":
        return shlex.quote(word)
    if not re.search(r'["“”„$`%!]', word):
        return f'"{word}"'  # the same to cmd and to PowerShell
    return "'" + re.sub(r"['‘’‚‛]", r"\g<0>\g<0>", word) + "'"

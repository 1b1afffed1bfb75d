"""The data folder: private to its owner, free of abandoned drafts, and home to the family's key.

The key lets a browser in. It has a file of its own, and so is in no backup.
"""

import re
import secrets
import stat
import time
from contextlib import suppress
from fnmatch import fnmatch
from pathlib import Path

from collection.core.errors import FamillesError
from collection.core.files import write_file

KEY_FILE = "familles.key"
SECRET_BYTES = 16
_DRAFTS = (".new-" + "[0-9a-f]" * 16 + "*", ".familles-" + "[0-9a-f]" * 12)
_OWN_NAMES = (
    *_DRAFTS,
    "familles.sqlite3*",
    "familles-before-*",
    KEY_FILE,
    "familles.log",
    "running.lock",
    "running.link",
    "running.quit",
    "waiting-photos",
)
# These do not make the folder one that the user also keeps other things in.
_HARMLESS_NAMES = (".*", "*.familles")
_ABANDONED_AFTER_SECONDS = 3600


def make_folder(folder: Path) -> None:
    folder.mkdir(0o700, parents=True, exist_ok=True)
    tidy_folder(folder)


def tidy_folder(folder: Path) -> None:
    """Close the data to other accounts, and delete the drafts that a killed process left.

    `--home` may name a folder that holds other things too: then only our own files are closed.
    """
    with suppress(OSError):
        paths = list(folder.iterdir())
        for path in paths:
            with suppress(OSError):  # another process may have just removed it
                if _is_named(path, _DRAFTS) and _age(path) > _ABANDONED_AFTER_SECONDS:
                    path.unlink()
                elif _is_named(path, _OWN_NAMES):
                    _make_private(path)
        only_ours = all(_is_named(path, _OWN_NAMES + _HARMLESS_NAMES) for path in paths)
        is_public = folder.stat().st_mode & stat.S_ISVTX  # like /tmp
        if folder.name == "familles" or (only_ours and not is_public):
            _make_private(folder)


def _is_named(path: Path, patterns: tuple[str, ...]) -> bool:
    return any(fnmatch(path.name, pattern) for pattern in patterns)


def _age(path: Path) -> float:
    return time.time() - path.stat().st_mtime


def _make_private(path: Path) -> None:
    """Remove the group's and others' permissions. On Windows, the user's profile is private."""
    mode = path.stat().st_mode
    if mode & 0o077:
        path.chmod(mode & 0o700)


def new_secret() -> str:
    return secrets.token_urlsafe(SECRET_BYTES)


def family_key(folder: Path) -> str:
    """Return the key of a data folder. It is made once, so that phones stay in after a restart."""
    with suppress(OSError):
        if whole := re.fullmatch(rb"[\w-]{22,}", (folder / KEY_FILE).read_bytes()):
            return whole[0].decode()
    try:
        return renew_family_key(folder)
    except FamillesError:
        return new_secret()  # a full or read-only disk: the key lasts until the app quits


def renew_family_key(folder: Path) -> str:
    key = new_secret()
    with suppress(OSError):  # writing will then fail too, and say why
        make_folder(folder)
    write_file(folder / KEY_FILE, key.encode(), force=True, private=True)
    return key

"""The family's key, which lets a browser in. It has its own file, and so is in no backup."""

import re
import secrets
from contextlib import suppress
from pathlib import Path

from collection.core.errors import FamillesError
from collection.core.files import write_file
from collection.desktop.folder import make_folder

KEY_FILE = "familles.key"
SECRET_BYTES = 16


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

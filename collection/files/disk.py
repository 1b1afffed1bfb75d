"""Reading a user's file within a limit, and writing one whole or not at all."""

import os
from contextlib import suppress
from pathlib import Path

from collection.cards.errors import NotText
from collection.cards.steps import Do, Step
from collection.wording.errors.refusal import Refusal, system_reason
from collection.wording.language import _

MEGABYTE = 1024 * 1024
# With Mac Roman or cp850 among these, French Excel's « Chloé » often comes out as « ChloÈ ».
_ENCODINGS = "utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp1252"


def read_file(path: Path, megabytes: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(megabytes * MEGABYTE + 1)
    except OSError as error:
        message = _("{path} cannot be read: {reason}.")
        raise Refusal(message.format(path=path, reason=system_reason(error))) from error
    if len(data) > megabytes * MEGABYTE:
        message = _("{path} is too large: the limit is {limit} MB.")
        raise Refusal(message.format(path=path, limit=megabytes))
    return data


def decode_text(data: bytes) -> str:
    """The text of a file or a pipe. In Mac Roman or cp850, its accents come out wrong."""
    import chardet

    found = chardet.detect(data, include_encodings=_ENCODINGS.split(), max_bytes=len(data) + 1)
    # DOS tools end a file with Ctrl-Z.
    text = data.decode(found["encoding"] or "utf-8", "replace").lstrip("\ufeff").rstrip("\x1a\0")
    if "\0" in text:
        raise NotText
    return text


def write_file(path: Path, data: bytes, *, force: bool) -> None:
    try:
        if path.is_dir():
            raise Refusal(_("{path} is a folder. Give the name of a file.").format(path=path))
        if path.exists() and not force:
            message = _("{path} already exists. Choose another name.")
            raise Refusal(message.format(path=path), Step(Do.OVERWRITE))
        if path.exists() and not path.is_file():
            path.write_bytes(data)  # A device or a pipe is written to, never replaced.
        else:
            _replace(path.resolve(), data)
    except OSError as error:
        message = _("{path} cannot be written: {reason}.")
        raise Refusal(message.format(path=path, reason=system_reason(error))) from error


def _replace(path: Path, data: bytes) -> None:
    draft = path.with_name(f".familles-{os.urandom(6).hex()}")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()

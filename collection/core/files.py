"""Reading a user's file within a limit, writing one whole, and JSON files."""

import json
import os
import shutil
from collections import Counter
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import Any, BinaryIO

from collection.core.errors import OVERWRITE, FamillesError, system_reason
from collection.core.language import N_, _
from collection.core.text import quoted

_PACKAGE = Path(__file__).parent.parent
MEGABYTE = 1024 * 1024
# With Mac Roman or cp850 among these, French Excel's « Chloé » often comes out as « ChloÈ ».
_ENCODINGS = "utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp1252"
MAX_JSON_MEGABYTES = 10


class NotText(FamillesError):
    message = N_("This is not text. Paste the card numbers, or give a text file.")


class CannotRead(FamillesError):
    def __init__(self, path: Path, error: OSError) -> None:
        message = _("{path} cannot be read: {reason}.")
        super().__init__(message.format(path=path, reason=system_reason(error)))


class CannotWrite(FamillesError):
    def __init__(self, path: Path, error: OSError) -> None:
        message = _("{path} cannot be written: {reason}.")
        super().__init__(message.format(path=path, reason=system_reason(error)))


def shipped_path(name: str) -> Path:
    """Return the path of a shipped file, given its name in the checkout, such as `scans`."""
    in_wheel = _PACKAGE / "shipped" / name
    # An editable install cannot see the wheel's copy.
    return in_wheel if in_wheel.exists() else _PACKAGE.parent / name


def read_file(path: Path, megabytes: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(megabytes * MEGABYTE + 1)
    except OSError as error:
        raise CannotRead(path, error) from error
    if len(data) > megabytes * MEGABYTE:
        message = _("{path} is too large: the limit is {limit} MB.")
        raise FamillesError(message.format(path=path, limit=megabytes))
    return data


def decode_text(data: bytes) -> str:
    """Decode a file or a pipe. In Mac Roman or cp850, accents come out wrong."""
    import chardet

    found = chardet.detect(data, include_encodings=_ENCODINGS.split(), max_bytes=len(data) + 1)
    # DOS tools end a file with Ctrl-Z.
    text = data.decode(found["encoding"] or "utf-8", "replace").lstrip("\ufeff").rstrip("\x1a\0")
    if "\0" in text:
        raise NotText
    return text


def write_file(path: Path, data: bytes | BinaryIO, *, force: bool, private: bool = False) -> None:
    """Write a file whole or not at all. A `private` one is readable by its owner only."""
    source = BytesIO(data) if isinstance(data, bytes) else data
    try:
        if path.is_dir():
            raise FamillesError(_("{path} is a folder. Give the name of a file.").format(path=path))
        if path.exists() and not force:
            message = _("{path} already exists. Choose another name.")
            raise FamillesError(message.format(path=path), OVERWRITE)
        if path.exists() and not path.is_file():
            path.write_bytes(source.read())  # A device or a pipe is written to, never replaced.
        else:
            _replace(path.resolve(), source, 0o600 if private else 0o666)
    except OSError as error:
        raise CannotWrite(path, error) from error


def _replace(path: Path, source: BinaryIO, mode: int) -> None:
    draft = path.with_name(f".familles-{os.urandom(6).hex()}")
    try:
        draft.touch(mode, exist_ok=False)
        with draft.open("wb") as file:
            shutil.copyfileobj(source, file)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()


def read_json(path: Path) -> object:
    return parse_json(read_file(path, MAX_JSON_MEGABYTES), str(path))


def parse_json(data: bytes, name: str) -> object:
    def without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
        for key, count in Counter(key for key, _value in pairs).items():
            if count > 1:
                message = _("{path} gives {key} twice in the same place. Keep one of the two.")
                raise FamillesError(message.format(path=name, key=quoted(key)))
        return dict(pairs)

    try:
        return json.loads(decode_text(data), object_pairs_hook=without_repeats)
    except json.JSONDecodeError as error:
        message = _("{path} is not valid JSON (line {line}). Correct it, or make the file again.")
        raise FamillesError(message.format(path=name, line=error.lineno)) from error
    except (NotText, ValueError, RecursionError) as error:
        message = _("{path} is not a JSON file made by familles.")
        raise FamillesError(message.format(path=name)) from error


def json_bytes(document: dict[str, Any]) -> bytes:
    """Return JSON with one line for each family or card, which is easy to correct by hand."""

    def value(item: object) -> str:
        if isinstance(item, list) and item and isinstance(item[0], dict):
            return "[\n  " + ",\n  ".join(map(value, item)) + "\n ]"
        return json.dumps(item, ensure_ascii=False)

    members = ",\n ".join(f"{value(key)}: {value(item)}" for key, item in document.items())
    return f"{{\n {members}\n}}\n".encode()

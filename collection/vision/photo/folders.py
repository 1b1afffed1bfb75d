"""Turns what was typed on the command line into the photos to read."""

import glob
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from collection.vision.errors import NoPhotoInFolder, PhotoError, PhotoNotAllowed
from collection.vision.photo.opening import has_photo_signature

# Ends the name of a picture made by `--annotate`, whose cards are counted already.
ANNOTATED = ".annotated.jpg"
_SUFFIXES = {".jpg", ".jpeg", ".png", ".webp", ".tif", ".tiff", ".heic", ".heif", ".avif"}


def find_photos(typed: Iterable[Path]) -> dict[Path, PhotoError | None]:
    """Each photo once, in order. A folder that gives no photo comes with the reason."""
    found: dict[str, tuple[Path, PhotoError | None]] = {}
    for given in typed:
        for path, error in _expanded(given):
            found.setdefault(os.path.realpath(path), (path, error))
    return dict(found.values())


def _expanded(given: Path) -> Iterator[tuple[Path, PhotoError | None]]:
    for path in [given] if os.path.lexists(given) else _matches(given) or [given]:
        if not os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises where access is refused)
            yield path, None
            continue
        try:
            photos = sorted(filter(_is_photo, path.iterdir()), key=_natural_order)
        except OSError:
            yield path, PhotoNotAllowed()
        else:
            yield from ((photo, None) for photo in photos)
            if not photos:
                yield path, NoPhotoInFolder()


def _matches(pattern: Path) -> list[Path]:
    """The files that a wildcard names.

    Windows leaves wildcards to the program. Brackets are common in names, so they stay plain.
    """
    plain = os.path.expanduser(pattern).replace("[", "[[]")  # noqa: PTH111 (never raises)
    return sorted(map(Path, glob.glob(plain)), key=_natural_order)  # noqa: PTH207 (may be absolute)


def _is_photo(path: Path) -> bool:
    """Whether its content or its suffix is a photo's, so that a damaged one is reported."""
    if path.name.startswith(".") or path.name.endswith(ANNOTATED) or not path.is_file():
        return False
    if path.suffix.lower() in _SUFFIXES:
        return True
    try:
        with path.open("rb") as file:
            return has_photo_signature(file.read(12))
    except OSError:
        return False


def _natural_order(path: Path) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), str(path).casefold())

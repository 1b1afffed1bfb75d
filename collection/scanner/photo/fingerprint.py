"""Recognises a photo that comes back renamed, shrunk, turned or recompressed."""

from functools import cache
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from collection.cards.shipped import shipped_path
from collection.scanner.photo.opening import Pixels

SIDE = 48
# Recompression moves a cell by a few grey levels; moving the phone or one card, by dozens.
LARGEST_DIFFERENCE = 14


def fingerprint(colour: Pixels) -> bytes:
    """A tiny grey copy: too coarse to show anything, fine enough to tell two shots apart."""
    grey = cv2.cvtColor(colour, cv2.COLOR_RGB2GRAY)
    return cv2.resize(grey, (SIDE, SIDE), interpolation=cv2.INTER_AREA).tobytes()


def look_alike(one: bytes, other: bytes) -> bool:
    first, second = (
        np.frombuffer(each, np.uint8).reshape(SIDE, SIDE).astype(np.int16) for each in (one, other)
    )
    # A change of colour profile shifts all the greys a little.
    differences = (first - np.rot90(second, turns) for turns in range(4))
    return any(np.ptp(difference) <= 2 * LARGEST_DIFFERENCE for difference in differences)


def example_photos() -> list[Path]:
    return sorted(shipped_path("scans").glob("*.jpg"))


def is_example(mark: bytes) -> bool:
    """Whether it looks like an example photo, whose copy is no more evidence than it is."""
    return any(look_alike(mark, example) for example in _example_fingerprints())


@cache
def _example_fingerprints() -> list[bytes]:
    marks = []
    for path in example_photos():
        with Image.open(path) as image:
            image.draft("RGB", (image.width // 4, image.height // 4))
            marks.append(fingerprint(np.asarray(image)))
    return marks

"""Recognises a photo that comes back renamed, shrunk, turned or recompressed."""

import cv2
import numpy as np

from collection.scanner.photo import Photo

SIDE = 48
# Recompression moves a cell by a few grey levels; moving the phone or one card, by dozens.
LARGEST_DIFFERENCE = 14


def fingerprint(photo: Photo) -> bytes:
    """A tiny grey copy: too coarse to show anything, fine enough to tell two shots apart."""
    grey = cv2.cvtColor(photo.colour, cv2.COLOR_RGB2GRAY)
    return cv2.resize(grey, (SIDE, SIDE), interpolation=cv2.INTER_AREA).tobytes()


def look_alike(one: bytes, other: bytes) -> bool:
    first, second = (
        np.frombuffer(each, np.uint8).reshape(SIDE, SIDE).astype(np.int16) for each in (one, other)
    )
    # A change of colour profile shifts all the greys a little.
    differences = (first - np.rot90(second, turns) for turns in range(4))
    return any(np.ptp(difference) <= 2 * LARGEST_DIFFERENCE for difference in differences)

"""A printed stand-in: its size, and the mark by which the scanner tells it from a real card."""

import re
from typing import NamedTuple

from collection.core.language import language


class CardSize(NamedTuple):
    """In millimetres."""

    width: float
    height: float

    def __str__(self) -> str:
        text = f"{self.width:g}\xa0×\xa0{self.height:g}\xa0mm"
        return text.replace(".", ",") if language() == "fr" else text


USUAL_SIZE = CardSize(63, 88)
SMALLEST = CardSize(30, 30)
# What an A4 page holds, inside a printer's margins and the cut marks.
LARGEST = CardSize(190, 265)

_MILLIMETRES = {"mm": 1, "cm": 10, "in": 25.4}
_LENGTH = r"\s*(\d{1,4}(?:[.,]\d{1,4})?)\s*(mm|cm|in)?\s*"
_SIZE = re.compile(rf"{_LENGTH}[x×*]{_LENGTH}")


def read_size(text: str) -> CardSize | None:
    """Parse `63x88`, `63 × 88 mm`, `6,3x8,8cm` or `2.5x3.5in`. None unless it fits on a page."""
    found = _SIZE.fullmatch(text.lower())
    if not found:
        return None
    width, width_unit, height, height_unit = found.groups()
    size = CardSize(
        _length(width, width_unit or height_unit), _length(height, height_unit or width_unit)
    )
    if not all(
        low <= side <= high for low, side, high in zip(SMALLEST, size, LARGEST, strict=True)
    ):
        return None
    return size


def _length(digits: str, unit: str | None) -> float:
    return round(float(digits.replace(",", ".")) * _MILLIMETRES[unit or "mm"], 2)


# The mark is a ring of black dashes on white, round the number. It hugs the number, so a photo that
# shows the number shows the mark. It needs no colour and has no top. Lengths are in heights of the
# number's digits, so it holds at any size of card.
DASHES = 16  # each as long as the gap after it
RADIUS = 1.65  # to the middle of a dash; any nearer, and the digits are read less well
THICKNESS = 0.34
# The white disc under number and ring.
DISC_RADIUS = 1.95

"""The face of a printed card."""

import math
import textwrap
from dataclasses import dataclass

from collection.art import stand_in as mark
from collection.art.emblems import Emblem, oval
from collection.art.pen import GREY, PALE, WHITE, Pen, blend, deep_shade, text_width
from collection.art.stand_in import USUAL_SIZE, CardSize
from collection.core.catalog import Family
from collection.core.colours import COLOURS, Colour
from collection.core.language import _

# In millimetres on a card of the usual size. The white border forgives a child's scissors.
_BORDER = 2.2
_BANNER_SIDE, _BANNER_BOTTOM = 26, 44
_NUMBER_Y, _NUMBER_HEIGHT = 17.4, 6.9
_FAMILY_Y, _FAMILY_HEIGHT, _FAMILY_STEP = 35.1, 4.3, 13.8
_NAME_HEIGHT, _NAME_LEADING = 3.1, 4.6


@dataclass(frozen=True)
class PrintedCard:
    number: int
    family: Family
    emblem: Emblem
    name: str = ""


def draw_face(pen: Pen, face: PrintedCard, x: float, y: float, size: CardSize) -> None:
    """Draw one card. At another size its drawing is scaled, never stretched."""
    scale = min(size.width / USUAL_SIZE.width, size.height / USUAL_SIZE.height)
    width, height = size.width / scale, size.height / scale
    colour = COLOURS[face.family.colour]
    with pen.at(x, y, scale):
        _frame(pen, colour, width, height)
        _banner(pen, face, colour, width)
        lines = _name_lines(face.name, width - 9)
        picture_bottom = height - 8.5 - _NAME_LEADING * len(lines)
        room = picture_bottom - _BANNER_BOTTOM
        side = min(room - 5, width - 20)
        middle = _BANNER_BOTTOM + room / 2 + 0.5
        pen.emblem(face.emblem, width / 2, middle, side, colour.rgb, deep_shade(colour))
        _name(pen, lines, width, picture_bottom + _NAME_LEADING / 2)
        pen.text(_("stand-in card"), width / 2, height - 5.4, 1.7, colour=GREY)


def _frame(pen: Pen, colour: Colour, width: float, height: float) -> None:
    corner, across = (_BORDER, _BORDER), width - 2 * _BORDER
    inside = (across, height - 2 * _BORDER)
    pen.box(corner, inside, radius=3, fill=blend(colour.rgb, WHITE, 0.9))
    # Cut straight across, the banner and the picture would each look like a card to the scanner.
    bow = oval(width / 2, _BANNER_SIDE, across / 2, _BANNER_BOTTOM - _BANNER_SIDE)
    pen.shape([bow], colour.rgb, deep_shade(colour), 0.5)
    pen.box(corner, (across, 10), radius=3, fill=colour.rgb)
    pen.box((_BORDER, 6), (across, _BANNER_SIDE - 6), fill=colour.rgb)
    pen.box(corner, inside, radius=3, edge=deep_shade(colour))


def _banner(pen: Pen, face: PrintedCard, colour: Colour, width: float) -> None:
    middle, radius = width / 2, mark.RADIUS * _NUMBER_HEIGHT
    pen.disc(middle, _NUMBER_Y, mark.DISC_RADIUS * _NUMBER_HEIGHT, WHITE, edge=PALE)
    dash = math.pi * radius / mark.DASHES
    pen.dashed_ring(middle, _NUMBER_Y, radius, mark.THICKNESS * _NUMBER_HEIGHT, dash)
    pen.text(str(face.number), middle, _NUMBER_Y, _NUMBER_HEIGHT, bold=True)
    for place, card in enumerate(face.family.cards, -1):
        x = middle + place * _FAMILY_STEP
        pen.text(str(card), x, _FAMILY_Y, _FAMILY_HEIGHT, colour=colour.ink, bold=True)
    # The corners are what shows of a hand of cards, whichever way it is fanned.
    for x in (9.6, width - 9.6):
        pen.emblem(face.emblem, x, 9.8, 9, colour.ink)


def _name_lines(name: str, room: float) -> list[str]:
    """Break the name into as few lines as fit, three at most, of about the same length."""
    count = min(3, math.ceil(text_width(name, _NAME_HEIGHT, bold=True) / room))
    if not count:
        return []
    # A word is cut only where it would not fit a line by itself.
    least = max(len(name) // count, min(24, max(map(len, name.split()))))
    wrappings = (textwrap.wrap(name, letters) for letters in range(least, len(name) + 1))
    return next(lines for lines in wrappings if len(lines) <= count)


def _name(pen: Pen, lines: list[str], width: float, top: float) -> None:
    widest = max((text_width(line, 1, bold=True) for line in lines), default=1)
    height = min(_NAME_HEIGHT, (width - 9) / widest)
    for place, line in enumerate(lines):
        pen.text(line, width / 2, top + place * _NAME_LEADING, height, bold=True)

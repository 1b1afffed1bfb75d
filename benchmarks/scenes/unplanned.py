"""Layouts that the scanner was never planned for. Nothing may be tuned on them.

Each keeps the one thing that the rules promise: a number, with its family's numbers under it.
"""

import math
from collections.abc import Callable
from dataclasses import replace

from PIL import Image

from benchmarks.scenes.artwork import WORDS
from benchmarks.scenes.numbers import Card, print_numbers
from benchmarks.scenes.pen import Box, Ink, Mark, Pen


def _heading(pen: Pen, card: Card, depth: float, prefix: str = "") -> tuple[float, float, Ink]:
    """A banner with the number; returns the middle and top of the room under it, and an ink."""
    layout = card.layout
    ink = card.ink(layout.number_height)
    pen.box((0, 0, layout.size[0], 9 + ink.height + depth), card.banner)
    digits = layout.digits(card.number)
    left = pen.text(prefix, (layout.size[0] - ink.width(prefix + digits)) / 2, 5, ink)
    pen.number(digits, left, 5, ink)
    return layout.size[0] / 2, 7.5 + ink.height, card.ink(min(layout.family_height, 3))


def _sentence(pen: Pen, card: Card, parts: list[str], prefix: str = "") -> None:
    middle, top, ink = _heading(pen, card, 4, prefix)
    words = list(zip(parts, card.labels, strict=True))
    wide = ink.width("".join(part + label for part, label in words))
    ink = replace(ink, height=ink.height * min(1, (2 * middle - 9) / wide))
    left = middle - min(wide, 2 * middle - 9) / 2
    for part, label in words:
        left = pen.number(label, pen.text(part, left, top, ink), top, ink)


def labelled(pen: Pen, card: Card) -> None:
    _sentence(pen, card, ["Famille : ", ", ", " et "])


def hashes(pen: Pen, card: Card) -> None:
    _sentence(pen, card, ["#", "  #", "  #"], prefix="#")


def sums(pen: Pen, card: Card) -> None:
    _sentence(pen, card, ["", " + ", " + "], prefix="Carte " * (card.layout.number_height < 7))


def named_list(pen: Pen, card: Card) -> None:
    middle, top, ink = _heading(pen, card, 15)
    for place, label in enumerate(card.labels):
        y = top + place * ink.height * 1.7
        pen.number(label, middle - ink.width(label) - 2, y, ink)
        pen.text(WORDS[int(label) % len(WORDS)], middle + 0.5, y, replace(ink, height=2))


def arc(pen: Pen, card: Card) -> None:
    middle, top, ink = _heading(pen, card, 8)
    for side, label in enumerate(card.labels, -1):
        y = top + ink.height * (0.6 if side else 1.2)
        pen.centred_number(label, middle + side * ink.height * 3.4, y, ink)


def hexagons(pen: Pen, card: Card) -> None:
    middle, top, ink = _heading(pen, card, 10)
    reach = ink.height * 1.65
    turns = [corner * math.tau / 6 for corner in range(6)]
    for side, label in enumerate(card.labels, -1):
        x, y = middle + side * reach * 2.15, top + reach * 0.8
        pen.polygon([(x + reach * math.cos(t), y + reach * math.sin(t)) for t in turns], ink.colour)
        pen.centred_number(label, x, y, replace(ink, colour=card.banner))


def spread(pen: Pen, card: Card) -> None:
    middle, top, ink = _heading(pen, card, 4)
    for side, label in enumerate(card.labels, -1):
        pen.centred_number(label, middle + side * (middle - 9), top + ink.height / 2, ink)


def own_larger(pen: Pen, card: Card) -> None:
    middle, top, ink = _heading(pen, card, 6)
    for side, label in enumerate(card.labels, -1):
        own = replace(ink, height=ink.height * 1.3) if int(label) == card.number else ink
        pen.centred_number(label, middle + side * ink.height * 3.4, top + ink.height * 0.7, own)


def underlined(pen: Pen, card: Card) -> None:
    middle, top, ink = _heading(pen, card, 6)
    pen.line([(middle - 16, top - 1.2), (middle + 16, top - 1.2)], ink.colour, 0.4)
    for side, label in enumerate(card.labels, -1):
        x, y = middle + side * ink.height * 3, top + 0.5 + ink.height
        pen.centred_number(label, x, y - ink.height / 2, ink)
        if int(label) == card.number:
            pen.line([(x - ink.height, y + 0.7), (x + ink.height, y + 0.7)], ink.colour, 0.35)


def slanted(pen: Pen, card: Card) -> None:
    tilted = Pen(Image.new("RGBA", pen.image.size), pen.scale)
    layout = replace(card.layout, backing="plate", across=0.5, down=0.15, gap=2.5, column=False)
    print_numbers(tilted, replace(card, layout=layout))
    x, y = layout.size[0] / 2, 22
    layer = tilted.image.rotate(14, Image.Resampling.BICUBIC, center=(x * pen.scale, y * pen.scale))
    pen.image.paste(layer, mask=layer)
    turn = complex(math.cos(math.radians(14)), -math.sin(math.radians(14)))
    for mark in tilted.marks:
        moved = [complex(a - x, b - y) * turn for a, b in mark.corners]
        pen.marks.append(Mark([(x + z.real, y + z.imag) for z in moved], mark.height))


DESIGNS: dict[str, Callable[[Pen, Card], None]] = {
    design.__name__: design
    for design in (
        *(labelled, hashes, sums, named_list, arc),
        *(hexagons, spread, own_larger, underlined, slanted),
    )
}


def print_unplanned(pen: Pen, card: Card, design: str) -> list[Box]:
    layout = replace(card.layout, backing="banner", others_only=False)
    DESIGNS[design](pen, replace(card, layout=layout))
    return [(0, 0, layout.size[0], max(y for mark in pen.marks for _, y in mark.corners) + 3)]

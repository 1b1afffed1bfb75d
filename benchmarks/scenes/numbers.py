"""Prints a card's number and, under it, its family, in the layouts that were planned for."""

from dataclasses import dataclass, replace

from benchmarks.scenes.artwork import hue
from benchmarks.scenes.layouts import BLACK, MARGIN, WHITE, Layout
from benchmarks.scenes.pen import Box, Colour, Ink, Pen


@dataclass(frozen=True)
class Card:
    number: int
    family: tuple[int, ...]
    layout: Layout

    @property
    def banner(self) -> Colour:
        turn = self.family[0] * 0.0613
        return hue(turn, 0.8, 0.5) if self.layout.light_ink else hue(turn, 0.35, 0.95)

    @property
    def labels(self) -> list[str]:
        return [self.layout.digits(card) for card in self.layout.shown(self.number, self.family)]

    def ink(self, height: float) -> Ink:
        colour, edge = (WHITE, BLACK) if self.layout.light_ink else (BLACK, WHITE)
        over_artwork = self.layout.backing == "artwork"
        return Ink(self.layout.face, height, colour, edge if over_artwork else None)


def print_numbers(pen: Pen, card: Card) -> list[Box]:
    """Returns the room taken."""
    number_box, family_box = _places(card)
    _back(pen, card, number_box, family_box)
    before, after = card.layout.form.split("{}")
    ink = card.ink(card.layout.number_height)
    left, top = number_box[:2]
    left = pen.text(before, left, top, ink)
    left = pen.number(card.layout.digits(card.number), left, top, ink)
    pen.text(after, left, top, ink)
    _print_family(pen, card, family_box)
    return [_grown(number_box, 1.5), _grown(family_box, 1.5)]


def _cell(card: Card) -> tuple[float, float]:
    """The width and height of one family number with its surround."""
    ink = card.ink(card.layout.family_height)
    wide = ink.width("88")
    if card.layout.cells == "discs":
        return (max(wide, ink.height) * 1.55,) * 2
    return wide + ink.height * (1.0 if card.layout.cells else 0), ink.height * 1.9


def _family_size(card: Card) -> tuple[float, float]:
    layout, count = card.layout, len(card.labels)
    wide, tall = _cell(card)
    if layout.column:
        return wide, tall * count
    if layout.cells:
        return wide * count, tall
    ink = card.ink(layout.family_height)
    return ink.width(layout.separator.join(card.labels)), ink.height


def _places(card: Card) -> tuple[Box, Box]:
    layout = card.layout
    width, height = layout.size
    tall = layout.number_height
    wide = card.ink(tall).width(layout.form.format(layout.digits(card.number)))
    family_wide, family_tall = _family_size(card)
    block = max(wide, family_wide)
    middle = MARGIN + block / 2 + layout.across * (width - 2 * MARGIN - block)
    room = height - 2 * MARGIN - tall - family_tall
    gap = min(layout.gap + (0.4 * tall if _on_disc(layout) else 0), room)
    top = MARGIN + layout.down * (room - gap)
    under = top + tall + gap
    return (
        (middle - wide / 2, top, middle + wide / 2, top + tall),
        (middle - family_wide / 2, under, middle + family_wide / 2, under + family_tall),
    )


def _on_disc(layout: Layout) -> bool:
    return layout.backing == "disc" and layout.form == "{}"


def _grown(box: Box, by: float) -> Box:
    return box[0] - by, box[1] - by, box[2] + by, box[3] + by


def _back(pen: Pen, card: Card, number: Box, family: Box) -> None:
    layout = card.layout
    if layout.backing == "artwork":
        return
    boxes = [number, family]
    if family[1] - number[3] < 9 and not _on_disc(layout):
        boxes = [(min(number[0], family[0]), number[1], max(number[2], family[2]), family[3])]
    if _on_disc(layout):
        radius = max(layout.number_height * 0.9, (number[2] - number[0]) * 0.68)
        pen.disc((number[0] + number[2]) / 2, (number[1] + number[3]) / 2, radius, card.banner)
        boxes = [family]
    for box in boxes:
        if layout.backing == "banner":
            pen.box((0, box[1] - 2.2, layout.size[0], box[3] + 2), card.banner)
        else:
            pen.box(_grown(box, 1.6), card.banner, radius=1.2)


def _print_family(pen: Pen, card: Card, box: Box) -> None:
    layout = card.layout
    plain = card.ink(layout.family_height)
    bright = replace(plain, colour=(255, 222, 70) if layout.light_ink else (150, 10, 20))
    wide, tall = _cell(card)
    left, top = box[:2]
    for place, label in enumerate(card.labels):
        ink = bright if layout.own_highlighted and int(label) == card.number else plain
        if layout.column or layout.cells:
            x = left + wide * (0.5 if layout.column else place + 0.5)
            y = top + tall * (place + 0.5 if layout.column else 0.5)
            _surround(pen, card, x, y, plain.colour)
            pen.centred_number(label, x, y, ink)
        else:
            left = pen.text(layout.separator if place else "", left, top, plain)
            left = pen.number(label, left, top, ink)


def _surround(pen: Pen, card: Card, x: float, y: float, line: Colour) -> None:
    wide, tall = (side * 0.46 for side in _cell(card))
    if card.layout.cells == "boxes":
        pen.box((x - wide, y - tall, x + wide, y + tall), card.banner, 0.3, line)
    elif card.layout.cells == "discs":
        pen.disc(x, y, wide, card.banner, line)

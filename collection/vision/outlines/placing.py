"""Matches the numbers that were read with the outlines that were seen."""

import cmath
from dataclasses import dataclass

import numpy as np

from collection.vision.layout.reading import Reading
from collection.vision.outlines import quads
from collection.vision.outlines.quads import Quad


@dataclass(frozen=True, eq=False)
class Placed:
    quad: Quad
    reading: Reading | None
    whole: bool = True  # False where the quad holds only the numbers


def place(readings: list[Reading], outlines: list[Quad]) -> list[Placed]:
    """Every card of the photo, read or not, row by row."""
    own = {reading: outline_of(reading, readings, outlines) for reading in readings}
    model = _usual_outline({r: quad for r, quad in own.items() if quad is not None and r.family})
    read = [_placed(each, own[each], model) for each in readings if not _is_stray(each, own)]
    unread = [Placed(outline, None) for outline in outlines if _is_another_card(outline, read)]
    return _row_by_row(read + unread)


def around(reading: Reading, left_right: float, up_down: float) -> Quad:
    """An upright box about the card's own number, reaching so many digit heights each way."""
    corners = np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j])
    box = corners.real * left_right + 1j * corners.imag * up_down
    return _from_number(reading, box * reading.height)


def outline_of(reading: Reading, readings: list[Reading], outlines: list[Quad]) -> Quad | None:
    """The card's outline, upright, if it has one."""
    if reading.outline is not None:
        return reading.outline
    numbers = quads.as_quad(reading.extent)
    rivals = [other.centre for other in readings if other is not reading and other.sure]
    fitting = [
        outline
        for outline in outlines
        if quads.shared_area(outline, numbers) > 0.8 * quads.area(numbers)
        and not any(quads.holds(outline, centre) for centre in rivals)
    ]
    return quads.upright(max(fitting, key=quads.area), reading.angle) if fitting else None


def _usual_outline(outlined: dict[Reading, Quad]) -> np.ndarray | None:
    """Where a card's corners lie from its number: the cards of one photo share a layout."""
    corners = [
        (quad - reading.centre) @ np.array([1, 1j]) / cmath.rect(1, reading.angle)
        for reading, quad in outlined.items()
    ]
    if not corners:
        return None
    usual: np.ndarray = np.median(np.real(corners), 0) + 1j * np.median(np.imag(corners), 0)
    return usual


def _from_number(reading: Reading, offsets: np.ndarray) -> Quad:
    corners = complex(*reading.centre) + offsets * cmath.rect(1, reading.angle)
    return quads.as_quad(np.stack([corners.real, corners.imag], axis=1))


def _placed(reading: Reading, outline: Quad | None, model: np.ndarray | None) -> Placed:
    if outline is not None:
        return Placed(outline, reading)
    if model is not None:
        return Placed(_from_number(reading, model), reading)
    numbers = quads.as_quad(reading.extent)
    outwards = numbers - numbers.mean(axis=0)
    margin = outwards / np.linalg.norm(outwards, axis=1, keepdims=True) * reading.height
    return Placed(quads.as_quad(numbers + margin), reading, whole=False)


def _is_stray(reading: Reading, outlines: dict[Reading, Quad | None]) -> bool:
    """Whether it is a lone number inside a card that was read, and so a score."""
    return not (reading.sure or reading.family) and any(
        outline is not None
        and (other.sure or other.family)
        and quads.holds(outline, reading.centre)
        for other, outline in outlines.items()
    )


def _is_another_card(outline: Quad, read: list[Placed]) -> bool:
    """Whether an outline is neither a card that was read, a panel on one, nor a block."""
    middle, size = outline.mean(axis=0), quads.area(outline)
    nearby = quads.as_quad(middle + 2 * (outline - middle))
    for card in read:
        assert card.reading is not None
        if quads.holds(outline if card.whole else nearby, card.reading.centre):
            return False
    sizes = [quads.area(card.quad) for card in read if card.whole]
    if sizes and not 0.55 < size / np.median(sizes) < 1.8:
        return False
    return sum(quads.shared_area(outline, card.quad) for card in read) < 0.5 * size


def _row_by_row(cards: list[Placed]) -> list[Placed]:
    rows: list[list[Placed]] = []
    for card in sorted(cards, key=lambda card: card.quad[:, 1].mean()):
        if not rows or card.quad[:, 1].mean() > rows[-1][0].quad[:, 1].max():
            rows.append([])
        rows[-1].append(card)
    return [card for row in rows for card in sorted(row, key=lambda card: card.quad[:, 0].mean())]

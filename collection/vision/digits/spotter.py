"""Finds the places in a photo where a number of one or two digits may be.

Points are complex numbers, x + yj in pixels of the photo, so that a turn is a product.
"""

import cmath
import math
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from collection.vision.digits import networks
from collection.vision.digits.inputs import (
    CELL,
    SPOT_HEIGHT,
    Floats,
    Grey,
    cut,
    even_contrast,
    view,
)

# The spotter's answers for one cell: heat, offset (two), log height, and the angle (two).
_PLANES = 6
# Bounds the work on a page of print or a busy cloth.
_MOST_SPOTS = 400
_TILE, _TILES_ACROSS = 40, 6


def within(one: float, other: float, factor: float) -> bool:
    return one < other * factor and other < one * factor


@dataclass(frozen=True)
class Pose:
    """Where a number stands, the height of its digits, and the way it reads."""

    centre: complex
    height: float
    angle: float

    @cached_property
    def forward(self) -> complex:
        return cmath.rect(1, self.angle)

    def locate(self, point: complex) -> complex:
        """A point as seen from here: digit heights to the right, and down."""
        return (point - self.centre) / self.forward / self.height

    def point(self, offset: complex) -> complex:
        return self.centre + offset * self.forward * self.height

    def turned(self) -> "Pose":
        return Pose(self.centre, self.height, self.angle + math.pi)

    def coincides(self, other: "Pose") -> bool:
        distance = 2 * abs(self.centre - other.centre)
        return distance < self.height and distance < other.height and self.as_tall(other, 1.6)

    def as_tall(self, other: "Pose", factor: float) -> bool:
        return within(self.height, other.height, factor)

    def parallel(self, other: "Pose") -> bool:
        return math.cos(self.angle - other.angle) > 0.92

    def facing(self, direction: complex) -> "Pose":
        return self if (direction / self.forward).real >= 0 else self.turned()


@dataclass(frozen=True)
class Spot:
    """Where the spotter thinks a number is. It cannot tell which way up."""

    pose: Pose
    heat: float  # How likely it is to be a number.
    pixels: float  # How tall it was in the spotter's input.


@dataclass(frozen=True)
class Window:
    """A part of the photo, turned upright, with `step` pixels of the photo to each of its own."""

    centre: complex
    angle: float
    step: float
    size: tuple[int, int]


class Pyramid:
    """A photo and its halvings, from which windows are cut without aliasing."""

    def __init__(self, grey: Grey) -> None:
        self.height, self.width = grey.shape
        self._levels = [grey]
        while min(self._levels[-1].shape) >= 32:
            last = self._levels[-1]
            even = last[: last.shape[0] // 2 * 2, : last.shape[1] // 2 * 2]
            half = cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
            self._levels.append(np.asarray(half, np.uint8))

    def whole(self, step: float) -> Window:
        centre = complex(self.width - 1, self.height - 1) / 2
        return window_over(Pose(centre, 1, 0), complex(self.width, self.height), step)

    def cut(self, window: Window) -> Grey:
        level = min(max(math.floor(math.log2(window.step / 0.8)), 0), len(self._levels) - 1)
        shrink = 2**level
        centre = (window.centre + 0.5 + 0.5j) / shrink - (0.5 + 0.5j)
        mapping = view((centre.real, centre.imag), window.angle, window.step / shrink, window.size)
        return cut(self._levels[level], mapping, window.size)

    def holds(self, point: complex, margin: float = 0) -> bool:
        across, down = point.real, point.imag
        return min(across, down, self.width - 1 - across, self.height - 1 - down) >= margin


def window_over(pose: Pose, span: complex, step: float) -> Window:
    """A window centred on a pose, at least `span` of its digit heights wide and tall."""
    pixels = span * pose.height / step
    width, height = (16 * math.ceil(side / 16) for side in (pixels.real, pixels.imag))
    return Window(pose.centre, pose.angle, step, (width, height))


def spot(pyramid: Pyramid, window: Window, least_heat: float) -> list[Spot]:
    """The places in a window that may hold a number, the likeliest first."""
    planes = _run(pyramid.cut(window))
    heat = planes[0]
    peaks = heat >= cv2.dilate(heat, np.ones((3, 3), np.uint8))
    cells = np.argwhere(peaks & (heat > least_heat))
    best = np.argsort(-heat[cells[:, 0], cells[:, 1]])[:_MOST_SPOTS]
    spots = [
        _spot(window, row, column, planes[:, row, column]) for row, column in cells[best].tolist()
    ]
    return [each for each in spots if pyramid.holds(each.pose.centre)]


def confirm(pyramid: Pyramid, poses: list[Pose]) -> list[Spot]:
    """Spot each one again at the size that suits the spotter.

    That costs less than reading it, weeds out most false alarms, and mends the angle of the rest.
    """
    if not poses:
        return []
    windows = [Window(p.centre, p.angle, p.height / SPOT_HEIGHT, (_TILE, _TILE)) for p in poses]
    tiles = [pyramid.cut(window) for window in windows]
    tiles += tiles[:1] * (-len(tiles) % _TILES_ACROSS)
    rows = [np.hstack(tiles[i : i + _TILES_ACROSS]) for i in range(0, len(tiles), _TILES_ACROSS)]
    planes = _run(np.vstack(rows))
    side = _TILE // CELL
    margin = side // 2 - 2
    confirmed = []
    for index, window in enumerate(windows):
        top, left = (side * place for place in divmod(index, _TILES_ACROSS))
        middle = planes[0, top + margin : top + side - margin, left + margin : left + side - margin]
        row, column = (margin + place for place in divmod(int(middle.argmax()), len(middle)))
        confirmed.append(_spot(window, row, column, planes[:, top + row, left + column]))
    return confirmed


def _run(picture: Grey) -> Floats:
    """For each cell, the chance that a number is centred there, and then its pose."""
    output = networks.run("spotter", even_contrast(picture)[None, None])[0]
    rows, columns = output.shape[1:]
    # Each output pixel holds two rows of two cells.
    cells = output.reshape(_PLANES, 2, 2, rows, columns).transpose(0, 3, 1, 4, 2)
    planes: Floats = cells.reshape(_PLANES, 2 * rows, 2 * columns)
    planes[0] = (1 + np.tanh(planes[0] / 2)) / 2
    return planes


def _spot(window: Window, row: int, column: int, answers: Floats) -> Spot:
    heat, across, down, log_height, sine, cosine = answers.tolist()
    inside = complex(column + across + 0.5, row + down + 0.5) * CELL - complex(*window.size) / 2
    pixels = SPOT_HEIGHT * math.exp(log_height)
    centre = window.centre + inside * cmath.rect(window.step, window.angle)
    angle = window.angle + math.atan2(sine, cosine) / 2
    return Spot(Pose(centre, pixels * window.step, angle), heat, pixels)

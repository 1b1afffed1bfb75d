"""Shapes in a photo: quadrilaterals, the pose of a number, and a card's own coordinates.

Points are complex numbers, x + yj in pixels, so that a rotation is a product.
"""

import cmath
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

# Four corners, clockwise on screen, from the top left where that is known.
Quad = NDArray[np.float32]
# How far a number may be from its expected place, in digit heights: "N°4" ends sooner than "N°40".
_PLACE_TOLERANCE = 1.1 + 0.7j
_HEIGHT_TOLERANCE = 1.28


def as_quad(corners: ArrayLike) -> Quad:
    quad = np.asarray(corners, np.float32).reshape(4, 2)
    return quad if cv2.contourArea(quad, oriented=True) >= 0 else quad[::-1].copy()


def quad_through(corners: Iterable[complex]) -> Quad:
    return as_quad([(corner.real, corner.imag) for corner in corners])


def rectangle(width: float, height: float) -> Quad:
    return as_quad([(0, 0), (width, 0), (width, height), (0, height)])


UNIT_SQUARE = rectangle(1, 1)


def area(quad: Quad) -> float:
    return cv2.contourArea(quad)


def sides(quad: Quad) -> Quad:
    return quad[[1, 2, 3, 0]] - quad


def size(quad: Quad) -> tuple[float, float]:
    """Return the mean width and the mean height."""
    top, right, bottom, left = np.hypot(*sides(quad).T).tolist()
    return (top + bottom) / 2, (right + left) / 2


def shared_area(one: Quad, other: Quad) -> float:
    return max(0.0, cv2.intersectConvexConvex(one, other)[0])


def overlap(one: Quad, other: Quad) -> float:
    """Return the share of the first quadrilateral that lies on the second."""
    return shared_area(one, other) / max(area(one), 1)


def holds(quad: Quad, point: complex) -> bool:
    return cv2.pointPolygonTest(quad, (point.real, point.imag), False) >= 0


def upright(quad: Quad, angle: float) -> Quad:
    """Return the quadrilateral, starting from the top left of text that runs at this angle."""
    along = sides(quad) @ np.array([np.cos(angle), np.sin(angle)]) / np.hypot(*sides(quad).T)
    return np.roll(quad, -int(along.argmax()), axis=0)


def bounds(points: Iterable[complex]) -> tuple[complex, complex]:
    """Return the top left and bottom right corners of the box round these points."""
    across, down = zip(*((point.real, point.imag) for point in points), strict=True)
    return complex(min(across), min(down)), complex(max(across), max(down))


def within(one: float, other: float, factor: float) -> bool:
    return one < other * factor and other < one * factor


def is_inside(offset: complex, reach: complex) -> bool:
    """Return True if an offset is within this reach, both across and down."""
    return abs(offset.real) < reach.real and abs(offset.imag) < reach.imag


@dataclass(frozen=True)
class Pose:
    """Where a number is, the height of its digits, and its reading direction in radians."""

    centre: complex
    height: float
    angle: float

    @cached_property
    def forward(self) -> complex:
        return cmath.rect(1, self.angle)

    def locate(self, point: complex) -> complex:
        """Return a point's offset from here, in digit heights to the right and down."""
        return (point - self.centre) / self.forward / self.height

    def point(self, offset: complex) -> complex:
        return self.centre + offset * self.forward * self.height

    def shifted(self, offset: complex, scale: float = 1) -> "Pose":
        return Pose(self.point(offset), self.height * scale, self.angle)

    def turned(self, angle: float = math.pi) -> "Pose":
        return Pose(self.centre, self.height, self.angle + angle)

    def box(self, first: complex, last: complex) -> Quad:
        """Return the upright rectangle between two offsets."""
        corners = first, complex(last.real, first.imag), last, complex(first.real, last.imag)
        return quad_through(map(self.point, corners))

    def coincides(self, other: "Pose") -> bool:
        """Return True if both cover the same print, whichever way up."""
        distance = 2 * abs(self.centre - other.centre)
        return distance < self.height and distance < other.height and self.as_tall(other, 1.6)

    def nearest(self, others: Sequence["Pose"]) -> "Pose":
        return min(others, key=lambda other: abs(other.centre - self.centre))

    def as_tall(self, other: "Pose", factor: float) -> bool:
        return within(self.height, other.height, factor)

    def parallel(self, other: "Pose") -> bool:
        return math.cos(self.angle - other.angle) > 0.92

    def stands_at(self, expected: "Pose") -> bool:
        """Return True if it is where it was expected, as tall, and the same way up."""
        near = is_inside(expected.locate(self.centre), _PLACE_TOLERANCE)
        return near and self.parallel(expected) and self.as_tall(expected, _HEIGHT_TOLERANCE)


def coinciding(poses: Sequence[Pose], others: Sequence[Pose]) -> NDArray[np.bool_]:
    """Return `Pose.coincides` for each pose and each of the others, as a matrix."""
    centres, heights = np.array([p.centre for p in poses]), np.array([p.height for p in poses])
    distances = abs(centres[:, None] - np.array([other.centre for other in others]))
    ratios = heights[:, None] / np.array([other.height for other in others])
    near = 2 * distances < heights[:, None] / np.maximum(ratios, 1)
    return np.asarray(near & (ratios < 1.6) & (ratios > 1 / 1.6))


def apart_from(poses: Sequence[Pose], others: Sequence[Pose]) -> list[bool]:
    """Return, for each pose, True if it coincides with none of the others."""
    return [not hits for hits in coinciding(poses, others).sum(axis=1).tolist()]


class Place(NamedTuple):
    """Where a number is printed, in shares of the card's width and height."""

    x: float
    y: float
    height: float
    turned: bool = False  # upside down, as in a playing card's far corner

    def flat(self, aspect: float) -> Pose:
        """Return its pose on an upright card that is one unit tall."""
        return Pose(complex(self.x * aspect, self.y), self.height, math.pi * self.turned)

    def is_near(self, other: "Place", aspect: float) -> bool:
        return other.flat(aspect).stands_at(self.flat(aspect))


@dataclass(frozen=True, eq=False)
class Frame:
    """One card in a photo. `quad` starts at the corner that is top left when it is upright."""

    quad: Quad

    @cached_property
    def _matrix(self) -> list[list[float]]:
        rows: list[list[float]] = cv2.getPerspectiveTransform(UNIT_SQUARE, self.quad).tolist()
        return rows

    @cached_property
    def aspect(self) -> float:
        wide, tall = size(self.quad)
        return wide / tall

    @cached_property
    def centre(self) -> complex:
        return self.point(0.5, 0.5)

    def point(self, x: float, y: float) -> complex:
        across, down, depth = (a * x + b * y + c for a, b, c in self._matrix)
        return complex(across, down) / depth

    def pose(self, place: Place) -> Pose:
        """Return the pose, in the photo, of a number that is printed at this place."""
        step, centre = 0.01, self.point(place.x, place.y)
        right = self.point(place.x + step, place.y) - centre
        down = self.point(place.x, place.y + step) - centre
        angle = cmath.phase(right) + math.pi * place.turned
        return Pose(centre, place.height * abs(down) / step, angle)

    def place(self, pose: Pose) -> Place:
        """Return the place, on the card, of a number that is seen with this pose."""
        seen = [pose.centre.real, pose.centre.imag, 1]
        across, down, depth = np.linalg.solve(self._matrix, seen).tolist()
        whole = self.pose(Place(across / depth, down / depth, 1))
        turned = math.cos(pose.angle - whole.angle) < 0
        return Place(across / depth, down / depth, pose.height / whole.height, turned)

    def turned(self, quarters: int) -> "Frame":
        return Frame(np.roll(self.quad, quarters, axis=0))

    def moved(self, start: Pose, end: Pose) -> "Frame":
        """Return the frame moved so that what stood at one pose stands at the other."""
        return Frame(quad_through(end.point(start.locate(complex(*c))) for c in self.quad.tolist()))

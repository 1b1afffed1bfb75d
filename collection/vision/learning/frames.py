"""A card's own coordinates, in which its number is always at the same place."""

import cmath
import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import cv2
import numpy as np
from cv2.typing import MatLike

from collection.vision.digits.spotter import Pose, within
from collection.vision.outlines import quads
from collection.vision.outlines.quads import Quad

UNIT_SQUARE = quads.as_quad([(0, 0), (1, 0), (1, 1), (0, 1)])
# How far a number may be from its place, in its own heights. "N°4" ends sooner than "N°40".
_SLACK = 1.1 + 0.7j
_SIZE_SLACK = 1.28
_STEP = 0.01


class Place(NamedTuple):
    """Where a number is printed, in shares of the card's width and height."""

    x: float
    y: float
    height: float
    turned: bool = False  # upside down, as in a playing card's far corner

    def gap_to(self, other: "Place", aspect: float) -> complex:
        """Across and down, in this number's heights."""
        return complex((other.x - self.x) * aspect, other.y - self.y) / self.height

    def is_near(self, other: "Place", aspect: float) -> bool:
        gap = self.gap_to(other, aspect)
        return self.turned == other.turned and _is_close(gap, self.height, other.height)


def stands_at(pose: Pose, expected: Pose) -> bool:
    """Whether a number is where one was expected, as tall, and the same way up."""
    gap = expected.locate(pose.centre)
    return pose.parallel(expected) and _is_close(gap, pose.height, expected.height)


def _is_close(gap: complex, height: float, other: float) -> bool:
    near = abs(gap.real) < _SLACK.real and abs(gap.imag) < _SLACK.imag
    return near and within(height, other, _SIZE_SLACK)


@dataclass(frozen=True, eq=False)
class Frame:
    """One card in a photo. `quad` starts at the corner that is top left when it is held upright."""

    quad: Quad

    @cached_property
    def _to_photo(self) -> MatLike:
        return cv2.getPerspectiveTransform(UNIT_SQUARE, self.quad)

    @cached_property
    def aspect(self) -> float:
        wide, tall = quads.size(self.quad)
        return wide / tall

    @cached_property
    def centre(self) -> complex:
        return self.point(0.5, 0.5)

    def point(self, x: float, y: float) -> complex:
        across, down, depth = (self._to_photo @ np.array([x, y, 1])).tolist()
        return complex(across, down) / float(depth)

    def holds(self, point: complex) -> bool:
        return quads.holds(self.quad, (point.real, point.imag))

    def pose(self, place: Place) -> Pose:
        centre = self.point(place.x, place.y)
        right = self.point(place.x + _STEP, place.y) - centre
        down = self.point(place.x, place.y + _STEP) - centre
        angle = cmath.phase(right) + math.pi * place.turned
        return Pose(centre, place.height * abs(down) / _STEP, angle)

    def place(self, pose: Pose) -> Place:
        seen = np.array([pose.centre.real, pose.centre.imag, 1])
        across, down, depth = np.linalg.solve(self._to_photo, seen).tolist()
        whole = self.pose(Place(across / depth, down / depth, 1))
        turned = math.cos(pose.angle - whole.angle) < 0
        return Place(across / depth, down / depth, pose.height / whole.height, turned)

    def turned(self, quarters: int) -> "Frame":
        return Frame(np.roll(self.quad, quarters, axis=0))

    def moved(self, start: Pose, end: Pose) -> "Frame":
        """Slid, turned and scaled so that what stood at one pose stands at the other."""
        corners = [end.point(start.locate(complex(x, y))) for x, y in self.quad.tolist()]
        return Frame(quads.as_quad([(corner.real, corner.imag) for corner in corners]))


def plain_frame(aspect: float) -> Frame:
    """A card seen from straight above."""
    return Frame(quads.as_quad(UNIT_SQUARE * (aspect, 1)))

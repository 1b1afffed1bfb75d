"""Tells a card that `deck print` made by the ring of dashes round its number.

The grey level is sampled along many rings, since the number's place and height are known only
roughly and the card may be tilted. On the right ring it rises and falls once for each dash.
"""

import cmath
import math
from functools import cache
from itertools import product

import cv2
import numpy as np
from numpy.typing import NDArray

from collection.art import stand_in as mark

Levels = NDArray[np.float32]
# The patch round the number, and the height of the digits in it, in pixels.
_PATCH, _DIGIT = 128, 18
_SAMPLES_PER_DASH = 4
# The share of the changes along half a ring that the dashes must explain. Another card, a finger
# or glare may hide the other half.
_LEAST_PURITY = 0.7
_WORTH_A_SECOND_LOOK, _SECOND_LOOKS = 0.42, 3
# Dashes are as black as the digits.
_LEAST_CONTRAST = 0.25
_NOISE = 3  # grey levels
# Rays or stripes behind a real card's number would go on beyond the ring.
_BEYOND, _MOST_ECHO = 1.25, 0.5


def is_stand_in(grey: NDArray[np.uint8], centre: tuple[float, float], height: float) -> bool:
    """Whether a card has a stand-in's dashed ring.

    `centre` and `height` are those of a card's own number, in pixels of `grey`.
    """
    patch = _patch(grey, centre, height)
    digits = patch[_PATCH // 2 - _DIGIT :, _PATCH // 2 - _DIGIT :][: 2 * _DIGIT, : 2 * _DIGIT]
    least_swing = _LEAST_CONTRAST * float(np.ptp(digits))
    rough = _purity(patch, _rough_rings(), least_swing)[0].max(axis=1)
    best = [at for at in np.argsort(-rough)[:_SECOND_LOOKS] if rough[at] > _WORTH_A_SECOND_LOOK]
    return any(_is_dashed(patch, _rough_rings()[at] + _nudges(), least_swing) for at in best)


def _is_dashed(patch: Levels, rings: Levels, least_swing: float) -> bool:
    purity, swing = _purity(patch, rings, least_swing)
    middles = rings.mean(axis=1, keepdims=True)
    echo = _waves(patch, middles + (rings - middles) * _BEYOND)[1]
    return bool(((purity > _LEAST_PURITY) & (echo < _MOST_ECHO * swing)).any())


def _patch(grey: NDArray[np.uint8], centre: tuple[float, float], height: float) -> Levels:
    side = max(8, round(height * _PATCH / _DIGIT))
    square = cv2.getRectSubPix(grey, (side, side), centre)
    while len(square) > 1.5 * _PATCH:
        square = cv2.resize(square, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_LINEAR)
    return cv2.resize(square, (_PATCH, _PATCH)).astype(np.float32)


@cache
def _rough_rings() -> Levels:
    radii = [mark.RADIUS * scale for scale in (0.77, 0.88, 1, 1.13, 1.27)]
    return _ellipses(_around(0.22), radii, _around(0.17)) + np.float32((_PATCH - 1) / 2)


@cache
def _nudges() -> Levels:
    """Small moves that fill the gaps between a ring and its rough neighbours."""
    return _ellipses(_around(0.1), [-0.08, 0, 0.08], _around(0.08))


def _around(distance: float) -> list[complex]:
    return [0j, *(cmath.rect(distance, math.tau * at / 6) for at in range(6))]


def _ellipses(centres: list[complex], radii: list[float], squashes: list[complex]) -> Levels:
    """The (x, y) of each one's samples, in pixels of the patch."""
    circle = np.exp(1j * np.linspace(0, math.tau, mark.DASHES * _SAMPLES_PER_DASH, endpoint=False))
    shapes = product(centres, radii, squashes)
    points = np.array([c + r * circle + squash * circle.conjugate() for c, r, squash in shapes])
    return np.asarray(np.stack([points.real, points.imag], axis=-1) * _DIGIT, np.float32)


def _waves(patch: Levels, rings: Levels) -> tuple[Levels, Levels]:
    """For each half of each ring: how far its grey swings in step with the dashes, and in all."""
    levels = np.asarray(cv2.remap(patch, rings, np.empty(0), cv2.INTER_LINEAR), np.float32)
    # Each dash is set against its own gap, so that a shadow across the ring does not count.
    a, b, c, d = (levels[:, at::_SAMPLES_PER_DASH] for at in range(_SAMPLES_PER_DASH))
    cosine, sine, rest = a - c, b - d, (a - b + c - d) / 2
    in_step = np.hypot(cosine @ _arcs(), sine @ _arcs())
    return in_step, np.sqrt((cosine**2 + sine**2 + 2 * rest**2) @ _arcs() + _NOISE**2)


def _purity(patch: Levels, rings: Levels, least_swing: float) -> tuple[Levels, Levels]:
    """The share of the changes that the dashes explain, where they are dark enough; their swing."""
    swing, changes = _waves(patch, rings)
    return (swing / changes) ** 2 * (swing > least_swing), swing


@cache
def _arcs() -> Levels:
    """Multiplying by this averages each half ring: one arc, or two opposite quarters."""
    half = mark.DASHES // 2
    steps = np.subtract.outer(range(mark.DASHES), range(mark.DASHES)) % mark.DASHES
    return (np.hstack([steps < half, steps[:, :half] % half < half // 2]) / half).astype(np.float32)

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

from collection.cards import stand_in_mark as mark

Samples = NDArray[np.float32]

# The patch round the number, and the height of the digits in it, in pixels.
_PATCH, _DIGIT = 112, 20
_SAMPLES_PER_DASH = 6
_SAMPLES = mark.DASHES * _SAMPLES_PER_DASH
# Half the ring is enough: another card, a finger or glare may hide the rest.
_DASHES_NEEDED = mark.DASHES // 2
# The share of the changes along an arc that the dashes must explain.
_LEAST_PURITY = 0.68
# Dashes are as black as the digits.
_LEAST_CONTRAST = 0.3
# Rays behind a real card's number would go on beyond the ring.
_BEYOND, _MOST_ECHO = 1.28, 0.5


def is_stand_in(grey: NDArray[np.uint8], centre: tuple[float, float], height: float) -> bool:
    """`centre` and `height` are those of a card's own number, in pixels of `grey`."""
    return mark_strength(grey, centre, height) > _LEAST_PURITY


def mark_strength(grey: NDArray[np.uint8], centre: tuple[float, float], height: float) -> float:
    """From 0 to 1: how purely the best half ring round the number alternates like the mark."""
    patch = _patch(grey, centre, height)
    swing, purity = _waves(_along(patch, 1))
    echo, _ = _waves(_along(patch, _BEYOND))
    digits = patch[_PATCH // 2 - _DIGIT :, _PATCH // 2 - _DIGIT :][: 2 * _DIGIT, : 2 * _DIGIT]
    dark, light = np.percentile(digits, (4, 96))
    plausible = (swing > _LEAST_CONTRAST * max(light - dark, 10)) & (echo < _MOST_ECHO * swing)
    return float(np.max(purity, where=plausible, initial=0))


def _patch(grey: NDArray[np.uint8], centre: tuple[float, float], height: float) -> Samples:
    side = max(8, round(height * _PATCH / _DIGIT))
    square = cv2.getRectSubPix(grey, (side, side), centre)
    method = cv2.INTER_AREA if side > _PATCH else cv2.INTER_LINEAR
    return cv2.resize(square, (_PATCH, _PATCH), interpolation=method).astype(np.float32)


def _along(patch: Samples, stretch: float) -> Samples:
    """One row of grey levels for each ring."""
    return np.asarray(cv2.remap(patch, _rings(stretch), None, cv2.INTER_LINEAR), np.float32)  # type: ignore[call-overload]


@cache
def _rings(stretch: float) -> Samples:
    circle = np.exp(1j * np.linspace(0, math.tau, _SAMPLES, endpoint=False))
    tilts = [0j, *(cmath.rect(0.12, math.tau * at / 6) for at in range(6))]
    shifts = (-0.2, 0, 0.2)
    rings = [
        complex(x, y) + stretch * scale * mark.RADIUS * (circle + tilt * circle.conjugate())
        for x, y, scale, tilt in product(shifts, shifts, (0.76, 0.87, 1, 1.14, 1.3), tilts)
    ]
    points = np.array(rings) * _DIGIT + (_PATCH - 1) / 2 * (1 + 1j)
    return np.stack([points.real, points.imag], axis=-1).astype(np.float32)


def _waves(rings: Samples) -> tuple[Samples, Samples]:
    """For each half ring: the dashes' swing from black to white, and their share of the changes."""
    dashes = rings.reshape(len(rings), mark.DASHES, _SAMPLES_PER_DASH)
    # Each dash is set against its own gap, so that a shadow across the ring does not count.
    dashes = dashes - dashes.mean(axis=2, keepdims=True)
    wave = np.exp(1j * np.linspace(0, math.tau, _SAMPLES_PER_DASH, endpoint=False))
    count = _DASHES_NEEDED * _SAMPLES_PER_DASH
    amplitude = 2 * np.abs(_over_arcs((dashes * wave).sum(axis=2))) / count
    variance = _over_arcs((dashes**2).sum(axis=2)).real / count
    purity = amplitude**2 / 2 / (variance + 1)
    return (2 * amplitude).astype(np.float32), purity.astype(np.float32)


def _over_arcs(values: NDArray[np.inexact]) -> NDArray[np.complex128]:
    """The sum over each run of neighbouring dashes, all round the ring."""
    totals = np.concatenate([values, values[:, :_DASHES_NEEDED]], axis=1).cumsum(axis=1)
    return np.asarray(totals[:, _DASHES_NEEDED:] - totals[:, :-_DASHES_NEEDED], np.complex128)

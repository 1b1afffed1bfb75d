"""Finds the edges of one card, given its number or roughly where it lies.

That works on a card held in the hand, or lying on a busy cloth, where no threshold parts the two.
"""

import cmath
import math
from collections.abc import Callable
from functools import cache
from itertools import product

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

from collection.vision.outlines import quads
from collection.vision.outlines.finding import LONG_SIDE, LONGEST, SQUAREST, Gradient, strongest
from collection.vision.outlines.quads import Quad

# A card is straightened to this many pixels, with a margin in which its edges are sought.
_SIDE, _MARGIN = 96, 12
# A step that is half an edge, as a share of the deviation of the card's colours.
_HALF_AN_EDGE = 0.1
# What a side loses, as a share of a perfect edge, for lying at the very end of the margin.
_STRAYING = 0.25
# For `outline_round`: a side's slant in radians, the lines tried for each, and the least support.
_MOST_SLANT, _LINES_A_SIDE, _SUPPORTED = 0.22, 5, 0.6
_SHORTEST_LINE, _SAME_LINE = 25, 6
# A card's length, in heights of its number.
_LEAST_LENGTH, _MOST_LENGTH = 2.5, 45


def snapped(colour: MatLike, quad: Quad) -> tuple[Quad, list[float]]:
    """The quad with each side moved onto the best edge nearby, and how plain each is, up to 1."""
    inner = quads.as_quad([(0, 0), (1, 0), (1, 1), (0, 1)]) * _SIDE + _MARGIN
    flatten = cv2.getPerspectiveTransform(quad, inner)
    size = (2 * (_SIDE + 2 * _MARGIN),) * 2
    doubled = np.diag([2, 2, 1]) @ flatten
    flat = cv2.pyrDown(cv2.warpPerspective(colour, doubled, size, borderMode=cv2.BORDER_REPLICATE))
    half_an_edge = _HALF_AN_EDGE * float(flat.std()) + 1
    sides, merits = [], []
    for turn in range(4):
        strip = np.ascontiguousarray(np.rot90(flat, turn)[: 2 * _MARGIN + 1])
        first, last, merit = _top_edge(strip, half_an_edge)
        merits.append(merit)
        ends = [complex(_MARGIN, first), complex(_MARGIN + _SIDE, last)]
        middle = (len(flat) - 1) / 2 * (1 + 1j)
        sides.append([middle + (end - middle) * 1j**turn for end in ends])
    corners = np.array([[_crossing(sides[at - 1], sides[at]) for at in range(4)]], np.float32)
    return quads.as_quad(cv2.perspectiveTransform(corners, np.linalg.inv(flatten))), merits


def _top_edge(strip: MatLike, half_an_edge: float) -> tuple[int, int, float]:
    """The rows at which the best edge along a strip starts and ends, and its merit."""
    down, across = (
        strongest(np.abs(cv2.Sobel(strip, cv2.CV_32F, dx, 1 - dx, scale=1 / 8))) for dx in (0, 1)
    )
    step = np.maximum(down - across, 0)
    ends, rows, columns = _lines()
    merits = (step / (step + half_an_edge))[rows, columns].mean(axis=1)
    merits -= _STRAYING * (((ends - _MARGIN) / _MARGIN) ** 2).mean(axis=1)
    first, last = ends[merits.argmax()].tolist()
    return first, last, float(merits.max())


@cache
def _lines() -> tuple[NDArray[np.intp], NDArray[np.intp], NDArray[np.intp]]:
    every = product(range(2 * _MARGIN + 1), repeat=2)
    ends = np.array([pair for pair in every if abs(pair[0] - pair[1]) <= _MARGIN])
    along = np.linspace(0.06, 0.94, 28)
    rows = np.rint(ends[:, :1] * (1 - along) + ends[:, 1:] * along).astype(np.intp)
    return ends, rows, np.rint(_MARGIN + along * _SIDE).astype(np.intp)


def _crossing(one: list[complex], other: list[complex]) -> tuple[float, float]:
    along, across = one[1] - one[0], other[1] - other[0]
    share = ((other[0] - one[0]) / across).imag / (along / across).imag
    point = one[0] + share * along
    return point.real, point.imag


def outline_round(
    colour: MatLike, centre: complex, height: float, angle: float, may_be: Callable[[Quad], bool]
) -> Quad | None:
    """The upright outline of the card with a number there, from the photo's straight lines."""
    shrink = LONG_SIDE / max(colour.shape[:2])
    if min(colour.shape[:2]) * shrink < _SHORTEST_LINE:
        return None
    small = cv2.resize(colour, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
    gradient = Gradient(cv2.GaussianBlur(small, (3, 3), 0))
    found = [cv2.createLineSegmentDetector().detect(plane)[0] for plane in cv2.split(small)[::2]]
    lines = [line for some in found if some is not None for line in some.reshape(-1, 4).tolist()]
    segments = [[complex(*line[:2]), complex(*line[2:])] for line in lines]
    centre, height = centre * shrink, height * shrink
    directions = [cmath.rect(1, angle) * 1j**turn for turn in range(4)]
    best, outline = 0.0, None
    for sides in product(*(_sides(segments, centre, height, each) for each in directions)):
        quad = quads.as_quad([_crossing(sides[at - 1], sides[at]) for at in range(4)])
        short, long = sorted(quads.size(quad))
        if SQUAREST < long / short < LONGEST and _LEAST_LENGTH < long / height < _MOST_LENGTH:
            support = gradient.support(quad)
            merit = math.prod(support) * long * short
            if min(support) > _SUPPORTED and merit > best and may_be(quads.as_quad(quad / shrink)):
                best, outline = merit, quads.as_quad(quad / shrink)
    return outline


def _sides(
    segments: list[list[complex]], centre: complex, height: float, along: complex
) -> list[list[complex]]:
    """The longest lines that run this way and pass above the number, as seen running along them."""
    seen = [[(end - centre) / along for end in segment] for segment in segments]
    lines: list[list[complex]] = []
    for start, end in sorted(seen, key=lambda ends: -abs(ends[1] - ends[0])):
        run = end - start
        if abs(run) < _SHORTEST_LINE or abs(run.imag) > _MOST_SLANT * abs(run.real):
            continue
        above = -(start.imag - start.real * run.imag / run.real)
        known = any(abs(((start - a) / (b - a)).imag) * abs(b - a) < _SAME_LINE for a, b in lines)
        if above > height / 2 and not known:
            lines.append([start, end])
    return [[centre + end * along for end in line] for line in lines[:_LINES_A_SIDE]]

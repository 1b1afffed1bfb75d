"""Closed curves in a 100 × 100 box, y downwards, which a PDF and a browser both draw.

An outline is a start point, then three points for each cubic Bézier curve. Solid outlines run
clockwise and holes the other way, for the non-zero fill rule.
"""

import cmath
import math
import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

Outline = tuple[complex, ...]

MIDDLE = 50 + 50j
# The control points' distance that makes four curves into a circle.
_KAPPA = 0.5523


def path(steps: str) -> Outline:
    """Return the outline that SVG's absolute `M`, `L` and `C` commands draw."""
    points: list[complex] = []
    for command, numbers in re.findall(r"([MLC])([^MLC]+)", steps):
        given = [complex(*map(float, pair.split(","))) for pair in numbers.split()]
        if command == "L":
            for point in given:
                points += (points[-1], point, point)
        else:
            points += given
    return _clockwise(points)


def polygon(corners: Iterable[complex]) -> Outline:
    points = list(corners)
    return _clockwise([points[0], *(p for a, b in pairwise(points) for p in (a, b, b))])


def box(left: float, top: float, right: float, bottom: float) -> Outline:
    return path(f"M{left},{top} L{right},{top} {right},{bottom} {left},{bottom}")


def oval(x: float, y: float, across: float, down: float | None = None) -> Outline:
    quarter = (1 + _KAPPA * 1j, _KAPPA + 1j, 1j)
    unit = [1, *(point * 1j**turn for turn in range(4) for point in quarter)]
    return tuple(complex(x + p.real * across, y + p.imag * (down or across)) for p in unit)


def star(branches: int, outer: float, inner: float, centre: complex = MIDDLE) -> Outline:
    return polygon(
        centre - 1j * cmath.rect(inner if at % 2 else outer, math.pi * at / branches)
        for at in range(2 * branches)
    )


def hole(outline: Outline) -> Outline:
    return outline[::-1]


def turned(degrees: float, *outlines: Outline) -> Iterator[Outline]:
    turn = cmath.rect(1, math.radians(degrees))
    return (tuple(MIDDLE + (point - MIDDLE) * turn for point in each) for each in outlines)


def all_round(times: int, outline: Outline) -> Iterator[Outline]:
    return (copy for at in range(times) for copy in turned(360 * at / times, outline))


def with_mirror(*outlines: Outline) -> Iterator[Outline]:
    for outline in outlines:
        yield outline
        yield tuple(100 - point.conjugate() for point in reversed(outline))


def svg_path(outlines: Iterable[Outline]) -> str:
    def pairs(points: Outline) -> str:
        return " ".join(f"{round(p.real, 1):g},{round(p.imag, 1):g}" for p in points)

    return "".join(f"M{pairs(outline[:1])}C{pairs(outline[1:])}Z" for outline in outlines)


def _clockwise(points: list[complex]) -> Outline:
    area = sum((a.conjugate() * b).imag for a, b in pairwise([*points, points[0]]))
    return tuple(points if area > 0 else reversed(points))

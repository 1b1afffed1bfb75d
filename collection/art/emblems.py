"""The 24 emblems: things that a young child can name, each with a silhouette of its own.

An emblem is a set of closed outlines in a 100 × 100 box, y downwards, which a PDF and a browser
both draw. An outline is a start point, then three points for each cubic Bézier curve. Solid
outlines run clockwise and holes the other way, for the non-zero fill rule.
"""

import cmath
import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from collection.core.catalog import Catalog, Family, Triple
from collection.core.language import N_, _

Outline = tuple[complex, ...]

_MIDDLE = 50 + 50j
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


def box(left: float, top: float, right: float, bottom: float) -> Outline:
    return path(f"M{left},{top} L{right},{top} {right},{bottom} {left},{bottom}")


def oval(x: float, y: float, across: float, down: float | None = None) -> Outline:
    quarter = (1 + _KAPPA * 1j, _KAPPA + 1j, 1j)
    unit = [1, *(point * 1j**turn for turn in range(4) for point in quarter)]
    return tuple(complex(x + p.real * across, y + p.imag * (down or across)) for p in unit)


def star(branches: int, outer: float, inner: float, centre: complex) -> Outline:
    corners = [
        centre - 1j * cmath.rect(inner if at % 2 else outer, math.pi * at / branches)
        for at in range(2 * branches)
    ]
    return _clockwise([corners[0], *(point for a, b in pairwise(corners) for point in (a, b, b))])


def hole(outline: Outline) -> Outline:
    return outline[::-1]


def turned(degrees: float, *outlines: Outline) -> Iterator[Outline]:
    turn = cmath.rect(1, math.radians(degrees))
    return (tuple(_MIDDLE + (point - _MIDDLE) * turn for point in each) for each in outlines)


def all_round(times: int, outline: Outline) -> Iterator[Outline]:
    return (copy for at in range(times) for copy in turned(360 * at / times, outline))


def with_mirror(*outlines: Outline) -> Iterator[Outline]:
    for outline in outlines:
        yield outline
        yield tuple(100 - point.conjugate() for point in reversed(outline))


def _clockwise(points: list[complex]) -> Outline:
    area = sum((a.conjugate() * b).imag for a, b in pairwise([*points, points[0]]))
    return tuple(points if area > 0 else reversed(points))


# In the order of the assumed families, whose display colours they suit.
_SHAPES: dict[str, tuple[Outline, ...]] = {
    N_("heart"): (
        path("M50,92 C26,72 4,56 4,34 C4,8 40,2 50,28 C60,2 96,8 96,34 C96,56 74,72 50,92"),
    ),
    N_("raindrop"): (
        path("M50,2 C60,24 83,44 83,65 C83,84 68,97 50,97 C32,97 17,84 17,65 C17,44 40,24 50,2"),
        hole(path("M28,62 C26,77 36,87 49,87 C40,81 32,74 28,62")),
    ),
    N_("fir tree"): (
        path("M50,2 L72,30 61,30 83,56 69,56 93,83 7,83 31,56 17,56 39,30 28,30"),
        box(42, 80, 58, 98),
    ),
    N_("planet"): (
        *turned(
            -22,
            path("M20,51 C19,11 81,11 80,51 C62,57 38,57 20,51"),
            path("M26,68 C40,71 60,71 74,68 C62,85 38,85 26,68"),
            path(
                "M17,38 C5,42 -2,46 -2,51 C-2,71 102,71 102,51 C102,46 95,42 83,38 L84,44 "
                "C90,46 92,48 92,50 C92,62 8,62 8,50 C8,48 10,46 16,44"
            ),
        ),
    ),
    N_("star"): (star(5, 51, 22, 50 + 54j),),
    N_("sun"): (oval(50, 50, 24), *all_round(10, path("M50,0 L57.5,21 42.5,21"))),
    N_("flower"): (
        *all_round(5, path("M43,36 C16,14 38,2 50,2 C62,2 84,14 57,36 C53,34 47,34 43,36")),
        oval(50, 50, 11),
    ),
    N_("fish"): (
        path("M2,50 C16,20 54,16 74,43 L98,25 C92,42 92,58 98,75 L74,57 C54,84 16,80 2,50"),
        hole(oval(22, 45, 4.5)),
        hole(path("M33,34 C43,44 43,56 33,66 C38,56 38,44 33,34")),
    ),
    N_("mushroom"): (
        path("M4,54 C4,-10 96,-10 96,54 C96,60 4,60 4,54"),
        path("M38,62 L62,62 C63,74 69,82 68,90 C66,98 34,98 32,90 C31,82 37,74 38,62"),
        hole(oval(27, 38, 8)),
        hole(oval(51, 23, 7)),
        hole(oval(72, 40, 9)),
    ),
    N_("cloud"): (
        oval(20, 61, 19),
        oval(44, 42, 25),
        oval(69, 48, 17),
        oval(82, 63, 17),
        box(20, 55, 82, 80),
    ),
    N_("anchor"): (
        oval(50, 14, 12),
        hole(oval(50, 14, 5)),
        box(45, 23, 55, 88),
        box(29, 32, 71, 41),
        *with_mirror(path("M50,98 C36,90 20,90 12,72 L4,76 7,52 29,64 21,68 C28,80 38,82 50,82")),
    ),
    N_("apple"): (
        path("M50,32 C28,18 9,32 10,56 C11,80 30,104 50,93 C70,104 89,80 90,56 C91,32 72,18 50,32"),
        path("M53,23 C53,9 63,2 77,3 C77,16 67,24 53,23"),
        path("M47,35 C47,24 44,17 38,11 L43,7 C50,15 52,24 52,35"),
        hole(path("M31,38 C18,44 17,60 24,71 C23,58 25,47 31,38")),
    ),
    N_("umbrella"): (
        path(
            "M2,53 C6,-5 94,-5 98,53 C90,45 80,45 74,53 C66,45 58,45 50,53 "
            "C42,45 34,45 26,53 C20,45 10,45 2,53"
        ),
        path("M46,44 L54,44 54,82 C54,103 22,103 22,81 L30,81 C30,92 46,92 46,82"),
        oval(50, 8, 3.5, 7),
    ),
    N_("boat"): (
        path("M3,72 L97,72 C93,83 86,90 78,95 L22,95 C14,90 7,83 3,72"),
        path("M48,2 C72,18 86,42 88,66 L48,66"),
        path("M42,18 L42,66 10,66"),
    ),
    N_("crown"): (
        path("M16,72 L8,30 32,50 50,19 68,50 92,30 84,72"),
        box(16, 77, 84, 89),
        *with_mirror(oval(8, 28, 7)),
        oval(50, 17, 8),
    ),
    N_("robot"): (
        box(16, 30, 84, 92),
        box(47, 12, 53, 32),
        oval(50, 10, 8),
        *with_mirror(box(3, 48, 12, 72), hole(oval(35, 52, 9)), oval(35, 52, 3.5)),
        hole(box(32, 72, 68, 81)),
    ),
    N_("butterfly"): (
        oval(50, 57, 4.5, 27),
        *with_mirror(
            path("M44,52 C42,26 18,8 5,15 C-4,26 6,56 44,52"),
            path("M44,56 C16,54 6,72 15,85 C28,96 44,80 44,56"),
            path("M49,34 L37,12 40,10 51,32"),
            hole(oval(20, 32, 6.5)),
        ),
    ),
    N_("mountain"): (
        path("M0,88 L38,10 62,56 74,38 100,88"),
        hole(path("M38,23 L50,46 43,42 38,50 33,42 27,46")),
    ),
    N_("house"): (
        path("M50,5 L98,49 85,49 85,94 59,94 59,62 41,62 41,94 15,94 15,49 2,49"),
        box(68, 12, 80, 36),
        hole(oval(50, 40, 8)),
    ),
    N_("cat"): (
        path("M12,6 L36,25 C45,22 55,22 64,25 L88,6 89,44 C102,76 76,93 50,93 C24,93 -2,76 11,44"),
        *with_mirror(
            hole(path("M21,50 C27,42 39,44 42,56 C34,61 23,59 21,50")), oval(32, 52, 2.2, 6)
        ),
        hole(path("M43,67 L57,67 50,76")),
    ),
    N_("rocket"): (
        *turned(
            45,
            path("M50,-10 C72,10 72,44 64,72 L36,72 C28,44 28,10 50,-10"),
            *with_mirror(path("M30,46 L33,72 17,86 C14,68 18,56 30,46")),
            path("M41,77 L59,77 C60,90 55,98 50,108 C45,98 40,90 41,77"),
            hole(oval(50, 28, 8.5)),
        ),
    ),
    N_("moon"): (
        path("M52,4 C22,3 5,26 5,50 C5,76 26,96 52,96 C72,96 88,84 95,66 C56,88 18,42 52,4"),
    ),
    N_("key"): (
        *turned(
            -45,
            oval(15, 50, 23),
            hole(oval(13, 50, 10)),
            path("M34,44 L106,44 106,74 96,74 96,56 88,56 88,70 78,70 78,56 34,56"),
        ),
    ),
    N_("snowflake"): tuple(
        all_round(
            6, path("M46,50 L46,28 33,16 38,10 46,17 46,1 54,1 54,17 62,10 67,16 54,28 54,50")
        )
    ),
}


@dataclass(frozen=True)
class Emblem:
    key: str  # its English name

    @property
    def name(self) -> str:
        return _(self.key)

    @property
    def outlines(self) -> tuple[Outline, ...]:
        return _SHAPES[self.key]

    @property
    def svg_path(self) -> str:
        """The `d` of one `<path>`, in a `viewBox` of `0 0 100 100`."""

        def pairs(points: Outline) -> str:
            return " ".join(f"{round(p.real, 1):g},{round(p.imag, 1):g}" for p in points)

        return "".join(f"M{pairs(each[:1])}C{pairs(each[1:])}Z" for each in self.outlines)


EMBLEMS = tuple(map(Emblem, _SHAPES))


def emblems_of(catalog: Catalog, families: Iterable[Family] | None = None) -> dict[Triple, Emblem]:
    """Return a different emblem for each of these families, or of the catalog's.

    A family that the catalog knows has the same emblem in every deck.
    """
    known = _assign([family.cards for family in catalog.families], {})
    if families is None:
        return known
    wanted = sorted({family.cards for family in families})
    return _assign(wanted, {cards: known[cards] for cards in wanted if cards in known})


def _assign(families: list[Triple], settled: dict[Triple, Emblem]) -> dict[Triple, Emblem]:
    """Give each family an emblem. Runs of three choose first, so that theirs never changes."""
    emblems = dict(settled)
    for cards in sorted(families, key=lambda cards: len(set(_usual(cards))) > 1):
        if cards not in emblems:
            taken = set(emblems.values())
            emblems[cards] = next(e for e in (*_usual(cards), *EMBLEMS) if e not in taken)
    return emblems


def _usual(cards: Triple) -> list[Emblem]:
    return [EMBLEMS[(card - 1) // 3] for card in cards]

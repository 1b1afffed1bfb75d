"""Find the edges of cards, whatever is printed on them.

`find_outlines` parts cards from the table by thresholds. `snapped` and `traced` start from one
card's number, and so work on a card that is held in the hand or lies on a busy cloth.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import product

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

from collection.vision import geometry
from collection.vision.geometry import Pose, Quad
from collection.vision.photos import Photo

LONG_SIDE = 640
# Shares of the photo that one card may cover.
SMALLEST, LARGEST = 0.005, 0.7
# Nobody photographs a card as a speck: a small lone rectangle is something else.
LEAST_IN_ALL = 0.02
# Length over width, as seen from a phone that is held askew.
SQUAREST, LONGEST = 1.15, 1.9
# A step of about 8 grey levels, as a Sobel filter sees it after smoothing.
FAINTEST_EDGE = 16
_SQUARE = geometry.rectangle(32, 32)
_ALONG = np.linspace(0.1, 0.9, 16, dtype=np.float32)[None, :, None, None]
_ACROSS = np.array([-1.5, 0, 1.5], np.float32)[None, None, :, None]

# A card is straightened to this many pixels, with a margin in which its edges are sought.
_SIDE, _MARGIN = 96, 12
# A step that is half an edge, as a share of the deviation of the card's colours.
_HALF_AN_EDGE = 0.1
# What a side loses, as a share of a perfect edge, for lying at the very end of the margin.
_STRAYING = 0.25
# For `traced`: a side's slant in radians, the lines tried for each, and the least support.
_MOST_SLANT, _LINES_A_SIDE, _SUPPORTED = 0.22, 5, 0.6
_SHORTEST_LINE, _SAME_LINE = 25, 6
# A card's length, in heights of its number.
_LEAST_LENGTH, _MOST_LENGTH = 2.5, 45
# How plain three sides of a frame must be to count as a card's edges.
_AN_EDGE = 0.4


@dataclass(frozen=True, eq=False)
class _Candidate:
    quad: Quad
    area: float
    support: float


class Gradient:
    def __init__(self, colour: MatLike) -> None:
        self.x = cv2.Sobel(colour, cv2.CV_16S, 1, 0)
        self.y = cv2.Sobel(colour, cv2.CV_16S, 0, 1)
        self.strength = strongest(cv2.add(cv2.convertScaleAbs(self.x), cv2.convertScaleAbs(self.y)))

    def is_printed(self, quad: Quad) -> bool:
        """Return True if it has anything in its middle, unlike a brick or a square of cloth."""
        middle = quad.mean(axis=0)
        inner = geometry.as_quad(middle + 0.7 * (quad - middle))
        to_square = cv2.getPerspectiveTransform(inner, _SQUARE)
        inside = cv2.warpPerspective(self.strength, to_square, (32, 32), flags=cv2.INTER_NEAREST)
        return bool((inside > 3 * FAINTEST_EDGE).mean() > 0.03)

    def support(self, quad: Quad) -> list[float]:
        """Return, for each side, the share of its length that lies on an edge of its direction."""
        sides = geometry.sides(quad)[:, None, None]
        along = sides / np.linalg.norm(sides, axis=-1, keepdims=True)
        normal = along[..., ::-1] * (1, -1)
        points = np.rint(quad[:, None, None] + sides * _ALONG + normal * _ACROSS).astype(int)
        columns = points[..., 0].clip(0, self.x.shape[1] - 1)
        rows = points[..., 1].clip(0, self.x.shape[0] - 1)
        x, y = self.x[rows, columns], self.y[rows, columns]
        step = np.abs(x * normal[..., :1] + y * normal[..., 1:]).max(axis=-1)
        slant = np.abs(x * along[..., :1] + y * along[..., 1:]).max(axis=-1)
        on_edge = (step > FAINTEST_EDGE) & (step > 2.5 * slant)
        return list(on_edge.any(axis=2).mean(axis=1))


def find_outlines(photo: Photo) -> list[Quad]:
    """Return the outlines of cards, in pixels of `photo.grey`."""
    colour = photo.colour
    shrink = LONG_SIDE / max(colour.shape[:2])
    if min(colour.shape[:2]) * shrink < 16:
        return []
    small = cv2.GaussianBlur(cv2.resize(colour, None, fx=shrink, fy=shrink), (3, 3), 0)
    gradient = Gradient(small)
    candidates = list(_candidates(small, gradient))
    cards = _of_one_size(_outermost(candidates))
    if sum(card.area for card in cards) < LEAST_IN_ALL * small.shape[0] * small.shape[1]:
        return []
    return [geometry.as_quad(card.quad / shrink / photo.colours.scale) for card in cards]


def _masks(colour: MatLike, gradient: Gradient) -> Iterator[MatLike]:
    """Yield several ways to part cards from table, since no one cut suits every photo."""
    red, green, blue = cv2.split(colour)
    whiteness, brightness = cv2.min(cv2.min(red, green), blue), strongest(colour)
    rim = np.concatenate([colour[0], colour[-1], colour[:, 0], colour[:, -1]])
    table = (*np.median(rim, axis=0).tolist(), 0)
    unlike_table = strongest(cv2.absdiff(colour, table))  # type: ignore[call-overload]
    for channel, levels in (
        (whiteness, (60, 100, 140, 180)),
        (brightness, (40,)),
        (unlike_table, (14, 36)),
        (gradient.strength, (24, 70)),
    ):
        for level in levels:
            yield cv2.threshold(channel, level, 255, cv2.THRESH_BINARY)[1]
    # These two follow the light, across shadows and glare.
    for channel, offset in ((whiteness, -6), (brightness, 6)):
        yield cv2.adaptiveThreshold(
            channel, 255, cv2.ADAPTIVE_THRESH_MEAN_C, cv2.THRESH_BINARY, 25, offset
        )


def strongest(colour: MatLike) -> MatLike:
    """Return the greatest of three channels, many times faster than NumPy finds it."""
    first, second, third = cv2.split(colour)
    return cv2.max(cv2.max(first, second), third)


def _candidates(colour: MatLike, gradient: Gradient) -> Iterator[_Candidate]:
    height, width = colour.shape[:2]
    least, most = SMALLEST * height * width, LARGEST * height * width
    tried = set()
    for mask in _masks(colour, gradient):
        for contour in cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
            if len(contour) < 4 or cv2.contourArea(contour) < least / 2:
                continue
            x, y, wide, tall = cv2.boundingRect(contour)
            place = (x // 3, y // 3, (x + wide) // 3, (y + tall) // 3)
            at_borders = (x == 0) + (y == 0) + (x + wide == width) + (y + tall == height)
            if place in tried or at_borders > 1:
                continue
            quad = _card_shape(contour)
            if quad is not None and least < geometry.area(quad) < most:
                support = gradient.support(quad)
                if sum(support) >= 3.2 and sorted(support)[1] >= 0.7 and gradient.is_printed(quad):
                    tried.add(place)
                    yield _Candidate(quad, geometry.area(quad), sum(support) / 4)


def _card_shape(contour: MatLike) -> Quad | None:
    hull = cv2.convexHull(contour)
    _, (wide, tall), _ = cv2.minAreaRect(hull)
    filled = cv2.contourArea(hull)
    if len(hull) < 4 or filled < 0.75 * wide * tall or max(wide, tall) > 2.2 * min(wide, tall):
        return None
    quad = geometry.as_quad(cv2.approxPolyN(hull, 4))
    sides = geometry.sides(quad)
    lengths = np.hypot(*sides.T)
    if filled < 0.94 * geometry.area(quad) or (lengths < 0.7 * lengths[[2, 3, 0, 1]]).any():
        return None
    short, long = sorted(geometry.size(quad))
    squared = geometry.area(quad) > 0.9 * short * long
    return quad if squared and long <= LONGEST * short else None


def _outermost(candidates: list[_Candidate]) -> list[_Candidate]:
    """Return the candidates, less frames printed on a card and blocks of cards."""
    distinct: list[_Candidate] = []
    for each in sorted(candidates, key=lambda each: -each.area * each.support):
        if not any(_same(each, other) for other in distinct):
            distinct.append(each)
    cards: list[_Candidate] = []
    for each in distinct:
        hidden = sum(geometry.shared_area(each.quad, card.quad) for card in cards)
        if hidden < 0.5 * each.area and not _holds_cards(each, distinct):
            cards.append(each)
    return cards


def _same(one: _Candidate, other: _Candidate) -> bool:
    larger = max(one.area, other.area)
    if min(one.area, other.area) < 0.7 * larger:
        return False
    return geometry.shared_area(one.quad, other.quad) > 0.7 * larger


def _holds_cards(outer: _Candidate, others: list[_Candidate]) -> bool:
    inside = [
        each
        for each in others
        if each.area < 0.55 * outer.area
        and geometry.shared_area(each.quad, outer.quad) > 0.9 * each.area
    ]
    if not inside:
        return False
    largest = max(each.area for each in inside)
    alike = [each.area for each in inside if each.area > 0.75 * largest]
    return len(alike) >= 2 and sum(alike) > 0.7 * outer.area


def _of_one_size(cards: list[_Candidate]) -> list[_Candidate]:
    """Return the cards of about the size that covers most of the photo."""
    groups = [[each for each in cards if 0.45 < each.area / card.area < 2.2] for card in cards]
    return max(groups, key=lambda group: sum(each.area**0.5 for each in group), default=[])


def snapped(photo: Photo, quad: Quad) -> tuple[Quad, bool]:
    """Move each side onto the best edge nearby, and say whether three of those edges are plain."""
    flat = photo.colours.straighten(quad, (_SIDE, _SIDE), _MARGIN)
    middle_of_card = flat[2 * _MARGIN : -2 * _MARGIN, 2 * _MARGIN : -2 * _MARGIN]
    half_an_edge = _HALF_AN_EDGE * float(middle_of_card.std()) + 1
    sides, merits = [], []
    for turn in range(4):
        strip = np.ascontiguousarray(np.rot90(flat, turn)[: 2 * _MARGIN + 1])
        first, last, merit = _top_edge(strip, half_an_edge)
        # Beyond the photo, its last pixels are drawn out into streaks that pass for edges.
        in_sight = photo.greys.holds(complex(*(quad[turn] + quad[turn - 3]) / 2))
        merits.append(merit if in_sight else 0)
        ends = [complex(_MARGIN, first), complex(_MARGIN + _SIDE, last)]
        middle = (len(flat) - 1) / 2 * (1 + 1j)
        sides.append([middle + (end - middle) * 1j**turn for end in ends])
    corners = np.array([[_crossing(sides[at - 1], sides[at]) for at in range(4)]], np.float32)
    inner = geometry.rectangle(_SIDE, _SIDE) + _MARGIN - 0.5
    moved = cv2.perspectiveTransform(corners, cv2.getPerspectiveTransform(inner, quad))
    return geometry.as_quad(moved), sorted(merits)[1] > _AN_EDGE


def _top_edge(strip: MatLike, half_an_edge: float) -> tuple[int, int, float]:
    """Return the rows at which the best edge along a strip starts and ends, and its merit."""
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


def traced(photo: Photo, number: Pose, may_be: Callable[[Quad], bool]) -> Quad | None:
    """Return the upright outline of the card with this number, from the photo's straight lines."""
    shrink = LONG_SIDE / max(photo.colour.shape[:2])
    if min(photo.colour.shape[:2]) * shrink < _SHORTEST_LINE:
        return None
    small = cv2.resize(photo.colour, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
    shrink *= photo.colours.scale
    seen = Pose(number.centre * shrink, number.height * shrink, number.angle)
    # A pale card on a pale table may differ from it by its hue alone.
    grey = cv2.cvtColor(cv2.cvtColor(small, cv2.COLOR_RGB2GRAY), cv2.COLOR_GRAY2RGB)
    for picture in (
        small,
        cv2.addWeighted(
            cv2.GaussianBlur(small, (0, 0), 1), 5, cv2.GaussianBlur(grey, (0, 0), 1), -4, 0
        ),
    ):
        for quad in _traced_quads(picture, seen):
            if may_be(outline := geometry.as_quad(quad / shrink)):
                return outline
    return None


def _traced_quads(picture: MatLike, number: Pose) -> list[Quad]:
    """Return the card-shaped quadrilaterals of lines round a number, the best first."""
    gradient = Gradient(cv2.GaussianBlur(picture, (3, 3), 0))
    found = [cv2.createLineSegmentDetector().detect(plane)[0] for plane in cv2.split(picture)[::2]]
    lines = [line for some in found if some is not None for line in some.reshape(-1, 4).tolist()]
    segments = [[complex(*line[:2]), complex(*line[2:])] for line in lines]
    directions = [number.forward * 1j**turn for turn in range(4)]
    ranked = []
    for sides in product(*(_sides(segments, number.centre, number.height, d) for d in directions)):
        quad = geometry.as_quad([_crossing(sides[at - 1], sides[at]) for at in range(4)])
        short, long = sorted(geometry.size(quad))
        if long < LONGEST * short and _LEAST_LENGTH < long / number.height < _MOST_LENGTH:
            support = gradient.support(quad)
            # A square is more often a card less its banner than a whole card.
            merit = math.prod(support) * long * short * (1 if long > SQUAREST * short else 0.7)
            ranked += [(merit, quad)] * bool(min(support) > _SUPPORTED)
    return [quad for _, quad in sorted(ranked, key=lambda each: -each[0])]


def _sides(
    segments: list[list[complex]], centre: complex, height: float, along: complex
) -> list[list[complex]]:
    """Return the longest lines that run this way, with the number on their right-hand side."""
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


def is_a_panel(part: Quad, card: Quad) -> bool:
    """Return True if an outline is one end of its card, less a straight band at the other.

    A line of the table, which may be taken for the card's end, is seldom so square to it.
    """
    gaps = np.linalg.norm(part[:, None] - card, axis=-1).min(axis=1) / max(geometry.size(card))
    _, shared, lacking, also_lacking = sorted(gaps.tolist())
    square = max(shared, also_lacking - lacking) < 0.03
    return bool(square) and 0.55 < geometry.area(part) / geometry.area(card) < 0.9

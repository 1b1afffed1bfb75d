"""Finds the outlines of cards, whatever is printed on them.

Outlines never decide which card is added: they show a card, and count those that were not read.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np
from cv2.typing import MatLike

from collection.vision.outlines import quads
from collection.vision.outlines.quads import Quad

LONG_SIDE = 640
# Shares of the photo that one card may cover.
SMALLEST, LARGEST = 0.005, 0.7
# Nobody photographs a card as a speck: a small lone rectangle is something else.
LEAST_IN_ALL = 0.02
# Length over width, as seen from a phone that is held askew.
SQUAREST, LONGEST = 1.15, 1.9
# A step of about 8 grey levels, as a Sobel filter sees it after smoothing.
FAINTEST_EDGE = 16
_SQUARE = quads.as_quad([(0, 0), (32, 0), (32, 32), (0, 32)])
_ALONG = np.linspace(0.1, 0.9, 16, dtype=np.float32)[None, :, None, None]
_ACROSS = np.array([-1.5, 0, 1.5], np.float32)[None, None, :, None]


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
        """Whether it has anything in its middle, unlike a tile, a brick or a square of cloth."""
        middle = quad.mean(axis=0)
        inner = quads.as_quad(middle + 0.7 * (quad - middle))
        to_square = cv2.getPerspectiveTransform(inner, _SQUARE)
        inside = cv2.warpPerspective(self.strength, to_square, (32, 32), flags=cv2.INTER_NEAREST)
        return bool((inside > 3 * FAINTEST_EDGE).mean() > 0.03)

    def support(self, quad: Quad) -> list[float]:
        """For each side, the share of its length that lies on an edge of the same direction."""
        sides = quads.edges(quad)[:, None, None]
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


def find_outlines(colour: MatLike) -> list[Quad]:
    """The cards in a colour picture, in its pixels."""
    shrink = LONG_SIDE / max(colour.shape[:2])
    if min(colour.shape[:2]) * shrink < 16:
        return []
    small = cv2.GaussianBlur(cv2.resize(colour, None, fx=shrink, fy=shrink), (3, 3), 0)
    gradient = Gradient(small)
    candidates = list(_candidates(small, gradient))
    cards = _of_one_size(_outermost(candidates))
    if sum(card.area for card in cards) < LEAST_IN_ALL * small.shape[0] * small.shape[1]:
        return []
    return [quads.as_quad(card.quad / shrink) for card in cards]


def _masks(colour: MatLike, gradient: Gradient) -> Iterator[MatLike]:
    """Several ways to part cards from table, since no one cut suits every photo."""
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
    """The greatest of three channels, many times faster than NumPy finds it."""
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
            if quad is not None and least < quads.area(quad) < most:
                support = gradient.support(quad)
                if sum(support) >= 3.2 and sorted(support)[1] >= 0.7 and gradient.is_printed(quad):
                    tried.add(place)
                    yield _Candidate(quad, quads.area(quad), sum(support) / 4)


def _card_shape(contour: MatLike) -> Quad | None:
    hull = cv2.convexHull(contour)
    _, (wide, tall), _ = cv2.minAreaRect(hull)
    filled = cv2.contourArea(hull)
    if len(hull) < 4 or filled < 0.75 * wide * tall or max(wide, tall) > 2.2 * min(wide, tall):
        return None
    quad = quads.as_quad(cv2.approxPolyN(hull, 4))
    sides = quads.edges(quad)
    lengths = np.hypot(*sides.T)
    if filled < 0.94 * quads.area(quad) or (lengths < 0.7 * lengths[[2, 3, 0, 1]]).any():
        return None
    short, long = sorted(quads.size(quad))
    squared = quads.area(quad) > 0.9 * short * long
    # From a low angle a card looks square, but then its far side is plainly the shorter.
    tapers = (lengths < 0.85 * lengths[[2, 3, 0, 1]]).any()
    return quad if squared and (1 if tapers else SQUAREST) <= long / short <= LONGEST else None


def _outermost(candidates: list[_Candidate]) -> list[_Candidate]:
    """The candidates, less frames printed on a card and blocks of cards."""
    distinct: list[_Candidate] = []
    for each in sorted(candidates, key=lambda each: -each.area * each.support):
        if not any(_same(each, other) for other in distinct):
            distinct.append(each)
    cards: list[_Candidate] = []
    for each in distinct:
        hidden = sum(quads.shared_area(each.quad, card.quad) for card in cards)
        if hidden < 0.5 * each.area and not _holds_cards(each, distinct):
            cards.append(each)
    return cards


def _same(one: _Candidate, other: _Candidate) -> bool:
    larger = max(one.area, other.area)
    if min(one.area, other.area) < 0.7 * larger:
        return False
    return quads.shared_area(one.quad, other.quad) > 0.7 * larger


def _holds_cards(outer: _Candidate, others: list[_Candidate]) -> bool:
    inside = [
        each
        for each in others
        if each.area < 0.55 * outer.area
        and quads.shared_area(each.quad, outer.quad) > 0.9 * each.area
    ]
    if not inside:
        return False
    largest = max(each.area for each in inside)
    alike = [each.area for each in inside if each.area > 0.75 * largest]
    return len(alike) >= 2 and sum(alike) > 0.7 * outer.area


def _of_one_size(cards: list[_Candidate]) -> list[_Candidate]:
    """The cards of about the size that covers most of the photo."""
    groups = [[each for each in cards if 0.45 < each.area / card.area < 2.2] for card in cards]
    return max(groups, key=lambda group: sum(each.area**0.5 for each in group), default=[])

"""What tells a set's cards from any others, whatever their colour and artwork.

That is the shape of the banner, and the edges that all the cards share.
"""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from cv2.typing import MatLike

from collection.scanner.digits.inputs import Floats
from collection.scanner.learning.frames import UNIT_SQUARE, Frame, Place
from collection.scanner.photo.opening import Photo

# A card is straightened to a square of this side, and compared at half of it.
SIDE, CELLS = 128, 64
# The likeness of a card that may be of the set, and of one that surely is.
SIMILAR, ALIKE = 0.28, 0.42
# Cells at the rim, where every card of every game has an edge.
_RIM = 4
_INSIDE = np.pad(np.ones((CELLS - 2 * _RIM,) * 2, np.float32), _RIM)
# In shares of a card's contrast: a step that is half an edge, and the most that a flat area has.
_HALF_AN_EDGE, _FLAT = 0.05, 0.035
# Two colours are one if they differ by less than this share of the first.
_SAME_COLOUR, _VERY_COLOUR = 0.16, 0.1
_DARKEST = 40
_LEAST_BANNER = 0.005
# In heights of the number: flat colour this far from it counts half towards a banner.
_NEAR = 2
# Cells by which two outlines of one card may disagree, as when one leaves out the border.
_PLAY = 2


@dataclass(frozen=True, eq=False)
class Look:
    """Of one card, or the mean of several."""

    banner: Floats  # For each cell, how surely it is of the banner.
    edges: Floats  # For each cell, its edge's doubled angle as a vector, so that no side is darker.

    @cached_property
    def core(self) -> MatLike:
        """The cells that are well within the banner."""
        return cv2.erode((self.banner > 0.6).astype(np.uint8), np.ones((3, 3), np.uint8)) > 0

    @cached_property
    def telling_edges(self) -> Floats:
        """The edges along the banner: artwork changes from card to card, and they do not."""
        shape = cv2.morphologyEx(self.banner, cv2.MORPH_CLOSE, np.ones((7, 7), np.uint8))
        rim = cv2.morphologyEx(shape, cv2.MORPH_GRADIENT, np.ones((5, 5), np.uint8))
        return np.asarray(self.edges * (rim * _INSIDE)[..., None], np.float32)


def card_picture(photo: Photo, frame: Frame) -> MatLike:
    quad = frame.quad * (photo.colour.shape[1] / photo.grey.shape[1])
    # A close-up is sampled finely, then averaged.
    side = SIDE * (2 if np.ptp(quad, axis=0).max() > 2 * SIDE else 1)
    flatten = cv2.getPerspectiveTransform(quad.astype(np.float32), UNIT_SQUARE * side - 0.5)
    flat = cv2.warpPerspective(photo.colour, flatten, (side, side), borderMode=cv2.BORDER_REPLICATE)
    return cv2.resize(flat, (SIDE, SIDE), interpolation=cv2.INTER_AREA)


def cells_of(picture: MatLike) -> Floats:
    return cv2.resize(picture, (CELLS, CELLS), interpolation=cv2.INTER_AREA).astype(np.float32)


def look_of(picture: MatLike, head: Place, aspect: float) -> Look:
    return Look(_banner(picture, head, aspect), _edges(cells_of(picture)))


def mean_look(looks: list[Look]) -> Look:
    banner = np.mean([look.banner for look in looks], axis=0)
    return Look(banner, np.mean([look.edges for look in looks], axis=0))


def measures(look: Look, picture: MatLike) -> tuple[float, float, float]:
    cells = cells_of(picture)
    edges = _edges(cells)
    shared = _correlation(np.asarray(look.edges * _INSIDE[..., None], np.float32), edges)
    if not look.core.any():
        return 0, 0, shared
    same = _colour_gap(cells, np.median(cells[look.core], axis=0)) < _SAME_COLOUR
    outside = (look.banner < 0.3) & (_INSIDE > 0)
    filled = float(same[look.core].mean() - (same[outside].mean() if outside.any() else 0))
    return filled, _recall(look.telling_edges, edges), shared


def likeness(look: Look, picture: MatLike) -> float:
    """From about 0 for any other card to 1 for the very same."""
    filled, bounded, shared = measures(look, picture)
    return float(np.clip([filled, bounded, shared], 0, 1).prod() ** (1 / 3))


def _recall(wanted: Floats, edges: Floats) -> float:
    middle = wanted[_PLAY:-_PLAY, _PLAY:-_PLAY]
    found = cv2.matchTemplate(edges, middle, cv2.TM_CCORR)
    return float(found.max() / ((middle**2).sum() + 1))


def _correlation(wanted: Floats, edges: Floats) -> float:
    return float(
        cv2.matchTemplate(edges, wanted[_RIM:-_RIM, _RIM:-_RIM], cv2.TM_CCORR_NORMED)[
            2:-2, 2:-2
        ].max()
    )


def _contrast(pixels: MatLike) -> float:
    return 4 * float(pixels.std()) + _DARKEST


def _edges(cells: Floats) -> Floats:
    contrast = _contrast(cells)
    across = cv2.Sobel(cells, cv2.CV_32F, 1, 0, scale=1 / 8 / contrast)
    down = cv2.Sobel(cells, cv2.CV_32F, 0, 1, scale=1 / 8 / contrast)
    summed = np.ones((1, 3), np.float32)
    xx, yy, xy = (cv2.transform(each, summed) for each in (across**2, down**2, across * down))
    vectors = cv2.merge([xx - yy, 2 * xy]) / (xx + yy + _HALF_AN_EDGE**2)[..., None]
    return np.asarray(cv2.GaussianBlur(vectors, (0, 0), 0.8), np.float32)


def _colour_gap(cells: Floats, colour: Floats) -> Floats:
    """How far each cell is from this colour. Shade and glare add or take grey, which counts half."""
    gap = cells - colour
    distance = np.linalg.norm(gap - 0.5 * gap.mean(axis=2, keepdims=True), axis=2)
    return np.asarray(distance / (np.linalg.norm(colour) + _DARKEST), np.float32)


def _banner(picture: MatLike, head: Place, aspect: float) -> Floats:
    """The flat area that is largest, most colourful and nearest to the number."""
    pixels = cv2.GaussianBlur(picture.astype(np.float32), (3, 3), 0)
    steps = cv2.morphologyEx(pixels, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)).max(axis=2)
    flat = (steps < _FLAT * _contrast(pixels)).astype(np.uint8)
    _, areas, stats, _ = cv2.connectedComponentsWithStats(flat, connectivity=4)
    rows, columns = (np.mgrid[:SIDE, :SIDE] + 0.5) / SIDE
    distances = np.hypot((columns - head.x) * aspect, rows - head.y) / head.height
    best, banner = 0.0, np.zeros((SIDE, SIDE), bool)
    for label in 1 + np.flatnonzero(stats[1:, cv2.CC_STAT_AREA] > _LEAST_BANNER * SIDE**2):
        area = areas == label
        nearest = area & (distances <= np.percentile(distances[area], 50))
        colour = np.median(pixels[nearest], axis=0)
        same = _colour_gap(pixels, colour) < _VERY_COLOUR
        vividness = np.ptp(colour) / (colour.max() + _DARKEST) + 0.1
        merit = vividness * (1 / (1 + (distances[area & same] / _NEAR) ** 4)).sum()
        if merit > best:
            patches = cv2.connectedComponents(same.astype(np.uint8), connectivity=4)[1]
            best, banner = merit, np.isin(patches, np.unique(patches[area & same]))
    return cells_of(banner.astype(np.float32))

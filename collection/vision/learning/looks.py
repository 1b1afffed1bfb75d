"""What tells a set's cards from any others, whatever their colour and artwork.

That is the shape of the banner, and the edges that all the cards share.
"""

import math
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

from collection.vision.digits.inputs import Floats
from collection.vision.learning.frames import UNIT_SQUARE, Frame, Place
from collection.vision.outlines.finding import strongest
from collection.vision.photo.opening import Photo

Mask = NDArray[np.bool_]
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
_VERY_COLOUR, _SAME_COLOUR, _AKIN_COLOUR = 0.1, 0.16, 0.4
_DARKEST = 40
_SUMMED, _HALF_GREY = np.ones((1, 3)), np.eye(3) - 1 / 6
# In heights of the number: flat colour this far from it counts half towards a banner.
# However far, it counts a little.
_NEAR, _FAR = 2, 0.05
# Cells by which two outlines of one card may disagree, as when one leaves out the border.
_PLAY = 2
# In heights of the number, from its middle: what its digits may take, and the ground round it.
_DIGITS, _ROUND = 1.1 + 0.7j, 3 + 2j
_LEAST_RING = 12
_MOST_AREAS, _TOUCHED = 5, 0.25
# A flat area of the banner's colour and this share of the card is more of the banner.
_A_PART = 0.015
_LIKELY_BANNER, _A_BAND, _LARGEST_BANNER = 0.5, 0.3, 0.45
_AGREED = 0.35
# How well a band of each width, as a share of the card, would do for a banner.
_BAND_WIDTHS = (0.03, 0.08, 0.4, 0.7), (0, 1, 1, 0.3)
_SQUARE = np.ones((3, 3), np.uint8)


@dataclass(frozen=True, eq=False)
class Look:
    """Of one card, or the mean of several."""

    banner: Floats  # For each cell, how surely it is of the banner.
    edges: Floats  # For each cell, its edge's doubled angle as a vector, so that no side is darker.

    @cached_property
    def core(self) -> Mask:
        """The cells that are well within the banner."""
        return cv2.erode((self.banner > 0.6).astype(np.uint8), np.ones((3, 3), np.uint8)) > 0

    @cached_property
    def has_a_band(self) -> bool:
        """Whether the banner is one, and not a badge behind the number or a sky."""
        if not self.core.any():
            return False
        likely = (self.banner > _LIKELY_BANNER).astype(np.uint8)
        parts = cv2.connectedComponents(likely)[1].astype(np.intp)
        largest = parts == 1 + np.bincount(parts.ravel())[1:].argmax()
        return _bandness(largest) > _A_BAND and bool(self.banner.mean() < _LARGEST_BANNER)

    @cached_property
    def outside(self) -> Mask:
        return (self.banner < 0.3) & (_INSIDE > 0)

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


def mean_look(looks: list[Look], pictures: list[MatLike]) -> Look:
    """The look that these cards share.

    A card on which some flat artwork was taken for the banner has no say in where that is.
    """
    banners = np.array([look.banner for look in looks])
    shared = np.minimum(banners[:, None], banners).sum(axis=(2, 3))
    agreement = shared / (np.maximum(banners[:, None], banners).sum(axis=(2, 3)) + 1e-6)
    merits = agreement.sum(axis=1) * [_as_a_banner(look, pictures) for look in looks]
    banner = banners[agreement[merits.argmax()] >= min(_AGREED, agreement.max())].mean(axis=0)
    return Look(banner, np.mean([look.edges for look in looks], axis=0))


def _as_a_banner(look: Look, pictures: list[MatLike]) -> float:
    """How like a banner it is: a band, and flat on every card. A sky is flat on one."""
    if not look.core.any():
        return 0
    flat = float(np.mean([flat_share(look, picture) for picture in pictures]))
    return (_bandness(look.banner > _LIKELY_BANNER) + 0.1) * flat**4


def likeness(look: Look, picture: MatLike) -> float:
    """From about 0 for any other card to 1 for the very same."""
    if not look.core.any():
        return 0
    cells = cells_of(picture)
    same = _of_its_colour(look, cells)
    filled = same[look.core].mean() - same[look.outside].sum() / max(1, look.outside.sum())
    if filled <= 0:
        return 0
    edges = _edges(cells)
    bounded, shared = _recall(look.telling_edges, edges), _correlation(look.edges, edges)
    return float(np.clip([filled, bounded, shared], 0, 1).prod() ** (1 / 3))


def flat_share(look: Look, picture: MatLike) -> float:
    """How much of the banner's place is of one colour on this card."""
    return float(_of_its_colour(look, cells_of(picture))[look.core].mean())


def _of_its_colour(look: Look, cells: Floats) -> Mask:
    return _colour_gap(cells, np.median(cells[look.core], axis=0)) < _SAME_COLOUR


def bare_share(look: Look, picture: MatLike, head: Place, aspect: float) -> float | None:
    """How much of the banner shows round the number, or None if the banner is elsewhere.

    Whatever hides a digit hides some of that too. The family's side is left out.
    """
    rows, columns = (np.mgrid[:CELLS, :CELLS] + 0.5) / CELLS
    across, down = (columns - head.x) * aspect / head.height, (rows - head.y) / head.height
    near = (abs(across) < _ROUND.real) & (down > -_ROUND.imag) & (down < _DIGITS.imag)
    ring = look.core & near & ((abs(across) > _DIGITS.real) | (down < -_DIGITS.imag))
    if ring.sum() < _LEAST_RING:
        return None
    return float(_of_its_colour(look, cells_of(picture))[ring].mean())


def _recall(wanted: Floats, edges: Floats) -> float:
    middle = wanted[_PLAY:-_PLAY, _PLAY:-_PLAY]
    found = cv2.matchTemplate(edges, middle, cv2.TM_CCORR)
    return float(found.max() / ((middle**2).sum() + 1))


def _correlation(wanted: Floats, edges: Floats) -> float:
    reach = _RIM - _PLAY
    inside, around = wanted[_RIM:-_RIM, _RIM:-_RIM], edges[reach:-reach, reach:-reach]
    return float(cv2.matchTemplate(around, inside, cv2.TM_CCORR_NORMED).max())


def _contrast(pixels: MatLike) -> float:
    return 4 * float(pixels.std()) + _DARKEST


def _edges(cells: Floats) -> Floats:
    contrast = _contrast(cells)
    across = cv2.Sobel(cells, cv2.CV_32F, 1, 0, scale=1 / 8 / contrast)
    down = cv2.Sobel(cells, cv2.CV_32F, 0, 1, scale=1 / 8 / contrast)
    xx, yy, xy = (cv2.transform(each, _SUMMED) for each in (across**2, down**2, across * down))
    vectors = cv2.merge([xx - yy, 2 * xy]) / (xx + yy + _HALF_AN_EDGE**2)[..., None]
    return np.asarray(cv2.GaussianBlur(vectors, (0, 0), 0.8), np.float32)


def _colour_gap(cells: Floats, colour: Floats) -> Floats:
    """How far each cell is from this colour. Grey, which shade and glare change, counts half."""
    gap = cv2.transform(cells, np.c_[_HALF_GREY, -_HALF_GREY @ colour])
    distance = np.sqrt(cv2.transform(gap * gap, _SUMMED))
    return np.asarray(distance / (np.linalg.norm(colour) + _DARKEST), np.float32)


def _banner(picture: MatLike, head: Place, aspect: float) -> Floats:
    """The area of one flat colour that is most like a band, and nearest to the number."""
    pixels = cv2.GaussianBlur(picture, (3, 3), 0)
    steps = strongest(cv2.morphologyEx(pixels, cv2.MORPH_GRADIENT, _SQUARE))
    flat = (steps < _FLAT * _contrast(pixels)).astype(np.uint8)
    areas = cv2.connectedComponents(flat, connectivity=4)[1].astype(np.intp)
    rows, columns = (np.mgrid[:SIDE, :SIDE].astype(np.float32) + 0.5) / SIDE
    distances = np.hypot((columns - head.x) * aspect, rows - head.y) / head.height
    nearness = 1 / (1 + (distances / _NEAR) ** 4)
    weights = np.bincount(areas.ravel(), (nearness + _FAR).ravel())[1:]
    floats, sizes = pixels.astype(np.float32), np.bincount(areas.ravel())
    best, banner = 0.0, np.zeros((SIDE, SIDE), bool)
    for label in 1 + np.argsort(-weights)[:_MOST_AREAS]:
        area = areas == label
        colour = np.median(floats[area][::3], axis=0)
        gaps = _colour_gap(floats, colour)
        same = gaps < _VERY_COLOUR
        count, patches = cv2.connectedComponents(same.astype(np.uint8), connectivity=4)
        region = (np.bincount(patches[area & same], minlength=count) > 0)[patches.astype(np.intp)]
        # Glare and shade change a banner's colour by degrees, with no edge.
        touched = np.bincount(areas[region], minlength=len(sizes)) > _TOUCHED * sizes
        region |= touched[areas] & (areas > 0) & (gaps < _AKIN_COLOUR)
        vividness = np.ptp(colour) / (colour.max() + _DARKEST) + 0.1
        evenness = math.sqrt((area & same).sum() / area.sum())
        near = min(1, nearness[region].sum() / nearness.sum() * _NEAR)
        merit = vividness * evenness * (_bandness(region) + 0.1) * (near + 0.5)
        if merit > best:
            kindred = np.bincount(areas[same], minlength=len(sizes)) > _A_PART * SIDE**2
            best, banner = merit, region | (kindred[areas] & (areas > 0) & same)
    return cells_of(banner.astype(np.float32))


def _bandness(region: Mask) -> float:
    """Near 1 for a straight band across the card, and near 0 for a blot or a whole sky."""
    _, _, wide, tall = cv2.boundingRect(region.astype(np.uint8))
    short, long = sorted((wide / len(region), tall / len(region)))
    filled = region.sum() / max(1, wide * tall)
    return float(filled * long * np.interp(short, *_BAND_WIDTHS))

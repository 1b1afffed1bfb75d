"""How a card looks: like its set or not, the colour of its banner, and a stand-in's mark.

A set's look is the shape of its banner and the edges that its cards share, so neither colour nor
artwork counts. A banner gets a plain colour name, or none where the light leaves a doubt.
"""

import cmath
import colorsys
import math
from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import product
from typing import NamedTuple

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

from collection.art import stand_in as mark
from collection.vision.geometry import Frame, Place, Pose
from collection.vision.outlines import strongest
from collection.vision.photos import Photo
from collection.vision.pyramid import Floats, Pixels, Pyramid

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
# The share of a plain card, such as a tile, that is of one colour.
_PLAIN_FACE = 0.75
# How well a band of each width, as a share of the card, would do for a banner.
_BAND_WIDTHS = (0.03, 0.08, 0.4, 0.7), (0, 1, 1, 0.3)
_SQUARE = np.ones((3, 3), np.uint8)
_ROWS, _COLUMNS = (np.mgrid[:CELLS, :CELLS].astype(np.float32) + 0.5) / CELLS


@dataclass(frozen=True, eq=False)
class Look:
    """The look of one card, or the mean of several."""

    banner: Floats  # For each cell, how surely it is of the banner.
    edges: Floats  # For each cell, its edge's doubled angle as a vector, so that no side is darker.
    cards: tuple[Floats, ...]  # The cells of each card that it is the mean of.
    digits: Mask  # The cells of the number, whose ink differs from card to card.

    @property
    def alike(self) -> float:
        """Return the likeness that is enough on its own. It rises as artwork averages out."""
        return ALIKE + 0.12 * (1 - 1 / len(self.cards))

    @cached_property
    def core(self) -> Mask:
        """Return the cells that are well within the banner."""
        return cv2.erode((self.banner > 0.6).astype(np.uint8), _SQUARE) > self.digits

    @cached_property
    def has_a_band(self) -> bool:
        """Return True if the banner is one, and not a badge behind the number or a sky."""
        if not self.core.any():
            return False
        likely = (self.banner > _LIKELY_BANNER).astype(np.uint8)
        parts = cv2.connectedComponents(likely)[1].astype(np.intp)
        largest = parts == 1 + np.bincount(parts.ravel())[1:].argmax()
        return _bandness(largest) > _A_BAND and bool(self.banner.mean() < _LARGEST_BANNER)

    @cached_property
    def outside(self) -> Mask:
        return (self.banner < 0.3) & (_INSIDE > 0) & ~self.digits

    @cached_property
    def is_plain(self) -> bool:
        """Return True if the whole face is of one colour, as a tile's is."""
        return bool(self.banner[(_INSIDE > 0) & ~self.digits].mean() > _PLAIN_FACE)

    @cached_property
    def telling_edges(self) -> Floats:
        """Return the edges along the banner: artwork changes from card to card, and they do not."""
        shape = cv2.morphologyEx(self.banner, cv2.MORPH_CLOSE, np.ones((7, 7), np.uint8))
        rim = cv2.morphologyEx(shape, cv2.MORPH_GRADIENT, np.ones((5, 5), np.uint8))
        edges = self.edges * (rim * _INSIDE)[..., None]
        return _every_shift(edges / ((edges**2).sum() + 1))

    @cached_property
    def all_edges(self) -> Floats:
        edges = self.edges * _INSIDE[..., None]
        return _every_shift(edges / (np.linalg.norm(edges) + 1e-6))


def _every_shift(edges: MatLike) -> Floats:
    """Return one row for each shift within `_PLAY`, so that one product compares them all."""
    shifts = product(range(-_PLAY, _PLAY + 1), repeat=2)
    return np.array([np.roll(edges, shift, (0, 1)).ravel() for shift in shifts], np.float32)


def card_picture(photo: Photo, frame: Frame) -> MatLike:
    return photo.colours.straighten(frame.quad, (SIDE, SIDE))


def card_cells(photo: Photo, frame: Frame) -> Floats:
    return photo.colours.straighten(frame.quad, (CELLS, CELLS)).astype(np.float32)


def cells_of(picture: MatLike) -> Floats:
    return cv2.resize(picture, (CELLS, CELLS), interpolation=cv2.INTER_AREA).astype(np.float32)


def look_of(picture: MatLike, number: Place, aspect: float) -> Look:
    across, down = _offsets(number, aspect)
    digits = (abs(across) < 0.8) & (abs(down) < 0.6)
    cells = cells_of(picture)
    return Look(_banner(picture, number, aspect), _edges(cells, digits), (cells,), digits)


def _offsets(number: Place, aspect: float) -> tuple[Floats, Floats]:
    """Return each cell's offset from the number, across and down, in its heights."""
    return (_COLUMNS - number.x) * aspect / number.height, (_ROWS - number.y) / number.height


def mean_look(looks: list[Look]) -> Look:
    """Return the look that these cards share.

    A card on which some flat artwork was taken for the banner has no say in where that is.
    """
    cards = [cells for look in looks for cells in look.cards]
    banners = np.array([look.banner for look in looks])
    shared = np.minimum(banners[:, None], banners).sum(axis=(2, 3))
    agreement = shared / (np.maximum(banners[:, None], banners).sum(axis=(2, 3)) + 1e-6)
    merits = agreement.sum(axis=1) * [_as_a_banner(look, cards) for look in looks]
    banner = banners[agreement[merits.argmax()] >= min(_AGREED, agreement.max())].mean(axis=0)
    return Look(
        banner, np.mean([look.edges for look in looks], axis=0), tuple(cards), looks[0].digits
    )


def _as_a_banner(look: Look, cards: list[Floats]) -> float:
    """Return how like a banner it is: a band, and flat on every card. A sky is flat on one."""
    if not look.core.any():
        return 0
    flat = float(np.mean([flat_share(look, cells) for cells in cards]))
    return (_bandness(look.banner > _LIKELY_BANNER) + 0.1) * flat**4


def likeness(look: Look, cells: Floats) -> float:
    """Return about 0 for a card of another set, and up to 1 for the very same card."""
    if not look.core.any():
        return 0
    same = _of_its_colour(look, cells)
    if look.is_plain:
        return max(0, float(same[look.core].mean() - 0.6) / 0.4)
    filled = same[look.core].mean() - same[look.outside].sum() / max(1, look.outside.sum())
    if filled <= 0:
        return 0
    edges = _edges(cells, look.digits)
    bounded = (look.telling_edges @ edges.ravel()).max()
    strength = cv2.norm(edges[_RIM:-_RIM, _RIM:-_RIM]) + 1e-6
    shared = (look.all_edges @ edges.ravel()).max() / strength
    return float(np.clip([filled, bounded, shared], 0, 1).prod() ** (1 / 3))


def flat_share(look: Look, cells: Floats) -> float:
    """Return how much of the banner's place is of one colour on this card."""
    return float(_of_its_colour(look, cells)[look.core].mean())


def _of_its_colour(look: Look, cells: Floats) -> Mask:
    some = np.sort(cells[look.core][::3], axis=0)
    middle = some[len(some) // 2]  # the median, several times faster than NumPy's
    return _colour_gap(cells, middle) < _SAME_COLOUR


def bare_share(look: Look, cells: Floats, number: Place, aspect: float) -> float | None:
    """Return how much of the banner shows round the number, or None if the banner is elsewhere.

    Whatever hides a digit hides some of that too. The family's side is left out.
    """
    across, down = _offsets(number, aspect)
    near = (abs(across) < _ROUND.real) & (down > -_ROUND.imag) & (down < _DIGITS.imag)
    ring = look.core & near & ((abs(across) > _DIGITS.real) | (down < -_DIGITS.imag))
    if ring.sum() < _LEAST_RING:
        return None
    return float(_of_its_colour(look, cells)[ring].mean())


def _contrast(pixels: MatLike) -> float:
    return 4 * cv2.meanStdDev(pixels.reshape(-1))[1].item() + _DARKEST


def _edges(cells: Floats, ignored: Mask) -> Floats:
    contrast = _contrast(cells)
    across = cv2.Sobel(cells, cv2.CV_32F, 1, 0, scale=1 / 8 / contrast)
    down = cv2.Sobel(cells, cv2.CV_32F, 0, 1, scale=1 / 8 / contrast)
    xx, yy, xy = (cv2.transform(each, _SUMMED) for each in (across**2, down**2, across * down))
    vectors = cv2.merge([xx - yy, 2 * xy]) / (xx + yy + _HALF_AN_EDGE**2)[..., None]
    vectors[ignored] = 0
    return np.asarray(cv2.GaussianBlur(vectors, (0, 0), 0.8), np.float32)


def _colour_gap(cells: Floats, colour: Floats) -> Floats:
    """Return how far each cell is from this colour. Grey, which shade changes, counts half."""
    gap = cv2.transform(cells, np.c_[_HALF_GREY, -_HALF_GREY @ colour])
    distance = np.sqrt(cv2.transform(gap * gap, _SUMMED))
    return np.asarray(distance / (np.linalg.norm(colour) + _DARKEST), np.float32)


def _banner(picture: MatLike, number: Place, aspect: float) -> Floats:
    """Return the area of one flat colour that is most like a band, and nearest to the number."""
    pixels = cv2.GaussianBlur(picture, (3, 3), 0)
    steps = strongest(cv2.morphologyEx(pixels, cv2.MORPH_GRADIENT, _SQUARE))
    flat = (steps < _FLAT * _contrast(pixels)).astype(np.uint8)
    areas = cv2.connectedComponents(flat, connectivity=4)[1].astype(np.intp)
    rows, columns = (np.mgrid[:SIDE, :SIDE].astype(np.float32) + 0.5) / SIDE
    distances = np.hypot((columns - number.x) * aspect, rows - number.y) / number.height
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
    """Return near 1 for a straight band across the card, and near 0 for a blot or a whole sky."""
    _, _, wide, tall = cv2.boundingRect(region.astype(np.uint8))
    short, long = sorted((wide / len(region), tall / len(region)))
    filled = region.sum() / max(1, wide * tall)
    return float(filled * long * np.interp(short, *_BAND_WIDTHS))


class _Range(NamedTuple):
    name: str
    hues: tuple[int, int]  # in degrees
    saturations: tuple[float, float]
    values: tuple[float, float] = (0.2, math.inf)  # as shares of white


# The gaps between them are where people disagree too.
_RANGES = (
    _Range("red", (-12, 11), (0.62, 1), (0.5, math.inf)),
    _Range("orange", (17, 37), (0.62, 1), (0.76, math.inf)),
    _Range("brown", (12, 38), (0.35, 0.78), (0.2, 0.68)),
    _Range("yellow", (43, 64), (0.45, 1), (0.72, math.inf)),
    _Range("green", (80, 158), (0.3, 1)),
    _Range("turquoise", (168, 188), (0.4, 1), (0.55, math.inf)),
    _Range("blue", (198, 242), (0.35, 1)),
    _Range("violet", (256, 298), (0.3, 1)),
    _Range("pink", (-48, -17), (0.25, 1), (0.7, math.inf)),
    # A warm light turns pink towards red, but leaves it paler.
    _Range("pink", (-17, -10), (0.3, 0.6), (0.7, math.inf)),
)
# No white is darker than this in daylight, nor this much darker than the photo's brightest.
_DIMMEST_WHITE, _DEEPEST_SHADE = 120, 0.75
# Light may have this little blue for its red. A bright patch with less is a coloured one.
_WARMEST, _COOLEST = 0.5, 1.2
_BRIGHTEST = 99
# The share of a banner that is of one colour, in spite of lettering and glare.
_ONE_COLOUR, _MOST_CARDS = 0.7, 0.7
_FAMILIES_OF_A_COLOUR = 3
# In a frame that is a little out, flat artwork may lie at the banner's place.
_OF_THE_SET = (SIMILAR + ALIKE) / 2


class Banner(NamedTuple):
    """One card, as its banner's colour is judged."""

    look: Look  # of its design
    picture: MatLike  # finer than its cells, in which white print is lost
    white: float  # the grey level of white on it
    family: Hashable | None


def lightest_ink(pyramid: Pyramid, number: Pose) -> float:
    """Return the brightest grey round a number: white, if it is printed in white or on it."""
    return float(pyramid.patch(number, 1.6 + 1.2j, 20).max())


def colour_names(cards: Sequence[Banner]) -> list[str | None]:
    """Return the colour of each banner of one photo, where it is clear.

    A banner is named only if it has that name both as seen and with the light's cast taken out.
    """
    flat = {}
    for at, card in enumerate(cards):
        cells = cells_of(card.picture)
        if card.look.has_a_band and flat_share(card.look, cells) > _ONE_COLOUR:
            flat[at] = cells
    names: list[str | None] = [None] * len(cards)
    if not cards or len(flat) < _MOST_CARDS * len(cards):
        return names  # Some flat artwork, such as a sky, was taken for the banner.
    light = _light([card.picture for card in cards])
    shade = max(_DIMMEST_WHITE, _DEEPEST_SHADE * max(card.white for card in cards))
    for at, cells in flat.items():
        look, picture, ink, _ = cards[at]
        if likeness(look, cells) < _OF_THE_SET:
            continue
        colour = _purest(cells[look.core])
        white = max(ink, shade, float(np.percentile(picture[::3, ::3], _BRIGHTEST)))
        seen, corrected = _name(colour / white), _name(colour / light / white)
        names[at] = seen if seen == corrected else None
    return _by_family(names, [card.family for card in cards])


def _by_family(names: list[str | None], families: list[Hashable | None]) -> list[str | None]:
    """Return one name for each family, so that a card in the shade takes that of the others."""
    seen = defaultdict(set)
    for name, family in zip(names, families, strict=True):
        if name and family:
            seen[family].add(name)
    # What has one colour in many families is no banner.
    if len(seen) > _FAMILIES_OF_A_COLOUR and len(set(names) - {None}) == 1:
        return [None] * len(names)
    agreed = {family: min(found) for family, found in seen.items() if len(found) == 1}
    return [agreed.get(f) if f else name for name, f in zip(names, families, strict=True)]


def _light(pictures: list[MatLike]) -> Floats:
    """Return the colour of the light, from the brightest of what may be white on the cards."""
    pixels = np.concatenate([picture[::4, ::4].reshape(-1, 3) for picture in pictures]) + 1.0
    red, green, blue = pixels.T
    between = abs(green - (red + blue) / 2) < 0.1 * green
    pale = pixels[between & (blue > _WARMEST * red) & (blue < _COOLEST * red)]
    if not len(pale):
        return np.ones(3, np.float32)
    white = np.median(pale[pale[:, 1] >= np.percentile(pale[:, 1], 90)], axis=0)
    return np.asarray(white / white.max(), np.float32)


def _purest(cells: Floats) -> Floats:
    """Return the colour of the half of a banner that glare and lettering have paled least."""
    purity = np.ptp(cells, axis=1) / (cells.max(axis=1) + 1)
    return np.asarray(np.median(cells[purity >= np.median(purity)], axis=0), np.float32)


def _name(colour: Floats) -> str | None:
    turn, saturation, value = colorsys.rgb_to_hsv(*colour.tolist())
    for name, (first, last), (palest, purest), (darkest, lightest) in _RANGES:
        hued = (360 * turn - first) % 360 <= last - first
        if hued and palest < saturation <= purest and darkest < value < lightest:
            return name
    return None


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


def is_stand_in(grey: Pixels, number: Pose) -> bool:
    """Return True if a card's number has the ring of dashes that `deck print` draws round it.

    The grey level is sampled along many rings, since the number's place and height are known only
    roughly and the card may be tilted. On the right ring it rises and falls once for each dash.
    """
    patch = _patch(grey, (number.centre.real, number.centre.imag), number.height)
    digits = patch[_PATCH // 2 - _DIGIT :, _PATCH // 2 - _DIGIT :][: 2 * _DIGIT, : 2 * _DIGIT]
    least_swing = _LEAST_CONTRAST * float(np.ptp(digits))
    rough = _purity(patch, _rough_rings(), least_swing)[0].max(axis=1)
    best = [at for at in np.argsort(-rough)[:_SECOND_LOOKS] if rough[at] > _WORTH_A_SECOND_LOOK]
    return any(_is_dashed(patch, _rough_rings()[at] + _nudges(), least_swing) for at in best)


def _is_dashed(patch: Floats, rings: Floats, least_swing: float) -> bool:
    purity, swing = _purity(patch, rings, least_swing)
    middles = rings.mean(axis=1, keepdims=True)
    echo = _waves(patch, middles + (rings - middles) * _BEYOND)[1]
    return bool(((purity > _LEAST_PURITY) & (echo < _MOST_ECHO * swing)).any())


def _patch(grey: Pixels, centre: tuple[float, float], height: float) -> Floats:
    side = max(8, round(height * _PATCH / _DIGIT))
    square = cv2.getRectSubPix(grey, (side, side), centre)
    while len(square) > 1.5 * _PATCH:
        square = cv2.resize(square, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_LINEAR)
    return cv2.resize(square, (_PATCH, _PATCH)).astype(np.float32)


@cache
def _rough_rings() -> Floats:
    radii = [mark.RADIUS * scale for scale in (0.77, 0.88, 1, 1.13, 1.27)]
    return _ellipses(_around(0.22), radii, _around(0.17)) + np.float32((_PATCH - 1) / 2)


@cache
def _nudges() -> Floats:
    """Return small moves that fill the gaps between a ring and its rough neighbours."""
    return _ellipses(_around(0.1), [-0.08, 0, 0.08], _around(0.08))


def _around(distance: float) -> list[complex]:
    return [0j, *(cmath.rect(distance, math.tau * at / 6) for at in range(6))]


def _ellipses(centres: list[complex], radii: list[float], squashes: list[complex]) -> Floats:
    """Return the (x, y) of each one's samples, in pixels of the patch."""
    circle = np.exp(1j * np.linspace(0, math.tau, mark.DASHES * _SAMPLES_PER_DASH, endpoint=False))
    shapes = product(centres, radii, squashes)
    points = np.array([c + r * circle + squash * circle.conjugate() for c, r, squash in shapes])
    return np.asarray(np.stack([points.real, points.imag], axis=-1) * _DIGIT, np.float32)


def _waves(patch: Floats, rings: Floats) -> tuple[Floats, Floats]:
    """Return, for each half ring, how far its grey swings in step with the dashes, and in all."""
    levels = np.asarray(cv2.remap(patch, rings, np.empty(0), cv2.INTER_LINEAR), np.float32)
    # Each dash is set against its own gap, so that a shadow across the ring does not count.
    a, b, c, d = (levels[:, at::_SAMPLES_PER_DASH] for at in range(_SAMPLES_PER_DASH))
    cosine, sine, rest = a - c, b - d, (a - b + c - d) / 2
    in_step = np.hypot(cosine @ _arcs(), sine @ _arcs())
    return in_step, np.sqrt((cosine**2 + sine**2 + 2 * rest**2) @ _arcs() + _NOISE**2)


def _purity(patch: Floats, rings: Floats, least_swing: float) -> tuple[Floats, Floats]:
    """Return the share of the changes that dark enough dashes explain, and their swing."""
    swing, changes = _waves(patch, rings)
    return (swing / changes) ** 2 * (swing > least_swing), swing


@cache
def _arcs() -> Floats:
    """Return the matrix that averages each half ring: one arc, or two opposite quarters."""
    half = mark.DASHES // 2
    steps = np.subtract.outer(range(mark.DASHES), range(mark.DASHES)) % mark.DASHES
    return (np.hstack([steps < half, steps[:, :half] % half < half // 2]) / half).astype(np.float32)

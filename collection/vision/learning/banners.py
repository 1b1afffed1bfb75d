"""Names the colour of each card's banner, or abstains where the light leaves a doubt.

Only the plain names are given: no photo tells navy from blue in the shade, or gold from yellow.
"""

import colorsys
import math
from collections import defaultdict
from collections.abc import Hashable
from typing import NamedTuple

import numpy as np
from cv2.typing import MatLike

from collection.vision.digits.inputs import Floats
from collection.vision.digits.spotter import Pose, Pyramid, Window
from collection.vision.layout.reading import Reading
from collection.vision.learning.design import Design
from collection.vision.learning.frames import Frame
from collection.vision.learning.looks import (
    ALIKE,
    SIMILAR,
    Look,
    card_picture,
    cells_of,
    flat_share,
    likeness,
)
from collection.vision.photo.opening import Photo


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
_FLAT, _MOST_CARDS = 0.7, 0.7
_FAMILIES_OF_A_COLOUR = 3
# In a frame that is a little out, flat artwork may lie at the banner's place.
_OF_THE_SET = (SIMILAR + ALIKE) / 2


def banner_colours(
    photo: Photo, pyramid: Pyramid, designs: list[Design], readings: list[Reading]
) -> dict[Reading, str | None]:
    """The name of each card's banner, where it is clear."""
    cards: dict[Reading, tuple[Look, MatLike]] = {}
    for reading in readings:
        frame = None if reading.outline is None else Frame(reading.outline)
        design = next((each for each in designs if frame and each.shows(frame, reading.pose)), None)
        if frame and design:
            cards[reading] = design.look, card_picture(photo, frame)
    names = _names(list(cards.values()), [_lightest_ink(pyramid, each.pose) for each in cards])
    return dict(zip(cards, _by_family(names, [each.family for each in cards]), strict=True))


def _lightest_ink(pyramid: Pyramid, number: Pose) -> float:
    """The brightest grey round a number: white, if it is printed in white or on it."""
    return float(
        pyramid.cut(Window(number.centre, number.angle, number.height / 20, (32, 24))).max()
    )


def _names(cards: list[tuple[Look, MatLike]], inks: list[float]) -> list[str | None]:
    """For the cards of one photo, each as its set's look and its own picture.

    A banner is named only if it has that name both as seen and with the light's cast taken out.
    """
    if not cards:
        return []
    light = _light([picture for _, picture in cards])
    shade = max(_DIMMEST_WHITE, _DEEPEST_SHADE * max(inks))
    shown = [look.has_a_band and flat_share(look, picture) > _FLAT for look, picture in cards]
    if sum(shown) < _MOST_CARDS * len(cards):
        return [None] * len(cards)  # Some flat artwork, such as a sky, was taken for the banner.
    names: list[str | None] = []
    for (look, picture), ink, banner in zip(cards, inks, shown, strict=True):
        if not banner or likeness(look, picture) < _OF_THE_SET:
            names.append(None)
            continue
        colour = _purest(cells_of(picture)[look.core])
        white = max(ink, shade, float(np.percentile(picture, _BRIGHTEST)))
        seen, corrected = _name(colour / white), _name(colour / light / white)
        names.append(seen if seen == corrected else None)
    return names


def _by_family(names: list[str | None], families: list[Hashable | None]) -> list[str | None]:
    """One name for each family, so that a card in the shade takes that of the others."""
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
    """The light's red, green and blue, from the brightest of what may be white on the cards."""
    pixels = np.concatenate([picture[::2, ::2].reshape(-1, 3) for picture in pictures]) + 1.0
    red, green, blue = pixels.T
    between = abs(green - (red + blue) / 2) < 0.1 * green
    pale = pixels[between & (blue > _WARMEST * red) & (blue < _COOLEST * red)]
    if not len(pale):
        return np.ones(3, np.float32)
    white = np.median(pale[pale[:, 1] >= np.percentile(pale[:, 1], 90)], axis=0)
    return np.asarray(white / white.max(), np.float32)


def _purest(cells: Floats) -> Floats:
    """The colour of the half of a banner that glare and lettering have paled least."""
    purity = np.ptp(cells, axis=1) / (cells.max(axis=1) + 1)
    return np.asarray(np.median(cells[purity >= np.median(purity)], axis=0), np.float32)


def _name(colour: Floats) -> str | None:
    turn, saturation, value = colorsys.rgb_to_hsv(*colour.tolist())
    for name, (first, last), (palest, purest), (darkest, lightest) in _RANGES:
        hued = (360 * turn - first) % 360 <= last - first
        if hued and palest < saturation <= purest and darkest < value < lightest:
            return name
    return None

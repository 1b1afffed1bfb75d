"""Names the colour of each card's banner, or abstains where the light leaves a doubt.

Only the plain names are given: no photo tells navy from blue in the shade, or gold from yellow.
"""

import colorsys
from typing import NamedTuple

import numpy as np
from cv2.typing import MatLike

from collection.scanner.digits.inputs import Floats
from collection.scanner.digits.spotter import Pose, Pyramid, Window
from collection.scanner.learning.looks import SIMILAR, Look, cells_of, likeness


class _Range(NamedTuple):
    hues: tuple[int, int]  # in degrees
    least_saturation: float
    values: tuple[float, float] = (0.2, 9)  # as shares of white


# The gaps between them are where people disagree too.
_NAMES = {
    "red": _Range((-12, 11), 0.55, (0.5, 9)),
    "orange": _Range((17, 37), 0.62, (0.76, 9)),
    "brown": _Range((14, 38), 0.35, (0.2, 0.68)),
    "yellow": _Range((43, 64), 0.45, (0.72, 9)),
    "green": _Range((80, 158), 0.3),
    "turquoise": _Range((168, 188), 0.4, (0.55, 9)),
    "blue": _Range((198, 242), 0.35),
    "violet": _Range((256, 298), 0.3),
    "pink": _Range((-48, -17), 0.25, (0.7, 9)),
}
# No white is darker than this in daylight, nor this much darker than the photo's brightest.
_DIMMEST_WHITE, _DEEPEST_SHADE = 120, 0.75
# Light may have this little blue for its red. A bright patch with less is a coloured one.
_WARMEST, _COOLEST = 0.5, 1.2
_BRIGHTEST = 99


def lightest_ink(pyramid: Pyramid, number: Pose) -> float:
    """The brightest grey round a number: white, if it is printed in white or on it."""
    return float(
        pyramid.cut(Window(number.centre, number.angle, number.height / 20, (32, 24))).max()
    )


def banner_names(cards: list[tuple[Look, MatLike]], inks: list[float]) -> list[str | None]:
    """For the cards of one photo, each as its set's look and its own picture.

    A banner is named only if it has that name both as seen and with the light's cast taken out.
    """
    if not cards:
        return []
    light = _light([picture for _, picture in cards])
    shade = max(_DIMMEST_WHITE, _DEEPEST_SHADE * max(inks))
    names: list[str | None] = []
    for (look, picture), ink in zip(cards, inks, strict=True):
        if not look.has_a_band or likeness(look, picture) < SIMILAR:
            names.append(None)
            continue
        colour = _purest(cells_of(picture)[look.core])
        white = max(ink, shade, float(np.percentile(picture, _BRIGHTEST)))
        seen, corrected = _name(colour / white), _name(colour / light / white)
        names.append(seen if seen == corrected else None)
    return names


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
    for name, ((first, last), least_saturation, (darkest, lightest)) in _NAMES.items():
        hued = (360 * turn - first) % 360 <= last - first
        if hued and saturation > least_saturation and darkest < value < lightest:
            return name
    return None

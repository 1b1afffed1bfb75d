"""What the two networks are shown. Training uses the same code, so the two cannot drift apart."""

import cv2
import numpy as np
from numpy.typing import NDArray

Grey = NDArray[np.uint8]
Floats = NDArray[np.float32]
# The spotter answers once for each square of this many pixels.
CELL = 4
# It gives the height of digits as a logarithm of their ratio to this one.
SPOT_HEIGHT = 12
# The reader's crop, and the height of the digits in it.
CROP_WIDTH, CROP_HEIGHT, CROP_DIGITS = 48, 24, 14
# The reader's "tens" class for a number of one digit.
NO_TENS = 10
# What the reader may find at the centre of a crop.
UPRIGHT, UPSIDE_DOWN, NOT_A_NUMBER = range(3)
# The reader's outputs: that kind, tens, units, "follows a slash", and x, y, log height and angle.
HEADS = (3, 11, 10, 1, 4)
# The part of a crop that a number takes.
_NUMBER_ROWS, _NUMBER_COLUMNS = slice(4, -4), slice(12, -12)
_NEIGHBOURHOOD = (21, 21)
# Grey levels added to the local contrast, so that sensor noise is not blown up into texture.
_NOISE_FLOOR = 4


def even_contrast(grey: Grey) -> Floats:
    """The spotter's input: the same in shade and in glare."""
    mean = cv2.blur(grey, _NEIGHBOURHOOD)
    deviation = cv2.blur(cv2.absdiff(grey, mean), _NEIGHBOURHOOD)
    detail = np.subtract(grey, mean, dtype=np.float32)
    detail /= np.add(deviation, _NOISE_FLOOR, dtype=np.float32)
    return detail


def standardise(crops: Grey) -> Floats:
    """The reader's input: each crop scaled by the contrast of its middle, where the number is."""
    values = crops.astype(np.float32)
    middle = values[:, _NUMBER_ROWS, _NUMBER_COLUMNS]
    values -= middle.mean(axis=(1, 2), keepdims=True)
    values /= middle.std(axis=(1, 2), keepdims=True) + _NOISE_FLOOR
    return values.clip(-4, 4)[:, None]


def view(
    centre: tuple[float, float], angle: float, step: float, size: tuple[int, int]
) -> NDArray[np.float64]:
    """The affine map from the pixels of an upright window to those of the picture.

    `angle` is the reading direction in radians, clockwise; `step` is the number of picture pixels
    to one of the window.
    """
    cos, sin = step * np.cos(angle), step * np.sin(angle)
    half_width, half_height = (size[0] - 1) / 2, (size[1] - 1) / 2
    return np.array(
        [
            [cos, -sin, centre[0] - cos * half_width + sin * half_height],
            [sin, cos, centre[1] - sin * half_width - cos * half_height],
        ]
    )


def cut(picture: Grey, window: NDArray[np.float64], size: tuple[int, int]) -> Grey:
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    patch = cv2.warpAffine(picture, window, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)
    return np.asarray(patch, dtype=np.uint8)

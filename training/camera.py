"""What a phone does to a clean page: slant, blur, a shaking hand, poor light, noise and JPEG."""

import cmath
import math
from random import Random

import cv2
import numpy as np
from numpy.typing import NDArray

from collection.vision.pyramid import Floats, Pixels, cut

_WHITE = np.random.default_rng(0).standard_normal((512, 512), dtype=np.float32)
# A phone's noise reduction leaves blotches rather than grain.
_NOISES = (_WHITE, 2.4 * cv2.GaussianBlur(_WHITE, (0, 0), 0.7))


def slanted(window: NDArray[np.float64], size: tuple[int, int], rng: Random) -> NDArray[np.float64]:
    """Return the same window, sheared and squeezed about its centre as by a tilted camera."""
    middle = (np.array(size) - 1) / 2
    centre = window[:, :2] @ middle + window[:, 2]
    tilt = np.array([[math.exp(rng.gauss(0, 0.08)), rng.gauss(0, 0.08)], [0, 1]])
    linear = window[:, :2] @ tilt
    return np.column_stack([linear, centre - linear @ middle])


def smooth_cut(page: Pixels, window: NDArray[np.float64], size: tuple[int, int]) -> Pixels:
    """Cut at twice the size and shrink, as a sensor averages the light on each pixel."""
    linear = window[:, :2] / 2
    doubled = np.column_stack([linear, window[:, 2] - linear @ (0.5, 0.5)])
    large = cut(page, doubled, (2 * size[0], 2 * size[1]))
    return cv2.resize(large, size, interpolation=cv2.INTER_AREA)


def photograph(patch: Pixels, defocus: float, shake: float, rng: Random) -> Pixels:
    """`defocus` is a Gaussian's deviation and `shake` the length of the hand's path, in pixels."""
    values = (255 - patch if rng.random() < 0.5 else patch).astype(np.float32)
    if rng.random() < 0.5:
        # Blur mixes light, not grey levels, so bright strokes swell and dark ones thin.
        values = np.sqrt(np.abs(_blur(values * values, defocus, shake, rng)))
    else:
        values = _blur(values, defocus, shake, rng)
    values = _light(values, rng)
    values += _noise(values, rng)
    if rng.random() < 0.15:
        values += rng.uniform(0.4, 1.3) * (values - cv2.GaussianBlur(values, (5, 5), 1.1))
    patch = values.clip(0, 255).astype(np.uint8)
    if rng.random() < 0.25:
        _, coded = cv2.imencode(".jpg", patch, [cv2.IMWRITE_JPEG_QUALITY, rng.randint(50, 92)])
        return cv2.imdecode(coded, cv2.IMREAD_GRAYSCALE)
    return patch


def _blur(values: Floats, defocus: float, shake: float, rng: Random) -> Floats:
    if shake:
        values = cv2.filter2D(values, -1, _trail(shake, rng))
    return cv2.GaussianBlur(values, (0, 0), defocus) if defocus > 0.3 else values


def _trail(length: float, rng: Random) -> Floats:
    """Return the trace of a point of light: straight, or bent and lingering as a hand does."""
    time = np.linspace(-0.5, 0.5, 48)
    path = time.astype(complex)
    if rng.random() < 0.5:
        path += rng.uniform(-0.1, 0.1) * np.sin(math.tau * time + rng.uniform(0, math.tau))
        path += 1j * rng.uniform(-0.9, 0.9) * time**2
    path = (path - path.mean()) * cmath.rect(length, rng.uniform(0, math.tau))
    reach = round(np.abs(path).max())
    side = 2 * reach + 1
    cells = (np.rint(path.imag) + reach) * side + np.rint(path.real) + reach
    visits = np.bincount(cells.astype(int), minlength=side * side)
    return (visits / len(time)).astype(np.float32).reshape(side, side)


def _light(values: Floats, rng: Random) -> Floats:
    """Apply daylight or a dim lamp, sometimes with glare or a shadow across the patch."""
    if rng.random() < 0.28:
        field = np.array([[rng.uniform(0.3, 1) for _ in range(3)] for _ in range(2)], np.float32)
        veil = rng.choice([0, 255])
        values = veil + (values - veil) * cv2.resize(field, values.shape[::-1])
        contrast = rng.choice([1, 1, rng.uniform(0.5, 1)])
    else:
        contrast = rng.choice([1, 1, rng.uniform(0.4, 1), rng.uniform(0.17, 0.45)])
    return values * contrast + rng.uniform(0, 255 * (1 - contrast))


def _noise(values: Floats, rng: Random) -> Floats:
    rows, columns = values.shape
    top, left = rng.randrange(512 - rows), rng.randrange(512 - columns)
    # A number lost in the noise would teach the networks to guess.
    _, contrast = cv2.meanStdDev(values[rows // 4 : -rows // 4, columns // 3 : -columns // 3])
    strength = min(rng.choice([0.5, 1, 2, 3, 4, 6]), 0.5 + 0.2 * contrast.item())
    return rng.choice(_NOISES)[top : top + rows, left : left + columns] * strength

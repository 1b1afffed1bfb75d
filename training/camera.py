"""What a phone does to a clean page: slant, blur, glare, shadow, noise and JPEG."""

import math
from random import Random

import cv2
import numpy as np
from numpy.typing import NDArray

from collection.scanner.inputs import Grey, cut

_NOISE = np.random.default_rng(0).standard_normal((512, 512), dtype=np.float32)


def slanted(window: NDArray[np.float64], size: tuple[int, int], rng: Random) -> NDArray[np.float64]:
    """The same window, sheared and squeezed about its centre as by a tilted camera."""
    middle = (np.array(size) - 1) / 2
    centre = window[:, :2] @ middle + window[:, 2]
    tilt = np.array([[math.exp(rng.gauss(0, 0.08)), rng.gauss(0, 0.08)], [0, 1]])
    linear = window[:, :2] @ tilt
    return np.column_stack([linear, centre - linear @ middle])


def smooth_cut(page: Grey, window: NDArray[np.float64], size: tuple[int, int]) -> Grey:
    """Cut at twice the size and shrink, as a sensor averages the light on each pixel."""
    linear = window[:, :2] / 2
    doubled = np.column_stack([linear, window[:, 2] - linear @ (0.5, 0.5)])
    large = cut(page, doubled, (2 * size[0], 2 * size[1]))
    return cv2.resize(large, size, interpolation=cv2.INTER_AREA)


def photograph(patch: Grey, most_blur: float, rng: Random) -> Grey:
    values = _light(_blur(patch, most_blur, rng).astype(np.float32), rng)
    rows, columns = values.shape
    top, left = rng.randrange(512 - rows), rng.randrange(512 - columns)
    values += _NOISE[top : top + rows, left : left + columns] * rng.choice([0.5, 1, 2, 3, 5])
    patch = values.clip(0, 255).astype(np.uint8)
    if rng.random() < 0.2:
        _, coded = cv2.imencode(".jpg", patch, [cv2.IMWRITE_JPEG_QUALITY, rng.randint(40, 90)])
        return cv2.imdecode(coded, cv2.IMREAD_GRAYSCALE)
    return patch


def _blur(patch: Grey, most: float, rng: Random) -> Grey:
    draw = rng.random()
    if draw < 0.3:
        return patch
    if draw < 0.85:
        return cv2.GaussianBlur(patch, (0, 0), rng.uniform(0.3, most))
    angle, reach = rng.uniform(0, math.pi), rng.uniform(0.5, 1.5 * most)
    dx, dy = round(reach * math.cos(angle)), round(reach * math.sin(angle))
    shake = np.zeros((7, 7), np.float32)
    cv2.line(shake, (3 - dx, 3 - dy), (3 + dx, 3 + dy), 1)
    return cv2.filter2D(patch, -1, shake / shake.sum())


def _light(values: NDArray[np.float32], rng: Random) -> NDArray[np.float32]:
    size = values.shape[::-1]
    if rng.random() < 0.5:
        values = 255 - values
    if rng.random() < 0.3:
        field = np.array([[rng.uniform(0.3, 1) for _ in range(3)] for _ in range(2)], np.float32)
        veil = rng.choice([0, 255])
        return veil + (values - veil) * cv2.resize(field, size)
    contrast = rng.choice([1, 1, rng.uniform(0.35, 1)])
    return values * contrast + rng.uniform(0, 255 * (1 - contrast))

"""Cut windows and cards out of a picture, upright and without aliasing."""

import math
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from collection.vision import geometry
from collection.vision.geometry import Pose, Quad

Pixels = NDArray[np.uint8]
Floats = NDArray[np.float32]


def view(
    centre: tuple[float, float], angle: float, step: float, size: tuple[int, int]
) -> NDArray[np.float64]:
    """Return the affine map from the pixels of an upright window to those of the picture.

    `angle` is the reading direction in radians, clockwise; `step` is the number of picture pixels
    to one of the window.
    """
    cos, sin = step * math.cos(angle), step * math.sin(angle)
    half_width, half_height = (size[0] - 1) / 2, (size[1] - 1) / 2
    return np.array(
        [
            [cos, -sin, centre[0] - cos * half_width + sin * half_height],
            [sin, cos, centre[1] - sin * half_width - cos * half_height],
        ]
    )


def cut(picture: Pixels, window: NDArray[np.float64], size: tuple[int, int]) -> Pixels:
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    patch = cv2.warpAffine(picture, window, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)
    return np.asarray(patch, dtype=np.uint8)


@dataclass(frozen=True)
class Window:
    """A part of the photo, turned upright, with `step` pixels of the photo to each of its own."""

    centre: complex
    angle: float
    step: float
    size: tuple[int, int]


def window_over(pose: Pose, span: complex, pixels: float) -> Window:
    """Return a window of at least `span` digit heights, in which a digit is `pixels` tall."""
    width, height = (16 * math.ceil(side * pixels / 16) for side in (span.real, span.imag))
    return Window(pose.centre, pose.angle, pose.height / pixels, (width, height))


class Pyramid:
    """A picture and its halvings. `scale` is its pixels to one of the photo's."""

    def __init__(self, picture: Pixels, scale: float = 1) -> None:
        self.picture, self.scale = picture, scale
        self.height, self.width = picture.shape[:2]
        self._levels = [picture]
        while min(self._levels[-1].shape[:2]) >= 32:
            last = self._levels[-1]
            even = last[: last.shape[0] // 2 * 2, : last.shape[1] // 2 * 2]
            half = cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
            self._levels.append(np.asarray(half, np.uint8))

    def whole(self, step: float) -> Window:
        centre = Pose(complex(self.width - 1, self.height - 1) / 2, 1, 0)
        return window_over(centre, complex(self.width, self.height), 1 / step)

    def _level(self, step: float) -> tuple[Pixels, float]:
        """Return the halving to sample every `step` pixels of the photo from, and its scale."""
        level = math.floor(math.log2(max(step * self.scale / 0.8, 1)))
        level = min(level, len(self._levels) - 1)
        return self._levels[level], self.scale / 2**level

    def cut(self, window: Window) -> Pixels:
        picture, scale = self._level(window.step)
        centre = (window.centre + 0.5 + 0.5j) * scale - (0.5 + 0.5j)
        mapping = view((centre.real, centre.imag), window.angle, window.step * scale, window.size)
        return cut(picture, mapping, window.size)

    def straighten(self, quad: Quad, size: tuple[int, int], margin: int = 0) -> Pixels:
        """Return what is inside the quad as a picture of this size, with a margin round it."""
        picture, scale = self._level(math.sqrt(geometry.area(quad) / math.prod(size)))
        corners = geometry.rectangle(*size) + margin - 0.5
        flatten = cv2.getPerspectiveTransform((quad + 0.5) * scale - 0.5, corners)
        whole = size[0] + 2 * margin, size[1] + 2 * margin
        flat = cv2.warpPerspective(picture, flatten, whole, borderMode=cv2.BORDER_REPLICATE)
        return np.asarray(flat, np.uint8)

    def patch(self, pose: Pose, span: complex, pixels: int) -> Pixels:
        """Return exactly `span` digit heights round a pose, with digits `pixels` tall."""
        size = round(span.real * pixels), round(span.imag * pixels)
        return self.cut(Window(pose.centre, pose.angle, pose.height / pixels, size))

    def holds(self, point: complex, margin: float = 0) -> bool:
        across, down = point.real, point.imag
        return min(across, down, self.width - 1 - across, self.height - 1 - down) >= margin

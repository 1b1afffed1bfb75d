"""A phone held over a table: perspective, uneven light, glare, blur and sensor noise."""

import math
from dataclasses import dataclass
from random import Random

import cv2
import numpy as np

from benchmarks.scenes.tables import clouds

COARSE = 16  # Light varies slowly, so it is worked out on a grid this many times coarser.


def viewpoint(rng: Random, points: np.ndarray, size: tuple[int, int], tilt: float) -> np.ndarray:
    """A homography from the table, in millimetres, to a photo that holds all the points."""
    centre, extent = points.mean(axis=0), np.ptp(points, axis=0)
    sideways = (extent[0] > extent[1]) != (size[0] > size[1])
    turn = 90 * sideways + rng.choice([0, 0, 0, 180]) + rng.gauss(0, 5)
    turn = rng.uniform(0, 360) if rng.random() < 0.15 else turn
    lean = np.eye(3)
    lean[2, :2] = [rng.uniform(-tilt, tilt) / extent.max() for _ in range(2)]
    view = lean @ placing(0, 0, turn) @ placing(-centre[0], -centre[1], 0)
    seen = project(view, points)
    zoom = min(np.array(size) / np.ptp(seen, axis=0))
    zoom *= rng.uniform(0.78, 0.96) if len(points) > 16 else rng.uniform(0.5, 0.9)
    x, y = np.array(size) / 2 - zoom * (seen.min(axis=0) + seen.max(axis=0)) / 2
    return np.array([[zoom, 0, x], [0, zoom, y], [0, 0, 1]]) @ view


def placing(x: float, y: float, degrees: float) -> np.ndarray:
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return np.array([[cos, -sin, x], [sin, cos, y], [0, 0, 1]])


def project(homography: np.ndarray, points: np.ndarray | list) -> np.ndarray:
    return cv2.perspectiveTransform(np.array([points], np.float64), homography)[0]


def lay(photo: np.ndarray, picture: np.ndarray, homography: np.ndarray, lift: float) -> None:
    """Puts an RGBA picture on the photo, with a thin shadow `lift` pixels wide."""
    height, width = picture.shape[:2]
    corners = project(homography, [(0, 0), (width, 0), (width, height), (0, height)])
    left, top = np.maximum(corners.min(axis=0) - 4 * lift - 2, 0).astype(int)
    right, bottom = np.minimum(corners.max(axis=0) + 4 * lift + 2, photo.shape[1::-1]).astype(int)
    if right - left < 2 or bottom - top < 2:
        return
    size = (right - left, bottom - top)
    warped = cv2.warpPerspective(picture, placing(-left, -top, 0) @ homography, size)
    alpha = cv2.extractChannel(warped, 3).astype(np.float32) / 255
    spread = 2 * round(lift) + 1
    shadow = cv2.blur(alpha, (spread, spread), anchor=(spread * 2 // 3, spread * 2 // 3))
    under = photo[top:bottom, left:right]
    under[:] = cv2.multiply(
        under, cv2.merge([cv2.convertScaleAbs(shadow, alpha=-130, beta=255)] * 3), scale=1 / 255
    )
    under[:] = cv2.blendLinear(cv2.cvtColor(warped, cv2.COLOR_RGBA2RGB), under, alpha, 1 - alpha)


@dataclass(frozen=True)
class Exposure:
    light: np.ndarray
    glare: np.ndarray
    defocus: float
    shake: tuple[float, float]
    noise: float

    @property
    def blur(self) -> float:
        """As the deviation of a Gaussian, in pixels."""
        return math.sqrt(self.defocus**2 + math.hypot(*self.shake) ** 2 / 12)

    def glare_at(self, point: np.ndarray) -> float:
        column, row = np.clip(point // COARSE, 0, np.array(self.glare.shape[::-1]) - 1).astype(int)
        return float(self.glare[row, column])


def random_exposure(rng: Random, size: tuple[int, int], troubles: set[str]) -> Exposure:
    grid = (size[0] // COARSE, size[1] // COARSE)
    light = rng.uniform(0.75, 0.98) + 0.05 * clouds(rng, (3, 3), grid)
    if "shadow" in troubles or rng.random() < 0.3:
        depth = rng.uniform(0.4, 0.6) if "shadow" in troubles else rng.uniform(0.1, 0.3)
        light *= 1 - depth * np.clip(5 * (clouds(rng, (4, 3), grid) - 0.4), 0, 1)
    warmth = rng.uniform(-0.04, 0.12)
    glare = _glare(rng, grid, rng.uniform(0.05, 0.2))
    for _ in range(rng.randint(1, 3) * ("glare" in troubles)):
        glare = np.maximum(glare, _glare(rng, grid, rng.uniform(0.6, 1.1)))
    pixel = max(size) / 4000
    shake = rng.uniform(0, 10) * pixel * ("blur" in troubles) * 1j ** rng.uniform(0, 4)
    return Exposure(
        light=cv2.merge([light, light * (1 - warmth / 2), light * (1 - warmth * 1.5)]),
        glare=np.minimum(glare, 0.97),
        defocus=max(0.6, pixel * rng.uniform(*((1.7, 3) if "blur" in troubles else (0.7, 1.4)))),
        shake=(shake.real, shake.imag),
        noise=rng.uniform(2, 5) * (1.5 if troubles else 1),
    )


def _glare(rng: Random, grid: tuple[int, int], strength: float) -> np.ndarray:
    rows, columns = np.mgrid[: grid[1], : grid[0]].astype(np.float32)
    across = (columns / grid[0] - rng.uniform(0.15, 0.85)) / rng.uniform(0.05, 0.2)
    down = (rows / grid[1] - rng.uniform(0.15, 0.85)) / rng.uniform(0.05, 0.2)
    return strength * np.exp(-(across**2) - down**2)


def expose(photo: np.ndarray, exposure: Exposure, rng: Random) -> np.ndarray:
    size = photo.shape[1::-1]
    kept = np.clip(exposure.light, 0, 1) * (1 - exposure.glare[..., None])
    photo = cv2.multiply(photo, cv2.resize(np.uint8(kept * 255), size), scale=1 / 255)
    photo = cv2.add(photo, cv2.resize(cv2.merge([np.uint8(exposure.glare * 255)] * 3), size))
    photo = cv2.GaussianBlur(photo, (0, 0), exposure.defocus)
    if math.hypot(*exposure.shake) > 2:
        photo = cv2.filter2D(photo, -1, _streak(*exposure.shake))
    grain = np.uint8(np.clip(128 + exposure.noise * clouds(rng, (400, 400), (600, 600)), 0, 255))
    grain = np.tile(cv2.merge([grain] * 3), (size[1] // 600 + 1, size[0] // 600 + 1, 1))
    return cv2.addWeighted(photo, 1, grain[: size[1], : size[0]], 1, -128)


def _streak(x: float, y: float) -> np.ndarray:
    kernel = np.zeros((11, 11), np.float32)
    for along in np.linspace(-0.5, 0.5, 40):
        kernel[round(5 + along * y), round(5 + along * x)] += 1 / 40
    return kernel

"""Four-cornered shapes. Corners run clockwise on screen, from the top left where that is known."""

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

Quad = NDArray[np.float32]


def as_quad(corners: ArrayLike) -> Quad:
    quad = np.asarray(corners, np.float32).reshape(4, 2)
    return quad if cv2.contourArea(quad, oriented=True) >= 0 else quad[::-1].copy()


def area(quad: Quad) -> float:
    return cv2.contourArea(quad)


def edges(quad: Quad) -> Quad:
    return quad[[1, 2, 3, 0]] - quad


def size(quad: Quad) -> tuple[float, float]:
    """The mean length of the top and bottom, and of the two sides."""
    top, right, bottom, left = np.hypot(*edges(quad).T).tolist()
    return (top + bottom) / 2, (right + left) / 2


def shared_area(one: Quad, other: Quad) -> float:
    return max(0.0, cv2.intersectConvexConvex(one, other)[0])


def holds(quad: Quad, point: tuple[float, float]) -> bool:
    return cv2.pointPolygonTest(quad, (float(point[0]), float(point[1])), False) >= 0


def mirrored(quad: Quad, width: int) -> Quad:
    return as_quad(quad * (-1, 1) + (width - 1, 0))


def upright(quad: Quad, angle: float) -> Quad:
    """Starts from the corner that is top left for text running at this angle, in radians."""
    sides = edges(quad)
    along = sides @ np.array([np.cos(angle), np.sin(angle)]) / np.hypot(*sides.T)
    return np.roll(quad, -int(along.argmax()), axis=0)

"""Finding a card in a webcam frame that is too blurred for it to be outlined."""

import cv2
import numpy as np

from collection.vision.results import ScannedPhoto, Sighting
from collection.vision.retakes import SIDE

# On synthetic frames a blurred card correlates at 0.64 or more, and a scene without it at 0.41.
_ALIKE = 0.55
_FEWEST_CELLS = 4


def still_shows(frame: ScannedPhoto, earlier: ScannedPhoto, card: Sighting) -> bool:
    """Whether the frame has, anywhere, the light and dark of that card of an earlier one."""
    new, old = (
        np.frombuffer(p.fingerprint, np.uint8).reshape(SIDE, SIDE) for p in (frame, earlier)
    )
    corners = (np.array(card.quad) * SIDE / earlier.size).astype(int)
    (left, top), (right, bottom) = corners.min(axis=0), corners.max(axis=0)
    patch = old[top:bottom, left:right]
    if min(patch.shape) < _FEWEST_CELLS:
        return False
    return bool(cv2.matchTemplate(new, patch, cv2.TM_CCOEFF_NORMED).max() > _ALIKE)

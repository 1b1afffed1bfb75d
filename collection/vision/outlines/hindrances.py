"""Guesses why a card was not read, so that the advice fits."""

import cv2
import numpy as np

from collection.vision.outlines import quads
from collection.vision.outlines.quads import Quad
from collection.vision.photo.opening import Pixels
from collection.vision.photo.pictures import straighten
from collection.vision.results import Hindrance

# Below this length in pixels, 3 mm print on an 88 mm card is under ten pixels high.
SHORTEST_CARD = 300
SHORTEST_FOR_FINE_PRINT = 440  # The same for 2 mm print.
# The steepest edge of a sharp card climbs at least this share of its contrast in one pixel.
SOFTEST_EDGE = 0.3


def hindrance(grey: Pixels, quad: Quad) -> Hindrance:
    length = max(quads.size(quad))
    if length < SHORTEST_CARD:
        return Hindrance.SMALL
    card = straighten(grey, quad, SHORTEST_CARD)
    darkest, lightest = np.percentile(card, [1, 99.5])
    if lightest < 70:
        return Hindrance.DARK
    # Glare leaves a patch with no dark ink in it, which fades out as white paper does not.
    floor = cv2.erode(card, np.ones((31, 31), np.uint8))
    washed_out, halo = (floor > 215).mean(), ((floor > 140) & (floor < 200)).mean()
    if 0.01 < washed_out < 2 * halo or darkest > 130:
        return Hindrance.GLARE
    steps = cv2.morphologyEx(card, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
    if np.percentile(steps, 99.5) < SOFTEST_EDGE * (lightest - darkest):
        return Hindrance.BLUR
    return Hindrance.SMALL if length < SHORTEST_FOR_FINE_PRINT else Hindrance.HIDDEN

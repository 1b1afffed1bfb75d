"""Names the colour of a card's banner, or abstains where the light leaves a doubt."""

import colorsys

import numpy as np
from cv2.typing import MatLike

from collection.scanner.digits.inputs import Floats
from collection.scanner.learning.looks import Look, cells_of


def banner_colour(look: Look, picture: MatLike) -> Floats | None:
    return np.median(cells_of(picture)[look.core], axis=0) if look.core.any() else None


def name_of(colour: Floats) -> str | None:
    hue, saturation, _ = colorsys.rgb_to_hsv(*colour.tolist())
    for name, (first, last) in {"green": (90, 160), "blue": (200, 240)}.items():
        if first < 360 * hue < last and saturation > 0.4:
            return name
    return None

"""A banner is named rightly, or not at all."""

import numpy as np
import pytest
from PIL import Image

from tests.vision.drawn import BLUE, GREEN, RED, YELLOW, card, read, table

BANNERS = {"red": RED, "blue": BLUE, "green": GREEN, "yellow": YELLOW}
NUMBERS = (23, 40, 57, 35)


def colours(banners, light=(1, 1, 1)):
    photo = table(*(card(n, banner=each) for n, each in zip(NUMBERS, banners, strict=False)))
    lit = Image.fromarray(np.uint8(np.asarray(photo) * light))
    return [each.colour for each in read(lit).cards]


def test_names_each_banner_in_daylight():
    assert colours(BANNERS.values()) == list(BANNERS)


@pytest.mark.parametrize("light", [(0.6, 0.48, 0.3), (1, 0.75, 0.45), (0.7, 0.85, 1)])
def test_a_coloured_light_never_changes_a_name(light):
    for seen, printed in zip(colours(BANNERS.values(), light), BANNERS, strict=True):
        assert seen in (printed, None)


def test_a_colour_between_two_names_gets_neither():
    assert colours([(225, 85, 40), BLUE]) == [None, "blue"]


def test_a_band_of_one_colour_in_every_family_is_no_banner():
    assert colours([BLUE] * 4) == [None] * 4

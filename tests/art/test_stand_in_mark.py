"""The printed mark, from the PDF to a synthetic photo to the scanner."""

from random import Random

import cv2
import numpy as np
import pytest

from benchmarks.stand_ins import cut_out, photograph
from collection.art.stand_in import RADIUS, USUAL_SIZE, CardSize
from collection.vision import looks
from collection.vision.geometry import Pose

SCALE = 5
CENTRE, HEIGHT = (31.5 * SCALE, 17.4 * SCALE), 6.9 * SCALE


def is_stand_in(grey, centre, height):
    return looks.is_stand_in(grey, Pose(complex(*centre), height, 0))


@pytest.fixture
def card():
    return cv2.cvtColor(cut_out([59], USUAL_SIZE, SCALE)[0], cv2.COLOR_RGBA2GRAY)


@pytest.mark.parametrize("shift", [0, 0.25, -0.2j])
@pytest.mark.parametrize("scale", [0.8, 1, 1.25])
def test_the_number_need_be_placed_only_roughly(card, shift, scale):
    centre = complex(*CENTRE) + shift * HEIGHT
    assert is_stand_in(card, (centre.real, centre.imag), scale * HEIGHT)


@pytest.mark.parametrize("sides", [(-1,), (1,), (-1, 1)])
def test_the_ring_may_be_covered_up_to_the_digits(card, sides):
    for side in sides:
        edge = round(CENTRE[0] + side * HEIGHT)
        card[:, slice(edge, None) if side > 0 else slice(edge)] = 200
    assert is_stand_in(card, CENTRE, HEIGHT)


def test_a_faint_blurred_print_is_still_marked(card):
    assert is_stand_in(cv2.GaussianBlur(card // 5 + 190, (0, 0), 4), CENTRE, HEIGHT)


DOWN, ACROSS = np.mgrid[-150:150, -150:150]
BACKGROUNDS = {
    "plain": ACROSS > 999,
    "solid ring": abs(np.hypot(ACROSS, DOWN) - RADIUS * HEIGHT) < 6,
    "rays": np.sin(16 * np.arctan2(DOWN, ACROSS)) > 0,
    "stripes": ACROSS // 11 % 2 == 0,
    "gingham": (ACROSS // 11 + DOWN // 11) % 2 == 0,
}


@pytest.mark.parametrize("ink", BACKGROUNDS.values(), ids=BACKGROUNDS)
def test_other_patterns_round_a_number_are_not_the_mark(ink):
    grey = np.where(ink & (np.hypot(ACROSS, DOWN) > 1.15 * HEIGHT), 20, 240).astype(np.uint8)
    cv2.putText(grey, "59", (114, 168), cv2.FONT_HERSHEY_SIMPLEX, 1.8, 0, 6)
    assert not is_stand_in(cv2.GaussianBlur(grey, (0, 0), 1), (150, 150), HEIGHT)


@pytest.mark.parametrize(
    ("size", "troubles"), [(USUAL_SIZE, set()), (CardSize(44, 63), {"grey", "tilt"})]
)
def test_printed_cards_are_never_added_and_teach_nothing(familles, owned, tmp_path, size, troubles):
    printed = [5, 12, 33, 47, 60, 72]
    photo = photograph(Random(1), printed, size, troubles, (2048, 1536))
    cv2.imwrite(str(tmp_path / "table.jpg"), photo[..., ::-1])
    seen = familles("scan", tmp_path / "table.jpg", "--json").json["photos"][0]["cards"]
    assert sorted(card["number"] for card in seen if card["verdict"] == "stand_in") == printed
    assert owned() == {}
    statuses = {
        family["status"] for family in familles("catalog", "show", "--json").json["families"]
    }
    assert statuses == {"assumed"}

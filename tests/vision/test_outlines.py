"""Seeing cards, and saying what is wrong with a photo of one."""

import cv2
import numpy as np
import pytest

from benchmarks.scenes.numbers import Card
from benchmarks.scenes.scene import Scene, photograph
from benchmarks.scenes.simple import PLAIN
from benchmarks.scenes.splits import RUNS
from collection.vision import geometry
from collection.vision.outlines import find_outlines, snapped
from collection.vision.photos import Photo
from collection.vision.pictures import photo_fault
from collection.vision.pyramid import Pyramid
from collection.vision.results import Hindrance


def outlines_in(colour):
    return find_outlines(Photo(colour[..., 1].copy(), colour, colour.shape[1::-1]))


def scene(count, arrangement="rows"):
    cards = [Card(family[0], family, PLAIN) for family in RUNS[:count]]
    photo, truths = photograph(Scene(cards, (1200, 900), arrangement), "outlines")
    return photo, [geometry.as_quad(truth.quad) for truth in truths]


@pytest.mark.parametrize("arrangement", ["rows", "touching", "scattered"])
def test_each_card_gets_one_outline(arrangement):
    photo, cards = scene(9, arrangement)
    outlines = outlines_in(photo)
    assert len(outlines) == 9
    for card in cards:
        assert max(geometry.shared_area(card, each) for each in outlines) > 0.75 * geometry.area(
            card
        )


def test_blank_tiles_are_not_cards():
    wall = np.full((600, 800, 3), 60, np.uint8)
    for left in range(20, 700, 110):
        for top in range(20, 450, 150):
            wall[top : top + 140, left : left + 100] = 220
    assert outlines_in(wall) == []


@pytest.mark.parametrize(("corner", "edged"), [((100, 100), True), ((-280, 100), False)])
def test_edges_count_only_where_the_photo_shows_them(corner, edged):
    colour = np.full((600, 800, 3), 60, np.uint8)
    quad = geometry.rectangle(300, 400) + corner
    cv2.fillConvexPoly(colour, np.int32(quad), (220, 220, 220))
    photo = Photo(colour[..., 1].copy(), colour, (800, 600))
    assert snapped(photo, geometry.as_quad(quad))[1] is edged


def glare(grey, card):
    rows, columns = np.indices(grey.shape)
    x, y = card.mean(axis=0)
    light = np.exp(-((columns - x) ** 2 + (rows - y) ** 2) / (geometry.area(card) / 6))
    return np.uint8(grey + (255 - grey) * light)


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda grey, card: grey, None),
        (lambda grey, card: grey // 5, Hindrance.DARK),
        (lambda grey, card: cv2.GaussianBlur(grey, (0, 0), 6), Hindrance.BLUR),
        (glare, Hindrance.GLARE),
    ],
)
def test_the_advice_fits_the_trouble(spoil, reason):
    photo, (card,) = scene(1)
    spoilt = Pyramid(spoil(cv2.cvtColor(photo, cv2.COLOR_RGB2GRAY), card))
    assert photo_fault(spoilt, card, 60) is reason

"""Seeing cards, placing the numbers that were read on them, and saying why others were not."""

import cv2
import numpy as np
import pytest

from benchmarks.scenes.numbers import Card
from benchmarks.scenes.scene import Scene, photograph
from benchmarks.scenes.simple import PLAIN
from benchmarks.scenes.splits import RUNS
from collection.vision.digits.spotter import Pose
from collection.vision.layout.reading import Reading
from collection.vision.layout.rules import Rule
from collection.vision.outlines import quads
from collection.vision.outlines.finding import find_outlines
from collection.vision.outlines.hindrances import hindrance
from collection.vision.outlines.placing import place
from collection.vision.outlines.twins import without_twins
from collection.vision.results import Hindrance


def scene(count, arrangement="rows"):
    cards = [Card(family[0], family, PLAIN) for family in RUNS[:count]]
    photo, truths = photograph(Scene(cards, (1200, 900), arrangement), "outlines")
    return photo, [quads.as_quad(truth.quad) for truth in truths]


def box(left, top, width=60, height=90):
    right, bottom = left + width, top + height
    return quads.as_quad([(left, top), (right, top), (right, bottom), (left, bottom)])


def reading(x, y, *, sure=True, angle=0.0):
    pose = Pose(complex(x, y), 8, angle)
    return Reading(12, pose, None, (10, 11, 12)) if sure else Reading(12, pose, Rule.LONE_NUMBER)


@pytest.mark.parametrize("arrangement", ["rows", "touching", "scattered"])
def test_each_card_gets_one_outline(arrangement):
    photo, cards = scene(9, arrangement)
    outlines = find_outlines(photo)
    assert len(outlines) == 9
    for card in cards:
        assert max(quads.shared_area(card, each) for each in outlines) > 0.75 * quads.area(card)


def test_blank_tiles_are_not_cards():
    wall = np.full((600, 800, 3), 60, np.uint8)
    for left in range(20, 700, 110):
        for top in range(20, 450, 150):
            wall[top : top + 140, left : left + 100] = 220
    assert find_outlines(wall) == []


def test_an_outline_with_no_number_is_a_card_not_read():
    placed = place([reading(130, 20)], [box(100, 0), box(0, 0)])
    assert [card.reading is None for card in placed] == [True, False]


def test_an_outline_starts_from_the_top_left_of_the_card_as_it_reads():
    (card,) = place([reading(30, 70, angle=np.pi)], [box(0, 0)])
    assert card.quad[0].tolist() == [60, 90]


def test_a_card_with_no_outline_borrows_the_shape_of_the_others():
    placed = place([reading(30, 20), reading(230, 20)], [box(0, 0)])
    assert np.allclose(placed[1].quad, box(200, 0))


def test_a_block_of_cards_is_not_one_more_card():
    placed = place([reading(30, 20), reading(90, 20)], [box(0, 0, 120, 90)])
    assert [(bool(card.reading), card.whole) for card in placed] == [(True, False)] * 2


def test_a_score_on_a_sure_card_raises_no_question():
    placed = place([reading(30, 20), reading(30, 70, sure=False)], [box(0, 0)])
    assert [card.reading.sure for card in placed] == [True]


@pytest.mark.parametrize(
    ("outlines", "cards", "suspects"),
    [([box(0, 0)], 1, 0), ([box(0, -45), box(0, 46)], 2, 0), ([], 2, 1)],
    ids=["one-card", "two-copies", "no-outline"],
)
def test_a_number_at_both_ends_of_a_card_counts_once(outlines, cards, suspects):
    ends = [reading(12, 10), reading(48, 80, angle=np.pi)]
    assert tuple(map(len, without_twins(ends, outlines))) == (cards, suspects)


def test_cards_that_are_all_double_ended_need_no_outline():
    tops = [reading(left + 12, 10) for left in (0, 200, 400)]
    bottoms = [reading(left + 48, 80, angle=np.pi) for left in (0, 200, 400)]
    assert without_twins(tops + bottoms, []) == (tops, set())


def glare(grey, card):
    rows, columns = np.indices(grey.shape)
    x, y = card.mean(axis=0)
    light = np.exp(-((columns - x) ** 2 + (rows - y) ** 2) / (quads.area(card) / 6))
    return np.uint8(grey + (255 - grey) * light)


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda grey, card: grey, Hindrance.HIDDEN),
        (lambda grey, card: grey // 5, Hindrance.DARK),
        (lambda grey, card: cv2.GaussianBlur(grey, (0, 0), 6), Hindrance.BLUR),
        (glare, Hindrance.GLARE),
    ],
)
def test_the_advice_fits_the_trouble(spoil, reason):
    photo, (card,) = scene(1)
    assert hindrance(spoil(cv2.cvtColor(photo, cv2.COLOR_RGB2GRAY), card), card) is reason


def test_a_card_too_far_away_is_called_small():
    photo, cards = scene(24)
    assert hindrance(photo[..., 1].copy(), cards[0]) is Hindrance.SMALL

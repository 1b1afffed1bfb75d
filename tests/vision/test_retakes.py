"""A retake is known by its scene, however few of its numbers were read."""

from dataclasses import replace

import pytest
from PIL import Image, ImageFilter

from collection.vision.retakes import example_photos, same_cards
from tests.vision.drawn import read, sure


def matched(photo, earlier):
    pairs = same_cards(photo, earlier)
    return {photo.cards[at].number: earlier.cards[to].number for at, to in pairs.items()}


def test_a_blurred_shot_and_a_sharp_turned_one_show_the_same_cards():
    example = Image.open(example_photos()[2])
    blurred = read(example.filter(ImageFilter.GaussianBlur(3.6)))
    sharp = read(example.rotate(3, Image.Resampling.BICUBIC))
    pairs = matched(sharp, blurred)
    assert len(sure(sharp)) == 8
    assert sure(blurred)
    assert all(pairs[number] == number for number in sure(blurred))


@pytest.mark.parametrize("numbers", [(10, 11, 12), (10,)])
def test_a_few_cards_shot_twice_are_the_same(table, numbers):
    first, second = (read(table(*numbers, shot=shot)) for shot in (0, 1))
    assert matched(second, first) == {number: number for number in numbers}


def test_a_retake_may_be_held_another_way_up(table):
    first, second = read(table(10, 11, 12)), read(table(10, 11, 12, shot=1).rotate(90, expand=True))
    assert matched(second, first) == {10: 10, 11: 11, 12: 12}


def test_other_cards_in_the_same_places_are_no_retake(table):
    assert matched(read(table(10, 41, 57)), read(table(10, 11, 12))) == {}


def test_a_damaged_scene_matches_nothing(table):
    photo = read(table(10, 11, 12))
    damaged, empty = (replace(photo, scene=photo.scene[:end]) for end in (40, 0))
    assert same_cards(photo, damaged) == same_cards(empty, photo) == {}


@pytest.mark.parametrize("seed", ["b", "c", "d"])
def test_one_card_in_common_is_no_retake(table, seed):
    first = read(table(33, 16, 17, 11, 43, 51))
    assert matched(read(table(71, 34, 63, 21, 30, 51, seed=seed)), first) == {}


def test_a_card_of_another_colour_on_the_same_spot_is_another_card(table):
    blue = table(10)
    red = Image.merge("RGB", blue.split()[::-1])
    assert matched(read(red), read(blue)) == {}

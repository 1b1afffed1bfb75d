"""Naming one card, whatever else it prints."""

import pytest
from PIL import Image, ImageDraw

from collection.vision.results import Taught
from collection.vision.retakes import example_photos
from tests.vision.drawn import (
    BLUE,
    HEIGHT,
    NUMBER,
    RED,
    SCORE,
    WIDTH,
    card,
    named,
    read,
    samples_of,
    share,
    sure,
    table,
    write,
)


def bare(number, **look):
    return card(number, family=False, **look)


def taught(*cards):
    samples = []
    for number, picture in cards:
        samples += samples_of(named(table(picture), number, samples).photo)
    return samples


@pytest.mark.parametrize("first", [card(23), bare(23, score="")], ids=["family", "number alone"])
def test_one_named_card_teaches_the_set(first):
    lesson = named(table(first), 23)
    assert (lesson.result, sure(lesson.photo)) == (Taught.LEARNT, [23])
    photo = table(bare(57, banner=BLUE), bare(35))
    assert sure(read(photo, samples_of(lesson.photo))) == [57, 35]


def test_a_number_among_scores_as_large_takes_two_cards():
    samples, photo = taught((23, bare(23)), (40, bare(40))), table(bare(57, score=12))
    asked = read(photo, samples[:1])
    assert ([each.number for each in asked.cards], sure(asked)) == ([57], [])
    assert sure(read(photo, samples)) == [57]


@pytest.mark.parametrize(
    ("picture", "number", "result"),
    [
        (bare(23), 45, Taught.NOT_ON_CARD),
        (card(23), 45, Taught.NOT_ON_CARD),
        (card(23), 24, Taught.OTHER_NUMBER),
        (card(23, score=45), 45, Taught.OTHER_NUMBER),
    ],
    ids=["absent", "absent, with a family", "one of its family", "its score"],
)
def test_another_number_names_the_card_and_teaches_nothing(picture, number, result):
    lesson = named(table(picture), number)
    assert (lesson.result, sure(lesson.photo), samples_of(lesson.photo)) == (result, [number], [])


def test_a_large_print_elsewhere_does_not_overturn_a_number_that_stands_above_its_family():
    picture = card(23, score="")
    ImageDraw.Draw(picture).rectangle((120, 20, 240, 110), "black")
    write(picture, 22, (180, 65), 72)
    lesson = named(table(picture), 22, taught((40, card(40))))
    assert (lesson.result, lesson.own_number) == (Taught.OTHER_NUMBER, 23)


def test_a_tap_chooses_between_the_number_and_an_equal_score():
    photo = table(bare(23, score=23))
    places = sorted(named(photo, 23).places)
    assert places == [pytest.approx(share(photo, at), abs=0.02) for at in (NUMBER, SCORE)]
    samples = samples_of(named(photo, 23, place=share(photo, NUMBER)).photo)
    assert [each.number for each in read(table(bare(57, score=12)), samples).cards] == [57]


def test_a_point_says_which_card_of_several_is_named():
    photo = table(bare(57), bare(23, score=57), bare(35))
    (first,) = named(photo, 57, card=share(photo, SCORE)).photo.cards
    assert first.centre[0] / photo.width == pytest.approx(share(photo, NUMBER)[0], abs=0.02)


def test_an_example_teaches_nothing():
    lesson = named(Image.open(example_photos()[2]), 38)
    assert (lesson.result, samples_of(lesson.photo)) == (Taught.NOT_OF_THE_SET, [])


def playing_card(middle, corner=None, colour=RED):
    picture = Image.new("RGB", (WIDTH, HEIGHT), colour)
    draw = ImageDraw.Draw(picture)
    draw.rectangle((0, 0, WIDTH - 1, HEIGHT - 1), None, "white", 12)
    draw.ellipse((35, 85, 215, 265), None, "white", 7)
    for _ in range(2):
        write(picture, corner or middle, (48, 50), 52)
        picture = picture.rotate(180)
    write(picture, middle, (WIDTH / 2, HEIGHT / 2), 130)
    return picture


def test_cards_that_repeat_their_number_need_it_in_every_place():
    samples = taught((3, playing_card(3)), (7, playing_card(7, colour=BLUE)))
    numbers = table(*map(playing_card, (2, 4, 5)))
    assert sure(read(numbers, samples)) == [2, 4, 5]
    others = table(playing_card(0), playing_card("#", "+2"), playing_card(2, 5))
    assert sure(read(others, samples)) == []

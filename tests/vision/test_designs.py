"""A design must be earned, each card counts once, and a card unlike the set is asked about."""

import json
from random import Random

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter

from collection.core.catalog import shipped_catalog
from collection.vision.digits import read_at
from collection.vision.geometry import Pose
from collection.vision.pyramid import Pyramid
from collection.vision.reading import with_third_member
from collection.vision.results import Doubt, Hindrance, Taught, Verdict
from collection.vision.scan import read_photos, samples_of_design
from tests.vision.drawn import (
    BLUE,
    GAP,
    GREEN,
    HEIGHT,
    RED,
    WIDTH,
    card,
    named,
    read,
    samples_of,
    share,
    source,
    sure,
    table,
    write,
)

# The places of a family's three numbers, and of the card's own.
TRIANGLE, ABOVE_IT = ((65, 110), (38, 150), (92, 150)), (65, 55)
ARRANGEMENTS = {
    "triangle": (TRIANGLE, ABOVE_IT),
    "funnel": (((38, 110), (92, 110), (65, 150)), ABOVE_IT),
    "stairs": (((35, 105), (65, 135), (95, 165)), ABOVE_IT),
    "beside": (((95, 30), (95, 65), (95, 100)), (42, 65)),
    "above": (((28, 35), (66, 35), (104, 35)), (65, 90)),
}


def plated(number, family=TRIANGLE, own=ABOVE_IT, *, ends=1, size=(WIDTH, HEIGHT), shown=None):
    """A card of another set, with its numbers on a plate in the corner."""
    patches = Image.frombytes("RGB", (5, 7), Random(number).randbytes(5 * 7 * 3))
    picture, first = patches.resize(size, Image.Resampling.BICUBIC), (number - 1) // 3 * 3 + 1
    for _ in range(ends):
        ImageDraw.Draw(picture).rectangle((0, 0, 124, 174), GREEN)
        write(picture, number if shown is None else shown, own, 52)
        for at, place in enumerate(family):
            write(picture, first + at, place, 22)
        picture = picture.rotate(180 * (ends - 1))
    ImageDraw.Draw(picture).rectangle((0, 0, size[0] - 1, size[1] - 1), None, "white", 6)
    return picture


def doubts(photo):
    return [(each.number, each.doubt) for each in photo.having(Verdict.DOUBTFUL)]


@pytest.fixture(scope="module")
def learnt():
    return samples_of(read(table(card(23), card(40, banner=BLUE), card(57))))


@pytest.mark.parametrize("arrangement", ARRANGEMENTS)
def test_a_family_may_stand_in_any_arrangement(arrangement):
    numbers = [48, 39, 25, 62]
    assert sure(read(table(*(plated(n, *ARRANGEMENTS[arrangement]) for n in numbers)))) == numbers


@pytest.mark.parametrize("arrangement", ARRANGEMENTS)
@pytest.mark.parametrize("overlooked", range(3))
def test_an_overlooked_member_is_put_back_wherever_it_stands(arrangement, overlooked):
    places, own = ARRANGEMENTS[arrangement]
    pyramid = Pyramid(np.asarray(plated(47, places, own).convert("L")))
    members = read_at(pyramid, [Pose(complex(*place), 16, 0) for place in places])
    del members[overlooked]
    family = with_third_member(pyramid, Pose(complex(*own), 37, 0), {46, 47, 48}, members)
    assert [member.value for member in family] == [46, 47, 48]


def test_square_cards_get_their_own_outlines():
    photo = read(table(*(plated(n, size=(WIDTH, WIDTH)) for n in (48, 25))))
    assert sure(photo) == [48, 25]
    assert photo.cards[0].quad[2] == pytest.approx((GAP + WIDTH, 2 * GAP + WIDTH), abs=10)


def test_the_top_of_a_family_is_never_sure_however_many_cards_show_it():
    photo = read(table(*(plated(number, shown="") for number in (48, 39, 26, 62, 15))))
    assert sure(photo) == []
    assert {doubt for _, doubt in doubts(photo)} == {Doubt.NEW_DESIGN}


def test_a_card_s_own_scores_are_no_new_family():
    scored = Image.new("RGB", (WIDTH, HEIGHT), BLUE)
    write(scored, 59, (60, 45), 42)
    for at, score in enumerate((6, 17, 59)):
        write(scored, score, (50 + 75 * at, 270), 28)
    assert sure(read(table(scored))) == []


def test_the_numbers_of_the_next_card_are_no_family():
    lone, neighbour = card(50, family=False, score=""), card(7, family=False, own="", score="")
    for at, score in enumerate((49, 50, 51)):
        write(neighbour, score, (50 + 70 * at, 300), 32)
    photo = Image.new("RGB", (2 * WIDTH, 2 * HEIGHT + 3 * GAP), (70, 66, 60))
    photo.paste(lone, (GAP, GAP))
    photo.paste(neighbour, (GAP, HEIGHT + 2 * GAP))
    assert sure(read(photo)) == []


def test_naming_one_card_earns_its_design():
    cards = [plated(number, *ARRANGEMENTS["above"]) for number in (48, 39)]
    photo = table(*cards)
    assert doubts(read(photo)) == [(48, Doubt.NEW_DESIGN), (39, Doubt.NEW_DESIGN)]
    lesson = named(photo, 48, card=share(photo, (120, 200)))
    assert sure(read(photo, samples_of(lesson.photo))) == [48, 39]


def test_naming_the_first_of_a_family_does_not_earn_a_design_that_reads_its_top():
    photo = table(*(plated(number, shown="") for number in (46, 39, 26)))
    lesson = named(photo, 46, card=share(photo, (120, 200)))
    assert sure(read(photo, samples_of(lesson.photo))) == []


def test_a_covered_number_is_asked_about_and_not_taken_from_its_family():
    covered = plated(63)
    ImageDraw.Draw(covered).rectangle((60, 0, WIDTH, 85), (90, 90, 90))
    photo = read(table(plated(48), plated(39), covered, plated(25)))
    assert sure(photo) == [48, 39, 25]
    assert [doubt for _, doubt in doubts(photo)] == [Doubt.UNCLEAR]


def test_a_card_with_its_numbers_at_both_ends_counts_once():
    photo = read(table(*(plated(number, ends=2, size=(300, 420)) for number in (61, 61, 40))))
    assert (sure(photo), doubts(photo)) == ([61, 61, 40], [])


def test_where_no_edge_shows_the_other_end_is_asked_about():
    sheet = Image.new("RGB", (700, 700), "white")
    for _ in range(2):
        write(sheet, 23, (280, 200), 56, "black")
        write(sheet, "22 - 23 - 24", (280, 255), 24, "black")
        sheet = sheet.rotate(180)
    photo = read(sheet)
    assert (sure(photo), doubts(photo)) == ([23], [(23, Doubt.TWIN)])


def test_two_plates_on_a_card_whose_edges_do_not_show_are_not_two_cards():
    sheet = Image.new("RGB", (700, 700), (70, 66, 60))
    for _ in range(2):
        sheet.paste(plated(23).crop((7, 7, 124, 174)), (190, 120))
        sheet = sheet.rotate(180)
    photo = read(sheet)
    assert (sure(photo), doubts(photo)) == ([23], [(23, Doubt.TWIN)])


def in_a_header(number):
    """A card of another set whose family stands as the known set's does, but at the top."""
    picture = card(number, family=False, own="", score="", banner=GREEN).rotate(180)
    first = (number - 1) // 3 * 3 + 1
    write(picture, number, (170, 30), 42)
    write(picture, f"{first} - {first + 1} - {first + 2}", (170, 66), 20)
    return picture


@pytest.mark.parametrize("other", [plated, in_a_header])
def test_a_card_unlike_the_known_set_is_asked_about_and_a_yes_teaches_it(learnt, other):
    photo = read(table(other(48), other(25)), learnt)
    assert doubts(photo) == [(48, Doubt.UNLIKE), (25, Doubt.UNLIKE)]
    both = learnt + [each.sample for each in photo.cards]
    assert sure(read(table(other(62), card(35)), both)) == [62, 35]


@pytest.mark.parametrize("other", [plated, in_a_header])
def test_it_is_asked_about_among_cards_of_the_set_too(learnt, other):
    photo = read(table(card(35), other(48), card(14)), learnt)
    assert (sure(photo), doubts(photo)) == ([35, 14], [(48, Doubt.UNLIKE)])


def test_a_score_of_another_set_is_no_card_for_standing_where_the_set_has_its_number(learnt):
    scored = card(48, family=False, own=29, score="")
    scored.paste(plated(48).crop((0, 0, 125, 175)))
    photo = read(table(scored, plated(39), plated(25), plated(62)), learnt)
    assert (sure(photo), doubts(photo)) == ([], [(n, Doubt.UNLIKE) for n in (48, 39, 25, 62)])


def test_a_set_with_the_same_plate_but_its_family_elsewhere_is_asked_about():
    triangles = samples_of(read(table(*map(plated, (23, 40, 57)))))
    numbers, row = (48, 39, 25, 62), ((28, 150), (66, 150), (104, 150))
    photo = read(table(*(plated(number, row) for number in numbers)), triangles)
    assert (sure(photo), doubts(photo)) == ([], [(n, Doubt.UNLIKE) for n in numbers])


def test_a_set_is_known_again_though_its_first_card_s_sky_was_taken_for_the_banner():
    first = card(23, banner=(90, 90, 90))
    ImageDraw.Draw(first).rectangle((6, 90, WIDTH - 7, 170), BLUE)
    numbers = [48, 39, 25, 62]
    assert sure(read(table(*map(card, numbers)), samples_of(read(table(first))))) == numbers


def test_its_picture_shows_the_card_and_not_the_table(learnt):
    (seen,) = read(table(in_a_header(48)), learnt).cards
    assert seen.quad[0] == pytest.approx((GAP, 2 * GAP), abs=10)
    assert seen.quad[2] == pytest.approx((GAP + WIDTH, 2 * GAP + HEIGHT), abs=10)


def test_the_photos_of_one_command_share_what_they_teach():
    bare = table(card(35, family=False))
    photos = [bare, table(card(23), card(40)), table(plated(48)), bare]
    scanned = list(read_photos(list(map(source, photos)), shipped_catalog(), previews=False))
    assert list(map(sure, scanned)) == [[35], [23, 40], [], [35]]
    assert doubts(scanned[2]) == [(48, Doubt.UNLIKE)]


def as_released(sample):
    """The sample as version 1.x stored it, with no design."""
    version, line, picture = sample.split(b"\n", 2)
    facts = {
        key: value for key, value in json.loads(line).items() if key not in ("design", "basis")
    }
    return b"\n".join([version, json.dumps(facts).encode(), picture])


@pytest.mark.parametrize("stored", [bytes, as_released])
def test_stored_samples_teach_until_their_design_is_dropped(learnt, stored):
    others = samples_of(read(table(plated(48), plated(25))))
    samples = list(map(stored, learnt + others))
    (seen,) = read(table(card(35, family=False)), samples).cards
    assert (seen.verdict, seen.number) == (Verdict.SURE, 35)
    assert (seen.design_contradicted_by(35), seen.design_contradicted_by(12)) == (False, True)
    assert samples_of_design(seen.design, samples) == samples[: len(learnt)]


def test_a_list_of_quantities_is_no_set_of_cards():
    rng, receipt = Random(3), Image.new("RGB", (900, 900), "white")
    for x in (100, 400, 700):
        for row in range(18):
            write(receipt, rng.randint(10, 15), (x, 40 + 47 * row), 28, "black")
    assert sure(read(receipt)) == []


def tile(number, ink=RED, face=(240, 232, 205)):
    picture = Image.new("RGB", (100, 140), face)
    write(picture, number, (50, 48), 62, ink)
    return picture


def on_a_table(tiles, colour=(110, 70, 50)):
    photo = Image.new("RGB", (130 * len(tiles) + 110, 260), colour)
    for at, each in enumerate(tiles):
        photo.paste(each, (70 + 130 * at, 60))
    return photo.filter(ImageFilter.GaussianBlur(0.7))


def test_tiles_of_one_digit_are_read_after_one_of_two():
    samples = samples_of(named(on_a_table([tile(12, BLUE)]), 12).photo)
    tiles = [tile(4), tile(7, BLUE), tile(13), tile(6), tile(6).rotate(180), tile(9, "black")]
    assert sure(read(on_a_table(tiles), samples)) == [4, 7, 13, 6, 6, 9]


def test_a_pale_tile_on_a_pale_table_teaches_too():
    photo = on_a_table([tile(4, "black", face=(212, 208, 196))], colour=(208, 208, 208))
    assert named(photo, 4).result is Taught.LEARNT


def test_distance_is_blamed_only_where_the_digits_are_small():
    tiles = on_a_table([tile(12, "black"), tile(25, "black")])
    assert [each.hindrance for each in read(tiles).cards] == [Hindrance.UNKNOWN_DESIGN] * 2
    far = table(card(12, family=False), card(25, family=False)).reduce(4)
    assert [each.hindrance for each in read(far).cards] == [Hindrance.SMALL] * 2

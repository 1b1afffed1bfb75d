"""What the first cards teach, and what they must not."""

from dataclasses import replace

import pytest
from PIL import Image, ImageDraw, ImageFilter, ImageOps

from collection.vision.designs import designs_of, encode
from collection.vision.geometry import Place
from collection.vision.results import PhotoStatus, Verdict
from collection.vision.retakes import example_photos
from collection.vision.scan import decoded
from tests.vision.drawn import (
    BLUE,
    GAP,
    GREEN,
    RED,
    WIDTH,
    card,
    named,
    other_game,
    read,
    samples_of,
    sure,
    table,
    write,
)


@pytest.fixture(scope="module")
def learnt():
    return samples_of(read(table(card(23), card(40, banner=BLUE))))


def bare(*numbers):
    return [card(number, family=False, banner=GREEN) for number in numbers]


def test_a_number_alone_is_no_card_until_the_set_is_known(learnt):
    photo = table(*bare(57, 35, 4))
    assert sure(read(photo)) == []
    assert sure(read(photo, learnt)) == [57, 35, 4]


def test_one_card_teaches_the_rest_of_its_photo():
    assert sure(read(table(*bare(57), card(23), *bare(35)))) == [57, 23, 35]


def test_reads_a_card_that_lies_upside_down(learnt):
    assert sure(read(table(*bare(57), bare(35)[0].rotate(180)), learnt)) == [57, 35]


@pytest.mark.parametrize("family", [True, False])
def test_a_score_is_not_taken_for_a_hidden_number(learnt, family):
    assert sure(read(table(card(35, own="", score=34, family=family)), learnt)) == []


def test_nor_is_it_where_the_same_photo_teaches_the_set():
    assert sure(read(table(card(35, own="", score=34), card(23), card(40)))) == [23, 40]


@pytest.mark.parametrize("cover", [(72, 250, 140, 312), (0, 250, 69, 312)], ids=["units", "tens"])
@pytest.mark.parametrize("shade", ["white", (60, 60, 60)])
def test_half_a_number_is_not_a_card(learnt, cover, shade):
    (picture,) = bare(57)
    ImageDraw.Draw(picture).rectangle(cover, shade)
    assert sure(read(table(picture), learnt)) == []


def test_a_number_above_another_family_is_not_sure(learnt):
    assert sure(read(table(card(23, own=57)), learnt)) == []


def test_other_games_stay_out(learnt):
    scanned = read(table(other_game(57), *bare(35), other_game(12)), learnt)
    assert [each.number for each in scanned.cards if each.number] == [35]


def test_one_wrong_answer_is_outvoted(learnt):
    mistake = samples_of(named(table(card(57, family=False, score=12)), 12).photo)
    assert len(mistake) == 1
    photo = table(card(35, family=False, score=41))
    assert sure(read(photo, mistake)) == []
    assert sure(read(photo, mistake + learnt)) == sure(read(photo, learnt + mistake)) == [35]


def test_scores_taken_for_one_cards_family_are_outvoted(learnt):
    one, other = decoded(learnt)
    scores = tuple(Place(x, 0.6, 0.08) for x in (0.2, 0.5, 0.8))
    two_members = [replace(each, family=each.family[::2]) for each in (one, other)]
    (design,) = designs_of((replace(one, number=45, family=scores), *two_members))
    assert [place.y for place in design.family] == pytest.approx([one.family[0].y] * 2, abs=0.02)


def test_one_card_with_a_third_member_does_not_outvote_a_set_that_prints_two(learnt):
    whole = decoded(learnt)[0]
    others = [replace(whole, number=n, family=whole.family[::2]) for n in range(1, 5)]
    assert len(designs_of((whole, *others))[0].family) == 2
    assert len(designs_of((whole, *others[:2]))[0].family) == 3


def test_one_badly_framed_card_is_outvoted(learnt):
    sample = decoded(learnt)[0]
    askew = replace(sample, number=7, aspect=sample.aspect / 2)
    (design,) = designs_of([askew, *decoded(learnt)])
    assert design.aspect == pytest.approx(sample.aspect, abs=0.02)


def test_a_frame_that_is_out_by_one_number_does_not_read_the_column_as_the_card():
    def column(number):
        picture = card(number, family=False, own="")
        ImageDraw.Draw(picture).rectangle((6, 6, 80, 343), RED)
        write(picture, number, (44, 50), 34)
        for at in range(3):
            write(picture, number - 2 + at, (44, 88 + 32 * at), 24)
        return picture

    (sample,) = decoded(samples_of(read(table(column(24)))))
    drop = sample.family[0].y - sample.place.y
    own, *family = (each._replace(y=each.y + drop) for each in (sample.place, *sample.family))
    slipped = encode(replace(sample, place=own, family=tuple(family)))
    assert set(sure(read(table(column(36), column(54)), [slipped]))) <= {36, 54}


def test_a_damaged_sample_is_passed_over(learnt):
    damaged = [b"", learnt[0][:300], learnt[0].replace(b"sample 1", b"sample 2")]
    assert sure(read(table(*bare(57)), damaged + learnt)) == [57]


def test_an_example_photo_is_read_whatever_is_known_and_teaches_nothing(learnt):
    scanned = read(Image.open(example_photos()[2]), learnt)
    assert sorted(sure(scanned)) == [7, 25, 26, 27, 38, 64, 65, 66]
    assert not any(each.sample or each.colour for each in scanned.cards)


def test_a_mirrored_photo_is_read_and_marked_where_it_shows_its_cards():
    scanned = read(ImageOps.mirror(table(card(23), card(40))))
    assert scanned.mirrored
    lefts = {each.number: min(x for x, _ in each.quad) for each in scanned.having(Verdict.SURE)}
    assert lefts == pytest.approx({40: GAP, 23: 2 * GAP + WIDTH}, abs=12)


@pytest.mark.parametrize("size", [(60000, 2), (2, 60000), (1, 1)])
def test_a_sliver_of_a_picture_shows_no_card(learnt, size):
    sliver = Image.new("RGB", size, "white")
    assert read(sliver, learnt).status is PhotoStatus.NO_CARDS
    assert samples_of(named(sliver, 12).photo) == []


def with_blurred_family(picture):
    line = (10, 310, 140, 342)
    picture.paste(picture.crop(line).filter(ImageFilter.GaussianBlur(2.5)), line)
    return table(picture)


def test_a_family_that_is_legible_only_as_a_whole_backs_its_card_and_confirms_nothing():
    (seen,) = read(with_blurred_family(card(26))).cards
    assert (seen.verdict, seen.number, seen.family) == (Verdict.SURE, 26, None)


@pytest.mark.parametrize("family_of", [23, 29, 35, 41])
def test_another_blurred_family_backs_no_card(family_of):
    assert sure(read(with_blurred_family(card(family_of, own=26)))) == []

"""A fixed sample of the hard benchmark, so that a loss of accuracy fails the tests."""

import json
from collections import Counter
from functools import cache
from pathlib import Path

import pytest

from collection.core.catalog import shipped_catalog
from collection.vision.results import Verdict
from collection.vision.scan import Source, decoded, read_photo
from collection.vision.teaching import teach
from tests.vision.drawn import samples_of

FOLDER = Path(__file__).with_name("sample")
TRUTH = json.loads((FOLDER / "truth.json").read_text())
HEAPS = [name for name in TRUTH if "close-up" not in name]


@cache
def taught_by(close_up):
    ((number, _),) = TRUTH[close_up]
    return samples_of(teach(Source(close_up, FOLDER / close_up), number, shipped_catalog()).photo)


# Two cards under what is read today, since processors round differently.
@pytest.mark.parametrize(("taught", "least_sure", "least_named"), [(False, 44, 43), (True, 51, 48)])
def test_reads_the_sample(taught, least_sure, least_named):
    sure = named = 0
    for name in HEAPS:
        samples = taught_by(f"{name.split('-')[0]}-close-up.jpg") if taught else []
        photo = read_photo(Source(name, FOLDER / name), shipped_catalog(), samples)
        cards = photo.having(Verdict.SURE)
        assert Counter(card.number for card in cards) <= Counter(n for n, _ in TRUTH[name]), name
        colours = [[card.number, card.colour] for card in cards if card.colour]
        assert [each for each in colours if each not in TRUTH[name]] == [], name
        sure, named = sure + len(cards), named + len(colours)
    assert sure >= least_sure
    assert named >= least_named


@pytest.mark.parametrize(
    ("name", "number"), [("column", 69), ("large-badge", 44), ("small-badges", 56)]
)
def test_reads_a_first_card_before_the_webcam(name, number):
    photo = read_photo(Source(name, FOLDER / f"first-{name}.jpg"), shipped_catalog())
    assert [card.number for card in photo.counted] == [number]


def test_a_card_is_not_read_in_a_mirror_where_15_over_13_14_15_passes_for_12():
    photo = read_photo(Source("webcam", FOLDER / "family-above.jpg"), shipped_catalog())
    assert ([card.number for card in photo.cards], photo.mirrored) == ([15], False)


def test_the_word_under_a_score_is_not_taken_for_its_family():
    photo = read_photo(Source("webcam", FOLDER / "score-over-a-word.jpg"), shipped_catalog())
    assert [card.number for card in photo.cards] == [16]


def test_a_family_that_is_found_late_replaces_the_scores_that_passed_for_it():
    photo = read_photo(Source("webcam", FOLDER / "rising-scores.jpg"), shipped_catalog())
    assert [(card.number, card.family) for card in photo.counted] == [(59, (58, 59, 60))]


def test_print_of_seven_pixels_makes_no_new_family():
    catalog = shipped_catalog()
    photo = read_photo(Source("messenger", FOLDER / "tiny-family.jpg"), catalog)
    assert 27 in [card.number for card in photo.counted]
    assert all(catalog.is_family(card.family) for card in photo.counted if card.family)


@pytest.mark.parametrize(("name", "number"), [("plate", 68), ("plates", 40)])
def test_a_close_up_teaches_the_card_and_not_the_plate_that_holds_its_numbers(name, number):
    lesson = teach(Source(name, FOLDER / f"{name}.jpg"), number, shipped_catalog())
    (sample,) = decoded(samples_of(lesson.photo))
    assert (sample.aspect, sample.place.height) == pytest.approx((0.72, 0.06), rel=0.15)

"""Synthetic photos for the scanner, and ready-made readings for what comes after it."""

from functools import cache
from random import Random

import pytest
from PIL import Image

from benchmarks.scenes.simple import table_photo
from collection.vision.results import Doubt, PhotoStatus, ScannedPhoto, Sighting, Verdict
from collection.vision.retakes import SIDE
from tests.vision import drawn


@cache
def _rendered(numbers, **options):
    return Image.fromarray(table_photo(list(numbers), **options))


@pytest.fixture
def table():
    """A picture of these cards: `table(10, 11, seed="other")`."""
    return lambda *numbers, **options: _rendered(numbers, **options).copy()


@pytest.fixture
def photo_file(table, tmp_path):
    def save(name, *numbers, **options):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        table(*numbers, **options).save(path, quality=90)
        return path

    return save


@pytest.fixture
def bare_photo(tmp_path):
    """A file of cards that print no family, which cannot be read until one is named."""

    def save(name, *numbers, score=""):
        cards = (drawn.card(number, family=False, score=score) for number in numbers)
        drawn.table(*cards).save(tmp_path / name, quality=90)
        return tmp_path / name

    return save


@pytest.fixture
def seen():
    """A photo as the scanner gives it. A card is a number, a (number, family), or a Sighting."""

    def sighting(card, length, sure):
        if isinstance(card, Sighting):
            return card
        number, family = card if isinstance(card, tuple) else (card, None)
        first = (number - 1) // 3 * 3 + 1
        return Sighting(
            Verdict.SURE if sure else Verdict.DOUBTFUL,
            ((0, 0), (length // 2, 0), (length // 2, length), (0, length)),
            number,
            family or (first, first + 1, first + 2),
            doubt=None if sure else Doubt.UNCLEAR,
            picture=f"{number} at {length}".encode(),
        )

    def make(name, *cards, doubtful=(), looks=None, length=400, example=False):
        sightings = [sighting(card, length, True) for card in cards]
        sightings += [sighting(card, length, False) for card in doubtful]
        mark = Random(looks or name).randbytes(SIDE * SIDE)
        return ScannedPhoto(
            name, PhotoStatus.READ, tuple(sightings), (900, 900), example=example, fingerprint=mark
        )

    return make

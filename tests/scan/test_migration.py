"""Photos, their questions and the learnt set, as the released formats stored them, open whole."""

import os
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image

from collection.scan.identity import add_photo
from collection.scan.recording import open_review, record
from collection.scan.review import Photo
from collection.scan.storage import read_part
from collection.vision.photos import open_photo

DATA = Path(__file__).parents[1] / "data"


@pytest.fixture
def load(store):
    def from_script(name):
        store.path.parent.mkdir()
        with closing(sqlite3.connect(store.path)) as connection:
            connection.executescript((DATA / name).read_text(encoding="utf-8"))

    return from_script


def shown(store, owner=None):
    return {each.photo.name: each for each in open_review(store, owner).shown()}


def test_a_photo_that_format_1_remembered_is_known(load, store, seen):
    load("format-1.sql")
    review = open_review(store, None)
    (old,) = review.photos.values()
    copy = Photo.of(replace(seen("copy.jpg", 31), fingerprint=old.info.fingerprint))
    add_photo(review, copy)
    assert (copy.info.status, copy.info.earlier) == ("already_scanned", "table.jpg")
    assert (old.counted.copies(), review.questions(copy).offered) == ([31], [])


def test_the_questions_of_format_2_are_still_open(load, store, owned):
    load("scans-format-2.sql")
    asked = shown(store)
    assert asked["bare.jpg"].cards_at(asked["bare.jpg"].offered).copies() == [35, 57]
    assert asked["retake.jpg"].cards_at(asked["retake.jpg"].retaken).copies() == [10, 11, 12]
    (doubt,) = shown(store, "Nina").values()
    assert doubt.doubtful == [0] and read_part(store, doubt.photo.key, "picture-0")
    key = asked["retake.jpg"].photo.key
    record(store, None, lambda review: review.doubles(review.photo(key)))
    assert owned() == {10: 2, 11: 2, 12: 2, 23: 1}


def test_the_scenes_and_the_set_of_format_2_are_still_known(load, familles, photo_file, bare_photo):
    load("scans-format-2.sql")
    familles("collection", "undo")  # the family that contradicts these cards
    retake = photo_file("third.jpg", 10, 11, 12, size=(800, 600), shot=2)
    answer = familles("scan", retake, bare_photo("more.jpg", 40, 62), "--json").json
    assert (answer["added"], answer["photos"][0]["earlier"]) == ([40, 62], "first.jpg")


def test_an_older_waiting_photo_loses_its_location(load, store, home):
    load("scans-format-2.sql")
    exif, folder = Image.Exif(), home / "waiting-photos"
    exif[0x0112], exif[0x8825] = 6, {27: b"Paris"}
    folder.mkdir(0o755)
    Image.new("RGB", (40, 30)).save(folder / "old.photo", "JPEG", exif=exif, comment="Paris")
    (folder / "damaged.photo").write_bytes(b"\xff\xd8\xff Paris")
    open_review(store, None)
    (kept,) = folder.iterdir()
    assert b"Paris" not in kept.read_bytes() and open_photo(kept).size == (30, 40)
    if os.name == "posix":
        assert [path.stat().st_mode & 0o077 for path in (folder, kept)] == [0, 0]

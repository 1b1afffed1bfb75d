"""Replacing and removing a card's picture."""

from io import BytesIO

import pytest
from PIL import ExifTags, Image

from collection.album import pictures
from collection.core.changes import Kind
from collection.core.errors import FamillesError


def photo(colour, size=(300, 420), **metadata):
    data = BytesIO()
    Image.new("RGB", size, colour).save(data, "JPEG", **metadata)
    return data.getvalue()


def scanned(store, detail, jpeg):
    with store.changing(Kind.SCAN) as editor:
        pictures.keep_picture(editor, 12, detail, jpeg)


def test_an_uploaded_photo_is_upright_and_small_and_keeps_no_metadata(store):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.Base.Artist] = "private"
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSLatitude: (48.0, 51.0, 24.0)}
    sideways = photo("red", (2000, 1000), exif=exif, comment="private", xmp=b"<x>private</x>")
    pictures.replace_picture(store, None, 12, sideways)
    kept = Image.open(BytesIO(pictures.card_picture(store, 12)))
    assert kept.size == (450, 900)
    assert not kept.getexif()
    assert b"private" not in store.path.read_bytes()


def test_a_chosen_picture_outlasts_any_scan_until_it_is_removed(store):
    scanned(store, 400, b"first scan")
    versions = [pictures.pictured_cards(store)[12]]
    for colour in ("red", "blue"):
        pictures.replace_picture(store, None, 12, photo(colour))
        versions.append(pictures.pictured_cards(store)[12])
    scanned(store, 4000, b"sharper scan")
    assert Image.open(BytesIO(pictures.card_picture(store, 12))).getpixel((9, 9))[2] > 200
    assert len(set(versions)) == 3

    pictures.remove_picture(store, None, 12)
    assert (pictures.card_picture(store, 12), pictures.pictured_cards(store)) == (None, {})
    scanned(store, 100, b"poor scan")
    assert pictures.card_picture(store, 12) == b"poor scan"


def test_undo_brings_back_each_earlier_picture(store, familles):
    scanned(store, 400, b"scan")
    pictures.replace_picture(store, None, 12, photo("red"))
    chosen = pictures.card_picture(store, 12)
    pictures.remove_picture(store, None, 12)
    assert pictures.remove_picture(store, None, 12) is None
    for earlier in (chosen, b"scan"):
        assert "12" in familles("collection", "undo").out
        assert pictures.card_picture(store, 12) == earlier


@pytest.mark.parametrize("data", [b"", b"1, 2, 3", photo("red")[:200]])
def test_what_is_not_a_photo_is_refused_and_changes_nothing(store, data):
    scanned(store, 400, b"scan")
    with pytest.raises(FamillesError):
        pictures.replace_picture(store, None, 12, data)
    assert pictures.card_picture(store, 12) == b"scan"

"""`collection album`, checked in the files that it writes."""

from io import BytesIO

import numpy as np
import pypdfium2
import pytest
from PIL import Image

from collection.album.pictures import replace_picture


@pytest.fixture
def poster(familles, tmp_path):
    """Draws the album as a PDF of one page, and returns its words."""

    def draw(*options):
        file = tmp_path / "album.pdf"
        assert familles("collection", "album", file, "--force", *options).status == 0
        (page,) = pypdfium2.PdfDocument(file.read_bytes())
        return " ".join(page.get_textpage().get_text_range().split())

    return draw


@pytest.fixture
def pixels(familles, tmp_path):
    """Draws the album as a picture, and counts the pixels that are near a colour."""

    def count(colour):
        assert familles("collection", "album", tmp_path / "album.PNG", "--force").status == 0
        picture = np.array(Image.open(tmp_path / "album.PNG").convert("RGB"), int)
        return (abs(picture - colour) < 6).all(2).sum()

    return count


def test_it_shows_every_card_and_lists_the_missing_ones_and_the_spares(familles, poster):
    familles("collection", "add", "4-70 12x2 31", "--owner", "Léa")
    text = poster("--owner", "lea")
    assert text.startswith("Léa's album 67 / 72 22 families would be complete")
    assert "looking for 5 1, 2, 3, 71, 72 " in text
    assert "to swap 3 12×2, 31 " in text
    assert "10 11 12 ×3 13" in text
    assert {str(card) for card in range(1, 73)} <= set(text.split())


def test_promised_cards_are_neither_missing_nor_spare(familles, poster):
    familles("collection", "add", "3-72 12 31")
    assert familles("swap", "--give", 12, "--get", 1, "--promise", "Lina").status == 0
    assert "looking for 1 2 My doubles, to swap 1 31 " in poster()


def test_it_sets_apart_the_cards_of_unknown_family(familles, poster):
    familles("catalog", "family", 1, 5, 9)
    assert "1 5 9 2 3 4 6 7 8 10" in poster()
    assert "not known" in poster()


def test_an_owned_card_is_drawn_in_colour_or_with_its_picture(familles, store, pixels):
    violet, photographed = (132, 54, 201), (0, 200, 90)
    empty = pixels(violet)
    familles("collection", "add", 12)
    assert pixels(violet) > empty + 5000
    photo = BytesIO()
    Image.new("RGB", (630, 880), photographed).save(photo, "PNG")
    replace_picture(store, None, 12, photo.getvalue())
    assert pixels(photographed) > 5000
    familles("collection", "remove", 12)
    assert pixels(photographed) == 0


def test_a_name_is_printed_as_far_as_the_font_allows(familles, poster, tmp_path):
    for name in ("Ελένη", "小明"):
        familles("collection", "add", 1, "--owner", name)
    assert poster("--owner", "Ελένη").startswith("Ελένη")
    assert "font" not in poster("--owner", "Ελένη")
    assert "this font lacks" in poster("--owner", "小明")
    assert (
        "font lacks" in familles("collection", "album", tmp_path / "a.png", "--owner", "小明").out
    )

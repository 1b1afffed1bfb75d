"""`deck print` and `collection album`, checked in the files that they write."""

import numpy as np
import pypdfium2
import pytest
from PIL import Image

from collection.art.stand_in import read_size

MM = 72 / 25.4


@pytest.fixture
def pdf(tmp_path):
    return tmp_path / "cards.pdf"


def pages(path):
    return list(pypdfium2.PdfDocument(path.read_bytes()))


def text_of(path):
    return " ".join(
        word for page in pages(path) for word in page.get_textpage().get_text_range().split()
    )


def test_only_the_stand_ins_are_printed_with_their_family_and_name(familles, owned, pdf):
    familles("collection", "add", "1-3 10 11 31")
    familles("catalog", "name", 12, "Zoé <b>(l’aînée)")
    familles("deck", "build", "--stand-ins")
    out = familles("deck", "print", pdf).out
    assert "To cut out: 12." in out
    assert "sleeve" in out and "familles catalog check" in out
    assert text_of(pdf).startswith("12 10 11 12 Zoé <b>(l’aînée) stand-in card Print at actual")
    assert "assumed" in text_of(pdf)
    assert b"/PrintScaling /None" in pdf.read_bytes()
    assert 12 not in owned()


@pytest.mark.parametrize(("size", "count"), [((63, 88), 8), ((56, 87), 8), ((44.5, 63), 5)])
def test_the_cut_marks_are_a_card_apart_on_a4(familles, pdf, size, count):
    familles("deck", "build", "--full")
    familles("deck", "print", pdf, "--all", "--size", "{}x{}".format(*size))
    page = pages(pdf)[0]
    assert len(pages(pdf)) == count
    assert page.get_size() == pytest.approx((210 * MM, 297 * MM), abs=0.1)
    black = np.array(page.render(10 / MM).to_pil().convert("L")) < 140
    for axis, (side, paper) in enumerate(zip(size, (210, 297), strict=True)):
        other, across = size[1 - axis], (265, 190)[axis]
        margin = ((297, 210)[axis] - across // other * other) / 2
        marks = np.flatnonzero(black.take(round(10 * (margin - 2.5)), axis)) / 10
        gaps = np.diff(marks)
        assert gaps[gaps > 1] == pytest.approx([side] * int((paper - 20) // side), abs=0.3)


def test_made_up_families_are_never_printed(familles, pdf):
    familles("catalog", "family", 1, 5, 9)
    familles("deck", "build", "--full")
    out = familles("deck", "print", pdf, "--all").out
    assert "To cut out: 1, 5 and 9." in out
    assert "23 made-up families are not printed" in out
    assert "assumed" not in text_of(pdf)


def test_a_letter_that_the_font_lacks_is_reported(familles, pdf):
    familles("collection", "add", "1-3")
    familles("catalog", "name", 1, "Erdős " + "W" * 54)
    familles("catalog", "name", 2, "宇宙")
    assert "name of card 2 has" in familles("deck", "print", pdf, "--all").out
    assert "Erdos" in text_of(pdf)


def test_with_nothing_to_print_the_alternatives_are_named(familles, pdf):
    familles("collection", "add", "1-5")
    result = familles("deck", "print", pdf)
    assert result.status == 1
    assert "--stand-ins" in result.err and "--all" in result.err
    assert not pdf.exists()


def test_a_deck_of_thousands_of_cards_is_refused(familles, pdf):
    familles("collection", "add", "1x300 2x300 3x300", "--yes")
    familles("deck", "build", "--duplicates")
    assert "720" in familles("deck", "print", pdf, "--all").err


@pytest.mark.parametrize("text", ["63x88", "63 × 88 mm", "6,3X8,8cm", "6.3cm*88mm"])
def test_sizes_as_people_write_them(text):
    assert read_size(text) == (63, 88)


@pytest.mark.parametrize("text", ["63", "6x9", "300x88", "nanxnan", "-63x88", ""])
def test_a_bad_size_is_wrong_usage(familles, pdf, text):
    result = familles("deck", "print", pdf, f"--size={text}")
    assert result.status == 2
    assert "63x88" in result.err


def test_the_album_shows_every_card_and_the_doubles(familles, pdf):
    familles("collection", "add", "10-12 12 12 31 32", "--owner", "Léa")
    familles("collection", "album", pdf, "--owner", "lea")
    text = text_of(pdf)
    assert text.startswith("Léa's album 5 / 72 1 family would be complete")
    assert "10 11 12 ×3 13" in text
    assert {str(card) for card in range(1, 73)} <= set(text.split())


def test_the_album_sets_apart_the_cards_of_unknown_family(familles, pdf):
    familles("catalog", "family", 1, 5, 9)
    familles("collection", "album", pdf)
    assert "1 5 9 2 3 4 6 7 8 10" in text_of(pdf)
    assert "not known" in text_of(pdf)


def test_the_picture_colours_the_cards_that_are_owned(familles, tmp_path):
    def violet_pixels(name):
        assert familles("collection", "album", tmp_path / name).status == 0
        return (np.array(Image.open(tmp_path / name).convert("RGB")) == (132, 54, 201)).all(2).sum()

    empty = violet_pixels("before.png")
    familles("collection", "add", 12)
    assert violet_pixels("after.PNG") > empty + 5000


@pytest.mark.parametrize("command", ["collection album a.jpg", "deck print a.png"])
def test_another_suffix_is_wrong_usage(familles, command):
    result = familles(*command.split())
    assert result.status == 2
    assert ".pdf" in result.err

"""`deck print`, checked in the files that it writes."""

import numpy as np
import pypdfium2
import pytest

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
    assert "cut out 12." in out
    assert "familles catalog check" in out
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
    assert "cut out 1, 5 and 9." in out
    assert "23 families are made up" in out
    assert "assumed" not in text_of(pdf)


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


@pytest.mark.parametrize("command", ["collection album a.jpg", "deck print a.png"])
def test_another_suffix_is_wrong_usage(familles, command):
    result = familles(*command.split())
    assert result.status == 2
    assert ".pdf" in result.err


def test_names_are_printed_as_far_as_the_font_allows_and_the_rest_is_said(familles, pdf):
    familles("collection", "add", "1-3")
    familles("catalog", "name", 1, "Erdős " + "W" * 54)
    familles("catalog", "name", 2, "Δίας Дмитрий")
    assert "font" not in familles("deck", "print", pdf, "--all").out + text_of(pdf)
    assert ("Erdős" in text_of(pdf), "Δίας Дмитрий" in text_of(pdf)) == (True, True)
    familles("catalog", "name", 3, "宇宙")
    assert "letters of “宇宙”" in familles("deck", "print", pdf, "--all", "--force").out
    assert "this font lacks" in text_of(pdf)


@pytest.mark.parametrize(
    ("cards", "step"), [("1-5", "--stand-ins"), ("1-4", "--all"), ("1", "show")]
)
def test_with_nothing_to_print_the_next_step_is_named(familles, pdf, cards, step):
    familles("collection", "add", cards)
    result = familles("deck", "print", pdf)
    assert (result.status, step in result.err, pdf.exists()) == (1, True, False)

"""The page for a game with the real cards, and what paper says of families that are not known."""

import re

import pypdfium2
import pytest


def text_of(pdf):
    """The words of a PDF, which must be of one page."""
    (page,) = pypdfium2.PdfDocument(pdf)
    return " ".join(page.get_textpage().get_text_range().split())


@pytest.fixture
def sheet(familles, tmp_path):
    def write(*options):
        file = tmp_path / "game.pdf"
        result = familles("deck", "sheet", file, "--force", *options)
        assert result.status == 0, result.err
        return text_of(file)

    return write


def test_the_sheet_has_the_rules_the_cards_the_loans_the_hand_and_scores(familles, sheet, web):
    familles("collection", "add", "1-10 40")
    familles("collection", "add", "11 12 41", "--owner", "Tom")
    familles("catalog", "family", 1, 2, 3)
    familles("catalog", "family", 70, 71, 72)
    familles("deck", "build", "--with", "Tom", "--stand-ins")
    text = sheet()
    assert "7 8 9 10 11 Tom 12 Tom 40 41 Tom 42 printed" in text
    for words in ("Tom: 11, 12, 41", "2 players: 5 cards each", "3 players: 4 cards each"):
        assert words in text
    assert ("draw pile" in text, "Game 8" in text, "assumed" in text) == (True, True, False)
    assert 'href="/deck/sheet' in web.page("/deck", owner=1)
    assert text_of(web.get("/deck/sheet").content) == text
    familles("deck", "build", "--hand", 2)
    assert "Deal 2 cards each" in sheet()


def test_a_whole_class_fits_on_one_page_and_nobody_is_called_me(familles, sheet):
    for child in range(24):
        owner = ["--owner", f"Marie-Charlotte de la Classe {child}"] if child else []
        familles("collection", "add", *range(child + 1, 73, 24), *owner)
    whose = ("--owner", "Marie-Charlotte de la Classe 1", "--lang", "fr")
    said = familles("deck", "build", "--everyone", "--players", 3, *whose).out
    text = sheet(*whose)
    assert "Mes cartes : 1, 25, 49" in text
    assert ("Partie 8" in text, "supposées" in text) == (True, True)
    said += familles("deck", "build", "--everyone", "--players", 3, "--lang", "fr").out
    assert not re.search(r"(?<!--owner )(?<!--player )\bme\b|album Mes cartes", said + text)


def test_an_empty_deck_has_no_sheet_and_an_existing_file_is_kept(familles, tmp_path):
    file = tmp_path / "game.pdf"
    assert (familles("deck", "sheet", file).status, file.exists()) == (1, False)
    familles("collection", "add", "1-12")
    file.write_text("mine")
    assert (familles("deck", "sheet", file).status, file.read_text()) == (1, "mine")


def test_a_lender_whose_name_cannot_be_printed_is_named_in_the_answer(familles, sheet, tmp_path):
    familles("collection", "add", "1-7")
    familles("collection", "add", "8", "--owner", "Ελένη")
    familles("collection", "add", "9", "--owner", "ليلى")
    familles("deck", "build", "--everyone")
    assert ("Ελένη: 8" in sheet(), "this font lacks" in sheet()) == (True, True)
    said = familles("deck", "sheet", tmp_path / "other.pdf").out
    assert ("ليلى" in said, "Ελένη" in said) == (True, False)


def test_while_families_are_unknown_the_answer_and_the_page_say_so(familles, sheet):
    familles("collection", "add", "1-9")
    familles("catalog", "family", 1, 5, 9)
    assert "catalog check" in familles("deck", "build").out
    assert "not known yet" in sheet()
    familles("deck", "build", "--full")
    assert "not known yet" in sheet()
    assert "23 families are made up" in familles("play").out


@pytest.mark.parametrize("families", [4, 5, 7, 24])
def test_the_sheet_deals_for_as_many_players_as_the_deck_announces(familles, sheet, families):
    familles("collection", "add", f"1-{3 * families}")
    most = re.search(r"2 to (\d+) players", familles("deck", "build").out)[1]
    assert re.findall(r"(\d+) players:", sheet())[-1] == most

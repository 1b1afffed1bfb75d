import pytest

from collection import FamillesError
from collection.album.check import cards_to_check, read_answer
from collection.core.cards import Holdings
from collection.core.catalog import shipped_catalog


def test_the_first_question_is_about_a_family_that_would_be_complete():
    assert cards_to_check(shipped_catalog(), [Holdings([2, 34, 35, 36])])[0] == 34


def test_the_album_at_hand_comes_first_then_the_cards_with_most_chances():
    catalog = shipped_catalog().confirm([1, 17, 22])
    albums = [Holdings([1, 5, 60]), Holdings([2, 3]), Holdings([40, 41, 42, 60])]
    assert cards_to_check(catalog, albums) == [60, 5, 40, 41, 42, 2, 3]


@pytest.mark.parametrize(
    ("text", "colour"),
    [("6 64", None), ("3-6-64", None), ("n°6 et n°64", None), ("64, 6 bleu ciel", "light blue")],
)
def test_an_answer_is_two_numbers_or_three_and_perhaps_a_colour(text, colour):
    assert read_answer(3, text) == ({3, 6, 64}, colour)


@pytest.mark.parametrize("text", ["6", "6 6 64", "5 6 64", "6 l4", "violet"])
def test_anything_else_is_no_answer(text):
    with pytest.raises(FamillesError, match="family of card 3"):
        read_answer(3, text)


def test_a_family_takes_most_of_its_banners_colour_unless_the_user_gave_one():
    catalog = shipped_catalog().with_banners(
        {1: "green", 2: "green", 3: "blue", 4: "red", 5: "pink"}
    )
    assert (catalog.family_of(3).colour, catalog.family_of(3).colour_confirmed) == ("green", True)
    assert not catalog.family_of(4).colour_confirmed
    assert catalog.confirm([1, 2, 3], "yellow").family_of(3).colour == "yellow"

import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from collection.core.cards import TooManyCopies, cards_in_words
from collection.core.errors import FamillesError
from collection.core.language import speaking
from collection.lists.typed import MAX_LIST_BYTES, ListTooLong, read_list

CASES = json.loads((Path(__file__).parents[1] / "data/lists.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["text"])
def test_lists_as_collectors_write_them(familles, owned, case):
    result = familles("collection", "add", "-", stdin=case["text"])
    assert owned() == {int(card): count for card, count in case.get("cards", {}).items()}
    assert result.status == (1 if "refused" in case else 0)
    assert case.get("refused", "") in result.err


@pytest.mark.parametrize(
    ("text", "copies"),
    [
        ("n°7, 8 et 9", [7, 8, 9]),
        ("No. 7, nº8, numéro 9.", [7, 8, 9]),
        ("du n°1 au n°3", [1, 2, 3]),
        ("de la 1 à la 3", [1, 2, 3]),
        ("1 jusqu'à 3", [1, 2, 3]),
        ("1 a\u0300 3", [1, 2, 3]),
        ("from 1 to 3 and 9", [1, 2, 3, 9]),
        ("1…3", [1, 2, 3]),
        ("1 ➡️ 3", [1, 2, 3]),
        ("#1-#3", [1, 2, 3]),
        ("1-3/7-8", [1, 2, 3, 7, 8]),
        ("3/5", [3, 5]),
        ("4/17/72", [4, 17, 72]),
        ("12.13.14", [12, 13, 14]),
        ("1-5-9-", [1, 5, 9]),
        ("1-5(2)-9", [1, 5, 5, 9]),
        ("1- 5- 9", [1, 5, 9]),
        ("- 5\n- 9\n• 11\n* 12", [5, 9, 11, 12]),
        ("[1, 2, 3]", [1, 2, 3]),
        ("« 1, 2 »", [1, 2]),
        ("*12* *13*", [12, 13]),
        ("12*2 13 X2 14 (2 fois) 15 [2 ex.]", [12, 12, 13, 13, 14, 14, 15, 15]),
        ("14 (abîmée) x2", [14, 14]),
        ("\ufeff１２\u200b, 13\u202f14", [12, 13, 14]),
        ("J’ai la 4, la 12 et la carte 31, merci !", [4, 12, 31]),
        ("Cartes de Léa : 1 2", [1, 2]),
        ("Tom's cards (2/72): 1 2", [1, 2]),
        ("Doubles de « R2 » (1) : 5", [5]),
        ("Il me manque : la 1, la 2\nJ'ai : 8", [8]),
        ("Je n'ai pas 1 2\nJ'ai en double 8", [8]),
        ("MANQUANTES\n\n1\n2\n\nDOUBLES\n8", [8]),
        ("Doubles : 8, 9. Manquantes : 1, 2", [8, 9]),
        ("doubles 8 9 manquantes 1 2", [8, 9]),
        ("Doubles : aucun. Manquantes : 1", []),
        ("Manquantes :\nCartes : 1 2", []),
        ("❌ 1 2\n✅ 8 9", [8, 9]),
        ("1 2\n3 4", [1, 2, 3, 4]),
    ],
)
def test_other_ways_to_write_a_list(text, copies):
    assert read_list(text).cards.copies() == copies


@pytest.mark.parametrize(
    ("text", "quote"),
    [
        ("1O", "1O"),
        ("12²", "12²"),
        ("-5", "-5"),
        ("5-", "5-"),
        ("5-5", "5-5"),
        ("1 à", "1 à"),
        ("1 à 3 à 5", "1 à 3 à 5"),
        ("1-3x2", "1-3x2"),
        ("12x0", "12x0"),
        ("x2", "x2"),
        ("3x 5", "3x 5"),
        ("12x2x3", "12x2x3"),
        ("2 fois 12", "fois"),
        ("1-9 sauf 5", "sauf"),
        ("entre 1 et 6", "entre"),
        ("3 cartes : 4 5 6", "3 cartes"),
        ("j'ai 3 cartes", "3 cartes"),
        ("3 doubles : 4 5 6", "3 doubles"),
        ("12 manquante", "12 manquante"),
        ("12, manquante", "manquante"),
        ("12 ❌ 13", "12 ❌"),
        ("12 (perdue)", "perdue"),
        ("12 (?)", "(?)"),
        ("12 (double)", "double"),
        ("12 (avec la 13)", "avec la 13"),
        ("~12~ 13", "~12~"),
        ("1️⃣2️⃣", "1"),
        ("12 13 le 3/05", "le 3/05"),
        ("25/12", "25/12"),
        ("12 / 72", "12 / 72"),
        ("10\t1\n11\t1\n12\t2", "10 1"),
        ("10;1\n11;1", "10;1"),
        ("1. 12\n2. 31", "1. 12"),
        ("1-5-9\n12-30", "12-30"),
        ("Réservées : 4", "Réservées"),
        ("Manquantes : 1\nCartes : 3", "Cartes"),
        ("Cherche à échanger : 4", "Cherche"),
        ("9" * 5000, "999"),
    ],
)
def test_what_could_be_misread_is_quoted(text, quote):
    with pytest.raises(FamillesError) as refusal:
        read_list(text)
    assert quote in str(refusal.value)


def test_a_refusal_names_its_line():
    with pytest.raises(FamillesError) as refusal:
        read_list("1\n2\nl3")
    assert str(refusal.value).startswith("Line 3: “l3”")


def test_limits():
    with pytest.raises(ListTooLong):
        read_list(" " * MAX_LIST_BYTES + "1")
    with pytest.raises(TooManyCopies):
        read_list("12x9999 12")
    assert read_list("12 " * 10).large_counts == ()


@given(
    st.dictionaries(st.integers(1, 72), st.sampled_from([1, 1, 1, 2, 30]), max_size=72),
    st.sampled_from(["en", "fr"]),
)
def test_what_is_printed_reads_back(cards, language):
    with speaking(language):
        assert dict(read_list(cards_in_words(cards)).cards) == cards


@given(st.text("0123456789 ,-x()[]/:.àn°«»*\n❌", max_size=14))
def test_any_text_is_read_or_refused(text):
    with suppress(FamillesError):
        assert all(1 <= card <= 72 for card in read_list(text).cards)


NAMES = {
    3: "Pilote",
    17: "Garde d'élite",
    18: "Garde",
    44: "Z2-X9",
    50: "12",
    60: "Clone",
    61: "clone",
}


@pytest.mark.parametrize(
    ("text", "copies"),
    [
        ("pilote", [3]),
        ("GARDE D’ELITE, garde et 12", [12, 17, 18]),
        ("Pilote x2 z2x9 (2)", [3, 3, 44, 44]),
        ("10 Pilote 12", [3, 10, 12]),
        ("3 - Pilote\n61 Clone", [3, 61]),
        ("Pilote-Garde", [3, 18]),
        ("14 (Pilote)", [14]),
        ("Cartes de Pilote : 5", [5]),
        ("Doubles : Pilote\nManquantes : Garde", [3]),
    ],
)
def test_a_name_stands_for_its_card(text, copies):
    assert read_list(text, names=NAMES).cards.copies() == copies


@pytest.mark.parametrize(
    ("text", "cause"), [("Clone", "60 and 61"), ("2 Pilote", "2 Pilote"), ("Pilotes", "Pilotes")]
)
def test_an_unclear_name_is_refused(text, cause):
    with pytest.raises(FamillesError, match=cause):
        read_list(text, names=NAMES)

"""A friend's file that is no message: a whole album, or two columns of lists."""

import pytest

from collection.core.cards import CARDS
from collection.lists.friend import read_friend
from collection.lists.message import NoLists


@pytest.mark.parametrize(
    ("text", "spares"),
    [
        ("Numéro;Quantité\n1;1\n3;2", (3,)),
        ("1;1\n3;2", (3,)),
        ('{"1": 1, "3": 2}', (3,)),
        ("1, 3 (×2)", (3,)),
        ("Mes cartes : 1, 3 (abîmée) x2", (3,)),
        ("☑ 1 ☐ 2 ☑ 3", ()),
        ("Famille;Carte 1;Carte 2;Carte 3\nJedi;1;;3", ()),
    ],
)
def test_an_album_lacks_every_other_card(text, spares):
    read = read_friend(text.encode(), "tom.csv")
    assert (read.spares, {*CARDS} - {*read.missing}) == (spares, {1, 3})


@pytest.mark.parametrize(
    "text",
    [
        "Doubles;Manquantes\n4.0;7.0\n5.0;n/a\n6.0;",
        "Doubles : 4 ➡️ 6\nManquantes :\n[7]",
        "Doubles :\n[4, 5, 6]\nManquantes : 7",
    ],
)
def test_lists_as_other_programs_write_them(text):
    read = read_friend(text.encode(), "tom.csv")
    assert (read.spares, read.missing) == ((4, 5, 6), (7,))


def test_two_headings_alone_are_no_empty_album():
    with pytest.raises(NoLists):
        read_friend(b"Doubles;Manquantes", "tom.csv")

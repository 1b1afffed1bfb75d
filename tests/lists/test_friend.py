"""A friend's file that is no message: a whole album, or two columns of lists."""

from pathlib import Path

import pytest

from collection.core.cards import CARDS
from collection.core.errors import FamillesError
from collection.lists.friend import read_friend
from collection.lists.message import NoLists
from tests.lists.files import xlsx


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


@pytest.mark.parametrize(
    ("data", "name", "spares", "missing"),
    [
        (b"7,19,40", "manquantes.txt", (), (7, 19, 40)),
        (b"7\n19\n19", "Doubles de Tom.txt", (7, 19), ()),
        (b"Carte;Nom\n7;Pilote\n19;Garde", "doubles.csv", (7, 19), ()),
        (b"Carte;Nom\n7;Pilote\n19;Garde", "wantlist.csv", (), (7, 19)),
        (b"Prenom;Doubles;Manquantes\nTom;4 5;7 8", "a.csv", (4, 5), (7, 8)),
        (b"J'ai;Je cherche\n4;7\n5;8", "a.csv", (4, 5), (7, 8)),
        (xlsx(Doubles=[[4], [5]], Manquantes=[[7]]), "a.xlsx", (4, 5), (7,)),
        (xlsx(Manquantes=[[7], [8]]), "a.xlsx", (), (7, 8)),
        (xlsx(A=[["Doubles", 4, 5], ["Manquantes", 7]]), "a.xlsx", (4, 5), (7,)),
    ],
    ids=range(9),
)
def test_a_heading_a_files_name_or_a_sheets_name_says_which_list(data, name, spares, missing):
    read = read_friend(data, name)
    assert (read.spares, read.missing) == (spares, missing)


@pytest.mark.parametrize(
    "name",
    ["pairs.csv", "checklist-by-colour.xlsx", "checklist-crossed-off.xlsx", "row-numbers.csv"],
)
def test_an_unclear_table_is_refused(name):
    with pytest.raises(FamillesError):
        read_friend((Path(__file__).parents[1] / "data" / "tables" / name).read_bytes(), name)


def test_counts_in_a_file_named_doubles_may_be_the_whole_album():
    with pytest.raises(FamillesError, match="or all their cards"):
        read_friend(b"Carte;Nombre\n7;1\n19;2", "doubles.csv")

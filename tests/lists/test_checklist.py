"""A checklist of names, families and colours, as `catalog import` takes it."""

import pytest

from collection.album.checklist import read_checklist
from collection.core.errors import FamillesError
from tests.lists.files import xlsx

NAMES = {3: "Pilote", 17: "Garde", 44: "Z2-X9"}


def checklist(text, columns=None):
    return read_checklist(text if isinstance(text, bytes) else text.encode(), "a.csv", columns)


@pytest.mark.parametrize(
    "text",
    [
        "Numéro;Nom;Famille;Couleur\n3;Pilote;Escadron;violet\n17;Garde;Escadron;violet\n"
        "44;Z2-X9;escadron.;Violette",
        "Star Wars\n\nColor,Family,Name,Card #\n"
        "purple,3-17-44,Pilote,3\n,3 17 44,Garde,17\n,,Z2-X9,44",
        "#;N°;Carte;Qté;Famille;Couleur\n1;3;Pilote;0;1;violet\n2;17;Garde;2;1;\n3;44;Z2-X9;;1;",
        xlsx(
            A=[
                ["Famille", "Couleur", "N°", "Personnage"],
                ["Escadron", "violet", 3, "Pilote"],
                [None, None, 17, "Garde"],
                [None, None, 44, "Z2-X9"],
            ]
        ),
    ],
    ids=["labels", "numbers", "other columns", "merged cells"],
)
def test_a_family_is_a_label_or_three_numbers(text):
    catalog = checklist(text)
    assert (catalog.names, catalog.confirmed) == (NAMES, {(3, 17, 44): "violet"})


@pytest.mark.parametrize(
    "text",
    [
        "Numéro;Quantité;Nom\n3;1;Pilote\n17;2;Garde\n44;1;Z2-X9\n50;1;",
        "3;Pilote\n17;Garde\n44;Z2-X9",
        "Les cartes\n3 - Pilote\n#17 Garde\n44. Z2-X9",
        "N°;Nom;Famille\n3;Pilote;Escadron\n17;Garde;Escadron\n44;Z2-X9;?",
    ],
)
def test_names_alone_confirm_no_family(text):
    catalog = checklist(text)
    assert (catalog.names, catalog.confirmed) == (NAMES, {})


def test_columns_with_no_header_are_asked_about():
    text = "3;Escadron;Pilote\n17;Escadron;Garde\n44;Escadron;Z2-X9"
    with pytest.raises(FamillesError, match="--columns"):
        checklist(text)
    assert checklist(text, "card,family,name").names == NAMES


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("3;A;;\n73;B;;", "Line 3.*73"),
        ("3;A;;\n3;B;;", "Line 3.*line 2"),
        ("1;A;F;\n2;B;F;\n3;C;F;\n4;D;F;", "not have three"),
        ("1;A;1-2-3;\n4;B;3-4-5;", "second family"),
        ("1;A;2-3-4;", "not a family"),
        ("1;A;F;rouge\n2;B;F;vert\n3;C;F;", "different colours"),
        ("1;A;1-2-3;zinzolin", "zinzolin"),
        ("1;" + "a" * 61 + ";;", "Line 2.*60"),
        ("1;;;", "no name"),
    ],
)
def test_a_bad_checklist_names_its_fault(rows, cause):
    with pytest.raises(FamillesError, match=cause):
        checklist(f"Numéro;Nom;Famille;Couleur\n{rows}")

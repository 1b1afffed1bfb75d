"""A class's list: one album for each child, and never all of them in one."""

from pathlib import Path

import pytest

from collection.core.errors import FamillesError
from collection.lists.importer import MAX_ALBUMS
from tests.lists.files import albums, xlsx

MEANT = {"Adam": {7: 1, 11: 2, 15: 1}, "Chloé": {4: 1, 6: 1, 59: 3}, "Inès": {5: 1, 11: 1, 72: 1}}
SAMPLES = sorted((Path(__file__).parent.parent / "data" / "groups").iterdir())
TWO = {"Léa": {4: 1, 7: 2}, "Théo": {9: 1}}


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.name)
def test_every_sample_is_imported_as_one_change(familles, owned, path):
    assert familles("collection", "import", path, "--group").status == 0
    assert {name: owned("--owner", name) for name in MEANT} == MEANT
    familles("collection", "undo")
    assert "Adam" not in familles("collection", "owners").out


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.name)
def test_a_group_given_as_one_album_names_the_flag(familles, owned, path):
    result = familles("collection", "import", path)
    assert (result.status, "--group" in result.err, owned()) == (1, True, {})


@pytest.mark.parametrize("title", ["Prénom", "Élève", "Nom"])
def test_children_are_never_poured_into_one_album(familles, owned, tmp_path, title):
    path = tmp_path / "class.csv"
    path.write_text(f"{title};Numéro;Quantité\nLéa;4;1\nThéo;4;2\n", encoding="cp1252")
    result = familles("collection", "import", path)
    assert (result.status, "--group" in result.err, owned()) == (1, True, {})


@pytest.mark.parametrize(
    "text",
    [
        "Léa : 4, 7x2\nThéo : 9",
        "Classe de CE1\n\n1. Léa 4 7 7\n2. Théo 9",
        "Léa\n4\n7x2\n\nThéo\n9",
        "Élève;N°;Qté\nLéa;4;1\n;7;2\nThéo;9;1\nTotal;;4",
        "Prénom;Numéro\nLéa;4\nThéo;9\nléa;7\nLéa;7",
        "```\nPrénom;Numéro;Quantité\n;(n°);(ex.)\nLéa;4;1\nLéa;7;2\nThéo;9;1\n```",
        "Prénom;Cartes\nLéa;4, 7, 7\nThéo;9",
        "Prénom;4;7;9\nLéa;1;2;\nThéo;;;x",
        "Numéro;Léa;Théo;Total\n4;x;;1\n7;2;;2\n9;;1;1",
        "Léa;Théo\n4;9\n7;\n7;",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_layouts(text, encoding):
    assert albums(text.encode(encoding)) == TWO


def test_a_sheet_for_each_child():
    assert albums(xlsx(Léa=[["N°", "Qté"], [4, 1], [7, 2]], Théo=[[9]])) == TWO


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Léa : 4\nléa : 5", "Line 2: “léa” comes twice"),
        ("Léa : 4\nThéo : 73", "Line 2: There is no card “73”"),
        ("Prénom;Numéro\n;4\nLéa;5", "Line 2: there is no child's name"),
        ("Numéro;Quantité\n4;1", "no child's cards"),
        (
            "".join(f"{'a' * (n // 10 + 1)}{'z' * (n % 10)}y : 4\n" for n in range(MAX_ALBUMS + 1)),
            "100",
        ),
    ],
    ids=["twice", "no card", "no name", "no child", "too many"],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(FamillesError) as refusal:
        albums(text)
    assert cause in str(refusal.value)

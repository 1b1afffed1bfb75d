"""Each column gets a role. A file is read rightly, or asked about: it is never misread."""

import json
import random
from pathlib import Path

import pytest
from openpyxl.styles import PatternFill

from collection.core.cards import CARDS
from collection.core.errors import FamillesError
from collection.lists.importer import SeveralAlbums, Unclear
from collection.lists.roles import parse_roles
from tests.lists.files import albums, cards, read, refusal, xlsx

TABLES = Path(__file__).parents[1] / "data" / "tables"
CASES = json.loads((TABLES / "cases.json").read_text(encoding="utf-8"))
ONE = {4: 1, 7: 2, 31: 1}
TWO = {"Léa": {4: 1, 7: 2, 31: 1}, "Tom": {5: 1, 60: 1}}


def all_but(missing, doubles=()):
    return {card: 1 + (card in doubles) for card in CARDS if card not in missing}


WHOLE = {"Léa": all_but([11, 12], [4, 7]), "Tom": all_but([4, 30], [5, 6])}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_files_that_invite_a_misreading(familles, owned, case):
    result = familles("collection", "import", TABLES / case["file"], *["--group"] * case["group"])
    if case["albums"] is None or (result.status and case["may_refuse"]):
        assert (result.status, owned()) == (1, {})
        assert "--columns" in result.err or "--marks" in result.err
        return
    for name, expected in case["albums"].items():
        assert owned("--owner", name) == {int(card): count for card, count in expected.items()}


@pytest.mark.parametrize(
    "text",
    [
        "N°;Cartes\n1;4 7\n2;7 31",
        "Paquet n°;Cartes\n1;4, 7\n2;7, 31",
        "Date;Cartes\n12/03/2026;4 7\n14/03/2026;7 31",
        "Famille;Cartes\nJedi;4\nSith;7x2\nDroïdes;31",
        "Famille;J'ai;Il me manque\n4-5-6;4;5 6\n7-8-9;7 7;8 9\n31-32-33;31;32 33",
        "N°;Carte;Quantité\n1;4;1\n2;7;2\n3;31;1",
        "Ligne;Page;Numéro;Nb\n1;1;4;1\n2;1;7;2\n3;4;31;1",
        "Quantity,Name,Set,Collector Number,Price\n"
        "1,Pilot,SW,4,0.10\n2,Guard,SW,7,0.25\n1,Bot,SW,31,1",
        "Card Name,Card Number,Qty,Wishlist\nPilot,4,1,0\nGuard,7,2,0\nBot,31,1,0\nAce,40,0,1",
        "id,number,name,owned,spares\n901,4,Pilot,true,0\n902,7,Guard,true,1\n903,31,Bot,true,0",
        "Numéro;Possédée;En double\n4;oui;non\n7;oui;oui\n31;oui;non\n40;non;non",
        "Numéro;Non possédée;Doubles\n4;;\n7;;1\n31;;\n40;x;",
        "Numéro;Force;Vitesse;Quantité\n4;12;40;1\n7;55;3;2\n31;9;70;1",
        "N°;Qté\nJedi\n4;1\n7;1\n7;1\nSith\n31;1",
        "Mes cartes;Quantité\n4;1\n7;2\n31;1",
        "Prénom;Cartes\nLéa;4 7 7 31",
        "Sticker #,Qty\n#4,1\n#7,2\n#31,1",
        "4;Pilote\n7;Garde\n7;Garde\n31;Robot",
    ],
)
def test_one_album_is_read_at_once(text):
    assert cards(text) == ONE


@pytest.mark.parametrize(
    "text",
    [
        "Prénom;Âge;Cartes\nLéa;7;4 7 7 31\nTom;8;5 60",
        "#;Élève;Classe;Cartes;Total\n1;Léa;CE1;4, 7x2, 31;4\n2;Tom;CE2;5, 60;2",
        "Name,Score,Cards\nLéa,12,4 7 7 31\nTom,40,5 60",
        "Cartes;Prénom\n4 7 7 31;Léa\n5 60;Tom",
        "Prénom;Ses cartes;Il lui manque\nLéa;4 7 7 31;1 2\nTom;5 60;3 4",
        "Prénom;Cartes;Doubles\nLéa;4 7 31;7\nTom;5 60;",
        "Prénom;Nombre de cartes;Liste\nLéa;4;4 7 7 31\nTom;2;5 60",
        "Horodateur,Prénom de l'enfant,Cartes\n"
        "12/03/2026 18:04:11,Léa,4 7 7 31\n13/03/2026 8:10:00,Tom,5 60",
        "Prénom;Carte 1;Carte 2;Carte 3;Carte 4\nLéa;4;7;7;31\nTom;5;60;;",
        "Prénom;Cartes\nLéa;4;7;7;31\nTom;5;60",
        "Prénom;Numéro;Nom;Qté\nLéa;4;Pilote;1\nLéa;7;Garde;2\nLéa;31;Bot;1\nTom;5;As;1\nTom;60;Roi;1",
        "N°;Prénom;Carte;Qté\n1;Léa;4;1\n2;Léa;7;2\n3;Léa;31;1\n4;Tom;5;1\n5;Tom;60;1",
        "Numéro;Nom;Léa;Tom\n4;Pilote;1;\n5;As;;1\n7;Garde;2;\n31;Bot;1;\n60;Roi;;1",
        "Page;N°;Léa;Tom;Total\n1;4;x;;1\n1;5;;x;1\n1;7;2;;2\n4;31;x;;1\n7;60;;x;1",
        ";Léa;Tom\n4;1;\n5;;1\n7;2;\n31;1;\n60;;1",
        "N°;Prénom;Âge;4;5;7;31;60;Total\n1;Léa;7;1;;2;1;;4\n2;Tom;8;;1;;;1;2",
        "Prénom;Carte 4;Carte 5;Carte 7;Carte 31;Carte 60\nLéa;1;;2;1;\nTom;;1;;;1",
        "1;Léa;4 7 7 31\n2;Tom;5 60",
        "Léa;4;7;7;31\nTom;5;60",
        "Léa,4,7,7,31\nTom,5,60",
        "Classe de Mme Durand (24 élèves)\nLéa : 4 7 7 31\nTom : 5 60\nTotal : 6",
        "École Jules-Ferry, CE1 B, le 12/03/2026\n\n"
        "- Léa : 4, 7 (x2), 31\n- Tom : 5 et 60\n\nMerci !",
        "Effectif : 24\nLéa : 4 7 7 31\nTom : 5 60",
        "Cartes de Léa : 4 7 7 31\nCartes de Tom : 5 60",
        "Léa a : 4 7 7 31\nTom a : 5 60",
        "*Léa* : 4 7 7 31\n*Tom* : 5 60",
        "Léa :\n4 7\n7 31\nTom :\n5 60",
    ],
)
def test_a_group_is_read_at_once(text):
    assert albums(text) == TWO


@pytest.mark.parametrize(
    "text",
    [
        "Prénom;Doubles;Manquantes\nLéa;4 7;11 12\nTom;5 6;4 30",
        'N°,Child,Age,Needs,Swaps\n1,Léa,7,"11, 12","4, 7"\n2,Tom,8,"4, 30","5, 6"',
        "Nom;Je cherche;J'échange\nLéa;11 et 12;4 et 7\nTom;4 et 30;5 et 6",
        "Léa : doubles 4 7, manquantes 11 12\nTom : doubles 5 6, manquantes 4 30",
        "Léa\nDoubles : 4 7\nManquantes : 11 12\n\nTom\nDoubles : 5 6\nManquantes : 4 30",
        "Léa\nDoubles\n4 7\nManquantes\n11 12\nTom\nDoubles\n5 6\nManquantes\n4 30",
        "Prénom;Carte en double;Carte cherchée\nLéa;4;11\nLéa;7;12\nTom;5;4\nTom;6;30",
        "Prénom;Carte;Double;Manquante\nLéa;4;x;\nLéa;7;x;\nLéa;11;;x\nLéa;12;;x\n"
        "Tom;5;x;\nTom;6;x;\nTom;4;;x\nTom;30;;x",
        "Doubles\nLéa : 4 7\nTom : 5 6\n\nManquantes\nLéa : 11 12\nTom : 4 30",
        "Doubles de Léa : 4 7\nManquantes de Léa : 11 12\nTom (doubles) : 5 6\nTom cherche 4, 30",
    ],
)
def test_doubles_and_missing_cards_are_a_childs_whole_album(text):
    assert albums(text) == WHOLE


def test_for_one_album_doubles_are_added_and_missing_cards_are_not():
    assert cards("Doubles;Manquantes\n4 7;11 12") == {4: 1, 7: 1}


@pytest.mark.parametrize(
    ("text", "columns", "expected"),
    [
        ("12,31\n5,40", "list,list", {5: 1, 12: 1, 31: 1, 40: 1}),
        ("12,31\n5,40", "card,count", {5: 40, 12: 31}),
        ("1;4\n2;7\n3;7\n4;31", "unused,card", ONE),
        ("N°;Cartes\n1;2\n2;0\n3;1", "card,count", {1: 2, 3: 1}),
        ("N°;J'ai\n1;4\n2;7\n3;7\n4;31", "unused,list", ONE),
        ("N°;Léa\n4;1\n7;2\n31;1", "card,count", ONE),
        ("N°;À voir\n4;\n5;x", "card,missing", {4: 1}),
        ("N°;Doubles\n4;0\n7;1\n31;", "card,doubles", ONE),
        ("N°;Normale;Brillante\n4;1;\n7;1;1\n31;;1", "card,count,count", ONE),
        ("N°;Qté Léa;Qté Tom\n4;1;3\n7;2;0\n31;1;0", "card,count,unused", ONE),
        ("N°;Qté;Autres\n4;1;12 13\n7;2;40 41\n31;1;", "card,count,unused", ONE),
        ("1;4;1\n2;7;2\n3;31;1", "unused,card,count", ONE),
        ("Cartes;Doubles;Manquantes\n4;7;12\n7;;13\n31;;", "list,doubles,missing", ONE),
        ("Famille;Carte 1;Carte 2;Carte 3\nJedi;1;;1\nSith;;1;", "-,list,-,-", {1: 1}),
    ],
)
def test_a_second_reading_is_asked_about(text, columns, expected):
    with pytest.raises((Unclear, SeveralAlbums)):
        cards(text)
    assert cards(text, columns=parse_roles(columns)) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Type;Cartes\nDoubles;4 7\nManquantes;11 12",
        "Statut;Cartes\nJ'ai;4 7\nJe cherche;11 12",
        "N°;Type\n4;double\n11;manquante",
        "N°;Liste\n4;doubles\n11;recherche",
        "N°;État\n4;\n11;à trouver",
        "N°;Nom;Remarque\n4;Pilote;\n11;Garde;donnée à Tom",
        "Nom;Cartes\nLéa;4 7\nTom;5 6",
        "Copain;Cartes\nLéa;4 7\nTom;5 6",
        "Copain;N°;Qté\nLéa;4;1\nLéa;7;1\nTom;4;2",
        "Nom;N°;Qté\nLéa;4;1\nLéa;7;1\nTom;5;1",
        "N°;Qté\nLéa\n4;1\n7;1\nTom\n4;1",
        "Léa;;Tom;\nN°;Qté;N°;Qté\n4;1;5;1",
        "Doubles;;Manquantes;\nN°;Nom;N°;Nom\n4;Pilote;5;As",
        "N°;Nom\nDoubles\n4;Pilote\nJe cherche\n5;As",
        "N°;Nom\n4;Pilote\nManquantes (1)\n5;As",
        "Les cartes qui manquent à Léa\nN°;Nom\n4;Pilote",
        "Wish list\nCard,Qty\n4,1\n7,1",
        "Cartes manquantes;2\nN°;Nom\n4;Pilote\n5;As",
        "Doubles : 40, 41\nN°;Qté\n4;1",
        "N°;Qté\n4;1\nDoubles : 40, 41",
        "N°;Nb en trop\n4;1\n7;2",
        "N°;Total payé\n4;1\n7;2",
        "N°;Qté voulue\n4;1\n7;2",
        "N°;Qté donnée\n4;1\n7;2",
        "Page;Cartes\n1;9\n2;7\n3;9",
        "Famille;Cartes\nJedi;3\nSith;2\nDroïdes;3",
        "Léa : 4 7\nTom : 5 6",
        "Numéro;Nom\n4;Pilote ✓\n7;Garde",
        "Numéro;Date\n" + "\n".join(f"{card};{'12/03/2026' * (card < 9)}" for card in CARDS),
        "N°;Réf;Qté\n1;40;1\n2;17;1",
        "4;manquante\n7;double\n9;ok",
        "Liste de Noël : 4, 7",
        "N°;Quantité en commande\n4;1\n7;2",
        "N°;Qté pour Noël\n4;1\n7;2",
        "N°;Qté\n4;1\nPerdues\n7;1",
        "N°;Qté\n4;1\nPokémon\n7;1",
        "N°;Qté;Remarque\n4;1;\n7;1;à acheter",
        "Number,Qty,Folder\n4,1,Collection\n7,1,Wishlist",
        "Number,Qty,Status\n4,1,Owned\n7,1,Wanted",
    ],
)
def test_what_is_not_one_album_of_owned_cards_is_never_imported_as_one(text):
    assert refusal(text)


@pytest.mark.parametrize(
    "text",
    [
        "Prénom;Cartes;Doubles\nLéa;45;12\nTom;30;3",
        "Prénom;Cartes\nLéa;45\nTom;30",
        "N°;Prénom;Nombre de cartes\n1;Léa;45\n2;Tom;30",
        "N°;Prénom\n1;Léa\n2;Tom",
        "Prénom;Cartes;Nb de doubles\nLéa;4 7 7;4\nTom;5 6;5",
        "Prénom;Doubles;Nb manquantes\nLéa;4 7;12\nTom;5 6;30",
        "Prénom;Doubles\nLéa;4 7\nTom;5 6",
        "Prénom;Doubles;Manquantes\nLéa;4 7;11 12\nTom;;",
        "Prénom;Doubles;Manquantes\nLéa;4 7;11 12\nTom;5 6;?",
        "Prénom;Doubles;Manquantes\nLéa;4 7;11 12\nTom;5 6;tout le reste",
        "Prénom;Doubles;Manquantes\nLéa;4 7;4 12",
        "Prénom;Donne;Reçoit\nLéa;4 7;11 12\nTom;5 6;4 30",
        "Prénom;Type;Cartes\nLéa;Doubles;4 7\nTom;Manquantes;11 12",
        "Prénom;Cartes;Perdues\nLéa;4 7;11 12\nTom;5 6;",
        "Léa;7;4 7 31\nTom;8;5 60",
        "Léa;7;4;31\nTom;8;5;60",
        "Léa;4;1\nLéa;7;2\nTom;5;1",
        "Léa;4 7;11 12\nTom;5 6;4",
        "Les Lucioles : 24\n\nLéa : 4 7\nTom : 5 6",
        "Trimestre : 2\nLéa : 4 7\nTom : 5 6",
        "Léa : 4 7\nTom : 5 6\nInscrits : 12",
        "Mme Durand : 24\nLéa : 4 7\nTom : 5 6",
        "4 7 31\nLéa : 4 7\nTom : 5 6",
        "Numéro;Quantité;Nom\n4;1;Pilote\n7;2;Garde",
        "Numéro;Léa;Agilité\n4;1;45\n7;2;12",
        "Numéro;Léa;Doubles;Tom;Doubles\n4;x;1;;\n7;;;x;2",
        "Cartes manquantes\nNuméro;Léa;Tom\n4;x;\n7;;x",
        "Cartes qui manquent aux élèves de la classe\nLéa : 4 7\nTom : 5 6",
        "Léa donne 4 7\nTom veut 5 6",
        "Léa n'a pas : 4 7\nTom : 5 6",
        "Bourse aux cartes : 14\nLéa : 4 7\nTom : 5",
        "Léa : 24\nTom : 12\nZoé : 31",
        "Léa : 24\nTom : 12",
        "Léa : doubles 12, manquantes 27\nTom : doubles 3, manquantes 40",
        "Liste pour le Père Noël\nLéa : 4 7\nTom : 5 6",
        "Prénom;Liste de Noël\nLéa;4 7\nTom;5 6",
        "Prénom;Cartes\nLéa;4 7\nTom;5 6\nMoyenne;2",
        "Prénom;Cartes\nExemple;1 2\nLéa;4 7\nTom;5 6",
        "Numéro;Enfants\n4;Léa, Tom\n7;Tom",
        "Machin;Truc\n10;1\n12;2",
    ],
)
def test_an_unclear_group_is_never_imported(text):
    assert refusal(text, group=True)


@pytest.mark.parametrize(
    "name",
    ["manquantes.txt", "Cartes_recherchées.csv", "wantList.txt", "à acheter.txt", "noel.csv"],
)
def test_a_files_name_is_a_heading(name):
    assert "not owned" in refusal("4\n7", name)
    assert cards("4\n7", name, columns=parse_roles("list")) == {4: 1, 7: 1}
    assert cards("Mes cartes : 4, 7", name) == {4: 1, 7: 1}


TITLED = ["{}\n4, 7, 7, 31", "{}\nN°;Nom\n4;a\n7;b\n7;b\n31;c", "{}\nN°;Qté\n4;1\n7;2\n31;1"]


@pytest.mark.parametrize("layout", TITLED)
@pytest.mark.parametrize(
    "title",
    [
        "Liste pour le Père Noël",
        "Ma liste de Noël",
        "Idées cadeaux",
        "Cartes à commander",
        "Pour finir la collection",
        "Cards to ask for",
    ],
)
def test_a_title_that_says_what_the_cards_are_for_is_asked_about(title, layout):
    assert title in refusal(layout.format(title))


@pytest.mark.parametrize("layout", TITLED)
@pytest.mark.parametrize(
    "title",
    [
        "Cartes de Léa",
        "Inventaire",
        "Cartes triées par numéro",
        "Mes cartes de Noël",
        "Tom's cards",
    ],
)
def test_any_other_title_is_passed_over(title, layout):
    assert cards(layout.format(title)) == ONE


@pytest.mark.parametrize("title", ["Mes envies", "Cartes empruntées", "EMPLACEMENTS VIDES"])
def test_unknown_words_are_asked_about_over_a_list_that_has_each_card_once(title):
    assert title in refusal(f"{title}\n4, 7, 31")
    assert title in refusal(f"{title}\nN°;Nom\n4;a\n7;b")
    assert cards("Album de Léa mis à jour le 12/03/2026\n4 7") == {4: 1, 7: 1}


def test_a_child_may_be_named_noel():
    assert albums("Noël : 4 7\nTom : 5 60").keys() == {"Noël", "Tom"}


def test_a_sheets_name_is_a_heading():
    assert "Manquantes" in refusal(xlsx(Manquantes=[["N°", "Nom"], [4, "Pilote"]]))
    lists = xlsx(Possédées=[[4], [7], [31]], Doubles=[[7]], Manquantes=[[11], [12]])
    assert cards(lists) == ONE
    assert "Several sheets" in refusal(lists, group=True)
    assert "Several sheets" in refusal(xlsx(Feuil1=[[4]], Feuil2=[[5]]), group=True)


def test_an_answer_holds_for_every_childs_sheet():
    data = xlsx(Léa=[[4, 31], [7, 7]], Tom=[[5, 60]])
    assert "Léa" in refusal(data, group=True)
    assert albums(data, columns=parse_roles("list list")) == TWO


def test_the_roles_shown_for_several_sheets_give_the_same_albums_again():
    data = xlsx(Léa=[["N°", "Qté"], [4, 1], [7, 2], [31, 1]], Tom=[[5, 60]])
    shown = read(data, group=True, columns=parse_roles("list list"))
    assert albums(data, columns=shown.roles) == TWO


@pytest.mark.parametrize("columns", ["card", "card,count,name", "count,count"])
def test_roles_that_do_not_fit_are_refused(columns):
    assert "column" in refusal("N°;Qté\n4;1", columns=parse_roles(columns))


def test_the_reading_is_said_in_one_line():
    summary = read("Prix;N°;Qté\n1;4;1").summary
    assert ("“N°” = card" in summary, "“Qté” = count" in summary) == (True, True)
    assert "Prix" not in summary


def random_album(rng):
    held = rng.sample(CARDS, rng.choice([1, 2, 3, 8, 30, 70]))
    held = range(1, len(held) + 1) if rng.random() < 0.2 else sorted(held)
    return {card: rng.choice([1, 1, 1, 2, 3]) for card in held}


def written(album):
    return " ".join(f"{card}x{n}" if n > 1 else str(card) for card, n in album.items())


def random_layout(rng):
    """Return a table's headings and rows, and the albums that it means."""
    group = {name: random_album(rng) for name in ["Léa", "Tom", "Zoé", "Ali"][: rng.randint(2, 4)]}
    album, one = group["Léa"], {"": group["Léa"]}
    number, child = rng.choice(["Numéro", "N°", "Carte"]), rng.choice(["Prénom", "Élève", "Nom"])
    whole = {name: {card: min(n, 2) for card, n in held.items()} for name, held in group.items()}
    layouts = [
        ([number, "Quantité"], [*album.items()], one),
        ([number, "Quantité"], [(card, album.get(card, 0)) for card in CARDS], one),
        ([number], [(card,) for card, n in album.items() for _ in range(n)], one),
        (
            [number, "J'ai", "Doubles"],
            [(card, "x" * (card in album), album.get(card, 1) - 1 or "") for card in CARDS],
            one,
        ),
        ([child, "Cartes"], [(name, written(held)) for name, held in group.items()], group),
        (
            [child, number, "Quantité"],
            [(name, *pair) for name, held in group.items() for pair in held.items()],
            group,
        ),
        (
            [number, *group],
            [(card, *(held.get(card, "") for held in group.values())) for card in CARDS],
            group,
        ),
        (
            [child, *CARDS],
            [(name, *(held.get(card, "") for card in CARDS)) for name, held in group.items()],
            group,
        ),
        (
            [child, "Doubles", "Manquantes"],
            [
                (
                    name,
                    written({card: 1 for card, n in held.items() if n > 1}),
                    written({card: 1 for card in CARDS if card not in held}),
                )
                for name, held in group.items()
            ],
            whole,
        ),
    ]
    return rng.choice(layouts)


def test_random_albums_among_other_columns_come_back_the_same_or_are_asked_about():
    read_at_once = 0
    for seed in range(600):
        rng = random.Random(seed)
        headings, rows, meant = random_layout(rng)
        columns = [list(column) for column in zip(headings, *rows, strict=True)]
        extras = [
            [rng.choice(["N°", "#", "", "Rang", "ID"]), *range(1, len(rows) + 1)],
            [rng.choice(["Âge", "Age", "Ans"]), *(rng.randint(6, 11) for _ in rows)],
            [rng.choice(["Score", "Points", "Note", "Force"]), *(rng.randint(0, 72) for _ in rows)],
        ]
        columns += rng.sample(extras, rng.randint(0, 3))
        rng.shuffle(columns)
        text = "\n".join(";".join(map(str, row)) for row in zip(*columns, strict=True))
        try:
            found = read(text, group="" not in meant).albums
        except FamillesError:
            continue
        assert {name: dict(held) for name, held in found.items()} == meant, text
        read_at_once += 1
    assert read_at_once > 350


EVERY_CARD = "\n".join(f"{card};Pilote" for card in CARDS)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Set;Number;Qty\nAuchan;4;1\nFoot;7;2", "other collections"),
        ("Série;N°\nStar Wars;4\nPokémon;7", "other collections"),
        ("J'ai;Il me manque\n45;27", "how many"),
        ("Possédées;Doubles\n45;12", "how many"),
        ("J'ai : 45\nDoubles : 12\nManquantes : 27", "how many"),
        ("Doubles : 12 / Manquantes : 27", "how many"),
        ("Doubles;Manquantes\n12;27", "how many"),
        ("Indicateur;Valeur\nCartes;45\nDoubles;12", "how many"),
        ("Cartes Pokémon\nN°;Qté\n4;1", "other collections"),
        (f"N°;Nom\n{EVERY_CARD}", "all 72"),
        ("\n".join(map(str, CARDS)), "all 72"),
    ],
)
def test_a_summary_a_bare_checklist_or_another_collection_is_asked_about(text, cause):
    assert cause in refusal(text)


def test_a_complete_album_can_still_be_imported():
    assert cards(f"N°;Nom\n{EVERY_CARD}", columns=parse_roles("card,name")) == all_but([])
    assert cards("Mes cartes :\n1-36\n37-72") == cards("1-72") == all_but([])


@pytest.mark.parametrize(
    "name", ["CartesManquantes.txt", "souhaits.txt", "pas encore.txt", "cartes données.txt"]
)
def test_a_files_name_is_read_as_a_message_would_be(name):
    assert "not owned" in refusal("4\n7", name)


@pytest.mark.parametrize(
    "header",
    [
        "Prénom;Cartes en trop;N'a pas;Table",
        "Prénom;Donne;Veut;Note",
        "Prénom;J'ai en trop;Liste de souhaits;Équipe",
        "Prénom;Quelles cartes a-t-il en double ?;Quelles cartes lui manquent ?;Groupe",
    ],
)
def test_a_heading_is_read_as_a_message_would_be(header):
    assert albums(f"{header}\nLéa;4 7;11 12;1\nTom;5 6;4 30;2") == WHOLE


def test_ticks_and_scores_beside_a_childs_list_are_passed_over():
    assert albums("Prénom;Présent;Dictée;Cartes\nLéa;x;12/20;4 7 7 31\nTom;;9/20;5 60") == TWO


def test_colours_with_a_legend_are_asked_about_on_a_short_list():
    def colour(workbook):
        workbook["Cartes"]["A3"].fill = PatternFill("solid", fgColor="FF0000")

    data = xlsx(Cartes=[["Vert : collée"], [4], [9], [31]], change=colour)
    assert "coloured" in refusal(data)


def test_words_in_the_wrong_code_page_are_still_known():
    assert cards("À échanger\xa0: n°1 à 3".encode("mac_roman")) == {1: 1, 2: 1, 3: 1}
    assert cards("Numéro;Quantité\n4;2".encode("utf-8-sig").decode("cp1252")) == {4: 2}

"""Text files as people save or type them: read right, or refused with the cause."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from collection.core.errors import FamillesError
from tests.lists.files import cards, read, refusal

MEANT = {10: 1, 11: 1, 12: 2, 31: 3}
SAMPLES = sorted((Path(__file__).parent.parent / "data" / "imports").iterdir())
BODY = "10;1\n11;1\n12;2\n31;3\n"
COPIES = "10\n11\n12\n12\n31\n31\n31\n"


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.name)
@pytest.mark.parametrize("name", [None, "renamed", "renamed.xlsx"])
def test_every_sample_gives_the_same_collection_whatever_its_name(path, name):
    assert cards(path.read_bytes(), name or path.name) == MEANT


@pytest.mark.parametrize(
    "header",
    [
        "NUMÉRO;QUANTITÉ",
        "numero;quantite",
        "N°;Qté",
        "NUMƒRO;QUANTITƒ",
        "NumÃ©ro;QuantitÃ©",
        "Nº;Qte.",
        "№;Nb",
        "No.;Qty",
        "#;Copies",
        "ID;Amount",
        "N° de la carte;Nombre d'exemplaires",
        "Numéro de carte;Nombre de cartes",
        "Card Number;Number of copies",
        "card_number;copy_count",
        "cardNumber;quantityOwned",
        "Card #;Number of cards",
        "Carte (1-72);Quantité (avec les doubles)",
        "Carte;J'en ai",
        "Card;Owned",
        "Card;Number owned",
        "Carte;Combien ?",
        "Carte;Total",
        ' "Carte" ; "Stock" ',
    ],
)
def test_headers(header):
    assert cards(f"{header}\n{BODY}") == MEANT


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252", "mac_roman"])
@pytest.mark.parametrize("separator", [";", ",", "\t"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_encodings_separators_and_line_ends(encoding, separator, line_end):
    text = "Qté;N°\n1;10\n1;11\n2;12\n3;31".replace(";", separator).replace("\n", line_end)
    assert cards(text.encode(encoding)) == MEANT


ORDINARY = {
    "title and date": f"Mes cartes, Noël 2026\nExporté le;12/03/2026\nCartes;7\n\nN°;Qté\n{BODY}",
    "title of two cells": f"Cartes;Léa\nN°;Qté\n{BODY}",
    "title and no header": f"Ma collection 2026\n\n{BODY}Total;7",
    "decimal commas": "N°;Qté\n10,00;1,0\n11;1,00\n12;2,0\n31;3",
    "decorated numbers": "N°;Qté\nn°10;x1\n#011;1 ex.\n12/72;2x\nCarte 31;+3",
    "numbers kept as text": 'N°;Qté\n="010";1\n\'11;1\n１２;2\n3.1E+01;3',
    "zero, dash and empty": f"N°;Qté\n1;0\n2;-\n3;\n4;non\n{BODY}",
    "a card on several rows": "N°;Qté\n31;1\n10;1\n12;2\n11;1\n31;2",
    "names under Carte": "N°;Carte;Qté\n10;Pilote;1\n11;Z2-X9;1\n12;Total;2\n31;;3",
    "a card named like a total": "Nom;N°;Qté\nTotal Chaos;10;1\n;11;1\n;12;2\n;31;3",
    "row numbers": "#;Carte;Qté\n1;10;1\n2;11;1\n3;12;2\n4;31;3",
    "a data frame's index": ",number,count\n0,10,1\n1,11,1\n2,12,2\n3,31,3",
    "family and price": "Famille;Carte;Prix;Nombre\n4;10;0,5;1\n4;11;1;1\n4;12;1;2\n11;31;2;3",
    "notes with separators": 'N°;Qté;Note\n10;1;"a;b"\n11;1;"x\n5;5"\n12;2;"dit" oui\n31;3;9 cm',
    "unquoted comma in a note": "n,count,note\n10,1,worn, bent\n11,1,\n12,2,\n31,3,",
    "subtitles and subtotals": "N°;Qté\nFamille violette\n10;1\n11;1\n12;2\nSous-total;4\n31;3",
    "footnote": f"N°;Qté\n{BODY}\nTOTAL :;7\nMis à jour le 12/03/2026",
    "unlabelled total": f"N°;Qté\n{BODY};7",
    "total of both columns": "Note;N°;Qté\n;10;1\n;11;1\n;12;2\n;31;3\nTotal;64;7",
    "total on the right": "Qté;N°\n1;10\n1;11\n2;12\n3;31\n7;Total",
    "header on each page": "N°;Qté\n10;1\n11;1\n\nN°;Qté\n12;2\n31;3",
    "side by side": "N°;Qté;;N°;Qté\n10;1;;12;2\n11;1;;31;3\n20;0;;;",
    "on its side": "Carte;10;11;12;20;31\nQuantité;1;1;2;;3",
    "in from the corner": ";;\n;;N°;Qté\n;;10;1\n;;11;1\n;;12;2\n;;31;3",
    "ticks and doubles": "N°;Je l'ai;Doubles\n9;;\n10;x;\n11;X;0\n12;x;1\n31;x;2",
    "yes and no": "N°;Possédée;Doublons\n9;non;0\n10;oui;0\n11;VRAI;0\n12;✓;1\n31;1;2",
    "count and doubles": "N°;Qté;Doubles;Manquante\n9;0;0;x\n10;1;0;\n11;1;;\n12;2;1;\n31;3;2;",
    "count and status": "N°;Statut;Qté\n9;manquante;\n10;ok;\n11;neuve;1\n12;double;2\n31;;3",
    "missing and doubles": "N°;Manquante;Doubles\n9;x;\n10;;\n11;non;\n12;;1\n31;;2",
    "markdown": "```\n| N° | Qté |\n|---|--:|\n| 10 | 1 |\n| 11 | 1 |\n| 12 | 2 |\n| 31 | 3 |\n```",
    "lined up with spaces": "Carte   Quantité\n10      1\n11      1\n12      2\n31      3",
    "colons": "Carte : Nombre\n10 : 1\n11 : 1\n12 : 2\n31 : 3",
    "whole lines in quotes": '"number,count"\n"10,1"\n"11,1"\n"12,2"\n"31,3"',
    "no header, with notes": "10;1;coin plié\n11;1;\n12;2;\n31;3;",
    "no header, spaces": "10 1\n11 1\n12 2\n31 3",
    "copies with names": "Carte;Nom\n" + COPIES.replace("\n", ";Le Double\n"),
    "copies under a title": f"Inventaire du 12/03/2026\n\nNuméro\n{COPIES}Total : 7",
    "copies as decimals": "card\n" + COPIES.replace("\n", ".0\n"),
    "copies with bare separators": "Carte;;\n" + COPIES.replace("\n", ";;\n") + "Total;7;",
    "one line": "10,11,12,12,31,31,31",
    "two lines": "10, 11, 12, 12\n31, 31, 31",
    "typed": "Mes cartes : 10-12, 12 et 31x3\nManquantes : 1 à 9",
    "lists in columns": "J'ai;Doubles;Manquantes\n10;12;1\n11;31;2\n12;31;\n31;;",
    "json export": '{"cards": [{"number": 10, "count": 1}, {"number": 11, "count": 1.0},'
    '{"count": "2", "number": 12}, {"number": 31, "count": 3}], "total": 7}',
    "json numbers": "[\n10,\n11,\n12,\n12,\n31,\n31,\n31\n]",
    "json mapping": '{"10": 1, "11": 1, "12": 2, "20": 0, "31": 3}',
    "json in French": '{"cartes": {"10": 1, "11": 1, "12": 2, "31": 3}}',
}


@pytest.mark.parametrize("name", ["cards.csv", "cards.txt"])
@pytest.mark.parametrize("text", ORDINARY.values(), ids=ORDINARY)
def test_ordinary_files(text, name):
    assert cards(text, name) == MEANT


def test_two_bare_columns_are_card_and_count_only_in_a_spreadsheet():
    assert cards("1,2\n4,5", "a.CSV") == {1: 2, 4: 5}
    assert cards("1,2\n4,5", "a.txt") == {1: 1, 2: 1, 4: 1, 5: 1}
    assert cards("12,3", "a.csv") == {12: 3}
    assert "cards or counts" in refusal("12,30", "a.csv")
    assert "cards or counts" in refusal("40;12\n11;30\n12;20", "a.txt")


def test_a_column_of_cards_may_have_notes_and_no_header():
    assert cards(COPIES.replace("\n", ";abîmée\n")) == MEANT


def test_a_list_may_be_one_long_line():
    assert cards("12" + " " * 200_000 + "31", "a.txt") == {12: 1, 31: 1}


def test_a_million_blank_rows_under_the_table_are_no_rows():
    assert cards(f"N°;Qté\n{BODY}20;\n" + ";\r\n" * 1_048_000) == MEANT


def test_a_checklist_of_ticks_is_one_copy_each():
    assert cards("N°;Qté\n1;x\n2;\n3;x") == cards("1;x\n2;\n3;x") == {1: 1, 3: 1}


def test_cards_with_an_empty_count_are_reported():
    found = read("n;count\n1;\n2;0\n3;\n3;1")
    assert dict(found.albums[""]) == {3: 1}
    assert found.notes == ["Card 1 has an empty count, which is read as none."]


REFUSED = [
    ("N°;Qté\n10;1\n\n73;1", "Line 4", "73"),
    ("N°;Qté\n0;1\n10;1", "Line 2", "0"),
    ("N°;Qté\n10;1\n1O;1", "Line 3", "1O"),
    ("N°;Qté\ndouze;deux\n10;1", "Line 2", "douze"),
    ("N°;Qté\n10;1\n12,5;1", "Line 3", "12,5"),
    ("N°;Qté\n10;1\n12,2", "Line 3", "12,2"),
    ("N°;Qté\n10;1\n1-9;1", "Line 3", "1-9"),
    ("N°;Qté\n10;1\n;3", "Line 3", "no card number"),
    ("N°;Qté\n10;1\n;1\n12;2\n31;3", "Line 3", "no card number"),
    ("N°;Qté\n10;1" + ";1" * 300, "Line 2", "256"),
    ("N°;Qté\n10;1\n11", "Line 3", "count is left out"),
    ("N°;Qté\n10;1\n11;-1", "Line 3", "-1"),
    ("N°;Qté\n10;1\n11;1,5", "Line 3", "1,5"),
    ("N°;Qté\n10;1\n11;2.000", "Line 3", "2.000"),
    ("N°;Qté\n10;1\n11;x", "Line 3", "not a count"),
    ("N°;Qté\n10;1\n11;#N/A", "Line 3", "#N/A"),
    ("N°;Qté\n10;9 999\n10;1", "Line 3", "9,999"),
    ("N°;Qté\n10;" + "9" * 5000, "Line 2", "not a count"),
    ("n,count\n10,1\n11,1,5", "not clear", "column 3"),
    ('N°;Qté;Note\n10;1;"a\nb"\n11;1;"oups\n12;2;\n31;3;', "Line 4", "quotation mark"),
    ("N°;Qté;Doubles\n10;1;2", "Line 2", "contradict"),
    ("N°;Qté;Possédée\n10;1;non", "Line 2", "contradict"),
    ("N°;J'ai\n10;✓\n11;x", "Line 3", "yes or no"),
    ("N°;Statut\n10;ok\n11;prêtée", "Line 3", "prêtée"),
    ("N°;Léa;Tom\n10;1;2", "several children", "Léa"),
    ("N°;Doubles\n10;1\n11;0", "not clear", "Doubles"),
    ("N°;Remarque\n10;\n11;perdue", "line 3", "perdue"),
    ("Card;Number\n10;1\n12;2", "not clear", "Number"),
    ("Enfant;Carte;Qté\nLéa;10;1\nTom;10;1", "several children", "Tom"),
    ("Machin;Truc\n10;1\n12;2", "not clear", "Machin"),
    ("Cartes manquantes\nN°;Nom\n10;a", "Cartes manquantes", "not owned"),
    ("N°;Qté\n10;1\nManquantes\n11;1", "Line 3", "not cards that you own"),
    ("12;2\nN°;Qté\n10;1", "Line 1", "passed over"),
    ("1;10\n1;11\n2;12\n3;31", "no header", "cards or counts"),
    ("10;1;4\n11;1;4\n12;2;4", "no header", "which numbers"),
    ("10;Pilote;1\n12;Droïde;2", "no header", "column 3"),
    ("10,1\n11,1\nabc,2", "Line 3", "abc"),
    ("1O,1\n11,1\n12,2", "Line 1", "1O"),
    (",1\n11,1\n12,2", "Line 1", "no card number"),
    ("abc,1\n11,1\n12,2", "Line 1", "abc"),
    ("card\n10\n\nonze\n12", "Line 4", "onze"),
    ("card\nonze\n12", "Line 2", "onze"),
    ("card\n10\n99", "Line 3", "99"),
    ("Cartes perdues\n10\n11", "Line 1", "perdues"),
    ('{"cards": [{"number": 10, "count": 1}, {"number": 99, "count": 1}]}', "Entry 2", "99"),
    ('{"cards": [{"number": 10, "count": 1}, {"number": 11}]}', "Entry 2", "not a count"),
    ('{"cards": [{"number": 10, "count": 1}, {"count": 1}]}', "Entry 2", "not a card number"),
    ('{"cards": [{"number": 10, "count": [1]}]}', "Entry 1", "not a count"),
    ('{"cards": [10, "onze"]}', "Entry 2", "onze"),
    ('{"cards": [10, ""]}', "Entry 2", "not a card number"),
    ('{"10": 1, "10": 2}', "twice", "10"),
    ('{"cards": [\n{"number": 10,}]}', "not valid JSON", "line 2"),
    ('{"format": 1, "families": [{"cards": [1, 2, 3]}]}', "not an album", "deck"),
    ('{"cards": [{"number": 1, "status": "assumed"}]}', "not an album", "catalog"),
    ('// mes cartes\n{"cards": [10]}', "not valid JSON", "line 1"),
    (" \n", "empty", ""),
    (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a list or a spreadsheet", "CSV"),
    ("<html><td>12</td></html>", "not a list or a spreadsheet", "CSV"),
]


@pytest.mark.parametrize(("text", "where", "what"), REFUSED, ids=lambda value: str(value)[:30])
def test_what_is_bad_or_unclear_is_named(text, where, what):
    message = refusal(text)
    assert where in message
    assert what in message


@pytest.mark.parametrize("header", ["", "n,count\n"])
def test_the_limit_on_rows_counts_neither_header_nor_blank_lines(header):
    rows = "".join(f"{at % 50 + 1},1\n\n" for at in range(100_000))
    assert cards(header + rows) == dict.fromkeys(range(1, 51), 2000)
    assert "100,000" in refusal(f"{header}{rows}1,1")


PIECES = [
    "10",
    "1",
    "0",
    "99",
    ";",
    ",",
    "\t",
    "\n",
    '"',
    " ",
    "x",
    "N°",
    "Qté",
    "Total",
    "Doubles",
]


@given(st.lists(st.sampled_from([*PIECES, "[", "{", "²", "-", "\r"]), max_size=25), st.booleans())
def test_any_text_is_read_or_refused_in_words(pieces, spreadsheet):
    try:
        found = cards("".join(pieces), "a.csv" if spreadsheet else "a.txt")
    except FamillesError as error:
        assert str(error)
    else:
        assert all(1 <= card <= 72 and count > 0 for card, count in found.items())


@pytest.mark.parametrize(
    "text",
    [
        "Famille;Carte 1;Carte 2;Carte 3\nJedi;10;;12\nSith;;;\nDroïdes;;32;-",
        "Famille;Carte 1;Carte 2;Carte 3\n4;10;;12\n11;;32;",
        "Carte 3;Carte 2;Carte 1;Famille\n12;;10;Jedi\n;32;;Sith",
    ],
)
def test_a_row_for_each_family_may_have_holes(text):
    assert cards(text) == {10: 1, 12: 1, 32: 1}


@pytest.mark.parametrize(
    "text", ["☑ 1 ☐ 2 ☑ 3", "- [x] 1\n- [ ] 2\n- [x] 3", "1 ✓\n2\n3 ✓", "✓1 2 ✓3", "1 ✅ 2 ❌ 3 ✅"]
)
def test_a_card_that_is_not_ticked_is_left_out_with_a_warning(text):
    found = read(text, "cards.txt")
    assert (dict(found.albums[""]), len(found.notes)) == ({1: 1, 3: 1}, 1)


@pytest.mark.parametrize("encoding", ["cp1252", "mac_roman"])
def test_the_words_of_a_list_are_known_in_an_old_code_page(encoding):
    text = "Échanges : n°1-3\nRecherchées : 9"
    assert cards(text.encode(encoding), "cards.txt") == {1: 1, 2: 1, 3: 1}

"""Importing from the Files page: at once if one reading fits, otherwise after a preview."""

import re

import pytest

from tests.lists.files import xlsx


@pytest.fixture
def upload(web):
    def send(data, name="cards.csv", **fields):
        content = data if isinstance(data, bytes) else data.encode()
        return web.post("/album/import", params={"name": name, **fields}, content=content).json()

    return send


def test_a_plain_file_is_imported_at_once_and_its_reading_is_said(upload, owned):
    answer = upload("N°;Qté\n4;2")
    assert owned() == {4: 2}
    assert "“Qté” = count" in answer["lines"][0]


def test_an_album_with_cards_waits_for_add_or_replace(web, upload, familles, owned):
    familles("collection", "add", "1-3, 12x2")
    data = web.get("/album/export", params={"kind": "xlsx"}).content
    familles("collection", "add", 40)
    preview = upload(data)["preview"]
    assert "would remove 1 card" in preview
    assert 40 in owned()
    stamp = re.search(r'name="stamp" value="(\w+)"', preview)[1]
    upload(data, mode="replace", stamp=stamp, previewed=True)
    assert owned() == {1: 1, 2: 1, 3: 1, 12: 2}
    assert "problem" in upload(data, mode="replace", stamp=stamp, previewed=True)
    upload(data, mode="add", previewed=True)
    assert owned()[12] == 4


def test_an_unclear_file_changes_nothing_until_its_roles_are_confirmed(upload, owned):
    pairs = "12,31\n5,40"
    assert "cards or counts" in upload(pairs, mode="add")["preview"]
    assert (
        'aria-label="5, 12, 31 and 40"'
        in upload(pairs, columns="list,list", previewed=True)["preview"]
    )
    assert owned() == {}
    upload(pairs, columns="list,list", previewed=True, mode="add")
    assert owned() == {5: 1, 12: 1, 31: 1, 40: 1}


def test_a_classs_list_is_not_poured_into_one_album(upload, owned):
    text = "Élève;Numéro;Quantité\nLéa;1;2\nTom;5;1\n"
    assert (upload(text)["kind"], owned()) == ("group", {})
    assert upload(text, kind="group")["go"] == "/swap/group"
    assert (owned(), owned("--owner", "Tom")) == ({}, {5: 1})


def test_a_sheet_is_chosen(upload, owned):
    data = xlsx(Mars=[[4], [9]], Avril=[[7]])
    assert 'value="Avril"' in upload(data)["preview"]
    upload(data, sheet="Avril", previewed=True, mode="add")
    assert owned() == {7: 1}


def test_a_bad_row_is_shown_with_the_table_and_a_cell_stays_text(upload, owned):
    preview = upload("N°;Qté;<i>\n4;1;<b>\n99;1;")["preview"]
    assert "Line 3" in preview
    assert ("<b>" in preview, "<i>" in preview, "import-add" in preview) == (False, False, False)
    assert "not a list" in upload(b"%PDF-1.4")["problem"]
    assert owned() == {}


def test_a_checklist_names_the_cards(upload, familles, owned):
    upload("Numéro;Nom;Famille\n3;Pilote;A\n17;Garde;A\n44;Robot;A", kind="checklist")
    assert owned() == {}
    assert familles("collection", "add", "pilote garde robot", "--json").json["completed"] == [
        [3, 17, 44]
    ]

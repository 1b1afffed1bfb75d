"""`collection import` and `collection export`."""

import csv
import io
from pathlib import Path

import openpyxl
import pexpect
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from collection.album.albums import Album
from collection.album.transfer import EXPORT_FORMATS, export_file
from collection.core.cards import Holdings
from collection.core.changes import Owner
from collection.core.language import speaking
from collection.store.transaction import catalog_of
from tests.lists.files import cards

AWKWARD_NAMES = ["=1+1", "+33", "-2", "@SUM(A1)", "1-2", "Total", 'a;"b", c', "Manquantes", "12"]


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "mes cartes.csv"
    path.write_text("n;count\n10;1\n12;2\n20;\n")
    return path


def test_an_import_is_one_change(familles, owned, file):
    result = familles("collection", "import", file)
    assert owned() == {10: 1, 12: 2}
    assert "“n” = card, “count” = count" in result.out
    assert "Card 20 has an empty count" in result.out
    assert "mes cartes.csv" in familles("collection", "history").out
    familles("collection", "undo")
    assert owned() == {}


@pytest.mark.parametrize(
    ("flags", "status", "after"),
    [
        ([], 1, {5: 1, 12: 1}),
        (["--add"], 0, {5: 1, 10: 1, 12: 3}),
        (["--replace"], 0, {10: 1, 12: 2}),
        (["--add", "--replace"], 2, {5: 1, 12: 1}),
    ],
)
def test_a_collection_with_cards_needs_add_or_replace(familles, owned, file, flags, status, after):
    familles("collection", "add", 5, 12)
    result = familles("collection", "import", file, *flags)
    assert (result.status, owned()) == (status, after)
    assert status == 0 or ("--add" in result.err and "--replace" in result.err)


def test_a_dry_run_shows_both_ways_and_changes_nothing(familles, owned, file):
    familles("collection", "add", 5, 12)
    out = familles("collection", "import", file, "--dry-run").out
    assert "With --add:\nWould add 10 and 12 ×2." in out
    assert "With --replace:\nWould add 10 and 12. Would remove 5." in out
    assert owned() == {5: 1, 12: 1}


def test_a_dry_run_makes_no_owner_and_no_folder(familles, home, file):
    result = familles("collection", "import", file, "--dry-run", "--owner", "Léa")
    assert "new album: Léa" in result.out
    assert not home.exists()


@pytest.mark.parametrize(
    "text", ["n;count\n1;1\n99;1", "n;count\n", "n;count\n1;", "", "Missing: 1-9", "Bonjour"]
)
def test_a_bad_or_empty_file_replaces_nothing(familles, owned, file, text):
    familles("collection", "add", 5)
    file.write_text(text)
    result = familles("collection", "import", file, "--replace")
    assert (result.status, owned()) == (1, {5: 1})
    assert file.name in result.err


def test_an_import_that_passes_the_limit_on_copies_adds_nothing(familles, owned, file):
    familles("collection", "set", 12, 9999)
    assert "9,999" in familles("collection", "import", file, "--add").err
    assert owned() == {12: 9999}


def test_the_limit_on_size(familles, file):
    file.write_bytes(b"1\n" + b" " * 10 * 2**20)
    assert "10 MB" in familles("collection", "import", file).err


@settings(max_examples=25)
@given(
    st.dictionaries(st.integers(1, 72), st.sampled_from([1, 1, 1, 2, 12, 1000, 9999])),
    st.dictionaries(st.integers(1, 72), st.sampled_from(AWKWARD_NAMES), min_size=40),
    st.sampled_from(["en", "fr"]),
)
def test_every_export_imports_back_the_same(counts, names, language):
    catalog = catalog_of({})
    for card, name in names.items():
        catalog = catalog.named(card, name)
    album = Album(Owner(1, "me"), Holdings(counts), catalog)
    for kind in EXPORT_FORMATS:
        with speaking(language):
            data = export_file(album, kind)
        assert cards(data, "renamed") == counts, kind


@pytest.mark.parametrize("kind", EXPORT_FORMATS)
def test_an_empty_collection_imports_back(familles, tmp_path, kind):
    path = tmp_path / f"a.{kind}"
    familles("collection", "export", path)
    assert familles("collection", "import", path).status == 0


def test_the_csv_suits_french_excel_and_a_name_stays_text(familles, process, tmp_path):
    familles("collection", "add", "12x2")
    familles("catalog", "name", 12, "=1+1")
    familles("collection", "export", tmp_path / "a.csv", "--lang", "fr")
    expected = "\ufeffNuméro;Quantité;Nom\r\n12;2;'=1+1\r\n"
    assert (tmp_path / "a.csv").read_bytes() == expected.encode()
    printed = process("collection", "export", "--lang", "fr").out
    assert printed == expected
    assert list(csv.reader(io.StringIO(printed), delimiter=";"))[1] == ["12", "2", "'=1+1"]


def test_a_name_is_no_formula_in_xlsx(familles, tmp_path):
    familles("collection", "add", "12x2")
    familles("catalog", "name", 12, "=1+1")
    familles("collection", "export", tmp_path / "a.XLSX")
    row = openpyxl.load_workbook(io.BytesIO((tmp_path / "a.XLSX").read_bytes())).active[2]
    assert [(cell.value, cell.data_type) for cell in row] == [(12, "n"), (2, "n"), ("=1+1", "s")]


def test_an_export_overwrites_only_with_force(familles, file):
    before = file.read_bytes()
    assert "--force" in familles("collection", "export", file).err
    assert file.read_bytes() == before
    assert familles("collection", "export", file, "--force").status == 0


def test_an_unknown_suffix_lists_the_formats(familles, tmp_path):
    result = familles("collection", "export", tmp_path / "a.ods")
    assert result.status == 2
    assert ".xlsx" in result.err
    assert not (tmp_path / "a.ods").exists()


def test_a_script_is_told_which_option_answers(familles, owned, file):
    file.write_text("12,31\n5,40")
    result = familles("collection", "import", file)
    assert (result.status, "--columns card,count" in result.err, owned()) == (1, True, {})
    assert familles("collection", "import", file, "--columns", "card,foo").status == 2
    familles("collection", "import", file, "--columns", "liste,liste", "--lang", "fr")
    assert owned() == {5: 1, 12: 1, 31: 1, 40: 1}


@pytest.mark.parametrize(("meaning", "count"), [("owned", 4), ("missing", 68), ("unused", 72)])
def test_a_script_says_what_a_mark_means(familles, owned, meaning, count):
    path = Path(__file__).parents[2] / "data" / "tables" / "checklist-crossed-off.xlsx"
    familles("collection", "import", path, "--marks", meaning)
    assert len(owned()) == count


@pytest.mark.parametrize(("last", "after"), [("y", {5: 1, 12: 1, 31: 1, 40: 1}), ("", {})])
def test_a_terminal_shows_the_rows_and_asks(terminal, owned, file, last, after):
    file.write_text("12,31\n5,40")
    screen = terminal("collection", "import", str(file))
    screen.expect_exact("5 ×40 and 12 ×31")
    screen.sendline("list list")
    screen.expect_exact("5, 12, 31 and 40")
    screen.sendline(last)
    screen.expect(pexpect.EOF)
    assert owned() == after


def test_names_that_the_catalog_lacks_are_said_to_be_passed_over(familles, file):
    file.write_text("N°;Nom;Qté\n3;Pilote;1", encoding="utf-8")
    assert "catalog import" in familles("collection", "import", file).out
    familles("catalog", "name", 3, "Pilote")
    assert "catalog import" not in familles("collection", "import", file, "--add").out

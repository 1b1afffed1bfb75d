"""xlsx and ods files: several sheets, formulas, errors, and small files that unpack into a lot."""

import datetime
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl
import pytest
import xlsxwriter

from collection.lists.table import CHOOSE_SHEET, SeveralSheets
from tests.lists.files import cards, read, refusal, xlsx

MEANT = {10: 1, 11: 1, 12: 2, 31: 3}
TABLE = [["N°", "Qté"], [10, 1], [11, 1], [12, 2], [31, 3]]
SAVED_BY_LIBREOFFICE = Path(__file__).parent.parent / "data" / "workbooks"


def with_member(data, name, edit):
    file = BytesIO()
    with ZipFile(BytesIO(data)) as old, ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as new:
        for member in old.namelist():
            new.writestr(member, edit(old.read(member)) if member == name else old.read(member))
    return file.getvalue()


def ods_with(more_rows):
    data = (SAVED_BY_LIBREOFFICE / "formulas.ods").read_bytes()
    start = b"<table:table-row "
    return with_member(
        data, "content.xml", lambda xml: xml.replace(start, more_rows.encode() + start, 1)
    )


@pytest.mark.parametrize(
    "rows",
    [
        TABLE,
        TABLE[1:],
        [[str(cell) for cell in row] for row in TABLE],
        [["Ma collection", datetime.date(2026, 3, 12)], [], *([None, *row] for row in TABLE)],
        [*TABLE, [20, None], [21, 0], ["Total", "=SUM(B2:B7)"]],
        [*TABLE, [None, "=SUM(B2:B5)"]],
        [["Carte"], *([card] for card in (10, 11, 12, 12, 31, 31, 31))],
        [["number,count"], ["10,1"], ["11,1"], ["12,2"], ["31,3"]],
        [[10, 11, 12, 12, 31, 31, 31]],
        list(map(list, zip(*TABLE, strict=True))),
        [
            ["N°", "J'ai", "Doubles"],
            [9, False],
            [10, True],
            [11, True],
            [12, True, 1],
            [31, True, 2],
        ],
    ],
)
def test_ordinary_sheets(rows):
    assert cards(xlsx(Feuil1=rows)) == MEANT


@pytest.mark.parametrize("suffix", ["ods", "xlsx"])
def test_formulas_give_their_saved_results(suffix):
    assert cards((SAVED_BY_LIBREOFFICE / f"formulas.{suffix}").read_bytes()) == MEANT


@pytest.mark.parametrize("suffix", ["ods", "xlsx"])
def test_a_formula_in_error_is_not_an_empty_count(suffix):
    assert "Line 4" in refusal((SAVED_BY_LIBREOFFICE / f"error.{suffix}").read_bytes())


@pytest.mark.parametrize("count", ["=1+1", "#REF!", 1.5, -1, datetime.date(2026, 2, 1)])
def test_a_bad_count_is_named_by_its_row_in_the_sheet(count):
    assert "Line 5" in refusal(xlsx(Feuil1=[[], [], TABLE[0], [10, 1], [12, count]]))


def test_the_sheet_with_the_cards_is_found_and_named():
    found = read(xlsx(Notes=[["Noël"], ["Voir pages 1, 2"]], Vide=[], Cartes=TABLE), "a.xlsx")
    assert (dict(found.albums[""]), found.table.sheet) == (MEANT, "Cartes")


def test_several_sheets_of_cards_need_a_choice():
    data = xlsx(Léa=TABLE, Tom=[[1, 1], [2, 5]])
    with pytest.raises(SeveralSheets, match=r"Léa.*Tom") as caught:
        cards(data)
    assert caught.value.steps == (CHOOSE_SHEET,)
    assert cards(data, sheet="lea") == MEANT
    assert "no such sheet" in refusal(data, sheet="Zoé")


def test_a_hidden_sheet_is_not_read():
    def hide(workbook):
        workbook["Old"].sheet_state = "hidden"

    assert cards(xlsx(New=TABLE, Old=[TABLE[0], [1, 1]], change=hide)) == MEANT


def test_formatting_far_from_the_cards_costs_nothing():
    def format_far(workbook):
        workbook["A"]["XFD1048576"].number_format = "0"

    assert cards(xlsx(A=TABLE, change=format_far)) == MEANT


@pytest.mark.parametrize("cell", ["XFD1048576", "XFD90000"])
def test_a_far_cell_is_refused_before_the_sheet_is_laid_out(cell):
    assert "256" in refusal(xlsx(A=TABLE, change=lambda book: book["A"].__setitem__(cell, 1)))


@pytest.mark.parametrize(
    ("down", "across", "text", "limit"),
    [
        (10**9, 1, "1", "100,000"),
        (90_000, 16_000, "1", "3,000,000"),
        (90_000, 1, "a" * 2000, "100 MB"),
    ],
)
def test_repeats_in_an_ods_count_against_the_limits(down, across, text, limit):
    row = (
        f'<table:table-row table:number-rows-repeated="{down}"><table:table-cell '
        f'table:number-columns-repeated="{across}" office:value-type="string">'
        f"<text:p>{text}</text:p></table:table-cell></table:table-row>"
    )
    assert limit in refusal(ods_with(row))


def test_two_thousand_million_spaces_in_an_ods_are_one():
    cell = (
        '<table:table-cell><text:p>Cartes<text:s text:c="2000000000"/></text:p></table:table-cell>'
    )
    assert cards(ods_with(f"<table:table-row>{cell}</table:table-row>")) == MEANT


def test_a_text_shared_by_many_cells_counts_each_time():
    file = BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as workbook:
        workbook.add_worksheet().write_column(0, 0, ["a" * 32_000] * 4000)
    assert "100 MB" in refusal(file.getvalue())


def test_the_limit_once_unpacked():
    padded = with_member(xlsx(A=TABLE), "xl/styles.xml", lambda xml: xml + b" " * 101 * 2**20)
    assert "100 MB" in refusal(padded)


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[: len(data) // 2],
        lambda data: data[:300] + bytes(2000) + data[2300:],
        lambda data: with_member(data, "xl/worksheets/sheet1.xml", lambda xml: xml[:-60]),
        lambda data: with_member(data, "xl/workbook.xml", lambda xml: b""),
        lambda data: b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600),
    ],
)
def test_a_damaged_or_old_workbook_says_to_save_it_again(damage):
    assert "save it again" in refusal(damage(xlsx(A=TABLE)))


@pytest.mark.parametrize("rows", [[*TABLE, [40, 1]], [[10], [11], ["12x2"], ["31x3"], [], [40]]])
def test_a_row_that_is_struck_out_is_left_out_with_a_warning(rows):
    def strike(workbook):
        workbook["Cards"]["A6"].font = openpyxl.styles.Font(strike=True)

    found = read(xlsx(Cards=rows, change=strike), "cards.xlsx")
    assert dict(found.albums[""]) == MEANT
    assert found.notes == ["The cards struck out on line 6 were left out."]


def test_a_double_that_is_struck_out_leaves_its_card():
    def strike(workbook):
        workbook["Cards"]["C3"].font = openpyxl.styles.Font(strike=True)

    rows = [["N°", "J'ai", "Doubles"], [4, "x", 1], [17, "x", 1]]
    assert cards(xlsx(Cards=rows, change=strike)) == {4: 2, 17: 1}


def test_a_card_is_struck_out_of_one_of_several_sheets():
    def strike(workbook):
        workbook["Doubles"]["A2"].font = openpyxl.styles.Font(strike=True)

    assert cards(xlsx(Possédées=[[4], [7]], Doubles=[[4], [7]], change=strike)) == {4: 2, 7: 1}

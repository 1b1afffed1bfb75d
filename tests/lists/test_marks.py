"""Checklists whose cards are coloured or crossed off: the user says what the mark means."""

from io import BytesIO
from zipfile import ZipFile

import pytest
import xlsxwriter
from openpyxl.styles import Color, Font, PatternFill

from collection.core.cards import CARDS
from collection.lists.importer import Unclear
from collection.lists.roles import parse_roles
from collection.lists.words import Role
from tests.lists.files import albums, cards, read, refusal, xlsx

MARKED = (3, 17, 40, 41)
GREEN = {"fill": PatternFill("solid", fgColor="C6EFCE")}
STYLES = {
    "fill": GREEN,
    "theme fill": {"fill": PatternFill("solid", fgColor=Color(theme=6, tint=0.4))},
    "ink": {"font": Font(color="FF0000")},
    "struck": {"font": Font(strike=True)},
    "bold": {"font": Font(bold=True)},
}
LAYOUTS = {
    "a column": [["Numéro"], *([card] for card in CARDS)],
    "no header": [[card] for card in CARDS],
    "with names": [["N°", "Nom"], *([card, f"Nom {card}"] for card in CARDS)],
    "one of each": [["N°", "Qté"], *([card, 1] for card in CARDS)],
    "a grid": [[*CARDS[at : at + 9]] for at in range(0, 72, 9)],
    "one row": [[*CARDS]],
    "families": [
        ["Famille", "Carte 1", "Carte 2", "Carte 3"],
        *([f"F{at}", *CARDS[at : at + 3]] for at in range(0, 72, 3)),
    ],
    "side by side": [["N°", "Nom"] * 2, *([n, "a", n + 36, "b"] for n in CARDS[:36])],
}


def marking(marks, offset=0):
    """Return a change that styles each card's cell, or the one `offset` to its right."""

    def change(workbook):
        for sheet in workbook:
            found = [
                (cell, marks[cell.value]) for row in sheet for cell in row if cell.value in marks
            ]
            for cell, style in found:
                for name, value in style.items():
                    setattr(cell.offset(column=offset), name, value)

    return change


@pytest.mark.parametrize("style", STYLES.values(), ids=STYLES)
@pytest.mark.parametrize("rows", LAYOUTS.values(), ids=LAYOUTS)
def test_a_mark_on_a_full_checklist_is_asked_about(rows, style):
    data = xlsx(A=rows, change=marking(dict.fromkeys(MARKED, style)))
    with pytest.raises(Unclear, match="coloured or crossed off"):
        cards(data)
    assert cards(data, marks=Role.TICK) == dict.fromkeys(MARKED, 1)
    assert set(CARDS) - set(cards(data, marks=Role.MISSING)) == set(MARKED)
    assert len(cards(data, marks=Role.UNUSED)) == 72


@pytest.mark.parametrize("header", [["N°"], ["N°", "J'ai"]])
def test_an_empty_box_may_be_coloured(header):
    rows = [header, *([card] for card in CARDS)]
    data = xlsx(A=rows, change=marking(dict.fromkeys(MARKED, GREEN), offset=1))
    assert "coloured" in refusal(data)
    assert cards(data, marks=Role.TICK) == dict.fromkeys(MARKED, 1)


def test_each_colour_is_a_column():
    data = xlsx(A=LAYOUTS["a column"], change=marking({3: GREEN, 17: STYLES["theme fill"]}))
    assert cards(data, columns=parse_roles("card,tick,doubles")) == {3: 1, 17: 2}


@pytest.mark.parametrize("coloured", [MARKED, CARDS[::2], CARDS], ids=["owned", "stripes", "all"])
def test_a_colour_that_adds_nothing_to_the_counts_is_not_asked_about(coloured):
    rows = [["N°", "Qté"], *([card, "x" if card in MARKED else None] for card in CARDS)]
    data = xlsx(A=rows, change=marking(dict.fromkeys(coloured, GREEN)))
    assert cards(data) == dict.fromkeys(MARKED, 1)


def test_a_colour_on_a_short_list_changes_nothing():
    assert cards(xlsx(A=[[3], [9], [17]], change=marking({3: GREEN}))) == {3: 1, 9: 1, 17: 1}


def test_each_childs_sheet_may_be_a_checklist():
    rows = LAYOUTS["a column"]
    data = xlsx(Léa=rows, Tom=rows, change=marking({3: GREEN}))
    assert "coloured" in refusal(data, group=True)
    assert albums(data, marks=Role.TICK) == {"Léa": {3: 1}, "Tom": {3: 1}}


def test_children_who_each_have_a_marked_checklist_are_not_given_every_card():
    rows = [["Léa", "Tom"], *([card, card] for card in CARDS)]
    assert refusal(xlsx(A=rows, change=marking({3: GREEN})), group=True)


def test_a_card_struck_out_within_a_cell_is_left_out():
    file = BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as workbook:
        sheet = workbook.add_worksheet()
        sheet.write_row(0, 0, ["Prénom", "Cartes"])
        sheet.write(1, 0, "Léa")
        sheet.write_rich_string(
            1, 1, "4, ", workbook.add_format({"font_strikeout": 1}), "7", ", 31"
        )
    assert albums(file.getvalue()) == {"Léa": {4: 1, 31: 1}}


def ods(styles, rows):
    file = BytesIO()
    with ZipFile(file, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        body = "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
        spaces = " ".join(f'xmlns:{n}="{n}"' for n in ("office", "table", "style", "text", "fo"))
        table = f'<table:table table:name="A">{body}</table:table>'
        archive.writestr("content.xml", f"<ods {spaces}>{styles}{table}</ods>")
    return file.getvalue()


@pytest.mark.parametrize(
    "properties",
    [
        '<style:table-cell-properties fo:background-color="#00ff00"/>',
        '<style:text-properties style:text-line-through-style="solid"/>',
    ],
)
def test_marks_in_an_ods(properties):
    cell = (
        '<table:table-cell table:style-name="{}" office:value-type="float" office:value="{card}">'
        "<text:p>{card}</text:p></table:table-cell>"
    )
    rows = [cell.format("m" if card in MARKED else "", card=card) for card in CARDS]
    data = ods(f'<style:style style:name="m">{properties}</style:style>', rows)
    assert "coloured or crossed off" in refusal(data)
    assert read(data, marks=Role.TICK).albums[""].copies() == [*MARKED]


def test_a_phone_number_in_a_duration_cell_is_no_crash():
    cell = '<table:table-cell office:value-type="time" office:time-value="PT99999999999999H"/>'
    assert refusal(ods("", [cell]))

"""A collection as a file that a spreadsheet opens properly, and that imports back the same."""

import csv
from collections.abc import Mapping
from io import BytesIO, StringIO

from collection.cards.holdings import Holdings
from collection.wording.language import _, pgettext
from collection.wording.phrases import card_items


def as_delimited(cards: Holdings, names: Mapping[int, str], separator: str) -> bytes:
    """The cards as CSV or TSV.

    French Excel needs the semicolon for its columns, and the byte order mark for accents.
    """
    text = StringIO()
    writer = csv.writer(text, delimiter=separator)
    writer.writerow(_header())
    writer.writerows((card, count, _as_text(names.get(card, ""))) for card, count in cards.items())
    return text.getvalue().encode("utf-8-sig")


def as_xlsx(cards: Holdings, names: Mapping[int, str]) -> bytes:
    from xlsxwriter import Workbook

    file = BytesIO()
    with Workbook(file, {"in_memory": True}) as workbook:
        sheet = workbook.add_worksheet("Collection")
        sheet.write_row(0, 0, _header(), workbook.add_format({"bold": True, "bottom": 1}))
        as_text = workbook.add_format({"num_format": "@"})
        for row, (card, count) in enumerate(cards.items(), 1):
            sheet.write_row(row, 0, (card, count))
            if card in names:
                sheet.write_string(row, 2, names[card], as_text)
        sheet.set_column(0, 1, 13)
        sheet.set_column(2, 2, 40)
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, len(cards), 2)
    return file.getvalue()


def as_list(cards: Holdings) -> bytes:
    items = ", ".join(card_items(cards)).replace(" ×", "x")
    return (_("My cards: {cards}").format(cards=items or _("none")) + "\n").encode()


def _header() -> tuple[str, str, str]:
    return pgettext("column", "Number"), pgettext("column", "Count"), pgettext("column", "Name")


def _as_text(name: str) -> str:
    """The name, kept as text: a spreadsheet would run `=1+1`, and turn `1-2` into a date."""
    return f"'{name}" if name and not name[0].isalpha() else name

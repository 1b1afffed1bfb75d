"""Making files, and reading them as `collection import` does."""

from io import BytesIO

import openpyxl
import pytest

from collection.core.errors import FamillesError
from collection.lists.importer import Choices, read_file


def xlsx(*, change=lambda workbook: None, **sheets):
    workbook = openpyxl.Workbook()
    workbook.remove(workbook.active)
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        for row in rows:
            sheet.append(row)
    change(workbook)
    file = BytesIO()
    workbook.save(file)
    return file.getvalue()


def read(text, name="cards.csv", **choices):
    reading = read_file(
        text if isinstance(text, bytes) else text.encode(), name, Choices(**choices)
    )
    if reading.problem:
        raise reading.problem
    return reading


def cards(text, name="cards.csv", **choices):
    return dict(read(text, name, **choices).albums[""])


def albums(text, name="class.csv", **choices):
    found = read(text, name, group=True, **choices).albums
    return {child: dict(held) for child, held in found.items()}


def refusal(text, name="cards.csv", **choices):
    with pytest.raises(FamillesError) as caught:
        read(text, name, **choices)
    return str(caught.value)

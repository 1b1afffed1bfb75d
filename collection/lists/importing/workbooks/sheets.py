"""The sheets of an xlsx or ods workbook, as rows."""

import zlib
from io import BytesIO
from xml.parsers.expat import ExpatError
from zipfile import BadZipFile, ZipFile

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from collection.core.errors import FamillesError
from collection.core.files import MEGABYTE
from collection.core.language import _
from collection.lists.importing.rows import Row, Struck, filled_rows
from collection.lists.importing.workbooks.survey import (
    MAX_UNPACKED_MEGABYTES,
    STRUCK,
    BlindCells,
    Extent,
    TooLargeUnpacked,
)
from collection.lists.importing.workbooks.survey_ods import survey_ods
from collection.lists.importing.workbooks.survey_xlsx import survey_xlsx

# RuntimeError is how zipfile asks for a password, or declines a method of compression.
_DAMAGE = (
    *(BadZipFile, zlib.error, EOFError, OSError, RuntimeError),
    *(ExpatError, LookupError, ValueError, CalamineError),
)


def read_sheets(data: bytes) -> dict[str, list[Row]]:
    """The visible sheets that hold anything, by name."""
    try:
        with ZipFile(BytesIO(data)) as archive:
            blind = _survey(archive)
        workbook = CalamineWorkbook.from_filelike(BytesIO(data))
        sheets = {
            sheet.name: _rows(workbook.get_sheet_by_name(sheet.name), blind.get(sheet.name, {}))
            for sheet in workbook.sheets_metadata
            if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet
        }
    except _DAMAGE as error:
        raise _not_a_workbook() from error
    return {name: rows for name, rows in sheets.items() if rows}


def _not_a_workbook() -> FamillesError:
    return FamillesError(
        _(
            "It is damaged, locked by a password, or in a format that is not read, such as xls "
            "or Numbers. Open it, and save it again as xlsx or CSV."
        )
    )


def _survey(archive: ZipFile) -> BlindCells:
    if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_MEGABYTES * MEGABYTE:
        raise TooLargeUnpacked
    survey = survey_ods if "content.xml" in archive.namelist() else survey_xlsx
    return survey(archive, Extent())


def _rows(sheet: CalamineSheet, blind: dict[tuple[int, int], str]) -> list[Row]:
    grid = sheet.to_python(skip_empty_area=False)
    for (row, column), shown in blind.items():
        grid += ([] for _row in range(row + 1 - len(grid)))
        grid[row] += [""] * (column + 1 - len(grid[row]))
        grid[row][column] = Struck(_text(grid[row][column])) if shown == STRUCK else shown
    return filled_rows((line, map(_text, values)) for line, values in enumerate(grid, 1))


def _text(value: object) -> str:
    if isinstance(value, str):
        return value
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)

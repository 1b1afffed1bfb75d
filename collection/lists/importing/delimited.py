"""Cutting text into rows and cells, at whichever separator it uses."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from io import StringIO
from itertools import islice

from collection.core.language import _
from collection.lists.importing import header
from collection.lists.importing.rows import (
    MAX_ROWS,
    MOST_TITLE_ROWS,
    BadRow,
    Row,
    TooManyRows,
    filled_rows,
)

# The comma comes late, since it is also the French decimal mark.
_SEPARATORS = "\t;|,"
_SAMPLE = 64 * 1024
_LONGEST_CELL = 2**30
_MOST_LINES = 4 * MAX_ROWS  # with the blank ones
_SEPARATOR_LINE = re.compile(r'\A"?sep=(.)"?[^\w\r\n]*', re.IGNORECASE)
_FILLED_LINE = re.compile(r"[^\r\n]+")


def split_text(text: str) -> tuple[list[Row], str]:
    """The rows and their separator. Text that has none gives one cell for each line."""
    # A typed list may be one long cell, and the size of the whole file is limited already.
    csv.field_size_limit(_LONGEST_CELL)
    stated = _SEPARATOR_LINE.match(text)
    text = _without_blank_end(text[stated.end() :] if stated else text)
    if max(text.count("\n"), text.count("\r")) > _MOST_LINES:
        raise TooManyRows
    start = text.lstrip("\r\n")[:_SAMPLE]
    separator = _under_a_header(start) or (stated[1] if stated else _between_numbers(start))
    return filled_rows(_records(text, separator)), separator


def _without_blank_end(text: str) -> str:
    """The text less its last rows of bare separators, of which Excel may write a million."""
    filled = text.rstrip(f"{_SEPARATORS} \r\n")
    rest_of_line = _FILLED_LINE.match(text, len(filled))
    return filled + rest_of_line[0] if rest_of_line else filled


def _under_a_header(start: str) -> str | None:
    weights = {separator: _header_weight(start, separator) for separator in _SEPARATORS}
    best = max(weights, key=weights.__getitem__)
    if weights[best]:
        return best
    # Columns lined up with spaces, or a colon between card and count.
    return next((each for each in ": " if _is_terse_header(start, each)), None)


def _first_rows(start: str, separator: str) -> Iterator[Row]:
    lines = (found[0] for found in islice(_FILLED_LINE.finditer(start), MOST_TITLE_ROWS))
    with suppress(csv.Error):
        for line in lines:
            yield from filled_rows(enumerate(_reader([line], separator)))


def _header_weight(start: str, separator: str) -> int:
    return max(map(header.weight, _first_rows(start, separator)), default=0)


def _is_terse_header(start: str, separator: str) -> bool:
    wanted = {header.Role.CARD, header.Role.COUNT}
    pairs = (row.filled for row in _first_rows(start, separator) if len(row.filled) == 2)
    return any(set(map(header.role_of, pair)) == wanted for pair in pairs)


def _between_numbers(start: str) -> str:
    lines = [line for line in start.splitlines() if re.match(r"\W*\d", line)] or start.splitlines()
    found = (each for each in _SEPARATORS if 2 * sum(each in line for line in lines) >= len(lines))
    return next(found, next((each for each in _SEPARATORS if each in "".join(lines)), "\t"))


def _reader(
    lines: "Iterator[str] | list[str]", separator: str, *, strict: bool = False
) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _records(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    taken: list[str] = []

    def lines() -> Iterator[str]:
        for each in StringIO(text, newline=""):
            taken.append(each)
            yield each

    line = 1
    try:
        for record in _reader(lines(), separator):
            if len(taken) > 1:
                # A stray quote would swallow the rows after it; a real line break is well quoted.
                list(_reader(taken, separator, strict=True))
            if record:
                yield line, record
            line += len(taken)
            taken.clear()
    except csv.Error as error:
        problem = _("a quotation mark is not closed. Correct the row.")
        raise BadRow(line, problem) from error

"""A file that is a typed list, perhaps under a title and over a total."""

import re
from collections.abc import Iterable, Iterator

from collection.core.language import _
from collection.lists import words as headings
from collection.lists.importing import cells, header
from collection.lists.importing.header import Role
from collection.lists.importing.rows import MAX_ROWS, BadRow, Contents, TooManyRows
from collection.lists.tokens import NotUnderstood
from collection.lists.typed import (
    MAX_LIST_BYTES,
    ListTooLong,
    ignored_as_missing,
    large_count_warning,
    read_list,
)

_DATE_OR_TIME = re.compile(
    r"\b(?:\d\d?[-/.]\d\d?[-/.]20\d\d|20\d\d(?:-\d\d-\d\d)?|\d\d?[:h]\d\d(?::\d\d)?)\b"
)
_TOTAL_LINE = re.compile(r"\D*+\d*+(?: ?/ ?72)?\D*+")


def read_lines(lines: Iterable[tuple[int, str]]) -> Contents:
    """The cards of a typed list, whose lines each come with their number in the file."""
    kept = list(_list_lines(lines))
    if sum(has_numbers(line) for _place, line in kept) > MAX_ROWS:
        raise TooManyRows
    try:
        typed = read_list("\n".join(line for _place, line in kept))
    except NotUnderstood as error:
        place, error.line = kept[(error.line or 1) - 1][0], None
        problem = str(error).removesuffix(_("Nothing was changed.")).rstrip()
        raise BadRow(place, problem) from error
    warnings = [ignored_as_missing(len(typed.missing))] if typed.missing else []
    warnings += [large_count_warning(typed.large_counts)] if typed.large_counts else []
    return Contents(typed.cards, typed=typed, warnings=tuple(warnings))


def _list_lines(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    size, in_titles = 0, True
    for place, line in lines:
        if (size := size + len(line)) > MAX_LIST_BYTES:
            raise ListTooLong
        in_titles = in_titles and not has_numbers(line)
        if not has_numbers(line) and _is_header(line):
            in_titles = False  # The header of a single column.
        elif not (in_titles and _is_title(line)) and not _is_ornament(line):
            yield place, cells.as_typed(line)


def has_numbers(line: str) -> bool:
    """Whether a line holds any number but a date or a time."""
    return line.isdecimal() or any(map(str.isdecimal, _DATE_OR_TIME.sub("", line)))


def _is_header(line: str) -> bool:
    return header.role_of(line) is Role.CARD and not cells.section(line)


def _is_title(line: str) -> bool:
    """Whether a line can be passed over. « Manquantes » and « Perdues » cannot."""
    said = cells.words_and_signs(line)
    if all(map(headings.is_known, cells.words(line))):
        return headings.read_heading(said) is headings.Heading.NOTHING
    return not headings.note_changes_the_count(said)


def _is_ornament(line: str) -> bool:
    return cells.is_rule(line) or (cells.is_total(line) and bool(_TOTAL_LINE.fullmatch(line)))

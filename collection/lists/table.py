"""Any file as a plain table: a heading for each column, then rows.

This step only finds the shape. It sets titles aside, stacks tables that stand side by side, turns
a table that lies on its side, and splits `Léa : 4 7` in two. `roles` then says what a column is.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import pairwise, zip_longest
from pathlib import PurePath
from statistics import median

from collection.core.errors import FamillesError, Step
from collection.core.files import NotText, decode_text, parse_json
from collection.core.language import N_, _
from collection.core.text import fold, listed, quoted
from collection.lists import cells, words
from collection.lists.cells import MAX_COLUMNS, MAX_TITLE_ROWS, Row, has_numbers, is_card, is_list
from collection.lists.tokens import heading_role, section_of, words_of
from collection.lists.typed import MAX_LIST_BYTES, ListTooLong
from collection.lists.words import Role, Section

CHOOSE_SHEET = Step(N_("Choose one with --sheet."))
_WORKBOOK = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# `[12/03/2026 18:04] Tom:` opens a chat, and `[1-9]` a typed list.
_JSON = re.compile(
    r'\s*(?:\{\s*["}]|\[(?:\s*["{]|\s*\]\s*$)|\[\s*\d+(?:\.\d+)?\s*[],][\d\s.,]*+\]?\s*$)'
    r"|\s*(?:```|//|/\*|#).*+\s+\{"  # after a comment: refused as JSON, with its line
)
_OTHER_DOCUMENT = re.compile(r"\s*(?:%PDF|\{\\rtf|<[?!][a-z]|<(?:html|table|svg|div|meta)\b)", re.I)
_SCHOOL_CLASS = re.compile(r"\b(?:C[PEM] ?\d|[3-6](?:e|ème))\b")
_NAMED_LINE = re.compile(
    r"(?:\d+[.)] |[-•*] )?[\"*]?(?P<name>[^\W\d](?:[^:=;,|\t]{0,70}?(?=[\"*]? *[:=;,|\t])(?<!\d \d)"
    r"(?<! \d\d)(?<!\D \d(?=[,;]))|\D{0,70}?(?=\W*(?:\d|$))))[\"*]?[ :=;,|\t>→–-]*(?P<cards>.*)"
)
_MAX_NAMED_SHEETS = 10


class SeveralSheets(FamillesError):
    def __init__(self, names: Sequence[str]) -> None:
        self.names = names[:_MAX_NAMED_SHEETS]
        message = _("Several sheets hold cards: {names}.")
        super().__init__(message.format(names=listed(map(quoted, self.names))), CHOOSE_SHEET)


@dataclass(frozen=True)
class Table:
    headings: tuple[str, ...]  # one for each column; empty where it has none
    rows: list[Row]
    titles: Sequence[Row] = ()  # what stands above the header
    is_text: bool = False  # its last column holds the lines of a typed list
    is_json: bool = False
    file: str = ""
    sheet: str = ""

    def __post_init__(self) -> None:
        if len(self.rows) > cells.MAX_ROWS and len(self.data_rows) > cells.MAX_ROWS:
            raise cells.TooManyRows

    @cached_property
    def data_rows(self) -> list[Row]:
        """The rows, without totals and subtitles."""
        return [
            row
            for row in self.rows
            if not cells.is_total(row.filled[0])
            and (len(row.filled) > 1 or row.filled[0][0].isdecimal() or is_card(row.filled[0]))
        ]

    @cached_property
    def subtitles(self) -> list[Row]:
        """The rows under the header that hold words alone, in one cell."""
        alone = (row for row in self.rows if len(row.filled) == 1)
        return [row for row in alone if not has_numbers(row.filled[0])]

    @property
    def names(self) -> list[str]:
        """The file's name and the sheet's."""
        return [*filter(None, [PurePath(self.file).stem, self.sheet])]

    @property
    def labels(self) -> list[str]:
        """What heads the whole table: its names and its titles."""
        return [*self.names, *(row.filled[0] for row in self.titles if len(row.filled) == 1)]

    @property
    def first_rows(self) -> list[list[str]]:
        """A few rows to show, among them the first that fills each column."""
        columns = range(len(self.headings))
        firsts = (next((row for row in self.rows if row[at]), None) for at in columns)
        shown = {*self.rows[:4], *list(dict.fromkeys(filter(None, firsts)))[:4]}
        return [[row[at] for at in columns] for row in self.rows if row in shown]

    @property
    def text(self) -> str:
        return _as_text(sorted([*self.titles, *self.rows], key=lambda row: row.line))

    @property
    def has_known_headings(self) -> bool:
        return bool(_header_weight(Row(0, self.headings)))

    @cached_property
    def has_marks(self) -> bool:
        """Whether any cell is coloured, bold or struck out."""
        return any(cells.Marked in map(type, row.cells) for row in self.rows)

    def label(self, column: int) -> str:
        """Return the words by which a message names a column."""
        heading = self.headings[column]
        return quoted(heading) if heading else _("column {number}").format(number=column + 1)


def read_tables(
    data: bytes, name: str, *, sheet: str | None = None, group: bool = False
) -> list[Table]:
    """Return a table for each sheet that holds cards, or the one table of any other file."""
    if not data.startswith(_WORKBOOK):
        if sheet is not None:
            raise FamillesError(_("It is not a workbook, so it has no sheets to choose from."))
        if _JSON.match(text := _decode(data)):
            return [replace(_json_table(parse_json(data, name)), file=name)]
        return [replace(_text_table(text, name, group), file=name)]
    from collection.lists.workbooks import read_workbook

    if not (sheets := read_workbook(data)):
        raise FamillesError(_("It is empty."))
    if sheet is None:
        chosen = [each for each, rows in sheets.items() if _holds_cards(rows)] or [*sheets][:1]
    elif not (chosen := [each for each in sheets if fold(each) == fold(sheet)]):
        names = listed(map(quoted, [*sheets][:_MAX_NAMED_SHEETS]))
        message = _("There is no such sheet. Its sheets are {names}.")
        raise FamillesError(message.format(names=names))
    is_group = group and len(chosen) == 1  # otherwise each sheet is one child's
    tables = [replace(_sheet_table(sheets[at], is_group), file=name, sheet=at) for at in chosen]
    return tables if group else _lists_joined(tables)


def _lists_joined(tables: list[Table]) -> list[Table]:
    """Return sheets named « Doubles » and « Manquantes » as the columns of one table."""
    sections = {section_of(table.sheet) for table in tables if table.is_text} - {None}
    if not 1 < len(tables) == len(sections):
        return tables
    rows = [
        Row(row.line, ("",) * column + row.cells)
        for column, table in enumerate(tables)
        for row in table.rows
        if has_numbers(row[0])
    ]
    return [Table(tuple(table.sheet for table in tables), rows)]


def text_of(data: bytes) -> str:
    """Return the text of a file, or nothing for a workbook or JSON."""
    return "" if data.startswith(_WORKBOOK) or _JSON.match(text := _decode(data)) else text


def _decode(data: bytes) -> str:
    try:
        text = decode_text(data)
    except NotText:
        text = None
    if text is None or _OTHER_DOCUMENT.match(text):
        raise FamillesError(
            _("It is not a list or a spreadsheet. Give a CSV, TSV, xlsx, ods, JSON or text file.")
        )
    if not text.strip():
        raise FamillesError(_("It is empty."))
    return text


def _holds_cards(rows: list[Row]) -> bool:
    lists = (cell for row in rows[:MAX_TITLE_ROWS] for cell in row.filled if is_list(cell))
    in_lists = any(cell[0].isdecimal() or section_of(cell) for cell in lists)
    return in_lists or _find_header(rows) is not None or any(is_card(r.filled[0]) for r in rows)


def _json_table(document: object) -> Table:
    """Return the table of a list of cards or of objects, or of a mapping from card to count."""
    example = '{"cards": [{"number": 12, "count": 2}]}'
    message = _("This JSON is not an album: it may be a deck or a catalog. An album is {example}")
    refusal = FamillesError(message.format(example=example))
    if isinstance(document, dict):
        inner = [
            value
            for key, value in document.items()
            if isinstance(value, list | dict) and heading_role(key) in (Role.CARD, Role.TICK)
        ]
        document = inner[0] if len(inner) == 1 else document
    if isinstance(document, dict) and all(key[:1].isdecimal() for key in document):
        document = [{"number": card, "count": copies} for card, copies in document.items()]
    if not isinstance(document, list):
        raise refusal
    if len(document) > cells.MAX_ROWS:
        raise cells.TooManyRows
    entries = [entry if isinstance(entry, dict) else {"number": entry} for entry in document]
    keys = tuple(dict.fromkeys(key for entry in entries for key in entry)) or ("number",)
    roles = {key: heading_role(key) for key in keys[:MAX_COLUMNS]}
    is_catalog = "status" in keys and Role.COUNT not in roles.values()
    if len(keys) > 50 or is_catalog or Role.CARD not in roles.values():
        raise refusal

    def cell(entry: dict[str, object], key: str) -> str:
        if (value := entry.get(key)) is None:
            is_needed = roles[key] is Role.CARD or (roles[key] is Role.COUNT and key not in entry)
            return "null" if is_needed else ""
        return "[…]" if isinstance(value, list | dict) else str(value).strip() or "…"

    rows = [Row(at, tuple(cell(each, key) for key in keys)) for at, each in enumerate(entries, 1)]
    return Table(keys, rows, is_json=True)


def _text_table(text: str, name: str, group: bool) -> Table:
    if re.search(rf"(?m)^[^\r\n]{{{MAX_LIST_BYTES + 1}}}", text):
        raise ListTooLong
    rows, separator = cells.split_text(text)
    if _is_one_column(rows):
        # Excel puts a whole CSV in its first column when it expects another separator.
        text = _as_text(rows)
        rows, separator = cells.split_text(text)
    is_spreadsheet = name.lower().endswith((".csv", ".tsv")) or separator == "\t"
    if table := _column_table(rows, is_spreadsheet, group):
        return table
    if len(text) > MAX_LIST_BYTES:
        raise ListTooLong
    lines = enumerate(map(str.strip, text.splitlines()), 1)
    rows = [Row(place, (line,)) for place, line in lines if line]
    return _named_lines(rows) if group else _aligned_pairs(rows) or _list_table(rows)


def _sheet_table(rows: list[Row], group: bool) -> Table:
    if table := _column_table(rows, True, group):
        return table
    numbered = (row for row in rows if any(map(has_numbers, row.filled)))
    if group or len({cells.marks_of(cell) for row in numbered for cell in row.cells}) < 2:
        return _text_table(_as_text(rows), "", group)
    # Each cell becomes a line, so that it keeps its marks.
    lines: list[Row] = []
    for row in (row for row in rows if not cells.is_total(row.filled[0])):
        # A row's only filled cell takes the colour of the empty box beside it.
        only = [cells.marked(str(row.filled[0]), cells.marks_of(*row.cells))]
        lines += (Row(row.line, (cell,)) for cell in (row.filled if row.filled[1:] else only))
    return _list_table(lines)


def _is_one_column(rows: list[Row]) -> bool:
    if any(len(row.filled) > 1 for row in rows):
        return False
    return len({row.cells.index(row.filled[0]) for row in rows if is_card(row.filled[0])}) < 2


def _as_text(rows: list[Row]) -> str:
    """Return the rows as text, each on the line that it has in the file."""
    lines, last = [], 0
    for row in rows:
        kept = ", ".join(cell for cell in row.filled if not cells.is_struck(cell))
        lines.append("\n" * (row.line - last - 1) + " ".join(kept.splitlines()))
        last = row.line
    return "\n".join(lines)


def _column_table(rows: list[Row], is_spreadsheet: bool, group: bool) -> Table | None:
    """Return the rows as a table, or None if a number's column says nothing, as in a list."""
    if _is_one_column(rows):
        return None
    if turned := _turned_upright(rows):
        return turned
    if (at := _find_header(rows)) is not None:
        return _table(rows[at], rows[at + 1 :], rows[:at])
    first = next((at for at, row in enumerate(rows) if _opens_the_body(row, group)), len(rows))
    titles, body = rows[:first], rows[first:]
    if body and titles and _names_columns(titles[-1], body):
        return _table(titles[-1], body, titles[:-1])
    is_table = _are_children(body) if group else _are_columns(body, is_spreadsheet)
    is_list_of_cards = not is_table or any(map(_opens_a_list, rows))
    return None if is_list_of_cards else _table(Row(0, ()), body, titles)


def _table(header: Row, body: Sequence[Row], titles: Sequence[Row]) -> Table:
    rows = [row for row in body if not _is_ornament(row, header)]
    width = 0
    for row in (header, *rows):
        if any(row.cells[width:]):
            width = max(at for at, cell in enumerate(row.cells) if cell) + 1
        if width > MAX_COLUMNS:
            message = _("there are too many columns: the limit is {limit}.")
            raise cells.BadRow(row.line, message.format(limit=MAX_COLUMNS))
    return _stacked(Table(tuple(header[at] for at in range(width)), rows, titles))


def _is_ornament(row: Row, header: Row) -> bool:
    """Return True for a rule, the header again on a new page, or the units under it."""
    if any(map(str.isdecimal, row.filled)):
        return False
    is_header = list(map(cells.plain, row.filled)) == list(map(cells.plain, header.filled))
    are_units = all(cell[0] in "([" and not has_numbers(cell) for cell in row.filled)
    return is_header or are_units or all(map(cells.is_rule, row.filled))


def _stacked(table: Table) -> Table:
    """Return tables that stand side by side, under the same headings, as one table."""
    names = list(map(cells.plain, table.headings))
    starts = [at for at, name in enumerate(names) if name and name == next(filter(None, names))]
    spans = list(pairwise([*starts, len(names)]))
    blocks = {tuple(filter(None, names[start:end])) for start, end in spans}
    if len(spans) < 2 or len(blocks) > 1 or Role.CARD not in map(heading_role, blocks.pop()):
        return table
    if len(names) == 2 or any(len(row.filled) > 1 for row in table.titles[-1:]):
        return table  # they may be row numbers and cards, or two children's, or two lists
    width = max(end - start for start, end in spans)

    def block(row: tuple[str, ...], start: int, end: int) -> tuple[str, ...]:
        return (row[start:end] + ("",) * width)[:width]

    parts = (Row(row.line, block(row.cells, *span)) for span in spans for row in table.rows)
    rows = [row for row in parts if row.filled]
    return replace(table, headings=block(table.headings, *spans[0]), rows=rows)


def _find_header(rows: Sequence[Row]) -> int | None:
    """Return the place of the row that names the most roles, if any row is a header."""
    weights = [_header_weight(row) for row in rows[:MAX_TITLE_ROWS]]
    return weights.index(max(weights)) if any(weights) else None


def _header_weight(row: Row) -> int:
    if not 2 <= len(row.filled) <= MAX_COLUMNS or any(map(_is_bare_card, row.filled)):
        return 0
    roles = [heading_role(cell) for cell in row.filled]
    unbracketed = (re.sub(r"[(\[].*?[)\]]", "", cell[:200]) for cell in row.filled)
    for cell in filter(has_numbers, unbracketed):
        is_slot = heading_role(cell) is Role.LIST
        if not is_slot and (is_list(cell) or section_of(cell) or cell[0].isdecimal()):
            return 0  # a line of a message: « Doubles 4, cherche 9 »
    known = set(roles) - {None}
    about_cards = known & {Role.LIST, Role.TICK, Role.DOUBLES, Role.MISSING}
    is_header = Role.CARD in known or (about_cards and len(known) > 1) or roles.count(Role.LIST) > 1
    return len(known) if is_header else 0


def _is_bare_card(cell: str) -> bool:
    return is_card(cell) and heading_role(cell) is not Role.LIST  # « Carte 1 » heads a column


def _turned_upright(rows: list[Row]) -> Table | None:
    """Return the table of `Prénom;4;7` over `Léa;1;2`, with a row for each card."""
    top = rows[:MAX_TITLE_ROWS]
    starts = (_header_weight(row) or sum(map(_is_bare_card, row.filled)) > 1 for row in top)
    header = rows[at := next((at for at, found in enumerate(starts) if found), 0)]
    cards = [column for column, cell in enumerate(header.cells) if _is_bare_card(cell)]
    slots = [column for column, cell in enumerate(header.cells) if is_card(cell)]
    below = (cells.amount(row[column]) for row in top[at + 1 :] for column in slots)
    if len(slots) > 3 and look_like_counts([each for each in below if each is not None]):
        cards = slots  # « Carte 1 » to « Carte 72 »
    body = [row for row in rows[at + 1 :] if not cells.is_total(row.filled[0])]
    if not (1 < len(cards) <= MAX_COLUMNS and 0 < len(body) < MAX_COLUMNS and cards[0]):
        return None
    roles = {c: heading_role(header[c]) for c in range(len(header.cells)) if c not in cards}
    named = [c for role in (Role.CHILD, Role.NAME) for c in roles if roles[c] is role]
    corner = roles[cards[0] - 1] if header[cards[0] - 1] else Role.CARD
    named = named or [cards[0] - 1] * (corner is Role.CARD)
    names = [" ".join(filter(None, (row[c] for c in named))) for row in body]
    is_distinct = len({cells.card_number(header[c]) for c in cards}) == len(cards)
    if not is_distinct or not all(name and not name[0].isdecimal() for name in names):
        return None
    others = [c for c in roles if c < cards[0] or (header[c] and not has_numbers(header[c]))]
    kept = [c for c in range(max(len(row.cells) for row in body)) if c not in others]
    columns = ((header[c], *(row[c] for row in body)) for c in kept)
    turned = [Row(body[0].line, column) for column in columns if any(column)]
    return Table((_("Card"), *names), turned, rows[:at])


def _starts_with_number(row: Row) -> bool:
    first, *others = row.filled
    return cells.card_number(first) is not None if others else is_card(first)  # not a lone year


def _opens_the_body(row: Row, group: bool) -> bool:
    """Return True for a first row of data. `1O;2` is a bad one, and `Cartes;7` a title."""
    first, *others = row.filled
    if group and any(map(is_list, row.filled)):
        return True
    is_counted = any(cells.count(cell) is not None and len(cell) < 4 for cell in others[:2])
    return _starts_with_number(row) or (is_counted and heading_role(first) is None)


def _names_columns(row: Row, body: Sequence[Row]) -> bool:
    """Return True if a row of unknown words stands over the columns of the body."""
    if len(row.filled) < 2 or any(cell[0].isdecimal() or len(cell) > 40 for cell in row.filled):
        return False
    beyond = any(any(each.cells[len(row.cells) :]) for each in body[:MAX_TITLE_ROWS])
    return not beyond and ":" not in body[0].filled[0]


def _opens_a_list(row: Row) -> bool:
    sections = () if _starts_with_number(row) else map(section_of, row.filled)
    return not {Section.SPARE, Section.MISSING}.isdisjoint(sections)


def _are_children(rows: Sequence[Row]) -> bool:
    """Return True if each row has a name alone in a cell, as in `Léa;4;7`, but not `Léa 4, 7`."""
    named = (any(not has_numbers(cell) for cell in row.filled) for row in rows)
    return bool(rows) and all(named) and not any(":" in row.filled[0] for row in rows)


def _are_columns(body: Sequence[Row], is_spreadsheet: bool) -> bool:
    """Return True if rows without a header are a table, and not the lines of a list."""
    rows = [row for row in body if _starts_with_number(row)]
    if all(len(row.filled) == 1 for row in rows):
        return False
    first = rows[0].filled
    if len(rows) == 1:
        return is_spreadsheet and len(first) == 2 and not is_list(first[1])
    if len({len(row.cells) for row in rows}) > 1 and len(first) > 3 and all(map(is_card, first)):
        return False
    if is_spreadsheet:
        return True
    grid = [[n for n in map(cells.card_number, row.filled) if n is not None] for row in rows]
    numbers, width = [number for row in grid for number in row], len(grid[0])
    if width < 2 or any(len(row) != width for row in grid) or numbers == sorted(numbers):
        return False
    return width == 2 or any(look_like_counts(numbers[at::width]) for at in range(width))


def look_like_counts(numbers: Sequence[int]) -> bool:
    return bool(numbers) and min(numbers) <= 1 and median(numbers) <= 2


def _aligned_pairs(lines: list[Row]) -> Table | None:
    """Return the table of two columns that are set apart by spaces or a colon."""
    rows = [Row(row.line, tuple(re.split(r"\s*:\s*|\s+", row[0], maxsplit=2))) for row in lines]
    pairs = [row for row in rows if _starts_with_number(row)] if all(r.filled for r in rows) else []
    if not pairs or any(len(row.cells) != 2 or cells.amount(row[1]) is None for row in pairs):
        return None
    if not any(row[1].isdecimal() for row in pairs):
        return None  # `12 x2` and `12 ✓` are typed lists
    at = rows.index(pairs[0])
    if at and {*map(heading_role, rows[at - 1].cells)} == {Role.CARD, Role.COUNT}:
        return _table(rows[at - 1], rows[at:], lines[: at - 1])
    is_table = not any(map(_opens_a_list, lines)) and _are_columns(rows[at:], False)
    return _table(Row(0, ()), rows[at:], lines[:at]) if is_table else None


def _list_table(lines: list[Row]) -> Table:
    """Return a typed list as one column, without its titles, rules and total."""
    at = 0
    while at < len(lines) and not has_numbers(lines[at][0]) and _is_title(lines[at][0]):
        at += 1
        if heading_role(lines[at - 1][0]) is Role.CARD:
            break
    rows = [row for row in lines[at:] if not _is_decoration(row[0])]
    return Table(("",), rows, lines[:at], is_text=True)


def _is_title(line: str) -> bool:
    """Return True if a line can be passed over. « Manquantes » and « Perdues » cannot."""
    said = words_of(line)
    if all(words.is_known(word) or not word.isalpha() for word in said):
        return words.read_heading(said) is words.Heading.NOTHING
    return not words.note_changes_the_count(said)


def _is_decoration(line: str) -> bool:
    if line.isdecimal():
        return False
    is_sum = cells.is_total(line) and re.fullmatch(r"\D*+\d*+(?: ?/ ?72)?\D*+", line)
    is_heading = not has_numbers(line) and heading_role(line) is Role.CARD
    return bool(is_sum) or cells.is_rule(line) or is_heading


def _named_lines(lines: list[Row]) -> Table:
    """Return lines such as `Adam : 7 11` as two columns. A list may go on under its name."""
    rows: list[Row] = []
    titles: list[Row] = []
    parsed = [(row, *_split_name(row[0])) for row in lines if not _is_decoration(row[0])]
    heading = ""  # one that stands over several children
    for (row, name, cards), after in zip_longest(parsed, parsed[1:]):
        is_class = _SCHOOL_CLASS.search(row[0]) and not has_numbers(_SCHOOL_CLASS.sub("", row[0]))
        has_cards = has_numbers(cards) or cells.tick(cards) is False
        goes_on = after and not after[1] and (has_numbers(after[2]) or section_of(after[2]))
        if not has_numbers(row[0]) and not name and section_of(row[0]) and after and after[1]:
            heading = f"{row[0].rstrip(' :')} : "
        elif name and (has_cards or goes_on) and not is_class:
            rows.append(Row(row.line, (name, heading + cards * (cells.tick(cards) is None))))
        elif rows and not name and not is_class and (has_numbers(cards) or section_of(cards)):
            rows.append(Row(row.line, ("", cards)))
        else:
            titles.append(row)
    return Table(("", ""), rows, titles, is_text=True)


@lru_cache(maxsize=512)
def is_group_title(text: str) -> bool:
    """Return True if a line's label or a sheet's name is about the group, and names no child."""
    is_figure = heading_role(text) in (Role.COUNT, Role.UNUSED, Role.FAMILY)
    return is_figure or not words.GROUP_TITLES.isdisjoint(words_of(text)[:1])


def _split_name(line: str) -> tuple[str, str]:
    """Return the child that a line names, if any, and the rest: « Doubles de Léa : 4 »."""
    found = _NAMED_LINE.fullmatch(line)
    if not found or is_group_title(found["name"]):
        return "", line
    parts, cards = found["name"].split(), found["cards"].rstrip(";,\t").strip('"')
    known = [all(map(words.is_known, re.findall(r"\w+", fold(part)))) for part in parts]
    if all(known) or (words.note_changes_the_count(words_of(parts[0])) and len(parts) == 1):
        return "", line
    said = [part.strip("()") for part, is_known in zip(parts, known, strict=True) if is_known]
    if not section_of(" ".join(said)) and heading_role(" ".join(said)) is not Role.CARD:
        return re.sub(r" (?:a|has)$", "", found["name"]), cards
    name = " ".join(part for part, is_known in zip(parts, known, strict=True) if not is_known)
    return re.sub(r"^d['’]|['’]s$", "", name), f"{' '.join(said)} : {cards}"

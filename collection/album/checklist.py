"""A collector's checklist: each card's number and name, and if given its family and colour."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace

from collection.core.cards import CARDS, NoSuchCard, cards_in_words
from collection.core.catalog import Catalog, FamilyOverlaps, shipped_catalog
from collection.core.colours import find_colour
from collection.core.errors import FamillesError
from collection.core.language import _
from collection.core.text import fold, quoted
from collection.lists.cells import BadRow, Row, card_number, is_total
from collection.lists.roles import (
    CHECKLIST_ROLES,
    Roles,
    check_roles,
    columns_advice,
    columns_with,
    parse_roles,
    propose_checklist_roles,
)
from collection.lists.table import SeveralSheets, Table, read_tables
from collection.lists.words import Role

_NAMED_LINE = re.compile(r"(?:[nN]° ?|#)?(\d+)(?: ?[-–—:=.)] | ?: ?|\s+)(.*[^\W\d].*)")


@dataclass(frozen=True)
class Checklist:
    """A file's table, and the roles that were proposed or chosen for its columns."""

    table: Table
    roles: Roles
    doubt: str = ""

    def catalog(self) -> Catalog:
        """Return the names and families that it gives. A family is confirmed by all three cards."""
        if self.roles.count(Role.CARD) != 1 or {Role.NAME, Role.FAMILY}.isdisjoint(self.roles):
            raise FamillesError(
                _("A checklist needs a column headed Number, and one headed Name or Family.")
            )
        catalog, rows = shipped_catalog(), self._rows_by_card()
        for card, row in rows.items():
            # Our own export puts an apostrophe before a name that a spreadsheet would run.
            name = re.sub(r"^'(?![^\W\d_])", "", self._cell(row, Role.NAME))
            try:
                catalog = catalog.named(card, "" if name in ("?", "-") else name)
            except FamillesError as error:
                raise BadRow(row.line, str(error)) from error
        for cards, line in self._families(rows).items():
            try:
                catalog = catalog.confirm(
                    cards, self._colour([rows[c] for c in cards if c in rows])
                )
            except FamilyOverlaps as error:
                problem = _("it puts a card in a second family. Correct the row.")
                raise BadRow(line, problem) from error
            except FamillesError as error:
                raise BadRow(line, str(error)) from error
        if not catalog.names and not catalog.confirmed:
            raise FamillesError(_("It gives no name, and no family of three cards."))
        return catalog

    def _cell(self, row: Row, role: Role) -> str:
        return " ".join(filter(None, (row[at] for at in columns_with(self.roles, role))))

    def _rows_by_card(self) -> dict[int, Row]:
        rows: dict[int, Row] = {}
        for row in self.table.rows:
            text = self._cell(row, Role.CARD)
            card = card_number(text)
            is_subtitle = len(row.filled) == 1 and not row.filled[0][0].isdecimal()
            if card is None and (is_subtitle or is_total(row.filled[0])):
                continue
            if card is None or card not in CARDS:
                raise BadRow(row.line, str(NoSuchCard(text or row.filled[0])))
            first = rows.setdefault(card, row)
            if any(
                self._cell(first, role) != self._cell(row, role) for role in CHECKLIST_ROLES[1:4]
            ):
                problem = _("card {card} is also on line {line}. Keep one of the two.")
                raise BadRow(row.line, problem.format(card=card, line=first.line))
        return rows

    def _families(self, rows: dict[int, Row]) -> dict[tuple[int, ...], int]:
        """Return each family's cards, and the line that gives them."""
        labels = [self._cell(row, Role.FAMILY) for row in rows.values()]
        if len(labels) % 3 == 0 and all(labels[::3]) and not any(labels[1::3] + labels[2::3]):
            labels = [label for label in labels[::3] for _card in range(3)]  # merged cells
        families, members = {}, defaultdict(list)
        for (card, row), label in zip(rows.items(), labels, strict=True):
            if len(numbers := re.findall(r"\d{1,3}", label)) > 1 and re.fullmatch(
                r"(?:\W|\d|et|and)*", label
            ):
                cards = sorted({*map(int, numbers), card})
                families[tuple(cards)] = row.line
            elif any(map(str.isalnum, label)):
                members[re.sub(r"\W", "", fold(label))].append(card)
        for cards in members.values():
            line = rows[cards[-1]].line
            # A collector may not have seen a family's other cards yet, unless all 72 have one.
            if len(cards) > 3 or (
                len(cards) < 3 and sum(map(bool, labels)) == len(CARDS) and "?" not in labels
            ):
                problem = _("the family {name} does not have three cards, but {cards}.")
                name = quoted(self._cell(rows[cards[0]], Role.FAMILY))
                raise BadRow(line, problem.format(name=name, cards=cards_in_words(cards)))
            if len(cards) == 3:
                families[tuple(cards)] = line
        return families

    def _colour(self, rows: list[Row]) -> str | None:
        written = (self._cell(row, Role.COLOUR) for row in rows)
        colours = {find_colour(text) for text in written if any(map(str.isalnum, text))}
        if len(colours) > 1:
            raise FamillesError(_("the cards of one family have different colours. Keep one."))
        return next(iter(colours), None)


def open_checklist(
    data: bytes, name: str, *, sheet: str | None = None, columns: Roles | None = None
) -> Checklist:
    """Return a file's table with the given roles, or else the likeliest ones."""
    table, *others = read_tables(data, name, sheet=sheet)
    if others:
        raise SeveralSheets([each.sheet for each in (table, *others)])
    if table.is_text:  # `3 - Pilote`
        lines = ((row, _NAMED_LINE.fullmatch(row[0])) for row in table.rows)
        rows = [Row(row.line, found.groups()) if found else row for row, found in lines]
        table = replace(table, headings=("", ""), rows=rows, is_text=False)
    if columns:
        return Checklist(table, check_roles(table, columns))
    return Checklist(table, *propose_checklist_roles(table))


def read_checklist(
    data: bytes, name: str, columns: str | None = None, *, sheet: str | None = None
) -> Catalog:
    """Return the names and families in a table. `columns` gives their roles: `card,name`."""
    checklist = open_checklist(data, name, sheet=sheet, columns=parse_roles(columns or ""))
    if checklist.doubt:
        way_out = columns_advice(checklist.table, checklist.roles, CHECKLIST_ROLES)
        raise FamillesError(f"{checklist.doubt}\n{way_out}")
    return checklist.catalog()

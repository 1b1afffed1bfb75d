"""Which columns give the cards and their copies. What they hold is checked against the header."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from collection.core.language import _
from collection.core.text import quoted
from collection.lists.importing import cells
from collection.lists.importing.header import Role, is_name
from collection.lists.importing.rows import BadRow, Row, SeveralAlbums


@dataclass(frozen=True)
class Layout:
    card: int
    count: int | None = None
    owned: int | None = None
    spares: int | None = None
    missing: int | None = None
    notes: tuple[int, ...] = ()
    # A tick is one copy, in a column that holds no number or is headed as ticks are.
    ticked_counts: bool = False
    crosses_unclear: bool = False

    @cached_property
    def telling(self) -> list[int]:
        """The columns that say what is owned."""
        return [column for column in (self.card, self.count, self.owned) if column is not None]

    @property
    def is_counted(self) -> bool:
        """Whether a column gives the copies. Otherwise each row is one."""
        return (self.count, self.owned, self.missing) != (None, None, None)


def lay_out(header: Row, roles: Mapping[int, Role], rows: Sequence[Row]) -> Layout:
    values = _values(rows)

    def having(*wanted: Role) -> list[int]:
        return [column for column, role in roles.items() if role in wanted]

    def only(role: Role) -> int | None:
        columns = having(role)
        return _agreed(header, rows, [c for c in columns if values[c]] or columns[:1])

    numeric = [c for c in having(Role.CARD, Role.INDEX) if _mostly_numbers(values[c])]
    named = [column for column in numeric if roles[column] is Role.CARD]
    card = _agreed(header, rows, named or numeric)
    count, owned = only(Role.COUNT), only(Role.OWNED)
    marks = {cells.plain(v) for c in having(Role.COUNT, Role.OWNED) for v in values[c]}
    layout = Layout(
        card=having(Role.CARD, Role.INDEX)[0] if card is None else card,
        count=count,
        owned=owned,
        spares=only(Role.SPARES),
        missing=only(Role.MISSING),
        notes=tuple(column for column in having(Role.UNKNOWN) if values[column]),
        ticked_counts=count is not None and all(cells.count(v) is None for v in values[count]),
        crosses_unclear=any(cells.tick(mark) and mark != cells.CROSS for mark in marks),
    )
    _refuse_several_owners(header, roles, rows, layout.card)
    if not layout.is_counted:
        _refuse_hidden_counts(header, [*layout.notes, *having(Role.SPARES)], values, layout)
    return layout


def _values(rows: Sequence[Row]) -> dict[int, set[str]]:
    """The different values of each column."""
    values = defaultdict(set)
    for row in rows:
        for column, cell in enumerate(row.cells):
            if cell:
                values[column].add(cell)
    return values


def _mostly_numbers(values: set[str]) -> bool:
    return 2 * sum(cells.card_number(value) is not None for value in values) >= len(values) > 0


def _agreed(header: Row, rows: Sequence[Row], columns: list[int]) -> int | None:
    """The first of the columns that have one role. They must all say the same."""
    for other in columns[1:]:
        if any(cells.plain(row.cell(columns[0])) != cells.plain(row.cell(other)) for row in rows):
            message = _(
                "the columns {one} and {other} seem to be for the same thing, but differ. "
                "Head one column Number and one Count, and rename or delete the others."
            )
            names = {"one": quoted(header.cell(columns[0])), "other": quoted(header.cell(other))}
            raise BadRow(header.line, message.format(**names))
    return columns[0] if columns else None


def _refuse_several_owners(
    header: Row, roles: Mapping[int, Role], rows: Sequence[Row], card: int
) -> None:
    """Refuse a group's list. Under « Nom », the names are children's if one card has two."""
    for column, role in roles.items():
        if role is Role.OWNER or (
            is_name(header.cell(column)) and Role.OWNER not in roles.values()
        ):
            names: dict[str, dict[str, str]] = defaultdict(dict)
            for row in rows:
                if (name := row.cell(column)) and cells.is_card(row.cell(card)):
                    names["" if role is Role.OWNER else row.cell(card)][cells.plain(name)] = name
            for several in names.values():
                if len(several) > 1:
                    raise SeveralAlbums(header.line, list(several.values()))


def _refuse_hidden_counts(
    header: Row, columns: list[int], values: Mapping[int, set[str]], layout: Layout
) -> None:
    """Refuse to take each row for one copy where an unknown column seems to count them."""
    for column in columns:
        telling = [v for v in values[column] if cells.count(v) is not None or cells.tick(v)]
        if column == layout.spares or 2 * len(telling) >= len(values[column]):
            message = _(
                "it is unclear whether column {column} gives the copies owned. "
                "If it does, head it Count; if not, add a Count column or delete this one."
            )
            name = quoted(header.cell(column)) if header.cell(column) else column + 1
            raise BadRow(header.line, message.format(column=name))

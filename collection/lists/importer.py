"""The albums in a file, given the role of each column."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import groupby

from collection.core.cards import (
    CARDS,
    MAX_COPIES,
    Holdings,
    NoSuchCard,
    TooManyCopies,
    cards_in_words,
)
from collection.core.errors import FamillesError, Step
from collection.core.language import N_, _, ngettext
from collection.core.text import clean_name, fold, listed, quoted
from collection.lists import cells
from collection.lists.cells import BadRow, Row
from collection.lists.roles import (
    LIST_ROLES,
    Roles,
    check_roles,
    columns_with,
    propose_roles,
    role_name,
    with_marks,
)
from collection.lists.table import SeveralSheets, Table, is_group_title, read_tables
from collection.lists.tokens import NotUnderstood, heading_role, section_of, words_of
from collection.lists.typed import (
    LARGEST_SURE_COUNT,
    ignored_as_missing,
    large_count_warning,
    read_list,
)
from collection.lists.words import Role, Section

MAX_MEGABYTES, MAX_ALBUMS = 10, 100
IMPORT_GROUP = Step(N_("For one album for each child, add --group."))


class Unclear(FamillesError):
    """The file can be read in more than one way."""


class NoChildren(FamillesError):
    message = N_(
        "It gives no child's cards. Write a line for each child, such as Adam: 7, 11, 15, "
        "or head three columns Child, Number and Count."
    )


class SeveralAlbums(FamillesError):
    def __init__(self, names: Sequence[str]) -> None:
        message = _("It seems to hold the cards of several children, such as {names}.")
        super().__init__(message.format(names=listed(map(quoted, names[:3]))), IMPORT_GROUP)


@dataclass(frozen=True)
class Choices:
    """What the user has said about a file."""

    sheet: str | None = None
    group: bool = False
    columns: Roles | None = None
    marks: Role | None = None  # one role for every colour or crossing-off


@dataclass
class Lists:
    """What a file says of one album."""

    cards: dict[Section, Counter[int]] = field(default_factory=lambda: defaultdict(Counter))
    notes: list[str] = field(default_factory=list)
    is_blank: bool = True  # it mentions no card, as the export of an empty album does not

    @property
    def in_hand(self) -> Holdings:
        return Holdings(self.cards[Section.OWNED] + self.cards[Section.SPARE])

    @property
    def given(self) -> set[Section]:
        return {section for section, cards in self.cards.items() if cards}

    def add(self, other: "Lists") -> None:
        for section, cards in other.cards.items():
            self.cards[section] += cards
        self.notes += other.notes
        self.is_blank &= other.is_blank


@dataclass
class Reading:
    """One way to read a file. Nothing may be imported while it has a `problem`."""

    table: Table
    roles: Roles
    mark_columns: int = 0  # how many of the last columns stand for marks
    lists: dict[str, Lists] = field(default_factory=dict)  # by child; "" for one album
    albums: dict[str, Holdings] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    problem: FamillesError | None = None

    @property
    def summary(self) -> str:
        """One line that says how the file was read."""
        used = [(at, role) for at, role in enumerate(self.roles) if role is not Role.UNUSED]
        parts = [
            f"{listed(labels[:3] + ['…'] * (len(labels) > 3))} = {role_name(role)}"
            for role, run in groupby(used, lambda column: column[1])
            if (labels := [self.table.label(at) for at, _role in run])
        ]
        if self.table.is_text and self.roles == (Role.LIST,):
            return _("Read as a list of cards.")
        if self.table.is_text and self.roles == (Role.CHILD, Role.LIST):
            return _("Read as a list for each child.")
        return _("Read as: {columns}.").format(columns=", ".join(parts))

    @property
    def layout(self) -> tuple[tuple[str, ...], int]:
        """The file's own headings, and how many kinds of mark it has."""
        return self.table.headings[: -self.mark_columns or None], self.mark_columns

    @property
    def names(self) -> dict[int, str]:
        """The cards' names, which an album has no use for."""
        cards, names = columns_with(self.roles, Role.CARD), columns_with(self.roles, Role.NAME)
        rows = self.table.rows if cards and names else []
        pairs = ((cells.card_number(row[cards[0]]), row[names[0]]) for row in rows)
        return {card: name.removeprefix("'") for card, name in pairs if card and name}


def read_file(data: bytes, name: str, choices: Choices) -> Reading:
    """Return the likeliest reading of a file, or the one that the user has chosen."""
    tables = read_tables(data, name, sheet=choices.sheet, group=choices.group)
    reading = read_sheets(tables, choices)
    if reading.problem and not choices.group and not choices.columns and len(tables) == 1:
        with suppress(FamillesError):
            group = read_file(data, name, replace(choices, group=True))
            if len(group.albums) > 1 and not group.problem:
                reading.problem = SeveralAlbums([*group.albums])
    return reading


def read_sheets(tables: list[Table], choices: Choices) -> Reading:
    """Read a file's only table, or a sheet for each child."""
    names = [table.sheet for table in tables]
    if len(tables) > 1 and not (choices.group and all(map(_may_be_child, names))):
        raise SeveralSheets(names)
    reading = _read_children(tables, choices) if tables[1:] else _read_table(tables[0], choices)
    try:
        if choices.group:
            _make_group(reading, is_answered=bool(choices.columns))
        elif lists := reading.lists.get(""):
            reading.albums[""], missing = lists.in_hand, len(lists.cards[Section.MISSING])
            reading.notes = lists.notes + [ignored_as_missing(missing)] * bool(missing)
    except FamillesError as error:
        reading.problem = reading.problem or error
    return reading


def _read_children(tables: list[Table], choices: Choices) -> Reading:
    """Read a sheet for each child. The reading shows the sheet that is in question."""
    readings = [_read_table(table, Choices(marks=choices.marks)) for table in tables]
    first = next((at for at, reading in enumerate(readings) if reading.problem), 0)
    asked = readings[first]
    if choices.columns and (asked.problem or choices.columns != asked.roles):
        # An answer holds for every sheet that is laid out like the one that was asked about.
        for at in (at for at, reading in enumerate(readings) if reading.layout == asked.layout):
            readings[at] = _read_table(tables[at], replace(choices, group=False))
    shown = next((reading for reading in readings if reading.problem), readings[first])
    if isinstance(shown.problem, SeveralAlbums):
        raise SeveralSheets([table.sheet for table in tables])
    if shown.problem:
        message = _("Sheet {name}. {problem}")
        text = message.format(name=quoted(shown.table.sheet), problem=shown.problem)
        shown.problem = (Unclear if isinstance(shown.problem, Unclear) else FamillesError)(text)
    shown.lists = {each.table.sheet: each.lists[""] for each in readings if each.lists}
    return shown


def _may_be_child(name: str) -> bool:
    return bool(name) and heading_role(name) is None and not is_group_title(name)


def _read_table(table: Table, choices: Choices) -> Reading:
    roles, doubt = propose_roles(table, group=choices.group)
    ticked, ticked_roles, marks = with_marks(table, roles)
    if marks and choices.group:
        doubt, marks = _("Some cards are coloured or crossed off, which would be passed over."), 0
    elif marks:
        doubt = _("Some cards are coloured or crossed off. What does that mean?")
        table, roles = ticked, ticked_roles
    given = choices.columns
    if marks and choices.marks and len(given or ()) < len(roles):
        given = (given or roles[:-marks]) + (choices.marks,) * marks
    reading = Reading(table, check_roles(table, given or roles), marks)
    # A card that is crossed off as missing may still have its old count.
    gone = [at for at in columns_with(reading.roles, Role.MISSING) if at >= len(roles) - marks]
    if gone:
        table = replace(table, rows=[r for r in table.rows if not any(r[at] for at in gone)])
    try:
        reading.lists = _lists_by_child(table, reading.roles, choices.group)
        doubt = doubt or _doubt_contents(reading)
    except FamillesError as error:
        reading.problem = error
        if table.is_json and isinstance(error, BadRow):
            message = _("Entry {place}: {problem}")
            reading.problem = FamillesError(message.format(place=error.line, problem=error.problem))
    if doubt and not given and not isinstance(reading.problem, SeveralAlbums):
        reading.problem = Unclear(doubt)
    return reading


def _doubt_contents(reading: Reading) -> str:
    """Return a question if what was read may be a summary, or a bare checklist."""
    table = reading.table
    if Role.CARD not in reading.roles and _may_be_totals(reading):
        return _("These numbers may say how many cards there are, and not which.")
    has_one_of_each = reading.lists.get("", Lists()).cards[Section.OWNED] == Counter(CARDS)
    is_counted = {Role.COUNT, Role.TICK, Role.MISSING} & {*reading.roles}
    is_headed = table.is_json or any(section_of(row[0]) for row in table.rows[:1])
    if has_one_of_each and len(table.rows) > 1 and not is_counted and not is_headed:
        return _("It lists all 72 cards, and does not say which are owned.")
    return ""


def _may_be_totals(reading: Reading) -> bool:
    """Return True if each of several lists is one number: `Doubles : 12 / Manquantes : 27`."""
    given = [(at, each.cards[at]) for each in reading.lists.values() for at in each.given]
    if len(given) < 2 or any(cards.total() > 1 for _section, cards in given):
        return False
    numbers = [min(cards) for section, cards in given if section is not Section.SPARE]
    are_large = min(numbers, default=0) > LARGEST_SURE_COUNT
    return are_large or sum(numbers) == len(CARDS) or not reading.table.is_text


def _lists_by_child(table: Table, roles: Roles, group: bool) -> dict[str, Lists]:
    children = _rows_by_child(table, roles) if Role.CHILD in roles else []
    if not group:
        if len(names := list({fold(name): name for name, _rows in children}.values())) > 1:
            raise SeveralAlbums(names)
        return {"": _read_rows(table, roles, table.rows)}
    if Role.CHILD in roles:
        parts = [(name, rows[0].line, _read_rows(table, roles, rows)) for name, rows in children]
    else:
        parts = list(_columns_by_child(table, roles))
    found: dict[str, tuple[str, Lists]] = {}
    for written, line, lists in parts:
        try:
            name = clean_name(written)
        except FamillesError as error:
            raise BadRow(line, str(error)) from error
        name, known = found.setdefault(fold(name), (name, Lists()))
        if known.given & lists.given:
            message = _("{name} comes twice. If they are two children, add an initial to each.")
            raise BadRow(line, message.format(name=quoted(written)))
        known.add(lists)
    return dict(found.values())


def _rows_by_child(table: Table, roles: Roles) -> list[tuple[str, list[Row]]]:
    """Return each name with its rows. A name holds until the next, as under a merged cell."""
    named = columns_with(roles, Role.CHILD)
    named.sort(key=lambda at: heading_role(table.headings[at]) is Role.NAME)  # first names first
    children: dict[object, tuple[str, list[Row]]] = {}
    key: object = None
    lists = columns_with(roles, *LIST_ROLES) if Role.CARD not in roles else []
    is_wide = roles.count(Role.LIST) > 1
    has_lists = (
        table.is_text or is_wide or any(cells.is_list(r[c]) for r in table.rows for c in lists)
    )
    for row in table.rows:
        name = " ".join(filter(None, (row[column] for column in named)))
        is_remark = cells.has_numbers(name) or name.count(" ") > 3 or is_group_title(name)
        if (is_remark and len(row.filled) == 1) or any(map(cells.is_total, row.filled[:2])):
            continue
        if section_of(name) in (Section.SPARE, Section.MISSING) or is_group_title(name):
            raise BadRow(row.line, _("{text} is not a child's name.").format(text=quoted(name)))
        if name:
            key = row if has_lists else fold(name)  # a second list may be a second child's
            children.setdefault(key, (name, []))
        elif key is None:
            raise BadRow(row.line, _("there is no child's name. Add it, or delete the row."))
        children[key][1].append(row)
    return list(children.values())


def _columns_by_child(table: Table, roles: Roles) -> Iterator[tuple[str, int, Lists]]:
    own = columns_with(roles, Role.COUNT, Role.TICK, *LIST_ROLES)
    for column in own:
        if not _may_be_child(name := table.headings[column]):
            raise NoChildren
        alone = [Role.UNUSED if at in own else role for at, role in enumerate(roles)]
        # Unlike a column of counts, one of ticks may hold both.
        alone[column] = Role.TICK if roles[column] is Role.COUNT else roles[column]
        yield name, 1, _read_rows(table, tuple(alone), table.rows)


def _make_group(reading: Reading, *, is_answered: bool) -> None:
    """Give each child an album. One who lists no owned cards has all that is not missing."""
    if len(reading.lists) > MAX_ALBUMS:
        message = _("It has too many albums: the limit is {limit}.")
        raise FamillesError(message.format(limit=MAX_ALBUMS))
    if not (given := set().union(*(lists.given for lists in reading.lists.values()))):
        raise NoChildren
    doubts = []
    for name, lists in reading.lists.items():
        owned, spares, missing = (lists.cards[section] for section in Section)
        if both := sorted(missing.keys() & (owned + spares).keys()):
            message = _("{name} both has and lacks {cards}. Correct the list.")
            raise FamillesError(message.format(name=name, cards=cards_in_words(both)))
        if not lists.given and Section.OWNED not in given:
            doubts.append(_("{name} lists no card, and would be left out.").format(name=name))
            continue
        if lists.given and not owned and (missing or Section.OWNED not in given):
            owned = Counter(card for card in CARDS if card not in missing)
            if Section.OWNED in given or Section.MISSING not in given:
                message = _("Does {name} have every card that is not listed as missing?")
                doubts.append(message.format(name=name))
        elif spares.keys() - owned.keys():
            doubts.append(_("Some doubles of {name} are not among their cards.").format(name=name))
        reading.albums[name] = Holdings(owned + spares)
        reading.notes += [_("{name}: {warning}").format(name=name, warning=n) for n in lists.notes]
    if Section.OWNED not in given:
        reading.notes.append(_("Each child has every card that is not listed as missing."))
    if doubts and not is_answered:
        raise Unclear(doubts[0])


def _read_rows(table: Table, roles: Roles, rows: list[Row]) -> Lists:
    rows, struck = _without_struck(rows, roles) if table.has_marks else (rows, [])
    if roles.count(Role.CARD) == 1 and Role.LIST not in roles and not table.is_text:
        lists = _CardRows(rows, roles).read()
    elif Role.COUNT in roles or Role.TICK in roles:
        raise FamillesError(_("Counts and ticks need one column of cards, and no list."))
    else:
        lists = _read_lists(table, roles, rows)
    if lines := list(dict.fromkeys(struck)):
        message = ngettext(
            "The cards struck out on line {lines} were left out.",
            "The cards struck out on lines {lines} were left out.",
            len(lines),
        )
        lists.notes.append(message.format(lines=listed([*lines[:10], *["…"] * (len(lines) > 10)])))
    return lists


def _without_struck(rows: list[Row], roles: Roles) -> tuple[list[Row], list[int]]:
    """Return the rows without what is struck out, and the lines that had any.

    A card or a count that is struck out takes its whole row with it.
    """
    used = columns_with(roles, Role.CARD, Role.COUNT, Role.TICK, *LIST_ROLES)
    kept, lines = [], []
    for row in rows:
        struck = [at for at in used if cells.is_struck(row[at])]
        lines += [row.line] if struck else []
        if all(roles[at] in LIST_ROLES for at in struck):
            left = ("" if at in struck else cell for at, cell in enumerate(row.cells))
            kept.append(Row(row.line, tuple(left)))
    return [row for row in kept if row.filled], lines


def _read_lists(table: Table, roles: Roles, rows: list[Row]) -> Lists:
    """Read each cell as a typed list, or all the lines of a text as one."""
    lists = Lists(is_blank=False)
    rows = [row for row in rows if table.is_text or not cells.is_total(row.filled[0])]
    for column in columns_with(roles, Role.CARD, *LIST_ROLES):
        under = LIST_ROLES.get(roles[column], Section.OWNED)
        lines = [(row.line, row[column]) for row in rows]
        if table.is_text:
            _add_list(lists, lines, under)
            continue
        for line, cell in lines:
            if not cells.is_hole(cell):
                _add_list(lists, [(line, cell)], under)
    return lists


def _add_list(lists: Lists, lines: list[tuple[int, str]], under: Section) -> None:
    # A spreadsheet may write card 12 as `12.0`, and break a line within a cell.
    texts = (str(cells.card_number(c) or " ".join(c.splitlines())) for _line, c in lines)
    try:
        typed = read_list("\n".join(texts), under=under)
    except NotUnderstood as error:
        raise BadRow(lines[(error.line or 1) - 1][0], error.problem) from error
    for section, cards in zip(Section, (typed.owned, typed.spare, typed.missing), strict=True):
        lists.cards[section].update(cards)
    lists.notes += [large_count_warning(typed.large_counts)] if typed.large_counts else []
    lists.is_blank = bool(typed.sections) and not lists.given


class _CardRows:
    """Adds up a table that has a row for each card."""

    def __init__(self, rows: list[Row], roles: Roles) -> None:
        self.rows, self.card = rows, roles.index(Role.CARD)
        self.counts, self.ticks, self.doubles, self.missing, self.children = (
            columns_with(roles, role)
            for role in (Role.COUNT, Role.TICK, Role.DOUBLES, Role.MISSING, Role.CHILD)
        )
        self.amounts = self.counts + self.ticks
        # In a column of counts, a tick is one copy only if the column has no number at all.
        values = {at: {row[at] for row in rows if row[self.card]} for at in self.amounts}
        self.numeric = [column for column in self.counts if any(map(cells.count, values[column]))]
        signs = {cells.plain(value) for column in values.values() for value in column}
        self.cross_is_unclear = any(cells.tick(sign) for sign in signs - {"x"})
        self.used = self.amounts + self.doubles + self.missing
        self.known: dict[tuple[object, ...], int | None] = {}

    def read(self) -> Lists:
        rows, copies, uncounted = self.rows, Counter[int](), set()
        total = subtotal = 0
        for row in rows:
            if self._is_total(row, (total, subtotal)):
                subtotal = 0
            elif row is rows[-1] and len(rows) > 3 and self._is_bare_sum(row, total):
                break
            elif (card := self._card(row)) is not None:
                if (count := self._copies(row)) is None:
                    uncounted.add(card)
                    continue
                copies[card] += count
                total, subtotal = total + count, subtotal + count
                if copies[card] > MAX_COPIES:
                    raise BadRow(row.line, str(TooManyCopies(card)))
        lists = Lists(is_blank=not uncounted and not copies)
        if self.children and self.missing and not self.amounts and 1 not in copies.values():
            # The child's rows are only doubles and missing cards.
            lists.cards[Section.SPARE].update(Holdings(copies).spares)
            lists.cards[Section.MISSING].update(card for card in copies if not copies[card])
        else:
            lists.cards[Section.OWNED] = +copies
        if empty := sorted(card for card in uncounted if not copies[card]):
            message = ngettext(
                "Card {cards} has an empty count, which is read as none.",
                "Cards {cards} have an empty count, which is read as none.",
                len(empty),
            )
            lists.notes.append(message.format(cards=cards_in_words(empty)))
        return lists

    def _is_total(self, row: Row, sums: tuple[int, int]) -> bool:
        """Return True if a row sums up the others. A card may be named "Total Chaos"."""
        card, label = row[self.card], row.filled[0]
        if not cells.is_card(card):
            is_labelled = cells.card_number(card) is None and any(map(cells.is_total, row.filled))
            return is_labelled or cells.is_total(label)
        if not cells.is_total(label):
            return False
        stated = cells.count(next((row[column] for column in self.counts), "") or card)
        return (any(sums) and stated in sums) or len(words_of(label)) == 1

    def _is_bare_sum(self, row: Row, total: int) -> bool:
        sums = {row[column] for column in self.amounts}
        return not row[self.card] and bool(sums & {str(total), cells.UNCOMPUTED})

    def _card(self, row: Row) -> int | None:
        """Return the row's card, or None for a subtitle or a footnote."""
        text = row[self.card]
        if (card := cells.card_number(text)) is not None:
            if card not in CARDS:
                raise BadRow(row.line, str(NoSuchCard(text)))
            return card
        first, *others = row.filled
        is_heading = not others and not cells.has_numbers(first.partition("(")[0])
        if is_heading and section_of(first) is Section.MISSING:
            message = _("the rows under {text} are not cards that you own. Delete them and it.")
            raise BadRow(row.line, message.format(text=quoted(first)))
        if not text and self._has_copies(row):
            problem = _("there is a count, but no card number. Add it, or delete the row.")
            raise BadRow(row.line, problem)
        if text and (others or not self._is_remark(text)):
            message = _("{text} is not a card number. Write one number from 1 to 72.")
            raise BadRow(row.line, message.format(text=quoted(text)))
        return None

    def _has_copies(self, row: Row) -> bool:
        if amounts := [row[column] for column in self.amounts + self.doubles if row[column]]:
            return any(cells.amount(cell) != 0 for cell in amounts)
        # A row that was typed with another separator lands whole in the first column.
        is_stray = row[0][:1].isdecimal() and not row[0].isdecimal()
        others = len(row.filled) - sum(bool(row[column]) for column in self.children)
        return is_stray or (not self.amounts + self.missing and others > 1)

    def _is_remark(self, text: str) -> bool:
        """Return True if words that stand alone in the column of cards cannot be a card."""
        said = [word for word in words_of(text) if word.isalnum()]
        if not said or said[0].isdecimal() or (len(said[0]) < 3 and len(said) < 3):
            return False
        names_cards = heading_role(said[0]) is Role.CARD and cells.has_numbers(text)
        lists_cards = cells.is_list(text) and section_of(text) in (Section.OWNED, Section.SPARE)
        is_subtitle = self.amounts + self.missing or heading_role(said[0]) or section_of(text)
        return bool(is_subtitle) and not names_cards and not lists_cards

    def _copies(self, row: Row) -> int | None:
        """Return the row's copies, or None if its count is empty. Many rows say the same."""
        key = (len(row.cells), *map(row.__getitem__, self.used))
        if key not in self.known:
            self.known[key] = self._read_copies(row)
        return self.known[key]

    def _read_copies(self, row: Row) -> int | None:
        spares = self._sum(row, self.doubles) or 0
        is_missing = any(self._says_missing(row, column) for column in self.missing)
        held = 0 if is_missing else self._held(row)
        if not self.counts:
            held = int(not self.ticks or spares > 0) if held is None else held
            copies: int | None = 1 + spares if held == 1 else held
        elif self.counts[-1] >= len(row.cells):
            raise BadRow(row.line, _("the count is left out. Add it after the card's number."))
        else:
            copies = held if (counted := self._sum(row, self.counts)) is None else counted
        lacks_and_has = is_missing and self._held(row)
        disagrees = held is not None and bool(held) != bool(copies)
        if lacks_and_has or disagrees or (spares and spares >= (copies or 0)):
            raise BadRow(row.line, _("its columns contradict each other. Correct the row."))
        return copies

    def _says_missing(self, row: Row, column: int) -> bool:
        if cells.plain(row[column]).startswith(("manq", "miss", "❌", "✗")):
            return True
        is_note = self.amounts and cells.amount(row[column]) is None
        return not is_note and bool(self._sum(row, [column]))

    def _held(self, row: Row) -> int | None:
        """Return what the ticks say, if anything. Beside a count, other words there are notes."""
        ticks = [c for c in self.ticks if not self.counts or cells.amount(row[c]) is not None]
        amounts = [self._sum(row, [column]) for column in ticks]
        return max((amount for amount in amounts if amount is not None), default=None)

    def _sum(self, row: Row, columns: Iterable[int]) -> int | None:
        total = None
        for column in columns:
            if not (text := row[column]):
                continue
            if self.cross_is_unclear and cells.plain(text) == "x" and column in self.amounts:
                message = _("beside other ticks, {text} may mean yes or no. Write 1 or 0.")
                raise BadRow(row.line, message.format(text=quoted(text)))
            amount = None if cells.tick(text) and column in self.numeric else cells.amount(text)
            if amount is None:
                message = _("{text} is not a count. Write a whole number, such as 2.")
                raise BadRow(row.line, message.format(text=quoted(text)))
            total = (total or 0) + amount
        return total

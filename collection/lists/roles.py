"""Proposing a role for each column of a table, and noticing when another reading fits too."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise

from collection.core.errors import FamillesError
from collection.core.language import _, pgettext
from collection.core.text import fold, listed, quoted
from collection.lists import words
from collection.lists.rows import (
    Row,
    amount,
    card_number,
    count,
    has_numbers,
    is_card,
    is_hole,
    is_list,
    is_total,
    plain,
    tick,
)
from collection.lists.table import Table, look_like_counts
from collection.lists.tokens import changes_the_count, heading_role, section_of, words_of
from collection.lists.typed import LARGEST_SURE_COUNT
from collection.lists.words import Role, Section

Roles = tuple[Role, ...]
ALBUM_ROLES = tuple(role for role in Role if role not in (Role.FAMILY, Role.COLOUR))
CHECKLIST_ROLES = (Role.CARD, Role.NAME, Role.FAMILY, Role.COLOUR, Role.UNUSED)
MARK_ROLES = (Role.TICK, Role.MISSING, Role.DOUBLES, Role.UNUSED)
LIST_ROLES = {Role.LIST: Section.OWNED, Role.DOUBLES: Section.SPARE, Role.MISSING: Section.MISSING}


def role_name(role: Role) -> str:
    """Return the word that the user reads and types for a role."""
    return {
        Role.CARD: pgettext("role", "card"),
        Role.LIST: pgettext("role", "list"),
        Role.COUNT: pgettext("role", "count"),
        Role.TICK: pgettext("role", "tick"),
        Role.DOUBLES: pgettext("role", "doubles"),
        Role.MISSING: pgettext("role", "missing"),
        Role.CHILD: pgettext("role", "child"),
        Role.NAME: pgettext("role", "name"),
        Role.FAMILY: pgettext("role", "family"),
        Role.COLOUR: pgettext("role", "colour"),
        Role.UNUSED: pgettext("role", "unused"),
    }[role]


def parse_roles(text: str) -> Roles:
    """Return the roles in `card,count,-`. English names are known in any language."""
    known = {"-": Role.UNUSED, "owned": Role.TICK, "possedees": Role.TICK}
    known |= {fold(name): role for role in Role for name in (role.value, role_name(role))}
    names = text.replace(",", " ").replace(";", " ").split()
    for name in names:
        if fold(name) not in known:
            message = _("{text} is not a role. Choose from: {roles}.")
            choices = ", ".join(map(role_name, Role))
            raise FamillesError(message.format(text=quoted(name), roles=choices))
    return tuple(known[fold(name)] for name in names)


def check_roles(table: Table, roles: Roles) -> Roles:
    if len(roles) != len(table.headings):
        labels = listed(map(table.label, range(len(table.headings))))
        raise FamillesError(_("Give one role for each of: {columns}.").format(columns=labels))
    return roles


def columns_advice(table: Table, proposed: Roles, choices: Roles) -> str:
    """Return the option with which a script says what each column holds."""
    message = _("Give the role of {columns}, as in --columns {example}. The roles are {roles}.")
    return message.format(
        columns=listed(map(table.label, range(len(proposed)))),
        example=",".join(map(role_name, proposed)),
        roles=listed(map(role_name, choices)),
    )


def columns_with(roles: Sequence[Role | None], *wanted: Role | None) -> list[int]:
    return [column for column, role in enumerate(roles) if role in wanted]


def propose_roles(table: Table, *, group: bool) -> tuple[Roles, str]:
    """Return the likeliest roles, and a question if they are not the only ones that fit."""
    proposal = _Proposal(table, group)
    if table.is_text:
        proposal.read_lines()
    elif any(table.headings):
        proposal.read_headings()
    else:
        proposal.read_contents()
    proposal.check_labels()
    return proposal.result(ALBUM_ROLES)


def propose_checklist_roles(table: Table) -> tuple[Roles, str]:
    """Return the same for a table of the cards' names and families."""
    proposal = _Proposal(table, group=False)
    proposal.read_checklist()
    return proposal.result(CHECKLIST_ROLES)


class _Proposal:
    def __init__(self, table: Table, group: bool) -> None:
        self.table, self.group, self.values = table, group, table.values
        self.roles: list[Role | None] = list(map(heading_role, table.headings))  # None: not known
        self.doubts: list[str] = []

    def result(self, allowed: Roles) -> tuple[Roles, str]:
        roles = tuple(role if role and role in allowed else Role.UNUSED for role in self.roles)
        return roles, next(iter(self.doubts), "")

    def having(self, *roles: Role | None) -> list[int]:
        """Return the columns that have one of the roles, and are not empty."""
        return [column for column in columns_with(self.roles, *roles) if self.values[column]]

    def give(self, role: Role, columns: Sequence[int], *, sure: bool = True) -> None:
        for column in columns:
            self.roles[column] = role
        if columns and not sure:
            message = _("It is not clear what {columns} holds.")
            self.doubts.append(message.format(columns=self.table.label(columns[0])))

    # What a column holds.

    def cells(self, column: int) -> list[str]:
        return [row[column] for row in self.table.data_rows if row[column]]

    def numbers(self, column: int) -> list[int]:
        return [number for number in map(count, self.cells(column)) if number is not None]

    def has_lists(self, column: int) -> bool:
        return any(map(is_list, self.values[column]))

    def is_numeric(self, column: int) -> bool:
        values = {value for value in self.values[column] if tick(value) is None}
        numeric = [v for v in values if card_number(v) is not None or is_list(v)]
        return 2 * len(numeric) >= len(values) > 0

    def has_amounts(self, column: int) -> bool:
        values = self.values[column]
        return 2 * sum(amount(value) is not None for value in values) >= len(values) > 0

    def has_large_counts(self, column: int) -> bool:
        return max(self.numbers(column), default=0) > LARGEST_SURE_COUNT

    def has_repeats(self, column: int) -> bool:
        return len(self.cells(column)) > len({*map(plain, self.values[column])})

    def numbers_rows(self, column: int) -> bool:
        numbers = [card_number(cell) for cell in self.cells(column)]
        return any(numbers == list(range(start, start + len(numbers))) for start in (0, 1))

    def varies_within(self, column: int, key: int) -> bool:
        """Return True if two rows agree in the `key` column and differ in the other."""
        seen = defaultdict(set)
        for row in self.table.data_rows:
            if row[key] and row[column]:
                seen[plain(row[key])].add(plain(row[column]))
        return any(len(values) > 1 for values in seen.values())

    # The three kinds of table.

    def read_lines(self) -> None:
        self.roles = [Role.CHILD, Role.LIST] if self.group else [Role.LIST]
        rows = self.table.rows
        if self.group and len(rows) > 1:
            # « Les Lucioles : 24 », set apart from the others, may be the class and its size.
            gaps = [after.line - before.line > 1 for before, after in pairwise(rows)]
            for row, is_apart in ((rows[0], gaps[0]), (rows[-1], gaps[-1])):
                others = (is_list(each[1]) for each in rows if each is not row)
                is_odd = (is_apart and not all(gaps)) or (" " in row[0] and all(others))
                if row[0] and row[1].isdecimal() and is_odd:
                    message = _("Is {name}, on line {line}, a child? If not, delete that line.")
                    self.doubts.append(message.format(name=quoted(row[0]), line=row.line))

    def read_contents(self) -> None:
        """Propose roles for a table that has no header."""
        numeric = [c for c in self.having(None) if self.is_numeric(c) or self.has_amounts(c)]
        texts = [column for column in self.having(None) if column not in numeric]
        if self.group:
            self.give(Role.CHILD, texts[:1])
            self.give(Role.UNUSED, texts[1:], sure=False)
            self._children_without_header(numeric)
            return
        first = min(
            row.cells.index(row.filled[0]) for row in self.table.data_rows or self.table.rows
        )
        others = [column for column in numeric if column != first]
        if len(others) > 1 or any(map(self.has_lists, others)):
            are_lists = not any(look_like_counts(self.numbers(column)) for column in others)
            self.give(Role.LIST if are_lists else Role.CARD, [first])
            self.give(Role.LIST if are_lists else Role.COUNT, others[: None if are_lists else 1])
            self.doubts.append(_("With no header, it is not clear which numbers are cards."))
            return
        self.give(Role.CARD, [first])
        for column in others:
            self.give(Role.COUNT if self.numbers(column) else Role.TICK, [column])
            is_reversed = self.has_repeats(first) and not self.has_repeats(column)
            if self.has_large_counts(column) or is_reversed or column != first + 1:
                message = _("With no header, {column} may hold cards or counts.")
                self.doubts.append(message.format(column=self.table.label(column)))
        self.give(Role.NAME, [c for c in texts if c != first and not self.has_repeats(c)][:1])
        self._check_notes([] if others else texts)

    def _children_without_header(self, numeric: list[int]) -> None:
        child = next(iter(self.having(Role.CHILD)), 0)
        before = [column for column in numeric if column < child]
        self.give(Role.UNUSED, before, sure=all(map(self.numbers_rows, before)))
        after = [column for column in numeric if column > child]
        lists = [column for column in after if self.has_lists(column)]
        if self.has_repeats(child) and not lists:
            self.give(Role.CARD, after[:1], sure=len(after) == 1)
            self.give(Role.COUNT, after[1:2])
        elif lists:
            self.give(Role.LIST, lists, sure=len(lists) == 1)
            self.give(Role.UNUSED, [column for column in after if column not in lists], sure=False)
        else:
            # `Léa;7;4;11` may begin with an age. Lists are seldom all of one length.
            is_ragged = len({len(row.filled) for row in self.table.data_rows}) > 1
            self.give(Role.LIST, after, sure=is_ragged and not self.has_repeats(after[0]))

    def read_headings(self) -> None:
        self.give(Role.NAME, [c for c in self.having(Role.CARD) if self._holds_names(c)])
        self._find_children()
        self._find_cards()
        if Role.CARD in self.roles:
            self._row_for_each_card(self.roles.index(Role.CARD))
        else:
            self._lists_in_cells()

    def read_checklist(self) -> None:
        self.give(Role.NAME, [c for c in self.having(Role.CARD) if self._holds_names(c)])
        numeric = [column for column in self.having(None) if self.is_numeric(column)]
        if Role.CARD not in self.roles:
            self.give(Role.CARD, numeric[:1], sure=len(numeric) == 1)
        cards = self.having(Role.CARD)
        row_numbers = [column for column in cards if self._may_number_rows(column)]
        self.give(Role.UNUSED, row_numbers[: len(cards) - 1])
        self.give(Role.UNUSED, self.having(Role.CARD)[1:], sure=False)
        for role in (Role.NAME, Role.FAMILY, Role.COLOUR):
            self.give(Role.UNUSED, self.having(role)[1:], sure=False)
        texts = [c for c in self.having(None) if not self.has_amounts(c) and c not in numeric]
        has_no_header = not any(self.table.headings)
        for role in (Role.NAME, Role.FAMILY, Role.COLOUR)[: 3 if has_no_header else 1]:
            if role not in self.roles and texts:
                # A lone column of different texts can only be the names.
                is_sure = role is Role.NAME and len(texts) == 1 and not self.has_repeats(texts[0])
                self.give(role, [texts.pop(0)], sure=is_sure and has_no_header)

    def _holds_names(self, column: int) -> bool:
        """Return True for a column headed « Carte » that gives its name, beside its number."""
        others = [other for other in self.having(Role.CARD) if other != column]
        return not self.is_numeric(column) and any(map(self.is_numeric, others))

    def _find_children(self) -> None:
        """Tell the children's names from the cards': both may be headed « Nom »."""
        children = self.having(Role.CHILD)
        self.give(Role.UNUSED, [c for c in children if self.is_numeric(c)][: len(children) - 1])
        cards = [c for c in self.having(Role.CARD) if not self.numbers_rows(c)]
        card = next(iter(cards or self.having(Role.CARD)), None)
        for name in self.having(Role.NAME):
            if heading_role(self.table.headings[name]) is Role.CARD:
                continue
            names_cards = card is not None and not self.varies_within(name, card)
            if children := self.having(Role.CHILD):
                if not (names_cards and self.varies_within(name, children[0])):
                    is_surname = words_of(self.table.headings[name])[-1] not in words.CARD_WORDS
                    self.give(Role.CHILD if self.group and is_surname else Role.NAME, [name])
                elif self.group and abs(name - children[0]) == 1:
                    self.give(Role.CHILD, [name], sure=any(map(self.has_lists, cards)))
            elif not names_cards or any(map(self.has_lists, self.having(Role.CARD, *LIST_ROLES))):
                self.give(Role.CHILD, [name])
            elif self.group and not any(map(self.has_amounts, self.having(None))):
                self.give(Role.CHILD, [name], sure=self.has_repeats(name))
            elif not self.group and card and name < card:
                # Few names, each with several cards, may be children who have no card in common.
                kinds = len(self.values[name])
                self.give(Role.NAME, [name], sure=not 1 < kinds <= len(self.values[card]) / 1.5)

    def _find_cards(self) -> None:
        """Leave one column of single cards, or none if the cells hold lists."""
        cards = self.having(Role.CARD) or columns_with(self.roles, Role.CARD)[:1]
        self.give(Role.UNUSED, [c for c in columns_with(self.roles, Role.CARD) if c not in cards])
        counts, children = self.having(Role.COUNT), self.having(Role.CHILD)
        row_for_each_child = bool(children) and not self.has_repeats(children[0])
        others = self.having(Role.TICK, *LIST_ROLES)
        for column in [c for c in cards if self._may_number_rows(c)]:
            rest = [other for other in cards if other != column and self.roles[other] is Role.CARD]
            if any(map(self.has_lists, rest + others)) or self.having(Role.LIST):
                self.give(Role.UNUSED, [column])
            elif rest and self.cells(rest[0]) != self.cells(column):
                is_plain = self.has_large_counts(rest[0]) and column < rest[0]
                self.give(Role.UNUSED, [column], sure=bool(counts or children or is_plain))
            elif not rest and (row_for_each_child or any(map(self.has_large_counts, others))):
                self.give(Role.UNUSED if others else Role.CARD, [column], sure=False)
        cards = columns_with(self.roles, Role.CARD)
        differing = [c for c in cards[1:] if self.cells(c) != self.cells(cards[0])]
        if any(map(self.has_lists, cards + others)) and (children or not counts):
            self.give(Role.LIST, cards, sure=not differing)
        elif not cards and counts and len(lists := self.having(Role.LIST)) == 1 and not children:
            self.give(Role.CARD, lists)  # « Mes cartes », then « Quantité »
        else:
            self.give(Role.UNUSED, differing, sure=False)
            self.give(Role.UNUSED, cards[1:])

    def _may_number_rows(self, column: int) -> bool:
        names_cards = not words.CARD_WORDS.isdisjoint(words_of(self.table.headings[column]))
        return self.numbers_rows(column) and bool(self.values[column]) and not names_cards

    def _row_for_each_card(self, card: int) -> None:
        unknown = columns_with(self.roles, None)
        self.give(Role.UNUSED, self.having(Role.LIST), sure=False)
        if self.group and not self.having(Role.CHILD):
            self._column_for_each_child(unknown)
            return
        for role in (Role.COUNT, Role.TICK, Role.DOUBLES, Role.MISSING):
            first, *others = self.having(role) or columns_with(self.roles, role) or [card]
            same = all(self.cells(other) == self.cells(first) for other in others)
            self.give(Role.UNUSED, others, sure=same)
            self.give(Role.UNUSED, [c for c in columns_with(self.roles, role) if c != first])
        self.give(Role.UNUSED, [c for c in unknown if self._holds_cards(c)], sure=False)
        self.give(
            Role.MISSING, [c for c in self.having(Role.MISSING) if self._above_one(c)], sure=False
        )
        if columns_with(self.roles, Role.COUNT, Role.TICK, Role.MISSING):
            return
        # Each row would be one copy, unless another column turns out to count them.
        amounts = [c for c in unknown if self.has_amounts(c) and not self._is_index(c)]
        self.give(Role.COUNT, amounts[:1], sure=False)
        self.give(Role.DOUBLES, self.having(Role.DOUBLES), sure=False)
        self._check_notes(self.having(None, Role.UNUSED))
        if children := self.having(Role.CHILD):
            self._check_totals(children[0], [card])

    def _above_one(self, column: int) -> bool:
        return max(self.numbers(column), default=0) > 1

    def _is_index(self, column: int) -> bool:
        return column == 0 and not self.table.headings[0] and self.numbers_rows(column)

    def _holds_cards(self, column: int) -> bool:
        """Return True if most cells of a column look like lists of cards."""
        values = self.values[column]
        lists = [v for v in values if is_list(v) and count(v) is None and not _is_decimal(v)]
        return bool(lists) and self.is_numeric(column)

    def _column_for_each_child(self, unknown: list[int]) -> None:
        totals = [c for c in self.having(Role.COUNT) if is_total(self.table.headings[c])]
        self.give(Role.UNUSED, totals + [c for c in unknown if self._is_index(c)])
        others = self.having(Role.COUNT, Role.TICK, Role.DOUBLES, Role.MISSING)
        self.give(Role.UNUSED, columns_with(self.roles, Role.COUNT, Role.TICK, *LIST_ROLES))
        children = [c for c in columns_with(self.roles, None) if self.table.headings[c]]
        if children:
            self.give(Role.UNUSED, others, sure=False)
        for column in children:
            is_child = self.has_amounts(column) or not self.values[column]
            is_sure = is_child and not self.has_large_counts(column)
            if is_child or any(amount(value) is not None for value in self.values[column]):
                self.give(Role.COUNT, [column], sure=is_sure)
        self.give(Role.UNUSED, [c for c in self.having(None) if self.is_numeric(c)], sure=False)

    def _lists_in_cells(self) -> None:
        for column in columns_with(self.roles, Role.TICK):
            self.give(Role.LIST if self.is_numeric(column) else Role.UNUSED, [column])
        children, lists = self.having(Role.CHILD), self.having(*LIST_ROLES)
        unknown = [c for c in self.having(None) if self.is_numeric(c) or self.has_amounts(c)]
        if self.group and not children:
            self._list_for_each_child(unknown)
            return
        unknown = [column for column in unknown if not self._is_index(column)]
        self.give(Role.UNUSED if lists else Role.LIST, unknown, sure=False)
        counts = self.having(Role.COUNT)
        self.give(Role.UNUSED, counts, sure=bool(children) and all(map(self.has_lists, lists[:1])))
        self.give(Role.UNUSED, columns_with(self.roles, Role.COUNT))
        self._check_notes(self.having(None, Role.UNUSED))
        if children:
            self._check_totals(children[0], lists)
            return
        slots = self.having(Role.LIST)
        copies = Counter(cell for c in slots for cell in self.cells(c) if not is_hole(cell))
        if len(slots) > 1 and max(copies.values(), default=0) > 1:
            self.give(Role.LIST, slots, sure=False)  # in a grid of families, 1 may be a tick
        texts = [c for c in self.having(None) if len(self.values[c]) > 1]
        self.give(Role.UNUSED, texts, sure=False)  # they may be children

    def _list_for_each_child(self, columns: list[int]) -> None:
        if columns and not self.table.headings[columns[0]]:  # `;Léa;Tom` over `4;1;`
            if not any(map(self.has_lists, columns)):
                self.give(Role.CARD, columns[:1])
                self._column_for_each_child(columns_with(self.roles, None))
                return
            self.give(Role.UNUSED, columns[:1], sure=self.numbers_rows(columns.pop(0)))
        self.give(Role.LIST, [c for c in columns if not self.is_numeric(c)], sure=False)
        self.give(Role.LIST, [c for c in columns if look_like_counts(self.numbers(c))], sure=False)
        self.give(Role.LIST, columns)
        self.give(Role.UNUSED, self.having(None), sure=False)

    # What may be understood in another way.

    def _check_totals(self, child: int, columns: list[int]) -> None:
        """Doubt a column of lists that gives each child one number: it may be how many."""
        for column in columns:
            heading = words_of(self.table.headings[column])
            is_plural = any(word.endswith("s") for word in heading) or (
                len(columns) == 1 and self.roles[column] is not Role.CARD
            )
            is_single = not self.has_lists(column) and not self.has_repeats(child)
            others = [other for other in columns if self.has_lists(other)]
            # Beside real lists, a lone number is a card, unless it counts the cards of one.
            may_count = not others or 0 in self.numbers(column) or len(self.numbers(column)) > 2
            if is_plural and is_single and may_count and self.numbers(column):
                self.give(self.roles[column] or Role.LIST, [column], sure=False)

    def _check_notes(self, columns: Sequence[int]) -> None:
        for column in columns:
            is_known = heading_role(self.table.headings[column]) is not None
            if is_known and words.NOTE_WORDS.isdisjoint(words_of(self.table.headings[column])):
                continue
            notes = {
                v
                for v in self.values[column]
                if changes_the_count(v)
                or (
                    amount(v) is not None and not self._is_index(column) and Role.CARD in self.roles
                )
            }
            for row in (row for row in self.table.rows if row[column] in notes):
                message = _("The note {text}, on line {line}, may change what is owned.")
                self.doubts.append(message.format(text=quoted(row[column]), line=row.line))
                break

    def check_labels(self) -> None:
        """Take the file's name, the sheet's name and the titles as headings of the whole table."""
        table = self.table
        has_own_headings = Role.MISSING in self.roles or (
            table.is_text and any(section_of(row[len(self.roles) - 1]) for row in table.rows[:1])
        )
        is_counted = bool(columns_with(self.roles, Role.COUNT, Role.TICK))
        for label in table.labels if not has_own_headings else ():
            said = words_of(label)
            if words.mentions_not_owned(said) or section_of(label) is Section.MISSING:
                if not is_counted:
                    self.give(Role.MISSING, columns_with(self.roles, Role.CARD, Role.LIST))
                self.doubts.insert(
                    0,
                    _("{text} may mean that these cards are not owned.").format(text=quoted(label)),
                )
            elif words.mentions_doubles(said) and not is_counted and Role.DOUBLES not in self.roles:
                self.give(Role.DOUBLES, columns_with(self.roles, Role.LIST))
        subtitles = [
            row for row in table.rows if len(row.filled) == 1 and not has_numbers(row.filled[0])
        ]
        cards = self.having(Role.CARD)
        if cards and subtitles and self.has_repeats(cards[0]) and Role.CHILD not in self.roles:
            self._doubt_row(subtitles[0])  # it may name a second child
        for row in (row for row in table.titles if _gives_cards(row)):
            self._doubt_row(row)

    def _doubt_row(self, row: Row) -> None:
        message = _("Line {line} would be passed over: {text}.")
        self.doubts.append(message.format(line=row.line, text=quoted(" ".join(row.filled))))


def _is_decimal(cell: str) -> bool:
    return cell.replace(",", "", 1).replace(".", "", 1).isdecimal()


def _gives_cards(row: Row) -> bool:
    is_numbers = is_card(row.filled[0]) and all(count(cell) is not None for cell in row.filled)
    is_progress = any("72" in cell for cell in row.filled)  # « 31/72 »
    return is_numbers or (any(map(is_list, row.filled)) and not is_progress)

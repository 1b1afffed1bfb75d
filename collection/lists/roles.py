"""A role for each column of a table, and a question whenever another reading fits too."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import groupby, pairwise, product

from collection.core.cards import CARDS, MAX_COPIES
from collection.core.errors import FamillesError
from collection.core.language import _, pgettext
from collection.core.text import fold, listed, quoted
from collection.lists import cells, words
from collection.lists.cells import Row
from collection.lists.table import Table, look_like_counts
from collection.lists.tokens import (
    changes_the_count,
    cues_of,
    has_unknown_words,
    heading_role,
    named_section,
    names_another_collection,
    section_of,
    states_a_purpose,
    words_of,
)
from collection.lists.typed import LARGEST_SURE_COUNT
from collection.lists.words import Cue, Role, Section

Roles = tuple[Role, ...]
ALBUM_ROLES = tuple(role for role in Role if role not in (Role.FAMILY, Role.COLOUR))
CHECKLIST_ROLES = (Role.CARD, Role.NAME, Role.FAMILY, Role.COLOUR, Role.UNUSED)
MARK_ROLES = (Role.TICK, Role.MISSING, Role.DOUBLES, Role.UNUSED)
LIST_ROLES = {Role.LIST: Section.OWNED, Role.DOUBLES: Section.SPARE, Role.MISSING: Section.MISSING}
_NAME_AND_VERB = re.compile(r"[A-ZÀ-Ý][^(]* (?!van|von|ben|del)[a-zé']{3}")  # « Tom veut »
_TICKED_NAME = re.compile(r"[✓✔✅❌☑☐]|\((?:x ?\d|manq|miss|doubl)")
_NEARLY_ALL, _MAX_MARKS = 70, 6
_SAMPLE = 500  # different values, which are enough to tell a column's kind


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
        raise FamillesError(_("Give one role for each column: {columns}.").format(columns=labels))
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


class _Column:
    """A column's role so far (None while it is unknown), and what its cells look like."""

    def __init__(self, table: Table, at: int) -> None:
        self.at, self.label, self.words = at, table.label(at), set(words_of(table.headings[at]))
        self.hint = self.role = heading_role(table.headings[at])
        self.rows = table.data_rows
        self.names_cards = not words.CARD_WORDS.isdisjoint(self.words)
        self.is_note = not words.NOTE_WORDS.isdisjoint(self.words)
        self.cells = [cell for row in self.rows if (cell := row[at])]
        self.values = list(dict.fromkeys(self.cells))
        self.sample = self.values[:_SAMPLE]
        self.has_repeats = len(self.cells) > len({*map(str.casefold, self.values)})

    @cached_property
    def numbers(self) -> list[int]:
        return [number for number in map(cells.count, self.cells) if number is not None]

    @cached_property
    def has_lists(self) -> bool:
        return self.is_numeric and any(map(cells.is_list, self.values))

    @cached_property
    def is_numeric(self) -> bool:
        values = [value for value in self.sample if cells.tick(value) is None]
        numeric = sum(cells.card_number(v) is not None or cells.is_list(v) for v in values)
        return 2 * numeric >= len(values) > 0

    @cached_property
    def has_amounts(self) -> bool:
        return 2 * sum(cells.amount(v) is not None for v in self.sample) >= len(self.sample) > 0

    @property
    def is_text(self) -> bool:
        return bool(self.values) and not self.is_numeric and not self.has_amounts

    @property
    def is_large(self) -> bool:
        """Whether it has a number that is too large to be a count, unless a heading says so."""
        return max(self.numbers, default=0) > LARGEST_SURE_COUNT

    @cached_property
    def is_index(self) -> bool:
        """Whether it may be no more than the numbers or the ids of the rows."""
        numbers, size = self.numbers, len(self.rows)
        counts_up = numbers in (list(range(size)), list(range(1, size + 1)))
        return bool(numbers) and (counts_up or min(numbers) > 72) and not self.names_cards

    def varies_within(self, key: "_Column") -> bool:
        """Return True if two rows agree in the `key` column and differ in this one."""
        seen = defaultdict(set)
        for row in self.rows:
            if row[key.at] and row[self.at]:
                seen[cells.plain(row[key.at])].add(cells.plain(row[self.at]))
        return any(len(values) > 1 for values in seen.values())


def propose_roles(table: Table, *, group: bool) -> tuple[Roles, str]:
    """Return the likeliest roles, and a question if they are not the only ones that fit."""
    proposal = _Proposal(table, group)
    if table.is_text:
        proposal.for_lines()
    elif any(table.headings):
        proposal.for_header()
    elif group:
        proposal.for_children_without_header()
    else:
        proposal.for_cards_without_header()
    proposal.check_titles()
    proposal.check_subtitles()
    proposal.check_collections()
    return proposal.result(ALBUM_ROLES)


def propose_checklist_roles(table: Table) -> tuple[Roles, str]:
    """Return the same for a table of the cards' names and families."""
    proposal = _Proposal(table, group=False)
    proposal.for_checklist()
    return proposal.result(CHECKLIST_ROLES)


class _Proposal:
    def __init__(self, table: Table, group: bool) -> None:
        self.table, self.group = table, group
        self.columns = [_Column(table, at) for at in range(len(table.headings))]
        self.doubts: list[str] = []

    def result(self, allowed: Roles) -> tuple[Roles, str]:
        roles = (c.role if c.role and c.role in allowed else Role.UNUSED for c in self.columns)
        return tuple(roles), next(iter(self.doubts), "")

    def headed(self, *roles: Role | None) -> list[_Column]:
        return [column for column in self.columns if column.role in roles]

    def filled(self, *roles: Role | None) -> list[_Column]:
        return [column for column in self.headed(*roles) if column.values]

    def give(self, role: Role, columns: Iterable[_Column], *, sure: bool = True) -> None:
        for column in columns:
            column.role = role
            self.doubt([] if sure else [column])

    def doubt(self, columns: Iterable[_Column]) -> None:
        message = _("It is not clear what {columns} holds.")
        self.doubts += [message.format(columns=column.label) for column in columns]

    def for_lines(self) -> None:
        self.give(Role.CHILD, self.columns[:-1])
        self.give(Role.LIST, self.columns[-1:])
        message = _("Is {name}, on line {line}, a child? If not, delete that line.")
        if self.group and self.table.rows:
            for row in _doubtful_children(self.table.rows):
                self.doubts.append(message.format(name=quoted(row[0]), line=row.line))

    def for_cards_without_header(self) -> None:
        card, *others = self.filled(None) or self.columns
        amounts = [column for column in others if not column.is_text]
        if len(amounts) > 1 or any(column.has_lists for column in amounts):
            self.give(Role.LIST, [card, *amounts])
            self.doubts.append(_("With no header, it is not clear which numbers are cards."))
            return
        self.give(Role.CARD, [card])
        for column in amounts:
            self.give(Role.COUNT if column.numbers else Role.TICK, [column])
            is_reversed = card.has_repeats and not column.has_repeats
            if column.is_large or is_reversed or column.at != card.at + 1:
                message = _("With no header, {column} may hold cards or counts.")
                self.doubts.append(message.format(column=column.label))
        if not amounts:
            self._check_notes()
        self.give(Role.NAME, [c for c in self.filled(None) if not c.varies_within(card)][:1])

    def for_children_without_header(self) -> None:
        child = next((column for column in self.columns if column.is_text), self.columns[0])
        self.give(Role.CHILD, [child])
        self.give(Role.UNUSED, [column for column in self.columns[: child.at] if column.is_index])
        others = self.filled(None)
        # `Léa;7;4;11` may begin with an age, but lists are seldom all of one length.
        is_ragged = len({len(row.filled) for row in self.table.data_rows}) > 1
        are_cards = all(c.is_numeric and not c.has_lists and c.at > child.at for c in others)
        is_sure = len(others) == 1 or (is_ragged and are_cards and not child.has_repeats)
        self.give(Role.LIST, others, sure=is_sure)

    def for_checklist(self) -> None:
        self._find_cards()
        if not self.headed(Role.CARD):
            numeric = [column for column in self.filled(None) if column.is_numeric]
            self.give(Role.CARD, numeric[:1], sure=len(numeric) == 1)
        for role in (Role.NAME, Role.FAMILY, Role.COLOUR):
            self.give(Role.UNUSED, self.filled(role)[1:], sure=False)
        texts = sorted((c for c in self.filled(None) if c.is_text), key=lambda c: c.has_repeats)
        if not self.headed(Role.NAME):
            # With no header, a lone column of different texts can only be the names.
            is_sure = len(texts) == 1 and not texts[0].has_repeats and not texts[0].words
            self.give(Role.NAME, texts[:1], sure=is_sure)

    def for_header(self) -> None:
        self._find_cards()
        first, *others = self.columns
        has_cards = any(c.hint is Role.CARD or c.has_lists for c in others)
        if not first.words and first.is_index and has_cards:
            first.role = Role.UNUSED
        lists = [c for c in self.filled(Role.CARD, Role.TICK, *LIST_ROLES) if c.has_lists]
        counts, children = self.filled(Role.COUNT), self.filled(Role.CHILD)
        if not self.headed(Role.CARD) and counts and not lists and not children:
            self.give(Role.CARD, self.filled(Role.TICK)[:1])  # « Mes cartes », « Quantité »
        names = self.filled(Role.CHILD, Role.NAME)
        cards = self.headed(Role.CARD)
        if cards and not (lists and (names or not counts)):
            self._find_children(cards[0])
            self._for_a_row_for_each_card(cards[0])
        else:
            self._find_children(None)
            self._for_lists()

    def _find_cards(self) -> None:
        """Keep at most one of the columns that are headed « N° », « Carte » or the like."""
        numbered = [column for column in self.filled(Role.CARD) if column.is_numeric]
        others = [column for column in self.headed(Role.CARD) if column not in numbered]
        self.give(Role.NAME, others if numbered else others[1:])
        beside = self.filled(Role.TICK, *LIST_ROLES)
        has_lists = any(c.has_lists or (c.role is Role.LIST and c.is_numeric) for c in beside)
        kept = [c for c in numbered if not c.is_index] or ([] if has_lists else numbered[-1:])
        for column in (column for column in numbered if column not in kept[:1]):
            is_sure = not kept or column.cells == kept[0].cells
            if column.is_index and kept and kept[0].words.isdisjoint({"id", "ref", "code"}):
                # Beside 1, 2, 3, a column of small numbers may as well count those cards.
                is_sure |= kept[0].has_lists or (kept[0].is_large and column.at < kept[0].at)
                is_sure |= bool(self.filled(Role.COUNT, Role.CHILD))
            self.give(Role.UNUSED, [column], sure=is_sure)

    def _find_children(self, card: _Column | None) -> None:
        """Tell the children's names from the cards' names: both may be headed « Nom »."""
        self.give(Role.UNUSED, [c for c in self.filled(Role.CHILD) if not c.is_text])
        child = next(iter(self.filled(Role.CHILD)), None)
        self.doubt(c for c in self.filled(Role.CHILD) if card and "," in "".join(c.values))
        for name in self.filled(Role.NAME):
            if name.names_cards:
                continue
            if not card or name.varies_within(card):
                self.give(Role.CHILD if self.group or not child else Role.UNUSED, [name])
            elif child and self.group and abs(name.at - child.at) == 1:  # « Prénom », « Nom »
                self.give(Role.CHILD, [name], sure=not name.varies_within(child))
            elif not child and self.group and all(c.is_text for c in self.filled(None)):
                self.give(Role.CHILD, [name], sure=name.has_repeats)
            elif not child and name.at < card.at and 1 < len(name.values) <= len(card.values) / 1.5:
                self.doubt([name])  # a few names, each with several cards

    def _for_a_row_for_each_card(self, card: _Column) -> None:
        self.give(Role.UNUSED, self.filled(Role.LIST), sure=False)
        children = self.filled(Role.CHILD)
        if self.group and not children:
            return self._for_a_column_for_each_child()
        beyond = [c for c in self.filled(None) if not c.words and c.at > card.at]
        if children and beyond and not any(c.words for c in self.columns[card.at + 1 :]):
            is_sure = len(beyond) > 1 and not children[0].has_repeats  # `Léa;4;7;11`
            return self.give(Role.LIST, [card, *beyond], sure=is_sure)
        for role in (Role.COUNT, Role.TICK, Role.DOUBLES, Role.MISSING):
            for first in (self.filled(role) or self.headed(role))[:1]:
                for other in [column for column in self.headed(role) if column is not first]:
                    self.give(Role.UNUSED, [other], sure=other.cells in ([], first.cells))
        for column in (c for c in self.filled(Role.COUNT) if c.words & words.VAGUE_COUNT):
            rest = column.words - words.COLUMN_WORDS[Role.COUNT] - words.CARD_WORDS
            self.doubt(column for word in rest if word[3:] and not words.is_known(word))
        unknown = self.filled(None)
        self.doubt(column for column in unknown if column.has_lists)
        keys = [c for c in unknown if c.at < card.at and c.is_text and not c.is_note]
        self.doubt(key for key in keys if key.varies_within(card))  # they may be children
        self.doubt(c for c in self.filled(Role.MISSING) if max(c.numbers, default=0) > 1)
        # In `11,1,5`, a decimal comma may have split the count.
        self.doubt(c for c in beyond if c.numbers and self.columns[c.at - 1].role is Role.COUNT)
        if card.is_index:  # then the cards may be elsewhere
            self.doubt(c for c in self.filled(Role.TICK, Role.DOUBLES) if c.is_large)
            self.doubt(card for child in children if not child.has_repeats)
            self.doubt(c for c in unknown if c.is_large and len(card.values) < _NEARLY_ALL)
        self._check_wanted_copies()
        if not self.headed(Role.COUNT, Role.TICK, Role.MISSING):
            # Each row is one copy, unless another column turns out to count them.
            self.give(Role.COUNT, [c for c in unknown if c.has_amounts][:1], sure=False)
            self.doubt(self.filled(Role.DOUBLES))
            self._check_notes()
            has_label = bool(children) or card.at > 0
            self._check_totals([card] if has_label and {"cartes", "cards"} & card.words else [])
        return None

    def _for_a_column_for_each_child(self) -> None:
        self.give(Role.UNUSED, [c for c in self.headed(Role.COUNT) if "total" in c.words])
        children = [column for column in self.headed(None) if column.words]
        others = self.headed(Role.COUNT, Role.TICK, *LIST_ROLES)
        self.give(Role.UNUSED, others, sure=not children or not any(c.values for c in others))
        for child in children:
            if not child.values or any(cells.amount(v) is not None for v in child.values):
                self.give(Role.COUNT, [child], sure=not child.is_text and not child.is_large)
        self.doubt(column for column in self.filled(None) if not column.is_text)

    def _for_lists(self) -> None:
        self.give(Role.LIST, [c for c in self.headed(Role.TICK) if c.is_numeric])
        self.give(Role.UNUSED, self.headed(Role.TICK))
        self.give(Role.LIST, self.headed(Role.CARD))
        children, lists = self.filled(Role.CHILD), self.filled(*LIST_ROLES)
        unknown = [column for column in self.filled(None) if not column.is_text]
        if self.group and not children and unknown and not unknown[0].words:  # `;Léa;Tom`
            self.give(Role.CARD, unknown[:1])
            return self._for_a_column_for_each_child()
        if self.group and not children:  # each child's name over their cards
            self.give(Role.LIST, unknown)
            self.doubt(c for c in unknown if not c.is_numeric or look_like_counts(c.numbers))
            return self.doubt(self.filled(None))
        for column in unknown:
            # Ticks, scores and marks at school are no cards.
            has_no_cards = not column.is_numeric or 0 in column.numbers or column.is_note
            is_sure = bool(children and lists and has_no_cards and not column.has_lists)
            self.give(Role.UNUSED if lists else Role.LIST, [column], sure=is_sure)
        self.doubt([] if children and lists else self.filled(Role.COUNT))
        self.give(Role.UNUSED, self.headed(Role.COUNT))
        self._check_notes()
        self._check_totals(lists)
        if not children:
            self.doubt(column for column in self.filled(None) if len(column.values) > 1)
        slots = [column for column in lists if column.hint is Role.LIST and not column.has_lists]
        if len(slots) > 1 and sum(column.numbers.count(1) for column in slots) > 1:
            self.doubt(slots)  # under « Carte 1 » and « Carte 2 », 1 may be a tick
        return None

    def _check_totals(self, lists: list[_Column]) -> None:
        """Doubt a list of one number for each child, page or family: it may say how many."""
        keys = self.filled(Role.CHILD, Role.FAMILY, Role.UNUSED, None)
        if any(not key.has_repeats and key.hint is not Role.CARD for key in keys):
            has_lists = any(column.has_lists for column in lists)
            for column in (c for c in lists if c.numbers and not c.has_lists):
                is_count = 0 in column.numbers or column.words & words.COLUMN_WORDS[Role.COUNT]
                is_slot = column.hint is Role.LIST and column.names_cards
                if is_count or not (is_slot or (has_lists and len(column.numbers) < 3)):
                    self.doubt([column])

    def _check_notes(self) -> None:
        """Doubt a note such as « perdue » or `x2`, where no column gives the copies."""
        for column in self.filled(None, Role.UNUSED, Role.NAME):
            if column.hint is Role.TICK or any(map(_TICKED_NAME.search, column.values)):
                self.doubt([column])
            elif column.role is None and not column.is_index:
                notes = {v for v in column.values if changes_the_count(v) or cells.amount(v)}
                self._doubt_note(column, [row for row in column.rows if row[column.at] in notes])

    def _check_wanted_copies(self) -> None:
        """Doubt a row that has a count, and a note such as "Wishlist"."""
        for column, count in product(self.filled(None, Role.TICK), self.filled(Role.COUNT)):
            notes = {value for value in column.sample if heading_role(value) is Role.MISSING}
            rows = (row for row in column.rows if notes and row[column.at] in notes)
            self._doubt_note(column, [row for row in rows if cells.amount(row[count.at])])

    def _doubt_note(self, column: _Column, rows: list[Row]) -> None:
        message = _("The note {text}, on line {line}, may change what is owned.")
        for row in rows[:1]:
            self.doubts.append(message.format(text=quoted(row[column.at]), line=row.line))

    def check_titles(self) -> None:
        """Take the file's name, the sheet's name and the titles as headings of the whole table."""
        table, is_counted = self.table, bool(self.headed(Role.COUNT, Role.TICK))
        titles = [cell for row in table.titles for cell in row.filled]
        labels = table.labels if is_counted else table.names + titles
        is_headed = table.is_text and any(section_of(row.cells[-1]) for row in table.rows[:1])
        message = _("{text} may mean that these cards are not owned.")
        for label in [] if is_headed or self.headed(Role.MISSING) else labels:
            if (named := named_section(label)) is Section.MISSING:
                self.give(Role.MISSING, [] if is_counted else self.headed(Role.CARD, Role.LIST))
                self.doubts.insert(0, message.format(text=quoted(label)))
            elif named and not self.headed(Role.DOUBLES):
                self.give(Role.DOUBLES, self.headed(Role.LIST))
            elif self._may_not_be_owned(label, is_title=label in titles):
                self.doubts.append(message.format(text=quoted(label)))
        self._doubt_rows([row for row in table.titles if _gives_cards(row.filled)])

    def _may_not_be_owned(self, label: str, *, is_title: bool) -> bool:
        """Return True if a label may head a wish list: one that has each card once."""
        if self.headed(Role.COUNT, Role.TICK):
            return is_title and states_a_purpose(label)
        written = (cell for column in self.headed(Role.CARD, Role.LIST) for cell in column.cells)
        cards = re.findall(r"\d+", " ".join(written))
        is_bare = not self.group and len(cards) == len(set(cards))
        is_owned = any(map(section_of, self.table.labels))
        is_unknown = is_title and is_bare and not is_owned and has_unknown_words(label)
        return is_unknown or states_a_purpose(label)

    def check_subtitles(self) -> None:
        """Doubt a subtitle that may open another child's cards, or cards that are not owned."""
        for card in [] if self.group else self.headed(Role.CARD):
            subtitles = self.table.subtitles
            parts = groupby(self.table.rows, set(subtitles).__contains__)
            blocks = [{r[card.at] for r in rows} - {""} for is_title, rows in parts if not is_title]
            has_repeats = sum(map(len, blocks)) > len(set().union(*blocks))
            last = max((row.line for row in self.table.data_rows), default=0)
            others = [r for r in subtitles if r.line < last and _opens_others(r.filled[0])]
            self._doubt_rows(subtitles if has_repeats else others)

    def _doubt_rows(self, rows: list[Row]) -> None:
        message = _("Line {line} would be passed over: {text}.")
        for row in rows[:1]:
            self.doubts.append(message.format(line=row.line, text=quoted(" ".join(row.filled))))

    def check_collections(self) -> None:
        """Doubt a title that names another collection, or a column that tells several apart."""
        labels = [quoted(label) for label in self.table.labels if names_another_collection(label)]
        for column in self.filled(None, Role.UNUSED, Role.TICK):
            varies = column.words & words.COLLECTION_WORDS and len(column.values) > 1
            if column.is_text and (varies or any(map(names_another_collection, column.sample))):
                labels.append(column.label)
        message = _("{column} may name other collections. If so, delete their rows.")
        self.doubts += [message.format(column=label) for label in labels]


def _doubtful_children(rows: list[Row]) -> list[Row]:
    """Return the lines that may name no child, such as a first line « Les Lucioles : 24 »."""
    gaps = [after.line - before.line > 1 for before, after in pairwise(rows)]
    others_are_lists = sum(cells.is_list(row[1]) for row in rows) == len(rows) - 1
    ends = []
    if gaps and (others_are_lists or (gaps[0] and not all(gaps))):
        ends.append(rows[0])
    if gaps and ((others_are_lists and " " in rows[-1][0]) or (gaps[-1] and not all(gaps))):
        ends.append(rows[-1])
    figures = [row for row in ends if row[0] and row[1].isdecimal()]
    return figures + [row for row in rows if _NAME_AND_VERB.match(row[0])]


def _opens_others(subtitle: str) -> bool:
    """Return True if the cards under a subtitle may not be the album's: « Perdues »."""
    if section_of(subtitle):
        return False  # the importer reads these itself
    said = words.meaning(cues_of(" ".join(words_of(subtitle))))
    is_absent = said in (Cue.MISSING, Cue.GONE, Cue.PROMISED)
    return is_absent or states_a_purpose(subtitle) or names_another_collection(subtitle)


def _gives_cards(title: Sequence[str]) -> bool:
    are_numbers = cells.is_card(title[0]) and None not in map(cells.count, title)
    return are_numbers or any(cells.is_list(re.sub(r"\d+ ?/ ?72", "", cell)) for cell in title)


def with_marks(table: Table, roles: Roles) -> tuple[Table, Roles, int]:
    """Add a column of ticks for each colour or crossing-off on a checklist, or with a legend.

    Return the table, its roles and the number of columns added. A grid becomes a row for each card.
    """
    if not table.has_marks:
        return table, roles, 0
    plain, own = table, roles
    if Role.CARD not in roles:
        columns = columns_with(roles, Role.LIST)
        rows = [Row(row.line, (row[column],)) for row in table.rows for column in columns]
        plain, own = replace(table, headings=(_("Card"),), rows=rows, is_text=False), (Role.CARD,)
    card, counts = own.index(Role.CARD), columns_with(own, Role.COUNT, Role.TICK, Role.MISSING)
    rows = [row for row in plain.rows if cells.is_card(row[card])]
    numbers = {cells.card_number(row[card]) for row in rows}
    is_first_pages = len(numbers) >= 18 and numbers == set(CARDS[: len(numbers)])
    amounts = [sum(cells.amount(row[column]) or 0 for column in counts) for row in rows]
    texts = (row.filled[0] for row in (*table.titles, *table.rows) if len(row.filled) == 1)
    has_legend = rows and any(re.search(words.LEGEND, cells.plain(text)) for text in texts)
    found = _marks(rows) if is_first_pages or has_legend or len(numbers) >= _NEARLY_ALL else {}
    marks = {mark: on for mark, on in found.items() if not _is_decoration(mark, on, amounts)}
    if not marks:
        return table, roles, 0
    sign = "x" if any(cells.plain(row[at]) == "x" for row in rows for at in counts) else "✓"
    titles = {cells.STRUCK: _("Crossed off"), cells.BOLD: _("Bold")}
    coloured = _("Coloured like card {card}")
    added = [
        titles.get(m, coloured).format(card=rows[on.index(True)][card]) for m, on in marks.items()
    ]
    rows = [
        Row(row.line, (*(str(row[at]) for at in range(len(own))), *(sign * on for on in ticks)))
        for row, *ticks in zip(rows, *marks.values(), strict=True)
    ]
    is_idle = len(set(amounts)) == 1  # the same count for every card says nothing
    own = tuple(Role.UNUSED if is_idle and at in counts else role for at, role in enumerate(own))
    ticked = replace(plain, headings=(*plain.headings, *added), rows=rows)
    return ticked, own + (Role.TICK,) * len(marks), len(marks)


def _marks(rows: list[Row]) -> dict[str, list[bool]]:
    """Return each mark, and whether each row has it. A great many colours count as one."""
    by_row = [cells.marks_of(*row.cells) for row in rows]
    common, styles = frozenset.intersection(*by_row), {cells.STRUCK, cells.BOLD}
    by_row = [marks - common for marks in by_row]
    if len(frozenset().union(*by_row)) > _MAX_MARKS:
        by_row = [frozenset(m if m in styles else "colour" for m in marks) for marks in by_row]
    in_order = dict.fromkeys(mark for marks in by_row for mark in sorted(marks))
    return {mark: [mark in marks for marks in by_row] for mark in in_order}


def _is_decoration(mark: str, on: list[bool], amounts: list[int]) -> bool:
    """Return True if a mark is on every row, or only stripes or repeats a column of counts."""
    if all(on) or len(set(amounts)) == 1:
        return all(on)
    if mark == cells.STRUCK:
        return on == [amount == 0 for amount in amounts]
    spans = ((0, 0), (1, 1), (1, MAX_COPIES), (2, MAX_COPIES))
    repeats = any(on == [low <= n <= high for n in amounts] for low, high in spans)
    return repeats or on[6:] == on[:-6]  # stripes of one row, or of a family's three

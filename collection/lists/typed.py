"""Lists of cards as collectors write them. Whatever could be read in two ways is refused."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise

from collection.core.cards import CARDS, Holdings
from collection.core.errors import FamillesError
from collection.core.language import N_, _, ngettext
from collection.core.text import number, quoted
from collection.lists import headings
from collection.lists.gaps import Gap, Phrase
from collection.lists.headings import Heading, Section
from collection.lists.ticks import TICKED, UNTICKED, with_boxes
from collection.lists.tokens import (
    COUNT,
    NUMBER,
    SEPARATOR,
    TIGHT_DASH,
    TO,
    Ambiguity,
    NotUnderstood,
    Token,
    kinds_of,
    refusal,
    tokenise,
)

MAX_LIST_BYTES = 1024 * 1024
LARGEST_SURE_COUNT = 9
_BARE_NUMBERS = {str(card): card for card in CARDS}
_BEFORE_BOX = re.compile(f"(?=[{TICKED}{UNTICKED}]\\d)")
_CHAIN = re.compile(r"nx?(?:[-=t]nx?)*")
_LAST_DASH = re.compile(r"n[-=,]?n[-=]$")  # `1-5-9-`
_OUT_OF_72 = re.compile(r"(?<![\d/])\d+\s?/\s?72(?![\d/])")
_PAIR = re.compile(r"\s*(\d{1,4})(\s*[,;.]\s*|\s+)(\d{1,4})\s*")
_DATE = re.compile(r"(\b(?:le|du|on) )?(?<![\d/])(\d\d?)/(\d\d?)(?(1)(?!\d)|(?![\d/]))", re.I)


class ListTooLong(FamillesError):
    message = N_("This list is too long: the limit is 1 MB.")


@dataclass(frozen=True)
class TypedList:
    owned: Holdings  # under no heading, or one such as « mes cartes »
    spare: Holdings
    missing: Holdings
    sections: frozenset[Section]  # the headings met, with cards under them or not
    large_counts: tuple[str, ...]  # `2x12` may be meant the other way round
    last_section: Section  # for a list that goes on, `under` it, in another call

    @property
    def cards(self) -> Holdings:
        """What the writer has in hand."""
        return self.owned + self.spare


def read_list(text: str, *, under: Section = Section.OWNED) -> TypedList:
    """The cards of a list, by heading. Those before the first heading go `under` that section."""
    refuse_long_list(text)
    lines = headings.respelt(unicodedata.normalize("NFC", text)).splitlines()
    refuse_two_columns(lines)
    reader = _Reader(under)
    for place, line in enumerate(with_boxes(lines), 1):
        try:
            reader.read(line)
        except NotUnderstood as error:
            error.line = place if len(lines) > 1 else None
            raise
    return reader.result()


def refuse_long_list(text: str) -> None:
    if len(text) > MAX_LIST_BYTES or len(text.encode(errors="replace")) > MAX_LIST_BYTES:
        raise ListTooLong


def refuse_two_columns(lines: list[str]) -> None:
    """Refuses cards beside their counts, and a numbered list: half their numbers are no cards."""
    rows = []
    for line in filter(re.compile(r"\d").search, lines):
        if len(line) > 40 or not (row := _PAIR.fullmatch(line)):
            return
        rows.append(row)
    if len(rows) < 2:
        return
    pairs = [(int(row[1]), int(row[3])) for row in rows]
    ascending = all(a < b for a, b in pairwise(n for pair in pairs for n in pair))
    counts = all(second <= LARGEST_SURE_COUNT for _, second in pairs) and not ascending
    numbered = [first for first, _ in pairs] == list(range(1, len(pairs) + 1))
    if counts or numbered or all("\t" in row[2] for row in rows):
        raise NotUnderstood(Ambiguity.TABLE, rows[0][0])


@dataclass
class _Reader:
    section: Section
    unclear_heading: str = ""  # no number can be read under it
    cards_in_section: bool = False
    hyphens_separate: bool = False  # the line before was a list such as 1-5-9
    # Ranges are spelt out only at the end, so that a megabyte of `1-72` stays quick.
    ranges: Counter[tuple[Section, int, int]] = field(default_factory=Counter)
    sections: set[Section] = field(default_factory=set)
    large_counts: dict[str, None] = field(default_factory=dict)
    line: str = ""
    line_has_heading: bool = False

    def result(self) -> TypedList:
        cards: dict[Section, Counter[int]] = {section: Counter() for section in Section}
        for (section, first, last), count in self.ranges.items():
            cards[section].update(dict.fromkeys(range(first, last + 1), count))
        owned, spare, missing = (Holdings(cards[section]) for section in Section)
        met, large = frozenset(self.sections), tuple(self.large_counts)
        return TypedList(owned, spare, missing, met, large, self.section)

    def read(self, line: str) -> None:
        """One line, in which a card after an empty box is missing whatever the heading."""
        for part in _BEFORE_BOX.split(line):
            section = self.section
            if part.startswith(UNTICKED) and part[1:2].isdecimal():
                self.section = Section.MISSING
                self._read_part(part[1:])
                self.section = section
            else:
                self._read_part(re.sub(rf"^{TICKED}(?=\d)", "", part))

    def _read_part(self, line: str) -> None:
        self.line = line
        if self._read_bare_numbers(line):
            return
        tokens = tokenise(line)
        kinds = kinds_of(tokens)
        if NUMBER in kinds and (fraction := _OUT_OF_72.search(line)):
            self._refuse_fraction(tokens, fraction)
        self._refuse_dates()
        if self.hyphens_separate and kinds == "n-n":
            raise self._refusal(Ambiguity.RANGE_OR_CARDS, tokens)
        self.hyphens_separate = re.fullmatch(r"n(?:-n){2,}-?", kinds) is not None
        if _LAST_DASH.search(kinds):
            tokens.pop()
        self.line_has_heading, at = False, 0
        for chain in _CHAIN.finditer(kinds):
            self._gap(tokens, at, chain.start())
            self._chain(tokens[chain.start() : chain.end()])
            at = chain.end()
        self._gap(tokens, at, len(tokens))

    def _read_bare_numbers(self, line: str) -> bool:
        """A shortcut, ten times as quick, for the lines that very long lists are made of."""
        cards = [_BARE_NUMBERS.get(word) for word in line.replace(",", " ").split()]
        if None in cards or (cards and self.unclear_heading):
            return False
        for card in filter(None, cards):
            self.ranges[self.section, card, card] += 1
        self.cards_in_section |= bool(cards)
        self.hyphens_separate = False
        return True

    def _refusal(self, ambiguity: Ambiguity, tokens: list[Token]) -> NotUnderstood:
        return refusal(ambiguity, self.line, tokens[0].start, tokens[-1].end)

    def _refuse_fraction(self, tokens: list[Token], first: re.Match[str]) -> None:
        starts = {token.start for token in tokens if token.kind == NUMBER}
        for fraction in _OUT_OF_72.finditer(self.line, first.start()):
            if fraction.start() in starts:  # and not a heading's total, as in « (31/72) »
                raise refusal(Ambiguity.OUT_OF_72, self.line, *fraction.span())

    def _refuse_dates(self) -> None:
        """Refuse `25/12` and « le 3/05 »: lists go upwards, so these are likelier dates."""
        for date in _DATE.finditer(self.line):
            day, month = int(date[2]), int(date[3])
            if day <= 31 and month <= 12 and (date[1] or day > month):
                raise refusal(Ambiguity.DATE, self.line, *date.span())

    def _chain(self, chain: list[Token]) -> None:
        """Numbers joined by dashes or « à »: two make a range, three or more a list."""
        if self.unclear_heading:
            raise NotUnderstood(Ambiguity.HEADING, self.unclear_heading)
        self.cards_in_section = True
        cards = [self._card(token) for token in chain if token.kind == NUMBER]
        joints = {token.kind for token in chain} - {NUMBER, COUNT}
        if len(joints) > 1 or (len(cards) > 2 and TO in joints):
            raise self._refusal(Ambiguity.RANGE_OR_CARDS, chain)
        if len(cards) == 2 and (chain[1].kind != COUNT or TO in joints):
            self._range(chain, *cards)
            return
        for at, token in enumerate(chain):
            if token.kind == NUMBER:
                card = self._card(token)
                self.ranges[self.section, card, card] += self._count(chain[at : at + 2])

    def _range(self, chain: list[Token], first: int, last: int) -> None:
        if len(chain) > 3:
            raise self._refusal(Ambiguity.COUNT, chain)
        if first == last or chain[1].kind not in (TIGHT_DASH, TO):
            raise self._refusal(Ambiguity.RANGE_OR_CARDS, chain)
        if first > last:
            raise self._refusal(Ambiguity.BACKWARDS, chain)
        self.ranges[self.section, first, last] += 1

    def _card(self, token: Token) -> int:
        if len(token.value) > 6 or int(token.value) not in CARDS:
            raise self._refusal(Ambiguity.NOT_A_CARD, [token])
        return int(token.value)

    def _count(self, item: list[Token]) -> int:
        if item[-1].kind != COUNT:
            return 1
        if len(item[-1].value) > 20 or not (count := int(item[-1].value)):
            raise self._refusal(Ambiguity.COUNT, item)
        if count > LARGEST_SURE_COUNT:
            self.large_counts[self.line[item[0].start : item[-1].end]] = None
        return count

    def _gap(self, tokens: list[Token], start: int, end: int) -> None:
        """What stands between two cards, which may open a section."""
        if all(token.kind == SEPARATOR for token in tokens[start:end]):
            return
        gap = Gap(tokens[max(0, start - 1) : start], tokens[start:end], tokens[end : end + 1])
        if gap.has_loose_sign:
            cause = Ambiguity.COUNT if COUNT in kinds_of(gap.tokens) else Ambiguity.WORD
            raise self._refusal(cause, gap.with_cards)
        opened = [self._heading(phrase) for phrase in gap.phrases]
        if opened and gap.speaks_of_previous(
            is_heading=any(opened), line_has_heading=self.line_has_heading
        ):
            raise self._refusal(Ambiguity.HEADING, gap.with_cards)
        self.line_has_heading |= any(opened)

    def _heading(self, phrase: Phrase) -> bool:
        """Opens the section that the words name, and says whether they name one."""
        if unknown := phrase.unknown_words:
            raise self._refusal(Ambiguity.WORD, unknown[:1])
        heading = headings.read_heading([word.value for word in phrase.words])
        if isinstance(heading, Section):
            self.section, self.unclear_heading, self.cards_in_section = heading, "", False
            self.sections.add(heading)
            return True
        # After missing cards, « Cartes : » may head more of them, or those that are owned.
        ends_missing = phrase.is_title and self.section is Section.MISSING and self.cards_in_section
        if heading is Heading.UNCLEAR or ends_missing:
            self.unclear_heading = self.line[phrase.words[0].start : phrase.tokens[-1].end]
        return False


def ignored_as_missing(count: int) -> str:
    return ngettext(
        "{count} card listed as missing was left out.",
        "{count} cards listed as missing were left out.",
        count,
    ).format(count=number(count))


def large_count_warning(texts: tuple[str, ...]) -> str:
    return _("In {text}, the card comes first, then its copies: 2x12 is twelve of card 2.").format(
        text=", ".join(map(quoted, texts[:5]))
    )

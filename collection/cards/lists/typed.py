"""Lists of cards as collectors write them. Whatever could be read in two ways is refused."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise

from collection.cards.errors import FamillesError
from collection.cards.holdings import CARDS, Holdings
from collection.cards.lists import headings
from collection.cards.lists.headings import Heading, Section
from collection.cards.lists.ticks import TICKED, UNTICKED, with_boxes
from collection.cards.lists.tokens import (
    COLON,
    COUNT,
    NUMBER,
    TIGHT_DASH,
    TO,
    WORD,
    Ambiguity,
    NotUnderstood,
    Token,
    refusal,
    tokenise,
)

MAX_LIST_BYTES = 1024 * 1024
LARGEST_SURE_COUNT = 9

_BARE_NUMBERS = {str(card): card for card in CARDS}
_BEFORE_BOX = re.compile(f"(?=[{TICKED}{UNTICKED}]\\d)")
_CHAIN = re.compile(r"nx?(?:[-=t]nx?)*")
_OUT_OF_72 = re.compile(r"(?<![\d/])\d+\s?/\s?72(?![\d/])")
_PAIR = re.compile(r"\s*(\d{1,4})(\s*[,;.]\s*|\s+)(\d{1,4})\s*")
_DATE = re.compile(r"(\b(?:le|du|on) )?(?<![\d/])(\d\d?)/(\d\d?)(?(1)(?!\d)|(?![\d/]))", re.I)
# A messenger's time stamp, and the last line of the reply that `swap` writes.
_NOT_CARDS = re.compile(
    r"^\W?\[[\d/.,:\sAPM]{8,30}\][^:]{1,60}:|(?:complète t|completes your)\w* famil[^.]*"
)


class ListTooLong(FamillesError):
    pass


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


def read_list(text: str, *, chatter: bool = False, under: Section = Section.OWNED) -> TypedList:
    """With `chatter`, as in a friend's message, any words may stand apart from the numbers."""
    refuse_long_list(text)
    lines = headings.respelt(unicodedata.normalize("NFC", text)).splitlines()
    refuse_two_columns(lines)
    reader = _Reader(chatter, under)
    for place, line in enumerate(with_boxes(lines), 1):
        try:
            reader.read(_NOT_CARDS.sub("", line) if chatter else line)
        except NotUnderstood as error:
            error.line = place if len(lines) > 1 else None
            raise
    return reader.result()


def refuse_long_list(text: str) -> None:
    if len(text) > MAX_LIST_BYTES or len(text.encode(errors="replace")) > MAX_LIST_BYTES:
        raise ListTooLong


def refuse_two_columns(lines: list[str]) -> None:
    """Cards beside their counts, or a numbered list, would be read as twice as many cards."""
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
    chatter: bool
    section: Section
    unclear_heading: str = ""  # no number can be read under it
    cards_in_section: bool = False
    hyphens_separate: bool = False  # the line before was a list such as 1-5-9
    # Ranges are spelt out only at the end, so that a megabyte of `1-72` stays quick.
    ranges: Counter[tuple[Section, int, int]] = field(default_factory=Counter)
    sections: set[Section] = field(default_factory=set)
    large_counts: dict[str, None] = field(default_factory=dict)
    line: str = ""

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
        kinds = "".join(token.kind for token in tokens)
        if NUMBER in kinds and (fraction := _OUT_OF_72.search(line)):
            self._refuse_fraction(tokens, fraction)
        self._refuse_dates()
        if self.hyphens_separate and kinds == "n-n":
            raise self._refusal(Ambiguity.RANGE_OR_CARDS, tokens)
        self.hyphens_separate = re.fullmatch(r"n(?:-n){2,}-?", kinds) is not None
        at, headed = 0, False
        for chain in _CHAIN.finditer(kinds):
            headed |= self._gap(tokens, at, chain.start(), headed)
            self._chain(tokens[chain.start() : chain.end()])
            at = chain.end()
        self._gap(tokens, at, len(tokens), headed)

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
        """Lists go upwards, so `25/12` is likelier a date than two cards; so is « le 3/05 »."""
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

    def _gap(self, tokens: list[Token], start: int, end: int, headed: bool) -> bool:
        """What stands between two numbers, or before the first. True if it holds a heading."""
        gap = tokens[start:end]
        kinds = "".join(token.kind for token in gap)
        if not kinds.strip(","):
            return False
        around = tokens[max(0, start - 1) : end + 1]
        after_card, before_card = start > 0, end < len(tokens)
        if self._dangles(kinds, around, after_card, before_card):
            raise self._refusal(Ambiguity.COUNT if COUNT in kinds else Ambiguity.WORD, around)
        if WORD not in kinds:
            return False
        pieces = [gap[part.start() : part.end()] for part in re.finditer(r"[^:]+:?", kinds)]
        met = [self._words(piece, before_card and piece is pieces[-1]) for piece in pieces]
        if after_card and not _may_follow_a_card(gap, any(met), headed, before_card, self.chatter):
            raise self._refusal(Ambiguity.HEADING, around)
        return any(met)

    def _dangles(self, kinds: str, around: list[Token], after: bool, before: bool) -> bool:
        """A sign that has lost its number, as in `-5`, `5-`, `1 à`, `x2` and `12 : 3`."""
        if before and kinds[-1] in "-=" and around[-2].end == around[-1].start:
            return True
        if after and kinds in ("-", "="):
            return not re.search(rf"\d\W+\d+\s?{re.escape(around[-1].value)}\s*$", self.line)
        return (after and kinds[0] in (COLON, TO)) or bool(re.search(r"(?<!w)x", kinds))

    def _words(self, piece: list[Token], before_card: bool) -> bool:
        """Words up to a colon. True if they open a section."""
        words = [token for token in piece if token.kind == WORD]
        if not words:
            return False
        titled = piece[-1].kind == COLON
        unknown = _unknown_words(words, may_name=titled or not before_card)
        if unknown and not self.chatter:
            raise self._refusal(Ambiguity.WORD, unknown[:1])
        heading = headings.read_heading([word.value for word in words])
        if isinstance(heading, Section) and before_card and not titled:
            # In « je te propose un rdv le 12 », the number is not the heading's.
            said = [word for word in words if headings.read_heading([word.value]) is heading]
            if unknown and (not said or unknown[-1].start > said[-1].start):
                heading = Heading.UNCLEAR
        if isinstance(heading, Section):
            self.section, self.unclear_heading, self.cards_in_section = heading, "", False
            self.sections.add(heading)
            return True
        ends_missing = titled and self.section is Section.MISSING and self.cards_in_section
        if heading is Heading.UNCLEAR or ends_missing or (unknown and (titled or before_card)):
            self.unclear_heading = self.line[words[0].start : piece[-1].end]
        return False


def _unknown_words(words: list[Token], may_name: bool) -> list[Token]:
    """A heading may name its owner: « cartes de Léa », "Tom's spares"."""
    values = ["", *(word.value for word in words), ""]
    return [
        word
        for before, word, after in zip(values, words, values[2:], strict=False)
        if not headings.is_known(word.value)
        and not (may_name and (before in headings.BEFORE_NAME or after == "s"))
    ]


def _may_follow_a_card(
    gap: list[Token], is_heading: bool, headed: bool, before_card: bool, chatter: bool
) -> bool:
    """In « 3 doubles » and « 12 manquante » the words speak of the number before them."""
    apart = gap[0].kind != WORD
    if is_heading:
        opens_list = before_card or any(token.kind == COLON for token in gap)
        return opens_list and (apart or headed)
    words = [token.value for token in gap if token.kind == WORD]
    if before_card:
        return apart or headings.MARKS.issuperset(words)
    return not headings.note_changes_the_count(words) and (
        apart or words[0] in headings.COURTESIES or (chatter and not words[0].isalpha())
    )

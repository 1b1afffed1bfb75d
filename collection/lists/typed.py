"""Lists of cards as collectors write them. Whatever could be read in two ways is refused."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from collection.core.cards import CARDS, Holdings, cards_in_words
from collection.core.errors import FamillesError
from collection.core.language import N_, _, ngettext
from collection.core.text import fold, number, quoted
from collection.lists import words
from collection.lists.tokens import (
    COLON,
    COUNT,
    DASH,
    NOTE,
    NUMBER,
    SEPARATOR,
    SIGN,
    TO,
    WORD,
    Ambiguity,
    NotUnderstood,
    Token,
    plain_text,
    tokenise,
)
from collection.lists.words import Heading, Section

MAX_LIST_BYTES = 1024 * 1024
LARGEST_SURE_COUNT = 9
TICKED, UNTICKED = "☑", "☐"
SPACED_DASH = "="  # a kind of token: `4 - 9` is not `4-9`
_DECORATION = '*_#"«»“”`{}\ufe0e\ufe0f'
_BARE_NUMBERS = {str(card): card for card in CARDS}
_BEFORE_BOX = re.compile(f"(?=[{TICKED}{UNTICKED}]\\d)")
_CHAIN = re.compile(r"nx?(?:[-=t]nx?)*")
_LAST_DASH = re.compile(r"n[-=,]?n[-=]$")  # `1-5-9-`
_OUT_OF_72 = re.compile(r"(?<![\d/])\d+\s?/\s?72(?![\d/])")
_PAIR = re.compile(r"\s*(\d{1,4})(\s*[,;.]\s*|\s+)(\d{1,4})\s*")
_DATE = re.compile(r"(\b(?:le|du|on) )?(?<![\d/])(\d\d?)/(\d\d?)(?(1)(?!\d)|(?![\d/]))", re.I)
_UNCLEAR = {
    r"(?<![\d.])\d++\.\d++(?!\.\d)": Ambiguity.DECIMAL,
    r"(?<!\d)\d++x +\d": Ambiguity.COUNT,  # `3x 5` may be three of card 5
    rf"(?<![^\W\d])(?!(?:x|et|l[ae]|{words.CARD_PREFIX}|and|{words.RANGE_WORDS})\d)[^\W\d_]++\d": (
        Ambiguity.WORD  # `l3` may be 13
    ),
    r"\[[ x]?\]|(?<=\d) ?[(\[](?! *[x*]? *\d)[^()\[\]\d]*+\d[^()\[\]]*+[)\]]": Ambiguity.NOTE,
}
# In kinds of tokens: `12 :` and `12 à`, a last `12-`, and a count that follows no heading.
_LOOSE_SIGN = re.compile(r"^n[:t]|^n[-=]$|(?<!w)x")
# The parts of a checklist.
_YES = r"[☑☒🗹🗸✅✔✓]|\[[xX✓]\]"
_NO = r"[☐⬜◻□🔲❌❎✗✘✖]|\[ ?\]"
_ITEM = r"\d+(?:[-–]\d+)*(?: ?[x×*] ?\d+| ?\([^()]*\))?"
_PART = re.compile(
    rf"(?P<v>{_YES})|(?P<o>{_NO})|(?P<n>{_ITEM})|(?i:n°|et\b|and\b|la\b|carte\b|card\b)"
    r"|[\s,;#•*|\ufe0f]|[-–](?!\d)|(?P<other>.)"
)
_ANY_MARK = re.compile(f"{_YES}|{_NO}")
_BOX = re.compile(r"[☑☒🗹☐⬜◻□🔲\[]")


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


def read_list(
    text: str, *, under: Section = Section.OWNED, names: Mapping[int, str] | None = None
) -> TypedList:
    """Return the cards of a list, by heading.

    Cards before the first heading go `under` that section. A card may be given by its name.
    """
    if len(text) > MAX_LIST_BYTES or len(text.encode(errors="replace")) > MAX_LIST_BYTES:
        raise ListTooLong
    text = unicodedata.normalize("NFC", text)
    lines = words.respelt(_with_numbers(text, names) if names else text).splitlines()
    refuse_two_columns(lines)
    reader = _Reader(under)
    for place, line in enumerate(with_boxes(lines), 1):
        try:
            reader.read(line)
        except NotUnderstood as error:
            error.line = place if len(lines) > 1 else None
            raise
    return reader.result()


def _with_numbers(text: str, names: Mapping[int, str]) -> str:
    """Return the text with each card's name replaced by its number."""
    cards_named: dict[str, list[int]] = {}
    for card, name in sorted(names.items()):
        # A name such as "12" or « Doubles » already means something else in a list.
        if not all(map(words.is_known, re.findall(r"[^\W\d_]+", fold(name)))):
            cards_named.setdefault(_name_key(name), []).append(card)
    if not cards_named:
        return text
    any_name = "|".join(
        "[ -]*".join(map(re.escape, key)) for key in sorted(cards_named, key=len, reverse=True)
    )
    pattern = (
        r"\([^()]*\)|\b(?:de|d|of|for|pour) [^:\n\d,]{1,40}:"  # a note, or whose list it is
        rf"|(?:(?<![\w-])(?P<number>\d\d?)(?P<joint> ?[-:] ?| ))?(?<!\w)(?P<name>{any_name})"
        r"(?:(?P<counted>(?= ?[x*(] ?x?\d))|(?!\w))"
    )
    parts, end = [], 0
    for found in re.finditer(pattern, _unaccented(text)):
        if found["name"]:
            cards = cards_named[_name_key(found["name"])]
            parts += [text[end : found.start()], _named_card(text, found, cards)]
            end = found.end()
    return "".join(parts) + text[end:]


def _unaccented(text: str) -> str:
    return plain_text(text).replace("é", "e").replace("à", "a")


def _name_key(name: str) -> str:
    return re.sub("[ -]", "", _unaccented(name))


def _named_card(text: str, found: re.Match[str], cards: list[int]) -> str:
    """Return the numbers to read in place of a name and of the number just before it."""
    written, before = text[slice(*found.span())], int(found["number"] or 0)
    comma = "," if found["counted"] is None else ""
    if before in cards:  # `12 Yoda` is one card
        return f"{before}{comma}"
    if len(cards) > 1:
        message = _("Cards {cards} are all named {name}. Type the number.")
        name = quoted(text[slice(*found.span("name"))])
        raise FamillesError(message.format(cards=cards_in_words(cards), name=name))
    if found["number"] and (before <= LARGEST_SURE_COUNT or found["joint"] != " "):
        raise NotUnderstood(Ambiguity.COUNT, written)  # `2 Yoda` may be two copies
    return f"{found['number'] or ''}, {cards[0]}{comma}"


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


def has_boxes(text: str) -> bool:
    return bool(re.search(r"[☑☐]|\[[ x]\]", text))


def with_boxes(lines: Sequence[str]) -> list[str]:
    """The same lines, with ☑ or ☐ before each card of a checklist, however it was marked."""
    if not any(map(_ANY_MARK.search, lines)):
        return list(lines)
    boxed: list[str] = []
    for _heading, block in groupby(
        map(_Line, lines), lambda line: bool(line.heading or line.wordy)
    ):
        parsed = list(block)
        is_checklist = any(line.ticks and any(line.ticks) for line in parsed)
        boxed += (line.boxed(is_checklist) for line in parsed)
    return boxed


class _Line:
    def __init__(self, text: str) -> None:
        self.text = text
        self.heading, colon, cards = text.rpartition(":")
        self.heading += colon
        parts = [part for part in _PART.finditer(cards) if part.lastgroup]
        self.items = [part[0] for part in parts if part.lastgroup == "n"]
        self.wordy = any(part.lastgroup == "other" for part in parts)
        self.kinds = "".join(part.lastgroup or "" for part in parts)
        self.ticks = None if self.wordy else _ticks(self.kinds, bool(_BOX.search(cards)))

    def boxed(self, is_checklist: bool) -> str:
        bare = is_checklist and not self.heading and set(self.kinds) == {"n"}
        ticks = [False] * len(self.items) if bare else self.ticks
        if not ticks:
            return self.text
        boxes = (TICKED if tick else UNTICKED for tick in ticks)
        return self.heading + "".join(map("{}{} ".format, boxes, self.items))


def _ticks(kinds: str, boxes: bool) -> list[bool] | None:
    """For each card `n` of a line, whether it has a tick `v` rather than a cross `o` or nothing.

    None where the marks are no checklist's: `✅ 8 9` is a heading, and `12 ❌ 13` is unclear.
    """
    if re.fullmatch("n+v", kinds):
        return [True] * kinds.count("n")
    if (
        re.fullmatch("(?:[vo]n+)+", kinds)
        and (boxes or {*"vo"} <= {*kinds})
        and "o" * boxes in kinds
    ):
        return [group[0] == "v" for group in re.findall("[vo]n+", kinds) for _card in group[1:]]
    if re.fullmatch("vn+", kinds) and boxes:
        return [True] * kinds.count("n")
    if (
        re.fullmatch("(?:[vo]?n)+", kinds)
        and kinds[0] != "n"
        and not re.fullmatch("[vo]nn+", kinds)
    ):
        return [card == "vn" for card in re.findall("[vo]?n", kinds)]
    if re.fullmatch("(?:n[vo])+|(?:nv?)+", kinds) and set(kinds) != {"n"}:
        return [card == "nv" for card in re.findall("n[vo]?", kinds)]
    return None


def _refusal(ambiguity: Ambiguity, line: str, start: int, end: int) -> NotUnderstood:
    """Return the error for a part of a line. It quotes whole words: `l3`, not `l`."""
    before = re.split(r"[\s,;]", line[max(0, start - 30) : start])[-1]
    after = re.split(r"[\s,;]", line[end : end + 30])[0]
    return NotUnderstood(ambiguity, before + line[start:end] + after)


def _kinds(tokens: list[Token]) -> str:
    return "".join(token.kind for token in tokens)


def _tokens(line: str) -> list[Token]:
    """Return the tokens that matter, and refuse any that could be read in two ways."""
    # An album's name may hold digits: « doubles de « R2 » ».
    plain = re.sub(
        r"(\b(?:de|of|for|pour) )(«[^«»]*»|“[^“”]*”)",
        lambda found: found[1] + "z" * len(found[2]),
        plain_text(line),
    )
    for pattern, ambiguity in _UNCLEAR.items():
        if found := re.search(pattern, plain):
            raise _refusal(ambiguity, line, *found.span())
    tokens: list[Token] = []
    for token in tokenise(plain, 0, len(plain)):
        previous = tokens[-1].kind if tokens else ""
        if token.kind == NOTE:
            tokens += _note(line, token, is_after_number=previous in (NUMBER, COUNT))
        elif kind := _kind(plain, token, previous):
            tokens.append(token._replace(kind=kind, value=fold(token.value)))
    return tokens


def _kind(plain: str, token: Token, previous: str) -> str | None:
    """Return what a token is after a `previous` kind, or None if it can be passed over."""
    kind, value, start, end = token
    is_after_number = previous in (NUMBER, COUNT)
    if kind == COUNT and not previous and plain[start] == "[":
        return NUMBER
    if kind == DASH and " " in plain[max(0, start - 1) : end + 1]:
        return SPACED_DASH
    if (kind == TO and not is_after_number) or value in ("et", "and", "puis", "then"):
        return SEPARATOR
    if re.fullmatch(words.RANGE_WORDS, value) and (is_after_number or previous == TO):
        return TO if is_after_number else None
    if value in words.ARTICLES and previous in (TO, DASH):
        return None  # « de la 1 à la 6 »
    if kind != SIGN:
        return kind
    if words.is_known(value):  # a cross or a tick may be a heading
        is_tick = is_after_number and words.read_heading([value]) is Section.OWNED
        return None if is_tick else WORD
    is_symbol = unicodedata.category(value) in ("So", "Sk", "Cf") and value not in "☐⬜◻□🔲"
    opens_list = value in "([" and previous in ("", COLON, SEPARATOR)
    closes_list = value in ")]" and re.search(
        r"[(\[][^()\[\]]*$", plain[max(0, start - 999) : start]
    )
    return None if is_symbol or opens_list or closes_list or value in _DECORATION else WORD


def _note(line: str, note: Token, *, is_after_number: bool) -> list[Token]:
    """Refuse a card's note that may change its count. Before a card, such words are a heading."""
    said = re.findall(r"[^\W\d]+|[^\w\s,.!-]", fold(note.value))
    if is_after_number and ("?" in said or words.note_changes_the_count(said)):
        raise _refusal(Ambiguity.NOTE, line, note.start, note.end)
    telling = [word for word in said if words.note_changes_the_count([word])]
    return [note._replace(kind=WORD, value=word) for word in telling]


@dataclass(frozen=True)
class Phrase:
    """The words of a gap, up to a colon."""

    tokens: list[Token]
    touches_card: bool  # the next card follows it with no colon between

    @property
    def words(self) -> list[Token]:
        return [token for token in self.tokens if token.kind == WORD]

    @property
    def is_title(self) -> bool:
        return self.tokens[-1].kind == COLON

    @property
    def unknown_words(self) -> list[Token]:
        """The words that are no heading's, names aside: « cartes de Léa : », "Tom's spares"."""
        values = ["", *(word.value for word in self.words), ""]
        return [
            word
            for before, word, after in zip(values, self.words, values[2:], strict=False)
            if not words.is_known(word.value)
            and (self.touches_card or not (before in words.BEFORE_NAME or after == "s"))
        ]


@dataclass(frozen=True)
class Gap:
    """The tokens between two cards, or between a card and an end of its line."""

    previous: list[Token]  # the last token of the card before, if there is one
    tokens: list[Token]
    following: list[Token]  # the first token of the next

    @property
    def with_cards(self) -> list[Token]:
        return self.previous + self.tokens + self.following

    @property
    def has_loose_sign(self) -> bool:
        """Whether a sign has lost its number, as in `-5`, `5-`, `1 à`, `x2` and `12 : 3`."""
        last = self.tokens[-1]
        touches_card = any(last.end == card.start for card in self.following)
        shape = NUMBER * len(self.previous) + _kinds(self.tokens) + _kinds(self.following)
        is_minus = touches_card and last.kind in (DASH, SPACED_DASH)
        return is_minus or bool(_LOOSE_SIGN.search(shape))

    @property
    def phrases(self) -> list[Phrase]:
        kinds = _kinds(self.tokens)
        found = [part.span() for part in re.finditer(r"[^:]+:?", kinds) if WORD in part[0]]
        return [
            Phrase(self.tokens[start:end], bool(self.following) and COLON not in kinds[start:])
            for start, end in found
        ]

    def speaks_of_previous(self, *, is_heading: bool, line_has_heading: bool) -> bool:
        """Whether its words may bear on the card before them: « 3 doubles », « 12 manquante »."""
        if not self.previous:
            return False
        apart = self.tokens[0].kind != WORD
        said = [token.value for token in self.tokens if token.kind == WORD]
        if is_heading:
            opens_list = self.following or COLON in _kinds(self.tokens)
            return not (opens_list and (apart or line_has_heading))
        if self.following:
            return not (apart or words.ARTICLES.issuperset(said))
        is_farewell = apart or said[0] in words.COURTESIES
        return words.note_changes_the_count(said) or not is_farewell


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
        tokens = _tokens(line)
        kinds = _kinds(tokens)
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
        return _refusal(ambiguity, self.line, tokens[0].start, tokens[-1].end)

    def _refuse_fraction(self, tokens: list[Token], first: re.Match[str]) -> None:
        starts = {token.start for token in tokens if token.kind == NUMBER}
        for fraction in _OUT_OF_72.finditer(self.line, first.start()):
            if fraction.start() in starts:  # and not a heading's total, as in « (31/72) »
                raise _refusal(Ambiguity.OUT_OF_72, self.line, *fraction.span())

    def _refuse_dates(self) -> None:
        """Refuse `25/12` and « le 3/05 »: lists go upwards, so these are likelier dates."""
        for date in _DATE.finditer(self.line):
            day, month = int(date[2]), int(date[3])
            if day <= 31 and month <= 12 and (date[1] or day > month):
                raise _refusal(Ambiguity.DATE, self.line, *date.span())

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
        if first == last or chain[1].kind not in (DASH, TO):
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
            cause = Ambiguity.COUNT if COUNT in _kinds(gap.tokens) else Ambiguity.WORD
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
        heading = words.read_heading([word.value for word in phrase.words])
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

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
from collection.lists.tokens import Ambiguity, Kind, NotUnderstood, Token, plain_text, tokenise
from collection.lists.words import Heading, Section

MAX_LIST_BYTES = 1024 * 1024
LARGEST_SURE_COUNT = 9
TICKED, UNTICKED = "☑", "☐"
_DECORATION = '*_#"«»“”`{}\ufe0e\ufe0f'
_BARE_NUMBERS = {str(card): card for card in CARDS}
_BEFORE_BOX = re.compile(f"(?=[{TICKED}{UNTICKED}]\\d)")
_CHAIN = re.compile(r"nx?(?:[-=t]nx?)*")
_LAST_DASH = re.compile(r"n[-=,]?n[-=]$")  # `1-5-9-`
_PAIR = re.compile(r"\s*(\d{1,4})(\s*[,;.]\s*|\s+)(\d{1,4})\s*")
_DATE = re.compile(r"(\b(?:le|du|on) )?(?<![\d/])(\d\d?)/(\d\d?)(?(1)(?!\d)|(?![\d/]))", re.I)
_UNCLEAR = {
    r"[(\[][^()\[\]]*+(?![)\]])|(?:^|(?<=[)\]]))[^()\[\]]*+[)\]]": Ambiguity.WORD,  # a lone bracket
    r"(?<![\d/(])\d++ ?/ ?72(?![\d/])|\(\d++ ?/ ?72(?=[^\d/)])": Ambiguity.OUT_OF_72,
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
    """Refuse cards beside their counts, or a numbered list: half the numbers are no cards."""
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


def with_boxes(lines: Sequence[str]) -> list[str]:
    """Return the lines with ☑ or ☐ before each card of a checklist, however it was marked."""
    if not any(map(_ANY_MARK.search, lines)):
        return list(lines)
    boxed: list[str] = []
    for _is_prose, block in groupby(map(_Line, lines), lambda at: bool(at.heading or at.wordy)):
        parsed = list(block)
        is_checklist = any(line.ticks and any(line.ticks) for line in parsed)
        boxed += (line.boxed(is_checklist) for line in parsed)
    return boxed


class _Line:
    """One line of what may be a checklist."""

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


def _ticks(kinds: str, has_boxes: bool) -> list[bool] | None:
    """Return for each card `n` of a line whether it has a tick `v`, and not a cross `o` or nothing.

    Return None if the line is no checklist: `✅ 8 9` is a heading, and `12 ❌ 13` is unclear.
    """
    if re.fullmatch("n+v", kinds) or (has_boxes and re.fullmatch("vn+", kinds)):
        return [True] * kinds.count("n")
    if re.fullmatch("(?:[vo]n+)+", kinds) and "o" in kinds and (has_boxes or "v" in kinds):
        return [group[0] == "v" for group in re.findall("[vo]n+", kinds) for _card in group[1:]]
    if re.fullmatch("(?![vo]nn+$)[vo]n(?:[vo]?n)*", kinds):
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
    for date in _DATE.finditer(line):  # lists go upwards, so `25/12` is likelier a date
        day, month = int(date[2]), int(date[3])
        if day <= 31 and month <= 12 and (date[1] or day > month):
            raise _refusal(Ambiguity.DATE, line, *date.span())
    tokens: list[Token] = []
    for token in tokenise(plain, 0, len(plain)):
        previous = tokens[-1].kind if tokens else ""
        if token.kind == Kind.NOTE:
            tokens += _note(line, token, is_after_number=previous in (Kind.NUMBER, Kind.COUNT))
        elif kind := _kind(plain, token, previous):
            tokens.append(token._replace(kind=kind, value=fold(token.value)))
    return tokens


def _kind(plain: str, token: Token, previous: str) -> Kind | None:
    """Return what a token is after a `previous` kind, or None if it can be passed over."""
    kind, value, start, _end = token
    is_after_number = previous in (Kind.NUMBER, Kind.COUNT)
    if kind == Kind.COUNT and not previous and plain[start] == "[":
        return Kind.NUMBER
    if (kind == Kind.TO and not is_after_number) or value in ("et", "and", "puis", "then"):
        return Kind.SEPARATOR
    if re.fullmatch(words.RANGE_WORDS, value) and (is_after_number or previous == Kind.TO):
        return Kind.TO if is_after_number else None
    if value in words.ARTICLES and previous in (Kind.TO, Kind.DASH):
        return None  # « de la 1 à la 6 »
    if kind != Kind.SIGN:
        return kind
    if words.is_known(value):  # a cross or a tick may be a heading
        is_tick = is_after_number and words.read_heading([value]) is Section.OWNED
        return None if is_tick else Kind.WORD
    is_symbol = unicodedata.category(value) in ("So", "Sk", "Cf") and value not in "☐⬜◻□🔲"
    if value in "()[]":  # round a list: `[1, 2]`
        return None if value in ")]" or previous in ("", Kind.COLON, Kind.SEPARATOR) else Kind.WORD
    return None if is_symbol or value in _DECORATION else Kind.WORD


def _note(line: str, note: Token, *, is_after_number: bool) -> list[Token]:
    """Refuse a card's note that may change its count. Before a card, such words are a heading."""
    said = re.findall(r"[^\W\d]+|[^\w\s,.!-]", fold(note.value))
    if is_after_number and ("?" in said or words.note_changes_the_count(said)):
        raise _refusal(Ambiguity.NOTE, line, note.start, note.end)
    telling = [word for word in said if words.note_changes_the_count([word])]
    return [note._replace(kind=Kind.WORD, value=word) for word in telling]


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
        """Read one line. A card after an empty box is missing, whatever the heading."""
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
        """Read a line of plain numbers, ten times as fast. Return False for any other line."""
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

    def _chain(self, chain: list[Token]) -> None:
        """Read numbers joined by dashes or « à »: two make a range, three or more a list."""
        if self.unclear_heading:
            raise NotUnderstood(Ambiguity.HEADING, self.unclear_heading)
        self.cards_in_section = True
        cards = [self._card(token) for token in chain if token.kind == Kind.NUMBER]
        joints = {token.kind for token in chain} - {Kind.NUMBER, Kind.COUNT}
        if len(joints) > 1 or (len(cards) > 2 and Kind.TO in joints):
            raise self._refusal(Ambiguity.RANGE_OR_CARDS, chain)
        if len(cards) == 2 and (chain[1].kind != Kind.COUNT or Kind.TO in joints):
            self._range(chain, *cards)
            return
        for at, token in enumerate(chain):
            if token.kind == Kind.NUMBER:
                card = self._card(token)
                self.ranges[self.section, card, card] += self._count(chain[at : at + 2])

    def _range(self, chain: list[Token], first: int, last: int) -> None:
        if len(chain) > 3:
            raise self._refusal(Ambiguity.COUNT, chain)
        if first == last or chain[1].kind not in (Kind.DASH, Kind.TO):
            raise self._refusal(Ambiguity.RANGE_OR_CARDS, chain)
        if first > last:
            raise self._refusal(Ambiguity.BACKWARDS, chain)
        self.ranges[self.section, first, last] += 1

    def _card(self, token: Token) -> int:
        if len(token.value) > 6 or int(token.value) not in CARDS:
            raise self._refusal(Ambiguity.NOT_A_CARD, [token])
        return int(token.value)

    def _count(self, item: list[Token]) -> int:
        if item[-1].kind != Kind.COUNT:
            return 1
        if len(item[-1].value) > 20 or not (count := int(item[-1].value)):
            raise self._refusal(Ambiguity.COUNT, item)
        if count > LARGEST_SURE_COUNT:
            self.large_counts[self.line[item[0].start : item[-1].end]] = None
        return count

    def _gap(self, tokens: list[Token], start: int, end: int) -> None:
        """Read what stands between two cards, or between a card and an end of its line."""
        gap, with_cards = tokens[start:end], tokens[max(0, start - 1) : end + 1]
        kinds, follows_card, precedes_card = _kinds(gap), start > 0, end < len(tokens)
        if not kinds.strip(Kind.SEPARATOR):
            return
        is_minus = precedes_card and kinds[-1] in "-=" and gap[-1].end == tokens[end].start
        if is_minus or _LOOSE_SIGN.search("n" * follows_card + kinds + "n" * precedes_card):
            cause = Ambiguity.COUNT if Kind.COUNT in kinds else Ambiguity.WORD
            raise self._refusal(cause, with_cards)
        if not (said := [token.value for token in gap if token.kind == Kind.WORD]):
            return
        opens_section = False
        for phrase in re.finditer(r"[^:]*w[^:]*:?", kinds):
            touches_card = precedes_card and Kind.COLON not in kinds[phrase.start() :]
            opens_section |= self._heading(gap[slice(*phrase.span())], touches_card)
        # The words must not bear on the card before them, as in « 3 doubles », « 12 manquante ».
        is_apart = kinds[0] != Kind.WORD
        if opens_section:
            is_clear = (precedes_card or ":" in kinds) and (is_apart or self.line_has_heading)
        elif precedes_card:
            is_clear = is_apart or words.ARTICLES.issuperset(said)
        else:
            is_farewell = is_apart or said[0] in words.COURTESIES
            is_clear = is_farewell and not words.note_changes_the_count(said)
        if follows_card and not is_clear:
            raise self._refusal(Ambiguity.HEADING, with_cards)
        self.line_has_heading |= opens_section

    def _heading(self, phrase: list[Token], touches_card: bool) -> bool:
        """Open the section that some words name, and return True if they name one."""
        spelt = [token for token in phrase if token.kind == Kind.WORD]
        said = [token.value for token in spelt]
        for before, word, after in zip(["", *said], spelt, [*said[1:], ""], strict=False):
            is_name = before in words.BEFORE_NAME or after == "s"  # « de Léa : », "Tom's"
            if not words.is_known(word.value) and (touches_card or not is_name):
                raise self._refusal(Ambiguity.WORD, [word])
        if isinstance(heading := words.read_heading(said), Section):
            self.section, self.unclear_heading, self.cards_in_section = heading, "", False
            self.sections.add(heading)
            return True
        # After missing cards, « Cartes : » may head more of them, or those that are owned.
        follows_missing = self.section is Section.MISSING and self.cards_in_section
        if heading is Heading.UNCLEAR or (follows_missing and phrase[-1].kind == Kind.COLON):
            self.unclear_heading = self.line[spelt[0].start : phrase[-1].end]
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

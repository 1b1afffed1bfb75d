"""One line of a typed list, cut into tokens. A token's kind is one character, for regexes."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from collection.cards.errors import FamillesError
from collection.cards.lists import headings
from collection.cards.names import fold

NUMBER, WORD, SEPARATOR, COLON = "n", "w", ",", ":"
TIGHT_DASH, SPACED_DASH, TO = "-", "=", "t"
COUNT = "x"  # x2, (2), (2 fois); after a heading, its total


class Ambiguity(Enum):
    WORD = auto()
    NOT_A_CARD = auto()
    BACKWARDS = auto()
    RANGE_OR_CARDS = auto()
    OUT_OF_72 = auto()
    DECIMAL = auto()
    DATE = auto()
    COUNT = auto()
    NOTE = auto()
    HEADING = auto()
    TABLE = auto()
    WHICH_LIST = auto()
    TWO_PEOPLE = auto()
    OTHER_COLLECTION = auto()


@dataclass(eq=False)
class NotUnderstood(FamillesError):
    ambiguity: Ambiguity
    text: str
    line: int | None = None  # where the list has several


class Token(NamedTuple):
    kind: str
    value: str  # digits, or a folded word
    start: int
    end: int


_DASHES = "-‐‑‒–—―−"
_UNIT = r"(?:[x×*]|fois|times|ex\.?|exemplaires?|cop(?:y|ies)|cartes?|cards?)"
_TOKEN = re.compile(
    rf"""
    (?P<space>\s+)
    | (?P<dotted>\d+(?:\.\d+)+)
    | (?P<number>\d+)
    | (?:[x×✕✖]\ufe0f?\s*|(?<=\d)\*|(?<=\d\s)\*\s)(?P<times>\d+)
    | [(\[]\s*(?:[x×*]\s*)?(?P<count>\d+)(?:/72)?\s*{_UNIT}?\s*[)\]]
    | [(\[](?P<note>[^()\[\]]*)[)\]]
    | (?P<quoted>«[^«»]*»|“[^“”]*”)
    | (?P<to>\.\.\.?|…|->|=>|[→➡➔⇒>])
    | (?P<dash>[{_DASHES}])
    | (?P<word>[^\W\d_]+)
    | (?P<separator>[,;&+|/.!·•，、])
    | (?P<colon>[:=：])
    | (?P<other>.)
    """,
    re.VERBOSE | re.IGNORECASE,
)
_COUNT_FIRST = re.compile(r"\d[xX×]\s")
_DIGIT = re.compile(r"\d")
_AND = ("et", "and", "puis", "then")
_TO = ("a", "au", "to", "through", "thru", "jusqu")
_DECORATION = "*_#\"'’‘«»“”`{}\ufe0e\ufe0f"


def refusal(ambiguity: Ambiguity, line: str, start: int, end: int) -> NotUnderstood:
    """The error for that part of a line. It quotes whole words: `l3`, not `l`."""
    before = re.split(r"[\s,;]", line[max(0, start - 30) : start])[-1]
    after = re.split(r"[\s,;]", line[end : end + 30])[0]
    return NotUnderstood(ambiguity, before + line[start:end] + after)


def kinds_of(tokens: list[Token]) -> str:
    return "".join(token.kind for token in tokens)


def tokenise(line: str) -> list[Token]:
    tokens: list[Token] = []
    _read(line, 0, len(line), tokens)
    return tokens


def _read(line: str, start: int, end: int, tokens: list[Token]) -> None:
    for match in _TOKEN.finditer(line, start, end):
        group = match.lastgroup or ""
        if group == "space":
            continue
        if _holds_cards(match, group, tokens):
            _read(line, match.start() + 1, match.end() - 1, tokens)
        else:
            previous = tokens[-1].kind if tokens else ""
            found = _kinds(line, match, group, previous)
            tokens += (Token(kind, value, *match.span()) for kind, value in found)


def _holds_cards(match: re.Match[str], group: str, tokens: list[Token]) -> bool:
    """Whether brackets or quotes hold a list, as `[1, 2]` does. « R2 » after « de » is a name."""
    if group == "quoted":
        return not tokens or tokens[-1].value not in headings.BEFORE_NAME
    if group == "count":
        return not tokens and match[0][0] == "["
    opens = not tokens or tokens[-1].kind in (COLON, SEPARATOR)
    return group == "note" and opens and any(map(str.isdecimal, match[0]))


def _kinds(line: str, match: re.Match[str], group: str, previous: str) -> Iterator[tuple[str, str]]:
    text = match[group]
    after_number = previous in (NUMBER, COUNT)
    if group == "number":
        yield NUMBER, text
    elif group in ("times", "count"):
        if group == "times" and _COUNT_FIRST.match(line, max(0, match.start() - 1)):
            raise refusal(Ambiguity.COUNT, line, *match.span())  # `3x 5` reads as three of card 5
        yield COUNT, text
    elif group == "dotted":
        if text.count(".") == 1:
            raise refusal(Ambiguity.DECIMAL, line, *match.span())
        yield from ((NUMBER, digits) for digits in text.split("."))
    elif group == "note":
        yield from _note(line, match, after_number)
    elif group == "dash":
        around = line[max(0, match.start() - 1) : match.end() + 1]
        yield (SPACED_DASH if any(map(str.isspace, around)) else TIGHT_DASH), text
    elif group == "to":
        yield (TO if after_number else SEPARATOR), text
    elif group in ("separator", "colon"):
        yield (SEPARATOR if group == "separator" else COLON), text
    elif (word := fold(text)) in _AND:
        yield SEPARATOR, word
    elif word in _TO and (after_number or previous == TO):
        yield from [] if previous == TO else [(TO, word)]
    elif word in headings.MARKS and previous in (TO, TIGHT_DASH):
        return  # « de la 1 à la 6 »
    elif group == "word" and word not in headings.MARKS and _DIGIT.match(line, match.end()):
        raise refusal(Ambiguity.WORD, line, *match.span())  # `l3` may be 13
    elif group != "other" or not _is_decoration(text, after_number):
        yield WORD, word


def _note(line: str, match: re.Match[str], after_number: bool) -> Iterator[tuple[str, str]]:
    words = re.findall(r"\d+|[^\W\d]+|[^\w\s,.'!-]", fold(match["note"]))
    if any(word.isdecimal() for word in words):
        raise refusal(Ambiguity.NOTE, line, *match.span())
    if match[0].lower() in ("[ ]", "[]", "[x]"):
        raise refusal(Ambiguity.NOTE, line, *match.span())
    if not after_number:
        yield from ((WORD, word) for word in words if headings.note_changes_the_count([word]))
    elif "?" in words or headings.note_changes_the_count(words):
        raise refusal(Ambiguity.NOTE, line, *match.span())


def _is_decoration(character: str, after_number: bool) -> bool:
    """Whether it is a bold mark, an emoji or invisible. A cross or a tick may be a heading."""
    if character in "☐⬜◻□🔲":
        return False
    if headings.is_known(character):
        return after_number and headings.read_heading([character]) is headings.Section.OWNED
    return character in _DECORATION or unicodedata.category(character) in ("So", "Sk", "Cf")

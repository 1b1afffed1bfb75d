"""One line of a typed list, cut into tokens. A token's kind is one character, for regexes."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from collection.core.errors import FamillesError
from collection.core.language import N_, _
from collection.core.text import fold, quoted
from collection.lists import words

NUMBER, WORD, SEPARATOR, COLON = "n", "w", ",", ":"
TIGHT_DASH, SPACED_DASH, TO = "-", "=", "t"
COUNT = "x"  # x2, (2), (2 fois); after a heading, its total


class Ambiguity(Enum):
    """Why a list cannot be read, as the message that says so."""

    WORD = N_("{text} is not understood. Keep only card numbers, such as 7, 10-12, 31x2.")
    NOT_A_CARD = N_("There is no card {text}: cards go from 1 to 72.")
    BACKWARDS = N_(
        "{text} runs backwards. Put the smaller number first, or a comma between two cards."
    )
    RANGE_OR_CARDS = N_(
        "Is {text} a range, or separate cards? Put “to” in a range, and commas between cards."
    )
    OUT_OF_72 = N_(
        "Is {text} one card out of 72, or two cards? Leave out /72, or put a comma between them."
    )
    DECIMAL = N_("{text} is not a card number. Put a comma and a space between two cards.")
    DATE = N_("Is {text} a date? Delete it, or put a comma between two cards.")
    COUNT = N_(
        "The count in {text} is unclear. Write one card, then its copies: 12x3 is three of card 12."
    )
    NOTE = N_("The note {text} may change what is owned. Leave it out, or leave the card out.")
    HEADING = N_(
        "{text} is unclear. Begin a line with a heading such as Spares: or Missing:, "
        "then give card numbers alone. Delete what is not about cards."
    )
    TABLE = N_(
        "Lines such as {text} look like two columns of a table. Write 12x3 for three of card 12, "
        "put the cards on one line, or import the file."
    )
    WHICH_LIST = N_(
        "In {text}, it is unclear which cards are spare and which are missing. Delete it, "
        "or put its cards after Spares: or Missing:."
    )
    TWO_PEOPLE = N_(
        "From {text} on, the lists seem to be someone else's, or a second version. "
        "Keep one friend's latest lists."
    )
    OTHER_COLLECTION = N_(
        "The message names {text}, so some numbers may be of another collection. "
        "Delete that name, and any cards that go with it."
    )


@dataclass(eq=False)
class NotUnderstood(FamillesError):
    ambiguity: Ambiguity
    text: str
    line: int | None = None  # where the list has several

    @property
    def problem(self) -> str:
        return _(self.ambiguity.value).format(text=quoted(self.text))

    def __str__(self) -> str:
        problem = self.problem
        if self.line:
            problem = _("Line {line}: {problem}").format(line=self.line, problem=problem)
        return f"{problem} {_('Nothing was changed.')}"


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
_SIGNS = str.maketrans("’‘´'‐‑‒–—―−×✕№", "    -------xx#")


def plain_text(text: str) -> str:
    """Return the text in lower case, with plain signs and no accents but « é » and « à ».

    It has one character for each of the text's, so that an error can quote the original.
    """
    return "".join(map(_plain_character, text.translate(_SIGNS)))


@lru_cache(maxsize=1024)
def _plain_character(character: str) -> str:
    if character.isdecimal():
        return str(int(character))
    if character != "\n" and (character.isspace() or character < " "):
        return " "
    if not character.isalpha() or character.lower() in "éà":
        return character.lower()[0]
    return unicodedata.normalize("NFKD", character).lower()[0]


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
        return not tokens or tokens[-1].value not in words.BEFORE_NAME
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
    elif word in words.MARKS and previous in (TO, TIGHT_DASH):
        return  # « de la 1 à la 6 »
    elif group == "word" and word not in words.MARKS and _DIGIT.match(line, match.end()):
        raise refusal(Ambiguity.WORD, line, *match.span())  # `l3` may be 13
    elif group != "other" or not _is_decoration(text, after_number):
        yield WORD, word


def _note(line: str, match: re.Match[str], after_number: bool) -> Iterator[tuple[str, str]]:
    said = re.findall(r"\d+|[^\W\d]+|[^\w\s,.'!-]", fold(match["note"]))
    if any(word.isdecimal() for word in said):
        raise refusal(Ambiguity.NOTE, line, *match.span())
    if match[0].lower() in ("[ ]", "[]", "[x]"):
        raise refusal(Ambiguity.NOTE, line, *match.span())
    if not after_number:
        yield from ((WORD, word) for word in said if words.note_changes_the_count([word]))
    elif "?" in said or words.note_changes_the_count(said):
        raise refusal(Ambiguity.NOTE, line, *match.span())


def _is_decoration(character: str, after_number: bool) -> bool:
    """Whether it is a bold mark, an emoji or invisible. A cross or a tick may be a heading."""
    if character in "☐⬜◻□🔲":
        return False
    if words.is_known(character):
        return after_number and words.read_heading([character]) is words.Section.OWNED
    return character in _DECORATION or unicodedata.category(character) in ("So", "Sk", "Cf")

"""The tokeniser of typed lists, table cells and messages, and what a heading's tokens mean."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, StrEnum
from functools import cache, lru_cache
from typing import NamedTuple

from collection.core.errors import FamillesError
from collection.core.language import N_, _
from collection.core.text import fold, quoted
from collection.lists import words
from collection.lists.words import Cue, Role, Section

_TOKEN = re.compile(
    rf"""
    (?P<number>\d+)
    | (?:[x✖]\ufe0f?[ ]*|(?<=\d)\*|(?<=\d[ ])\*[ ])(?P<times>\d+)
    | [(\[][ ]*(?:[x*][ ]*)?(?P<count>\d+)(?:/72)?[ ]*(?:{words.COPIES}|\*|car[td]e?s?)?[ ]*[)\]]
    | [(\[](?P<note>[^()\[\]\d\n]*)[)\]]
    | (?P<to>{words.RANGE_SIGNS}|>)
    | (?P<spaced_dash>(?<=[ ])-|-(?=[ ]))
    | (?P<dash>-)
    | (?P<word>[^\W\d_]+)
    | (?P<separator>[,;&+|/.!·•，、])
    | (?P<colon>[:=：])
    | (?P<sign>\S)
    """,
    re.VERBOSE,
)
_SIGNS = str.maketrans("’‘´'‐‑‒–—―−×✕№", "    -------xx#")
_CUES = [*words.SET_PHRASES, *words.WORDS, *words.SIGNS]
_LOOKAHEAD = 80  # how far past a word its pattern may look
_SLOT = r"(?:carte|card) (?:n |no |# )?(?:\d+|[a-c])|\d (?:e|ere|re|eme|st|nd|rd) car[td]e?"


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
    TOTALS = N_(
        "In {text}, the number may say how many cards, and not which. Ask for the list or, "
        "if it is a card, put # before it."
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


class Kind(StrEnum):
    """A token's kind. It is one character, so that a regex can match a row of tokens."""

    NUMBER, WORD, SIGN, NOTE = "n", "w", "s", "("
    SEPARATOR, COLON, TO, DASH, SPACED_DASH = ",", ":", "t", "-", "="
    COUNT = TIMES = "x"  # `(2 fois)` or `x2`; after a heading, its total


class Token(NamedTuple):
    kind: Kind
    value: str
    start: int
    end: int


class Word(NamedTuple):
    """A word, a set phrase or a sign of a message."""

    cue: Cue
    start: int
    end: int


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


def tokenise(plain: str, start: int, end: int) -> Iterator[Token]:
    """Yield the tokens of a plain text between two offsets."""
    for found in _TOKEN.finditer(plain, start, end):
        group = found.lastgroup or "sign"
        yield Token(Kind[group.upper()], found[group], *found.span())


def words_of(text: str) -> list[str]:
    """Return the words, numbers and signs of a heading, a note or a file's name."""
    gaps = r"[()\[\]_°º\ufe0f]|(?<=[a-z])(?=[A-Z])"
    plain = plain_text(re.sub(gaps, " ", words.respelt(text[:200])))
    tokens = tokenise(plain, 0, len(plain))
    return [fold(token.value) for token in tokens if token.kind in "wnxs"]


@lru_cache(maxsize=512)
def section_of(text: str) -> Section | None:
    """Return the list that a heading such as « Mes doubles » opens."""
    heading = words.read_heading(words_of(text))
    return heading if isinstance(heading, Section) else None


def changes_the_count(note: str) -> bool:
    """Return True for a cell such as « perdue », but not for a name that holds such a word."""
    said = [word for word in words_of(note) if word.isalpha()]
    others = [word for word in said if not words.note_changes_the_count([word])]
    return len(others) < len(said) and (all(map(words.is_known, others)) or note[0].islower())


@lru_cache(maxsize=512)
def heading_role(heading: str) -> Role | None:
    """Return the role that a column's heading gives it. Brackets count only as a last resort."""
    return _role(words_of(re.sub(r"[(\[].*", "", heading[:100]))) or _role(words_of(heading))


def _role(said: list[str]) -> Role | None:
    named = {word for word in said if word.isalnum() or word == "#"} - words.HEADING_FILLERS
    if len(said) > 7 and "?" not in said:  # a form's headings are questions
        return None
    if said[1:] == ["of", "cards"]:
        return Role.COUNT
    if named and named <= words.NUMBER_WORDS:
        return Role.CARD
    if re.fullmatch(_SLOT, " ".join(said)):  # « Carte 1 », beside « Carte 2 »
        return Role.LIST
    if said == ["first", "name"]:
        return Role.CHILD
    section = words.read_heading(said)
    if section in (Section.MISSING, Section.SPARE):
        return Role.MISSING if section is Section.MISSING else Role.DOUBLES
    role = next((role for role, known in words.COLUMN_WORDS.items() if named & known), None)
    role = role or (Role.TICK if section is Section.OWNED else None)
    cues = cues_of(" ".join(said))  # « En trop », « N'a pas », « Liste de souhaits »
    is_about_cards = role in (Role.COUNT, Role.TICK, Role.LIST) or Cue.WORD not in cues
    if is_about_cards and (cue := words.meaning(cues)) in words.SIDES:
        return Role.DOUBLES if cue is Cue.SPARE else Role.MISSING
    is_unclear = words.mentions_not_owned(said) or section is words.Heading.UNCLEAR
    is_qualified = re.search(f"{words.PURPOSE}|{words.PARTICIPLE}", " ".join(said))
    return None if is_unclear or (is_about_cards and is_qualified) else role


def states_a_purpose(label: str) -> bool:
    """Return True for a title such as « Cartes à rendre » or « Liste de Noël »."""
    said = words_of(label)
    has_purpose = words.is_wish_list(said) or re.search(words.PURPOSE, " ".join(said))
    return bool(has_purpose) and section_of(label) is not Section.SPARE


def has_unknown_words(title: str) -> bool:
    """Return True if a title says more than whose cards they are, and when they were listed."""
    found = re.findall(r"[^\W\d_]{2,}", words.respelt(title[:200]))
    said = (fold(word) for word in found if not word.istitle())  # a capital may mark a name
    return not all(word in words.TITLE_WORDS or words.is_known(word) for word in said)


def names_another_collection(label: str) -> bool:
    names = [found["ours"] for found in re.finditer(words.COLLECTIONS, fold(label[:200]))]
    return bool(names) and not any(names)


def named_section(label: str) -> Section | None:
    """Return the list that a file's name, a sheet's name or a title may say that its cards are."""
    said = words_of(label)
    cue = words.meaning(cues_of(" ".join(said)))
    is_wanted = cue is Cue.MISSING or "pas" in said or (cue is Cue.GONE and "cartes" in said[:1])
    if is_wanted or words.mentions_not_owned(said) or section_of(label) is Section.MISSING:
        return Section.MISSING
    return Section.SPARE if words.mentions_doubles(said) else None


def cues_of(plain: str, start: int = 0, end: int | None = None) -> list[Cue]:
    """Return what each word of a plain text tells, between two offsets."""
    return [word.cue for word in words_in(plain, start, len(plain) if end is None else end)]


def words_in(plain: str, start: int, end: int) -> Iterator[Word]:
    """Yield the words and signs of a message between two offsets, without the fillers."""
    if not plain[start:end].strip():
        return
    for found in _vocabulary().finditer(plain, start, end + _LOOKAHEAD):
        if found.start() >= end:
            return
        if (cue := _CUES[(found.lastindex or 0) - 1]) is not Cue.FILLER:
            yield Word(cue, *found.span())


@cache
def _vocabulary() -> re.Pattern[str]:
    """Return a pattern with a group for each of `_CUES`. It is slow to compile."""
    entries = [*words.SET_PHRASES.values(), *words.WORDS.values()]
    known = "|".join(f"({'|'.join(map(str.strip, each.strip().splitlines()))})" for each in entries)
    signs = "|".join(f"({each})" for each in words.SIGNS.values())
    return re.compile(rf"(?<![^\W\d])(?=[^\W\d])(?:{known})(?:(?<= )|(?![^\W\d]))|{signs}", re.M)

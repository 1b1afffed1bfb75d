"""What the words of a clause say of its cards."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from collection.lists.reading.vocabulary import SET_PHRASES, SIGNS, WORDS, Cue

_LOOKAHEAD = 80  # how far past a word its pattern may look


class Word(NamedTuple):
    cue: Cue
    start: int
    end: int


_CUES = [*SET_PHRASES, *WORDS, *SIGNS]
SIDES = {Cue.SPARE, Cue.MISSING}
LISTS = {*SIDES, Cue.HAVE, Cue.ALBUM}
RETRACTIONS = {Cue.FOUND, Cue.GONE, Cue.PROMISED}
_NEGATED = {
    Cue.NOT: {
        Cue.HAVE: Cue.MISSING,
        Cue.FOUND: Cue.MISSING,
        Cue.MISSING: Cue.FOUND,
        Cue.SPARE: Cue.GONE,
    },
    Cue.NO_LONGER: {Cue.HAVE: Cue.GONE, Cue.MISSING: Cue.FOUND, Cue.SPARE: Cue.GONE},
}
_TURNED = {Cue.HAVE: Cue.MISSING, Cue.SPARE: Cue.MISSING, Cue.MISSING: Cue.SPARE}
SIGNED = {Cue.WANTED_SIGN: Cue.MISSING, Cue.HAVE_SIGN: Cue.HAVE}


@cache
def _vocabulary() -> re.Pattern[str]:
    """One group for each of `_CUES`. Compiled on first use, since that takes a while."""
    entries = [*SET_PHRASES.values(), *WORDS.values()]
    words = "|".join(f"({'|'.join(map(str.strip, each.strip().splitlines()))})" for each in entries)
    signs = "|".join(f"({each})" for each in SIGNS.values())
    return re.compile(rf"(?<![^\W\d])(?=[^\W\d])(?:{words})(?:(?<= )|(?![^\W\d]))|{signs}", re.M)


def words_in(plain: str, start: int, end: int) -> Iterator[Word]:
    """The words and signs between two offsets, without those that say nothing."""
    if not plain[start:end].strip():
        return
    for found in _vocabulary().finditer(plain, start, end + _LOOKAHEAD):
        if found.start() >= end:
            return
        if (cue := _CUES[(found.lastindex or 0) - 1]) is not Cue.FILLER:
            yield Word(cue, *found.span())


def meaning(cues: Sequence[Cue]) -> Cue | None:
    """What the words of one clause say of its cards, if anything."""
    if not cues:
        return None
    said, plain = set(cues), _affirmed(cues)
    if plain in (None, Cue.UNCLEAR):
        return Cue.EXCEPT if plain is None and cues[-1:] == [Cue.NOT] else plain
    if Cue.ASKING in said or {Cue.IF, Cue.YOU} <= said:
        return _TURNED.get(plain, Cue.UNCLEAR)
    if (Cue.YOU in said and plain not in RETRACTIONS) or {Cue.IF, Cue.SUBJECT} <= said:
        return Cue.UNCLEAR
    for negation in (Cue.NO_LONGER, Cue.NOT):
        if negation in said:
            sure = _denies(cues, cues.index(negation))
            return _NEGATED[negation].get(plain, Cue.UNCLEAR) if sure else Cue.UNCLEAR
    return plain


def _affirmed(cues: Sequence[Cue]) -> Cue | None:
    """The meaning before any « pas » or « tu » turns it round."""
    said = set(cues)
    if Cue.UNCLEAR in said or said >= SIDES:
        return Cue.UNCLEAR
    if Cue.EXCEPT in said:
        if Cue.ALL not in said:
            return Cue.UNCLEAR if said & {*SIDES, Cue.HAVE} else Cue.EXCEPT
        if Cue.SPARE in said:
            return Cue.UNCLEAR
        return Cue.ALL_BUT if Cue.MISSING in said else Cue.MISSING
    if said >= {Cue.FOUND, Cue.SPARE}:
        return Cue.SPARE
    # Words before an unknown one may speak of something else: « j'ai reçu ton message ».
    last = cues[len(cues) - cues[::-1].index(Cue.WORD) :] if Cue.WORD in said else cues
    for cue in (Cue.PROMISED, Cue.GONE, Cue.FOUND, Cue.MISSING, Cue.SPARE, Cue.AGAINST):
        if cue in (last if SIDES & set(last) else said):
            return cue
    if Cue.TRADE in last:
        return Cue.SPARE
    others = (cue for cue in (Cue.ALBUM, Cue.HAVE) if cue in last)
    signed = (SIGNED[cue] for cue in last if cue in SIGNED)
    return next(others, None) or next(signed, Cue.REMARK if Cue.REMARK in said else None)


def _denies(cues: Sequence[Cue], at: int) -> bool:
    """Whether the negation at this place bears on the clause's verb, and not on another word."""
    verbs = {*SIDES, Cue.HAVE, Cue.FOUND, Cue.TRADE}
    before, after = set(cues[max(0, at - 1) : at]), set(cues[at + 1 : at + 2])
    return bool(
        (before & verbs and Cue.WORD not in after) or (after & verbs and Cue.WORD not in before)
    )

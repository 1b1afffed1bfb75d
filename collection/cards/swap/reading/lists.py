"""The two lists that the statements of a message add up to, and what was passed over."""

import re
from bisect import bisect
from collections import Counter
from itertools import groupby

from collection.cards.holdings import CARDS, Holdings
from collection.cards.lists.tokens import Ambiguity
from collection.cards.lists.typed import refuse_two_columns
from collection.cards.names import fold
from collection.cards.swap.message import FriendsLists, HeldAndMissing, NoLists
from collection.cards.swap.reading.asides import set_asides_apart
from collection.cards.swap.reading.clauses import Clause
from collection.cards.swap.reading.cues import LISTS, SIDES, words_in
from collection.cards.swap.reading.runs import cards_of
from collection.cards.swap.reading.statements import Reading, Statement
from collection.cards.swap.reading.vocabulary import Cue

_MOST_IGNORED, _LONGEST_IGNORED = 30, 200
_START = 2000
_TAKEN_FROM = {
    Cue.FOUND: {Cue.MISSING},
    Cue.GONE: LISTS - {Cue.MISSING},
    Cue.PROMISED: LISTS,
}

_Lists = dict[Cue, dict[int, int]]  # only those that the message gives


def lists_in(text: str) -> FriendsLists:
    message = set_asides_apart(text)
    for _numeric, block in groupby(message.plain.split("\n"), _is_numeric):
        refuse_two_columns(list(block))
    reading = Reading(message)
    if not (lists := _lists(reading)):
        return _bare_album(reading)
    _refuse_several_writers(reading)
    spares, missing = _spares_and_missing(reading, lists)
    for stray in reading.strays:
        if _may_be_cards(reading, stray, both_given=None not in (spares, missing)):
            raise reading.unclear(stray)
    taken = [span for each in reading.statements if _is_used(each, spares) for span in each.spans]
    return FriendsLists(
        tuple(sorted(spares or ())),
        tuple(sorted(missing or ())),
        spares is not None,
        missing is not None,
        _ignored(message.text, taken + reading.totals),
    )


def names_a_list(text: str) -> bool:
    """Whether the start of a text speaks of spares or missing cards, as a table would not."""
    plain = fold(text[:_START])
    return any(word.cue in SIDES for word in words_in(plain, 0, len(plain)))


def _is_numeric(line: str) -> bool:
    return bool(re.fullmatch(r"[\d\W]*", line))


def _lists(reading: Reading) -> _Lists:
    """Adds the statements up. A card is taken back wherever it is listed, before or after."""
    lists: _Lists = {}
    last: dict[int, int] = {}
    taken_back: dict[Cue, set[int]] = {each: set() for each in LISTS}
    for statement in reading.statements:
        said, copies = statement.meaning, statement.copies
        if said is Cue.ALL_BUT:
            said, copies = Cue.MISSING, Counter(set(CARDS) - set(copies))
        if said in LISTS:
            last = lists.setdefault(said, {})
            last |= {card: last.get(card, 0) + count for card, count in copies.items()}
        elif said is Cue.EXCEPT:
            if not all(last.pop(card, 0) for card in copies):
                raise reading.unclear(statement.clause)
        else:
            for each in _TAKEN_FROM.get(said, ()):
                taken_back[each] |= set(copies)
    return {
        said: {card: count for card, count in cards.items() if card not in taken_back[said]}
        for said, cards in lists.items()
    }


def _bare_album(reading: Reading) -> FriendsLists:
    """Numbers under no heading are a whole album only if they show its spares."""
    album: Counter[int] = Counter()
    for clause in reading.strays:
        if clause.run is None or clause.run.doubtful or clause.before or clause.after:
            raise NoLists
        for card, item in cards_of(reading.message, clause.run, exported=True):
            album[card] += item.copies
    if max(album.values(), default=0) < 2:
        raise NoLists
    taken = [clause.span for clause in reading.strays]
    return FriendsLists.of(Holdings(album), _ignored(reading.message.text, taken))


def _spares_and_missing(reading: Reading, lists: _Lists) -> tuple[set[int] | None, set[int] | None]:
    """None for a list that is not given.

    « J'ai » means spares beside a wanted list, unless it has counts or completes that list.
    """
    spares, missing = (
        set(lists[each]) if each in lists else None for each in (Cue.SPARE, Cue.MISSING)
    )
    have, album = lists.get(Cue.HAVE, {}), lists.get(Cue.ALBUM, {})
    held = {card: have.get(card, 0) + album.get(card, 0) for card in {*have, *album}}
    if both := sorted((missing or set()) & set(held)):
        raise HeldAndMissing(both)
    whole = bool(held) or set(lists) == {Cue.ALBUM}
    repeated = {card for card, count in held.items() if count > 1}
    if spares and have and not repeated and not spares & set(have):
        for statement in reading.statements:
            if statement.meaning is Cue.HAVE and not statement.is_headed:
                raise reading.unclear(statement.clause)  # one more spare, or merely held?
    if missing is None and whole:
        spares = (spares or set()) | repeated
        return spares, set(CARDS) - set(held) - spares
    if reading.rest_is_missing:
        raise reading.unclear(reading.rest_is_missing)
    if repeated or (whole and len(held) + len(missing or ()) == len(CARDS)):
        return (spares or set()) | repeated, missing
    if spares is None and Cue.HAVE in lists:
        return set(have), missing
    return spares, missing


def _refuse_several_writers(reading: Reading) -> None:
    """Two speakers of a chat, or both lists given twice over, are two people's cards."""
    stated = [each for each in reading.statements if each.meaning in LISTS and each.copies]
    speakers = reading.message.speakers

    def speaker(statement: Statement) -> str:
        at = bisect(speakers, (statement.clause.span[0] + 1, ""))
        return speakers[at - 1][1] if at else ""

    fresh = [each for each in stated if Cue.ALSO not in each.clause.head + each.clause.tail]
    for key, most in ((speaker, 1), (lambda each: each.meaning is Cue.MISSING, 3)):
        turns = [next(group) for _key, group in groupby(stated if most == 1 else fresh, key)]
        if len(turns) > most:
            raise reading.unclear(turns[most].clause, Ambiguity.TWO_PEOPLE)


def _may_be_cards(reading: Reading, stray: Clause, *, both_given: bool) -> bool:
    """Whether passing over a run that is in no list might lose cards, or a correction."""
    run, words = stray.run, [*stray.head, *stray.tail].count(Cue.WORD)
    if run is None or run.doubtful or not any(item.number in CARDS for item in run.items):
        return False
    if run.may_be_days and words and both_given and not run.numbers & reading.listed():
        return False
    if not run.is_lone or run.is_marked or not words:
        return True
    if stray.sentence in reading.sentences:
        return words < 2
    if reading.message.text[run.start - 1 : run.start] == "(" or (
        stray.tail[:1] == [Cue.WORD] and stray.before
    ):
        return False  # « Rennes (35) », « il me faut 2 enveloppes »
    return bool(run.numbers & reading.listed()) or not (both_given or Cue.WORD in stray.tail)


def _is_used(statement: Statement, spares: set[int] | None) -> bool:
    """Whether its cards show in the result. Those of an album need a list of spares to do so."""
    return statement.meaning in {*SIDES, Cue.ALL_BUT} or (
        statement.meaning in LISTS and spares is not None
    )


def _ignored(text: str, taken: list[tuple[int, int]]) -> tuple[str, ...]:
    """The sentences, or what is left of them, that hold a number which was not taken."""
    left = list(text)
    for start, end in taken:
        left[start:end] = "\n" * (end - start)
    pieces = re.split(r"\n+|(?<=[.!?]) (?=[^\W\d])", "".join(left))
    kept = (piece.strip(" \t,;:.-–") for piece in pieces if re.search(r"\d", piece))
    return tuple(dict.fromkeys(piece[:_LONGEST_IGNORED] for piece in kept))[:_MOST_IGNORED]

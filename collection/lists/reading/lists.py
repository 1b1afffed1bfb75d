"""The two lists that the statements of a message add up to, and what was passed over."""

import re
from bisect import bisect
from collections import Counter
from itertools import groupby

from collection.core.cards import CARDS, Holdings
from collection.core.text import fold
from collection.lists.message import FriendsLists, HeldAndMissing, NoLists
from collection.lists.reading.asides import set_asides_apart
from collection.lists.reading.clauses import Clause
from collection.lists.reading.cues import LISTS, SIDES, words_in
from collection.lists.reading.runs import Run, cards_of
from collection.lists.reading.statements import MessageReading, Statement
from collection.lists.reading.vocabulary import COLLECTIONS, Cue
from collection.lists.tokens import Ambiguity
from collection.lists.typed import refuse_two_columns

_MOST_IGNORED, _LONGEST_IGNORED = 30, 200
_START = 2000
_LEAST_TALK = 2  # unknown words that make a sentence a remark, and not a heading that we lack
_PARTICIPLE = re.compile(r" \(?[a-z]{3,}(?:é|ees?|ed)\b")
_TAKEN_FROM = {
    Cue.FOUND: {Cue.MISSING},
    Cue.GONE: LISTS - {Cue.MISSING},
    Cue.PROMISED: LISTS,
}
_Lists = dict[Cue, dict[int, int]]  # only those that the message gives


def lists_in(text: str) -> FriendsLists:
    """The friend's lists. What could be read in two ways is refused."""
    message = set_asides_apart(text)
    for _numeric, block in groupby(message.plain.split("\n"), _is_numeric):
        refuse_two_columns([line.strip(" #") for line in block])
    reading = MessageReading(message)
    if not (lists := _lists(reading)):
        return _bare_album(reading)
    _refuse_several_speakers(reading)
    _refuse_other_collections(reading)
    spares, missing = _spares_and_missing(reading, lists)
    _refuse_doubts(reading, has_spares=spares is not None, has_missing=missing is not None)
    taken = [span for each in reading.statements if _is_used(each, spares) for span in each.spans]
    return FriendsLists(
        tuple(sorted(spares or ())),
        tuple(sorted(missing or ())),
        spares is not None,
        missing is not None,
        _ignored(message.text, taken + [(run.start, run.end) for run in reading.totals]),
    )


def names_a_list(text: str) -> bool:
    """Whether the start of a text speaks of spares or missing cards, as a table would not."""
    plain = fold(text[:_START])
    return any(word.cue in SIDES for word in words_in(plain, 0, len(plain)))


def _is_numeric(line: str) -> bool:
    return bool(re.fullmatch(r"[\d\W]*", line))


def _lists(reading: MessageReading) -> _Lists:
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


def _bare_album(reading: MessageReading) -> FriendsLists:
    """The lists of an album that is given as numbers alone, which must show its spares."""
    album: Counter[int] = Counter()
    for clause in reading.strays:
        if clause.run is None or clause.before or clause.after:
            raise NoLists
        for card, item in cards_of(reading.message, clause.run, exported=True):
            album[card] += item.copies
    if max(album.values(), default=0) < 2:
        raise NoLists
    taken = [clause.span for clause in reading.strays]
    return FriendsLists.of(Holdings(album), _ignored(reading.message.text, taken))


def _spares_and_missing(
    reading: MessageReading, lists: _Lists
) -> tuple[set[int] | None, set[int] | None]:
    """The two lists, with None for one that is not given.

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


def _refuse_several_speakers(reading: MessageReading) -> None:
    """Refuses a chat in which two people give cards."""
    speakers, first = reading.message.speakers, None
    for each in reading.statements:
        if each.meaning in LISTS and each.copies and speakers:
            at = bisect(speakers, each.clause.span[0], key=lambda turn: turn[0])
            speaker = speakers[at - 1][1] if at else ""
            if speaker != (first := speaker if first is None else first):
                raise reading.unclear(each.clause, Ambiguity.TWO_PEOPLE)


def _refuse_other_collections(reading: MessageReading) -> None:
    """Refuses cards for which the last collection named, up to their line's end, is not ours."""
    named = list(re.finditer(COLLECTIONS, reading.message.plain))
    for each in reading.statements if named else ():
        _start, line_end = reading.message.line_round(*each.clause.span)
        for place in (each.clause.span[1], line_end):
            at = bisect(named, place, key=re.Match.start)
            if each.copies and at and not named[at - 1]["ours"]:
                raise reading.message.refusal(Ambiguity.OTHER_COLLECTION, *named[at - 1].span())


def _refuse_doubts(reading: MessageReading, *, has_spares: bool, has_missing: bool) -> None:
    """Refuses what may change the lists and was not understood."""
    listed, in_lists = reading.listed, {each.clause.sentence for each in reading.statements}
    for each in reading.statements:
        run, is_taken_back = each.clause.run, each.meaning in (Cue.GONE, Cue.PROMISED)
        if is_taken_back and not has_spares and not listed.issuperset(each.copies):
            raise reading.unclear(each.clause)  # It may be an offer: « j'ai mis de côté la 3 ».
        is_unknown = run and each.clause.tail[:1] == [Cue.WORD]
        if run and is_unknown and _PARTICIPLE.match(reading.message.plain, run.end):
            raise reading.unclear(each.clause)  # « 4, 8 envolée »
    for stray in reading.strays:
        is_aside = has_spares and has_missing and stray.sentence not in in_lists
        if stray.run and _may_be_cards(stray, stray.run, reading, listed, is_aside=is_aside):
            raise reading.unclear(stray)


def _may_be_cards(
    stray: Clause, run: Run, reading: MessageReading, listed: set[int], *, is_aside: bool
) -> bool:
    """Whether passing over a run that is in no list might lose cards, or a correction.

    It `is_aside` if both lists are given, and in other sentences.
    """
    talk = reading.talk[stray.sentence]
    if run.numbers.isdisjoint(CARDS):
        return False
    if run.is_marked or not talk:
        return True
    if not run.is_lone:  # « en vacances du 20 au 27 »
        is_new = run.numbers.isdisjoint(listed) or run.items[0].mark.startswith("du")
        return not (is_aside and run.may_be_days and is_new)
    counts_things = stray.before and stray.tail[:1] == [Cue.WORD] and not run.items[0].mark
    if (run.is_bracketed and Cue.WORD in stray.head) or (counts_things and is_aside):
        return False  # « Rennes (35) », « on a fait 3 passages »
    if run.numbers <= listed and not counts_things:
        return True
    return not is_aside and stray.cues.count(Cue.WORD) < _LEAST_TALK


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

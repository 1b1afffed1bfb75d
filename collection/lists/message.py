"""A friend's message: its doubles and its missing cards.

`runs` finds the numbers, and `clauses` the words that go with them. Here each run is put in a
list, the lists are added up, and the message is refused if what is left over may be cards.
"""

import re
from bisect import bisect
from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from itertools import groupby

from collection.core.cards import CARDS, Holdings, cards_in_words
from collection.core.errors import FamillesError
from collection.core.language import N_, _, ngettext
from collection.core.text import fold, number
from collection.lists.clauses import Clause, Scope, clauses_of, sense_of, set_totals_apart
from collection.lists.runs import Message, Run, cards_of, set_asides_apart
from collection.lists.tokens import Ambiguity, NotUnderstood, cues_of
from collection.lists.typed import LARGEST_SURE_COUNT, refuse_two_columns
from collection.lists.words import COLLECTIONS, LISTS, OTHER_LIST, RETRACTIONS, SIDES, Cue, meaning

MAX_MESSAGE_CHARACTERS = 30_000
_COLON_AND_NUMBER = re.compile(r" ?[:=] ?\d")
_BULLET = re.compile(r"[^\w\x01]*")
_COMMAS = re.compile(r"\d ?[,;] ?\d")
_QUERIED = re.compile(r" ?\(?\?")
_LONGEST_QUOTED_LINE = 60
_LONGEST_CLEAR_RANGE = 12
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


class NoLists(FamillesError):
    """The message gives neither spares nor missing cards."""

    message = N_(
        "The message has no list of doubles and no list of missing cards. Write them like this:\n"
        "Doubles: 4, 12, 50\nMissing: 7, 33, 61"
    )


class MessageTooLong(FamillesError):
    def __str__(self) -> str:
        return _(
            "The message is too long: the limit is {limit} characters. "
            "Keep only your friend's lists."
        ).format(limit=number(MAX_MESSAGE_CHARACTERS))


@dataclass(eq=False)
class HeldAndMissing(FamillesError):
    cards: list[int]

    def __str__(self) -> str:
        return ngettext(
            "The message gives card {cards} both as held and as missing. Ask your friend, "
            "then take it out of one list.",
            "The message gives cards {cards} both as held and as missing. Ask your friend, "
            "then take them out of one list.",
            len(self.cards),
        ).format(cards=cards_in_words(self.cards))


@dataclass(frozen=True)
class FriendsLists:
    spares: tuple[int, ...] = ()
    missing: tuple[int, ...] = ()
    has_spares: bool = True  # the list was given, be it empty
    has_missing: bool = True
    ignored: tuple[str, ...] = ()  # the text with numbers that was passed over

    def __post_init__(self) -> None:
        if both := sorted({*self.spares} & {*self.missing}):
            raise HeldAndMissing(both)

    @classmethod
    def of(cls, album: Holdings, ignored: tuple[str, ...] = ()) -> "FriendsLists":
        return cls(tuple(album.spares), tuple(album.missing), ignored=ignored)

    @property
    def holdings(self) -> Holdings:
        """Their album, as far as a swap needs it: a card not said to be missing is held."""
        held = (card for card in CARDS if card not in self.missing)
        return Holdings({card: 2 if card in self.spares else 1 for card in held})

    def to_json(self) -> dict[str, object]:
        return {"spares": [*self.spares], "missing": [*self.missing], "ignored": [*self.ignored]}


@dataclass
class Statement:
    """Cards, and what the friend says of them. A list may be stated to be empty."""

    meaning: Cue
    clause: Clause
    copies: Counter[int] = field(default_factory=Counter)
    spans: list[tuple[int, int]] = field(default_factory=list)
    is_headed: bool = False  # a list under a heading, and not a sentence


class MessageReading:
    """Goes through the clauses of a message once, in order."""

    def __init__(self, message: Message) -> None:
        self.message = message
        self.statements: list[Statement] = []
        self.strays: list[Clause] = []  # runs that belong to no list
        self.talk: Counter[int] = Counter()  # the unknown words of each sentence, labels aside
        self._listed: dict[Cue, set[int]] = defaultdict(set)
        self._latest: dict[Cue, Scope] = {}  # where each list last had a card
        self._scope: Scope | None = None
        clauses, self.totals = set_totals_apart(message, list(clauses_of(message)))
        lines_with_runs = {clause.line for clause in clauses if clause.run}
        for clause in clauses:
            self.talk[clause.sentence] += 0 if clause.is_title else clause.cues.count(Cue.WORD)
        for clause in clauses:
            if clause.run:
                self._numbers(clause, clause.run)
            else:
                self._words(clause, alone=clause.line not in lines_with_runs)

    @property
    def listed(self) -> set[int]:
        return set().union(*(self._listed[each] for each in LISTS))

    def opens_line(self, clause: Clause) -> bool:
        """Return True if a clause has one number, with which its line begins."""
        run, (start, _end) = clause.run, self.message.line_round(*clause.span)
        return bool(run and run.is_lone and _BULLET.fullmatch(self.message.plain, start, run.start))

    @property
    def _last_said(self) -> Cue:
        return self.statements[-1].meaning if self.statements else Cue.UNCLEAR

    def unclear(self, clause: Clause, ambiguity: Ambiguity = Ambiguity.WHICH_LIST) -> NotUnderstood:
        """Return an error that quotes the clause, or its whole line if that is short."""
        start, end = self.message.line_round(*clause.span)
        quoted = (start, end) if end - start < _LONGEST_QUOTED_LINE else clause.span
        return self.message.refusal(ambiguity, *quoted)

    def _words(self, clause: Clause, *, alone: bool) -> None:
        """Read a clause without numbers: a heading, an empty list or mere talk."""
        cues, said, scope = set(clause.head), meaning(clause.head), self._scope
        awaited = scope.meaning if scope and scope.is_empty else None
        inherited = scope.meaning if scope and cues == {Cue.REST} else awaited
        if Cue.REST in cues and (said or inherited) is Cue.MISSING:
            # Only a whole album has a rest, and what it lacks is missing anyway.
            if self._listed[Cue.MISSING] or not self._listed[Cue.HAVE] | self._listed[Cue.ALBUM]:
                raise self.unclear(clause)
            self._scope = None
        elif Cue.NONE in cues or (Cue.NO_LONGER in cues and not clause.is_title):
            self._empty_list(clause, awaited)
        elif said is None or said is Cue.REMARK:
            if scope and Cue.WORD in cues and not scope.outlasts(clause):
                self._scope = None
        elif self._takes_back_unnamed(clause, said) or self._casts_doubt(clause):
            raise self.unclear(clause)
        else:
            self._open(clause, said, alone=alone)

    def _empty_list(self, clause: Clause, awaited: Cue | None) -> None:
        negations = (Cue.NONE, Cue.NO_LONGER, Cue.NOT)
        said = meaning([cue for cue in clause.head if cue not in negations])
        if (empty := said or awaited) and empty in LISTS and said is not Cue.HAVE:
            self.statements.append(Statement(empty, clause))
        if empty:
            self._scope = None

    def _takes_back_unnamed(self, clause: Clause, said: Cue) -> bool:
        """Return True if a clause takes cards back without naming them: « ah non, je l'ai »."""
        cues = set(clause.head)
        points_back = cues & {Cue.THEM, Cue.PLURAL} and not cues & {Cue.WORD, Cue.YOU}
        found = said is Cue.HAVE and self._last_said is Cue.MISSING
        takes_back = (said in RETRACTIONS or found) and not clause.is_title
        return bool(self.statements and points_back and takes_back)

    def _casts_doubt(self, clause: Clause) -> bool:
        """Return True if a list's sentence ends in doubt: « je ne sais plus »."""
        follows = self.statements and self.statements[-1].clause.sentence == clause.sentence
        return bool(follows and Cue.UNCLEAR in clause.head)

    def _open(self, clause: Clause, said: Cue, *, alone: bool) -> None:
        """Open a list. If another is still waiting for its cards, the numbers may be either's."""
        before, scope = self._scope, Scope(self._resolved(said, clause), clause, clause, alone)
        if before and before.is_empty and before.meaning in LISTS and said is not before.meaning:
            same_line = clause.line == before.last.line
            if same_line and said is Cue.HAVE:
                return  # « En double, j'ai : »
            is_talk = not scope.is_plain and (same_line or before.is_plain)
            if is_talk or (not clause.is_title and clause.sentence == before.last.sentence):
                scope.meaning = Cue.UNCLEAR
        self._scope = scope

    def _numbers(self, clause: Clause, run: Run) -> None:
        """Read a clause with a run, which goes into a list or is left over."""
        scope, amid_talk = self._scope, self.talk[clause.sentence] > 0
        reached = scope and scope.reaches(clause, run, amid_talk=amid_talk)
        inherited = scope.meaning if scope and reached else None
        own = sense_of(clause, run, scope, inherited)
        if Cue.REMARK in clause.cues and own in (None, *SIDES) and run.numbers <= self.listed:
            return  # « surtout la 9 »
        said = own or inherited
        if run.doubtful and not self._doubtful_are_cards(clause, run, said):
            if own and own in SIDES:  # « Doubles 12/10 : »
                self._open(replace(clause, run=None, after=[]), own, alone=True)
        elif said is None or not self._take(self._resolved(said, clause), clause, run, bool(own)):
            self.strays.append(clause)

    def _doubtful_are_cards(self, clause: Clause, run: Run, said: Cue | None) -> bool:
        """Return True if `3/12` or `03 12 25 40 61` are cards, as they are if they open a list."""
        scope = self._scope
        is_first = meaning(clause.head) or (scope and scope.is_empty)
        if not said or clause.is_title:
            return False
        if is_first and run.rises and CARDS[-1] not in run.numbers:
            return True
        line_start, _end = self.message.line_round(run.start, run.end)
        is_item = self.message.plain[line_start : run.start].rstrip().endswith((",", ":"))
        if is_item and len(run.items) == 2 and said is not Cue.HAVE:
            raise self.message.refusal(Ambiguity.DATE, run.start, run.end)
        return False

    def _resolved(self, said: Cue, clause: Clause) -> Cue:
        """Return the meaning, given what came before: « contre » names the other list."""
        cues = set(clause.cues)
        if said is Cue.AGAINST:
            return OTHER_LIST.get(self._last_said, Cue.UNCLEAR)
        if said is not Cue.HAVE:
            return said
        if Cue.ALREADY in cues:
            return Cue.ALBUM
        return Cue.SPARE if Cue.ALSO in cues and self._listed[Cue.SPARE] else said

    def _take(self, said: Cue, clause: Clause, run: Run, has_own_words: bool) -> bool:
        """Put the run in its list, or return False if it is only talk about an earlier list."""
        scope = self._scope
        in_passing = said not in LISTS and not meaning(clause.head)
        awaited = scope and scope.is_empty and scope.meaning is said
        if not scope or (has_own_words and not in_passing and not awaited):
            scope = Scope(said, clause, clause)
        latest = self._latest.get(said)
        is_new = not run.numbers <= self._listed[said]
        is_again = latest is not scope and (is_new or scope.heading.is_title)
        if said in SIDES and latest and is_again and not _adds(scope, latest, run):
            if scope.heading.is_title:
                raise self.unclear(scope.heading, Ambiguity.TWO_PEOPLE)
            return False
        self._state(said, clause, run, is_headed=scope.heading.is_title or scope.stands_alone)
        scope.last = clause
        self._scope = self._latest[said] = scope
        return True

    def _state(self, said: Cue, clause: Clause, run: Run, *, is_headed: bool) -> None:
        # `12 : 3` may be a card and its count, or a page and its card.
        if said is Cue.UNCLEAR or _COLON_AND_NUMBER.match(self.message.plain, run.end):
            raise self.unclear(clause)
        if is_headed and not clause.before and _QUERIED.match(self.message.plain, run.end):
            raise self.unclear(clause)  # « 53, 64? »
        if said is Cue.HAVE and run.ends_with_spelt_count:
            raise self.unclear(clause)  # "7, 30 and 61 twice"
        cards = cards_of(self.message, run, self._listed[said], exported=said is Cue.ALBUM)
        is_long_range = run.is_dashed_pair and len(cards) > _LONGEST_CLEAR_RANGE
        explained = self.totals or (said is Cue.MISSING and _COMMAS.search(self.message.plain))
        if said in SIDES and is_long_range and not explained:
            # `12-45` alone is as likely two cards as thirty-four, unless its writer uses commas.
            raise self.message.refusal(Ambiguity.RANGE_OR_CARDS, run.start, run.end)
        stated: dict[Cue, Statement] = {said: Statement(said, clause, is_headed=is_headed)}
        for card, item in cards:
            noted = _noted(said, item.note)
            statement = stated.setdefault(noted, Statement(noted, clause))
            statement.copies[card] += item.copies
            statement.spans.append((item.start, item.end))
            self._listed[noted].add(card)
        self.statements += stated.values()


def _adds(new: Scope, given: Scope, run: Run) -> bool:
    """Return True if words that name a list a second time surely add to it.

    A list is given once. What comes later may as well be talk, a correction, another child's list
    or another collection's, unless it says « aussi » or follows at once, and in known words alone.
    """
    heading, last = new.heading, given.last
    if heading.sentence == last.sentence and not heading.is_title:
        return Cue.WORD not in heading.cues
    if {Cue.WORD, Cue.ALREADY} & set(heading.cues):
        return False
    is_next_line = heading.line == last.line + 1 and heading.is_title
    return Cue.ALSO in heading.cues or is_next_line or (run.is_marked and not heading.is_title)


def _noted(said: Cue, note: Cue | None) -> Cue:
    """Return the list that a card is in, given its note: `34 (réservée)`."""
    if said is Cue.MISSING and (note in RETRACTIONS or note is Cue.HAVE):
        return Cue.FOUND
    if note in RETRACTIONS:
        return Cue.GONE if said in LISTS else said
    return note if note and note in SIDES else said


def read_message(text: str) -> FriendsLists:
    """Return the friend's lists. What could be read in two ways is refused."""
    if len(text) > MAX_MESSAGE_CHARACTERS:
        raise MessageTooLong
    message = set_asides_apart(text)
    for _numeric, block in groupby(
        message.plain.split("\n"), lambda line: not any(map(str.isalpha, line))
    ):
        refuse_two_columns([line.strip(" #") for line in block])
    reading = MessageReading(message)
    if not (lists := _lists(reading)):
        return _bare_album(reading)
    _refuse_several_speakers(reading)
    _refuse_other_collections(reading)
    _refuse_totals(reading)
    spares, missing = _spares_and_missing(reading, lists)
    _refuse_doubts(reading, has_spares=spares is not None, has_missing=missing is not None)
    used = SIDES if spares is None else LISTS
    taken = [span for each in reading.statements if each.meaning in used for span in each.spans]
    return FriendsLists(
        tuple(sorted(spares or ())),
        tuple(sorted(missing or ())),
        spares is not None,
        missing is not None,
        _ignored(message.text, taken + [(run.start, run.end) for run in reading.totals]),
    )


def names_a_list(text: str) -> bool:
    """Return True if the start of a text speaks of spares or missing cards."""
    return not SIDES.isdisjoint(cues_of(fold(text[:_START])))


def _lists(reading: MessageReading) -> _Lists:
    """Add the statements up. A card that is taken back leaves its list, before or after."""
    lists: dict[Cue, Counter[int]] = {}
    taken_back: dict[Cue, set[int]] = {each: set() for each in LISTS}
    for statement in reading.statements:
        if statement.meaning in LISTS:
            lists.setdefault(statement.meaning, Counter()).update(statement.copies)
        for each in _TAKEN_FROM.get(statement.meaning, ()):
            taken_back[each] |= set(statement.copies)
    return {
        said: {card: count for card, count in cards.items() if card not in taken_back[said]}
        for said, cards in lists.items()
    }


def _bare_album(reading: MessageReading) -> FriendsLists:
    """Return the lists of an album that is given as numbers alone. It must have a double."""
    album: Counter[int] = Counter()
    for clause in reading.strays:
        if clause.run is None or clause.before or clause.after:
            raise NoLists
        for card, item in cards_of(reading.message, clause.run, set(album), exported=True):
            album[card] += item.copies
    if max(album.values(), default=0) < 2:
        raise NoLists
    taken = [clause.span for clause in reading.strays]
    return FriendsLists.of(Holdings(album), _ignored(reading.message.text, taken))


def _spares_and_missing(
    reading: MessageReading, lists: _Lists
) -> tuple[set[int] | None, set[int] | None]:
    """Return the two lists, with None for one that is not given.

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
    if repeated or (whole and len(held) + len(missing or ()) == len(CARDS)):
        return (spares or set()) | repeated, missing
    if spares is None and Cue.HAVE in lists:
        return set(have), missing
    return spares, missing


def _refuse_several_speakers(reading: MessageReading) -> None:
    """Refuse a chat in which two people give cards."""
    speakers, first = reading.message.speakers, None
    for each in reading.statements:
        if each.meaning in LISTS and each.copies and speakers:
            at = bisect(speakers, each.clause.span[0], key=lambda turn: turn[0])
            speaker = speakers[at - 1][1] if at else ""
            if speaker != (first := speaker if first is None else first):
                raise reading.unclear(each.clause, Ambiguity.TWO_PEOPLE)


def _refuse_other_collections(reading: MessageReading) -> None:
    """Refuse cards that come after the name of another collection."""
    named = list(re.finditer(COLLECTIONS, reading.message.plain))
    for each in reading.statements if named else ():
        _start, line_end = reading.message.line_round(*each.clause.span)
        for place in (each.clause.span[1], line_end):
            at = bisect(named, place, key=re.Match.start)
            if each.copies and at and not named[at - 1]["ours"]:
                raise reading.message.refusal(Ambiguity.OTHER_COLLECTION, *named[at - 1].span())


def _refuse_totals(reading: MessageReading) -> None:
    """Refuse `Doubles : 12 / Manquantes : 27`, if the numbers make sense as totals."""
    given = [each for each in reading.statements if each.meaning in LISTS]
    missing = [each for each in given if each.meaning is Cue.MISSING]
    runs = [(each.meaning, each.clause.run) for each in given]
    lone = {said: run.items[0].number for said, run in runs if run and run.is_bare}
    if len(missing) > 1 or Cue.MISSING not in lone or any(t.numbers == {1} for t in reading.totals):
        return
    text, count = reading.message.text.lower(), lone[Cue.MISSING]
    owned = len(CARDS) - count
    has_score = re.search(rf"\b{owned} ?(?:/|sur|out of|of) ?72", text)
    is_headed = re.search(rf"(?:manquante?s|missing(?: cards)?|needed|wanted)\W*{count}\b", text)
    # A few missing cards would have been listed, and nobody has more doubles than cards.
    may_count = count > LARGEST_SURE_COUNT and lone.get(Cue.SPARE, 0) <= owned
    is_summary = is_headed and may_count and len(lone) == len(given) > 1
    if is_summary or has_score or owned in (lone.get(Cue.HAVE), lone.get(Cue.ALBUM)):
        raise reading.unclear(missing[0].clause, Ambiguity.TOTALS)


def _refuse_doubts(reading: MessageReading, *, has_spares: bool, has_missing: bool) -> None:
    """Refuse what may change the lists and was not understood."""
    listed, in_lists = reading.listed, {each.clause.sentence for each in reading.statements}
    for each in reading.statements:
        run, is_taken_back = each.clause.run, each.meaning in (Cue.GONE, Cue.PROMISED)
        if is_taken_back and not has_spares and not listed.issuperset(each.copies):
            raise reading.unclear(each.clause)  # It may be an offer: « j'ai mis de côté la 3 ».
        is_unknown = run and each.clause.tail[:1] == [Cue.WORD]
        if run and is_unknown and _PARTICIPLE.match(reading.message.plain, run.end):
            raise reading.unclear(each.clause)  # « 4, 8 envolée »
    items = {each.clause.line for each in reading.statements if reading.opens_line(each.clause)}
    for stray in reading.strays:
        if stray.line - 1 in items and reading.opens_line(stray):
            raise reading.unclear(stray)  # the next line of a list of cards and their names
        is_aside = has_spares and has_missing and stray.sentence not in in_lists
        if stray.run and _may_be_cards(stray, stray.run, reading, listed, is_aside=is_aside):
            raise reading.unclear(stray)


def _may_be_cards(
    stray: Clause, run: Run, reading: MessageReading, listed: set[int], *, is_aside: bool
) -> bool:
    """Return True if passing over a run that is in no list might lose cards or a correction.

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


def _ignored(text: str, taken: list[tuple[int, int]]) -> tuple[str, ...]:
    """Return the parts of sentences that hold a number which was not taken."""
    left = list(text)
    for start, end in taken:
        left[start:end] = "\n" * (end - start)
    pieces = re.split(r"\n+|(?<=[.!?]) (?=[^\W\d])", "".join(left))
    kept = (piece.strip(" \t,;:.-–") for piece in pieces if re.search(r"\d", piece))
    return tuple(dict.fromkeys(piece[:_LONGEST_IGNORED] for piece in kept))[:_MOST_IGNORED]

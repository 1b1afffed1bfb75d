"""Which list each run of numbers belongs to: by the words beside it, or the heading above it."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace

from collection.core.cards import CARDS
from collection.lists.reading.asides import Message
from collection.lists.reading.clauses import Clause, clauses_of
from collection.lists.reading.cues import LISTS, RETRACTIONS, SIDES, meaning
from collection.lists.reading.runs import Run, cards_of
from collection.lists.reading.scope import Scope
from collection.lists.reading.sense import sense_of
from collection.lists.reading.totals import set_totals_apart
from collection.lists.reading.vocabulary import Cue
from collection.lists.tokens import Ambiguity, NotUnderstood

_OTHER = {Cue.SPARE: Cue.MISSING, Cue.HAVE: Cue.MISSING, Cue.MISSING: Cue.SPARE}
_COLON_AND_NUMBER = re.compile(r" ?[:=] ?\d")
_COMMAS = re.compile(r"\d ?[,;] ?\d")
_QUERIED = re.compile(r" ?\(?\?")
_LONGEST_QUOTED_LINE = 60
_LONGEST_CLEAR_RANGE = 12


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
        self.rest_is_missing: Clause | None = None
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

    @property
    def _last_said(self) -> Cue:
        return self.statements[-1].meaning if self.statements else Cue.UNCLEAR

    def unclear(self, clause: Clause, ambiguity: Ambiguity = Ambiguity.WHICH_LIST) -> NotUnderstood:
        """A refusal that quotes the clause, or its whole line if that is short."""
        start, end = self.message.line_round(*clause.span)
        quoted = (start, end) if end - start < _LONGEST_QUOTED_LINE else clause.span
        return self.message.refusal(ambiguity, *quoted)

    def _words(self, clause: Clause, *, alone: bool) -> None:
        """A clause without numbers: a heading, an empty list or mere talk."""
        cues, said, scope = set(clause.head), meaning(clause.head), self._scope
        awaited = scope.meaning if scope and scope.is_empty else None
        if Cue.REST in cues and (said or awaited) is Cue.MISSING:
            self.rest_is_missing, self._scope = clause, None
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
        """Whether it takes back cards without saying which: « ah non, je l'ai »."""
        cues = set(clause.head)
        points_back = cues & {Cue.THEM, Cue.PLURAL} and not cues & {Cue.WORD, Cue.YOU}
        found = said is Cue.HAVE and self._last_said is Cue.MISSING
        takes_back = (said in RETRACTIONS or found) and not clause.is_title
        return bool(self.statements and points_back and takes_back)

    def _casts_doubt(self, clause: Clause) -> bool:
        """Whether it ends a list's sentence as « je ne sais plus » does."""
        follows = self.statements and self.statements[-1].clause.sentence == clause.sentence
        return bool(follows and Cue.UNCLEAR in clause.head)

    def _open(self, clause: Clause, said: Cue, *, alone: bool) -> None:
        """Opens a list. If another still awaits its cards, the numbers may be either's."""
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
        """A clause with a run, which goes into a list or is left over."""
        scope, amid_talk = self._scope, self.talk[clause.sentence] > 0
        reached = scope and scope.reaches(clause, run, amid_talk=amid_talk)
        inherited = scope.meaning if scope and reached else None
        own = sense_of(clause, run, scope, inherited)
        if Cue.REMARK in clause.cues and own in (None, *SIDES) and run.numbers <= self.listed:
            return  # « surtout la 9 »
        said = own or inherited
        if run.doubtful and not self._doubtful_are_cards(clause, run, said):
            self._heading_with_date(clause, own)
        elif said is None or not self._take(self._resolved(said, clause), clause, run, bool(own)):
            self.strays.append(clause)

    def _doubtful_are_cards(self, clause: Clause, run: Run, said: Cue | None) -> bool:
        """Whether `3/12` or `03 12 25 40 61` are cards, as they are if they open a list."""
        scope = self._scope
        is_first = meaning(clause.head) or (scope and scope.is_empty)
        if not said or clause.is_title:
            return False
        if is_first and run.rises and CARDS[-1] not in run.numbers:
            return True
        line_start, _end = self.message.line_round(run.start, run.end)
        is_item = self.message.plain[line_start : run.start].rstrip().endswith((",", ":"))
        if is_item and not run.may_be_phone and said is not Cue.HAVE:
            raise self.message.refusal(Ambiguity.DATE, run.start, run.end)
        return False

    def _heading_with_date(self, clause: Clause, said: Cue | None) -> None:
        if said and said in SIDES:  # « Doubles 12/10 : »
            self._open(replace(clause, run=None, after=[]), said, alone=True)

    def _resolved(self, said: Cue, clause: Clause) -> Cue:
        """The meaning, given what came before: « contre » names the other list, for instance."""
        cues = set(clause.cues)
        if said is Cue.AGAINST:
            return _OTHER.get(self._last_said, Cue.UNCLEAR)
        if said is not Cue.HAVE:
            return said
        was_missing = clause.run and clause.run.numbers & self._listed[Cue.MISSING]
        if was_missing and cues & {Cue.SINCE, Cue.ALREADY, Cue.THEM}:
            return Cue.FOUND
        if Cue.ALREADY in cues:
            return Cue.ALBUM
        return Cue.SPARE if Cue.ALSO in cues and self._listed[Cue.SPARE] else said

    def _take(self, said: Cue, clause: Clause, run: Run, has_own_words: bool) -> bool:
        """States the run and leaves its list open, unless it is talk about a list already given."""
        scope = self._scope
        in_passing = said is Cue.EXCEPT or (said not in LISTS and not meaning(clause.head))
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
        cards = cards_of(self.message, run, exported=said is Cue.ALBUM)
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
    """Whether words that name a list again surely add to it.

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
    """What a card of a list is, given its note: `34 (réservée)`, `28 (je l'ai)`."""
    if said is Cue.MISSING and (note in RETRACTIONS or note is Cue.HAVE):
        return Cue.FOUND
    if note in RETRACTIONS:
        return Cue.GONE if said in LISTS else said
    return note if note and note in SIDES else said

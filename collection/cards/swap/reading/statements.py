"""Which list each run of numbers belongs to: by the words beside it, or the heading above it."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from collection.cards.holdings import CARDS
from collection.cards.lists.tokens import Ambiguity, NotUnderstood
from collection.cards.swap.reading.asides import Message
from collection.cards.swap.reading.clauses import COUNTED, Clause, clauses_of, counts_cards
from collection.cards.swap.reading.cues import LISTS, RETRACTIONS, SIDES, SIGNED, meaning
from collection.cards.swap.reading.runs import Run, cards_of
from collection.cards.swap.reading.scope import Scope
from collection.cards.swap.reading.vocabulary import Cue

_OTHER = {Cue.SPARE: Cue.MISSING, Cue.HAVE: Cue.MISSING, Cue.MISSING: Cue.SPARE}
_PLURAL = re.compile(r"(?<!plu)(?<!\bi)(?<!\bha)(?<!pa)s\b|them")
_PLURAL_NOUN = re.compile(r" [a-z]{2,}[sx]\b")
_COLON_AND_NUMBER = re.compile(r" ?: ?\d")


@dataclass
class Statement:
    """Cards, and what the friend says of them. A list may be stated to be empty."""

    meaning: Cue
    clause: Clause
    copies: Counter[int] = field(default_factory=Counter)
    spans: list[tuple[int, int]] = field(default_factory=list)
    is_headed: bool = False  # a list under a heading, and not a sentence


class Reading:
    """Goes through the clauses of a message once, in order."""

    def __init__(self, message: Message) -> None:
        self.message = message
        self.statements: list[Statement] = []
        self.strays: list[Clause] = []  # runs that belong to no list
        self.sentences: set[int] = set()  # those that hold a list
        self.totals: list[tuple[int, int]] = []
        self.rest_is_missing: Clause | None = None
        self._listed: dict[Cue, set[int]] = defaultdict(set)
        self._scope: Scope | None = None
        self._orphans: list[Clause] = []  # bare runs, whose heading may follow
        self._read(list(clauses_of(message)))

    def listed(self, *meanings: Cue) -> set[int]:
        return set().union(*(self._listed[each] for each in meanings or LISTS))

    def unclear(self, clause: Clause, ambiguity: Ambiguity = Ambiguity.WHICH_LIST) -> NotUnderstood:
        """A refusal that quotes the clause, or its whole line if that is short."""
        text, (start, end) = self.message.text, clause.span
        line = text.rfind("\n", 0, start) + 1, (text + "\n").index("\n", end)
        return self.message.refusal(ambiguity, *(line if line[1] - line[0] < 60 else (start, end)))

    def _read(self, clauses: list[Clause]) -> None:
        lines_with_runs = {clause.line for clause in clauses if clause.run}
        for at, clause in enumerate(clauses):
            run, following = clause.run, clauses[at + 1 : at + 4]
            if run is None:
                self._words(clause, alone=clause.line not in lines_with_runs)
            elif self._is_total(clause, run, following):
                self.totals.append((run.start, run.end))
                words = Clause(clause.line, clause.sentence, clause.before + clause.after)
                words.ending = clause.ending
                if meaning(words.head):
                    self._words(words, alone=True)
            else:
                self._numbers(clause, run)
        self.strays += self._orphans

    def _is_total(self, clause: Clause, run: Run, following: list[Clause]) -> bool:
        scope, plain = self._scope, self.message.plain
        counted = COUNTED.match(plain, run.end)
        if counted and not run.is_lone and not any(each.is_title for each in following[:1]):
            raise self.unclear(clause)  # « 4, 12 et 3 autres »
        in_list = scope and scope.heading.is_title and scope.last.sentence == clause.sentence
        if in_list and not counted and not clause.before and not clause.is_title:
            return False
        return counts_cards(plain, clause, run, following)

    def _words(self, clause: Clause, *, alone: bool) -> None:
        """A clause without numbers: a heading, an empty list or mere talk."""
        cues, said, scope = set(clause.head), meaning(clause.head), self._scope
        awaited = scope.meaning if scope and scope.is_empty else None
        if Cue.REST in cues and (said or awaited) is Cue.MISSING:
            self.rest_is_missing, self._scope = clause, None
        elif Cue.NONE in cues or (cues & {Cue.NO_LONGER} and not clause.is_title):
            self._empty_list(clause, awaited)
        elif said is None or said is Cue.REMARK:
            if scope and Cue.WORD in cues and not scope.outlasts(clause, alone=alone):
                self._scope = None
        elif self._orphans and not clause.is_title and clause.line <= self._orphans[-1].line + 1:
            orphans, self._orphans, self._scope = self._orphans, [], None
            for orphan in orphans:
                self._state(said, orphan)
        elif self._takes_back_unnamed(clause, said):
            raise self.unclear(clause)
        else:
            self._open(clause, said, alone)

    def _empty_list(self, clause: Clause, awaited: Cue | None) -> None:
        negations = (Cue.NONE, Cue.NO_LONGER, Cue.NOT)
        said = meaning([cue for cue in clause.head if cue not in negations])
        if (empty := said or awaited) and empty in LISTS and said is not Cue.HAVE:
            self.statements.append(Statement(empty, clause))
        if empty:
            self._scope = None

    def _takes_back_unnamed(self, clause: Clause, said: Cue) -> bool:
        """« Ah non, je l'ai » and « elles sont toutes parties » do not say which card."""
        cues = set(clause.head)
        points_back = cues & {Cue.THEM, Cue.PLURAL} and not cues & {Cue.WORD, Cue.YOU}
        found = said is Cue.HAVE and self._scope and self._scope.meaning is Cue.MISSING
        takes_back = (said in RETRACTIONS or found) and not clause.is_title
        return bool(self.statements and points_back and takes_back)

    def _open(self, clause: Clause, said: Cue, alone: bool) -> None:
        """A heading. If it follows one that has no card yet, the numbers may be either's."""
        before, scope = self._scope, Scope(self._resolved(said, clause), clause, clause, alone)
        if before and before.is_empty and before.meaning in LISTS and said is not before.meaning:
            same_line = clause.line == before.last.line
            if same_line and said is Cue.HAVE:
                return
            if not clause.is_title and (same_line or (before.is_plain and not scope.is_plain)):
                scope.meaning = Cue.UNCLEAR
        self.strays += self._orphans
        self._orphans, self._scope = [], scope

    def _numbers(self, clause: Clause, run: Run) -> None:
        scope = self._scope
        head, tail = self._before(clause, run), self._after(clause, run)
        if (
            Cue.REMARK in (head, tail)
            and head in (None, Cue.REMARK)
            and run.numbers <= self.listed()
        ):
            return
        head, tail = (None if each is Cue.REMARK else each for each in (head, tail))
        inherited = scope.meaning if scope and scope.reaches(clause, run) else None
        own = self._with_tail(clause, run, head, inherited, tail) if tail else head
        said = own or inherited
        if self._counts_things(clause, run) or (
            run.doubtful and not self._opens_list(clause, run, said)
        ):
            self.strays.append(clause)
        elif said:
            self._list(self._resolved(said, clause), clause, run, has_own_words=bool(own))
        elif Cue.WORD in clause.head + clause.tail:
            self.strays.append(clause)
        else:
            self._orphans.append(clause)

    def _before(self, clause: Clause, run: Run) -> Cue | None:
        """What the words before a run say of it."""
        scope = self._scope
        cues = clause.head + [Cue.NO_LONGER] * (clause.tail[-1:] == [Cue.NO_LONGER])
        said = meaning(cues)
        if Cue.NONE in cues or (said and scope and scope.is_crossed_by(clause, said)):
            return Cue.UNCLEAR
        if said and cues[-1] is Cue.WORD:
            if run.is_lone and not run.is_marked:
                return None  # « je propose un goûter le 12 »
            if self._listed[said]:
                return Cue.UNCLEAR  # « je cherche aussi les Pokémon 4 et 12 »
        if said is Cue.HAVE and scope and scope.is_empty and scope.last.line == clause.line:
            # « En double, j'ai 4 et 5 »
            return {Cue.SPARE: Cue.SPARE, Cue.MISSING: Cue.UNCLEAR}.get(scope.meaning, said)
        return said

    def _after(self, clause: Clause, run: Run) -> Cue | None:
        """What the words after a run say of it, or the note on its last card."""
        said = meaning(clause.tail)
        led = meaning(clause.head) or (self._scope and self._scope.meaning)
        verbs = {cue for cue in clause.tail if meaning([cue])}
        if verbs and verbs <= set(SIGNED) and led:
            # A sign may repeat the heading, or cross the last card out.
            return None if said is led or (led, said) == (Cue.SPARE, Cue.HAVE) else Cue.UNCLEAR
        if said in (Cue.AGAINST, Cue.ALBUM) or (verbs, led) == ({Cue.TRADE}, Cue.MISSING):
            return None
        noted = [item for item in run.items if item.note in SIDES]
        if said is None and noted == run.items[-1:]:
            said, noted[0].note = noted[0].note, None
        return said

    def _with_tail(
        self, clause: Clause, run: Run, head: Cue | None, inherited: Cue | None, tail: Cue
    ) -> Cue | None:
        """The meaning of a run that has words after it."""
        scope, led = self._scope, head or inherited
        tail = Cue.FOUND if (led, tail) == (Cue.MISSING, Cue.HAVE) else tail
        if tail in RETRACTIONS and led in LISTS:
            if run.is_lone or run.numbers <= self.listed():
                return tail
            if Cue.PLURAL in clause.tail or _PLURAL.search(
                self.message.plain, run.end, clause.span[1]
            ):
                return tail if scope and not scope.is_empty and not head else Cue.UNCLEAR
            run.items[-1].note = tail  # « 4, 12 réservée »
            return led
        if not head and scope and inherited and scope.is_empty and scope.is_plain:
            head = inherited
        elif (
            not head and scope and inherited is Cue.HAVE and scope.last.sentence == clause.sentence
        ):
            return Cue.UNCLEAR  # « j'ai 4, 5 et la 12 en double »
        if head in (None, tail, Cue.HAVE, Cue.AGAINST, Cue.ALBUM) or (head, tail) == (
            Cue.FOUND,
            Cue.SPARE,
        ):
            return tail
        holds = head in RETRACTIONS and tail in (*RETRACTIONS, Cue.SPARE)
        return head if holds or (head, tail) == (Cue.SPARE, Cue.HAVE) else Cue.UNCLEAR

    def _counts_things(self, clause: Clause, run: Run) -> bool:
        """« Il me faut 2 enveloppes » names no card."""
        counts = run.is_lone and not run.items[0].mark and clause.tail[:1] == [Cue.WORD]
        return counts and bool(clause.before and _PLURAL_NOUN.match(self.message.plain, run.end))

    def _opens_list(self, clause: Clause, run: Run, said: Cue | None) -> bool:
        """`3/12` and `03 12 25 40 61` are cards only as the very first of a list."""
        scope, own = self._scope, meaning(clause.head)
        is_first = own or (scope and scope.is_empty)
        if not said or (not is_first and scope and scope.last.line < clause.line):
            return False
        numbers = [item.number for item in run.items]
        rises = numbers == sorted(numbers) and numbers[-1] != CARDS[-1]
        if is_first and rises and not clause.is_title:
            return True
        is_item = (
            self.message.plain[max(0, run.start - 3) : run.start].rstrip().endswith((",", ":"))
        )
        if is_item and len(numbers) < 5 and said is not Cue.HAVE and not clause.is_title:
            raise self.message.refusal(Ambiguity.DATE, run.start, run.end)
        if own in SIDES:  # « Doubles 12/10 : »
            heading = Clause(clause.line, clause.sentence, clause.before, ending=clause.ending)
            self._scope = Scope(said, heading, heading, stands_alone=True)
        return False

    def _resolved(self, said: Cue, clause: Clause) -> Cue:
        """Settles the meanings that depend on what came before."""
        cues = set(clause.head + clause.tail)
        if said is Cue.AGAINST:
            last = self.statements[-1].meaning if self.statements else Cue.UNCLEAR
            return _OTHER.get(last, Cue.UNCLEAR)
        if said is not Cue.HAVE:
            return said
        was_missing = clause.run and clause.run.numbers & self._listed[Cue.MISSING]
        if was_missing and cues & {Cue.SINCE, Cue.ALREADY, Cue.THEM}:
            return Cue.FOUND
        if Cue.ALREADY in cues:
            return Cue.ALBUM
        return Cue.SPARE if Cue.ALSO in cues and self._listed[Cue.SPARE] else said

    def _list(self, said: Cue, clause: Clause, run: Run, *, has_own_words: bool) -> None:
        """States the run, and leaves its list open for the next."""
        scope = self._scope
        is_new = not scope or scope.last.sentence != clause.sentence
        if run.may_be_days and is_new and said in LISTS and self._listed[said]:
            raise self.unclear(clause)
        in_passing = said is Cue.EXCEPT or (said not in LISTS and not meaning(clause.head))
        if not scope or (has_own_words and said is not scope.meaning and not in_passing):
            scope = self._scope = Scope(said, clause, clause)
        self.strays += self._orphans
        self._orphans = []
        self._state(said, clause, is_headed=scope.heading.is_title or scope.stands_alone)
        scope.take(clause, run)

    def _state(self, said: Cue, clause: Clause, *, is_headed: bool = False) -> None:
        run = clause.run
        # `12 : 3` may be a card and its count, or a page and its card.
        if said is Cue.UNCLEAR or not run or _COLON_AND_NUMBER.match(self.message.plain, run.end):
            raise self.unclear(clause)
        stated: dict[Cue, Statement] = {said: Statement(said, clause, is_headed=is_headed)}
        exported = said is Cue.ALBUM
        for card, item in (
            [] if run.numbers == {0} else cards_of(self.message, run, exported=exported)
        ):
            noted = _noted(said, item.note)
            statement = stated.setdefault(noted, Statement(noted, clause))
            statement.copies[card] += item.copies
            statement.spans.append((item.start, item.end))
            self._listed[noted].add(card)
        self.statements += stated.values()
        self.sentences.add(clause.sentence)


def _noted(said: Cue, note: Cue | None) -> Cue:
    """What a card of a list is, given its note: `34 (réservée)`, `28 (je l'ai)`."""
    if said is Cue.MISSING and (note in RETRACTIONS or note is Cue.HAVE):
        return Cue.FOUND
    if note in RETRACTIONS:
        return Cue.GONE if said in LISTS else said
    return note if note and note in SIDES else said

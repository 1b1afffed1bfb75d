"""The clauses of a message, and what each says of its cards.

A clause has at most one run of numbers, and the words round it. Numbers that only say how many
cards there are, are taken out. A run then has the sense of its own words, or of the heading whose
scope it is in.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from collection.lists.runs import Message, Run, runs_in
from collection.lists.tokens import Ambiguity, Word, cues_of, words_in
from collection.lists.words import LISTS, RETRACTIONS, SIDES, SIGNED, Cue, meaning

_OPENERS = {Cue.SUBJECT, Cue.YOU, Cue.ASKING, Cue.IF}
_ENDS = {Cue.COMMA, Cue.COLON, Cue.STOP}
_MAY_FOLLOW_CARDS = {*SIDES, *RETRACTIONS, Cue.TRADE}  # « 4 et 8 en double »
_VERBS = {*_MAY_FOLLOW_CARDS, Cue.HAVE, Cue.AGAINST, Cue.EXCEPT, Cue.NOT, Cue.NO_LONGER}
_QUESTION = re.compile(r"[^.!\n]{0,200}\?")
_CARDS = re.compile(
    r" ?(?:(?:nouve\w+|petites|autres|dernieres|seules?|more|other|new|last) )?"
    r"(?:cartes?|cards?|images|vignettes|stickers|numeros|autres|dernieres|more|left|to go"
    r"|au total|en tout|in all)\b"
)
_LIST_NOUN = re.compile(
    r" (?:nouve\w+ |new )?(?:doubl\w+s|manquante?s|spares|duplicates|swaps)\b"
    r"|(?<=\b1) (?:doubl|manquant|spare)"
)
_OF_THEM = re.compile(
    r"\b(?:en (?:ai|a|avons|manque|faut|reste|cherche|donner?|veux)(?: \w+){0,2}|total\W*) $"
    r"|(?:^|[\n(.!] ?)plus que $|\b(?:nombre|nbr?e?|number) (?:total )?(?:de|of)(?: [a-z]+)+\W*$"
)
_LOOK_BACK, _LOOK_AHEAD = 40, 3  # characters, clauses
# What two different meanings come to, the earlier one first. Any other pair is unclear.
_TOGETHER = {
    (Cue.HAVE, Cue.SPARE): Cue.SPARE,  # « j'ai 4 en double »
    (Cue.HAVE, Cue.MISSING): Cue.MISSING,
    (Cue.SPARE, Cue.HAVE): Cue.SPARE,  # « en double, j'ai 4 »
    (Cue.FOUND, Cue.SPARE): Cue.SPARE,  # « on a eu la 4 en double »
    (Cue.ALBUM, Cue.SPARE): Cue.SPARE,
    (Cue.AGAINST, Cue.SPARE): Cue.SPARE,
    (Cue.AGAINST, Cue.MISSING): Cue.MISSING,
    (Cue.GONE, Cue.SPARE): Cue.GONE,  # « je n'ai plus la 4 en double »
    (Cue.PROMISED, Cue.SPARE): Cue.PROMISED,
    (Cue.GONE, Cue.PROMISED): Cue.GONE,
    (Cue.FOUND, Cue.PROMISED): Cue.FOUND,
}


@dataclass
class Clause:
    """Part of a line: the words `before` a run of numbers, the run, and the words `after`."""

    line: int
    sentence: int  # the same for the clauses of one sentence
    before: list[Word] = field(default_factory=list)
    run: Run | None = None
    after: list[Word] = field(default_factory=list)
    ending: Cue | None = None  # None where the next one follows without a sign

    @property
    def head(self) -> list[Cue]:
        return [word.cue for word in self.before]

    @property
    def tail(self) -> list[Cue]:
        return [word.cue for word in self.after]

    @property
    def cues(self) -> list[Cue]:
        return self.head + self.tail

    @property
    def is_title(self) -> bool:
        return self.ending is Cue.COLON

    @property
    def span(self) -> tuple[int, int]:
        parts: list[Word | Run] = [*self.before, *filter(None, [self.run]), *self.after]
        return parts[0].start, parts[-1].end


def clauses_of(message: Message) -> Iterator[Clause]:
    start = 0
    for number, line in enumerate(message.plain.split("\n")):
        if line.strip():
            yield from _with_afterthoughts(_cut(_tokens(message, start, start + len(line)), number))
        start += len(line) + 1


def _tokens(message: Message, start: int, end: int) -> Iterator[Word | Run]:
    for run in [*runs_in(message, start, end), None]:
        for word in words_in(message.plain, start, run.start if run else end):
            asked = word.cue is Cue.YOU and _QUESTION.match(message.plain, word.end)
            yield word._replace(cue=Cue.ASKING) if asked else word
        if run:
            yield run
            start = run.end


def _cut(tokens: Iterator[Word | Run], line: int) -> list[Clause]:
    """Split one line into clauses, at each sign, subject or second run."""
    clauses = [Clause(line, sentence=-line - 1)]
    lead: Cue | None = None  # what the line has last said of the cards to come
    for token in tokens:
        clause = clauses[-1]
        cue = token.cue if isinstance(token, Word) else None
        if clause.run and (cue is None or (cue is Cue.COLON and clause.after)):
            own = _own_words(clause.tail, lead, before_colon=cue is Cue.COLON)
            clauses.append(Clause(line, clause.sentence, clause.after[own:]))
            del clause.after[own:]
        elif _opens(cue, clause):
            clauses.append(Clause(line, clause.sentence))
        clause = clauses[-1]
        if isinstance(token, Run):
            clause.run = token
        elif cue in _ENDS:
            _end(clauses, token)
        else:
            (clause.after if clause.run else clause.before).append(token)
        if cue is None or (cue in _ENDS and clause is not clauses[-1]):
            lead = meaning(clause.head) or lead
    return [clause for clause in clauses if clause.before or clause.run]


def _end(clauses: list[Clause], sign: Word) -> None:
    """End the last clause. Of several signs together, a colon or a full stop counts."""
    clause = clauses[-1]
    if clause.before or clause.run:
        clause.ending = sign.cue
        clauses.append(Clause(clause.line, clause.sentence))
    elif sign.cue is Cue.COMMA or len(clauses) == 1 or clauses[-2].is_title:
        return
    clauses[-2].ending = sign.cue
    if sign.cue is Cue.STOP:
        clauses[-1].sentence = sign.end


def _opens(cue: Cue | None, clause: Clause) -> bool:
    if clause.run:
        return cue in _OPENERS or cue is Cue.PURPOSE
    return cue in _OPENERS and not {Cue.IF, Cue.SUBJECT}.issuperset(clause.head)


def _own_words(between: list[Cue], lead: Cue | None, *, before_colon: bool) -> int:
    """Return how many of the words after a run belong to it, and not to the next run.

    In « 4 8 en double 9 manquante » a verb follows its run; in « cherche 9 doubles 4 », it leads.
    """
    verbs = [(at, cue) for at, cue in enumerate(between) if cue in _VERBS]
    if not verbs:
        return 0 if before_colon or lead is None else len(between)
    first_at, first = verbs[0]
    changes_list = {first, lead} == SIDES or (first, lead) == (Cue.MISSING, Cue.HAVE)
    if first not in _MAY_FOLLOW_CARDS or changes_list:
        return first_at
    verbs_lead = before_colon or (lead in SIDES and first not in RETRACTIONS)
    others = (at for at, cue in verbs if cue not in (first, Cue.TRADE))
    return next(others, first_at if verbs_lead else len(between))


def _with_afterthoughts(clauses: list[Clause]) -> list[Clause]:
    """Join « je les ai en double » and `→ doubles` to the run that they follow."""
    joined = clauses[:1]
    for clause in clauses[1:]:
        last = joined[-1]
        follows = last.run and last.sentence == clause.sentence and Cue.WORD not in last.cues
        ends_sentence = clause is clauses[-1] or clause.ending is Cue.STOP
        bare = ends_sentence and not {Cue.WORD, Cue.NONE, *_OPENERS} & set(clause.head)
        speaks = meaning(clause.head) and not clause.run and not clause.is_title
        if follows and speaks and (bare or Cue.THEM in clause.head):
            last.after += clause.before
            last.ending = clause.ending
        else:
            joined.append(clause)
    return joined


def set_totals_apart(message: Message, clauses: list[Clause]) -> tuple[list[Clause], list[Run]]:
    """Return the clauses without the numbers that only count cards, and those numbers."""
    kept: list[Clause] = []
    totals = []
    for at, clause in enumerate(clauses):
        title = kept[-1] if kept and kept[-1].is_title and kept[-1].line == clause.line else None
        lead = meaning(clause.head) or (meaning(title.head) if title else None)
        following = clauses[at + 1 : at + 1 + _LOOK_AHEAD]
        if clause.run and _is_total(message, clause, clause.run, lead, following):
            totals.append(clause.run)
            if meaning(clause.cues):
                kept.append(
                    replace(clause, before=clause.before + clause.after, run=None, after=[])
                )
        else:
            kept.append(clause)
    return kept, totals


def _is_total(
    message: Message, clause: Clause, run: Run, lead: Cue | None, following: Sequence[Clause]
) -> bool:
    plain = message.plain
    before_title = any(each.is_title and each.line == clause.line for each in following[:1])
    if _CARDS.match(plain, run.end):
        if run.is_lone or before_title:  # « Doubles : 4 Cartes manquantes : 9 »
            return run.is_bare and not (before_title and lead and not clause.before)
        raise message.refusal(Ambiguity.WHICH_LIST, *clause.span)  # « 4, 12 et 3 autres »
    if not run.is_bare:
        return False
    if _OF_THEM.search(plain[max(0, run.start - _LOOK_BACK) : run.start]):
        return True
    if noun := _LIST_NOUN.match(plain, run.end):
        # In « cherche 12 doubles 4 », the noun opens the next list.
        counted = meaning(cues_of(plain, *noun.span()))
        return lead in (None, Cue.HAVE, Cue.AGAINST, counted)
    later = next((each for each in following if each.run or meaning(each.head)), None)
    cards = later.run if later and not meaning(later.head) else None
    if run.is_bracketed:
        return clause.is_title or bool(cards and lead)
    return bool(later and cards and later.line <= clause.line + 1 and _announces(plain, run, cards))


def _announces(plain: str, run: Run, cards: Run) -> bool:
    """Return True if a number comes before just as many cards: « il en reste 2 : 9, 30 »."""
    between, number = plain[run.end : cards.start], run.items[0].number
    under_heading = "\n" in between and ":" in plain[max(0, run.start - len(": ")) : run.start]
    apart = ":" in between or "(" in between or (number > 1 and (cards.is_marked or under_heading))
    return apart and number == len(cards.items)


@dataclass
class Scope:
    """A heading whose list is still open. Once the list has cards, unknown words close it."""

    meaning: Cue
    heading: Clause
    last: Clause  # the heading, or the last run under it
    stands_alone: bool = False  # on a line of its own, so that its list may go on for many
    is_labelled: bool = False  # its lines begin as « Jedi : » does

    @property
    def is_empty(self) -> bool:
        return self.last.run is None

    @property
    def is_plain(self) -> bool:
        """Whether it is a true heading, and not a remark that happens to hold « doubles »."""
        return self.heading.is_title or Cue.WORD not in self.heading.head

    def outlasts(self, talk: Clause) -> bool:
        """Return True if the list stays open after unknown words, which may be a label."""
        same_line = talk.line == self.last.line
        awaits_cards = self.is_empty and (self.is_plain or same_line)
        if not talk.is_title:
            return awaits_cards
        self.is_labelled |= awaits_cards and not same_line
        return Cue.SUBJECT not in talk.head and (awaits_cards or self.is_labelled)

    def reaches(self, clause: Clause, run: Run, *, amid_talk: bool) -> bool:
        """Return True if a run is in the list. `amid_talk`: its sentence has unknown words."""
        last = self.last
        same_sentence = clause.sentence == last.sentence
        if last.run is None:
            if Cue.WORD in clause.head:
                return same_sentence and not run.is_bare and Cue.SUBJECT not in clause.head
            return self.is_plain or not run.is_bare
        if Cue.WORD in clause.head or run.is_bracketed or set(SIGNED) & set(last.tail):
            return False
        if meaning(last.tail) in SIDES and meaning(self.heading.head) is not self.meaning:
            return Cue.ALSO in clause.cues  # « en double » spoke only of its own run
        if same_sentence:
            return Cue.WORD not in last.tail and not (run.is_lone and Cue.WORD in clause.tail)
        if amid_talk or run.may_be_days:
            return False
        if clause.line > last.line + 1:
            goes_back = last.run.rises and run.items[0].number < last.run.items[-1].number
            return self.stands_alone and (self.is_labelled or not goes_back)
        # In « Doubles : 15 » over a list, 15 may be its total.
        return self.stands_alone or run.is_lone or not last.run.is_bare

    def is_crossed_by(self, clause: Clause, said: Cue) -> bool:
        """Return True if `❌ 12` may either cross out a card of this list or open another."""
        if not set(SIGNED).issuperset(clause.head) or set(SIGNED).issuperset(self.heading.head):
            return False
        agrees = said is self.meaning or (said, self.meaning) == (Cue.HAVE, Cue.SPARE)
        return not agrees and (self.stands_alone or self.last.line == clause.line)


def sense_of(clause: Clause, run: Run, scope: Scope | None, inherited: Cue | None) -> Cue | None:
    """Return what a clause's own words say of its run. `inherited` is its heading's meaning."""
    before = _before(clause, run, scope)
    after = _after(clause, run, before or inherited, scope)
    if not after:
        return before
    is_first = scope and scope.is_empty and scope.is_plain
    in_same_breath = scope and scope.last.sentence == clause.sentence
    led = before or (inherited if is_first or in_same_breath else None)
    if (before or inherited, after) == (Cue.MISSING, Cue.HAVE):
        after = Cue.FOUND  # « la 9, je l'ai »
    if after in RETRACTIONS and led in LISTS:
        return after if run.is_lone else Cue.UNCLEAR  # the last card, or all of them?
    if not before and not is_first:
        return Cue.UNCLEAR if led is Cue.HAVE else after  # « j'ai 4, 5 et la 12 en double »
    return _together(led, after)


def _together(first: Cue | None, second: Cue) -> Cue:
    return second if first in (None, second) else _TOGETHER.get((first, second), Cue.UNCLEAR)


def _before(clause: Clause, run: Run, scope: Scope | None) -> Cue | None:
    cues = clause.head
    if clause.tail[-1:] == [Cue.NO_LONGER]:  # "I don't need 9 any more"
        cues.append(Cue.NO_LONGER)
    said = meaning(cues)
    if Cue.NONE in cues or (said and scope and scope.is_crossed_by(clause, said)):
        return Cue.UNCLEAR
    if said in (None, Cue.REMARK) or (cues[-1] is Cue.WORD and run.is_bare):
        return None  # « je propose un goûter le 12 »
    if said is Cue.FOUND and all(item.copies > 1 for item in run.items):
        return Cue.SPARE  # « on a eu 3 fois la 20 »
    heads_line = scope and scope.is_empty and scope.last.line == clause.line
    if said is Cue.HAVE and scope and heads_line and scope.meaning in (*SIDES, Cue.UNCLEAR):
        return _together(scope.meaning, said)
    return said


def _after(clause: Clause, run: Run, led: Cue | None, scope: Scope | None) -> Cue | None:
    """Return what the words after a run say of it, or else the note on its last card."""
    said = meaning(clause.tail)
    verbs = {cue for cue in clause.tail if meaning([cue])}
    if verbs and verbs <= set(SIGNED) and led:
        # A sign may repeat the heading, or cross the last card out.
        is_whole_list = clause.before or (scope and scope.is_empty)
        agrees = said is led or (led, said) == (Cue.SPARE, Cue.HAVE)
        return None if agrees and is_whole_list else Cue.UNCLEAR
    # « Qui a la 12 en double ? » and « cherche la 12 à échanger » still want it.
    wants = led is Cue.MISSING and (Cue.ASKING in clause.head or verbs == {Cue.TRADE})
    if said in (Cue.AGAINST, Cue.ALBUM, Cue.REMARK) or (wants and said is Cue.SPARE):
        return None
    noted = [item for item in run.items if item.note in SIDES]
    if said is None and noted == run.items[-1:]:
        said, noted[0].note = noted[0].note, None
    return said

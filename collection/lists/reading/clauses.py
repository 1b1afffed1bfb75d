"""A message cut into clauses: each has at most one run of numbers, and the words round it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from collection.lists.reading.asides import Message
from collection.lists.reading.cues import RETRACTIONS, SIDES, Word, meaning, words_in
from collection.lists.reading.runs import Run, runs_in
from collection.lists.reading.vocabulary import Cue

_OPENERS = {Cue.SUBJECT, Cue.YOU, Cue.ASKING, Cue.IF}
_ENDS = {Cue.COMMA, Cue.COLON, Cue.STOP}
_MAY_FOLLOW_CARDS = {*SIDES, *RETRACTIONS, Cue.TRADE}  # « 4 et 8 en double »
_VERBS = {*_MAY_FOLLOW_CARDS, Cue.HAVE, Cue.AGAINST, Cue.EXCEPT, Cue.NOT, Cue.NO_LONGER}
_QUESTION = re.compile(r"[^.!\n]{0,200}\?")
_CARD_NAME = re.compile(
    r"(?:^|[,;:•*-]) ?(?:[nN]° ?|#)?\d\d?( ?[-–:=.]? ?[A-ZÉ][^,;:()\n]{1,40}?)(?=[,;]| \(|$)", re.M
)


@dataclass
class Clause:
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
    message, start = _without_card_names(message), 0
    for number, line in enumerate(message.plain.split("\n")):
        if line.strip():
            yield from _with_afterthoughts(_cut(_tokens(message, start, start + len(line)), number))
        start += len(line) + 1


def _without_card_names(message: Message) -> Message:
    """Blanks the names in `4 - Yoda, 8 - Luke`. One name alone is likelier a town."""
    names = [
        found.span(1)
        for found in _CARD_NAME.finditer(message.text)
        if not meaning([word.cue for word in words_in(message.plain, *found.span(1))])
        and not re.search(r"\d", message.plain[slice(*found.span(1))])
    ]
    plain = list(message.plain)
    for start, end in names if len(names) > 1 else ():
        plain[start:end] = " " * (end - start)
    return replace(message, plain="".join(plain))


def _tokens(message: Message, start: int, end: int) -> Iterator[Word | Run]:
    for run in [*runs_in(message, start, end), None]:
        for word in words_in(message.plain, start, run.start if run else end):
            asked = word.cue is Cue.YOU and _QUESTION.match(message.plain, word.end)
            yield word._replace(cue=Cue.ASKING) if asked else word
        if run:
            yield run
            start = run.end


def _cut(tokens: Iterator[Word | Run], line: int) -> list[Clause]:
    """The clauses of one line. A new one begins at a sign, a subject or a second run."""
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
    """Ends the last clause. Of several signs together, a colon or a full stop counts."""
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
    """How many of the words after a run are its own, the others being the next run's.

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
    """Joins « je les ai en double » and `→ doubles` to the run that they follow."""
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

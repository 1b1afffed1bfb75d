"""A message cut into clauses: each has at most one run of numbers, and the words round it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from collection.cards.swap.reading.asides import Message
from collection.cards.swap.reading.cues import RETRACTIONS, SIDES, Word, meaning, words_in
from collection.cards.swap.reading.runs import Run, runs_in
from collection.cards.swap.reading.vocabulary import Cue

_OPENERS = {Cue.SUBJECT, Cue.YOU, Cue.ASKING, Cue.IF}
_ENDS = {Cue.COMMA, Cue.COLON, Cue.STOP}
_VERBS = {*SIDES, *RETRACTIONS, Cue.HAVE, Cue.AGAINST, Cue.EXCEPT, Cue.NOT, Cue.NO_LONGER}
COUNTED = re.compile(
    r" ?(?:(?:nouve\w+|petites|autres|dernieres|seules?|more|other|new|last) )?(?:cartes?|cards?"
    r"|images|vignettes|stickers|numeros|autres|more|left|to go|au total|en tout|in all)\b"
)
_LIST_NOUN = re.compile(
    r" (?:nouve\w+ |new )?(?:doubl\w+s|manquante?s|spares|duplicates|swaps)\b"
    r"|(?<=\b1) (?:doubl|manquant|spare)"
)
_OF_THEM = re.compile(
    r"\b(?:en (?:ai|a|avons|manque|faut|reste|cherche|donner?|veux)(?: \w+){0,2}|total\W*) $"
)
_QUESTION = re.compile(r"[^.!\n]{0,200}\?")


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
    clauses = [Clause(line, -line - 1)]
    lead: Cue | None = None  # what the line has last said of the cards to come
    for token in tokens:
        clause = clauses[-1]
        cue = token.cue if isinstance(token, Word) else None
        if clause.run and (cue is None or (cue is Cue.COLON and clause.after)):
            # These words stand between two runs, or before a colon: some speak of what follows.
            kept = _kept(clause.tail, lead, titled=cue is Cue.COLON)
            clauses.append(Clause(line, clause.sentence, clause.after[kept:]))
            del clause.after[kept:]
        elif _opens(cue, clause):
            clauses.append(Clause(line, clause.sentence))
        clause = clauses[-1]
        if isinstance(token, Run):
            clause.run = token
        elif cue not in _ENDS:
            (clause.after if clause.run else clause.before).append(token)
        elif clause.before or clause.run:
            clause.ending = cue
            clauses.append(Clause(line, token.end if cue is Cue.STOP else clause.sentence))
        elif cue is not Cue.COMMA and len(clauses) > 1 and not clauses[-2].is_title:
            clauses[-2].ending = cue
            clause.sentence = token.end if cue is Cue.STOP else clause.sentence
        if cue is None or cue in _ENDS:
            lead = meaning(clause.head) or lead
    return [clause for clause in clauses if clause.before or clause.run]


def _opens(cue: Cue | None, clause: Clause) -> bool:
    if clause.run:
        return cue in _OPENERS or cue is Cue.PURPOSE
    return cue in _OPENERS and not {Cue.IF, Cue.SUBJECT}.issuperset(clause.head)


def _kept(tail: list[Cue], lead: Cue | None, *, titled: bool) -> int:
    """How many of the words after a run are its own."""
    verbs = [(at, cue) for at, cue in enumerate(tail) if cue in _VERBS or cue is Cue.TRADE]
    if not verbs:
        return 0 if titled or lead is None else len(tail)
    first = verbs[0][1]
    second = next((at for at, cue in verbs if cue not in (first, Cue.TRADE)), None)
    if first not in (*SIDES, *RETRACTIONS, Cue.TRADE):
        return verbs[0][0]
    if {first, lead} == SIDES or (first, lead) == (Cue.MISSING, Cue.HAVE):
        return verbs[0][0]
    if second is not None:
        return second
    return verbs[0][0] if titled or (lead in SIDES and first not in RETRACTIONS) else len(tail)


def _with_afterthoughts(clauses: list[Clause]) -> list[Clause]:
    """Joins « je les ai en double » and `→ doubles` to the run that they follow."""
    joined = clauses[:1]
    for clause in clauses[1:]:
        last = joined[-1]
        follows = last.run and last.sentence == clause.sentence
        ends_sentence = clause is clauses[-1] or clause.ending is Cue.STOP
        bare = ends_sentence and not {Cue.WORD, Cue.NONE, *_OPENERS} & set(clause.head)
        speaks = meaning(clause.head) and not clause.run and not clause.is_title
        if follows and speaks and (bare or Cue.THEM in clause.head):
            last.after = [word for word in last.after if word.cue is not Cue.WORD] + clause.before
            last.ending = clause.ending
        else:
            joined.append(clause)
    return joined


def counts_cards(plain: str, clause: Clause, run: Run, following: Sequence[Clause]) -> bool:
    """Whether a lone number says how many, as in « il m'en manque 3 » and « 3 doubles : »."""
    if not run.is_lone or run.is_marked or run.items[0].copies > 1:
        return False
    if COUNTED.match(plain, run.end) or _OF_THEM.search(plain[max(0, run.start - 40) : run.start]):
        return True
    if noun := _LIST_NOUN.match(plain, run.end):
        # In « cherche 12 doubles 4 », the noun opens the next list.
        counted = meaning([word.cue for word in words_in(plain, *noun.span())])
        return meaning(clause.head) in (None, Cue.HAVE, Cue.AGAINST, counted)
    later = next((each for each in following if each.run or meaning(each.head)), None)
    is_listed_next = later is not None and not meaning(later.head)
    if plain[run.start - 1 : run.start] + plain[run.end : run.end + 1] in ("()", "[]"):
        return clause.is_title or (is_listed_next and meaning(clause.head) is not None)
    if not later or not later.run or not is_listed_next or later.line > clause.line + 1:
        return False
    between, number = plain[run.end : later.run.start], run.items[0].number
    announces = ":" in between or "(" in between or (later.run.is_marked and number > 1)
    return announces and number == len(later.run.items)

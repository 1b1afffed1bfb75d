"""How far a heading reaches: which of the runs after it, having no words of their own, are its."""

from dataclasses import dataclass

from collection.cards.swap.reading.clauses import Clause
from collection.cards.swap.reading.cues import RETRACTIONS, SIGNED, meaning
from collection.cards.swap.reading.runs import Run
from collection.cards.swap.reading.vocabulary import Cue


@dataclass
class Scope:
    meaning: Cue
    heading: Clause
    last: Clause  # the heading, or the last run under it
    stands_alone: bool = False  # on a line of its own, so that its list may go on for many
    is_labelled: bool = False  # its lines begin as « Jedi : » does
    is_named: bool = False  # its cards are followed by their names
    talk: Clause | None = None  # unknown words since the last run

    @property
    def is_empty(self) -> bool:
        return self.last.run is None

    @property
    def is_plain(self) -> bool:
        """Whether it is a true heading, and not a remark that happens to hold « doubles »."""
        return self.heading.is_title or Cue.WORD not in self.heading.head

    def take(self, clause: Clause, run: Run) -> None:
        if self.is_empty:
            self.is_named = run.is_lone and Cue.WORD in clause.tail
        self.last, self.talk = clause, None

    def outlasts(self, talk: Clause, *, alone: bool) -> bool:
        """Whether it still holds after unknown words, which may be a label or a card's name."""
        same_line = talk.line == self.last.line
        if not talk.is_title and not alone:
            self.talk = talk
            return same_line
        if not talk.is_title:
            return self.is_empty and not (same_line and self.heading.is_title)
        if Cue.SUBJECT in talk.head or not (self.is_empty or self.is_labelled):
            return False
        self.is_labelled = self.is_labelled or not same_line
        return self.is_plain or same_line

    def reaches(self, clause: Clause, run: Run) -> bool:
        last, same_line = self.last, clause.line == self.last.line
        is_sure = not run.is_lone or run.is_marked
        if Cue.WORD in clause.head:
            near = clause.sentence == last.sentence and Cue.SUBJECT not in clause.head
            return is_sure and near and self.is_empty
        if self.is_empty:
            return self.is_plain or is_sure
        if run.is_lone and Cue.WORD in clause.tail and not self.is_named:
            return False
        if same_line and self.talk:
            return False
        if same_line and last.after and last.ending is None:
            # In « j'ai 1 2 en double 4 5 », the words may be either run's.
            return meaning(last.tail) in (None, *RETRACTIONS)
        return self.stands_alone or clause.line <= last.line + 1

    def is_crossed_by(self, clause: Clause, said: Cue) -> bool:
        """Under « Doubles », a line that begins with ❌ may be a new list or a card crossed out."""
        if not set(SIGNED).issuperset(clause.head) or set(SIGNED).issuperset(self.heading.head):
            return False
        agrees = said is self.meaning or (said, self.meaning) == (Cue.HAVE, Cue.SPARE)
        return not agrees and (self.stands_alone or self.last.line == clause.line)

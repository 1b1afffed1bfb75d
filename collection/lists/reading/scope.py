"""How far a heading reaches: which of the runs after it, having no words of their own, are its."""

from dataclasses import dataclass

from collection.lists.reading.clauses import Clause
from collection.lists.reading.cues import SIDES, SIGNED, meaning
from collection.lists.reading.runs import Run
from collection.lists.reading.vocabulary import Cue


@dataclass
class Scope:
    """A list that is open. Once it has cards, any talk closes it."""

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
        """Whether it is still open after a clause of unknown words, which may be a label."""
        same_line = talk.line == self.last.line
        awaits_cards = self.is_empty and (self.is_plain or same_line)
        if not talk.is_title:
            return awaits_cards
        self.is_labelled |= awaits_cards and not same_line
        return Cue.SUBJECT not in talk.head and (awaits_cards or self.is_labelled)

    def reaches(self, clause: Clause, run: Run, *, amid_talk: bool) -> bool:
        """Whether a run is in its list. `amid_talk` if the run's sentence has unknown words."""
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
        """Whether a sign may as well cross out a card of this list as open another: `❌ 12`."""
        if not set(SIGNED).issuperset(clause.head) or set(SIGNED).issuperset(self.heading.head):
            return False
        agrees = said is self.meaning or (said, self.meaning) == (Cue.HAVE, Cue.SPARE)
        return not agrees and (self.stands_alone or self.last.line == clause.line)

"""What the words on both sides of a run say of it together."""

from collection.lists.reading.clauses import Clause
from collection.lists.reading.cues import LISTS, RETRACTIONS, SIDES, SIGNED, meaning
from collection.lists.reading.runs import Run
from collection.lists.reading.scope import Scope
from collection.lists.reading.vocabulary import Cue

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


def sense_of(clause: Clause, run: Run, scope: Scope | None, inherited: Cue | None) -> Cue | None:
    """What a clause's own words say of its run, if anything. `inherited` is from the `scope`."""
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
    """What the words after a run say of it, or else the note on its last card."""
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

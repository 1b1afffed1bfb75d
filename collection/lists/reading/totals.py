"""Numbers that say how many cards, and not which: « il m'en manque 3 », « 3 doubles : »."""

import re
from collections.abc import Sequence
from dataclasses import replace

from collection.lists.reading.asides import Message
from collection.lists.reading.clauses import Clause
from collection.lists.reading.cues import meaning, words_in
from collection.lists.reading.runs import Run
from collection.lists.reading.vocabulary import Cue
from collection.lists.tokens import Ambiguity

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
    r"|(?:^|[\n(.!] ?)plus que $"
)
_LOOK_BACK, _LOOK_AHEAD = 40, 3  # characters, clauses


def set_totals_apart(message: Message, clauses: list[Clause]) -> tuple[list[Clause], list[Run]]:
    """The clauses without their totals, and those totals."""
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
        counted = meaning([word.cue for word in words_in(plain, *noun.span())])
        return lead in (None, Cue.HAVE, Cue.AGAINST, counted)
    later = next((each for each in following if each.run or meaning(each.head)), None)
    cards = later.run if later and not meaning(later.head) else None
    if run.is_bracketed:
        return clause.is_title or bool(cards and lead)
    return bool(later and cards and later.line <= clause.line + 1 and _announces(plain, run, cards))


def _announces(plain: str, run: Run, cards: Run) -> bool:
    """Whether a number stands apart before just as many cards: « il en reste 2 : 9, 30 »."""
    between, number = plain[run.end : cards.start], run.items[0].number
    under_heading = "\n" in between and ":" in plain[max(0, run.start - len(": ")) : run.start]
    apart = ":" in between or "(" in between or (number > 1 and (cards.is_marked or under_heading))
    return apart and number == len(cards.items)

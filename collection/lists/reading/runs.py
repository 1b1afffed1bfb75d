"""The numbers that stand together in a message, such as `4, la 12 (x2) et 20 à 25`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from collection.core.cards import CARDS
from collection.lists.reading.asides import Message
from collection.lists.reading.cues import RETRACTIONS, meaning, words_in
from collection.lists.reading.vocabulary import Cue
from collection.lists.tokens import Ambiguity

_SEVERAL = r"(?:[2-9]|deux|trois|quatre|two|three|four)"
_MARK = (
    r"(?:(?<![a-z])(?:l[ae]s?|du|the|cartes?|cards?|numeros?|num|numbers?|n ?°s?|n[or]?s?)\.? ?"
    r"|# ?)"
)
_COPIES = r"(?:x|fois|times|ex\b\.?|exemplaires?|cop(?:y|ies))"
_TIMES = (  # « 2 fois la 24 »
    rf"\b{_SEVERAL} ?(?:fois |x (?={_MARK})|{_COPIES} (?:de|du|of) |(?:de|du|of) (?={_MARK}))"
    r"|\b(?:two|three|four) of "
)
_COUNT = (
    rf" ?x ?(?P<count>\d+)| ?[(\[] ?x? ?(?P<bracketed>\d+) ?{_COPIES}? ?[)\]]"
    rf"| (?P<spelt>twice|(?:en )?{_SEVERAL} ?{_COPIES}(?!\w| (?:de |du |of )?(?:{_MARK}|\d)))"
)
_NOTE = r" *[(\[](?P<note>[^()\[\]\d\n]{1,80})[)\]]"
_ITEM = re.compile(
    rf"(?P<times>{_TIMES})?(?P<mark>{_MARK}{{0,4}})(?P<number>\d+)(?:{_COUNT}|{_NOTE}){{0,2}}"
)
_JOINT = re.compile(r"(?:[ ,;/|&+.·•~-]|et|é|ou|ni|and|n?or|puis|de){0,40}")
_RANGE = re.compile(r" ?(?:à|a|au|to|through|thru|jusqu [aà]u?|\.\.\.?|…|[-=]>|[→➡➔⇒]) ?")
_DASHED_LIST = re.compile(r"\d~* ?[-–] ?~*\d\d?~* ?[-–] ?~*\d\d?\b")
_PHONE = re.compile(r"0[1-9]([ .-])\d\d(?:\1\d\d){3}")
_DATE = re.compile(
    r"(?:[0-2]?\d|3[01])([/.])(?:0?[1-9]|1[0-2])(?:\1(?:2[4-9]))?|\d\d? ?/ ?72|\d\d?\.[0-5][05]"
)
_PLURAL = re.compile(r"(?:[eiu]es|ses)$")
_PHONE_PAIRS = 5
_LAST_DAY = 31
_LARGEST_CLEAR_COUNT = 5
_MOST_DIGITS = 9
_NEARBY = 2000  # characters


@dataclass
class Item:
    """One number, with its count and its note."""

    number: int
    mark: str  # « la », « n° »
    copies: int
    note: Cue | None
    start: int
    end: int
    is_spelt: bool  # its count is in words, after it
    joint: str = ""  # what stands between it and the one before


@dataclass
class Run:
    items: list[Item]
    doubtful: bool = False  # also the shape of a date, a score or a phone number
    is_bracketed: bool = False  # one number alone: a total, an age, a place

    @property
    def start(self) -> int:
        return self.items[0].start

    @property
    def end(self) -> int:
        return self.items[-1].end

    @property
    def numbers(self) -> set[int]:
        return {item.number for item in self.items}

    @property
    def rises(self) -> bool:
        return not self.is_lone and all(a.number <= b.number for a, b in pairwise(self.items))

    @property
    def may_be_days(self) -> bool:
        return self.items[0].mark.strip() in ("le", "du") and max(self.numbers) <= _LAST_DAY

    @property
    def may_be_phone(self) -> bool:
        return self.doubtful and len(self.items) == _PHONE_PAIRS

    @property
    def is_lone(self) -> bool:
        return len(self.items) == 1

    @property
    def is_marked(self) -> bool:
        """Whether it is surely cards, as « la 12 » is. « Le 12 » may be a day."""
        return self.items[0].mark.strip() not in ("", "le", "les", "du", "the")

    @property
    def is_bare(self) -> bool:
        """Whether it is one number, with nothing to show that it is a card."""
        return self.is_lone and not self.is_marked and self.items[0].copies == 1

    @property
    def ends_with_spelt_count(self) -> bool:
        *others, last = self.items
        return last.is_spelt and {item.copies for item in others} == {1}

    @property
    def is_dashed_pair(self) -> bool:
        """Whether it is two numbers and a dash, neither being the first or the last card."""
        is_pair = [item.joint for item in self.items] == ["", "-"]
        return is_pair and self.numbers.isdisjoint({CARDS[0], CARDS[-1]})


def runs_in(message: Message, start: int, end: int) -> Iterator[Run]:
    """The runs of one line."""
    items: list[Item] = []
    for found in _ITEM.finditer(message.plain, start, end):
        item = _item(message, found)
        item.joint = message.plain[items[-1].end : item.start] if items else ""
        if items and not _goes_on(items, item):
            yield from _without_doubtful_end(message, items)
            items, item.joint = [], ""
        items.append(item)
    yield from _without_doubtful_end(message, items)


def _item(message: Message, found: re.Match[str]) -> Item:
    count = (
        found["count"] or found["bracketed"] or ("2" if found["times"] or found["spelt"] else "1")
    )
    number, note = int(found["number"][:_MOST_DIGITS]), None
    if found["note"]:
        note = _note(message, *found.span("note"))
    return Item(
        number, found["mark"], int(count[:_MOST_DIGITS]), note, *found.span(), bool(found["spelt"])
    )


def _note(message: Message, start: int, end: int) -> Cue | None:
    """What a note says of its card. `WORD` for unknown words that are not a name."""
    text = message.plain[start:end].strip()
    cues = [word.cue for word in words_in(message.plain, start, end)]
    said = Cue.FOUND if text == "ok" else meaning(cues)
    # « toutes réservées » and « les autres c'est bon » speak of more than this card.
    of_others = cues[:1] in ([Cue.WORD], [Cue.PLURAL]) or _PLURAL.search(text)
    for_someone = cues[:2] == [Cue.PURPOSE, Cue.WORD]
    if "?" in text or text in ("no", "non") or (of_others if said in RETRACTIONS else for_someone):
        return Cue.UNCLEAR
    if said:
        return said
    return Cue.WORD if Cue.WORD in cues and message.text[start].islower() else None


def _goes_on(items: list[Item], item: Item) -> bool:
    """Whether an item goes on with the run. A remark may begin where the writing changes."""
    if _RANGE.fullmatch(item.joint):
        return True
    if not _JOINT.fullmatch(item.joint) or ". " in item.joint:
        return False
    joint, last = item.joint.strip(), items[-1].joint
    divides = joint in (";", "|") or (joint in ("-", "/") and joint != item.joint)
    if divides and len(items) > 1:
        return joint in last and last != "-"
    return not item.mark.startswith("l") or bool(items[-1].mark)


def _without_doubtful_end(message: Message, items: list[Item]) -> Iterator[Run]:
    """The run, and apart from it a phone number or a date at its end."""

    def has_shape(shape: re.Pattern[str], part: list[Item]) -> bool:
        return bool(shape.fullmatch(message.plain, part[0].start, part[-1].end))

    for shape, length in ((_PHONE, _PHONE_PAIRS), (_DATE, 2)):
        cards, end = items[:-length], items[-length:]
        if cards and has_shape(shape, end):
            falls = cards[-1].number > end[0].number
            if falls if shape is _PHONE else end[0].joint != end[1].joint:
                yield Run(cards)
                items = end
    if items:
        around = message.plain[items[0].start - 1] + message.plain[items[0].end : items[0].end + 1]
        doubtful = has_shape(_PHONE, items) or has_shape(_DATE, items)
        yield Run(items, doubtful, is_bracketed=around in ("()", "[]"))


def cards_of(message: Message, run: Run, *, exported: bool) -> list[tuple[int, Item]]:
    """Each card of a run that is a list, with the item that gives it.

    Only in an `exported` album is `2x17` surely seventeen of card 2.
    """
    if run.numbers == {0}:  # « Doubles : 0 »
        return []
    cards = []
    for item in run.items:
        if item.number not in CARDS:
            raise message.refusal(Ambiguity.NOT_A_CARD, item.start, item.end)
        if item.note is Cue.UNCLEAR or (item.note is Cue.WORD and item is not run.items[-1]):
            raise message.refusal(Ambiguity.NOTE, item.start, item.end)
        if not exported and _may_be_count_first(message, item):
            raise message.refusal(Ambiguity.COUNT, item.start, item.end)
        cards.append((item.number, item))
    for at, (first, last) in enumerate(pairwise(run.items)):
        if _is_range(message, run, at + 1):
            if first.number >= last.number or last.note in RETRACTIONS:
                raise message.refusal(Ambiguity.BACKWARDS, first.start, last.end)
            cards += [(card, last) for card in range(first.number + 1, last.number)]
    return cards


def _may_be_count_first(message: Message, item: Item) -> bool:
    written = message.text[item.start : item.end]
    reversible = item.number <= 9 and item.copies > max(item.number, _LARGEST_CLEAR_COUNT)
    return reversible and not item.mark and not re.search(r" [x×]\d|\(", written)


def _is_range(message: Message, run: Run, at: int) -> bool:
    """Whether an item ends a range. A dash makes one, unless dashes part the message's cards."""
    first, last = run.items[at - 1 : at + 1]
    if _RANGE.fullmatch(last.joint):
        trails_off = last.joint[0] in ".…" and last.joint.endswith(" ")  # « 7… 41 »
        if trails_off or _RANGE.fullmatch(first.joint):
            raise message.refusal(Ambiguity.RANGE_OR_CARDS, first.start, last.end)
        return True
    dashed = ["-" in item.joint for item in run.items[max(0, at - 1) : at + 2]]
    if last.joint.strip() != "-" or sum(dashed) > 1 or last.number == first.number + 1:
        return False
    if first.copies > 1 or first.note or last.mark.startswith("l"):
        return False
    if last.mark and last.joint != "-":  # « n° 28 - n° 54 »
        return False
    if not _DASHED_LIST.search(message.text, max(0, run.start - _NEARBY), run.end + _NEARBY):
        if last.joint == "-":
            return True
    elif len(run.items) == 2:
        return False
    raise message.refusal(Ambiguity.RANGE_OR_CARDS, first.start, last.end)

"""The numbers that stand together in a message, such as `4, la 12 (x2) et 20 à 25`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from collection.cards.holdings import CARDS
from collection.cards.lists.tokens import Ambiguity
from collection.cards.swap.reading.asides import Message
from collection.cards.swap.reading.cues import RETRACTIONS, meaning, words_in
from collection.cards.swap.reading.vocabulary import Cue

_SEVERAL = r"(?:[2-9]|deux|trois|quatre|two|three|four)"
_MARK = (
    r"(?:(?<![a-z])(?:l[ae]s?|du|the|cartes?|cards?|numeros?|num|numbers?|n ?°s?|n[or]?s?)\.? ?"
    r"|# ?)"
)
_COPIES = r"(?:x|fois|times|ex\b\.?|exemplaires?|cop(?:y|ies))"
_TIMES = (  # « 2 fois la 24 »
    rf"\b{_SEVERAL} ?(?:fois |x (?={_MARK})|{_COPIES} (?:de|du|of) |(?:de|du|of) (?={_MARK}))"
)
_COUNT = (
    rf" ?x ?(?P<count>\d+)| ?[(\[] ?x? ?(?P<bracketed>\d+) ?{_COPIES}? ?[)\]]"
    rf"| (?P<spelt>twice|(?:en )?{_SEVERAL} ?{_COPIES}(?!\w| (?:de |du |of )?(?:{_MARK}|\d)))"
)
_NOTE = r" *[(\[](?P<note>[^()\[\]\d\n]{1,80})[)\]]"
_ITEM = re.compile(
    rf"(?P<times>{_TIMES})?(?P<mark>{_MARK}{{0,4}})(?P<number>\d+)(?:{_COUNT})?(?:{_NOTE})?"
)
_JOINT = re.compile(r"(?:[ ,;/|&+.·•~-]|et|ou|ni|and|n?or|puis|de){0,40}")
_RANGE = re.compile(r" ?(?:à|a|au|to|through|thru|jusqu [aà]u?|\.\.\.?|…|->|→) ?")
_DASHED_LIST = re.compile(r"\d~* ?[-–] ?~*\d\d?~* ?[-–] ?~*\d\d?\b")
_PHONE = re.compile(r"0[1-9]([ .-])\d\d(?:\1\d\d){3}")
_DATE = re.compile(
    r"(?:[0-2]?\d|3[01])([/.])(?:0?[1-9]|1[0-2])(?:\1(?:2[4-9]))?|\d\d? ?/ ?72|\d\d?\.[0-5][05]"
)
_LARGEST_CLEAR_COUNT = 5


@dataclass
class Item:
    """One number, with its count and its note."""

    number: int
    mark: str  # « la », « n° »
    copies: int
    note: Cue | None
    start: int
    end: int
    joint: str = ""  # what stands between it and the one before


@dataclass
class Run:
    items: list[Item]
    doubtful: bool = False  # also the shape of a date, a score or a phone number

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
    def may_be_days(self) -> bool:
        return self.items[0].mark.strip() in ("le", "du") and max(self.numbers) <= 31

    @property
    def is_lone(self) -> bool:
        return len(self.items) == 1

    @property
    def is_marked(self) -> bool:
        """« la 12 » is a card, where « le 12 » may be a day."""
        return self.items[0].mark.strip() not in ("", "le", "les", "du", "the")


def runs_in(message: Message, start: int, end: int) -> Iterator[Run]:
    """The runs of one line."""
    items: list[Item] = []
    for found in _ITEM.finditer(message.plain, start, end):
        item = _item(message, found)
        item.joint = message.plain[items[-1].end : item.start] if items else ""
        if items and not _goes_on(items, item):
            yield from _without_phone(message, items)
            items, item.joint = [], ""
        items.append(item)
    yield from _without_phone(message, items)


def _item(message: Message, found: re.Match[str]) -> Item:
    count = (
        found["count"] or found["bracketed"] or ("2" if found["times"] or found["spelt"] else "1")
    )
    number, note = int(found["number"][:9]), None
    if found["note"]:
        cues = [word.cue for word in words_in(message.plain, *found.span("note"))]
        note = Cue.UNCLEAR if "?" in found["note"] else meaning(cues)
        note = Cue.FOUND if found["note"].strip() == "ok" else note
    return Item(number, found["mark"], int(count[:9]), note, *found.span())


def _goes_on(items: list[Item], item: Item) -> bool:
    """A run ends where the way of writing changes, since a new remark may begin there."""
    if _RANGE.fullmatch(item.joint):
        return True
    if not _JOINT.fullmatch(item.joint) or ". " in item.joint:
        return False
    joint, last = item.joint.strip(), items[-1].joint
    divides = joint in (";", "|") or (joint in ("-", "/") and joint != item.joint)
    if divides and len(items) > 1:
        return joint in last and last != "-"
    return not item.mark.startswith("l") or bool(items[-1].mark)


def _without_phone(message: Message, items: list[Item]) -> Iterator[Run]:
    """The run, and apart from it a phone number at its end."""

    def has_shape(shape: re.Pattern[str], part: list[Item]) -> bool:
        return bool(shape.fullmatch(message.plain, part[0].start, part[-1].end))

    if len(items) > 5 and has_shape(_PHONE, items[-5:]) and items[-6].number > items[-5].number:
        yield Run(items[:-5])
        items = items[-5:]
    if items:
        yield Run(items, doubtful=has_shape(_PHONE, items) or has_shape(_DATE, items))


def cards_of(message: Message, run: Run, *, exported: bool) -> list[tuple[int, Item]]:
    """Each card of a run that is a list, with the item that gives it.

    Only in an `exported` album is `2x17` surely seventeen of card 2.
    """
    cards = []
    for item in run.items:
        if item.number not in CARDS:
            raise message.refusal(Ambiguity.NOT_A_CARD, item.start, item.end)
        if item.note is Cue.UNCLEAR:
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
    """A dash between two numbers makes a range, unless the message parts its cards with dashes."""
    first, last = run.items[at - 1 : at + 1]
    if _RANGE.fullmatch(last.joint):
        return True
    dashed = ["-" in item.joint for item in run.items[max(0, at - 1) : at + 2]]
    if last.joint.strip() != "-" or sum(dashed) > 1 or last.number == first.number + 1:
        return False
    if first.copies > 1 or first.note or last.mark.startswith("l"):
        return False
    if not _DASHED_LIST.search(message.text, max(0, run.start - 2000), run.end + 2000):
        if last.joint == "-":
            return True
    elif len(run.items) == 2:
        return False
    raise message.refusal(Ambiguity.RANGE_OR_CARDS, first.start, last.end)

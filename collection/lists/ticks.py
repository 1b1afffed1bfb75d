"""Checklists: where some cards are ticked, the others are not owned."""

import re
from collections.abc import Sequence
from itertools import groupby

TICKED, UNTICKED = "☑", "☐"
_YES = r"[☑☒🗹🗸✅✔✓]|\[[xX✓]\]"
_NO = r"[☐⬜◻□🔲❌❎✗✘✖]|\[ ?\]"
_ITEM = r"\d+(?:[-–]\d+)*(?: ?[x×*] ?\d+| ?\([^()]*\))?"
_PART = re.compile(
    rf"(?P<v>{_YES})|(?P<o>{_NO})|(?P<n>{_ITEM})|(?i:n°|et\b|and\b|la\b|carte\b|card\b)"
    r"|[\s,;#•*|\ufe0f]|[-–](?!\d)|(?P<other>.)"
)
_ANY_MARK = re.compile(f"{_YES}|{_NO}")
_BOX = re.compile(r"[☑☒🗹☐⬜◻□🔲\[]")


def has_boxes(text: str) -> bool:
    return bool(re.search(r"[☑☐]|\[[ x]\]", text))


def with_boxes(lines: Sequence[str]) -> list[str]:
    """The same lines, with ☑ or ☐ before each card of a checklist, however it was marked."""
    if not any(map(_ANY_MARK.search, lines)):
        return list(lines)
    boxed: list[str] = []
    for _heading, block in groupby(
        map(_Line, lines), lambda line: bool(line.heading or line.wordy)
    ):
        parsed = list(block)
        is_checklist = any(line.ticks and any(line.ticks) for line in parsed)
        boxed += (line.boxed(is_checklist) for line in parsed)
    return boxed


class _Line:
    def __init__(self, text: str) -> None:
        self.text = text
        self.heading, colon, cards = text.rpartition(":")
        self.heading += colon
        parts = [part for part in _PART.finditer(cards) if part.lastgroup]
        self.items = [part[0] for part in parts if part.lastgroup == "n"]
        self.wordy = any(part.lastgroup == "other" for part in parts)
        self.kinds = "".join(part.lastgroup or "" for part in parts)
        self.ticks = None if self.wordy else _ticks(self.kinds, bool(_BOX.search(cards)))

    def boxed(self, is_checklist: bool) -> str:
        bare = is_checklist and not self.heading and set(self.kinds) == {"n"}
        ticks = [False] * len(self.items) if bare else self.ticks
        if not ticks:
            return self.text
        boxes = (TICKED if tick else UNTICKED for tick in ticks)
        return self.heading + "".join(map("{}{} ".format, boxes, self.items))


def _ticks(kinds: str, boxes: bool) -> list[bool] | None:
    """For each card `n` of a line, whether it has a tick `v` rather than a cross `o` or nothing.

    None where the marks are no checklist's: `✅ 8 9` is a heading, and `12 ❌ 13` is unclear.
    """
    if re.fullmatch("n+v", kinds):
        return [True] * kinds.count("n")
    if (
        re.fullmatch("(?:[vo]n+)+", kinds)
        and (boxes or {*"vo"} <= {*kinds})
        and "o" * boxes in kinds
    ):
        return [group[0] == "v" for group in re.findall("[vo]n+", kinds) for _card in group[1:]]
    if re.fullmatch("vn+", kinds) and boxes:
        return [True] * kinds.count("n")
    if (
        re.fullmatch("(?:[vo]?n)+", kinds)
        and kinds[0] != "n"
        and not re.fullmatch("[vo]nn+", kinds)
    ):
        return [card == "vn" for card in re.findall("[vo]?n", kinds)]
    if re.fullmatch("(?:n[vo])+|(?:nv?)+", kinds) and set(kinds) != {"n"}:
        return [card == "nv" for card in re.findall("n[vo]?", kinds)]
    return None

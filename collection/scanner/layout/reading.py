"""Reads the cards in a photo: each one's number, its family, and whether that is sure."""

import math
from dataclasses import dataclass

from collection.scanner.digits.inputs import Grey
from collection.scanner.digits.reader import Number
from collection.scanner.digits.spotter import Pose, Pyramid
from collection.scanner.layout.findings import Findings
from collection.scanner.layout.grouping import Candidate, IsFamily, bounds
from collection.scanner.layout.search import Search
from collection.scanner.layout.verdicts import Judgement, family_is_clear, judge, lone_heads

Point = tuple[float, float]


@dataclass(frozen=True)
class Reading:
    """One card. Lengths are in pixels of the picture that was read."""

    number: int
    family: tuple[int, ...] | None  # In order; None unless it was read clearly.
    sure: bool
    centre: Point  # Of the card's own number.
    height: float  # Of that number's digits.
    angle: float  # The way it reads, in radians, clockwise from upright.
    extent: tuple[Point, ...]  # The corners of a box round its numbers, clockwise from top left.


def read_cards(grey: Grey, is_family: IsFamily) -> list[Reading]:
    """Safe to call from several threads. `is_family` asks the catalog about three numbers."""
    findings = Findings(Pyramid(grey), is_family)
    Search(findings).run()
    verdicts = {grouping.card: judge(grouping, findings) for grouping in findings.groupings}
    cards = [card for card, verdict in verdicts.items() if verdict is not Judgement.NOT_A_CARD]
    readings = [_card(card, verdicts[card] is Judgement.SURE, findings) for card in cards]
    return readings + [_lone(head) for head in lone_heads(findings, cards)]


def _card(card: Candidate, sure: bool, findings: Findings) -> Reading:
    family = tuple(sorted(card.values)) if family_is_clear(card, findings) else None
    pose = Pose(card.head.pose.centre, card.head.pose.height, card.line.pose.angle)
    return _reading(card.numbers, pose, family, sure)


def _lone(head: Number) -> Reading:
    return _reading((head,), head.pose, None, sure=False)


def _reading(
    numbers: tuple[Number, ...], head: Pose, family: tuple[int, ...] | None, sure: bool
) -> Reading:
    edges = [head.locate(n.pose.point(side * (0.8 + 0.5j))) for n in numbers for side in (-1, 1)]
    first, last = bounds(edges)
    corners = first, complex(last.real, first.imag), last, complex(first.real, last.imag)
    return Reading(
        number=numbers[0].value,
        family=family,
        sure=sure,
        centre=(head.centre.real, head.centre.imag),
        height=head.height,
        angle=math.remainder(head.angle, math.tau),
        extent=tuple((point.real, point.imag) for point in map(head.point, corners)),
    )

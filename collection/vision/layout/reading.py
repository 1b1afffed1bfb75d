"""A card as it was read, and the cards that a photo's numbers make when the set is unknown."""

from dataclasses import dataclass
from functools import cached_property

from collection.vision.digits.reader import Number
from collection.vision.digits.spotter import Pose
from collection.vision.layout.findings import Findings
from collection.vision.layout.grouping import Candidate, bounds
from collection.vision.layout.rules import NOT_A_CARD, Rule
from collection.vision.layout.verdicts import family_is_clear, is_compact, judge, lone_heads
from collection.vision.outlines.quads import Quad

Point = tuple[float, float]
_HALF_A_NUMBER = 0.8 + 0.5j


@dataclass(frozen=True, eq=False)
class Reading:
    """One card. Lengths are in pixels of the picture that was read."""

    number: int
    pose: Pose  # Of the card's own number.
    rule: Rule | None  # What keeps it from being sure.
    family: tuple[int, ...] | None = None  # In order; None unless it was read clearly.
    members: tuple[Number, ...] = ()  # What was read of the family.
    backed: bool = False  # The family bears the number out.
    compact: bool = False  # The number is large, and right above the family.
    outline: Quad | None = None  # Upright; known where the card was recognised as of the set.

    @property
    def sure(self) -> bool:
        return self.rule is None

    @property
    def centre(self) -> Point:
        return self.pose.centre.real, self.pose.centre.imag

    @property
    def height(self) -> float:
        return self.pose.height

    @property
    def angle(self) -> float:
        """The way it reads, in radians, clockwise from upright."""
        return self.pose.angle

    @cached_property
    def extent(self) -> tuple[Point, ...]:
        """The corners of a box round its numbers, clockwise from top left."""
        head, poses = self.pose, [self.pose, *(member.pose for member in self.members)]
        edges = [head.locate(p.point(side * _HALF_A_NUMBER)) for p in poses for side in (-1, 1)]
        first, last = bounds(edges)
        corners = first, complex(last.real, first.imag), last, complex(first.real, last.imag)
        return tuple((point.real, point.imag) for point in map(head.point, corners))


def readings_of(findings: Findings, done: list[Reading]) -> list[Reading]:
    """The cards that the numbers found so far make, but for those that are `done`."""
    rules = {
        grouping.card: judge(grouping, findings)
        for grouping in findings.groupings
        if not any(grouping.card.head.pose.coincides(each.pose) for each in done)
    }
    cards = [card for card, rule in rules.items() if rule not in NOT_A_CARD]
    readings = [_card(card, rules[card], findings) for card in cards]
    cards += [grouping.card for grouping in findings.groupings if grouping.card not in rules]
    lone = [
        Reading(head.value, head.pose, Rule.LONE_NUMBER) for head in lone_heads(findings, cards)
    ]
    return readings + lone


def _card(card: Candidate, rule: Rule | None, findings: Findings) -> Reading:
    family = tuple(sorted(card.values)) if family_is_clear(card, findings.pyramid) else None
    pose = Pose(card.head.pose.centre, card.head.pose.height, card.line.pose.angle)
    backed = card.checked and len(card.values) == 3 and rule is not Rule.STRAY_DIGITS
    return Reading(card.head.value, pose, rule, family, card.line.members, backed, is_compact(card))

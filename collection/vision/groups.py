"""Groups: a card's number with its family near it, found among the numbers of a photo.

A group only proposes a design, which `rules.py` judges. Lengths are in heights of the family's
digits, unless a comment says otherwise.
"""

import cmath
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, pairwise
from statistics import fmean, median

from collection.core.cards import CARDS
from collection.core.catalog import Catalog
from collection.vision import geometry
from collection.vision.digits import CLEAR, Number
from collection.vision.geometry import Pose, Quad, bounds, within

# A number this many times as tall as its family cannot be taken for one of them.
LARGER = 1.25
# How far apart the smallest print is, at opposite ends of a card.
FARTHEST = 26 + 46j
_WIDEST_SPACING = 13
# A number and its family are side by side if the gap between them is smaller than this.
_ADJACENT = 4.6


@dataclass(frozen=True)
class Layout:
    """How a family stands relative to its card's number, wherever they are on the card."""

    ratio: float  # the number's height over the family's
    offsets: tuple[complex, ...]  # from the number to each member

    @classmethod
    def of(cls, number: Pose, family: Sequence[Pose]) -> "Layout":
        origin = Pose(number.centre, median(pose.height for pose in family), number.angle)
        return cls(number.height / origin.height, tuple(origin.locate(p.centre) for p in family))

    def matches(self, other: "Layout") -> bool:
        """Return True if the two are alike, or would be but for one unread member."""
        fewer, more = sorted((self.offsets, other.offsets), key=len)
        return within(self.ratio, other.ratio, 1.4) and any(
            _are_alike(fewer, some) for some in combinations(more, len(fewer))
        )


def _are_alike(one: Sequence[complex], other: Sequence[complex]) -> bool:
    """Compare two families' offsets: loosely, since numbers of one digit stand closer together."""
    middles = sum(one) / len(one), sum(other) / len(other)
    spans = one[-1] - one[0], other[-1] - other[0]
    reach = 1.7 + 0.8j + (0.08 + 0.08j) * abs(sum(middles))
    same_span = abs(spans[0] - spans[1]) < 1 + 0.2 * abs(sum(spans))
    return same_span and geometry.is_inside(middles[0] - middles[1], reach)


@dataclass(frozen=True, eq=False)
class Line:
    """Two or three numbers of one size, close together: a row, a column or a cluster."""

    members: tuple[Number, ...]

    @cached_property
    def values(self) -> frozenset[int]:
        return frozenset(member.value for member in self.members)

    @cached_property
    def pose(self) -> Pose:
        poses = [member.pose for member in self.members]
        angle = cmath.phase(sum(pose.forward for pose in poses))
        # The line through the ends of a row or a column gives a finer angle than its digits do.
        slant = math.remainder(cmath.phase(poses[-1].centre - poses[0].centre) - angle, math.pi / 2)
        centre = sum(pose.centre for pose in poses) / len(poses)
        return Pose(centre, median(p.height for p in poses), angle + slant * (abs(slant) < 0.15))

    @cached_property
    def places(self) -> list[complex]:
        return [self.pose.locate(member.pose.centre) for member in self.members]

    @cached_property
    def span(self) -> complex:
        first, last = bounds(self.places)
        return last - first

    @cached_property
    def stride(self) -> complex:
        return (self.places[-1] - self.places[0]) / max(1, len(self.places) - 1)

    @cached_property
    def regular(self) -> bool:
        """Return True if it is evenly spaced, in a row or a column."""
        thickness, length = sorted((self.span.real, self.span.imag))
        middle = self.places[1] if len(self.places) == 3 else 0
        return thickness < 0.45 and abs(middle) < 0.3 + 0.04 * length

    @cached_property
    def rising(self) -> bool:
        return all(one.value < other.value for one, other in pairwise(self.members))

    def number_pose(self, layout: Layout, catalog: Catalog) -> Pose | None:
        """Return where the card's own number would be, if this were its family or part of it."""
        family, offsets = catalog.family_of(self.members[0].value), layout.offsets
        listed = sorted(family.cards) if family and self.values <= set(family.cards) else []
        if listed and len(self.members) < len(offsets):
            offsets = tuple(offsets[listed.index(member.value)] for member in self.members)
        if len(self.members) != len(offsets) or not (
            listed or (len(offsets) == 3 and self.regular)
        ):
            return None
        pose = self.pose.shifted(-sum(offsets) / len(offsets), layout.ratio)
        seen = Layout.of(pose, [member.pose for member in self.members])
        return pose if seen.matches(Layout(layout.ratio, offsets)) else None


@dataclass(frozen=True, eq=False)
class Group:
    """A number, and the line that may be its family."""

    number: Number
    line: Line
    listed: bool  # Its three values are a family of the catalog.

    @classmethod
    def of(cls, number: Number, line: Line, catalog: Catalog) -> "Group":
        values = line.values | {number.value}
        return cls(number, line, len(values) == 3 and catalog.is_family(values))

    @cached_property
    def values(self) -> frozenset[int]:
        return self.line.values | {self.number.value}

    @cached_property
    def numbers(self) -> tuple[Number, ...]:
        return (self.number, *self.line.members)

    @cached_property
    def pose(self) -> Pose:
        """Return the number's pose, with the finer angle of its family."""
        return Pose(self.number.pose.centre, self.number.pose.height, self.line.pose.angle)

    @cached_property
    def box(self) -> Quad:
        return box_round(self.pose, self.line.members)

    @cached_property
    def layout(self) -> Layout:
        return Layout.of(self.pose, [member.pose for member in self.line.members])

    @cached_property
    def offset(self) -> complex:
        """Return the offset from the number to the middle of its family."""
        return -self.line.pose.locate(self.number.pose.centre)

    @cached_property
    def ratio(self) -> float:
        return self.number.pose.height / self.line.pose.height

    @cached_property
    def confidence(self) -> float:
        return fmean(number.confidence for number in self.numbers)

    @property
    def repeats_number(self) -> bool:
        return self.number.value in self.line.values

    @cached_property
    def family_is_under(self) -> bool:
        # A number that reaches down into its family is a blend of the true one and a member.
        top = self.offset.imag + min(place.imag for place in self.line.places)
        return top > max(0.9, self.ratio / 2) and geometry.is_inside(self.offset, FARTHEST)

    @cached_property
    def gap(self) -> complex:
        """Return the room between the number and its family, across and down."""
        apart = complex(abs(self.offset.real), abs(self.offset.imag))
        return apart - self.line.span / 2 - self.ratio * (0.7 + 0.5j)

    @cached_property
    def compact(self) -> bool:
        """Return True for a large number right above an orderly family."""
        cluster = self.listed and self.repeats_number and abs(self.line.span) < 2 * _ADJACENT
        near = self.gap.imag < _ADJACENT and abs(self.offset.real) < _ADJACENT
        return (
            (self.line.regular or cluster) and self.ratio > LARGER and near and self.family_is_under
        )

    def overlaps(self, other: Number) -> bool:
        """Return True if this is one of its numbers, or another reading of the same print."""
        centre = other.pose.centre
        return any(abs(centre - n.pose.centre) < 0.7 * n.pose.height for n in self.numbers)


def box_round(number: Pose, family: Sequence[Number]) -> Quad:
    """Return an upright box round a card's number and its family."""
    poses = [number, *(member.pose for member in family)]
    corners = (pose.point(side * (0.8 + 0.5j)) for pose in poses for side in (-1, 1))
    return number.box(*bounds(map(number.locate, corners)))


def find_groups(numbers: Sequence[Number], catalog: Catalog) -> list[Group]:
    """Return the likeliest groups, the best first. No number is in two of them."""
    usable = [number for number in numbers if number.value in CARDS]
    candidates = [each for line in lines(usable) for each in _groups_of(line, usable, catalog)]
    # Three numbers that are the family of a fourth are not a card with its two others.
    families = {frozenset(each.line.members) for each in candidates if each.ratio > LARGER}
    chosen: list[Group] = []
    taken: set[Number] = set()
    for group in sorted(candidates, key=_merit, reverse=True):
        if taken.isdisjoint(group.numbers) and frozenset(group.numbers) not in families:
            chosen.append(group)
            taken.update(filter(group.overlaps, usable))
    return chosen


def lines(numbers: Sequence[Number]) -> Iterator[Line]:
    """Yield each two or three neighbouring numbers that are printed alike."""
    seen: set[frozenset[Number]] = set()
    for number in numbers:
        pose, reach = number.pose, _WIDEST_SPACING * number.pose.height
        near = [n for n in numbers if abs(n.pose.centre - pose.centre) < reach]
        near = [n for n in near if n.value != number.value and pose.parallel(n.pose)]
        near = [n for n in near if pose.as_tall(n.pose, 1.6)]
        near.sort(key=lambda other: abs(other.pose.centre - pose.centre))
        for others in (*combinations(near[:2], 1), *combinations(near[:4], 2)):
            members = (number, *others)
            if frozenset(members) not in seen and _are_distinct(members):
                seen.add(frozenset(members))
                yield in_order(members)


def in_order(members: Sequence[Number]) -> Line:
    """Return the numbers as a line: left to right, top to bottom, or rising in a cluster."""
    places = {member: members[0].pose.locate(member.pose.centre) for member in members}
    first, last = bounds(places.values())
    thickness, length = sorted(((last - first).real, (last - first).imag))
    if thickness > max(1, length / 3):
        return Line(tuple(sorted(members, key=lambda member: member.value)))
    row = length == (last - first).real
    return Line(tuple(sorted(members, key=lambda m: places[m].real if row else places[m].imag)))


def _are_distinct(members: Sequence[Number]) -> bool:
    return all(
        one.value != other.value and abs(one.pose.locate(other.pose.centre)) > 0.8
        for one, other in combinations(members, 2)
    )


def _groups_of(line: Line, numbers: Sequence[Number], catalog: Catalog) -> Iterator[Group]:
    """Yield the line with each number that may be its card's own."""
    pair = len(line.members) == 2
    clear = all(n.confidence > CLEAR and not n.after_slash for n in line.members)
    # Two numbers under a third that the catalog does not know are worth a question at best.
    tidy_pair = pair and clear and line.rising and line.regular and abs(line.stride) < 6
    family = catalog.family_of(line.members[0].value)
    kin = set(family.cards) if family and line.values < set(family.cards) else set()
    wanted = kin if pair else line.values
    for number in numbers:
        place = line.pose.locate(number.pose.centre)
        above = place.imag < 0 and abs(place.real) < 10
        unlisted = (
            tidy_pair and above and number.value not in line.values and not number.after_slash
        )
        if not (number.value in wanted or unlisted) or number in line.members:
            continue
        if not (number.may_be_a_card and number.pose.parallel(line.members[0].pose)):
            continue
        group = Group.of(number, line, catalog)
        if group.family_is_under:
            possible = 0.8 < group.ratio < 14
        else:
            adjacent = 0 < max(group.gap.real, group.gap.imag) < _ADJACENT
            possible = adjacent and group.listed and group.ratio > LARGER
        # Its twin and one more will do, right under a number of two digits.
        if possible and (len(group.values) > 2 or (group.compact and number.value > 9)):
            yield group


def _merit(group: Group) -> float:
    """Return how much a group looks like a card."""
    return (
        2 * (group.line.regular or group.compact)
        + 1.5 * group.listed
        + (group.listed or group.repeats_number)
        + 1.5 * (len(group.line.members) == 3)
        + 1.5 * group.family_is_under
        + min(group.ratio, 2)
        + 4 * group.confidence
        - 0.03 * abs(group.offset.imag)
        - 0.08 * abs(group.offset.real)
    )

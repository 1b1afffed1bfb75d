"""Groups numbers into cards: a head, which is the card's own number, and its family under it.

Nothing else is known of the layout. But the cards of one photo share theirs, so a grouping that
many cards repeat wins over a chance one. Lengths are in heights of the family's digits.
"""

import cmath
import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, pairwise
from statistics import fmean, median

from collection.core.cards import CARDS
from collection.vision.digits.reader import CLEAR, Number
from collection.vision.digits.spotter import Pose, within

IsFamily = Callable[[frozenset[int]], bool]
# A head at least this many times as tall as its family cannot be taken for one of them.
LARGER = 1.25
# The smallest print, at opposite ends of a card.
FARTHEST = 26 + 46j
# The mean confidence in its numbers that a card needs to vouch for its layout.
_CREDIBLE = 0.85
# Cards laid out alike are counted up to this many, which chance does not reach.
AMPLE_SUPPORT = 6
_WIDEST_SPACING = 13
_NARROWEST_CARD = 9
_MOST_CANDIDATES = 150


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
        height = median(pose.height for pose in poses)
        return Pose(centre, height, angle + slant * (abs(slant) < 0.15))

    @cached_property
    def places(self) -> list[complex]:
        return [self.pose.locate(member.pose.centre) for member in self.members]

    @cached_property
    def span(self) -> complex:
        return bounds(self.places)[1] - bounds(self.places)[0]

    @cached_property
    def regular(self) -> bool:
        """Evenly spaced, in a row or a column."""
        thickness, length = sorted((self.span.real, self.span.imag))
        middle = self.places[1] if len(self.places) == 3 else 0
        return thickness < 0.45 and abs(middle) < 0.3 + 0.04 * length

    @property
    def has_an_outsider(self) -> bool:
        """Whether one number stands off from the two others, as a score would."""
        gaps = [abs(other - one) for one, other in pairwise(self.places)]
        return not within(gaps[0], gaps[-1], 1.5)

    @cached_property
    def rising(self) -> bool:
        return is_rising(self.members)

    @cached_property
    def stride(self) -> complex:
        return (self.places[-1] - self.places[0]) / (len(self.places) - 1)


@dataclass(frozen=True, eq=False)
class Candidate:
    head: Number
    line: Line
    listed: bool  # Its numbers make a family of the catalog.

    @cached_property
    def values(self) -> frozenset[int]:
        return self.line.values | {self.head.value}

    @property
    def checked(self) -> bool:
        """Whether the head is borne out: by its twin in the family, or by the catalog."""
        return self.listed or self.head.value in self.line.values

    @cached_property
    def vouches(self) -> bool:
        """Whether it is too orderly to be chance, and so is evidence of the photo's layout."""
        signs = self.line.regular + self.line.rising + (self.ratio > LARGER) + 2 * self.listed
        return len(self.values) == 3 and signs >= 2 and self.confidence > _CREDIBLE

    @cached_property
    def numbers(self) -> tuple[Number, ...]:
        return (self.head, *self.line.members)

    @cached_property
    def offset(self) -> complex:
        """From the head to the middle of its family."""
        return -self.line.pose.locate(self.head.pose.centre)

    @cached_property
    def ratio(self) -> float:
        return self.head.pose.height / self.line.pose.height

    @cached_property
    def confidence(self) -> float:
        return fmean(number.confidence for number in self.numbers)

    def resembles(self, other: "Candidate") -> bool:
        """Whether it is laid out like another card, or would be but for one unread member."""
        missing = len(other.line.members) - len(self.line.members)
        if (
            missing < 0
            or (missing and not self.checked)
            or not within(self.ratio, other.ratio, 1.25)
        ):
            return False
        stride = other.line.stride
        if not missing:
            return _same_place(self.offset, other.offset) and same_stride(self.line.stride, stride)
        return any(
            _same_place(self.offset, other.offset + shift * stride)
            and same_stride(self.line.stride, strides * stride)
            for shift, strides in ((-0.5, 1), (0, 2), (0.5, 1))
        )


@dataclass(frozen=True)
class Grouping:
    card: Candidate
    support: int  # How many other cards of the photo are laid out like it.


def bounds(points: list[complex]) -> tuple[complex, complex]:
    across, down = [point.real for point in points], [point.imag for point in points]
    return complex(min(across), min(down)), complex(max(across), max(down))


def same_stride(one: complex, other: complex) -> bool:
    """Whether two gaps are alike. Loosely, since numbers of one digit stand closer together."""
    return abs(one - other) < 0.5 + 0.13 * abs(one + other)


def _same_place(one: complex, other: complex) -> bool:
    gap, reach = one - other, abs(one + other) / 2
    return abs(gap.imag) < 0.6 + 0.14 * reach and abs(gap.real) < 1.5 + 0.14 * reach


def is_rising(numbers: tuple[Number, ...]) -> bool:
    return all(one.value < other.value for one, other in pairwise(numbers))


def is_card_number(number: Number) -> bool:
    return number.value in CARDS


def group(numbers: list[Number], is_family: IsFamily, settled: list[Candidate]) -> list[Grouping]:
    """The cards already settled, then the likeliest others. No number serves two of them."""
    usable = [number for number in leftovers(numbers, settled) if is_card_number(number)]
    heads: dict[int, list[Number]] = defaultdict(list)
    for number in usable:
        if not number.is_total:
            heads[number.value].append(number)
    found = list(lines(usable))
    candidates = [card for line in found for card in _headed(line, heads, is_family)]
    candidates += [card for line in found for card in _unlisted_pair(line, usable, is_family)]
    candidates = sorted(candidates, key=_merit, reverse=True)[:_MOST_CANDIDATES]
    peers = settled + [card for card in candidates if card.vouches]
    support = {card: _support(card, peers) for card in candidates}
    chosen = list(settled)
    taken: set[Number] = set()
    for card in sorted(candidates, key=lambda c: -_merit(c) - math.log1p(support[c])):
        if taken.isdisjoint(card.numbers):
            chosen.append(card)
            taken.update(_overlaid(card, usable))
    return [Grouping(card, _support(card, chosen)) for card in chosen]


def leftovers(numbers: list[Number], cards: list[Candidate]) -> list[Number]:
    taken = {number for card in cards for number in _overlaid(card, numbers)}
    return [number for number in numbers if number not in taken]


def _overlaid(card: Candidate, numbers: list[Number]) -> Iterator[Number]:
    """The card's numbers, and other readings of the same ink."""
    for own in card.numbers:
        centre, reach = own.pose.centre, 0.7 * own.pose.height
        yield from (number for number in numbers if abs(number.pose.centre - centre) < reach)


def lines(numbers: list[Number]) -> Iterator[Line]:
    seen: set[frozenset[Number]] = set()
    for number in numbers:
        near = _neighbours(number, numbers)
        for others in (*combinations(near[:2], 1), *combinations(near[:4], 2)):
            members = frozenset((number, *others))
            if members not in seen and _distinct((number, *others)):
                seen.add(members)
                yield Line(_in_order((number, *others)))


def _neighbours(number: Number, numbers: list[Number]) -> list[Number]:
    """The numbers that may share its line, the nearest first."""
    pose, reach = number.pose, _WIDEST_SPACING * number.pose.height
    near = [
        other
        for other in numbers
        if abs(other.pose.centre - pose.centre) < reach
        and other.value != number.value
        and pose.as_tall(other.pose, 1.6)
        and pose.parallel(other.pose)
    ]
    return sorted(near, key=lambda other: abs(other.pose.centre - pose.centre))


def _distinct(members: tuple[Number, ...]) -> bool:
    return all(
        one.value != other.value and abs(one.pose.locate(other.pose.centre)) > 0.8
        for one, other in combinations(members, 2)
    )


def _in_order(members: tuple[Number, ...]) -> tuple[Number, ...]:
    places = {member: members[0].pose.locate(member.pose.centre) for member in members}
    least, most = bounds(list(places.values()))
    row = (most - least).real > (most - least).imag
    return tuple(sorted(members, key=lambda m: places[m].real if row else places[m].imag))


def _headed(line: Line, heads: dict[int, list[Number]], is_family: IsFamily) -> Iterator[Candidate]:
    values = list(line.values)
    if len(values) == 2:
        values += [v for v in heads.keys() - line.values if is_family(line.values | {v})]
    for value in values:
        for head in heads.get(value, []):
            if head not in line.members and _stands_above(head.pose, line):
                cards = line.values | {value}
                yield Candidate(head, line, len(cards) == 3 and is_family(cards))


def _unlisted_pair(line: Line, numbers: list[Number], is_family: IsFamily) -> Iterator[Candidate]:
    """Two numbers under a third, which the catalog cannot vouch for: a question at best."""
    clear = all(n.confidence > CLEAR and not n.after_slash for n in line.members)
    if not (len(line.members) == 2 and clear and line.rising and line.regular):
        return
    if abs(line.stride) > 6:
        return
    heads = [n for n in numbers if n not in line.members and not n.after_slash]
    above = [Candidate(n, line, listed=False) for n in heads if _stands_above(n.pose, line)]
    card = max(above, key=_merit, default=None)
    if card and abs(card.offset.real) < 10 and len(card.values) == 3 and not is_family(card.values):
        yield card


def _stands_above(head: Pose, line: Line) -> bool:
    if not head.parallel(line.members[0].pose):
        return False
    place, top = line.pose.locate(head.centre), min(place.imag for place in line.places)
    ratio = head.height / line.pose.height
    # A head that reaches down into its family is a blend of the true head and a member.
    clearance = max(0.9, ratio / 2)
    return (
        -FARTHEST.imag < place.imag < top - clearance
        and abs(place.real) < FARTHEST.real
        and 0.8 < ratio < 14
    )


def _merit(card: Candidate) -> float:
    """How much a grouping looks like a card, before it is compared with the others."""
    return (
        2 * card.line.regular
        + 1.5 * card.listed
        + card.checked
        + 1.5 * (len(card.line.members) == 3)
        + min(card.ratio, 2)
        + 4 * card.confidence
        - 0.03 * abs(card.offset.imag)
        - 0.08 * abs(card.offset.real)
    )


def _support(card: Candidate, peers: list[Candidate]) -> int:
    own, line, heads = set(card.numbers), card.line.pose, set()
    for peer in peers:
        apart = abs(peer.line.pose.centre - line.centre) > _NARROWEST_CARD * line.height
        if apart and peer.vouches and card.resembles(peer) and own.isdisjoint(peer.numbers):
            heads.add(peer.head)
            if len(heads) == AMPLE_SUPPORT:
                break
    return len(heads)

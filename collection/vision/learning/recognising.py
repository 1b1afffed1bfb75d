"""Reads a card of a known design: its number at its place, and whatever bears that number out."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from statistics import fmean

import numpy as np
from cv2.typing import MatLike

from collection.core.cards import CARDS
from collection.core.catalog import Catalog
from collection.vision.digits.reader import (
    CLEAR,
    LIKELY,
    Number,
    is_half_a_number,
    read_at,
    read_upright,
)
from collection.vision.digits.spotter import Pose, Pyramid, spot, window_over, within
from collection.vision.layout.grouping import LARGER, Candidate, Line, bounds, is_card_number
from collection.vision.layout.hiding import (
    is_at_the_edge,
    last_digit_may_be_cut,
    may_be_half_hidden,
)
from collection.vision.layout.reading import Reading
from collection.vision.layout.rules import Rule
from collection.vision.layout.verdicts import family_is_clear
from collection.vision.learning.design import Design
from collection.vision.learning.frames import Frame, stands_at
from collection.vision.learning.looks import SIMILAR, bare_share

# Where else to try for a number, in its heights.
_NUDGES = (-0.5, 0.5, -0.35j, 0.35j)
# The further looks at a number: a shift in its heights, and a scale.
_VIEWS = ((0, 1), (0.06 + 0.04j, 0.91), (-0.06 - 0.04j, 1.1))
_CONVINCED, _A_GLIMPSE, _A_SLIM_CHANCE = 0.97, 0.2, 0.02
# The chance that the digits are these, and that they are a whole number at all: where the family
# bears the number out, and where it stands alone.
_BORNE_OUT, _ALONE = (0.95, 0.6), (0.985, 0.85)
# What a member that is not of a family takes from its odds, at most.
_MISREAD = 0.1
# The share of the banner that shows round a number: with nothing over it, and on any card.
_BARE, _MOSTLY_BARE = 0.97, 0.7
# The family is sought at this height in pixels, this many heights round its places.
_FAMILY_PIXELS, _FAMILY_MARGIN, _FAINT = 12, 4.5 + 3j, 0.15
# In heights: how near two readings of one member may be, and two of the card's own number.
_SAME_INK, _ONE_INK = 0.9, 0.5
_SAME_SIZE = 1.17


@dataclass(frozen=True)
class Evidence:
    views: list[Number]  # of the card's own number
    members: list[Number]
    repeats: list[Number | None]
    likeness: float
    as_tall: bool  # as the set's numbers, closely
    bare: float | None  # the share of the banner that shows round the number

    @property
    def head(self) -> Number:
        return self.views[0]

    @property
    def in_full_view(self) -> bool:
        """Whether the banner shows all round the number, and no member hints at a second digit.

        A card of the same colour may lie over that digit.
        """
        digits = str(self.head.value)
        half = any(digits in str(m.value) and m.value != self.head.value for m in self.members)
        return (self.bare or 0) >= _BARE and not half


@dataclass(frozen=True)
class Recogniser:
    pyramid: Pyramid
    design: Design
    catalog: Catalog

    def read(self, frame: Frame, picture: MatLike, likeness: float) -> Reading | None:
        """The card in this frame, or None if it has no number there, or is not of the set."""
        expected = frame.pose(self.design.head)
        head = self.number_at(expected)
        if head is None:
            return None
        poses = [_view(head.pose, expected, *view) for view in _VIEWS]
        views = sorted(read_at(self.pyramid, poses), key=lambda view: -view.confidence)
        head = views[0]
        if not is_card_number(head) or head.is_total or head.confidence < _A_GLIMPSE:
            return None
        members = self._members(frame, head)
        repeats = [self.number_at(frame.pose(place)) for place in self.design.repeats]
        bare = bare_share(self.design.look, picture, frame.place(head.pose), self.design.aspect)
        if all(sample.number == head.value for sample in self.design.samples):
            bare = None  # Learnt from this very card, the banner stops at whatever lies on it.
        as_tall = within(fmean(view.pose.height for view in views), expected.height, _SAME_SIZE)
        evidence = Evidence(views, members, repeats, likeness, as_tall, bare)
        backed = self._is_backed(evidence)
        # A set that repeats its number may have a symbol in all those places.
        least = CLEAR if repeats else LIKELY
        if not backed and (likeness < SIMILAR or head.confidence < least):
            return None
        pose = Pose(head.pose.centre, expected.height, expected.angle)
        rule, family = self._judge(evidence, backed), self._family(evidence)
        return Reading(head.value, pose, rule, family, tuple(members), backed, outline=frame.quad)

    def number_at(self, expected: Pose) -> Number | None:
        (first,) = tries = read_at(self.pyramid, [expected])
        if first.confidence < _CONVINCED or first.one_digit:
            nudged = [replace(expected, centre=expected.point(nudge)) for nudge in _NUDGES]
            tries = [first, *read_at(self.pyramid, nudged)]
        there = [n for n in tries if n.confidence > _A_GLIMPSE and stands_at(n.pose, expected)]
        return max(there, key=_preference, default=None)

    def _members(self, frame: Frame, head: Number) -> list[Number]:
        """What can be read where the family is, in the order of its places."""
        places = [frame.pose(place) for place in self.design.members]
        if not places:
            return []
        shift = head.pose.centre - frame.pose(self.design.head).centre
        # Up and down, the head tells how far the frame is out. Sideways, it may be its own digits.
        shift = 1j * (shift / head.pose.forward).imag * head.pose.forward
        places = [replace(place, centre=place.centre + shift) for place in places]
        found = read_upright(self.pyramid, places)
        if sum(number.confidence > CLEAR for number in _distinct(found)) < len(places):
            found += read_upright(self.pyramid, self._spotted(places))
        first, kin = places[0], self._kin(head.value)
        # In small print, the dash of "4-6" is lost.
        run_together = {int(f"{a}{b}") for a, b in combinations(sorted(kin), 2)} - kin
        near = [
            number
            for number in found
            if is_card_number(number)
            and number.value not in run_together
            and abs(head.pose.locate(number.pose.centre)) > _ONE_INK
            and number.pose.as_tall(first, 1.35)
            and any(_is_about(number.pose, place) for place in places)
        ]
        along = places[-1].centre - first.centre or first.forward
        best = _distinct(near)[: len(places)]
        return sorted(best, key=lambda number: (number.pose.centre / along).real)

    def _spotted(self, places: list[Pose]) -> list[Pose]:
        first = places[0]
        least, most = bounds([first.locate(place.centre) for place in places])
        middle = replace(first, centre=first.point((least + most) / 2))
        window = window_over(middle, most - least + _FAMILY_MARGIN, first.height / _FAMILY_PIXELS)
        spots = [each.pose for each in spot(self.pyramid, window, _FAINT)]
        alike = [pose for pose in spots if pose.as_tall(first, 1.5)][: len(places) + 1]
        return [replace(first, centre=pose.centre) for pose in alike]

    def _kin(self, number: int) -> set[int]:
        family = self.catalog.family_of(number)
        return set(family.cards) if family else {number}

    def _is_backed(self, evidence: Evidence) -> bool:
        """Whether two numbers of the family agree with the card's own."""
        head = evidence.head.value
        read = {member.value for member in evidence.members if member.confidence > LIKELY}
        # Any list of quantities has two single digits that go together.
        by_chance = head < 10 and len(read) < len(self.design.members)
        if self._may_have_slipped(evidence) or (by_chance and evidence.likeness < SIMILAR):
            return False
        if self.design.others_only:
            return len(read) == 2 and read == self._kin(head) - {head}
        return len(read & self._kin(head)) >= 2 or (head in read and len(read) == 3)

    def _may_have_slipped(self, evidence: Evidence) -> bool:
        """Whether the frame may be one number too low, taking a column's first for the card's own.

        The reader cannot tell by the size, which it guesses only within narrow bounds.
        """
        head, read = evidence.head.value, [member.value for member in evidence.members]
        partial = 0 < len(read) < len(self.design.members)
        return self.design.in_a_column and partial and head < min(read)

    def _is_contradicted(self, evidence: Evidence) -> bool:
        """Whether the family, as far as it was read, is not this number's."""
        head = evidence.head.value
        likely = {member.value for member in evidence.members if member.confidence > LIKELY}
        clear = {member.value for member in evidence.members if member.confidence > CLEAR}
        if self.design.others_only and head in clear:
            return True
        strangers = likely - self._kin(head)
        if head not in likely and any(len(self._kin(n) & strangers) > 1 for n in strangers):
            return True
        return bool(clear) and likely == strangers and head not in likely

    def _candidate(self, evidence: Evidence) -> Candidate:
        line = Line(tuple(evidence.members))
        values = line.values | {evidence.head.value}
        return Candidate(evidence.head, line, len(values) == 3 and self.catalog.is_family(values))

    def _family(self, evidence: Evidence) -> tuple[int, ...] | None:
        if not evidence.members:
            return None
        card = self._candidate(evidence)
        if len(evidence.members) < len(self.design.members) and not card.listed:
            return None
        whole = len(card.values) == 3 and len(card.line.values) == len(evidence.members)
        return tuple(sorted(card.values)) if whole and family_is_clear(card, self.pyramid) else None

    def _judge(self, evidence: Evidence, backed: bool) -> Rule | None:
        """The first rule that keeps the card from being sure, if any does."""
        head, pyramid = evidence.head, self.pyramid
        again = [n.value for n in evidence.repeats if n and n.confidence > LIKELY]
        if self._is_contradicted(evidence):
            return Rule.OTHER_FAMILY
        if self._may_have_slipped(evidence):
            return Rule.HEADLESS_COLUMN
        if not backed and again != [head.value] * len(evidence.repeats):
            return Rule.REPEATS_DIFFER
        if not backed and not self.design.proven:
            return Rule.UNPROVEN_SET
        if not backed and not self._looks_right(evidence):
            return Rule.FAINT_LIKENESS
        if is_at_the_edge(head, pyramid):
            return Rule.EDGE_OF_PHOTO
        if not again and not evidence.in_full_view and self._may_be_hidden(evidence, backed):
            return Rule.HALF_HIDDEN
        digits, whole = _BORNE_OUT if backed else _ALONE
        distinct = (
            self._chance(evidence) > digits
            and fmean(view.wholeness for view in evidence.views) > whole
            and not (head.one_digit and is_half_a_number(pyramid, head))
        )
        return None if distinct else Rule.UNCLEAR

    def _looks_right(self, evidence: Evidence) -> bool:
        on_banner = evidence.bare is None or evidence.bare > _MOSTLY_BARE
        sized = evidence.as_tall or bool(evidence.repeats)
        return evidence.likeness > self.design.alike and sized and on_banner

    def _may_be_hidden(self, evidence: Evidence, backed: bool) -> bool:
        whole_family = len(evidence.members) == len(self.design.members)
        # What is left of "55 56 57" may pass for two of "4 5 6".
        if backed and (whole_family or not evidence.head.one_digit):
            card = self._candidate(evidence)
            return may_be_half_hidden(card, self.pyramid, self.catalog.is_family)
        return evidence.head.one_digit or last_digit_may_be_cut(evidence.head, self.pyramid)

    def _chance(self, evidence: Evidence) -> float:
        """The chance that the card's number is the one read, given every view and its family."""
        odds = np.mean([view.chances for view in evidence.views], axis=0)
        if odds[CARDS].argmax() != CARDS.index(evidence.head.value):
            return 0
        for member in evidence.members:
            for card in CARDS:
                shown = self._kin(card) - ({card} if self.design.others_only else set())
                odds[card] *= _MISREAD + member.wholeness * member.chances[list(shown)].sum()
        # A reading past the last card is some digit misread, and so counts against this one.
        odds[len(CARDS) + 1 :] *= _MISREAD ** len(evidence.members)
        return float(odds[evidence.head.value] / odds[1:].sum())


def whole_line(
    pyramid: Pyramid, family: Collection[int], members: Sequence[Number]
) -> Sequence[Number]:
    """A family's numbers, with the third put back if it is printed and was overlooked."""
    missing = set(family) - {member.value for member in members}
    if len(members) != 2 or len(missing) != 1:
        return members
    (value,), (first, last) = missing, (member.pose for member in members)
    rank = sum(member.value < value for member in members)
    centre = first.centre + (last.centre - first.centre) * (-1, 0.5, 2)[rank]
    (third,) = read_at(pyramid, [replace(first, centre=centre)])
    apart = all(abs(pose.locate(third.pose.centre)) > _SAME_INK for pose in (first, last))
    # Parts of its neighbours can pass for some number there, so it must resemble this one.
    alike = third.upright > LIKELY and third.chances[value] > _A_SLIM_CHANCE
    there = apart and alike and third.pose.as_tall(first, LARGER)
    return [*members[:rank], third, *members[rank:]] if there else members


def _view(seen: Pose, expected: Pose, shift: complex, scale: float) -> Pose:
    """A crop centred where the reader saw the number, at the angle of the card's frame."""
    return Pose(seen.point(shift), scale * fmean((seen.height, expected.height)), expected.angle)


def _preference(number: Number) -> float:
    """A reading's rank. One digit of two can be read clearly too, so two come first."""
    return number.confidence * (0.6 if number.one_digit else 1)


def _is_about(pose: Pose, place: Pose) -> bool:
    """Whether a member is near its place. In a family of single digits, they move sideways."""
    gap = place.locate(pose.centre)
    return abs(gap.real) < _FAMILY_MARGIN.real / 2 and abs(gap.imag) < 1


def _distinct(numbers: list[Number]) -> list[Number]:
    """The best reading of each patch of ink, the best first."""
    kept: list[Number] = []
    for number in sorted(numbers, key=_preference, reverse=True):
        if all(abs(other.pose.locate(number.pose.centre)) > _SAME_INK for other in kept):
            kept.append(number)
    return kept

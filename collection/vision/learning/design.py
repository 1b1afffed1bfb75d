"""The design of a set, by the vote of its samples, so that one wrong answer cannot spoil it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from statistics import median

from collection.vision.digits.spotter import Pose, within
from collection.vision.layout.grouping import LARGER
from collection.vision.learning.frames import Frame, Place, stands_at
from collection.vision.learning.looks import ALIKE, Look, likeness, mean_look
from collection.vision.learning.samples import Sample

# A set may have a few layouts, such as upright and sideways cards.
_MOST_DESIGNS = 3
_MOST_SAMPLES = 60
# With so many cards known, what one more teaches is not worth a second reading.
WELL_KNOWN = 6
# How much a slanting view changes a card's proportions.
_ASPECT_SLACK = 1.3
_SHARPENING = 0.12
# How far a family may be from its place, in its own heights.
_FAMILY_SLACK = 3


@dataclass(frozen=True, eq=False)
class Design:
    samples: tuple[Sample, ...]

    @cached_property
    def aspect(self) -> float:
        return median(sample.aspect for sample in self.samples)

    @cached_property
    def head(self) -> Place:
        """Of a number that is printed several times, the largest print that most cards show."""
        return max(self._places, key=lambda place: (not place.turned, place.height))

    @cached_property
    def members(self) -> list[Place]:
        """Where most cards have their family's numbers. There may be none."""
        families = [sample.members for sample in self._family_witnesses]
        # Two may be three with one unread, so a quarter of the cards are enough to show three.
        counts = sorted(map(len, families))
        count = counts[len(counts) * 3 // 4] if counts else 0
        whole = [family for family in families if len(family) == count]
        return [_middle(places) for places in zip(*whole, strict=True)]

    @cached_property
    def _family_witnesses(self) -> list[Sample]:
        """The samples that agree on it. On an odd card, the scores pass for a family."""
        shown = [sample for sample in self.samples if sample.members]
        groups = ([o for o in shown if self._meet(each.members, o.members)] for each in shown)
        return max(groups, key=_different_cards, default=[])

    def has_its_family_elsewhere(self, places: Sequence[Place]) -> bool:
        known = _different_cards(self._family_witnesses) > 1
        return known and not self._meet(places, self.members)

    def _meet(self, one: Sequence[Place], other: Sequence[Place]) -> bool:
        return any(abs(a.gap_to(b, self.aspect)) < _FAMILY_SLACK for a in one for b in other)

    @cached_property
    def in_a_column(self) -> bool:
        places = self.members
        return bool(places) and places[-1].y - places[0].y > places[0].height

    @cached_property
    def others_only(self) -> bool:
        """Whether a card is known to leave its own number out of its family."""
        return len(self.members) == 2 and len(self._family_witnesses) > 1

    @cached_property
    def repeats(self) -> list[Place]:
        return [place for place in self._places if place is not self.head]

    @cached_property
    def _places(self) -> list[Place]:
        """Where most cards print their number. A score equals it on one card only."""
        left = [place for sample in self.samples for place in sample.places]
        kept: list[Place] = []
        while left:
            near = max(([o for o in left if p.is_near(o, self.aspect)] for p in left), key=len)
            lead = 2 * len(near) - len(self.samples)
            # In a tie, a large print that one card's reading overlooked is safer kept.
            if not kept or lead > 0 or (lead == 0 and near[0].height > LARGER * kept[0].height):
                kept.append(_middle(near))
            left = [place for place in left if place not in near]
        return kept

    @cached_property
    def witnesses(self) -> int:
        return _different_cards(self.samples)

    @property
    def proven(self) -> bool:
        """Whether the place of the number is known well enough to read a card by it alone."""
        return self.witnesses > 1 or any(sample.firm for sample in self.samples)

    @cached_property
    def models(self) -> list[Sample]:
        """Some of the samples, each of another card."""
        return list({sample.number: sample for sample in self.samples}.values())[:WELL_KNOWN]

    @cached_property
    def look(self) -> Look:
        return mean_look([e.look for e in self.models], [e.picture for e in self.models])

    @property
    def alike(self) -> float:
        """The likeness of a card that is surely of the set. It rises as artwork averages out."""
        return ALIKE + _SHARPENING * (1 - 1 / len(self.models))

    def fits(self, frame: Frame) -> bool:
        return within(frame.aspect, self.aspect, _ASPECT_SLACK)

    def shows(self, frame: Frame, number: Pose) -> bool:
        """Whether a card in this frame would have that number for its own."""
        return self.fits(frame) and stands_at(number, frame.pose(self.head))


@lru_cache(maxsize=8)
def vote(samples: tuple[Sample, ...]) -> list[Design]:
    """The designs that these samples show, the best attested first."""
    left, found = list(samples[-_MOST_SAMPLES:]), []
    while left:
        groups = [[other for other in left if _agree(sample, other)] for sample in left]
        best = max((Design(tuple(group)) for group in groups), key=_standing)
        left = [sample for sample in left if sample not in best.samples]
        found.append(best)
    return [each for each in found if not any(_outvotes(o, each) for o in found)][:_MOST_DESIGNS]


def _different_cards(samples: Sequence[Sample]) -> int:
    return len({sample.number for sample in samples})


def _agree(one: Sample, other: Sample) -> bool:
    shaped = within(one.aspect, other.aspect, _ASPECT_SLACK)
    return shaped and any(a.is_near(b, one.aspect) for a in one.places for b in other.places)


def _standing(design: Design) -> tuple[bool, int]:
    """A design's rank. A number with its family under it says more than any count of answers."""
    return any(sample.members for sample in design.samples), design.witnesses


def _outvotes(rival: Design, design: Design) -> bool:
    """Whether the rival sinks the design.

    Two places for the number on one kind of card cannot both be right. A tie sinks both.
    """
    if rival is design or _standing(rival) < _standing(design):
        return False
    shaped = within(rival.aspect, design.aspect, _ASPECT_SLACK)
    # Beside a set that is well known, these are its own cards, badly framed.
    stray = design.witnesses == 1 or (shaped and rival.head.is_near(design.head, rival.aspect))
    if stray and rival.witnesses >= WELL_KNOWN > design.witnesses:
        return True
    if _standing(design) == (False, 1) and _standing(rival) > (False, 1):
        return True
    if design.members and (design.witnesses > 1 or rival.witnesses == 1):
        return False
    return shaped and likeness(rival.look, design.samples[0].picture) > ALIKE


def _middle(places: Sequence[Place]) -> Place:
    x, y, height, _ = (median(values) for values in zip(*places, strict=True))
    return Place(x, y, height, places[0].turned)

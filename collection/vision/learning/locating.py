"""Finds the cards of a known design in a photo: in outlines, and round any number."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from cv2.typing import MatLike

from collection.core.catalog import Catalog
from collection.vision.digits.reader import Number
from collection.vision.digits.spotter import Pose, Pyramid
from collection.vision.layout.grouping import Line
from collection.vision.layout.reading import Reading
from collection.vision.layout.rules import Rule
from collection.vision.learning.design import Design
from collection.vision.learning.frames import Frame, plain_frame, stands_at
from collection.vision.learning.looks import SIMILAR, card_picture, likeness
from collection.vision.learning.recognising import Recogniser
from collection.vision.outlines import quads
from collection.vision.outlines.edges import snapped
from collection.vision.outlines.quads import Quad
from collection.vision.photo.opening import Photo

# A card is tried the other way up too, unless it is this much less like the set that way.
_PLAINLY_LESS = 0.7
_REFUTED = (Rule.OTHER_FAMILY, Rule.REPEATS_DIFFER)
_UPSIDE_DOWN = {"0": "0", "1": "1", "6": "9", "8": "8", "9": "6"}
# How much taller or shorter a number may be than on the nearest card of the set.
_SIZE_CHANGE = 1.3
# By what share the spacing of a family may differ from the design's: single digits stand closer.
_STRIDE_CHANGE = 1.2
# In its own heights: a number this far from the place of a card's own is another one.
_ELSEWHERE = 1.5
# Three sides of a card with no outline must be this plain.
_AN_EDGE = 0.4
# The share of a frame that lies on another: where they are one card, and where cards only overlap.
_SAME_CARD, _OVERLAP = 0.8, 0.3


@dataclass(frozen=True, eq=False)
class Fit:
    """A place where a card may lie, and how much it looks like one of the set."""

    frame: Frame
    picture: MatLike
    likeness: float
    edged: bool = True  # False where the photo shows no card's edges there


@dataclass
class Locator:
    photo: Photo
    pyramid: Pyramid
    design: Design
    catalog: Catalog
    # The cards that look like the set's, whether or not their number was read.
    frames: list[Frame]

    def in_outline(self, outline: Quad) -> Reading | None:
        turns = [Frame(outline).turned(quarters) for quarters in range(4)]
        fits = [self._fit(frame) for frame in turns if self.design.fits(frame)]
        return self._read(sorted(fits, key=_likeness, reverse=True)) if fits else None

    def round_numbers(self, poses: list[Pose], outlines: list[Quad]) -> Iterator[Reading]:
        """The cards whose own numbers would be these, the most like the set's first.

        A frame round a score lies across its card, so only a family can vouch for such a frame.
        """
        fits, sized_by_others = filter(None, map(self._fit_round, poses)), bool(self.frames)
        for fit in sorted(fits, key=_likeness, reverse=True):
            head, quad = fit.frame.pose(self.design.head).centre, fit.frame.quad
            others = [frame.quad for frame in self.frames]
            others += [outline for outline in outlines if Frame(outline).holds(head)]
            astride = any(_lies_across(quad, other, head) for other in others)
            # With no edges, only the other cards can say that a frame is a card's size.
            sized = fit.edged or sized_by_others
            trusted = sized and not astride and fit.likeness > self.design.alike
            if fit.likeness > SIMILAR or self.design.members:
                reading = self._read([fit, self._fit(fit.frame.turned(2))], trusted=trusted)
                if reading and reading.sure and not (reading.backed or fit.edged):
                    reading = replace(reading, rule=Rule.NO_EDGES)
                yield from [reading] if reading else []

    def head_over(self, members: Sequence[Number]) -> Pose | None:
        """Where the card's own number would be, if these were of its family."""
        places, line = self.design.members, Line(tuple(members))
        ranks = self._ranks([member.value for member in members])
        if not ranks:
            return None
        model = plain_frame(self.design.aspect)
        first, last = model.pose(places[0]), model.pose(places[-1])
        steps = len(places) - 1
        stride = (members[-1].pose.centre - members[0].pose.centre) / (ranks[-1] - ranks[0])
        expected = first.locate(last.centre) / steps
        seen = stride / line.pose.forward / line.pose.height
        if abs(seen - expected) > _STRIDE_CHANGE * min(abs(seen), abs(expected)):
            return None
        middle = members[0].pose.centre + stride * (steps / 2 - ranks[0])
        like = replace(first, centre=(first.centre + last.centre) / 2)
        return model.moved(like, replace(line.pose, centre=middle)).pose(self.design.head)

    def disowns(self, reading: Reading) -> bool:
        """Whether a family is on a card of the set, whose own number is not where this one is."""
        head = self.head_over(reading.members) if self.design.proven else None
        if head is None or abs(head.locate(reading.pose.centre)) < _ELSEWHERE:
            return False
        fit = self._fit_round(head)
        return fit is not None and (fit.edged or fit.likeness > SIMILAR)

    def _ranks(self, values: list[int]) -> list[int]:
        """Which of the family's places these numbers take, or nothing if that cannot be told."""
        count = len(self.design.members)
        if not 2 <= len(values) <= count:
            return []
        if len(values) == count:
            return list(range(count))
        family = self.catalog.family_of(values[0])
        known = family is not None and set(values) <= set(family.cards)
        ranks = [sorted(family.cards).index(value) for value in values] if family and known else []
        return ranks if ranks == sorted(set(ranks)) else []

    def _fit(self, frame: Frame) -> Fit:
        picture = card_picture(self.photo, frame)
        return Fit(frame, picture, likeness(self.design.look, picture))

    def _fit_round(self, pose: Pose) -> Fit | None:
        nearest = min(self.frames, key=lambda f: abs(f.centre - pose.centre), default=None)
        model = nearest or plain_frame(self.design.aspect)
        like = model.pose(self.design.head)
        if nearest and not pose.as_tall(like, _SIZE_CHANGE):
            return None
        height = math.sqrt(like.height * pose.height) if nearest else pose.height
        rough = model.moved(like, replace(pose, height=height))
        zoom = self.photo.colour.shape[1] / self.photo.grey.shape[1]
        quad, edges = snapped(self.photo.colour, rough.quad * zoom)
        fine = Frame(quads.as_quad(quad / zoom))
        fits = [replace(self._fit(rough), edged=False)]
        if stands_at(pose, fine.pose(self.design.head)) and self.design.fits(fine):
            fits.append(replace(self._fit(fine), edged=sorted(edges)[1] > _AN_EDGE))
        return max(fits, key=lambda fit: fit.likeness + fit.edged / 10)

    def _read(self, ways_up: list[Fit], *, trusted: bool = True) -> Reading | None:
        """One card, lying the first way up or another. Only a family backs an untrusted fit."""
        first = ways_up[0]
        if first.likeness < SIMILAR / 2:
            return None
        recogniser = Recogniser(self.pyramid, self.design, self.catalog)
        likely = [fit for fit in ways_up if fit.likeness > _PLAINLY_LESS * first.likeness]
        readings = []
        for fit in likely if trusted else likely[:1]:
            reading = recogniser.read(fit.frame, fit.picture, fit.likeness)
            if reading and reading.backed:
                self.frames.append(fit.frame)
                return reading
            readings.append(reading)
        if not trusted:
            return None
        if first.likeness > self.design.alike:
            self.frames.append(first.frame)
        found = [reading for reading in readings if reading]
        standing = [reading for reading in found if reading.rule not in _REFUTED] or found
        # Only a repeat can tell that the less likely way up is the right one.
        if not standing or (standing[0] is not readings[0] and not self.design.repeats):
            return readings[0]
        best = max(standing, key=lambda reading: reading.sure)
        differ = any(other.number != best.number for other in standing)
        in_doubt = differ or (len(readings) > 1 and _changes_upside_down(best.number))
        return replace(best, rule=Rule.EITHER_WAY_UP) if in_doubt else best


def _likeness(fit: Fit) -> float:
    return fit.likeness


def _lies_across(quad: Quad, other: Quad, head: complex) -> bool:
    """Whether two frames cannot both be cards, and are not the same one either."""
    shared = quads.shared_area(quad, other) / quads.area(quad)
    same = shared > _SAME_CARD and Frame(other).holds(head)
    return not same and (shared > _OVERLAP or Frame(other).holds(head))


def _changes_upside_down(number: int) -> bool:
    digits = str(number)
    turned = "".join(_UPSIDE_DOWN.get(digit, "?") for digit in reversed(digits))
    return turned.isdigit() and turned != digits

"""Finds the cards of a known design in a photo: in outlines, and round any number."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

from cv2.typing import MatLike

from collection.cards.catalog import Catalog
from collection.scanner.digits.spotter import Pose, Pyramid
from collection.scanner.layout.reading import Reading
from collection.scanner.layout.rules import Rule
from collection.scanner.learning.design import Design
from collection.scanner.learning.frames import Frame, plain_frame, stands_at
from collection.scanner.learning.looks import SIMILAR, card_picture, likeness
from collection.scanner.learning.recognising import Recogniser
from collection.scanner.outlines import quads
from collection.scanner.outlines.edges import snapped
from collection.scanner.outlines.quads import Quad
from collection.scanner.photo.opening import Photo

# A card is tried the other way up too, unless it is this much less like the set that way.
_PLAINLY_LESS = 0.7
_UPSIDE_DOWN = {"0": "0", "1": "1", "6": "9", "8": "8", "9": "6"}
# How much taller or shorter a number may be than on the nearest card of the set.
_SIZE_CHANGE = 1.3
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
        fits = filter(None, map(self._fit_round, poses))
        for fit in sorted(fits, key=_likeness, reverse=True):
            head, quad = fit.frame.pose(self.design.head).centre, fit.frame.quad
            others = [frame.quad for frame in self.frames]
            others += [outline for outline in outlines if Frame(outline).holds(head)]
            astride = any(_lies_across(quad, other, head) for other in others)
            trusted = fit.edged and not astride and fit.likeness > self.design.alike
            if fit.likeness > SIMILAR or self.design.members:
                reading = self._read([fit, self._fit(fit.frame.turned(2))], trusted=trusted)
                yield from [reading] if reading else []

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
        best, *turned = readings
        if best is None or not turned:
            return best
        differ = any(other and other.number != best.number for other in turned)
        in_doubt = differ or _changes_upside_down(best.number)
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

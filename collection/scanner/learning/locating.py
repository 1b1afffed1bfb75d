"""Finds the cards of a known design in a photo: in outlines, and round any number."""

import math
from dataclasses import dataclass, field, replace

from collection.cards.catalog import Catalog
from collection.scanner.digits.reader import LIKELY, Number
from collection.scanner.digits.spotter import Pose, Pyramid
from collection.scanner.layout.reading import Reading
from collection.scanner.layout.rules import Rule
from collection.scanner.learning.design import Design
from collection.scanner.learning.frames import Frame, plain_frame, stands_at
from collection.scanner.learning.looks import ALIKE, SIMILAR, card_picture, likeness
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


@dataclass
class Locator:
    photo: Photo
    pyramid: Pyramid
    design: Design
    catalog: Catalog
    # Cards that look like the set's, whether or not their number was read.
    frames: list[Frame] = field(default_factory=list)

    def in_outline(self, outline: Quad) -> Reading | None:
        turns = [Frame(outline).turned(quarters) for quarters in range(4)]
        return self._best([frame for frame in turns if self.design.fits(frame)])

    def round_number(self, pose: Pose) -> Reading | None:
        """The card whose own number would be the one that stands there."""
        nearest = min(self.frames, key=lambda f: abs(f.centre - pose.centre), default=None)
        model = nearest or plain_frame(self.design.aspect)
        like = model.pose(self.design.head)
        if nearest and not pose.as_tall(like, _SIZE_CHANGE):
            return None
        height = math.sqrt(like.height * pose.height) if nearest else pose.height
        rough = model.moved(like, replace(pose, height=height))
        zoom = self.photo.colour.shape[1] / self.photo.grey.shape[1]
        fine = Frame(quads.as_quad(snapped(self.photo.colour, rough.quad * zoom) / zoom))
        frames = [fine, rough] if stands_at(pose, fine.pose(self.design.head)) else [rough]
        frame = max(frames, key=self._likeness)
        return self._best([frame, frame.turned(2)], only=frame)

    def may_be_a_head(self, number: Number) -> bool:
        return number.confidence > LIKELY and not number.is_total

    def _likeness(self, frame: Frame) -> float:
        if frame not in self._seen:
            self._seen[frame] = likeness(self.design.look, card_picture(self.photo, frame))
        return self._seen[frame]

    def __post_init__(self) -> None:
        self._seen: dict[Frame, float] = {}

    def _best(self, ways_up: list[Frame], only: Frame | None = None) -> Reading | None:
        """The reading of one card, which may lie any of these ways up."""
        most = max(map(self._likeness, ways_up), default=0)
        if most < SIMILAR / 2:
            return None
        likely = [frame for frame in ways_up if self._likeness(frame) > _PLAINLY_LESS * most]
        if only and only not in likely:
            return None
        recogniser = Recogniser(self.pyramid, self.design, self.catalog)
        read = [recogniser.read(frame, self._likeness(frame)) for frame in likely]
        readings = sorted(filter(None, read), key=lambda each: (not each.backed, not each.sure))
        if readings and readings[0].outline is not None and (readings[0].backed or most > ALIKE):
            self.frames.append(Frame(readings[0].outline))
        elif most > ALIKE:
            self.frames.append(max(likely, key=self._likeness))
        if not readings:
            return None
        best = readings[0]
        differ = len({each.number for each in readings}) > 1
        if not best.backed and len(likely) > 1 and (differ or _changes_upside_down(best.number)):
            return replace(best, rule=Rule.EITHER_WAY_UP)
        return best


def _changes_upside_down(number: int) -> bool:
    digits = str(number)
    turned = "".join(_UPSIDE_DOWN.get(digit, "?") for digit in reversed(digits))
    return turned.isdigit() and turned != digits

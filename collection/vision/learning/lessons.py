"""What the cards of one photo teach, on top of what was known of the set."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from collection.vision.digits.spotter import Pose, Pyramid
from collection.vision.layout.reading import Reading
from collection.vision.learning.design import Design, vote
from collection.vision.learning.frames import Frame
from collection.vision.learning.looks import card_picture
from collection.vision.learning.recognising import whole_line
from collection.vision.learning.samples import Sample
from collection.vision.outlines import quads
from collection.vision.outlines.edges import outline_round
from collection.vision.outlines.placing import outline_of
from collection.vision.outlines.quads import Quad
from collection.vision.outlines.stand_in import is_stand_in
from collection.vision.photo.opening import Photo

# With this many outlines, a card that has none need not be traced from the photo's lines.
_ENOUGH_OUTLINES = 4
_MOST_TRACINGS = 4
# The share of its card that a panel mistaken for it may take. Two cards make a smaller share.
_LEAST_PANEL, _MOST_PANEL = 0.55, 0.9
# As a share of the card's length.
_SAME_CORNER = 0.03
# In heights of a card's number: the least distance to that of the next card.
_NEXT_CARD = 4


class _Learnt(NamedTuple):
    pose: Pose
    outline: Quad
    sample: Sample


class Lessons:
    def __init__(
        self, photo: Photo, pyramid: Pyramid, outlines: list[Quad], known: Sequence[Sample]
    ) -> None:
        self._photo, self._pyramid, self._outlines = photo, pyramid, outlines
        self._known = tuple(known)
        self._learnt: list[_Learnt] = []
        self._cards: list[Reading] = []
        self._tracings = 0

    @property
    def designs(self) -> list[Design]:
        return vote(self._known + tuple(lesson.sample for lesson in self._learnt))

    def learn(self, cards: list[Reading]) -> bool:
        """Takes samples of the cards that their family bears out, and says if any was new."""
        self._cards = cards
        self._learnt = [e for e in self._learnt if not self._holds_another(e.outline, e.pose)]
        count = len(self._learnt)
        for card in cards:
            new = not any(lesson.pose.coincides(card.pose) for lesson in self._learnt)
            if new and _shows_the_layout(card) and (lesson := self._lesson(card)):
                self._learnt.append(lesson)
        return len(self._learnt) > count

    def sample_of(self, card: Reading) -> Sample | None:
        """What a card would teach, were its number right."""
        for pose, _, sample in self._learnt:
            if pose.coincides(card.pose) and sample.number == card.number:
                return sample
        lesson = self._lesson(card)
        return lesson.sample if lesson else None

    def outline_round(self, pose: Pose, rough: Quad | None) -> Quad | None:
        """The outline of the card with this number. `rough` may be it, or only a panel on it."""
        zoom = self._photo.grey.shape[1] / self._photo.colour.shape[1]
        sizes = [quads.area(outline) for outline in self._outlines]

        def may_be(small: Quad) -> bool:
            outline = quads.as_quad(small * zoom)
            too_large = len(sizes) > 1 and _LEAST_PANEL * quads.area(outline) > max(sizes)
            return not (too_large or self._holds_another(outline, pose))

        centre, height = pose.centre / zoom, pose.height / zoom
        found = outline_round(self._photo.colour, centre, height, pose.angle, may_be)
        if found is None:
            return rough
        found = quads.as_quad(found * zoom)
        if rough is None or not Frame(rough).holds(pose.centre):
            return found
        return found if _is_a_panel(rough, found) else rough

    def _lesson(self, card: Reading) -> _Learnt | None:
        outline = card.outline
        if outline is None:
            others = [each for each in self._cards if not each.pose.coincides(card.pose)]
            outline = outline_of(card, others, self._outlines)
            few = len(self._outlines) < _ENOUGH_OUTLINES
            if card.backed and few and not self._learnt and self._tracings < _MOST_TRACINGS:
                self._tracings += 1
                outline = self.outline_round(card.pose, outline)
        if outline is None or self._holds_another(outline, card.pose):
            return None
        if is_stand_in(self._photo.grey, card.centre, card.height):
            return None
        frame, seen = Frame(outline), card.members if _shows_the_layout(card) else ()
        family = whole_line(self._pyramid, card.family or (), seen)
        members = tuple(frame.place(member.pose) for member in family)
        firm, picture = card.sure and card.compact, card_picture(self._photo, frame)
        head = frame.place(card.pose)
        sample = Sample(card.number, frame.aspect, head, (), members, firm, picture)
        return _Learnt(card.pose, outline, sample)

    def _holds_another(self, outline: Quad, head: Pose) -> bool:
        """Whether an outline holds a second card, as that of a binder's page does."""
        return any(
            card.backed
            and quads.holds(outline, card.centre)
            and card.pose.parallel(head)
            and abs(head.locate(card.pose.centre)) > _NEXT_CARD
            for card in self._cards
        )


def _shows_the_layout(card: Reading) -> bool:
    """Whether it shows where a family is, as three members do even if one was misread."""
    whole = card.sure and card.compact and len(card.members) == 3
    return card.backed and (bool(card.family) or whole)


def _is_a_panel(part: Quad, card: Quad) -> bool:
    """Whether an outline is a panel: one end of its card, less a straight band at the other.

    A line of the table, which may be taken for the card's end, is seldom so square to it.
    """
    gaps = np.linalg.norm(part[:, None] - card, axis=-1).min(axis=1) / max(quads.size(card))
    _, shared, lacking, also_lacking = sorted(gaps.tolist())
    square = max(shared, also_lacking - lacking) < _SAME_CORNER
    return bool(square) and _LEAST_PANEL < quads.area(part) / quads.area(card) < _MOST_PANEL

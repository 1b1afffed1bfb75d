"""Finds and reads the cards of one photo, learning their set on the way.

The cheap ways come first, and the search of the whole photo only if they leave something unread.
"""

import math
from collections.abc import Sequence
from dataclasses import replace

from collection.core.catalog import Catalog
from collection.vision.digits.reader import CLEAR, LIKELY, Number, read_either_way
from collection.vision.digits.spotter import Pose, Pyramid, spot
from collection.vision.layout.findings import Findings
from collection.vision.layout.grouping import is_card_number, lines
from collection.vision.layout.reading import Reading, readings_of
from collection.vision.layout.rules import Rule
from collection.vision.layout.search import Search, outside
from collection.vision.learning.frames import Frame, stands_at
from collection.vision.learning.joining import SAME_CARD, lies_on, together, with_reading
from collection.vision.learning.lessons import Lessons
from collection.vision.learning.locating import Locator
from collection.vision.learning.samples import Sample
from collection.vision.outlines import quads
from collection.vision.outlines.finding import find_outlines
from collection.vision.outlines.quads import Quad
from collection.vision.photo.opening import Photo

# Outlines that are read from end to end, in the hope of learning the set from them.
_MOST_CLOSE_LOOKS = 4
# The sweep for cards with no outline: the height of their numbers in it, and the least heat.
_SWEEP_PIXELS, _SWEEP_HEAT = 9, 0.25
# A spot of this heat that shows no number is tried at other angles.
_PLAIN_HEAT, _MOST_RETRIES, _TURNS = 0.45, 10, [math.pi * sixth / 6 for sixth in range(1, 6)]
_MOST_ANCHORS = 40
_A_PAGE_OF_FIGURES = 15
_SIZE_CHANGE, _WITH_A_BADGE = 1.45, 1.7


class PhotoReader:
    """Lengths are in pixels of `photo.grey`."""

    def __init__(
        self,
        photo: Photo,
        catalog: Catalog,
        known: Sequence[Sample] = (),
        outlines: list[Quad] | None = None,
    ) -> None:
        self.photo, self._catalog = photo, catalog
        if outlines is None:
            zoom = photo.grey.shape[1] / photo.colour.shape[1]
            outlines = [quads.as_quad(each * zoom) for each in find_outlines(photo.colour)]
        self.outlines = outlines
        self.pyramid = Pyramid(photo.grey)
        self.findings = Findings(self.pyramid, catalog)
        self.lessons = Lessons(photo, self.pyramid, outlines, known)
        self._search = Search(self.findings)
        self._recognised: list[Reading] = []
        self._grouped: list[Reading] = []
        self._locators: list[Locator] = []
        self._swept: list[Number] | None = None

    @property
    def may_show_cards(self) -> bool:
        """Whether a closer look may find cards. A page of figures, such as a receipt, has none."""
        clear = sum(number.confidence > CLEAR for number in self.findings.numbers)
        return bool(self.outlines) or 0 < clear < _A_PAGE_OF_FIGURES

    def read(self, *, briefly: bool = False) -> list[Reading]:
        """The cards. `briefly` looks only in and from the outlines."""
        self._recognise()
        for outline in self._likeliest_outlines():
            proven = any(design.proven for design in self.lessons.designs)
            if proven and any(map(_is_final, self._recognised)):
                break
            self._search.look_inside(outline)
            self._group()
            # One outline may be a whole page of cards, which only the full search would show.
            if len(self.outlines) > 1 and self._learn():
                self._recognise()
        if not briefly and not self._is_all_read():
            self._search_everywhere()
        return list(map(self._checked, together(self._recognised, self._grouped)))

    def every_number(self, outline: Quad | None) -> list[Number]:
        """The numbers found so far, and all that the closest look finds in this outline."""
        findings = Findings(self.pyramid, self._catalog)
        if outline is not None:
            Search(findings).look_inside(outline, thoroughly=True)
        findings.add(self.findings.numbers)
        return findings.numbers

    def _likeliest_outlines(self) -> list[Quad]:
        """Those of the usual size first: an odd one may be half a card."""
        by_size = sorted(self.outlines, key=quads.area)
        usual = quads.area(by_size[len(by_size) * 2 // 3]) if by_size else 0
        return sorted(by_size, key=lambda each: abs(quads.area(each) - usual))[:_MOST_CLOSE_LOOKS]

    def _search_everywhere(self) -> None:
        done = filter(_is_final, self._recognised)
        self._search.look_everywhere([each.outline for each in done if each.outline is not None])
        self._group()
        self._learn()
        self._recognise()

    def _group(self) -> None:
        grouped = readings_of(self.findings, [each for each in self._recognised if each.sure])
        self._grouped = list(map(self._checked, grouped))

    def _checked(self, reading: Reading) -> Reading:
        """The reading, less a number or a family that is not where the set has it.

        With the card's own number hidden, a score that is one of its family passes for it. And
        three scores, of which one is the card's own number, pass for its family.
        """
        frame = None if reading.outline is None else Frame(reading.outline)
        designs = [
            each for each in self.lessons.designs if frame and each.shows(frame, reading.pose)
        ]
        if frame and designs:
            places = [frame.place(member.pose) for member in reading.members]
            misplaced = all(design.has_its_family_elsewhere(places) for design in designs)
            return replace(reading, family=None) if reading.family and misplaced else reading
        if frame and not reading.backed:  # The design that it was read by has been outvoted.
            return replace(reading, rule=reading.rule or Rule.UNPROVEN_SET)
        heads = [locator.head_over(reading.members) for locator in self._locators]
        if any(head and stands_at(reading.pose, head) for head in heads):
            return reading
        if any(locator.disowns(reading) for locator in self._locators):
            return replace(reading, rule=Rule.OUT_OF_PLACE, backed=False)
        return reading

    def _learn(self) -> bool:
        return self.lessons.learn([*self._recognised, *self._grouped])

    def _recognise(self) -> None:
        """Reads what is not yet sure as a card of the set, and again if that taught more."""
        self._locate()
        if self._learn() and not self._is_all_read():
            self._locate()

    def _locate(self) -> None:
        self._recognised = list(filter(_is_final, self._recognised))
        frames = [Frame(each.outline) for each in self._recognised if each.outline is not None]
        self._locators = [
            Locator(self.photo, self.pyramid, design, self._catalog, list(frames))
            for design in self.lessons.designs
        ]
        for locator in self._locators:
            for outline in filter(self._is_unread, self.outlines):
                self._recognised = with_reading(self._recognised, locator.in_outline(outline))
        for locator in self._locators:
            for reading in locator.round_numbers(self._anchors(locator), self.outlines):
                self._recognised = with_reading(self._recognised, reading)
            for reading in locator.round_numbers(self._heads_over_families(locator), self.outlines):
                self._recognised = with_reading(self._recognised, reading)

    def _anchors(self, locator: Locator) -> list[Pose]:
        """The numbers that may be the own number of a card that has no outline."""
        if self._swept is None and locator.frames:
            self._swept = self._sweep([f.pose(locator.design.head) for f in locator.frames])
        numbers = [*(self._swept or []), *self.findings.numbers]
        numbers = sorted(filter(_may_be_a_head, numbers), key=lambda n: -n.pose.height)
        poses = [reading.pose for reading in self._grouped]
        heads = [frame.pose(locator.design.head) for frame in locator.frames]
        for pose in (number.pose for number in numbers):
            fits = not heads or any(pose.as_tall(head, _SIZE_CHANGE) for head in heads)
            if fits and not any(pose.coincides(p) and pose.parallel(p) for p in poses):
                poses.append(pose)
        unread = [pose for pose in poses if not self._is_settled(pose)]
        return unread[:_MOST_ANCHORS]

    def _heads_over_families(self, locator: Locator) -> list[Pose]:
        """Where a head would be over each family: the spotter overlooks some, such as a thin 1."""
        numbers = [n for n in self.findings.numbers if _may_be_a_head(n)]
        numbers = [n for n in numbers if not any(lies_on(n.pose, e) for e in self._recognised)]
        heads: list[Pose] = []
        for line in sorted(lines(numbers), key=lambda line: -len(line.members)):
            family = self._catalog.family_of(line.members[0].value)
            head = family and line.values <= set(family.cards) and locator.head_over(line.members)
            if head and not any(map(head.coincides, heads)):
                heads.append(head)
        return heads[:_MOST_ANCHORS]

    def _sweep(self, heads: list[Pose]) -> list[Number]:
        """The numbers as tall as these, outside the cards that were read."""
        heads = sorted(heads, key=lambda head: head.height)
        usual = heads[len(heads) // 2]
        spots = spot(self.pyramid, self.pyramid.whole(usual.height / _SWEEP_PIXELS), _SWEEP_HEAT)
        done = [e.outline for e in self._recognised if _is_final(e) and e.outline is not None]
        # The spotter takes a badge for part of its number, and may then mistake the angle too.
        spots = [e for e in outside(spots, done) if e.pose.as_tall(usual, _WITH_A_BADGE)]
        poses = {e: replace(e.pose, height=usual.height) for e in spots[: 2 * _MOST_ANCHORS]}
        found = read_either_way(self.pyramid, list(poses.values()))
        clear = [number.pose for number in found if number.confidence > CLEAR]
        plain = [pose for each, pose in poses.items() if each.heat > _PLAIN_HEAT]
        unread = [pose for pose in plain if not any(map(pose.coincides, clear))][:_MOST_RETRIES]
        turned = [replace(pose, angle=pose.angle + turn) for pose in unread for turn in _TURNS]
        return found + read_either_way(self.pyramid, turned)

    def _is_unread(self, outline: Quad) -> bool:
        return not any(
            quads.shared_area(outline, each.outline) > SAME_CARD * quads.area(outline)
            for each in self._recognised
            if _is_final(each) and each.outline is not None
        )

    def _is_settled(self, pose: Pose) -> bool:
        """Whether a number is the own number of a card that was read, or one of its scores."""
        grouped = any(pose is each.pose and each.backed for each in self._grouped)
        return any(
            pose.coincides(each.pose) or (not grouped and lies_on(pose, each))
            for each in self._recognised
            if _is_final(each)
        )

    def _is_all_read(self) -> bool:
        strays = [n for n in self._swept or [] if n.confidence > CLEAR and _may_be_a_head(n)]
        return (
            bool(self._recognised)
            and all(map(_is_final, self._recognised))
            and not any(map(self._is_unread, self.outlines))
            and all(self._is_settled(number.pose) for number in strays)
        )


def _may_be_a_head(number: Number) -> bool:
    return number.confidence > LIKELY and is_card_number(number) and not number.is_total


def _is_final(reading: Reading) -> bool:
    """Whether knowing the set better would change nothing."""
    return reading.backed or reading.rule in (None, Rule.UNCLEAR, Rule.EDGE_OF_PHOTO)

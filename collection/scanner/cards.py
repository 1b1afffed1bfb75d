"""Finds and reads the cards of one photo, learning their set on the way.

The cheap ways come first, and the search of the whole photo only if they leave something unread.
"""

from collections.abc import Sequence
from dataclasses import replace

from cv2.typing import MatLike

from collection.cards.catalog import Catalog
from collection.scanner.digits.reader import CLEAR, LIKELY, Number, read_either_way
from collection.scanner.digits.spotter import Pose, Pyramid, spot
from collection.scanner.layout.findings import Findings
from collection.scanner.layout.grouping import is_card_number
from collection.scanner.layout.reading import Reading, readings_of
from collection.scanner.layout.rules import Rule
from collection.scanner.layout.search import Search, outside
from collection.scanner.learning.banners import banner_names, lightest_ink
from collection.scanner.learning.design import Design, vote
from collection.scanner.learning.frames import Frame, stands_at
from collection.scanner.learning.locating import Locator
from collection.scanner.learning.looks import Look, card_picture
from collection.scanner.learning.recognising import whole_line
from collection.scanner.learning.samples import Sample
from collection.scanner.outlines import quads
from collection.scanner.outlines.edges import outline_round
from collection.scanner.outlines.finding import find_outlines
from collection.scanner.outlines.placing import outline_of
from collection.scanner.outlines.quads import Quad
from collection.scanner.outlines.stand_in import is_stand_in
from collection.scanner.photo.opening import Photo

# Outlines that are read from end to end, in the hope of learning the set from them.
_MOST_CLOSE_LOOKS = 4
# The sweep for cards with no outline: the height of their numbers in it, and the least heat.
_SWEEP_PIXELS, _SWEEP_HEAT = 9, 0.25
_MOST_ANCHORS = 40
_A_PAGE_OF_FIGURES = 15
_FAMILIES_OF_A_COLOUR = 3
# The share of its card that a panel mistaken for it may take. Two cards make a smaller share.
_PANEL = (0.55, 0.9)
_SIZE_CHANGE = 1.45


class PhotoReader:
    """Lengths are in pixels of `photo.grey`."""

    def __init__(
        self,
        photo: Photo,
        catalog: Catalog,
        known: Sequence[Sample] = (),
        outlines: list[Quad] | None = None,
    ) -> None:
        self.photo, self._catalog, self._known = photo, catalog, tuple(known)
        self._zoom = photo.grey.shape[1] / photo.colour.shape[1]
        if outlines is None:
            outlines = [quads.as_quad(each * self._zoom) for each in find_outlines(photo.colour)]
        self.outlines = outlines
        self.pyramid = Pyramid(photo.grey)
        self.findings = Findings(self.pyramid, catalog.is_family)
        self._search = Search(self.findings)
        self._recognised: list[Reading] = []
        self._grouped: list[Reading] = []
        self._locators: list[Locator] = []
        self._learnt: list[tuple[Pose, Sample]] = []
        self._swept: list[Number] | None = None

    @property
    def designs(self) -> list[Design]:
        return vote(self._known + tuple(sample for _, sample in self._learnt))

    @property
    def may_show_cards(self) -> bool:
        """A page of figures, such as a receipt, is legible as it is."""
        clear = sum(number.confidence > CLEAR for number in self.findings.numbers)
        return bool(self.outlines) or 0 < clear < _A_PAGE_OF_FIGURES

    def read(self, *, briefly: bool = False) -> list[Reading]:
        """The cards. `briefly` looks only in and from the outlines."""
        self._recognise()
        for outline in self._likeliest_outlines():
            if any(map(_is_final, self._recognised)) and self.designs[0].proven:
                break
            self._search.look_inside(outline)
            self._group()
            if self._learn(self._grouped):
                self._recognise()
        if not briefly and not self._is_all_read():
            self._search_everywhere()
        return self._readings()

    def colours(self, readings: list[Reading]) -> dict[Reading, str | None]:
        """The name of each card's banner, where it is clear."""
        cards: dict[Reading, tuple[Look, MatLike]] = {}
        for reading in readings:
            frame = None if reading.outline is None else Frame(reading.outline)
            for design in self.designs:
                if (
                    frame
                    and design.fits(frame)
                    and stands_at(reading.pose, frame.pose(design.head))
                ):
                    cards.setdefault(reading, (design.look, card_picture(self.photo, frame)))
        inks = [lightest_ink(self.pyramid, reading.pose) for reading in cards]
        names = banner_names(list(cards.values()), inks)
        # What has one colour in many families is no banner.
        families = {reading.family for reading in cards if reading.family}
        uniform = len(families) > _FAMILIES_OF_A_COLOUR and len(set(names) - {None}) == 1
        return {} if uniform else dict(zip(cards, names, strict=True))

    def sample_of(self, reading: Reading) -> Sample | None:
        """What a card would teach, were its number right."""
        for pose, sample in self._learnt:
            if pose.coincides(reading.pose) and sample.number == reading.number:
                return sample
        outline = reading.outline
        if outline is None:
            outline = outline_of(reading, self._grouped, self.outlines)
            if reading.backed and len(self.outlines) < _MOST_CLOSE_LOOKS and not self._learnt:
                outline = self.outline_round(reading.pose, outline)
        if outline is None or is_stand_in(self.photo.grey, reading.centre, reading.height):
            return None
        frame, kin = Frame(outline), reading.family if reading.backed else None
        family = whole_line(self.pyramid, kin, reading.members) if kin else ()
        members = tuple(frame.place(member.pose) for member in family)
        firm, picture = reading.sure and reading.compact, card_picture(self.photo, frame)
        head = frame.place(reading.pose)
        return Sample(reading.number, frame.aspect, head, (), members, firm, picture)

    def every_number(self, outline: Quad | None) -> list[Number]:
        """The numbers found so far, and all that the closest look finds in this outline."""
        findings = Findings(self.pyramid, self._catalog.is_family)
        if outline is not None:
            Search(findings).look_inside(outline, thoroughly=True)
        findings.add(self.findings.numbers)
        return findings.numbers

    def outline_round(self, pose: Pose, rough: Quad | None) -> Quad | None:
        """The outline of the card with this number. `rough` may be it, or only a panel on it."""
        zoom = self._zoom
        found = outline_round(self.photo.colour, pose.centre / zoom, pose.height / zoom, pose.angle)
        if found is None:
            return rough
        found = quads.as_quad(found * zoom)
        if rough is None or not Frame(rough).holds(pose.centre):
            return found
        return found if _PANEL[0] < quads.area(rough) / quads.area(found) < _PANEL[1] else rough

    def _likeliest_outlines(self) -> list[Quad]:
        """Those of the usual size first: an odd one may be half a card."""
        by_size = sorted(self.outlines, key=quads.area)
        usual = quads.area(by_size[len(by_size) * 2 // 3]) if by_size else 0
        return sorted(by_size, key=lambda each: abs(quads.area(each) - usual))[:_MOST_CLOSE_LOOKS]

    def _search_everywhere(self) -> None:
        done = filter(_is_final, self._recognised)
        self._search.look_everywhere([each.outline for each in done if each.outline is not None])
        self._group()
        self._learn(self._grouped)
        self._recognise()

    def _group(self) -> None:
        self._grouped = readings_of(self.findings, [e for e in self._recognised if e.sure])

    def _learn(self, readings: list[Reading]) -> bool:
        """Takes samples of the cards that their family bears out, and says if there were any."""
        count = len(self._learnt)
        for reading in readings:
            new = not any(pose.coincides(reading.pose) for pose, _ in self._learnt)
            if new and reading.backed and reading.family and (sample := self.sample_of(reading)):
                self._learnt.append((reading.pose, sample))
        return len(self._learnt) > count

    def _recognise(self) -> None:
        """Reads what is not yet sure as a card of the set, and again if that taught more."""
        self._locate()
        learnt = self._learn(self._recognised)
        if learnt and not self._is_all_read():
            self._locate()

    def _locate(self) -> None:
        self._recognised = list(filter(_is_final, self._recognised))
        frames = [Frame(each.outline) for each in self._recognised if each.outline is not None]
        self._locators = [
            Locator(self.photo, self.pyramid, design, self._catalog, list(frames))
            for design in self.designs
        ]
        for locator in self._locators:
            for outline in filter(self._is_unread, self.outlines):
                self._keep(locator.in_outline(outline))
        for locator in self._locators:
            for reading in locator.round_numbers(self._anchors(locator), self.outlines):
                self._keep(reading)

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

    def _sweep(self, heads: list[Pose]) -> list[Number]:
        """The numbers as tall as these, outside the cards that were read."""
        heads = sorted(heads, key=lambda head: head.height)
        usual = heads[len(heads) // 2]
        spots = spot(self.pyramid, self.pyramid.whole(usual.height / _SWEEP_PIXELS), _SWEEP_HEAT)
        done = [e.outline for e in self._recognised if _is_final(e) and e.outline is not None]
        poses = [e.pose for e in outside(spots, done) if e.pose.as_tall(usual, _SIZE_CHANGE)]
        return read_either_way(self.pyramid, poses[: 2 * _MOST_ANCHORS])

    def _is_unread(self, outline: Quad) -> bool:
        return not any(
            quads.shared_area(outline, each.outline) > 0.6 * quads.area(outline)
            for each in self._recognised
            if _is_final(each) and each.outline is not None
        )

    def _is_settled(self, pose: Pose) -> bool:
        """Whether a number is the own number of a card that was read, or one of its scores."""
        grouped = any(pose is each.pose and each.backed for each in self._grouped)
        return any(
            pose.coincides(each.pose) or (not grouped and _lies_on(pose, each))
            for each in self._recognised
            if _is_final(each)
        )

    def _keep(self, reading: Reading | None) -> None:
        """Of two readings of one card the better stays. If they tie and differ, it is in doubt."""
        if reading is None:
            return
        rivals = [other for other in self._recognised if _same_card(reading, other)]
        best = max([*rivals, reading], key=_merit)
        if any(_merit(e) == _merit(best) and e.number != best.number for e in [*rivals, reading]):
            best = replace(best, rule=best.rule or Rule.TWO_READINGS)
        self._recognised = [other for other in self._recognised if other not in rivals] + [best]

    def _is_all_read(self) -> bool:
        strays = [n for n in self._swept or [] if n.confidence > CLEAR and _may_be_a_head(n)]
        return (
            bool(self._recognised)
            and all(map(_is_final, self._recognised))
            and not any(map(self._is_unread, self.outlines))
            and all(self._is_settled(number.pose) for number in strays)
        )

    def _readings(self) -> list[Reading]:
        """The recognised cards, and the groupings that are other cards or know better."""
        readings = list(self._recognised)
        for grouped in self._grouped:
            twin = next((each for each in readings if each.pose.coincides(grouped.pose)), None)
            if twin:
                readings[readings.index(twin)] = _joined(twin, grouped)
            elif not any(_is_part_of(grouped, each) for each in self._recognised):
                readings.append(grouped)
        return readings


def _may_be_a_head(number: Number) -> bool:
    return number.confidence > LIKELY and is_card_number(number) and not number.is_total


def _is_final(reading: Reading) -> bool:
    """Whether knowing the set better would change nothing."""
    return reading.backed or reading.rule in (None, Rule.UNCLEAR, Rule.EDGE_OF_PHOTO)


def _merit(reading: Reading) -> tuple[bool, bool]:
    return reading.backed, reading.sure


def _lies_on(pose: Pose, card: Reading) -> bool:
    point = (pose.centre.real, pose.centre.imag)
    return card.outline is not None and quads.holds(card.outline, point)


def _same_card(one: Reading, other: Reading) -> bool:
    """Cards that their families bear out may overlap as much as they like."""
    if one.pose.coincides(other.pose):
        return True
    if one.outline is None or other.outline is None:
        return False
    if one.backed and other.backed and one.number != other.number:
        return False
    return quads.shared_area(one.outline, other.outline) > 0.6 * quads.area(one.outline)


def _is_part_of(grouped: Reading, card: Reading) -> bool:
    """Whether a grouping has taken a score for the head, or is made of the card's other print."""
    shared = any(m.pose.coincides(n.pose) for m in grouped.members for n in card.members)
    if shared and (card.backed or _lies_on(grouped.pose, card)):
        return True
    return _lies_on(grouped.pose, card) and card.sure and not (grouped.sure or grouped.family)


def _joined(recognised: Reading, grouped: Reading) -> Reading:
    """One number, read in both ways."""
    if recognised.number != grouped.number:
        best = max(recognised, grouped, key=_merit)
        contested = _merit(recognised) == _merit(grouped) or (recognised.sure and grouped.sure)
        rule = Rule.TWO_READINGS if contested or not best.backed else best.rule
        return replace(best, rule=rule, outline=recognised.outline)
    if grouped.sure or (grouped.family and not recognised.sure):
        family = grouped.family or recognised.family
        return replace(grouped, family=family, outline=recognised.outline)
    return recognised

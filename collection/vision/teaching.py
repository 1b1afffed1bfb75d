"""Learns the set from one card whose number the user gives, whatever else the card prints."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from collection.core.catalog import Catalog
from collection.vision.cards import PhotoReader
from collection.vision.digits.reader import CLEAR, LIKELY, Number, framed
from collection.vision.digits.spotter import Pose
from collection.vision.layout.grouping import LARGER
from collection.vision.layout.reading import Reading
from collection.vision.learning.frames import Frame
from collection.vision.learning.looks import card_picture
from collection.vision.learning.recognising import whole_line
from collection.vision.learning.samples import Sample, encode
from collection.vision.outlines import quads
from collection.vision.outlines.placing import Placed, place
from collection.vision.outlines.quads import Quad
from collection.vision.results import ScannedPhoto, Sighting, Taught, Teaching, Verdict
from collection.vision.scan import Source, opened, read_either_side, read_photo, scanned, sightings

Share = tuple[float, float]
# In their own heights: how far apart two numbers of a family may be.
_KIN_REACH = 9
_ITS_OWN_INK = 0.5
# The user's word makes up for a number that the reader would sooner take for another.
_A_CHANCE = 0.05


@dataclass(frozen=True)
class _Lesson:
    result: Taught
    card: Placed | None = None
    sample: Sample | None = None
    choices: tuple[Pose, ...] = ()
    own_number: int | None = None


def teach(
    source: Source,
    number: int,
    catalog: Catalog,
    samples: Sequence[bytes] = (),
    *,
    card: Share | None = None,
    place: Share | None = None,
    preview: bool = False,
) -> Teaching:
    """The photo with that one card, and what it taught.

    `card` is a point of the card that is meant, and `place` one of its own number, both in shares
    of the photo's width and height.
    """
    photo = opened(source)
    if isinstance(photo, ScannedPhoto):
        return Teaching(photo, Taught.NOT_ON_CARD)
    reader, readings, mirrored = read_either_side(photo, catalog, samples)
    height, width = photo.grey.shape

    def flipped(x: float, y: float) -> Share:
        return 1 - x if mirrored else x, y

    def point(share: Share | None) -> complex | None:
        return share and complex(flipped(*share)[0] * width, share[1] * height)

    teacher = _Teacher(reader, catalog, number, point(place))
    lesson = teacher.lesson(readings, point(card or place))
    seen = _named(reader, lesson, number)
    result = lesson.result
    report = scanned(
        source, photo, [replace(seen, verdict=Verdict.SURE)], mirrored=mirrored, preview=preview
    )
    if report.example or seen.verdict is Verdict.STAND_IN:
        result = Taught.NOT_OF_THE_SET
    places = [flipped(p.centre.real / width, p.centre.imag / height) for p in lesson.choices]
    return Teaching(report, result, tuple(places), lesson.own_number)


def read_from_card(
    source: Source,
    number: int,
    catalog: Catalog,
    samples: Sequence[bytes] = (),
    *,
    card: Share,
    place: Share | None = None,
    preview: bool = False,
) -> Teaching:
    """Learn from the card at this point, then read the rest of its photo again."""
    lesson = teach(source, number, catalog, samples, card=card, place=place, preview=preview)
    if not lesson.photo.cards:
        return lesson
    (named,) = lesson.photo.cards
    again = read_photo(source, catalog, [*samples, *filter(None, [named.sample])], preview=preview)
    others = [each for each in again.cards if not named.covers(each)]
    return replace(lesson, photo=replace(again, cards=(named, *others)))


def _named(reader: PhotoReader, lesson: _Lesson, number: int) -> Sighting:
    height, width = reader.photo.grey.shape
    whole_photo = quads.as_quad([(0, 0), (width, 0), (width, height), (0, height)])
    (seen,) = sightings(reader, [lesson.card or Placed(whole_photo, None)])
    if seen.number != number:
        return Sighting(Verdict.SURE, seen.quad, number)
    sample = lesson.sample and seen.verdict is not Verdict.STAND_IN and encode(lesson.sample)
    return replace(seen, doubt=None, close_up=None, sample=sample or None)


def _beside(number: Number, member: Number) -> bool:
    """Whether a number is printed as one of that member's family."""
    near = abs(member.pose.locate(number.pose.centre)) < _KIN_REACH
    return near and number.pose.as_tall(member.pose, LARGER)


@dataclass(frozen=True)
class _Teacher:
    reader: PhotoReader
    catalog: Catalog
    number: int
    tap: complex | None

    def lesson(self, readings: list[Reading], point: complex | None) -> _Lesson:
        card = self._card_meant(place(readings, self.reader.outlines), point)
        reading = card and card.reading
        if reading and reading.backed and reading.number == self.number:
            return self._from_family(replace(reading, rule=None))
        outline = card.quad if card and card.whole else None
        numbers = self.reader.every_number(outline)
        # A lone outline may be a panel of the card, but among several it says which card is meant.
        if outline is not None and len(self.reader.outlines) > 2:
            numbers = [number for number in numbers if Frame(outline).holds(number.pose.centre)]
        matches = [number for number in numbers if self._may_be_it(number)]
        if reading and reading.number != self.number and (reading.backed or reading.sure):
            result = Taught.OTHER_NUMBER if matches else Taught.NOT_ON_CARD
            if reading.backed or not matches:
                return _Lesson(result, card, own_number=reading.number)
        if matches and (lesson := self._from_places(matches, numbers, outline)):
            return lesson
        if reading and reading.number == self.number and reading.outline is not None:
            return self._from_family(replace(reading, rule=None))
        return _Lesson(Taught.OTHER_NUMBER if matches else Taught.NOT_ON_CARD, card)

    def _may_be_it(self, number: Number) -> bool:
        """Whether it may be the named number.

        The user's word makes up for a misread digit, but artwork is full of single ones.
        """
        if number.one_digit:
            return number.value == self.number and number.confidence > CLEAR
        return number.chances[self.number] > _A_CHANCE and not number.is_total

    def _card_meant(self, cards: list[Placed], point: complex | None) -> Placed | None:
        if point is not None:
            cards = [card for card in cards if Frame(card.quad).holds(point)]

        def merit(card: Placed) -> tuple[bool, float]:
            return bool(card.reading and card.reading.number == self.number), quads.area(card.quad)

        return max(cards, key=merit, default=None)

    def _from_family(self, reading: Reading) -> _Lesson:
        sample = self.reader.lessons.sample_of(reading)
        (card,) = [each for each in place([reading], self.reader.outlines) if each.reading]
        if sample is None:
            return _Lesson(Taught.NO_OUTLINE, card)
        return _Lesson(Taught.LEARNT, card, replace(sample, firm=True))

    def _from_places(
        self, matches: list[Number], numbers: list[Number], outline: Quad | None
    ) -> _Lesson | None:
        """The lesson of a card whose family is not under its number. None if that is another's."""
        family = self._family_among(numbers)
        if family and not self._is_kin(family):
            return None
        kin = self.catalog.family_of(self.number)
        family = whole_line(self.reader.pyramid, kin.cards if kin else (), family)
        heads = [match for match in matches if not any(_beside(match, each) for each in family)]
        if not heads:
            return None
        head = max(heads, key=lambda each: self._prominence(each, family))
        pose = framed(self.reader.pyramid, head)
        outline = self.reader.lessons.outline_round(pose, outline)
        if outline is None or not Frame(outline).holds(head.pose.centre):
            reading = Reading(self.number, head.pose, None)
            return _Lesson(Taught.NO_OUTLINE, place([reading], [])[0])
        frame = Frame(quads.upright(outline, head.pose.angle))
        numbers = [n for n in numbers if n.confidence > CLEAR and frame.holds(n.pose.centre)]
        others = [n for n in numbers if not n.pose.coincides(head.pose) and not n.is_total]
        # A part of a large digit may read as the whole.
        others = [n for n in others if abs(pose.locate(n.pose.centre)) > _ITS_OWN_INK]
        repeats = [other for other in others if other in heads and not family]
        # By chance a score may equal the number, but not two, nor upside down.
        in_doubt = len(repeats) == 1 and repeats[0].pose.parallel(head.pose)
        choices = (head.pose, repeats[0].pose) if in_doubt and self.tap is None else ()
        repeats = [] if in_doubt and self.tap is not None else repeats
        rivals = [
            other
            for other in others
            if other.pose.height * LARGER > head.pose.height
            and not any(other.pose.coincides(each.pose) for each in matches)
        ]
        # Any stroke is a 1.
        firm = bool(family) or (not rivals and (self.number != 1 or bool(repeats)))
        sample = Sample(
            self.number,
            frame.aspect,
            frame.place(pose),
            tuple(frame.place(each.pose) for each in repeats),
            tuple(frame.place(each.pose) for each in family),
            firm,
            card_picture(self.reader.photo, frame),
        )
        reading = Reading(self.number, pose, None, outline=frame.quad)
        return _Lesson(Taught.LEARNT, Placed(frame.quad, reading), sample, choices)

    def _prominence(self, number: Number, family: Sequence[Number]) -> float:
        """The tapped number comes first, else the one nearest its family, else the largest."""
        near = self.tap if self.tap is not None or not family else family[0].pose.centre
        return number.pose.height if near is None else -abs(number.pose.centre - near)

    def _family_among(self, numbers: list[Number]) -> Sequence[Number]:
        """Two or three numbers of one family of the catalog, of one size and close together."""
        groups = []
        for number in numbers:
            family, pose = self.catalog.family_of(number.value), number.pose
            kin = {
                other.value: other
                for other in sorted(numbers, key=lambda n: -abs(n.pose.centre - pose.centre))
                if family
                and other.value in family.cards
                and other.confidence > LIKELY
                and other.pose.as_tall(pose, LARGER)
                and other.pose.parallel(pose)
                and abs(pose.locate(other.pose.centre)) < _KIN_REACH
            }
            groups.append([kin[value] for value in sorted(kin)])
        best = max(groups, key=lambda group: (len(group), self._is_kin(group)), default=[])
        # Two scores are of one family often enough.
        return best if len(best) == 3 or (len(best) == 2 and self._is_kin(best)) else []

    def _is_kin(self, group: Sequence[Number]) -> bool:
        family = self.catalog.family_of(self.number)
        return bool(family and group and group[0].value in family.cards)

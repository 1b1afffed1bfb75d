"""Learn a design from one card whose number the user gives, whatever else the card prints."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from collection.core.catalog import Catalog
from collection.vision import designs, digits, geometry, looks, pictures, rules, scan
from collection.vision.designs import Basis, Sample
from collection.vision.digits import CLEAR, LIKELY, Number
from collection.vision.finding import CardFinder
from collection.vision.geometry import Frame, Pose, Quad, holds
from collection.vision.groups import LARGER, Layout
from collection.vision.reading import family_of, with_third_member
from collection.vision.results import ScannedPhoto, Sighting, Taught, Teaching, Verdict
from collection.vision.rules import Card
from collection.vision.scan import OpenPhoto, Source
from collection.vision.search import Search

# A point, in shares of the photo's width and height.
Share = tuple[float, float]
# How far apart two numbers of a family may be, in their own heights.
_FAMILY_REACH = 9
# The user's word makes up for a number that the reader would sooner take for another.
_LEAST_CHANCE = 0.05


@dataclass(frozen=True)
class _Lesson:
    result: Taught
    outline: Quad | None = None
    pose: Pose | None = None  # of the named number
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
    """Return the photo with that one card, and what it taught.

    `card` is a point of the card that is meant, and `place` one of its own number.
    """
    photo = scan.opened(source, preview=preview)
    if isinstance(photo, ScannedPhoto):
        return Teaching(photo, Taught.NOT_ON_CARD)
    return _teach(photo, number, catalog, scan.decoded(samples), card, place)


def _teach(
    photo: OpenPhoto,
    number: int,
    catalog: Catalog,
    known: list[Sample],
    card: Share | None,
    place: Share | None,
) -> Teaching:
    finder = scan.find_either_side(photo, catalog, known)
    height, width = photo.photo.grey.shape

    def flipped(x: float, y: float) -> Share:
        return x if finder.photo is photo.photo else 1 - x, y

    def point(share: Share | None) -> complex | None:
        return share and complex(flipped(*share)[0] * width, share[1] * height)

    teacher = _Teacher(finder, known, number, point(place))
    lesson = teacher.lesson(point(card or place))
    stand_in = lesson.pose is not None and looks.is_stand_in(finder.photo.grey, lesson.pose)
    if stand_in or photo.example:
        lesson = replace(lesson, result=Taught.NOT_OF_THE_SET, sample=None)
    places = [flipped(p.centre.real / width, p.centre.imag / height) for p in lesson.choices]
    report = scan.report(photo, finder, [teacher.sighting(lesson)])
    return Teaching(report, lesson.result, tuple(places), lesson.own_number)


@dataclass(frozen=True)
class _Teacher:
    finder: CardFinder
    known: list[Sample]
    number: int
    tap: complex | None

    def lesson(self, point: complex | None) -> _Lesson:
        card, outline = self._card_meant(point)
        agrees = card is not None and card.reading.value == self.number
        if card and agrees and card.reading.backed and card.is_final:
            return self._from_card(card, outline)
        numbers = self._every_number(outline)
        matches = list(filter(self._may_be_it, numbers))
        missed = Taught.OTHER_NUMBER if matches else Taught.NOT_ON_CARD
        if card and not agrees and card.is_final and _stands(card, matches):
            return _Lesson(missed, outline, own_number=card.reading.value)
        if matches and (lesson := self._from_places(matches, numbers, outline)):
            return lesson
        return self._from_card(card, outline) if card and agrees else _Lesson(missed, outline)

    def sighting(self, lesson: _Lesson) -> Sighting:
        """Return the named card, with its family and colour if it was read with them."""
        photo, pose, quad = self.finder.photo, lesson.pose, lesson.outline
        if quad is None:
            whole_photo = geometry.rectangle(*photo.grey.shape[::-1])
            quad = pose.box(-3 - 1.5j, 3 + 3j) if pose else whole_photo
        seen = Sighting(Verdict.SURE, scan.shown(photo, quad), self.number)
        if pose is None:
            return seen
        centre = pose.centre * photo.size[0] / photo.grey.shape[1]
        cards = [
            c
            for c in self.finder.cards
            if c.pose.coincides(pose) and c.reading.value == self.number
        ]
        family = rules.printed_family(cards[0].reading) if cards else None
        sample, colour = lesson.sample, None
        if sample and sample.picture is not None:
            white = looks.lightest_ink(self.finder.pyramid, pose)
            banner = looks.Banner(sample.look, sample.picture, white, family)
            (colour,) = looks.colour_names([banner])
        return replace(
            seen,
            family=family,
            centre=(centre.real, centre.imag),
            picture=pictures.cut_out(photo, quad),
            whole=lesson.outline is not None,
            colour=colour,
            sample=designs.encode(sample) if sample else None,
            design=sample.design if sample else None,
        )

    def _card_meant(self, point: complex | None) -> tuple[Card | None, Quad | None]:
        """Return the card at this point; with none, the one that reads so, or the largest."""
        cards = self.finder.cards
        found: list[tuple[Card | None, Quad, bool]] = []
        for card in cards:
            frame = scan.frame_of(self.finder, card)
            found.append((card, card.reading.box if frame is None else frame, frame is not None))
        for outline in self.finder.outlines:
            if not any(holds(outline, card.pose.centre) for card in cards):
                found.append((None, outline, True))
        found = [each for each in found if point is None or holds(each[1], point)]
        reads_so = [each for each in found if each[0] and each[0].reading.value == self.number]
        if not found:
            return None, None
        meant, quad, whole = max(reads_so or found, key=lambda each: geometry.area(each[1]))
        return meant, quad if whole else None

    def _every_number(self, outline: Quad | None) -> list[Number]:
        """Return the numbers found so far, and all that the closest look finds on the card."""
        finder = self.finder
        search = Search(finder.pyramid, finder.catalog)
        whole_photo = geometry.rectangle(finder.pyramid.width, finder.pyramid.height)
        search.look_inside(whole_photo if outline is None else outline, thoroughly=True)
        search.add(finder.search.numbers)
        # A lone outline may be a panel of the card, but among several it says which card is meant.
        if outline is None or len(finder.outlines) <= 2:
            return search.numbers
        return [number for number in search.numbers if holds(outline, number.pose.centre)]

    def _may_be_it(self, number: Number) -> bool:
        """Return True if it may be the named number. Artwork is full of single digits."""
        if number.one_digit:
            return number.value == self.number and number.confidence > CLEAR
        total = number.after_slash and not number.may_be_a_card
        return number.chances[self.number] > _LEAST_CHANCE and not total

    def _from_card(self, card: Card, outline: Quad | None) -> _Lesson:
        reading = card.reading
        members = reading.members if reading.backed else ()
        if outline is None:
            outline = self.finder.traced_outline(card.pose, members, None)
        if outline is None:
            return _Lesson(Taught.NO_OUTLINE, None, card.pose)
        family = with_third_member(
            self.finder.pyramid, card.pose, family_of(self.number, reading.catalog), members
        )
        sample = self._sample(card.pose, family, outline)
        # For the first card of a family, the answer cannot tell its number from the family's top.
        if reading.group and reading.backed and not rules.is_set_apart(reading.group):
            first = self.number == min(reading.group.values)
            sample = replace(sample, basis=Basis.GUESS if first else Basis.NAMED)
        return _Lesson(Taught.LEARNT, outline, card.pose, replace(sample, firm=reading.backed))

    def _from_places(
        self, matches: list[Number], numbers: list[Number], outline: Quad | None
    ) -> _Lesson | None:
        """Return the lesson of a card that no design read, or None if it shows another family."""
        pyramid, kin = self.finder.pyramid, family_of(self.number, self.finder.catalog)
        family = self._family_among(numbers)
        if family and family[0].value not in kin:
            return None
        least = max((each.pose.height / LARGER for each in family), default=0)
        own = [match for match in matches if not any(_is_beside(match, each) for each in family)]
        own = [match for match in own if match.pose.height > least]
        if not own:
            return None
        number = max(own, key=lambda each: self._prominence(each, family))
        pose = digits.best_pose(pyramid, number)
        family = with_third_member(pyramid, pose, kin, family)
        outline = self.finder.traced_outline(pose, family, outline)
        if outline is None or not holds(outline, pose.centre):
            return _Lesson(Taught.NO_OUTLINE, None, pose)
        frame = Frame(geometry.upright(outline, pose.angle))
        others = [n for n in numbers if n.confidence > CLEAR and holds(outline, n.pose.centre)]
        # A part of a large digit may read as the whole.
        others = [n for n in others if abs(pose.locate(n.pose.centre)) > 0.5]
        others = [n for n in others if n.may_be_a_card or not n.after_slash]
        repeats = [other for other in others if other in own and not family]
        # By chance a score may equal the number, but not two, nor upside down.
        in_doubt = len(repeats) == 1 and repeats[0].pose.parallel(pose)
        choices = (number.pose, repeats[0].pose) if in_doubt and self.tap is None else ()
        repeats = [] if in_doubt and self.tap is not None else repeats
        large = [n.pose for n in others if n.pose.height * LARGER > number.pose.height]
        rivals = [each for each in large if not any(each.coincides(m.pose) for m in matches)]
        sample = replace(
            self._sample(pose, family, frame.quad),
            repeats=tuple(frame.place(each.pose) for each in repeats),
            # Any stroke is a 1.
            firm=bool(family) or (not rivals and (self.number != 1 or bool(repeats))),
        )
        return _Lesson(Taught.LEARNT, frame.quad, pose, sample, choices)

    def _sample(self, pose: Pose, family: Sequence[Number], outline: Quad) -> Sample:
        """Return the card's sample, for the known design that it shows or for a new one."""
        new_id = designs.design_id(repr(pose).encode())
        sample = designs.sample_of(self.finder.photo, outline, new_id, self.number, pose, family)
        (cells,) = sample.look.cards
        layout = Layout.of(pose, [member.pose for member in family]) if family else None
        for design in designs.designs_of(self.known):
            laid_out = not (layout and design.layout) or design.layout.matches(layout)
            alike = design.look and looks.likeness(design.look, cells) > looks.SIMILAR / 2
            if laid_out and alike and design.models[0].agrees_with(sample):
                return replace(sample, design=design.id, basis=Basis.NAMED)
        return replace(sample, basis=Basis.NAMED)

    def _prominence(self, number: Number, family: Sequence[Number]) -> float:
        """Rank the tapped number first, else the one nearest its family, else the largest."""
        near = self.tap if self.tap is not None or not family else family[0].pose.centre
        return number.pose.height if near is None else -abs(number.pose.centre - near)

    def _family_among(self, numbers: list[Number]) -> Sequence[Number]:
        """Return two or three numbers of one family of the catalog, alike and close together."""
        groups = []
        for number in numbers:
            family = self.finder.catalog.family_of(number.value)
            near = [n for n in numbers if _is_beside(n, number) and n.pose.parallel(number.pose)]
            near.sort(key=lambda n: -abs(n.pose.centre - number.pose.centre))
            kin = {
                n.value: n
                for n in near
                if family and n.value in family.cards and n.confidence > LIKELY
            }
            groups.append([kin[value] for value in sorted(kin)])
        own = family_of(self.number, self.finder.catalog)
        best = max(
            filter(None, groups), key=lambda each: (len(each), each[0].value in own), default=[]
        )
        # Two scores are of one family often enough.
        return best if len(best) == 3 or (len(best) == 2 and best[0].value in own) else []


def _stands(card: Card, matches: list[Number]) -> bool:
    """Return True if a reading holds against the user's number, which these may be.

    Its family settles that, unless it may be the top of that family under the named number.
    """
    reading, group = card.reading, card.reading.group
    if not (matches and reading.backed and group):
        return not matches
    may_be_the_top = reading.value == min(group.values) or not rules.is_set_apart(group)
    larger = {each.value for each in matches if each.pose.height > LARGER * card.pose.height}
    return not (may_be_the_top and larger & reading.family_values())


def _is_beside(number: Number, member: Number) -> bool:
    """Return True if a number is printed as one of that member's family would be."""
    near = abs(member.pose.locate(number.pose.centre)) < _FAMILY_REACH
    return near and number.pose.as_tall(member.pose, LARGER)

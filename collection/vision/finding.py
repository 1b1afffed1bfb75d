"""Find the cards of one photo, learning their design on the way.

Outlines, groups of numbers, lone numbers and lone families each give frames. The frames are read,
those of one card are merged, and `rules.decide` judges what is left. The cheap ways come first,
and the search stops once every frame is decided.
"""

import math
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, compress
from statistics import median

from collection.core.catalog import Catalog
from collection.vision import digits, geometry, looks, outlines, rules
from collection.vision.designs import Basis, Design, Sample, design_id, designs_of
from collection.vision.digits import CLEAR, LIKELY, NOTICEABLE, STRONG, Number, Pyramid, Spot
from collection.vision.geometry import Frame, Pose, Quad, apart_from, holds, overlap
from collection.vision.groups import LARGER, Group, Layout, Line, Search, find_groups, lines
from collection.vision.photos import Photo
from collection.vision.reading import Find, Reading, family_of, read_frames, with_third_member
from collection.vision.rules import ENOUGH_CARDS, Rule

# Two frames are of one card when this share of one lies on the other.
SAME_CARD = 0.6
# A card is tried another way up too, unless it is this much less like the set that way.
_MUCH_LESS_ALIKE = 0.7
# How much taller or shorter a number may be than on the nearest card.
_SIZE_CHANGE = 1.35
# Limits on the work for one photo.
_MOST_CLOSE_LOOKS, _MOST_TRACINGS, _MOST_ROUNDS, _MOST_NUMBERS, _MOST_RETRIES = 4, 3, 8, 120, 10
_FINEST_SWEEP = 3_000_000  # pixels
# Knowing the set better would not change these.
_FINAL = (None, Rule.UNCLEAR, Rule.PARTLY_HIDDEN, Rule.UNLIKE_THE_SET)


@dataclass(frozen=True, eq=False)
class Card:
    """The best reading of one card, and the decision on it."""

    reading: Reading
    design: Design
    of_the_set: bool
    rule: Rule | None

    @property
    def pose(self) -> Pose:
        return self.reading.pose

    @property
    def is_final(self) -> bool:
        return self.rule in _FINAL

    def covers(self, point: complex) -> bool:
        return self.design.has_edges and holds(self.reading.find.frame.quad, point)

    def prints(self, pose: Pose) -> bool:
        """Return True if a number is the card's own, or one of its family's."""
        return any(pose.coincides(n.pose) for n in (self.reading.number, *self.reading.members))


class CardFinder:
    """Lengths are in pixels of `photo.grey`."""

    def __init__(
        self, photo: Photo, found: list[Quad], catalog: Catalog, known: Sequence[Sample] = ()
    ) -> None:
        self.photo, self.outlines, self.catalog = photo, found, catalog
        self.pyramid = Pyramid(photo.grey)
        self.search = Search(self.pyramid, catalog)
        self.cards: list[Card] = []
        self.designs = designs_of(known)
        self._known = list(known)
        self._learnt: list[tuple[Pose, Quad | None, Sample]] = []
        self._groups: list[Group] = []
        self._readings: list[Reading] = []
        self._decisions: dict[Hashable, Rule | None] = {}
        self._tried: set[Hashable] = set()
        self._spots: dict[float, list[Spot]] = {}
        self._tracings = 0

    def find(self, *, in_outlines_only: bool = False) -> list[Card]:
        """Return the cards that have a number."""
        self._read_and_learn()
        for outline in self._outlines_to_search():
            self.search.look_inside(outline)
            self._regroup()
        if not (in_outlines_only or self._is_done()):
            for _ in self.search.look_everywhere():
                self._regroup()
                if self._is_done():
                    break
        return self.cards

    def _outlines_to_search(self) -> Iterator[Quad]:
        """Yield a few that no design has read: the usual size first, as others may be panels."""
        areas = sorted(map(geometry.area, self.outlines))
        usual, count = areas[len(areas) * 2 // 3] if areas else 0, 0
        for outline in sorted(self.outlines, key=lambda each: abs(geometry.area(each) - usual)):
            if count < _MOST_CLOSE_LOOKS and self._is_unread(outline, self._settled()):
                count += 1
                yield outline

    def _is_done(self) -> bool:
        """Return True if the design is established, or its one or two cards are all there is."""
        final = [card for card in self.cards if card.is_final]
        if len(final) >= ENOUGH_CARDS or not final:
            return bool(final)
        clear = [n.pose for n in self.search.numbers if n.confidence > CLEAR and n.may_be_a_card]
        alike = [pose for pose in clear if pose.as_tall(final[0].pose, _SIZE_CHANGE)]
        return not any(self._is_unread(outline, final) for outline in self.outlines) and all(
            any(card.covers(pose.centre) or card.prints(pose) for card in final) for pose in alike
        )

    def _settled(self, design: Design | None = None) -> list[Card]:
        """Return the cards that need not be read again, with this design or at all."""
        before = self.designs[: self.designs.index(design)] if design else self.designs
        final = [card for card in self.cards if card.is_final]
        return [c for c in final if c.of_the_set or c.design is design or c.design in before]

    def _is_unread(self, outline: Quad, cards: list[Card]) -> bool:
        return not any(
            holds(outline, card.pose.centre)
            or (
                card.design.has_edges and overlap(outline, card.reading.find.frame.quad) > SAME_CARD
            )
            for card in cards
        )

    def _regroup(self) -> None:
        numbers = self.search.numbers
        if self._is_new(*numbers):
            groups = find_groups(numbers, self.catalog)
            self._groups = [each for each in groups if rules.may_be_a_card(each, numbers, groups)]
            self._readings = list(filter(self._is_credible, self._readings))
            self._merge()
            self._read_and_learn()

    def _is_new(self, *task: Hashable) -> bool:
        """Return True the first time that a task comes up."""
        new = task not in self._tried
        self._tried.add(task)
        return new

    def _read_and_learn(self) -> None:
        """Read with each design, and again whenever that has taught more."""
        self._learn()
        for _ in range(_MOST_ROUNDS):
            for design in self.designs:
                self._read(self._in_groups(design))
                self._read(self._in_outlines(design))
            if self._learn():
                continue
            settled = len(self._settled())
            for design in self.designs:
                self._sweep(design)
                self._read(self._round_numbers(design))
                if rules.is_earned(design, self.catalog):
                    self._read(self._over_lone_families(design))
            if not self._learn() and len(self._settled()) <= settled:
                break

    # Finding: each way gives, for each card, the frames to try in turn.

    def _in_groups(self, design: Design) -> Iterator[list[Find]]:
        settled = self._settled(design)
        for group in self._groups:
            matches = design.layout is None or design.layout.matches(group.layout)
            unread = not any(card.prints(group.pose) for card in settled)
            if matches and unread and self._is_new(_version(design), *group.numbers):
                yield [
                    replace(
                        self._frame_for(design, group),
                        number=group.number,
                        members=group.line.members,
                    )
                ]

    def _in_outlines(self, design: Design) -> Iterator[list[Find]]:
        settled = self._settled(design)
        for index, outline in enumerate(self.outlines):
            if self._is_unread(outline, settled) and self._is_new(_version(design), index):
                turns = filter(design.fits, map(Frame(outline).turned, range(4)))
                finds = [self._find(design, frame, edged=True) for frame in turns]
                finds.sort(key=lambda find: -find.likeness)
                # Artwork may resemble the banner, so only a family backs a less likely way up.
                banded = design.look and design.look.has_a_band and not design.repeats
                least = _MUCH_LESS_ALIKE * finds[0].likeness if finds else 0
                yield finds[:1] + [
                    replace(find, needs_family=bool(banded) or find.likeness < least)
                    for find in finds[1:]
                    if design.family or find.likeness >= least
                ]

    def _round_numbers(self, design: Design) -> Iterator[list[Find]]:
        """Yield a frame round each number that may be the own number of an unread card."""
        numbers = sorted(self._free_numbers(design), key=lambda n: -n.pose.height * n.confidence)
        # Artwork and cloth are full of things like a digit.
        by_pose = {n.pose: n for n in numbers if n.confidence > 0.75 or not n.one_digit}
        most = _MOST_NUMBERS if self._models(design) else _MOST_NUMBERS // 4
        poses = self._may_be_own(design, list(by_pose), _SIZE_CHANGE)[:most]
        for pose, find in self._frames_round(design, poses):
            yield [replace(find, number=by_pose[pose])]

    def _frames_round(self, design: Design, poses: list[Pose]) -> Iterator[tuple[Pose, Find]]:
        """Yield the frames that are worth reading. One round a score lies across its card."""
        fresh = [pose for pose in poses if self._is_new(_version(design), pose)]
        finds = {pose: self._frame_round(design, pose, hopeful=False) for pose in fresh}
        taken = [card.reading.find.frame.quad for card in self.cards if card.is_final]
        for pose, find in sorted(finds.items(), key=lambda each: -_fit(each[1])):
            others = taken + [outline for outline in self.outlines if holds(outline, pose.centre)]
            across = any(_lies_across(find.frame.quad, other, pose.centre) for other in others)
            alone = bool(design.look and find.likeness > design.look.alike and not across)
            taken += [find.frame.quad] * alone
            if alone or design.family:
                yield pose, replace(find, needs_family=not alone)

    def _free_numbers(self, design: Design) -> list[Number]:
        """Return the numbers found so far that no settled card accounts for."""
        numbers = [n for n in self.search.numbers if n.confidence > LIKELY and n.may_be_a_card]
        used = [
            n.pose for c in self._settled(design) for n in (c.reading.number, *c.reading.members)
        ]
        return list(compress(numbers, apart_from([number.pose for number in numbers], used)))

    def _may_be_own(self, design: Design, poses: list[Pose], size_change: float) -> list[Pose]:
        """Return the poses that are as tall as the cards' numbers, and are not their scores."""
        models, settled = self._models(design), self._settled(design)
        # No card lies on one whose edges all show, if that is known to be a single card.
        sound = [c for c in settled if c.reading.find.outlined and len(c.design.models) > 1]
        kept, places = [], []
        for pose in poses:
            nearest = _nearest(models, pose.centre)
            if not nearest or pose.as_tall(nearest.pose, size_change):
                under = [card for card in settled if card.covers(pose.centre)]
                if not any(card in sound or card.pose.coincides(pose) for card in under):
                    kept.append(pose)
                    places += [
                        (pose, card.pose.locate(pose.centre))
                        for card in under
                        if len(design.models) >= ENOUGH_CARDS
                    ]
        # What stands at the same place on several cards is printed on them.
        printed = {p for p, at in places if sum(abs(at - other) < 0.5 for _, other in places) > 2}
        return [pose for pose in kept if pose not in printed][:_MOST_NUMBERS]

    def _over_lone_families(self, design: Design) -> Iterator[list[Find]]:
        """Yield a frame round each family whose number is covered, or was overlooked."""
        poses = [card.pose for card in self._settled(design)]
        for line in sorted(lines(self._free_numbers(design)), key=lambda line: -len(line.members)):
            pose = design.layout and _number_over(line, design.layout, self.catalog)
            if pose and not any(map(pose.coincides, poses)):
                poses.append(pose)
                kin = family_of(line.members[0].value, self.catalog) - set(range(10))
                clear = all(m.confidence > CLEAR and m.value in kin for m in line.members)
                for _, find in self._frames_round(design, [pose]):
                    plain = clear and (len(line.members) == 3 or find.likeness > looks.SIMILAR)
                    yield [replace(find, members=line.members) if plain else find]

    def _sweep(self, design: Design) -> None:
        """Read the numbers, anywhere in the photo, that are as tall as the cards' own."""
        models = self._models(design)
        if not models:
            return
        height = median(card.pose.height for card in models)
        frames = [card.reading.find.frame.quad for card in models if card.reading.find.edged]
        heap = any(overlap(*pair) > 0.04 for pair in combinations(frames, 2))
        # Where outlines miss most cards, so may the spotter at one size.
        untidy = 2 * sum(card.reading.find.outlined for card in models) < len(models)
        for pixels in (9, 13)[: 1 + untidy]:
            # The spotter takes a badge for part of its number, and may then mistake the angle too.
            poses = self._new_spots(design, height / pixels, 1, 1.7)
            self.search.read(list(poses))
            clear = [number.pose for number in self.search.numbers if number.confidence > CLEAR]
            unread = compress(poses, apart_from(list(poses), clear))
            strong = [pose for pose in unread if poses[pose] > STRONG][:_MOST_RETRIES]
            self.search.read([p.turned(math.pi * at / 6) for p in strong for at in range(1, 6)])
        if heap and design.layout:  # A number may be covered, and its family in sight.
            scale = 1 / design.layout.ratio
            self.search.read(list(self._new_spots(design, height * scale / 9, scale, _SIZE_CHANGE)))

    def _new_spots(
        self, design: Design, step: float, scale: float, size_change: float
    ) -> dict[Pose, float]:
        """Return the score of each unread spot that is `scale` times as tall as a card's number."""
        step = max(step, math.sqrt(self.photo.grey.size / _FINEST_SWEEP))
        step = next((done for done in self._spots if geometry.within(step, done, 1.2)), step)
        if step not in self._spots:
            self._spots[step] = digits.spot(self.pyramid, self.pyramid.whole(step), NOTICEABLE)
        if not self._is_new(design.id, design.has_edges, step, scale):
            return {}
        spots = {each.pose.shifted(0, 1 / scale): each for each in self._spots[step]}
        worthwhile = [spots[pose] for pose in self._may_be_own(design, list(spots), size_change)]
        models = self._models(design)
        return {
            replace(each.pose, height=scale * nearest.pose.height): each.score
            for each in self.search.confirmed(worthwhile, NOTICEABLE)
            if (nearest := _nearest(models, each.pose.centre))
        }

    def _models(self, design: Design) -> list[Card]:
        """Return the cards that show the size of this design in the photo."""
        return [card for card in self.cards if card.design is design and card.is_final]

    def _find(self, design: Design, frame: Frame, *, edged: bool) -> Find:
        if design.look is None:
            return Find(design, frame)
        picture = looks.card_picture(self.photo, frame)
        outlined = any(
            overlap(each, frame.quad) > 0.9 < overlap(frame.quad, each) for each in self.outlines
        )
        return Find(design, frame, picture, looks.likeness(design.look, picture), edged, outlined)

    def _frame_for(self, design: Design, numbers: Group | Reading) -> Find:
        """Return the frame of a card whose numbers are read: its outline, if that fits."""
        outline = self.outline_of(numbers.box, numbers.pose)
        if outline is not None and design.shows(Frame(outline), numbers.pose):
            return self._find(design, Frame(outline), edged=True)
        return self._frame_round(design, numbers.pose)

    def _frame_round(self, design: Design, pose: Pose, *, hopeful: bool = True) -> Find:
        """Return a frame drawn round a number, and moved onto the nearest edges."""
        models = [
            card
            for card in self._models(design)
            if card.reading.find.edged and card.reading.find.resembles_design
        ]
        nearest = _nearest(models, pose.centre)
        model = (
            nearest.reading.find.frame if nearest else Frame(geometry.rectangle(design.aspect, 1))
        )
        like = model.pose(design.place)
        height = math.sqrt(like.height * pose.height) if nearest else pose.height
        rough = self._find(design, model.moved(like, replace(pose, height=height)), edged=False)
        if not design.has_edges or (nearest and not hopeful and rough.likeness < looks.SIMILAR / 3):
            return rough
        best, quad = rough, rough.frame.quad
        for _ in range(2):  # The angle of a single digit may be further out than one move makes up.
            quad, edged = outlines.snapped(self.photo, quad)
            if design.shows(Frame(quad), pose):
                best = max(best, self._find(design, Frame(quad), edged=edged), key=_fit)
            if best.edged or best.likeness < looks.SIMILAR:
                break
        return best

    def outline_of(self, numbers: Quad, pose: Pose) -> Quad | None:
        """Return the outline, upright, that holds this box of numbers and no second card."""
        around = [each for each in self.outlines if overlap(numbers, each) > 0.8]
        own = [each for each in around if not self.holds_another(each, pose)]
        return geometry.upright(max(own, key=geometry.area), pose.angle) if own else None

    def holds_another(self, outline: Quad, own: Pose) -> bool:
        """Return True if an outline holds a second card, as that of a binder's page does."""
        others = [each for each in self._groups if each.compact] + [
            card.reading.group for card in self.cards if card.reading.backed and card.is_final
        ]
        return any(
            other
            and holds(outline, other.pose.centre)
            and abs(own.locate(other.pose.centre)) > 4
            and math.cos(other.pose.angle - own.angle) > -0.9
            for other in others
        )

    # Reading, merging and deciding.

    def _read(self, cards: Iterator[list[Find]]) -> None:
        """Read the first frame of each card, then the others of those that no family bore out."""
        frames = [each for each in cards if each]
        if not frames:
            return
        first = read_frames([each[0] for each in frames], self.pyramid, self.catalog)
        done = {reading.find for reading in first if reading.backed}
        others = [find for each in frames if each[0] not in done for find in each[1:]]
        readings = first + read_frames(others, self.pyramid, self.catalog)
        self._readings += map(self._better_framed, filter(self._is_credible, readings))
        self._merge()

    def _is_credible(self, reading: Reading) -> bool:
        """Return False for a frame that rests only on numbers that may have met by chance."""
        find, group = reading.find, reading.group
        grouped = any(each.number is find.number for each in self._groups)
        if not (
            reading.backed or grouped or find.outlined or rules.is_earned(find.design, self.catalog)
        ):
            return False
        one_size = group and group.ratio < LARGER and not find.outlined
        return not (group and one_size and rules.is_among_figures(group, self.search.numbers))

    def _better_framed(self, reading: Reading) -> Reading:
        """Return the reading in a better frame if need be: its outline may be a panel on it."""
        find, look = reading.find, reading.find.design.look
        if not (reading.backed and look) or (find.likeness > look.alike and find.edged):
            return reading
        other = self._frame_round(
            find.design, replace(reading.pose, height=reading.number.pose.height)
        )
        return replace(reading, find=max(find, other, key=_fit))

    def _merge(self) -> None:
        """Keep the best reading of each card."""
        designs = {design.id: design for design in self.designs}
        self._readings = [each for each in self._readings if each.find.design.id in designs]
        of_the_set = self._of_the_set()
        candidates = [
            self._card(each, designs[each.find.design.id], of_the_set=each in of_the_set)
            for each in self._readings
        ]
        self.cards = []
        for card in sorted(
            candidates, key=lambda c: (_merit(c), c.reading.find.likeness), reverse=True
        ):
            at = next((at for at, kept in enumerate(self.cards) if _same_card(kept, card)), None)
            if at is None:
                self.cards.append(card)
            elif _disputes(card, kept := self.cards[at]):
                self.cards[at] = self._card(
                    kept.reading, kept.design, of_the_set=kept.of_the_set, disputed=True
                )

    def _card(
        self, reading: Reading, design: Design, *, of_the_set: bool, disputed: bool = False
    ) -> Card:
        key = reading, design, of_the_set, disputed
        if key not in self._decisions:
            self._decisions[key] = rules.decide(
                reading, design, of_the_set=of_the_set, disputed=disputed
            )
        return Card(reading, design, of_the_set, self._decisions[key])

    def _of_the_set(self) -> set[Reading]:
        """Return the readings that are of the known set or, with none, of the photo's own."""
        known = [design for design in self.designs if self._is_known(design)]
        by_design = {
            d: [r for r in self._readings if r.find.design.id == d.id] for d in self.designs
        }
        if known:
            return {r for design in known for r in self._like_the_design(design, by_design[design])}

        def weight(design: Design) -> int:
            cards = _distinct([r for r in by_design[design] if r.backed and not r.is_stand_in])
            return len(cards) * (3 if rules.is_earned(design, self.catalog) else 1)

        main = max(self.designs, key=weight, default=None)
        return set(by_design[main]) if main else set()

    def _is_known(self, design: Design) -> bool:
        return design.samples[0] in self._known

    def _like_the_design(self, design: Design, readings: list[Reading]) -> list[Reading]:
        """Return those that look like it. Glare or a cover may hide that, so the photo votes."""
        alike = [each for each in readings if each.find.resembles_design]
        if 3 * len(_distinct(alike)) < len(_distinct([each for each in readings if each.backed])):
            return []
        return [
            r for r in readings if r in alike or (alike and not self._has_another_shape(design, r))
        ]

    def _has_another_shape(self, design: Design, reading: Reading) -> bool:
        outline, frame = self.outline_of(reading.box, reading.pose), reading.find.frame
        if outline is None or design.shows(Frame(outline), reading.pose):
            return False
        sizes = [geometry.area(card.reading.find.frame.quad) for card in self.cards] or [
            geometry.area(frame.quad)
        ]
        return geometry.within(geometry.area(outline), median(sizes), 1.25)

    # Learning.

    def _learn(self) -> bool:
        """Take samples of the cards that their family bears out. Return True if any is new."""
        before = self._learnt
        self._learnt = [e for e in before if e[1] is None or not self.holds_another(e[1], e[0])]
        for card in self.cards:
            reading, design = card.reading, card.design
            if not (reading.backed and reading.group and len(reading.group.values) == 3):
                continue
            if self._is_known(design) and not card.of_the_set:
                self._propose(reading.group)
            elif not (design.well_known and design.has_edges and card.is_final):
                self._add_sample(design.id, reading.group, reading.find)
                self._update_designs()
        for group in self._groups:
            laid_out = any(d.layout and d.layout.matches(group.layout) for d in self.designs)
            if not laid_out and not any(_explains(card, group) for card in self._settled()):
                self._propose(group)
        self._update_designs()
        if [id(each) for each in before] == [id(each) for each in self._learnt]:
            return False
        self._readings = [new for each in self._readings if (new := self._reframed(each))]
        self._merge()
        return True

    def _update_designs(self) -> None:
        self.designs = designs_of([*self._known, *(sample for _, _, sample in self._learnt)])

    def _propose(self, group: Group) -> None:
        """Add a sample to the new design that has this group's layout, or start one."""
        new = [design for design in self.designs if not self._is_known(design)]
        same = next((d for d in new if d.layout and d.layout.matches(group.layout)), None)
        if not (same and same.well_known) and self._is_new("proposal", *group.numbers):
            self._add_sample(same.id if same else design_id(repr(group.pose).encode()), group, None)
            self._update_designs()

    def _add_sample(self, design: str, group: Group, find: Find | None) -> None:
        if any(s.design == design and pose.coincides(group.pose) for pose, _, s in self._learnt):
            return
        outline = self.outline_of(group.box, group.pose)
        if outline is None and find and find.edged and find.likeness > looks.ALIKE:
            outline = None if self.holds_another(find.frame.quad, group.pose) else find.frame.quad
        has_edges = any(d.id == design and d.has_edges for d in self.designs)
        few = outline is None or len(self.outlines) <= ENOUGH_CARDS
        if looks.is_stand_in(self.photo.grey, group.pose):
            outline = None
        elif not has_edges and few and self._tracings < _MOST_TRACINGS:
            self._tracings += 1
            outline = self.traced_outline(group.pose, outline)
        # Only a card that was searched from end to end can show that nothing outranks its number.
        searched = group.compact or group in self._groups
        explained = searched and rules.explains_its_card(group, self.search.numbers, self.catalog)
        family = with_third_member(
            self.pyramid, family_of(group.number.value, self.catalog), group.line.members
        )
        sample = self.sample(design, group.number.value, group.pose, family, outline)
        sample = replace(
            sample, firm=explained and group.compact, basis=Basis.READ if explained else Basis.GUESS
        )
        self._learnt = [*self._learnt, (group.pose, outline, sample)]

    def sample(
        self, design: str, number: int, pose: Pose, family: Sequence[Number], outline: Quad | None
    ) -> Sample:
        """Return what a card teaches. With no outline, a square round its number stands in."""
        frame = Frame(pose.box(-1 - 1j, 1 + 1j) if outline is None else outline)
        picture = None if outline is None else looks.card_picture(self.photo, frame)
        places = tuple(frame.place(member.pose) for member in family)
        return Sample(
            design, number, frame.aspect, frame.place(pose), (), places, False, Basis.READ, picture
        )

    def traced_outline(self, pose: Pose, rough: Quad | None) -> Quad | None:
        """Return the outline of the card with this number. `rough` may be only a panel on it."""
        largest = max(map(geometry.area, self.outlines)) if len(self.outlines) > 1 else math.inf

        def may_be(outline: Quad) -> bool:
            return geometry.area(outline) < 1.8 * largest and not self.holds_another(outline, pose)

        found = outlines.traced(self.photo, pose, may_be)
        if found is None or rough is None or not holds(rough, pose.centre):
            return rough if found is None else found
        return found if outlines.is_a_panel(rough, found) else rough

    def _reframed(self, reading: Reading) -> Reading | None:
        """Return the reading in a frame of its design as it now is, if there is one."""
        old = reading.find
        design = next((each for each in self.designs if each.id == old.design.id), None)
        if design is None or _version(design) == _version(old.design):
            return reading if design else None
        same_shape = design.shows(old.frame, reading.pose) if design.has_edges else True
        if same_shape and design.has_edges == old.design.has_edges:
            find = self._find(design, old.frame, edged=old.edged)
            return replace(
                reading, find=replace(find, needs_family=old.needs_family, number=old.number)
            )
        return replace(reading, find=self._frame_for(design, reading)) if reading.backed else None


def _version(design: Design) -> Hashable:
    """Return a key that changes when a design has learnt enough to be tried again."""
    shape = design.has_edges, round(design.aspect, 1), len(design.family), design.others_only
    return design.id, shape, len(design.numbers) > 1, design.well_known


def _fit(find: Find) -> float:
    return find.likeness + find.edged / 10


def _nearest(cards: list[Card], point: complex) -> Card | None:
    return min(cards, key=lambda card: abs(card.pose.centre - point), default=None)


def _distinct(readings: list[Reading]) -> list[Reading]:
    """Return one reading of each printed number."""
    return [
        r
        for at, r in enumerate(readings)
        if not any(r.pose.coincides(o.pose) for o in readings[:at])
    ]


def _number_over(line: Line, layout: Layout, catalog: Catalog) -> Pose | None:
    """Return where the card's own number would be, if this line were its family or part of it."""
    family, offsets = sorted(family_of(line.members[0].value, catalog)), layout.offsets
    if len(line.members) < len(offsets) and line.values <= set(family):
        offsets = tuple(offsets[family.index(member.value)] for member in line.members)
    elif len(line.members) != len(offsets) or not (
        line.values <= set(family) or (len(offsets) == 3 and line.regular)
    ):
        return None
    pose = line.pose.shifted(-sum(offsets) / len(offsets), layout.ratio)
    return (
        pose
        if Layout.of(pose, [m.pose for m in line.members]).matches(Layout(layout.ratio, offsets))
        else None
    )


def _lies_across(quad: Quad, other: Quad, number: complex) -> bool:
    """Return True if two frames cannot both be cards, and are not the same one either."""
    shared = overlap(quad, other)
    return shared < 0.8 if holds(other, number) else shared > 0.3


def _explains(card: Card, group: Group) -> bool:
    """Return True if a group is made of this card's print, and so proposes nothing."""
    shares = any(card.prints(number.pose) for number in group.numbers)
    return shares or (card.covers(group.pose.centre) and not group.compact)


def _merit(card: Card) -> tuple[bool, ...]:
    backed, sure = card.reading.backed, card.rule in (None, Rule.UNLIKE_THE_SET)
    return (
        card.of_the_set and (backed or sure),
        card.rule is not Rule.DESIGN_NOT_EARNED,
        backed,
        sure,
    )


def _disputes(card: Card, better: Card) -> bool:
    """Return True if a second reading of a card gives another number, with as good a claim."""
    one, other = card.reading, better.reading
    as_likely = one.backed or one.find.likeness > _MUCH_LESS_ALIKE * other.find.likeness
    return one.value != other.value and _merit(card) == _merit(better) and as_likely


def _same_card(better: Card, card: Card) -> bool:
    """Return True if two readings are of one card. Those that families bear out may overlap."""
    one, other = better.reading, card.reading
    if any(better.prints(number.pose) for number in (other.number, *other.members)):
        return True
    if not better.design.has_edges:
        return False
    trusted = other.backed and card.of_the_set == better.of_the_set
    trusted = trusted and card.rule is not Rule.DESIGN_NOT_EARNED
    if trusted and one.value != other.value:
        return False
    other_end = one.value == other.value and one.pose.turned().parallel(other.pose)
    if better.covers(other.pose.centre) and (other_end or not (trusted or other.find.edged)):
        return True
    return card.design.has_edges and overlap(other.find.frame.quad, one.find.frame.quad) > SAME_CARD

"""Find the cards of one photo, learning their design on the way.

Outlines, groups of numbers, lone numbers and lone families each give frames. The frames are read,
those of one card are merged, and `rules.decide` judges what is left. The cheap ways come first,
and the search stops once every frame is decided.
"""

import math
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations, compress
from statistics import median

import numpy as np

from collection.core.catalog import Catalog
from collection.vision import geometry, looks, outlines, rules
from collection.vision.designs import Basis, Design, Sample, design_id, designs_of, sample_of
from collection.vision.digits import CLEAR, LIKELY, Number
from collection.vision.geometry import Frame, Pose, Quad, apart_from, holds, overlap
from collection.vision.groups import LARGER, Group, box_round, find_groups, lines
from collection.vision.photos import Photo
from collection.vision.reading import Find, Reading, family_of, read_frames, with_third_member
from collection.vision.rules import ENOUGH_CARDS, MUCH_LESS_ALIKE, SAME_CARD, Card, Rule
from collection.vision.search import Search

# How much taller or shorter a number may be than on the nearest card.
_SIZE_CHANGE = 1.35
# The share of a card under another that makes a heap.
_A_HEAP = 0.04
# Numbers within so many heights that fill this share of an outline are on a plate, not a card.
_PLATE_LENGTH, _PLATE_FILLED = 7, 0.3
# Limits on the work for one photo.
_MOST_CLOSE_LOOKS, _MOST_TRACINGS, _MOST_ROUNDS, _MOST_NUMBERS = 4, 3, 8, 120


class CardFinder:
    """Lengths are in pixels of `photo.grey`."""

    def __init__(
        self, photo: Photo, found: list[Quad], catalog: Catalog, known: Sequence[Sample] = ()
    ) -> None:
        self.photo, self.outlines, self.catalog = photo, found, catalog
        self.pyramid = photo.greys
        self.search = Search(self.pyramid, catalog)
        self.cards: list[Card] = []
        self.designs = designs_of(known)
        self._known = list(known)
        self._learnt: dict[Sample, tuple[Pose, Quad | None]] = {}  # with where each was seen
        self._groups: list[Group] = []
        self._readings: list[Reading] = []
        self._judged: dict[tuple[Reading, Design, bool], Card] = {}
        self._tried: set[Hashable] = set()
        self._rough_finds: dict[tuple[Hashable, Pose], Find] = {}
        self._snapped_finds: dict[tuple[Hashable, Pose], Find] = {}
        self._traced: dict[Number, Quad | None] = {}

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
        new = [each for each in before if not self._is_known(each)]
        return [c for c in final if c.of_the_set or c.design is design or c.design in new]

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
            progress = len(self._settled()), len(self.search.numbers)
            for design in self.designs:
                self._sweep(design)
                # The likely cards come first, since reading them accounts for their scores.
                for least_likeness in (looks.SIMILAR, 0):
                    self._read(self._round_numbers(design, least_likeness))
                if rules.is_earned(design, self.catalog):
                    self._read(self._over_lone_families(design))
            if not self._learn() and progress == (len(self._settled()), len(self.search.numbers)):
                break

    # Finding: each way gives, for each card, the frames to try in turn.

    def _in_groups(self, design: Design) -> Iterator[list[Find]]:
        settled = self._settled(design)
        for group in self._groups:
            matches = design.layout is None or design.layout.matches(group.layout)
            unread = not any(card.prints(group.pose) for card in settled)
            if matches and unread and self._is_new(_version(design), *group.numbers):
                find = self._frame_for(design, group)
                yield [replace(find, number=group.number, members=group.line.members)]

    def _in_outlines(self, design: Design) -> Iterator[list[Find]]:
        settled = self._settled(design)
        for index, outline in enumerate(self.outlines):
            if self._is_unread(outline, settled) and self._is_new(_version(design), index):
                turns = filter(design.fits, map(Frame(outline).turned, range(4)))
                finds = [self._find(design, frame, edged=True) for frame in turns]
                finds.sort(key=lambda find: -find.likeness)
                # Artwork may resemble the banner, so only a family backs a less likely way up.
                banded = design.look and design.look.has_a_band and not design.repeats
                least = MUCH_LESS_ALIKE * finds[0].likeness if finds else 0
                yield finds[:1] + [
                    replace(find, needs_family=bool(banded) or find.likeness < least)
                    for find in finds[1:]
                    if design.family or find.likeness >= least
                ]

    def _round_numbers(self, design: Design, least_likeness: float) -> Iterator[list[Find]]:
        """Yield a frame round each number that may be the own number of an unread card."""
        numbers = sorted(self._free_numbers(design), key=lambda n: -n.pose.height * n.confidence)
        # Artwork and cloth are full of things like a digit.
        by_pose = {n.pose: n for n in numbers if n.confidence > 0.75 or not n.one_digit}
        most = _MOST_NUMBERS if self._models(design) else _MOST_NUMBERS // 4
        poses = self._may_be_own(design, list(by_pose), _SIZE_CHANGE)[:most]
        poses = [pose for pose in poses if self._rough(design, pose).likeness >= least_likeness]
        for pose, find in self._frames_round(design, poses, across_too=not least_likeness):
            yield [replace(find, number=by_pose[pose])]

    def _frames_round(
        self, design: Design, poses: list[Pose], *, across_too: bool = True
    ) -> Iterator[tuple[Pose, Find]]:
        """Yield the frames that are worth reading. One round a score lies across its card."""
        fresh = [pose for pose in poses if (_version(design), pose) not in self._tried]
        # Once other cards give the size, a frame that is nothing like them is not worth moving.
        least = looks.SIMILAR / 3 if self._models(design) else 0
        finds = {pose: self._rough(design, pose) for pose in fresh}
        finds |= {p: self._frame_round(design, p) for p in fresh if finds[p].likeness >= least}
        taken = [card.reading.find.frame.quad for card in self.cards if card.is_final]
        for pose, find in sorted(finds.items(), key=lambda each: -_fit(each[1])):
            others = taken + [outline for outline in self.outlines if holds(outline, pose.centre)]
            across = any(_lies_across(find.frame.quad, other, pose.centre) for other in others)
            alone = find.is_alike and not across
            taken += [find.frame.quad] * alone
            if across_too or not across:
                self._tried.add((_version(design), pose))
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
        sizes, settled = [card.pose for card in self._models(design)], self._settled(design)
        poses = [p for p in poses if not sizes or p.as_tall(p.nearest(sizes), size_change)]
        poses = list(compress(poses, apart_from(poses, [card.pose for card in settled])))
        printed: set[Pose] = set()
        places: list[tuple[Pose, complex]] = []
        # Until a few cards agree, a frame may be that of several cards.
        for card in (each for each in settled if len(each.design.models) >= ENOUGH_CARDS):
            on_it = [pose for pose in poses if card.covers(pose.centre)]
            places += [(pose, card.pose.locate(pose.centre)) for pose in on_it]
            # No card lies on one whose edges all show.
            printed.update(on_it if card.reading.find.outlined else ())
        # What stands at the same place on several cards is printed on them.
        offsets = np.array([offset for _, offset in places])
        repeated = (abs(offsets[:, None] - offsets) < 0.5).sum(axis=1) > 2
        printed.update(pose for pose, _ in compress(places, repeated))
        return [pose for pose in poses if pose not in printed]

    def _over_lone_families(self, design: Design) -> Iterator[list[Find]]:
        """Yield a frame round each family whose number is covered, or was overlooked."""
        poses = [card.pose for card in self._settled(design)]
        for line in sorted(lines(self._free_numbers(design)), key=lambda line: -len(line.members)):
            pose = design.layout and line.number_pose(design.layout, self.catalog)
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
        # The height of the print in the spotter's input, and its ratio to the number's height.
        sweeps = [(9, 1.0)]
        missed = self._has_strays(design)
        if missed or 2 * len(frames) < len(models) or not (design.look and design.look.has_a_band):
            sweeps.append((13, 1))
        heap = any(overlap(*pair) > _A_HEAP for pair in combinations(frames, 2))
        if design.layout and (missed or heap):
            # A covered number may leave its family, or show in the same finer view.
            sweeps += [(9, 1 / design.layout.ratio), (round(9 * design.layout.ratio), 1)]
        for pixels, scale in sweeps:
            if self._is_new(design.id, design.has_edges, pixels, scale == 1):
                spots = self.search.spot_everywhere(height * scale / pixels)
                as_own = {each.pose.shifted(0, 1 / scale): each for each in spots}
                # The spotter takes a badge for part of its number.
                poses = self._may_be_own(design, list(as_own), 1.7 if scale == 1 else _SIZE_CHANGE)
                sizes = [card.pose.shifted(0, scale) for card in models]
                self.search.read_as_tall([as_own[pose] for pose in poses], sizes)

    def _models(self, design: Design) -> list[Card]:
        """Return the cards that show the size of this design in the photo."""
        return [card for card in self.cards if card.design is design and card.is_final]

    def _has_strays(self, design: Design) -> bool:
        """Return True if clear numbers that are no card's own lie outside every card.

        They may be the scores of a card whose own number was overlooked.
        """
        tried = {pose for _, pose in self._rough_finds}
        strays = [n for n in self._free_numbers(design) if n.pose in tried and n.confidence > CLEAR]
        outside = [n for n in strays if not any(card.covers(n.pose.centre) for card in self.cards)]
        return sum(not number.one_digit for number in outside) > 1

    def _find(self, design: Design, frame: Frame, *, edged: bool) -> Find:
        if design.look is None:
            return Find(design, frame)
        cells = looks.card_cells(self.photo, frame)
        outlined = any(
            overlap(each, frame.quad) > 0.9 < overlap(frame.quad, each) for each in self.outlines
        )
        return Find(design, frame, cells, looks.likeness(design.look, cells), edged, outlined)

    def _frame_for(self, design: Design, numbers: Group | Reading) -> Find:
        """Return the frame of a card whose numbers are read: its outline, if that fits."""
        outline = self.outline_of(numbers.box, numbers.pose)
        if outline is not None and design.shows(Frame(outline), numbers.pose):
            return self._find(design, Frame(outline), edged=True)
        return self._frame_round(design, numbers.pose)

    def _rough(self, design: Design, pose: Pose) -> Find:
        """Return the frame of the nearest card, moved so that its number is this one."""
        if (key := (_version(design), pose)) not in self._rough_finds:
            finds = [card.reading.find for card in self._models(design)]
            frames = [find.frame for find in finds if find.edged and find.resembles_design]
            flat = Frame(geometry.rectangle(design.aspect, 1))
            model = min(frames, key=lambda frame: abs(frame.centre - pose.centre), default=flat)
            like = model.pose(design.place)
            height = math.sqrt(like.height * pose.height) if frames else pose.height
            frame = model.moved(like, replace(pose, height=height))
            self._rough_finds[key] = self._find(design, frame, edged=False)
        return self._rough_finds[key]

    def _frame_round(self, design: Design, pose: Pose) -> Find:
        """Return a frame drawn round a number, and moved onto the nearest edges."""
        if (key := (_version(design), pose)) in self._snapped_finds:
            return self._snapped_finds[key]
        best = self._rough(design, pose)
        quad = best.frame.quad
        # The angle of a single digit may be further out than one move makes up.
        for _ in range(2 * design.has_edges):
            quad, edged = outlines.snapped(self.photo, quad)
            if design.shows(Frame(quad), pose):
                best = max(best, self._find(design, Frame(quad), edged=edged), key=_fit)
            if best.edged or best.likeness < looks.SIMILAR:
                break
        self._snapped_finds[key] = best
        return best

    def outline_of(self, numbers: Quad, pose: Pose) -> Quad | None:
        """Return the outline, upright, that holds this box of numbers and no second card."""
        around = [each for each in self.outlines if overlap(numbers, each) > 0.8]
        own = [each for each in around if not self._holds_another(each, pose)]
        return geometry.upright(max(own, key=geometry.area), pose.angle) if own else None

    def _holds_another(self, outline: Quad, own: Pose) -> bool:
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
        if find.outlined:
            return True
        if group and group.ratio < LARGER and rules.is_among_figures(group, self.search.numbers):
            return False
        grouped = any(each.number is find.number for each in self._groups)
        return reading.backed or grouped or rules.is_earned(find.design, self.catalog)

    def _better_framed(self, reading: Reading) -> Reading:
        """Return the reading in a better frame if need be: its outline may be a panel on it."""
        find, look = reading.find, reading.find.design.look
        if not (reading.backed and look) or (find.is_alike and find.edged):
            return reading
        seen = replace(reading.pose, height=reading.number.pose.height)
        return replace(reading, find=max(find, self._frame_round(find.design, seen), key=_fit))

    def _merge(self) -> None:
        """Keep the best reading of each card."""
        designs = {design.id: design for design in self.designs}
        self._readings = [each for each in self._readings if each.find.design.id in designs]
        known = list(filter(self._is_known, self.designs))
        if known:
            known += [d for d in self.designs if d not in known and any(map(d.describes, known))]
            of_the_set = rules.of_the_known_set(self._readings, known, self.has_another_shape)
        else:
            of_the_set = rules.of_the_main_design(self._readings, self.designs, self.catalog)
        judged = {}
        for reading in self._readings:
            key = reading, designs[reading.find.design.id], reading in of_the_set
            judged[key] = self._judged.get(key) or Card(*key)
        self._judged = judged
        self.cards = rules.merged(list(judged.values()))

    def _is_known(self, design: Design) -> bool:
        return design.samples[0] in self._known

    def has_another_shape(self, reading: Reading, trace: bool = False) -> bool:
        """Return True if the card's own outline lies across the frame in which it was read."""
        outline, frame = self.outline_of(reading.box, reading.pose), reading.find.frame.quad
        if outline is None and trace and reading.backed:
            outline = self._trace_once(reading.number, reading.members, None)
        # One that is within the frame, or round it, may be a panel or a block of cards.
        return outline is not None and max(overlap(outline, frame), overlap(frame, outline)) < 0.75

    # Learning.

    def _learn(self) -> bool:
        """Take samples of the cards that their family bears out. Return True if any is new."""
        before = list(self._learnt)
        for sample, (pose, outline) in list(self._learnt.items()):
            if outline is not None and self._holds_another(outline, pose):
                del self._learnt[sample]
        for card in self.cards:
            reading, design = card.reading, self._current(card.design) or card.design
            if not (reading.backed and reading.group and len(reading.group.values) == 3):
                continue
            if self._is_known(design) and not card.of_the_set:
                self._propose(reading.group)
            elif not (design.well_known and design.has_edges and card.is_final):
                self._add_sample(design.id, reading.group, reading.find)
        for group in self._groups:
            laid_out = any(d.layout and d.layout.matches(group.layout) for d in self.designs)
            if not laid_out and not any(_explains(card, group) for card in self._settled()):
                self._propose(group)
            # A closer look may have read the family of a card that was only a guess.
            for card in (each for each in self.cards if each.rule is Rule.DESIGN_NOT_EARNED):
                own = card.reading.group if card.reading.backed else None
                if own and own.layout.matches(group.layout) and card.pose.coincides(group.pose):
                    self._add_sample(card.design.id, group, card.reading.find)
        if before == list(self._learnt):
            return False
        self.designs = designs_of([*self._known, *self._learnt])
        self._readings = [new for each in self._readings if (new := self._reframed(each))]
        self._merge()
        return True

    def _propose(self, group: Group) -> None:
        """Add a sample to the new design that has this group's layout, or start one."""
        new = [design for design in self.designs if not self._is_known(design)]
        same = next((d for d in new if d.layout and d.layout.matches(group.layout)), None)
        if not (same and same.well_known) and self._is_new("proposal", *group.numbers):
            self._add_sample(same.id if same else design_id(repr(group.pose).encode()), group, None)

    def _add_sample(self, design: str, group: Group, find: Find | None) -> None:
        """Take a sample of a card, unless it has given one that is as good."""
        pose, number = group.pose, group.number.value
        # Only a card that was searched from end to end can show that nothing outranks its number.
        searched = group.compact or any(each.pose.coincides(pose) for each in self._groups)
        explained = searched and rules.explains_its_card(group, self.search.numbers, self.catalog)
        same = [
            s for s, (at, _) in self._learnt.items() if s.design == design and at.coincides(pose)
        ]
        if any(not explained or each.basis is not Basis.GUESS for each in same):
            return
        outline = self.outline_of(group.box, pose)
        if outline is None and find and find.edged and find.likeness > looks.ALIKE:
            outline = None if self._holds_another(find.frame.quad, pose) else find.frame.quad
        first = same or not any(d.id == design and d.has_edges for d in self.designs)
        if looks.is_stand_in(self.photo.grey, pose):
            outline = None
        elif first and (outline is None or len(self.outlines) <= ENOUGH_CARDS):
            outline = self._trace_once(group.number, group.line.members, outline)
        if outline is not None and not group.compact:  # A distant line may be another card's.
            explained &= all(holds(outline, member.pose.centre) for member in group.line.members)
        kin = family_of(number, self.catalog)
        family = with_third_member(self.pyramid, pose, kin, group.line.members)
        sample = sample_of(self.photo, outline, design, number, pose, family)
        basis = Basis.READ if explained else Basis.GUESS
        self._learnt = {each: seen for each, seen in self._learnt.items() if each not in same}
        self._learnt[replace(sample, firm=explained and group.compact, basis=basis)] = pose, outline
        self.designs = designs_of([*self._known, *self._learnt])

    def _trace_once(
        self, number: Number, family: Sequence[Number], rough: Quad | None
    ) -> Quad | None:
        if number not in self._traced and len(self._traced) < _MOST_TRACINGS:
            self._traced[number] = self.traced_outline(number.pose, family, rough)
        return self._traced.get(number, rough)

    def traced_outline(
        self, pose: Pose, family: Sequence[Number], rough: Quad | None
    ) -> Quad | None:
        """Return the outline of the card with this number. `rough` may be only a panel on it."""
        largest = max(map(geometry.area, self.outlines)) if len(self.outlines) > 1 else math.inf

        box = box_round(pose, family)
        together = family and max(geometry.size(box)) < _PLATE_LENGTH * pose.height
        plate = geometry.area(box) / _PLATE_FILLED if together else 0

        def may_be(outline: Quad) -> bool:
            sized = plate < geometry.area(outline) < 1.8 * largest
            return sized and not self._holds_another(outline, pose)

        found = outlines.traced(self.photo, pose, may_be)
        if found is None or rough is None or not holds(rough, pose.centre):
            return rough if found is None else found
        is_a_part = geometry.area(rough) < plate or outlines.is_a_panel(rough, found)
        return found if is_a_part else rough

    def _current(self, design: Design) -> Design | None:
        """Return the design with all that has been learnt since, unless it was dropped."""
        return next((each for each in self.designs if each.id == design.id), None)

    def _reframed(self, reading: Reading) -> Reading | None:
        """Return the reading in a frame of its design as it now is, if there is one."""
        old = reading.find
        design = self._current(old.design)
        if design is None or _version(design) == _version(old.design):
            return reading if design else None
        if len(design.family) > len(old.design.family) and len(reading.members) < len(
            design.family
        ):
            return None  # It will be read again, with its whole family.
        same_shape = design.shows(old.frame, reading.pose) if design.has_edges else True
        if same_shape and design.has_edges == old.design.has_edges:
            find = self._find(design, old.frame, edged=old.edged)
            find = replace(find, needs_family=old.needs_family, number=old.number)
            return replace(reading, find=find)
        return replace(reading, find=self._frame_for(design, reading)) if reading.backed else None


def _version(design: Design) -> Hashable:
    """Return a key that changes when a design has learnt enough to be tried again."""
    shape = design.has_edges, round(design.aspect, 1), len(design.family), design.others_only
    return design.id, shape, len(design.numbers) > 1, design.well_known


def _fit(find: Find) -> float:
    return find.likeness + find.edged / 10


def _lies_across(quad: Quad, other: Quad, number: complex) -> bool:
    """Return True if two frames cannot both be cards, and are not the same one either."""
    shared = overlap(quad, other)
    return shared < 0.8 if holds(other, number) else shared > 0.3


def _explains(card: Card, group: Group) -> bool:
    """Return True if a group is made of this card's print, and so proposes nothing."""
    shares = any(card.prints(number.pose) for number in group.numbers)
    return shares or (card.covers(group.pose.centre) and not group.compact)

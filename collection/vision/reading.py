"""Read frames: each one's number at the place that its design gives, and its family as evidence.

All the frames go through each step together, so that the reader gets its crops in batches.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, combinations, permutations, repeat
from statistics import fmean

from collection.core.cards import CARDS
from collection.core.catalog import Catalog
from collection.vision import digits, looks
from collection.vision.designs import Design
from collection.vision.digits import CLEAR, FAINT, GLIMPSE, LIKELY, Number
from collection.vision.geometry import Frame, Pose, Quad, bounds, is_inside
from collection.vision.groups import LARGER, Group, Line, box_round, in_order
from collection.vision.pyramid import Floats, Pyramid, window_over

# Where else to try for a number, in its heights.
_NUDGES = (-0.5, 0.5, -0.35j, 0.35j)
# The further crops of a number: a shift in its heights, and a scale.
_VIEWS = ((0, 1), (0.06 + 0.04j, 0.91), (-0.06 - 0.04j, 1.1))
# How far a member may be from its place: in a family of single digits, they move sideways.
_MEMBER_TOLERANCE = 2.25 + 1j
# What a frame drawn round a number may be out by, as a share of the distance from that number.
_DRIFT = 0.15 + 0.12j
# Two readings that are nearer than this, in their heights, are of the same print.
_SAME_PRINT = 0.9


@dataclass(frozen=True, eq=False)
class Find:
    """A frame in which a card of this design may lie. Every way of finding a card gives one."""

    design: Design
    frame: Frame
    cells: Floats | None = None  # its picture; None if the design's shape is unknown
    likeness: float = 0  # of that picture to the design's cards
    edged: bool = False  # The photo shows a card's edges there.
    outlined: bool = False  # They show all the way round.
    needs_family: bool = False  # It could be drawn round a score.
    number: Number | None = None  # its own, if that is read already
    members: Sequence[Number] = ()  # of its family, likewise

    @cached_property
    def expected(self) -> Pose:
        return self.frame.pose(self.design.place)

    @property
    def is_alike(self) -> bool:
        """Return True if its look alone says that it is a card of the design."""
        return self.design.look is not None and self.likeness > self.design.look.alike

    @property
    def resembles_design(self) -> bool:
        """Return True if it looks like the design or, where that has no banner, has its shape."""
        look = self.design.look
        return self.likeness > looks.SIMILAR or (self.edged and not (look and look.has_a_band))


@dataclass(frozen=True, eq=False)
class Reading:
    """What was read in one frame."""

    find: Find
    views: list[Number]  # of the card's own number, the clearest first
    members: Sequence[Number]  # of its family, as far as they were read
    repeats: list[Number | None]  # for each other place where the design prints the number
    pyramid: Pyramid = field(repr=False)
    catalog: Catalog = field(repr=False)

    @property
    def number(self) -> Number:
        return self.views[0]

    @property
    def value(self) -> int:
        return self.number.value

    @cached_property
    def pose(self) -> Pose:
        return replace(self.find.expected, centre=self.number.pose.centre)

    @cached_property
    def group(self) -> Group | None:
        line = Line(tuple(self.members))
        return Group.of(self.number, line, self.catalog) if len(self.members) > 1 else None

    @cached_property
    def box(self) -> Quad:
        """Return an upright box round its numbers."""
        return box_round(self.pose, self.members)

    @cached_property
    def backed(self) -> bool:
        """Return True if two numbers of the family agree with the card's own."""
        design, read, kin = (
            self.find.design,
            self.family_values(),
            family_of(self.value, self.catalog),
        )
        # Any list of quantities has two single digits that go together.
        by_chance = self.value < 10 and len(read) < len(design.family)
        if (
            not self.number.clarity
            or self.may_have_slipped
            or (by_chance and self.find.likeness < looks.SIMILAR)
        ):
            return False
        if design.others_only and len(read) < 3:
            return len(read) == 2 and read == kin - {self.value}
        # A family that the catalog does not know can only repeat the number.
        whole = len(read) == 3 or (
            len(self.family_values(CLEAR)) == 2 < len(design.family) and self.value > 9
        )
        rising = self.group is not None and self.group.line.rising
        return len(read & kin) >= 2 or (self.value in read and whole and rising)

    @property
    def may_have_slipped(self) -> bool:
        """Return True if the frame may be one number too low on a family that runs downwards.

        The reader cannot tell by the size, which it guesses only within narrow bounds.
        """
        places, read = self.find.design.family, [member.value for member in self.members]
        downwards = bool(places) and places[-1].y - places[0].y > places[0].height
        return downwards and 0 < len(read) < len(places) and self.value < min(read)

    @cached_property
    def bare(self) -> float | None:
        """Return the share of the banner that shows round the number, if it is on the banner."""
        design, cells = self.find.design, self.find.cells
        # Learnt from this very card, the banner stops at whatever lies on it.
        if design.look is None or cells is None or design.numbers == {self.value}:
            return None
        return looks.bare_share(
            design.look, cells, self.find.frame.place(self.number.pose), design.aspect
        )

    @cached_property
    def is_stand_in(self) -> bool:
        return looks.is_stand_in(self.pyramid.picture, self.pose)

    def family_values(self, confidence: float = LIKELY) -> set[int]:
        return {member.value for member in self.members if member.confidence > confidence}


def family_of(number: int, catalog: Catalog) -> set[int]:
    family = catalog.family_of(number)
    return set(family.cards) if family else {number}


def read_frames(finds: Sequence[Find], pyramid: Pyramid, catalog: Catalog) -> list[Reading]:
    """Return a reading for each frame that seems to hold a card of its design."""
    numbers = _numbers_at(pyramid, [find.expected for find in finds], [f.number for f in finds])
    readings = [
        Reading(find, [number], find.members, [], pyramid, catalog)
        for find, seen in zip(finds, numbers, strict=True)
        if (number := seen or _guess(find, pyramid, catalog)) and number.value in CARDS
    ]
    for poses_of in (_family_places, _spotted_members, _missing_members):
        partial = [each for each in readings if not _has_whole_family(each)]
        found = digits.read_upright(pyramid, [poses_of(each) for each in partial])
        better = dict(zip(partial, map(_with_members, partial, found), strict=True))
        readings = [better.get(each, each) for each in readings]
    readings = list(filter(_may_be_a_card, readings))
    views = digits.read_lists(pyramid, [_view_poses(each) for each in readings])
    readings = list(map(_with_views, readings, views))
    # The rim of a badge may pass for the slash of "/72" in one crop.
    return [
        r
        for r in readings
        if r.value in CARDS and 2 * sum(v.may_be_a_card for v in r.views) > len(r.views)
    ]


def _guess(find: Find, pyramid: Pyramid, catalog: Catalog) -> Number | None:
    """Return the likeliest of its family, with no confidence, for a number that cannot be read."""
    if not find.members:
        return None
    (seen,) = digits.read_at(pyramid, [find.expected])
    value = max(family_of(find.members[0].value, catalog), key=lambda card: seen.chances[card])
    return replace(seen, pose=find.expected, value=value, clarity=0, after_slash=False)


def _may_be_a_card(reading: Reading) -> bool:
    """Return False if nothing suggests that the frame holds a card of its design."""
    find, design, confidence = reading.find, reading.find.design, reading.number.confidence
    kin = reading.family_values(CLEAR) & family_of(reading.value, reading.catalog)
    hinted = len(kin) > (reading.value < 10) and confidence > CLEAR
    if reading.backed or find.members or hinted:
        return True
    # Any sheet of paper looks like a plain card, but for the edges.
    if design.look and design.look.is_plain and not find.edged:
        return False
    # A set that repeats its number may have a symbol in all those places.
    if find.needs_family or confidence < (CLEAR if design.repeats else LIKELY):
        return False
    return find.likeness > looks.SIMILAR or (find.resembles_design and bool(design.family))


def _with_views(reading: Reading, views: list[Number]) -> Reading:
    if not reading.number.clarity:
        return reading
    find, views = reading.find, views + reading.views * (len(views) < len(_VIEWS))
    places = [find.frame.pose(place) for place in find.design.repeats]
    repeats = _numbers_at(reading.pyramid, places, [None] * len(places))
    return replace(reading, views=sorted(views, key=lambda v: -v.confidence), repeats=repeats)


def _numbers_at(
    pyramid: Pyramid, places: Sequence[Pose], known: Sequence[Number | None]
) -> list[Number | None]:
    """Return the number at each place, if any, trying a little to each side where need be."""
    fresh = iter(digits.read_at(pyramid, [p for p, n in zip(places, known, strict=True) if not n]))
    first = [number or next(fresh) for number in known]
    nudges = [_NUDGES if n.confidence < 0.97 or n.one_digit else () for n in first]
    poses = [list(map(place.shifted, some)) for place, some in zip(places, nudges, strict=True)]
    best = []
    for place, one, more in zip(places, first, digits.read_lists(pyramid, poses), strict=True):
        there = [n for n in (one, *more) if n in known or n.pose.stands_at(place)]
        best.append(
            max((n for n in there if n.confidence > GLIMPSE), key=_preference, default=None)
        )
    return best


def _preference(number: Number) -> float:
    """Return a reading's rank. One digit of two can be read clearly too, so two come first."""
    return number.confidence * (0.6 if number.one_digit else 1)


def _view_poses(reading: Reading) -> list[Pose]:
    """Return crops centred where the number was seen. A flawless reading is itself the first."""
    centred = replace(reading.pose, height=fmean((reading.number.pose.height, reading.pose.height)))
    return [centred.shifted(*view) for view in _VIEWS[reading.number.confidence > 0.99 :]]


def _has_whole_family(reading: Reading) -> bool:
    if len(reading.members) < len(reading.find.design.family):
        return False
    group = reading.group
    least = 0.7 if group and group.listed else CLEAR
    return all(member.confidence > least for member in reading.members)


def _family_places(reading: Reading) -> list[Pose]:
    """Return where the family should be. The number tells how far the frame is out."""
    find = reading.find
    out = find.expected.locate(reading.number.pose.centre)
    if reading.number.one_digit or abs(out.real) < 0.3:  # Narrow digits move a number sideways.
        out = 1j * out.imag
    shift = find.expected.point(out) - find.expected.centre
    places = map(find.frame.pose, find.design.family)
    return [replace(place, centre=place.centre + shift) for place in places]


def _drift(reading: Reading, place: Pose) -> complex:
    return _DRIFT * abs(place.locate(reading.pose.centre)) * (0.3 if reading.find.edged else 1)


def _spotted_members(reading: Reading) -> list[Pose]:
    """Return where the spotter sees numbers of the family's size, round the family's place."""
    places = _family_places(reading)
    if not places:
        return []
    first, last = bounds(places[0].locate(place.centre) for place in places)
    span = last - first + 4.5 + 3j + 2 * _drift(reading, places[0])
    window = window_over(places[0].shifted((first + last) / 2), span, 12)
    spots = [each.pose for each in digits.spot(reading.pyramid, window, FAINT)]
    alike = [pose for pose in spots if pose.as_tall(places[0], 1.5)][: len(places) + 2]
    return [replace(places[0], centre=pose.centre) for pose in alike]


def _missing_members(reading: Reading) -> list[Pose]:
    """Return places in step with a member that was read: the spotter overlooks thin print."""
    clear = [member.pose for member in reading.members if member.confidence > LIKELY]
    kin = reading.family_values() & family_of(reading.value, reading.catalog)
    if not kin and len(reading.family_values(CLEAR)) < 2:
        return []
    steps = {b.centre - a.centre for a, b in permutations(_family_places(reading), 2)}
    poses: list[Pose] = []
    for member in clear[:2]:
        # Numbers of one digit stand closer together than those of two.
        for centre in (member.centre + step * share for share in (1, 0.75) for step in steps):
            new = all(abs(pose.locate(centre)) > 0.3 for pose in poses)
            if new and all(abs(pose.locate(centre)) > _SAME_PRINT for pose in clear):
                poses.append(replace(member, centre=centre))
    return poses


def _with_members(reading: Reading, found: list[Number]) -> Reading:
    """Return the reading with the best of its members and of these, for the family's places."""
    places = _family_places(reading)
    if not (found and places):
        return reading
    kin = family_of(reading.value, reading.catalog)
    # In small print, the dash of "4-6" is lost.
    run_together = {int(f"{a}{b}") for a, b in combinations(sorted(kin), 2)} - kin
    reach = _MEMBER_TOLERANCE + _drift(reading, places[0])
    possible = [
        number
        for number in found
        if number.value in CARDS
        and number.value not in run_together
        and abs(reading.number.pose.locate(number.pose.centre)) > 0.5
        and number.pose.as_tall(places[0], 1.35)
        and any(is_inside(place.locate(number.pose.centre), reach) for place in places)
    ]
    kept: list[Number] = []
    for number in sorted((*reading.members, *possible), key=_preference, reverse=True):
        if all(_are_in_step(other.pose, number.pose, places) for other in kept):
            kept.append(number)
    kept = kept[: max(len(places), len(reading.members))]
    return replace(reading, members=in_order(kept).members if kept else ())


def _are_in_step(one: Pose, other: Pose, places: list[Pose]) -> bool:
    """Return True if two numbers are as far apart as two of the family's places are."""
    offset = one.locate(other.centre)
    steps = ((b.centre - a.centre) / a.forward / one.height for a, b in permutations(places, 2))
    near = any(
        is_inside(offset - step, 1.2 + 0.7j + 0.3 * abs(step.real) + 0.2j * abs(step.imag))
        for step in steps
    )
    return near and abs(offset) > _SAME_PRINT


def with_third_member(
    pyramid: Pyramid, own: Pose, family: Collection[int], members: Sequence[Number]
) -> Sequence[Number]:
    """Return a family's numbers, with the third put back if it is printed and was overlooked."""
    missing = set(family) - {member.value for member in members}
    if len(members) != 2 or len(missing) != 1:
        return members
    (value,), (first, last) = missing, (member.pose for member in members)
    rank, step = sum(member.value < value for member in members), last.centre - first.centre
    # In line with the two others, or else anywhere round them, as in a triangle.
    middle = replace(first, centre=first.centre + step / 2)
    around = window_over(middle, (2 + 2j) * (1 + abs(step) / first.height), 12)
    centres = [first.centre + step * (-1, 0.5, 2)[rank]]
    centres += [each.pose.centre for each in digits.spot(pyramid, around, FAINT)[:5]]
    read = digits.read_at(pyramid, [replace(first, centre=centre) for centre in centres])
    # Parts of its neighbours can pass for some number in line, so it must resemble this one.
    for third, least_chance in zip(read, chain([0.02], repeat(LIKELY)), strict=False):
        apart = all(abs(p.locate(third.pose.centre)) > _SAME_PRINT for p in (own, first, last))
        alike = third.upright > LIKELY and third.chances[value] > least_chance
        if apart and alike and third.pose.as_tall(first, LARGER):
            return [*members[:rank], third, *members[rank:]]
    return members

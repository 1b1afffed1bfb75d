"""Every decision of the scanner, and its thresholds: is a design earned, and is a card sure?

A wrong card is far worse than a question, so a rule only ever takes certainty away.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import cached_property
from itertools import combinations
from statistics import fmean, median

import numpy as np

from collection.core.cards import CARDS
from collection.core.catalog import Catalog
from collection.vision import digits
from collection.vision.designs import WELL_KNOWN, Basis, Design
from collection.vision.digits import CLEAR, LIKELY, Number
from collection.vision.geometry import Pose, holds, is_inside, overlap, within
from collection.vision.groups import LARGER, Group, Line
from collection.vision.pyramid import Floats, Pyramid
from collection.vision.reading import Reading, family_of

# So many cards laid out alike are no accident.
ENOUGH_CARDS = 3
# Two frames are of one card when this share of one lies on the other.
SAME_CARD = 0.6
# Another frame of a card counts, unless its likeness to the set is under this share of the best.
MUCH_LESS_ALIKE = 0.7
# The mean confidence in its numbers that lets one group earn its design.
_CREDIBLE = 0.85
# A number that is the first of its three must be this much taller than the two others.
_SET_APART = 1.6
# Numbers of the family's size, within 15 heights of it, that make a page of figures.
_CROWD = 6
# The chance that the digits are these, and that they are a whole number at all: where the family
# bears the number out, and where it stands alone.
_WITH_FAMILY, _ALONE = (0.95, 0.6), (0.985, 0.85)
# The same for each member of a family that the catalog does not list.
_NEW_MEMBER = 0.97, 0.96
# Its least height. In smaller print, a 6 is read as an 8 with every confidence.
_LEGIBLE_PIXELS = 9
# The most that one member of another family takes from a number's odds.
_MISREAD = 0.1
# How closely a number with no family must have the design's height.
_SAME_HEIGHT = 1.17
# The share of the banner that shows round a number: with nothing over it, and on any card.
_BARE, _MOSTLY_BARE = 0.97, 0.7
# In shares of the digits' contrast: the most that plain ground varies, the faintest edge, and one
# that runs down a whole column.
_PLAIN, _AN_EDGE, _A_LONG_EDGE = 0.06, 0.08, 0.1
# The same as `_PLAIN` for a tile, which is moulded and so has shading of its own.
_MOULDED = 0.3


class Rule(StrEnum):
    """What keeps a card from being sure."""

    OTHER_FAMILY = auto()
    DESIGN_NOT_EARNED = auto()
    NUMBER_ALONE = auto()
    TWO_READINGS = auto()
    PARTLY_HIDDEN = auto()
    UNCLEAR = auto()
    UNLIKE_THE_SET = auto()


def may_be_a_card(group: Group, numbers: Sequence[Number], groups: Sequence[Group]) -> bool:
    """Return False for numbers that have met by chance."""
    alike = sum(other.layout.matches(group.layout) for other in groups if _is_orderly(other))
    line, attested = group.line, alike >= ENOUGH_CARDS and group.ratio > LARGER
    if not (attested and group.compact) and is_among_figures(group, numbers):
        return False
    if max(group.values) < 10 and group.ratio < LARGER:  # as on a sudoku
        return False
    if median(member.confidence for member in line.members) < LIKELY and not group.listed:
        return False
    whole = (
        (group.listed or len(line.members) == 3)
        if line.regular
        else group.listed and abs(line.span) < 8
    )
    return group.compact or alike >= ENOUGH_CARDS or (whole and _is_orderly(group))


def is_among_figures(group: Group, numbers: Sequence[Number]) -> bool:
    """Return True for part of a calendar, a ruler or a receipt, which are full of runs of three."""
    others = [n for n in numbers if n.confidence > LIKELY and not group.overlaps(n)]
    line = group.line.pose
    peers = [n.pose for n in others if n.pose.as_tall(line, 1.25) and n.pose.parallel(line)]
    places = [line.locate(pose.centre) for pose in peers]
    distinctive = group.compact and (group.listed or group.repeats_number)
    crowded = not distinctive and sum(abs(place) < 15 for place in places) >= _CROWD
    # Beside two members, one more is the third, misread.
    in_a_grid = _is_in_a_grid(group.line, places) and not (
        distinctive and len(group.line.members) == 2 and len(places) < 4
    )
    return crowded or in_a_grid or _has_a_neighbour(group.number, others)


def _is_orderly(group: Group) -> bool:
    signs = group.line.regular + group.line.rising + (group.ratio > LARGER) + 2 * group.listed
    return signs >= 2 and group.confidence > _CREDIBLE


def _is_in_a_grid(line: Line, others: list[complex]) -> bool:
    """Return True if the line goes on, or has another like it just beside it."""
    ends = line.places[0] - line.stride, line.places[-1] + line.stride
    if any(abs(other - end) < 0.3 + 0.15 * abs(line.stride) for other in others for end in ends):
        return True
    along = line.stride / abs(line.stride)
    shifts = [(other - place) / along for place in line.places for other in others]
    beside = [shift.imag for shift in shifts if is_inside(shift, 0.5 + 5j)]
    return any(abs(one - other) < 0.4 for one, other in combinations(beside, 2))


def _has_a_neighbour(number: Number, others: list[Number]) -> bool:
    """Return True if a number of its size stands beside it, other than the total of "12/72"."""
    for other in others:
        place = number.pose.locate(other.pose.centre)
        total = place.real > 0 and (other.value == len(CARDS) or other.after_slash)
        alike = other.pose.as_tall(number.pose, 1.2) and other.pose.parallel(number.pose)
        if is_inside(place, 4 + 0.4j) and alike and not total:
            return True
    return False


def explains_its_card(group: Group, numbers: Sequence[Number], catalog: Catalog) -> bool:
    """Return True if this one group is enough to earn its design."""
    members, value = group.line.members, group.number.value
    least = min(member.confidence for member in members)
    kin = {m.value for m in members if m.confidence > LIKELY} & family_of(value, catalog)
    if group.listed:
        checked = len(kin) > 1 and _is_orderly(group)
    elif len(kin) > 1 and value in kin:  # Its third member is misread, or unread.
        checked = group.compact and value > 9
    else:  # Far from the number, three scores may rise and hold it by chance.
        rising = group.line.rising and _is_orderly(group)
        checked = group.compact and group.repeats_number and least > CLEAR and rising
    # Any streak in the artwork passes for a faint single digit.
    stray = max(group.values) < 10 and len(members) == 2 and least < CLEAR
    return (
        checked
        and group.family_is_under
        and not stray
        and is_set_apart(group)
        and not any(_outranks(other, group) for other in numbers if not group.overlaps(other))
    )


def is_set_apart(group: Group) -> bool:
    """Return False if the number may be the top one of a family, in a column or a triangle."""
    if group.repeats_number:
        return True
    far = min(map(abs, group.layout.offsets)) > 2 * abs(group.line.stride)
    first = group.number.value == min(group.values)
    return far or group.ratio > (_SET_APART if first else LARGER)


def _outranks(other: Number, group: Group) -> bool:
    """Return True for a larger number that has a better claim to be the card's own."""
    number, line = group.number.pose, group.line.pose
    if (
        other.after_slash
        or not other.pose.parallel(line)
        or other.pose.height < 1.1 * number.height
    ):
        return False
    under = other.pose.locate(number.centre)
    if (
        under.imag > 0.5
        and is_inside(under, 1.5 + 2j)
        and other.pose.height > LARGER * number.height
    ):
        return len(group.line.members) == 2 or other.value in group.values
    place = line.locate(other.pose.centre)
    nearer = place.imag < 0 and abs(place) < abs(group.offset)
    return nearer and other.confidence > CLEAR and not group.compact


def is_earned(design: Design, catalog: Catalog) -> bool:
    """Return True if the design may be trusted without a question."""
    bases = {sample.basis for sample in design.samples}
    count = len(design.numbers)
    if Basis.NAMED in bases or len(design.family) != 2:
        return bases != {Basis.GUESS} or count >= ENOUGH_CARDS
    # If the top number of a family is taken for the card's own, every card has the same rank.
    ranks = Counter(sorted(family_of(n, catalog)).index(n) for n in design.numbers)
    of_other_ranks = count - max(ranks.values())
    if Basis.READ in bases:
        return of_other_ranks > 0 or count < WELL_KNOWN
    return count >= ENOUGH_CARDS and 5 * of_other_ranks >= count


def of_the_main_design(
    readings: list[Reading], designs: list[Design], catalog: Catalog
) -> set[Reading]:
    """Return the readings of the design that most cards show: with no set known, that is it."""

    def weight(design: Design) -> int:
        backed = [r for r in _read_with(design, readings) if r.backed and not r.is_stand_in]
        return _distinct(backed) * (3 if is_earned(design, catalog) else 1)

    return set(_read_with(max(designs, key=weight), readings)) if designs else set()


def of_the_known_set(
    readings: list[Reading], known: list[Design], misshapen: Callable[[Reading, bool], bool]
) -> set[Reading]:
    """Return the readings that look like the set.

    `misshapen(reading, trace)` says whether a card's outline lies across the reading's frame. With
    `trace`, it looks harder for that outline.
    """
    read = [_read_with(design, readings) for design in known]
    alike = {r for some in read if _is_laid_out(some) for r in _like_their_design(some, misshapen)}
    backed = [each for each in readings if each.backed and not each.is_stand_in]
    own = _distinct([each for each in backed if each in alike])
    if _distinct(backed) - own > max(own, 1):
        # Among another set's cards, one may be a little alike by chance, or show only a score.
        plain = {each for each in alike if each.find.edged and each.find.is_alike}
        return {each for each in plain if each.backed or not each.find.design.family}
    return alike


def _is_laid_out(readings: list[Reading]) -> bool:
    """Return False if most of these cards print their family otherwise than their design does."""
    same: list[Reading] = []
    other: list[Reading] = []
    for each in readings:
        if each.backed and each.group and (layout := each.find.design.layout):
            (same if layout.matches(each.group.layout) else other).append(each)
    return _distinct(other) < max(ENOUGH_CARDS, 2 * _distinct(same))


def _like_their_design(
    readings: list[Reading], misshapen: Callable[[Reading, bool], bool]
) -> list[Reading]:
    """Return those that look like it. Glare or a cover may hide that, so the photo votes."""
    edged = [each for each in readings if each.find.edged and each.find.resembles_design]
    certain = [each for each in edged if each.find.outlined or each.find.is_alike]
    shaped = [each for each in readings if each in certain or not misshapen(each, not edged)]
    backed = _distinct([each for each in readings if each.backed])
    against = backed - _distinct([each for each in shaped if each.backed])
    # Among cards laid in rows, a frame that is half off its card finds its neighbours' edges.
    if against > _distinct(certain) and 4 * against >= backed:
        return certain
    alike = _distinct([each for each in shaped if each.find.resembles_design])
    return shaped if alike and 3 * alike >= backed else [r for r in shaped if r in edged]


def _read_with(design: Design, readings: list[Reading]) -> list[Reading]:
    return [each for each in readings if each.find.design.id == design.id]


def _distinct(readings: list[Reading]) -> int:
    """Return how many different printed numbers these are readings of."""
    poses = [reading.pose for reading in readings]
    return sum(not any(map(pose.coincides, poses[:at])) for at, pose in enumerate(poses))


@dataclass(frozen=True, eq=False)
class Card:
    """The best reading of one card, and the decision on it."""

    reading: Reading
    design: Design  # the one that read it, with all that has been learnt since
    of_the_set: bool
    disputed: bool = False  # Another frame of the card gave another number.

    @cached_property
    def rule(self) -> Rule | None:
        return decide(self)

    @property
    def pose(self) -> Pose:
        return self.reading.pose

    @property
    def is_final(self) -> bool:
        """Return True if knowing the set better would not change the decision."""
        return self.rule in (None, Rule.UNCLEAR, Rule.PARTLY_HIDDEN, Rule.UNLIKE_THE_SET)

    def covers(self, point: complex) -> bool:
        return self.design.has_edges and holds(self.reading.find.frame.quad, point)

    def prints(self, pose: Pose) -> bool:
        """Return True if a number is the card's own, or one of its family's."""
        return any(pose.coincides(n.pose) for n in (self.reading.number, *self.reading.members))


def merged(candidates: Sequence[Card]) -> list[Card]:
    """Return the best candidate for each card."""
    cards: list[Card] = []
    for card in sorted(
        candidates, key=lambda c: (_merit(c), c.reading.find.likeness), reverse=True
    ):
        at = next((at for at, kept in enumerate(cards) if _same_card(kept, card)), None)
        if at is None:
            cards.append(card)
        elif _disputes(card, cards[at]):
            cards[at] = replace(cards[at], disputed=True)
    # A few cells of a printed grid pass for plain cards, but most do not.
    plain = [card for card in cards if card.design.look and card.design.look.is_plain]
    if 3 * sum(card.rule is None or card.reading.backed for card in plain) < len(plain):
        return [replace(card, of_the_set=False) if card in plain else card for card in cards]
    return cards


def _merit(card: Card) -> tuple[bool, ...]:
    backed, sure = card.reading.backed, card.rule in (None, Rule.UNLIKE_THE_SET)
    earned = card.rule is not Rule.DESIGN_NOT_EARNED
    # A score of another set's card may stand where this set prints its number.
    return backed and earned, card.of_the_set and (backed or sure), earned, backed, sure


def _disputes(card: Card, better: Card) -> bool:
    """Return True if a second reading of a card gives another number, with as good a claim."""
    one, other = card.reading, better.reading
    as_likely = one.backed or one.find.likeness > MUCH_LESS_ALIKE * other.find.likeness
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


def decide(card: Card) -> Rule | None:
    """Return the first rule that keeps a card from being sure, if any does."""
    reading, design = card.reading, card.design
    if _has_another_family(reading):
        return Rule.OTHER_FAMILY
    if not is_earned(design, reading.catalog):
        return Rule.DESIGN_NOT_EARNED
    if not (reading.backed or _can_stand_alone(reading, design)):
        return Rule.NUMBER_ALONE
    if card.disputed or (not reading.backed and _reads_otherwise_upside_down(reading)):
        return Rule.TWO_READINGS
    if _may_be_partly_hidden(reading):
        return Rule.PARTLY_HIDDEN
    if not _is_clear(reading):
        return Rule.UNCLEAR
    return None if card.of_the_set else Rule.UNLIKE_THE_SET


def _has_another_family(reading: Reading) -> bool:
    """Return True if the family, as far as it was read, is not this number's."""
    number, likely, clear = reading.value, reading.family_values(), reading.family_values(CLEAR)
    if reading.may_have_slipped or (reading.find.design.others_only and number in clear):
        return len(likely) < 3
    strangers = likely - family_of(number, reading.catalog)
    together = any(len(family_of(each, reading.catalog) & strangers) > 1 for each in strangers)
    return number not in likely and (together or (bool(clear) and likely == strangers))


def _can_stand_alone(reading: Reading, design: Design) -> bool:
    """Return True if the number's place and the card's look are enough, without its family."""
    find = reading.find
    proven = len(design.numbers) > 1 or any(sample.firm for sample in design.samples)
    again = [each.value for each in reading.repeats if each and each.confidence > LIKELY]
    on_banner = reading.bare is None or reading.bare > _MOSTLY_BARE
    height = fmean(view.pose.height for view in reading.views)
    return (
        proven
        and find.edged
        and not find.needs_family
        and find.is_alike
        and again == [reading.value] * len(reading.repeats)
        and (bool(again) or (on_banner and within(height, find.expected.height, _SAME_HEIGHT)))
    )


def _reads_otherwise_upside_down(reading: Reading) -> bool:
    """Return True for a 6 that would be a 9, at the same place, were the card turned round."""
    text, frame = str(reading.value), reading.find.frame
    turned = text[::-1].translate(str.maketrans("69", "96"))
    central = reading.pose.turned().stands_at(frame.turned(2).pose(reading.find.design.place))
    return central and set(text) <= set("01689") and turned != text


def _is_clear(reading: Reading) -> bool:
    least_chance, least_wholeness = _WITH_FAMILY if reading.backed else _ALONE
    wholes = _wholes(reading.pyramid, reading.number)
    return (
        _chance(reading) > least_chance
        and fmean(view.wholeness for view in reading.views) > least_wholeness
        and not (wholes & reading.family_values() if reading.backed else wholes)
    )


def _chance(reading: Reading) -> float:
    """Return the chance that the number is the one read, given every view and the family."""
    odds = np.mean([view.chances for view in reading.views], axis=0)
    if odds[CARDS].argmax() != CARDS.index(reading.value):
        return 0
    others_only = reading.find.design.others_only
    for card in np.flatnonzero(odds > 1e-7).tolist():
        # A reading past the last card is some digit misread, and so counts against this one.
        kin = family_of(card, reading.catalog) if card in CARDS else set()
        shown = list(kin - {card} if others_only else kin)
        for member in reading.members:
            odds[card] *= _MISREAD + member.confidence * member.chances[shown].sum()
    return float(odds[reading.value] / odds[1:].sum())


def _wholes(pyramid: Pyramid, number: Number) -> set[int]:
    """Return what a single digit may be half of. In a tight line, the 4 of 47 passes for a 4."""
    beside = [number.pose.shifted(side) for side in (-0.4, 0.4) if number.one_digit]
    views = digits.read_at(pyramid, beside)
    return {v.value for v in views if not v.one_digit and v.confidence > LIKELY} - {number.value}


def printed_family(reading: Reading) -> tuple[int, int, int] | None:
    """Return the card's family, if it was read well enough to teach the catalog."""
    group, members = reading.group, reading.members
    if not group or len(group.values) != 3 or len(group.line.values) != len(members):
        return None
    first, second, third = sorted(group.values)
    if any(member.inferred for member in members):  # The catalog cannot confirm itself.
        return None
    if group.listed:
        return (first, second, third) if all(m.confidence > LIKELY for m in members) else None
    # A number that stands off from the two others may be a score.
    gaps = [abs(b - a) for a, b in zip(group.line.places, group.line.places[1:], strict=False)]
    orderly = group.line.rising and within(gaps[0], gaps[-1], 1.5)
    legible = median(member.pose.height for member in members) > _LEGIBLE_PIXELS
    if not (orderly and legible) or len(members) < len(reading.find.design.family):
        return None
    if any(m.one_digit and _is_part_of_a_member(m.value, group, reading.catalog) for m in members):
        return None
    if _may_have_covered_tens(group, reading.catalog):
        return None
    poses = [[m.pose.shifted(0, scale) for scale in (0.92, 1, 0.82, 1.14)] for m in members]
    for member, views in zip(members, digits.read_lists(reading.pyramid, poses), strict=True):
        close = [member, *views[:2]]
        if (
            any(view.value != member.value for view in views)
            or fmean(view.clarity for view in close) < _NEW_MEMBER[0]
            or fmean(view.confidence for view in close) < _NEW_MEMBER[1]
            or _wholes(reading.pyramid, member)
        ):
            return None
    return first, second, third


def _may_be_partly_hidden(reading: Reading) -> bool:
    """Return True if the number may be what another card, or the photo's edge, leaves of one."""
    number, pyramid, group = reading.number, reading.pyramid, reading.group
    if not pyramid.holds(number.pose.centre, 0.7 * number.pose.height):
        return True
    # A card of the same colour may hide a digit and leave the banner whole.
    longer = any(str(number.value) in str(v) for v in reading.family_values() - {number.value})
    in_full_view = (reading.bare or 0) >= _BARE and not longer
    if in_full_view or any(each and each.confidence > LIKELY for each in reading.repeats):
        return False
    whole_family = len(reading.members) >= len(reading.find.design.family)
    if not (group and reading.backed and (whole_family or not number.one_digit)):
        # What is left of "55 56 57" may pass for two of "4 5 6".
        look = reading.find.design.look
        most = _MOULDED if look and look.is_plain and not reading.find.design.family else _PLAIN
        bare_sides = not longer and _is_plain_beside(pyramid, number.pose, {-1, 1}, most)
        return (number.one_digit and not bare_sides) or _last_digit_may_be_cut(number, pyramid)
    kin = group.line.values - {number.value}
    same_tens = len(kin) < 2 or any(value // 10 == number.value // 10 for value in kin)
    if group.repeats_number and same_tens and _last_digit_may_be_cut(number, pyramid):
        return True
    if not number.one_digit:
        return False
    # A card that lay over a whole column of tens would hide an edge too.
    all_in_sight = reading.find.outlined and len(reading.find.design.numbers) > 1
    lost_tens = not all_in_sight and _has_an_edge_for_tens(group.line, pyramid)
    return lost_tens or _may_have_lost_a_digit(group, pyramid, reading.catalog)


def _may_have_lost_a_digit(group: Group, pyramid: Pyramid, catalog: Catalog) -> bool:
    """Return True if a single digit that its family bears out may still be half of a number."""
    digit = group.number.value
    # 49 may read as 4 above "4 49 59".
    sides = {1 for value in group.values if value > 9 and value // 10 == digit}
    sides |= {-1 for value in group.values if value > 9 and value % 10 == digit}
    if not _is_plain_beside(pyramid, group.number.pose, sides):
        return True
    # One cover may turn 25 above "25 26 27" into 5 above "5 26 27".
    return _is_part_of_a_member(digit, group, catalog)


def _is_part_of_a_member(digit: int, group: Group, catalog: Catalog) -> bool:
    """Return True if a longer number with this digit would make the group a listed family."""
    wholes = [value for value in CARDS if str(digit) in str(value) and value not in group.values]
    return any(catalog.is_family((group.values - {digit}) | {whole}) for whole in wholes)


def _may_have_covered_tens(group: Group, catalog: Catalog) -> bool:
    """Return True if the group is its listed family but for the tens: 37 38 39 as 7 8 39."""
    listed = family_of(group.number.value, catalog)
    return sorted(value % 10 for value in group.values) == sorted(value % 10 for value in listed)


def _has_an_edge_for_tens(line: Line, pyramid: Pyramid) -> bool:
    """Return True if an edge runs down beside a column, and may have turned 34, 35 into 4, 5."""
    column, span = line.pose, line.span
    if span.imag <= span.real:
        return False
    length = 1j * (span.imag + 1.6)
    tens = _patch(pyramid, column, -0.4, 0.8 + length)
    # The edge may slant a little, so each row counts with its sharpest step.
    sharpest = np.abs(tens[:, 2:] - tens[:, :-2]).max(axis=1)
    contrast = np.ptp(_patch(pyramid, column, 0, 0.6 + length))
    return bool(np.percentile(sharpest, 15) > _A_LONG_EDGE * contrast)


def _patch(pyramid: Pyramid, pose: Pose, middle: complex, span: complex) -> Floats:
    return pyramid.patch(pose.shifted(middle), span, 20).astype(np.float32)


def _contrast(pyramid: Pyramid, pose: Pose, middle: complex = 0) -> float:
    return max(1, float(np.ptp(_patch(pyramid, pose, middle, 0.6 + 1j))))


def _last_digit_may_be_cut(number: Number, pyramid: Pyramid) -> bool:
    """Return True if an edge runs through the last digit: what is left of a 0 reads as a 1."""
    if number.value % 10 != 1 and number.confidence > 0.98:
        return False
    units, steps = 0 if number.one_digit else 0.33, []
    for side in (-0.85j, -0.65j, 0.65j, 0.85j):  # strips just clear of the digits and their blur
        # The mean of the strip's rows: in one alone, a JPEG's ripples pass for an edge.
        levels = _patch(pyramid, number.pose, units + side, 0.85 + 0.1j).mean(axis=0)
        steps.append(float(np.abs(levels[3:] - levels[:-3]).max()))
    return min(steps) > _AN_EDGE * _contrast(pyramid, number.pose, units)


def _is_plain_beside(pyramid: Pyramid, digit: Pose, sides: set[int], most: float = _PLAIN) -> bool:
    """Return True if plain ground runs on to the left (-1) or the right (1) of a single digit.

    Whatever hid a second digit there would show an edge, or a shade of its own.
    """
    # Where a second digit would stand, and the ground above and below it.
    areas = (0.62, 0.25 + 0.8j), (0.22 + 0.63j, 0.65 + 0.05j), (0.22 - 0.63j, 0.65 + 0.05j)
    for side in sides:
        ground = [_patch(pyramid, digit, side * middle, span).ravel() for middle, span in areas]
        if np.ptp(np.concatenate(ground)) > most * _contrast(pyramid, digit):
            return False
    return True

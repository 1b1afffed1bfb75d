"""Decides where to look, and how closely. Spotting costs by the pixel, so it starts coarse."""

import math
from statistics import median, mode

from collection.scanner.digits import Number, read_either_way, read_upright
from collection.scanner.grouping import (
    CREDIBLE,
    FARTHEST,
    Candidate,
    Grouping,
    IsFamily,
    Line,
    group,
    is_card_number,
    leftovers,
    lines,
    same_stride,
)
from collection.scanner.spotting import (
    Pose,
    Pyramid,
    Spot,
    Window,
    confirm,
    spot,
    window_over,
    within,
)

# The whole photo is looked at with about this many pixels: always, and if its print is small.
_COARSE_PIXELS = (960 * 720, 420 * 315, 184 * 138, 80 * 60)
_FINEST_PIXELS = 2000 * 1500
# Digit heights in the spotter's pixels: the least that it finds reliably, and two that suit it.
_LEGIBLE = 8
_CLOSE_LOOKS = (11, 14)
# The spotter's heat: worth following up where a number is expected, and anywhere; plain enough
# to need no confirming.
_FAINT, _NOTICEABLE, _PLAIN = 0.1, 0.25, 0.45
_CLEAR = 0.9
_FIRST_READ = 28
_MOST_PROBES = 4
_MOST_SECOND_LOOKS = 80
_MOST_IN_A_LOOK = 6

# Where numbers should be, how tall and which way up; and how many heights to look around.
Expected = tuple[Pose, complex]


class Search:
    """The numbers found so far in one photo, and the cards that they make."""

    def __init__(self, pyramid: Pyramid, is_family: IsFamily) -> None:
        self.pyramid = pyramid
        self.numbers: list[Number] = []
        self.groupings: list[Grouping] = []
        self._is_family = is_family
        self._read_spots: set[Spot] = set()
        self._looked_at: dict[int, list[Pose]] = {pixels: [] for pixels in _CLOSE_LOOKS}

    def run(self) -> None:
        steps = [self._step_for(pixels) for pixels in _COARSE_PIXELS]
        spots = self._spot([self.pyramid.whole(step) for step in steps])
        legible = [each for each in spots if each.pixels >= _LEGIBLE and each.heat > _NOTICEABLE]
        self._read(legible[:_FIRST_READ])
        self._complete_cards(_CLOSE_LOOKS[0])
        if not self._has_layout():
            self._read(legible)
        self._find_layout(steps[0] / 2.2)
        self._read_the_rest(spots)
        finer = self._finer_step()
        if finer < steps[0] / 1.15:
            self._read_the_rest(self._spot([self.pyramid.whole(finer)]))
        self._complete_cards(_CLOSE_LOOKS[1])

    def models(self) -> list[Candidate]:
        """The cards that have the photo's commonest layout."""
        credible = [
            grouping
            for grouping in self.groupings
            if grouping.card.confidence > CREDIBLE
            and (grouping.support or grouping.card.line.regular)
        ]
        most = max((grouping.support for grouping in credible), default=0)
        cards = [grouping.card for grouping in credible if 2 * grouping.support >= most]
        members = mode([len(card.line.members) for card in cards] or [0])
        return [card for card in cards if len(card.line.members) == members]

    def unexplained(self) -> list[Number]:
        return [n for n in leftovers(self.numbers, self.models()) if is_card_number(n)]

    def _has_layout(self) -> bool:
        return any(g.support and g.card.confidence > CREDIBLE for g in self.groupings)

    def _step_for(self, pixels: int) -> float:
        return max(math.sqrt(self.pyramid.width * self.pyramid.height / pixels), 0.7)

    def _finer_step(self) -> float:
        """Fine enough for the heads. Their families are then found by second looks."""
        heights = [card.head.pose.height for card in self.models()]
        return max(median(heights or [0]) / _LEGIBLE, self._step_for(_FINEST_PIXELS))

    def _spot(self, windows: list[Window]) -> list[Spot]:
        spots = [each for window in windows for each in spot(self.pyramid, window, _FAINT)]
        return sorted(spots, key=lambda each: -each.heat)

    def _read_the_rest(self, spots: list[Spot]) -> None:
        """Once the layout is known, faint spots matter only if they could be heads."""
        if self._has_layout():
            height = median(card.head.pose.height for card in self.models())
            like_heads = [each for each in spots if within(each.pose.height, height, 1.35)]
            plain = [each for each in spots if each.heat > _PLAIN and each.pixels >= _LEGIBLE]
            self._read(plain + [s for s in like_heads if s.heat > 1.5 * _FAINT], 2 * _FAINT)
        else:
            self._read([each for each in spots if each.heat > _NOTICEABLE])
        self._complete_cards(_CLOSE_LOOKS[0])

    def _read(self, spots: list[Spot], least_heat: float = _NOTICEABLE) -> None:
        unread = set(self._fresh([each.pose for each in spots if each not in self._read_spots]))
        spots = [each for each in dict.fromkeys(spots) if each.pose in unread]
        plain = [each for each in spots if each.heat > _PLAIN and each.pixels > 1.2 * _LEGIBLE]
        unsure = [each for each in spots if each not in plain]
        confirmed = dict(zip(unsure, confirm(self.pyramid, [s.pose for s in unsure]), strict=True))
        passed = [each for each in unsure if confirmed[each].heat > least_heat]
        self._read_spots.update(
            plain, passed, (s for s in unsure if confirmed[s].heat < 2 * _FAINT)
        )
        fresh = self._fresh([each.pose for each in (*plain, *map(confirmed.get, passed))])
        if fresh:
            # A few numbers tell which way up to try the rest first.
            self._keep(read_either_way(self.pyramid, fresh[:4]))
            forward = sum(number.pose.forward * number.upright for number in self.numbers)
            self._keep(read_either_way(self.pyramid, [pose.facing(forward) for pose in fresh[4:]]))
            self._regroup()

    def _look_closely(self, expected: list[Expected], pixels: int) -> None:
        spots, looked_at = [], self._looked_at[pixels]
        for pose, span in expected[:_MOST_SECOND_LOOKS]:
            if self.pyramid.holds(pose.centre) and not any(map(pose.coincides, looked_at)):
                looked_at.append(pose)
                found = self._spot([window_over(pose, span, pose.height / pixels)])
                least = _NOTICEABLE if pixels == _CLOSE_LOOKS[0] else _FAINT
                alike = [s.pose for s in found if s.heat > least and pose.as_tall(s.pose, 1.6)]
                spots += [
                    Pose(each.centre, each.height, pose.angle) for each in alike[:_MOST_IN_A_LOOK]
                ]
        if fresh := self._fresh(spots, oriented=True):
            self._keep(read_upright(self.pyramid, fresh))
            self._regroup()

    def _regroup(self) -> None:
        models = self.models()
        settled = [
            grouping.card
            for grouping in self.groupings
            if grouping.support >= 3
            and grouping.card in models
            and all(number.confidence > _CLEAR for number in grouping.card.numbers)
        ]
        self.groupings = group(self.numbers, self._is_family, settled)

    def _fresh(self, spots: list[Pose], oriented: bool = False) -> list[Pose]:
        """Leaves out repeats, and what has been read clearly."""
        known = [number.pose for number in self.numbers if number.confidence > _CLEAR]
        first = len(known)
        for pose in spots:
            same = filter(pose.coincides, known)
            if not any(not oriented or pose.parallel(other) for other in same):
                known.append(pose)
        return known[first:]

    def _keep(self, found: list[Number]) -> None:
        """Of two readings of the same ink, the same way up, the more confident stays."""
        for number in found:
            rivals = [
                other
                for other in self.numbers
                if number.pose.coincides(other.pose)
                and math.cos(number.pose.angle - other.pose.angle) > 0
            ]
            if all(number.confidence > rival.confidence for rival in rivals):
                self.numbers = [other for other in self.numbers if other not in rivals] + [number]

    def _find_layout(self, step: float) -> None:
        """Look at everything under a few large numbers, whose families may be too small to see."""
        self._complete_cards(_CLOSE_LOOKS[0])
        clear = [n for n in self.unexplained() if n.confidence > _CLEAR and not n.after_slash]
        clear.sort(key=lambda number: -number.pose.height * number.upright**4 * _rarity(number))
        heads = clear[:_MOST_PROBES]
        for head in heads:
            if not self._has_layout() and head in self.unexplained():
                self._look_closely(_just_under(head.pose), _CLOSE_LOOKS[1])
                self._complete_cards(_CLOSE_LOOKS[0])
        for head in heads:
            if not self._has_layout() and head in self.unexplained():
                spots = self._spot([_far_under(head.pose, max(step, head.pose.height / 48))])
                self._read([each for each in spots if each.heat > _NOTICEABLE])
                self._complete_cards(_CLOSE_LOOKS[0])

    def _complete_cards(self, pixels: int) -> None:
        """Look where the rest of a card would be, if stray numbers were part of one."""
        if not (models := self.models()):
            return
        heads = [n for n in self.unexplained() if not n.after_slash and n.confidence > 0.6]
        families = [part for n in heads for part in _family_under(n.pose, nearest(models, n))]
        self._look_closely(families, pixels)
        cards = [
            part
            for line in lines(self.unexplained())
            for part in _card_around(line, nearest(models, line.members[0]))
        ]
        self._look_closely(cards, pixels)


def nearest(cards: list[Candidate], number: Number) -> Candidate:
    return min(cards, key=lambda card: abs(card.head.pose.centre - number.pose.centre))


def _rarity(number: Number) -> float:
    """Artwork is full of things like a 1 or a 7."""
    return 1 if number.value > 9 else 0.4


def _just_under(head: Pose) -> list[Expected]:
    """For print much smaller than the head, and a little smaller."""
    units = [(ratio, Pose(head.centre, head.height / ratio, head.angle)) for ratio in (3.2, 1.6)]
    return [
        (Pose(unit.point(-1 + (ratio / 2 + 3) * 1j), unit.height, unit.angle), 17 + 8j)
        for ratio, unit in units
    ]


def _far_under(head: Pose, step: float) -> Window:
    unit = Pose(head.centre, _LEGIBLE * step, head.angle)
    middle = Pose(unit.point(0.55j * FARTHEST.imag), unit.height, unit.angle)
    return window_over(middle, 36 + 1.1j * FARTHEST.imag, step)


def _slack(model: Candidate) -> complex:
    return (5 + 3.5j) + (0.3 + 0.2j) * abs(model.offset)


def _family_under(head: Pose, model: Candidate) -> list[Expected]:
    if not head.as_tall(model.head.pose, 1.3):
        return []
    unit = Pose(head.centre, head.height / model.ratio, head.angle)
    family = Pose(unit.point(model.offset), unit.height, unit.angle)
    return [(family, model.line.span + _slack(model))]


def _card_around(line: Line, model: Candidate) -> list[Expected]:
    pose = line.pose
    if not (pose.as_tall(model.line.pose, 1.3) and same_stride(line.stride, model.line.stride)):
        return []
    head = Pose(pose.point(-model.offset), pose.height * model.ratio, pose.angle)
    return [
        (pose, 1.5 * model.line.span + 4 + 3j),
        (head, (model.line.span + _slack(model)) / model.ratio + 2 + 1.5j),
    ]

"""Decides where to look, and how closely. Spotting costs by the pixel, so it starts coarse."""

import math
from statistics import median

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
)
from collection.scanner.spotting import Pose, Pyramid, Window, spot, window_over

# The whole photo is looked at with about this many pixels: always, and if its print is small.
_COARSE_PIXELS = (960 * 720, 420 * 315, 184 * 138, 80 * 60)
_FINEST_PIXELS = 2000 * 1500
# Digit heights in the spotter's pixels: the least that it finds reliably, and two that suit it.
_LEGIBLE = 8.5
_CLOSE_LOOKS = (11, 14)
# The spotter's least chance for a place to be read: anywhere, and where a number is expected.
_HEAT_ANYWHERE, _HEAT_EXPECTED = 0.3, 0.15
_MOST_PROBES = 4
_MOST_SECOND_LOOKS = 80

# Where numbers should be, how tall and which way up; and how many heights to look around.
Expected = tuple[Pose, complex]


class Search:
    """The numbers found so far in one photo, and the cards that they make."""

    def __init__(self, pyramid: Pyramid, is_family: IsFamily) -> None:
        self.pyramid = pyramid
        self.numbers: list[Number] = []
        self.groupings: list[Grouping] = []
        self._is_family = is_family
        self._looked_at: dict[int, list[Pose]] = {pixels: [] for pixels in _CLOSE_LOOKS}

    def run(self) -> None:
        steps = [self._step_for(pixels) for pixels in _COARSE_PIXELS]
        self._look([self.pyramid.whole(step) for step in steps])
        if not self._has_layout():
            self._look(self._probes(steps[0] / 2.2))
        self._complete_cards(_CLOSE_LOOKS[0])
        finer = self._finer_step()
        if finer < steps[0] / 1.15:
            self._look([self.pyramid.whole(finer)])
            self._complete_cards(_CLOSE_LOOKS[0])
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
        return [grouping.card for grouping in credible if 2 * grouping.support >= most]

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

    def _look(self, windows: list[Window]) -> None:
        spots = [pose for window in windows for pose in spot(self.pyramid, window, _HEAT_ANYWHERE)]
        fresh = self._fresh(spots)
        if fresh:
            # A few numbers tell which way up to try the rest first.
            self._keep(read_either_way(self.pyramid, fresh[:8]))
            forward = sum(number.pose.forward * number.upright for number in self.numbers)
            self._keep(read_either_way(self.pyramid, [pose.facing(forward) for pose in fresh[8:]]))
            self.groupings = group(self.numbers, self._is_family)

    def _look_closely(self, expected: list[Expected], pixels: int) -> None:
        spots, looked_at = [], self._looked_at[pixels]
        for pose, span in expected[:_MOST_SECOND_LOOKS]:
            if self.pyramid.holds(pose.centre) and not any(map(pose.coincides, looked_at)):
                looked_at.append(pose)
                window = window_over(pose, span, pose.height / pixels)
                found = [s.facing(pose.forward) for s in spot(self.pyramid, window, _HEAT_EXPECTED)]
                spots += [each for each in found if pose.as_tall(each, 1.6) and pose.parallel(each)]
        fresh = self._fresh(spots)
        if fresh:
            self._keep(read_upright(self.pyramid, fresh))
            self.groupings = group(self.numbers, self._is_family)

    def _fresh(self, spots: list[Pose]) -> list[Pose]:
        known = [number.pose for number in self.numbers if number.confidence > 0.9]
        fresh: list[Pose] = []
        for pose in spots:
            if not any(map(pose.coincides, known + fresh)):
                fresh.append(pose)
        return fresh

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

    def _probes(self, step: float) -> list[Window]:
        """Everything under a few large numbers, in case their families were too small to see."""
        clear = [number for number in self.unexplained() if number.confidence > 0.9]
        clear.sort(key=lambda number: -number.pose.height * number.upright**4 * _rarity(number))
        windows = []
        for head in clear[:_MOST_PROBES]:
            unit = Pose(head.pose.centre, _LEGIBLE * step, head.pose.angle)
            middle = Pose(unit.point(FARTHEST.imag * 0.55j), unit.height, unit.angle)
            windows.append(window_over(middle, 40 + 1.15j * FARTHEST.imag, max(step, 0.7)))
        return windows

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
    if not (pose.as_tall(model.line.pose, 1.3) and line.resembles(model.line)):
        return []
    head = Pose(pose.point(-model.offset), pose.height * model.ratio, pose.angle)
    return [
        (pose, 1.5 * model.line.span + 4 + 3j),
        (head, (model.line.span + _slack(model)) / model.ratio + 2 + 1.5j),
    ]

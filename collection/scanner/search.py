"""Decides where to look, and how closely. Spotting costs by the pixel, so it starts coarse."""

import math
from statistics import median

from collection.scanner.digits import Number, read_either_way
from collection.scanner.grouping import (
    FARTHEST,
    Candidate,
    Grouping,
    IsFamily,
    group,
    is_card_number,
    leftovers,
    within,
)
from collection.scanner.spotting import Pose, Pyramid, Window, spot, window_over

# The whole photo is looked at with about this many pixels: always, and if its print is small.
_COARSE_PIXELS = (960 * 720, 320 * 240, 112 * 84)
_FINEST_PIXELS = 2000 * 1500
# Digit heights in the spotter's pixels: the least that it finds reliably, and its best.
_LEGIBLE, _COMFORTABLE = 8, 11
_MOST_PROBES = 4
_MOST_SECOND_LOOKS = 80


class Search:
    """The numbers found so far in one photo, and the cards that they make."""

    def __init__(self, pyramid: Pyramid, is_family: IsFamily) -> None:
        self.pyramid = pyramid
        self.numbers: list[Number] = []
        self.groupings: list[Grouping] = []
        self._is_family = is_family
        self._looked_at: list[Pose] = []

    def run(self) -> None:
        steps = [self._step_for(pixels) for pixels in _COARSE_PIXELS]
        self._look([self.pyramid.whole(step) for step in steps])
        if not self._has_layout():
            self._look(self._probes(steps[0] / 2.2))
        self._look(self._second_looks())
        finer = self._finer_step()
        if finer < steps[0] / 1.15:
            self._look([self.pyramid.whole(finer)])
        self._look(self._second_looks())

    def models(self) -> list[Candidate]:
        """The cards that have the photo's commonest layout."""
        credible = [g for g in self.groupings if g.support or g.card.line.regular]
        most = max((grouping.support for grouping in credible), default=0)
        return [grouping.card for grouping in credible if 2 * grouping.support >= most]

    def unexplained(self) -> list[Number]:
        return [n for n in leftovers(self.numbers, self.models()) if is_card_number(n)]

    def _has_layout(self) -> bool:
        return any(grouping.support for grouping in self.groupings)

    def _step_for(self, pixels: int) -> float:
        return max(math.sqrt(self.pyramid.width * self.pyramid.height / pixels), 0.7)

    def _finer_step(self) -> float:
        """Fine enough for the heads. Their families are then found by second looks."""
        heights = [card.head.pose.height for card in self.models()]
        return max(median(heights or [0]) / _LEGIBLE, self._step_for(_FINEST_PIXELS))

    def _look(self, windows: list[Window]) -> None:
        known = [number.pose for number in self.numbers if number.confidence > 0.9]
        fresh: list[Pose] = []
        for window in windows:
            for pose in spot(self.pyramid, window):
                if not any(pose.coincides(other) for other in (*known, *fresh)):
                    fresh.append(pose)
        if fresh:
            # A few numbers tell which way up to try the rest first.
            self._keep(read_either_way(self.pyramid, fresh[:8]))
            up = sum(number.pose.forward * number.confidence for number in self.numbers)
            rest = [p if (up / p.forward).real >= 0 else p.turned() for p in fresh[8:]]
            self._keep(read_either_way(self.pyramid, rest))
            self.groupings = group(self.numbers, self._is_family)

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

    def _second_looks(self) -> list[Window]:
        """Where the rest of a card would be, if a stray number belonged to one like the others."""
        models = self.models()
        strays = [number for number in self.unexplained() if number.confidence > 0.5 and models]
        wanted = []
        for number in sorted(strays, key=lambda number: -number.confidence):
            wanted += _missing_parts(number.pose, nearest(models, number))
        windows: list[Window] = []
        for pose, span in wanted:
            seen = any(_near(pose, other) for other in self._looked_at)
            if not seen and self.pyramid.holds(pose.centre) and len(windows) < _MOST_SECOND_LOOKS:
                self._looked_at.append(pose)
                windows.append(window_over(pose, span, pose.height / _COMFORTABLE))
        return windows


def nearest(cards: list[Candidate], number: Number) -> Candidate:
    return min(cards, key=lambda card: abs(card.head.pose.centre - number.pose.centre))


def _rarity(number: Number) -> float:
    """Artwork is full of things like a 1 or a 7."""
    return 1 if number.value > 9 else 0.4


def _near(one: Pose, other: Pose) -> bool:
    return abs(one.locate(other.centre)) < 1 and within(one.height, other.height, 1.3)


def _missing_parts(stray: Pose, model: Candidate) -> list[tuple[Pose, complex]]:
    """Poses to look at, each with the span to cover."""
    line, slack = model.line, (4.5 + 3.5j) + (0.3 + 0.2j) * abs(model.offset)
    parts = []
    if within(stray.height, model.head.pose.height, 1.3):
        unit = Pose(stray.centre, stray.height / model.ratio, stray.angle)
        parts.append((Pose(unit.point(model.offset), unit.height, unit.angle), line.span + slack))
    if within(stray.height, line.pose.height, 1.3):
        parts.append((stray, 2 * line.span + 4 + 3j))
        head = Pose(stray.point(-model.offset), stray.height * model.ratio, stray.angle)
        parts.append((head, (line.span + slack) / model.ratio + 2 + 1.5j))
    return parts

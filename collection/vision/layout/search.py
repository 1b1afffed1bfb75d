"""Decides where to look, and how closely.

Spotting costs by the pixel and reading by the crop. So the whole photo is seen only finely enough
for the cards' own numbers, and the first cards found say where the others' families are.
"""

import cmath
import math

from collection.vision.digits.reader import CLEAR, LIKELY, read_either_way, read_upright
from collection.vision.digits.spotter import Pose, Spot, Window, confirm, spot, window_over, within
from collection.vision.layout.combing import comb
from collection.vision.layout.expectations import (
    Expected,
    card_around,
    family_under,
    far_under,
    just_under,
    members_under,
)
from collection.vision.layout.findings import Findings, nearest
from collection.vision.layout.grouping import lines
from collection.vision.outlines import quads
from collection.vision.outlines.quads import Quad

# The whole photo is looked at with about this many pixels: always, and if its print is small.
_COARSE_PIXELS = (960 * 720, 420 * 315, 184 * 138, 80 * 60)
_FINEST_PIXELS = 2000 * 1500
# A card is looked at with this many pixels along it: for print of 2 mm, and for larger print.
_CARD_PIXELS = (448, 200, 90)
_EVERY_SIZE = (640, 448, 300, 200, 135, 90, 60, 40)
_BEYOND_OUTLINE = 1.05
# Heights of a number, as shares of its card's length.
_GIANT_NUMBERS = (0.2, 0.26, 0.33, 0.42)
# The least digit height that the spotter finds reliably, in its own pixels.
_LEGIBLE = 8
# The spotter's heat: worth following up where a number is expected; worth it anywhere; and plain
# enough to need no confirming.
_FAINT, _NOTICEABLE, _PLAIN = 0.1, 0.25, 0.45
# Close looks: the height to which digits are enlarged, and the least heat.
_FIRST_LOOK, _LAST_LOOK = (11, _NOTICEABLE), (14, _FAINT)
_FIRST_READ = 28
_MOST_PROBES = 4
_MOST_RETRIES = 12
_MOST_LOOKS = 80
_MOST_GUESSES = 120
_MOST_IN_A_LOOK = 6


class Search:
    def __init__(self, findings: Findings) -> None:
        self._done: list[Quad] = []
        self._findings = findings
        self._pyramid = findings.pyramid
        self._confirmed: dict[Spot, Spot] = {}
        self._tried: set[Pose] = set()
        self._looked_at: dict[int, list[Pose]] = {_FIRST_LOOK[0]: [], _LAST_LOOK[0]: []}

    def look_inside(self, outline: Quad, *, thoroughly: bool = False) -> None:
        """Read one card from end to end, enlarged enough for the smallest print."""
        wide, tall = quads.size(outline)
        middle, along = complex(*outline.mean(axis=0)), complex(*quads.edges(outline)[0])
        card, span = Pose(middle, 1, cmath.phase(along)), complex(wide, tall) * _BEYOND_OUTLINE
        lengths, heat = (_EVERY_SIZE, _FAINT) if thoroughly else (_CARD_PIXELS, _NOTICEABLE)
        windows = [window_over(card, span, max(wide, tall) / pixels) for pixels in lengths]
        self._read(self._spot(windows), heat)
        self._complete_cards(*_FIRST_LOOK)
        if thoroughly:
            self._read_the_middle(card, max(wide, tall))

    def _read_the_middle(self, card: Pose, length: float) -> None:
        """Read a number that fills the middle of its card, which the spotter overlooks."""
        poses = [
            Pose(card.point(shift * share * length), share * length, card.angle + turn)
            for share in _GIANT_NUMBERS
            for shift in (0, 0.3, -0.3, 0.3j, -0.3j)
            for turn in (0, math.pi / 2)
        ]
        self._findings.add(read_either_way(self._pyramid, poses))

    def look_everywhere(self, done: list[Quad]) -> None:
        """Search the whole photo, but for the cards that are `done`."""
        self._done = done
        steps = [self._step_for(pixels) for pixels in _COARSE_PIXELS]
        spots = self._spot([self._pyramid.whole(step) for step in steps])
        legible = [each for each in spots if each.pixels >= _LEGIBLE]
        for some in (legible[:_FIRST_READ], legible):
            if not self._findings.has_layout:
                self._read(some, _NOTICEABLE)
                self._complete_cards(*_FIRST_LOOK)
        self._probe(steps[0] / 2.2)
        self._read_the_rest(spots)
        finer = max(self._findings.head_height / _LEGIBLE, self._step_for(_FINEST_PIXELS))
        if not self._findings.has_firm_layout:
            finer = self._step_for(_FINEST_PIXELS)
        if finer < steps[0] / 1.15:
            small = self._spot([self._pyramid.whole(finer)])
            self._read_the_rest(small)
            spots += small
        self._retry_heads(spots)
        self._complete_cards(*_LAST_LOOK)
        self._read_missing_members()
        if not self._findings.models and not done:
            comb(self._findings)

    def _step_for(self, pixels: int) -> float:
        return max(math.sqrt(self._pyramid.width * self._pyramid.height / pixels), 0.7)

    def _spot(self, windows: list[Window]) -> list[Spot]:
        spots = [each for window in windows for each in spot(self._pyramid, window, _FAINT)]
        return sorted(outside(spots, self._done), key=lambda each: -each.heat)

    def _probe(self, step: float) -> None:
        """Look under a few large numbers, whose families may have been too small to see."""
        findings = self._findings
        heads = findings.prominent_strays[:_MOST_PROBES]
        for head in heads:
            if not findings.has_firm_layout and head in findings.strays:
                self._look_closely(just_under(head.pose), *_LAST_LOOK)
                self._complete_cards(*_FIRST_LOOK)
        for head in heads:
            if not findings.has_firm_layout and head in findings.strays:
                pose, span = far_under(head.pose, max(_LEGIBLE * step, head.pose.height / 6))
                self._read(
                    self._spot([window_over(pose, span, pose.height / _LEGIBLE)]), _NOTICEABLE
                )
                self._complete_cards(*_FIRST_LOOK)

    def _read_the_rest(self, spots: list[Spot]) -> None:
        """Read the other spots. Once the layout is known, a faint one matters only as a head."""
        if self._findings.has_firm_layout:
            height = self._findings.head_height
            worthwhile = [
                each
                for each in spots
                if within(each.pose.height, height, 1.35)
                or (each.heat > _PLAIN and each.pixels >= _LEGIBLE)
            ]
            self._read(worthwhile, 0.7 * _NOTICEABLE)
        else:
            self._read(spots, _NOTICEABLE)
        self._complete_cards(*_FIRST_LOOK)

    def _retry_heads(self, spots: list[Spot]) -> None:
        """Read again at the size and angle of the nearest card, in case the spotter's were off."""
        findings = self._findings
        if not findings.has_layout:
            return
        poses = []
        for pose in (each.pose for each in spots if each.heat > 1.5 * _NOTICEABLE):
            like = nearest(findings.models, pose).head.pose
            if pose.as_tall(like, 1.5) and abs(like.locate(pose.centre)) > 4:
                poses.append(Pose(pose.centre, like.height, pose.angle))
        known = [number.pose for number in findings.numbers if number.confidence > 0.99]
        retries = []
        for pose in [pose for pose in poses if not any(map(pose.coincides, known))][:_MOST_RETRIES]:
            angle = nearest(findings.models, pose).head.pose.angle
            across = pose.angle + math.pi / 2
            retries += [Pose(pose.centre, pose.height, each) for each in (angle, across)]
        findings.add(read_either_way(self._pyramid, retries))

    def _read_missing_members(self) -> None:
        """Read where members should be: the spotter overlooks some single digits and thin print."""
        findings = self._findings
        if not findings.has_layout:
            return
        heads = [n.pose for n in findings.strays if n.confidence > CLEAR and not n.is_total]
        seen = [n.pose for n in findings.strays if n.confidence > LIKELY]
        poses = [
            pose
            for head in heads
            for pose in members_under(head, nearest(findings.models, head), seen)
        ]
        fresh = findings.unread(poses, oriented=True)[:_MOST_GUESSES]
        findings.add(read_upright(self._pyramid, fresh))

    def _read(self, spots: list[Spot], least_heat: float) -> None:
        poses = [each.pose for each in self._confirm(spots, least_heat)]
        fresh = self._findings.unread([pose for pose in poses if pose not in self._tried])
        self._tried.update(poses)
        # A few numbers tell which way up to try the rest first.
        first = read_either_way(self._pyramid, fresh[:4])
        forward = sum(n.pose.forward * n.upright for n in first + self._findings.numbers)
        rest = read_either_way(self._pyramid, [pose.facing(forward) for pose in fresh[4:]])
        self._findings.add(first + rest)

    def _confirm(self, spots: list[Spot], least_heat: float) -> list[Spot]:
        by_pose = {each.pose: each for each in spots if each.heat > least_heat}
        unread = [by_pose[pose] for pose in self._findings.unread(list(by_pose))]
        unsure = [
            each
            for each in unread
            if each not in self._confirmed and (each.heat < _PLAIN or each.pixels < 1.2 * _LEGIBLE)
        ]
        again = confirm(self._pyramid, [each.pose for each in unsure])
        self._confirmed.update(zip(unsure, again, strict=True))
        best = [self._confirmed.get(each, each) for each in unread]
        return [each for each in best if each.heat > least_heat]

    def _complete_cards(self, pixels: int, least_heat: float) -> None:
        """Look where the rest of a card would be, if stray numbers were part of one."""
        models = self._findings.models
        if not models:
            return
        heads = [n.pose for n in self._findings.strays if not n.is_total and n.confidence > 0.6]
        families = [part for head in heads for part in family_under(head, nearest(models, head))]
        self._look_closely(families, pixels, least_heat)
        strays = lines(self._findings.strays)
        cards = [part for line in strays for part in card_around(line, nearest(models, line.pose))]
        self._look_closely(cards, pixels, least_heat)

    def _look_closely(self, expected: list[Expected], pixels: int, least_heat: float) -> None:
        poses, looked_at = [], self._looked_at[pixels]
        for pose, span in expected[:_MOST_LOOKS]:
            if self._pyramid.holds(pose.centre) and not any(map(pose.coincides, looked_at)):
                looked_at.append(pose)
                window = window_over(pose, span, pose.height / pixels)
                found = [each.pose for each in spot(self._pyramid, window, least_heat)]
                alike = [each for each in found if pose.as_tall(each, 1.6)][:_MOST_IN_A_LOOK]
                poses += [Pose(each.centre, each.height, pose.angle) for each in alike]
        self._findings.add(read_upright(self._pyramid, self._findings.unread(poses, oriented=True)))


def outside(spots: list[Spot], cards: list[Quad]) -> list[Spot]:
    points = ((each, (each.pose.centre.real, each.pose.centre.imag)) for each in spots)
    return [each for each, point in points if not any(quads.holds(card, point) for card in cards)]

"""Search a photo for numbers, with no design to say where they are: the cheapest ways first."""

import cmath
import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from heapq import nlargest
from itertools import compress, product

import numpy as np

from collection.core.cards import CARDS
from collection.core.catalog import Catalog
from collection.vision import digits, geometry
from collection.vision.digits import CLEAR, FAINT, LIKELY, NOTICEABLE, STRONG, Number, Spot
from collection.vision.geometry import Pose, Quad, apart_from, coinciding, within
from collection.vision.groups import FARTHEST, LARGER, Line, lines
from collection.vision.pyramid import Pyramid, Window, window_over

# The most that the reader gives, by chance, to a given two-digit number in illegible print.
_BY_CHANCE = 0.1

# The whole photo is searched with about this many pixels: first, and if its print is small.
_COARSE_PIXELS, _FINEST_PIXELS = (960 * 720, 420 * 315, 184 * 138, 80 * 60), 2000 * 1500
# A card is searched with this many pixels along it, which covers print from 1.5 to 20 mm.
_CARD_PIXELS, _EVERY_SIZE = (448, 200, 90), (640, 448, 300, 200, 135, 90, 60, 40)
# The least digit height that the spotter finds reliably, in its own pixels.
_LEGIBLE = 8
# Limits on the work for one photo.
_FIRST_SPOTS, _MOST_PROBES, _MOST_STRONG_SPOTS, _MOST_WEAK_SPOTS, _MOST_RETRIES = 28, 4, 120, 30, 6
_MOST_GUESSES = 6


class Search:
    """The numbers found so far in one photo, and the ways of finding more."""

    def __init__(self, pyramid: Pyramid, catalog: Catalog) -> None:
        self.numbers: list[Number] = []
        self._pyramid, self._catalog = pyramid, catalog
        self._tried: set[Pose] = set()
        self._everywhere: dict[float, list[Spot]] = {}

    def add(self, found: Sequence[Number]) -> None:
        """Keep these numbers. Of two readings of one print, the same way up, the better stays."""
        # An earlier reading wins a near tie, so that what was worked out from it still holds.
        ranks = {n: n.confidence for n in found} | {n: n.confidence + 0.01 for n in self.numbers}
        numbers = sorted(ranks, key=ranks.__getitem__, reverse=True)
        poses, angles = [n.pose for n in numbers], np.array([n.pose.angle for n in numbers])
        same = coinciding(poses, poses) & (np.cos(angles[:, None] - angles) > 0)
        beaten = np.tril(same, -1).any(axis=1)
        self.numbers = [number for number, lost in zip(numbers, beaten, strict=True) if not lost]

    def look_inside(self, outline: Quad, *, thoroughly: bool = False) -> None:
        """Read one card from end to end, at every size of print."""
        wide, tall = geometry.size(outline)
        middle, top = complex(*outline.mean(axis=0)), complex(*geometry.sides(outline)[0])
        card = Pose(middle, max(wide, tall), cmath.phase(top))
        span = 1.05 * complex(wide, tall) / card.height
        lengths, least = (_EVERY_SIZE, FAINT) if thoroughly else (_CARD_PIXELS, NOTICEABLE)
        self._read(self._spot([window_over(card, span, pixels) for pixels in lengths]), least)
        if thoroughly:  # The spotter overlooks a number that fills the middle of its card.
            giants = [
                card.shifted(shift * share, share).turned(turn)
                for share in (0.2, 0.26, 0.33, 0.42)
                for shift in (0, 0.3, -0.3, 0.3j, -0.3j)
                for turn in (0, math.pi / 2)
            ]
            self.add(digits.read_either_way(self._pyramid, giants))

    def look_everywhere(self) -> Iterator[None]:
        """Search the whole photo, cheapest first. Yield after each step, so as to be stopped."""
        pixels = self._pyramid.width * self._pyramid.height
        *steps, finest = (
            max(math.sqrt(pixels / p), 0.7) for p in (*_COARSE_PIXELS, _FINEST_PIXELS)
        )
        spots = sorted((e for s in steps for e in self.spot_everywhere(s)), key=lambda e: -e.score)
        legible = [each for each in spots if each.pixels >= _LEGIBLE]
        for some in (legible[:_FIRST_SPOTS], legible):
            self._read(some, NOTICEABLE)
            yield
        for number in self._largest():
            for ratio in (3.2, 1.6):
                under = number.pose.shifted((-1 + (ratio / 2 + 4.5) * 1j) / ratio, 1 / ratio)
                self._look_closely(under, 16 + 10j)
            yield
        for number in self._largest():
            ratio = min(6, number.pose.height / (_LEGIBLE * steps[0] / 2.2))
            under = number.pose.shifted(0.55j * FARTHEST.imag / ratio, 1 / ratio)
            window = window_over(under, 36 + 1.1j * FARTHEST.imag, _LEGIBLE)
            self._read(self._spot([window]), NOTICEABLE)
            yield
        self._read(spots, NOTICEABLE)
        yield
        if finest < steps[0] / 1.15:
            self._read(self.spot_everywhere(finest), NOTICEABLE)
            yield
        for line in self._lone_families():
            self._look_above(line)
            yield
        for number in self._largest():
            self._slide_under(number)
            yield

    def spot_everywhere(self, step: float) -> list[Spot]:
        """Return the spots of the whole photo, shrunk by about this factor."""
        step = max(step, math.sqrt(self._pyramid.picture.size / _FINEST_PIXELS))
        step = next((done for done in self._everywhere if within(step, done, 1.2)), step)
        if step not in self._everywhere:
            self._everywhere[step] = digits.spot(
                self._pyramid, self._pyramid.whole(step), NOTICEABLE
            )
        return self._everywhere[step]

    def read_as_tall(self, spots: Sequence[Spot], models: Sequence[Pose]) -> None:
        """Read each spot at the height of the nearest model, and some at other angles too."""
        strong = [each for each in spots if each.score > STRONG][:_MOST_STRONG_SPOTS]
        spots = self._confirmed(
            strong + [e for e in spots if e.score <= STRONG][:_MOST_WEAK_SPOTS], NOTICEABLE
        )
        poses = [replace(each.pose, height=each.pose.nearest(models).height) for each in spots]
        self._read_poses(poses)
        # A badge round a number misleads the spotter about its angle.
        clear = [number.pose for number in self.numbers if number.confidence > CLEAR]
        poses = [pose for pose, each in zip(poses, spots, strict=True) if each.score > STRONG]
        unread = list(compress(poses, apart_from(poses, clear)))[:_MOST_RETRIES]
        self._read_poses([pose.turned(math.pi * at / 6) for pose in unread for at in range(1, 6)])

    def _largest(self) -> list[Number]:
        """Return the numbers that are most likely to be cards' own."""

        def prominence(number: Number) -> float:
            # Artwork is full of things like a 1 or a 7.
            return number.pose.height * number.upright**4 * (1 if number.value > 9 else 0.4)

        clear = [n for n in self.numbers if n.confidence > CLEAR and n.may_be_a_card]
        return sorted(clear, key=prominence, reverse=True)[:_MOST_PROBES]

    def _lone_families(self) -> list[Line]:
        """Return the clear lines whose numbers are all of one family, the fullest first."""
        clear = [n for n in self.numbers if n.confidence > CLEAR and n.value in CARDS]
        found = [
            line
            for line in lines(clear)
            if line.values <= self._kin(line.members[0])
            and (max(line.values) > 9 or len(line.values) == 3)
        ]
        return sorted(found, key=lambda line: -len(line.members))[:_MOST_PROBES]

    def _kin(self, number: Number) -> set[int]:
        family = self._catalog.family_of(number.value)
        return set(family.cards) if family else set()

    def _look_above(self, line: Line) -> None:
        """Look for a family's own card number, which the spotter overlooks in a large badge."""
        kin = self._kin(line.members[0])
        for distance in (2.7, 3.6, 4.5, 5.4):
            read = self._slide(line.pose.shifted(-1j * distance, 2), kin, reach=2)
            if found := [n for n in read if n.value in kin and n.confidence > LIKELY]:
                self.add(found)
                return

    def _spot(self, windows: Sequence[Window]) -> list[Spot]:
        spots = [each for window in windows for each in digits.spot(self._pyramid, window, FAINT)]
        return sorted(spots, key=lambda each: -each.score)

    def _unread(self, spots: Sequence[Spot]) -> list[Spot]:
        """Return the spots, less repeats and those that were tried, or read clearly."""
        known = [number.pose for number in self.numbers if number.confidence > CLEAR]
        spots = list(compress(spots, apart_from([each.pose for each in spots], known)))
        poses = [each.pose for each in spots]
        first = compress(spots, np.tril(coinciding(poses, poses), -1).sum(axis=1) == 0)
        return [each for each in first if each.pose not in self._tried]

    def _confirmed(self, spots: Sequence[Spot], least_score: float) -> list[Spot]:
        """Return the new spots that are worth reading. Weak ones are spotted again first."""
        fresh = self._unread([each for each in spots if each.score > least_score])
        self._tried.update(each.pose for each in fresh)
        strong = [each for each in fresh if each.score > STRONG and each.pixels > _LEGIBLE]
        again = digits.spot_again(self._pyramid, [e.pose for e in fresh if e not in strong])
        return strong + self._unread([each for each in again if each.score > least_score])

    def _read_poses(self, poses: Sequence[Pose]) -> None:
        """Read both ways up. Most numbers of a photo are one way up, so that is tried first."""
        forward = sum(number.pose.forward * number.upright for number in self.numbers)
        poses = [p if (forward / p.forward).real >= 0 else p.turned() for p in poses]
        self.add(digits.read_either_way(self._pyramid, poses))

    def _read(self, spots: Sequence[Spot], least_score: float) -> None:
        self._read_poses([each.pose for each in self._confirmed(spots, least_score)])

    def _look_closely(self, expected: Pose, span: complex) -> None:
        """Read the numbers of about this height and angle, within `span` of this pose."""
        spots = self._spot([window_over(expected, span, 14)])
        alike = [each.pose for each in spots if expected.as_tall(each.pose, 1.6)][:6]
        poses = [Pose(pose.centre, pose.height, expected.angle) for pose in alike]
        self.add(digits.read_upright(self._pyramid, [poses])[0])

    def _slide_under(self, number: Number) -> None:
        """Slide the reader along the lines under a number, to find its family of the catalog.

        The spotter runs small, blurred or tightly set numbers together. The reader still reads
        each one when it is centred on it.
        """
        own, kin = number.pose, self._kin(number)
        rows: list[Pose] = []
        for each in self._spot([window_over(own.shifted(1.7j), 7 + 2.6j, 30)]):
            centre, smaller = each.pose.centre, 6 < each.pose.height < own.height / LARGER
            new = all(abs(row.locate(centre).imag) > 0.5 for row in rows)
            if smaller and new and own.locate(centre).imag > 0.5:
                rows.append(Pose(centre, each.pose.height, own.angle))
        # Along either of the two likeliest rows, or else down a column.
        for start, way in (
            [*((row, 1) for row in rows[:2]), *((row, 1j) for row in rows[:1])] if kin else ()
        ):
            read = self._slide(start, kin, reach=5, way=way)
            in_line = [n for n in read if abs((start.locate(n.pose.centre) / way).imag) < 0.4]
            if members := _family_in_line(number.value, in_line, way, self._catalog):
                self.add(members)
                return

    def _slide(
        self, row: Pose, wanted: Collection[int], reach: int, way: complex = 1
    ) -> list[Number]:
        """Read all along a line, within `reach` heights, and again where a wanted number may be."""
        # The spotter takes a badge for part of the digits, and narrow digits for small ones.
        steps = range(-3 * reach, 3 * reach)
        poses = [row.shifted(way * at / 3, scale) for scale in (1.25, 0.95, 0.7) for at in steps]
        read = digits.read_at(self._pyramid, poses)
        hopeful = [n.pose for n in read if max(map(n.chance_of, wanted)) > _BY_CHANCE / 2]
        return read + digits.read_at(self._pyramid, hopeful)


def _family_in_line(card: int, read: list[Number], way: complex, catalog: Catalog) -> list[Number]:
    """Return numbers that run this way, if together they are this card's family and no other.

    Print that is too small to read one number at a time may still tell one family from the rest.
    """
    families = np.array([sorted(family.cards) for family in catalog.with_made_up_families()])
    own, rank = np.argwhere(families == card)[0]
    for shown in (families, np.delete(families, rank, axis=1)):
        values = shown[own].tolist()
        tries = map(Line, product(*(_likeliest(value, read) for value in values)))
        even = [
            line.members for line in tries if 0.9 < (line.stride / way).real < 4 and line.regular
        ]
        if even:
            members = max(even, key=lambda each: math.prod(map(Number.chance_of, each, values)))
            odds = np.prod([m.chances[shown[:, at]] for at, m in enumerate(members)], axis=0)
            # The letters of a word are always more like one family than like the others.
            has_a_number = max(map(Number.chance_of, members, values)) > LIKELY
            if has_a_number and (chance := float(odds[own] / odds.sum())) > CLEAR:
                return [m.taken_for(v, chance) for m, v in zip(members, values, strict=True)]
    return []


def _likeliest(value: int, read: Sequence[Number]) -> list[Number]:
    """Return the few readings that may be of this value. Any stroke may be a single digit."""
    hopeful = [n for n in read if n.chance_of(value) > (_BY_CHANCE if value > 9 else LIKELY)]
    return nlargest(_MOST_GUESSES, hopeful, key=lambda number: number.chance_of(value))

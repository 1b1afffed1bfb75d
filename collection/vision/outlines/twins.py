"""A card may print its numbers at both ends, as a playing card does. It is still one card."""

import cmath
import math
from itertools import combinations
from statistics import median

from collection.vision.layout.reading import Reading
from collection.vision.outlines import quads
from collection.vision.outlines.quads import Quad

Pair = tuple[Reading, Reading]
# The longest diagonal of a card, in heights of its number, for a photo with no outline.
LONGEST_CARD = 30
# So many pairs, where most numbers are paired, are a design and no chance.
PAIRS_OF_A_DESIGN = 3


def without_twins(
    readings: list[Reading], outlines: list[Quad]
) -> tuple[list[Reading], set[Reading]]:
    """The readings less those that repeat another, and those of which that cannot be told."""
    pairs = _pairs(readings, outlines)
    by_design = len(pairs) >= PAIRS_OF_A_DESIGN and 4 * len(pairs) > len(readings)
    repeats, suspects = set(), set()
    for first, second in pairs:
        held = [sum(quads.holds(each, end.centre) for end in (first, second)) for each in outlines]
        if by_design or 2 in held:
            repeats.add(second)
        elif 1 not in held:
            suspects.add(second)
    return [reading for reading in readings if reading not in repeats], suspects


def _pairs(readings: list[Reading], outlines: list[Quad]) -> list[Pair]:
    """The nearest first, each reading in one pair at most, and the better of the two first."""
    diagonals = [math.hypot(*quads.size(outline)) for outline in outlines]
    best_first = sorted(readings, key=lambda reading: (not reading.sure, not reading.family))
    pairs: list[Pair] = []
    for pair in sorted(filter(_face_each_other, combinations(best_first, 2)), key=_distance):
        reach = 1.3 * median(diagonals) if diagonals else LONGEST_CARD * pair[0].height
        if _distance(pair) < reach and not any(end in other for other in pairs for end in pair):
            pairs.append(pair)
    return pairs


def _distance(pair: Pair) -> float:
    return math.dist(pair[0].centre, pair[1].centre)


def _face_each_other(pair: Pair) -> bool:
    """One number twice, the second upside down and below the first."""
    first, second = pair
    offset = (complex(*second.centre) - complex(*first.centre)) / cmath.rect(1, first.angle)
    opposite = math.cos(first.angle - second.angle) < -0.95
    return first.number == second.number and opposite and offset.imag > 0

"""Could a head be what another card leaves in sight of a different number?

Lengths are in heights of the digits, from the middle of the number.
"""

import numpy as np

from collection.core.cards import CARDS
from collection.vision.digits.inputs import Floats
from collection.vision.digits.reader import Number
from collection.vision.digits.spotter import Pose, Pyramid, Window
from collection.vision.layout.grouping import Candidate, IsFamily

_FLAWLESS = 0.98
# Patches are cut with this many pixels to the height of a digit.
_PIXELS = 20
_DIGIT = 0.6 + 1j
# From the middle of a number of two digits to that of its units.
_TO_UNITS = 0.33
# Strips that run just clear of the digits, and clear of their blur too, above and below.
_STRIPS, _STRIP = (-0.85j, -0.65j, 0.65j, 0.85j), 0.1j
# Where a second digit would stand, and the ground above and below it.
_SECOND_DIGIT, _ITS_GROUND = (0.62 + 0j, 0.25 + 0.8j), (0.22 + 0.63j, 0.65 + 0.05j)
# In shares of the digits' contrast: the most that plain ground varies, the faintest edge, and one
# that runs down a whole column.
_PLAIN, _AN_EDGE, _A_LONG_EDGE = 0.06, 0.08, 0.1
_EDGE_PIXELS = 3


def is_at_the_edge(head: Number, pyramid: Pyramid) -> bool:
    return not pyramid.holds(head.pose.centre, 0.7 * head.pose.height)


def may_be_half_hidden(card: Candidate, pyramid: Pyramid, is_family: IsFamily) -> bool:
    """Whether a head that its family bears out may be one of its kin, partly covered."""
    if _kin_differs_by_units(card) and last_digit_may_be_cut(card.head, pyramid):
        return True
    return card.head.one_digit and (
        _may_be_one_of_its_kin(card, pyramid)
        or _twin_may_be_hidden_too(card, is_family)
        or _column_may_have_lost_its_tens(card, pyramid)
    )


def _patch(pyramid: Pyramid, pose: Pose, middle: complex, span: complex) -> Floats:
    size = (round(span.real * _PIXELS), round(span.imag * _PIXELS))
    window = Window(pose.point(middle), pose.angle, pose.height / _PIXELS, size)
    return pyramid.cut(window).astype(np.float32)


def _contrast(pyramid: Pyramid, pose: Pose, middle: complex = 0) -> float:
    return max(1, float(np.ptp(_patch(pyramid, pose, middle, _DIGIT))))


def _edges_across(pyramid: Pyramid, pose: Pose, middle: float, width: float) -> list[float]:
    """The sharpest step along each strip above the digits and below them."""
    sharpest = []
    for side in _STRIPS:
        # The mean of the strip's rows: in one alone, a JPEG's ripples pass for an edge.
        levels = _patch(pyramid, pose, middle + side, width + _STRIP).mean(axis=0)
        sharpest.append(float(np.abs(levels[_EDGE_PIXELS:] - levels[:-_EDGE_PIXELS]).max()))
    return [step / _contrast(pyramid, pose, middle) for step in sharpest]


def _kin_differs_by_units(card: Candidate) -> bool:
    """Whether misreading the last digit could give another card of the family."""
    head, shown = card.head.value, card.line.values
    kin = shown - {head}
    return head in shown and (len(kin) < 2 or any(value // 10 == head // 10 for value in kin))


def last_digit_may_be_cut(head: Number, pyramid: Pyramid) -> bool:
    """Whether an edge runs through the last digit. What is left of the 0 of 70 reads as a 1."""
    if head.value % 10 != 1 and head.confidence > _FLAWLESS:
        return False
    units = 0 if head.one_digit else _TO_UNITS
    return min(_edges_across(pyramid, head.pose, units, _DIGIT.real + 0.25)) > _AN_EDGE


def _may_be_one_of_its_kin(card: Candidate, pyramid: Pyramid) -> bool:
    """Whether a digit may be half of a member, as 49 reads as 4 above "4 49 59"."""
    digit, kin = card.head.value, [value for value in card.values if value > 9]
    sides = {1 for value in kin if value // 10 == digit}
    sides |= {-1 for value in kin if value % 10 == digit}
    return not all(_is_plain_beside(pyramid, card.head.pose, side) for side in sides)


def _twin_may_be_hidden_too(card: Candidate, is_family: IsFamily) -> bool:
    """Whether one cover could have turned 25 above "25 26 27" into 5 above "5 26 27"."""
    digit = card.head.value
    wholes = [value for value in CARDS if str(digit) in str(value) and value not in card.values]
    return any(is_family((card.values - {digit}) | {whole}) for whole in wholes)


def _column_may_have_lost_its_tens(card: Candidate, pyramid: Pyramid) -> bool:
    """Whether an unbroken edge runs down where tens would begin, so that 34, 35 read as 4, 5."""
    column, span = card.line.pose, card.line.span
    if span.imag <= span.real:
        return False
    length = 1j * (span.imag + 1.6)
    tens = _patch(pyramid, column, -0.4, 0.8 + length)
    contrast = np.ptp(_patch(pyramid, column, 0, _DIGIT.real + length))
    # The edge may slant a little, so each row counts with its sharpest step.
    sharpest = np.abs(tens[:, 2:] - tens[:, :-2]).max(axis=1)
    return bool(np.percentile(sharpest, 15) > _A_LONG_EDGE * contrast)


def _is_plain_beside(pyramid: Pyramid, digit: Pose, side: int) -> bool:
    """Whether plain ground runs on, to the left (-1) or the right (1) of a single digit.

    Whatever hid a second digit there would show an edge, or a shade of its own.
    """
    below, strip = _ITS_GROUND
    areas = [_SECOND_DIGIT, (below, strip), (below.conjugate(), strip)]
    ground = [_patch(pyramid, digit, side * middle, span).ravel() for middle, span in areas]
    return float(np.ptp(np.concatenate(ground))) < _PLAIN * _contrast(pyramid, digit)

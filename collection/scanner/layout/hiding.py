"""Could a head be what another card leaves in sight of a different number?"""

import numpy as np

from collection.cards.holdings import CARDS
from collection.scanner.digits.reader import Number
from collection.scanner.digits.spotter import Pose, Pyramid, Window
from collection.scanner.layout.findings import Findings
from collection.scanner.layout.grouping import Candidate

_FLAWLESS = 0.98


def may_be_half_hidden(card: Candidate, findings: Findings) -> bool:
    if _kin_differs_by_units(card) and _last_digit_may_be_cut(card.head, findings.pyramid):
        return True
    return card.head.one_digit and (
        _may_be_one_of_its_kin(card, findings.pyramid)
        or _twin_may_be_hidden_too(card, findings)
        or _column_may_have_lost_its_tens(card, findings.pyramid)
    )


def _kin_differs_by_units(card: Candidate) -> bool:
    """Otherwise a misread last digit makes no card at all."""
    head, shown = card.head.value, card.line.values
    kin = shown - {head}
    return head in shown and (len(kin) < 2 or any(value // 10 == head // 10 for value in kin))


def _last_digit_may_be_cut(head: Number, pyramid: Pyramid) -> bool:
    """What is left of the 0 of 70 reads as a 1. The edge that cuts it goes on above and below."""
    if head.value % 10 != 1 and head.confidence > _FLAWLESS:
        return False
    pose = head.pose
    centre = pose.centre if head.one_digit else pose.point(0.33)
    crop = pyramid.cut(Window(centre, pose.angle, pose.height / 20, (17, 28)))
    # Two rows at each end: in one alone, a JPEG's ripples pass for an edge.
    ends = np.stack([crop[:2].mean(axis=0), crop[-2:].mean(axis=0)])
    steps = np.abs(ends[:, 3:] - ends[:, :-3]).max(axis=1)
    return bool(steps.min() > 0.08 * np.ptp(crop[5:-5]))


def _may_be_one_of_its_kin(card: Candidate, pyramid: Pyramid) -> bool:
    """49 reads as 4 above "4 49 59"."""
    digit, kin = card.head.value, [value for value in card.values if value > 9]
    sides = {1 for value in kin if value // 10 == digit}
    sides |= {-1 for value in kin if value % 10 == digit}
    return not all(_nothing_beside(pyramid, card.head.pose, side) for side in sides)


def _twin_may_be_hidden_too(card: Candidate, findings: Findings) -> bool:
    """25 above "25 26 27" reads as 5 above "5 26 27"."""
    digit = card.head.value
    wholes = [value for value in CARDS if str(digit) in str(value) and value not in card.values]
    return any(findings.is_family((card.values - {digit}) | {whole}) for whole in wholes)


def _column_may_have_lost_its_tens(card: Candidate, pyramid: Pyramid) -> bool:
    """34, 35, 36 read as 4, 5, 6."""
    span = card.line.span
    return span.imag > span.real and _edge_runs_beside(pyramid, card.line.pose, span.imag)


def _nothing_beside(pyramid: Pyramid, digit: Pose, side: int) -> bool:
    """Whether plain background runs on, to the left (-1) or the right (1) of a single digit.

    Whatever hid a second digit there would show an edge, or a shade of its own.
    """
    crop = pyramid.cut(Window(digit.centre, digit.angle, digit.height / 20, (32, 26)))[:, ::side]
    above, below, beyond = crop[0, 14:27], crop[-1, 14:27], crop[5:-5, 26:31].ravel()
    contrast = float(np.ptp(crop[3:-3, 10:22]))
    return float(np.ptp(np.concatenate([above, below, beyond]))) < 0.1 * contrast


def _edge_runs_beside(pyramid: Pyramid, column: Pose, length: float) -> bool:
    """Whether an unbroken edge runs down a column of digits, where their tens would begin."""
    size = (32, round(20 * (length + 1.6)))
    crop = pyramid.cut(Window(column.centre, column.angle, column.height / 20, size))
    steps = np.abs(np.subtract(crop[:, 2:16], crop[:, :14], dtype=np.float32))
    # The edge may slant a little, so each row counts with its sharpest step.
    return bool(np.percentile(steps.max(axis=1), 15) > 0.1 * np.ptp(crop[:, 10:22]))

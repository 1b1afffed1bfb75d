"""Combs the line under a large number for its family, where the spotter could not part them.

The spotter runs small, blurred or tightly set numbers together. The reader, slid along their line,
still reads each when it is centred on it.
"""

import numpy as np

from collection.vision.digits.reader import LIKELY, Number, read_at
from collection.vision.digits.spotter import Pose, spot, window_over
from collection.vision.layout.findings import Findings
from collection.vision.layout.grouping import LARGER

_MOST_HEADS, _MOST_LINES = 4, 2
# Where a family is sought, in heights of the head: the middle of the area, and its size.
_UNDER, _AREA = 1.7j, 7 + 2.6j
# The head's height in the spotter's input, and the least heat of something in the line.
_HEAD_PIXELS, _FAINT = 30, 0.1
# In heights of the family: how far the line is combed each way, and how finely.
_REACH, _STEP = 8, 0.5
# The spotter takes a badge, or the blur, for part of the digits.
_SHRINKS = (0.95, 0.72)
_LEAST_PIXELS = 6
_PROMISING = 0.15


def comb(findings: Findings) -> None:
    """Adds the families of the largest stray numbers, where two members at least are found."""
    for head in findings.prominent_strays[:_MOST_HEADS]:
        for line in _lines_under(head.pose, findings):
            if len(members := _members(head, line, findings)) > 1:
                findings.add(members)
                break


def _lines_under(head: Pose, findings: Findings) -> list[Pose]:
    """The lines of print under a head, the likeliest first, each by a spot in it."""
    middle = Pose(head.point(_UNDER), head.height, head.angle)
    window = window_over(middle, _AREA, head.height / _HEAD_PIXELS)
    lines: list[Pose] = []
    for pose in (each.pose for each in spot(findings.pyramid, window, _FAINT)):
        smaller = _LEAST_PIXELS < pose.height < head.height / LARGER
        below = head.locate(pose.centre).imag > 1 / 2
        if smaller and below and all(abs(e.locate(pose.centre).imag) > 1 / 2 for e in lines):
            lines.append(Pose(pose.centre, pose.height, head.angle))
    return lines[:_MOST_LINES]


def _members(head: Number, line: Pose, findings: Findings) -> list[Number]:
    """The best reading of each number of the head's family, as the catalog has it."""
    family = findings.catalog.family_of(head.value)
    kin = family.cards if family else ()
    poses = [
        Pose(line.point(along), line.height * shrink, line.angle)
        for shrink in _SHRINKS
        for along in np.arange(-_REACH, _REACH, _STEP).tolist()
    ]
    first = read_at(findings.pyramid, poses)
    promising = [n for n in first if n.value in kin and n.confidence > _PROMISING]
    again = read_at(findings.pyramid, [number.pose for number in promising])
    read = sorted((*promising, *again), key=lambda number: number.confidence)
    return list({n.value: n for n in read if n.value in kin and n.confidence > LIKELY}.values())

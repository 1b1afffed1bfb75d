"""Numbers that the reader sees where none is printed must make no card."""

import numpy as np
import pytest

from collection.core.catalog import shipped_catalog
from collection.vision.digits.reader import Number
from collection.vision.digits.spotter import Pose, Pyramid
from collection.vision.layout.findings import Findings
from collection.vision.layout.grouping import group
from collection.vision.layout.reading import Reading, readings_of
from collection.vision.layout.rules import Rule
from collection.vision.learning.joining import with_reading
from collection.vision.learning.recognising import Evidence


def number(value, centre, height, clarity=1):
    return Number(Pose(centre, height, 0), value, True, 1, 0, clarity, False, np.eye(100)[value])


def family(left=0):
    return tuple(number(value, left + 40 * value + 100j, 16) for value in (1, 2, 3))


def heads(head):
    cards = group([head, *family()], shipped_catalog().is_family, [])
    return [each.card.head.value for each in cards]


def test_a_head_may_stand_close_above_its_family_but_not_reach_into_it():
    assert heads(number(3, 80 + 45j, 88)) == [3]
    assert heads(number(3, 80 + 64j, 88)) == []


def test_two_numbers_over_one_family_are_one_card():
    two = Reading(2, Pose(80 + 60j, 38, 0), None, members=family(), backed=True)
    three = Reading(3, Pose(80 + 20j, 88, 0), None, members=family(), backed=True)
    assert [each.rule for each in with_reading([two], three)] == [Rule.TWO_READINGS]
    beside = Reading(3, Pose(580 + 60j, 38, 0), None, members=family(500), backed=True)
    assert with_reading([two], beside) == [two, beside]


@pytest.mark.parametrize(("kin", "in_view"), [((4, 5, 6), True), ((61, 62, 6), False)])
def test_a_bare_banner_does_not_clear_a_digit_that_may_be_half_of_a_member(kin, in_view):
    members = [number(value, 40 * at + 100j, 16) for at, value in enumerate(kin)]
    evidence = Evidence([number(6, 40 + 50j, 40)], members, [], 1, True, bare=1)
    assert evidence.in_full_view is in_view


@pytest.mark.parametrize(("clarity", "stray"), [(0.8, True), (0.99, False)])
def test_three_single_digits_with_a_faint_one_are_not_sure_and_teach_nothing(clarity, stray):
    findings = Findings(Pyramid(np.full((400, 400), 200, np.uint8)), shipped_catalog())
    kin = [number(7, 170 + 200j, 20), number(9, 230 + 200j, 20, clarity)]
    findings.add([number(8, 200 + 140j, 50), *kin])
    (card,) = readings_of(findings, [])
    assert (card.rule is Rule.STRAY_DIGITS, card.backed) == (stray, not stray)

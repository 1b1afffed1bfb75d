"""Reads the number at a place in a photo."""

import math
from dataclasses import dataclass, field, replace
from statistics import fmean

import numpy as np

from collection.core.cards import CARDS
from collection.vision.digits import networks
from collection.vision.digits.inputs import (
    CROP_DIGITS,
    CROP_HEIGHT,
    CROP_WIDTH,
    HEADS,
    NO_TENS,
    UPRIGHT,
    UPSIDE_DOWN,
    Floats,
    standardise,
)
from collection.vision.digits.spotter import Pose, Pyramid, Window

# Confidences: probably so, and clearly so.
LIKELY, CLEAR = 0.5, 0.9
_BATCH = 32
_CORRECTIONS = 4
# Below this chance of being a number, a crop is not worth another look.
_HOPELESS = 0.1
_CONVINCED = 0.95
_WORTH_KEEPING = 0.35
# To be beyond doubt: the confidence that spares a third crop, and the mean clarity.
_CERTAIN, _DISTINCT = 0.99, 0.97


@dataclass(frozen=True, eq=False)
class Number:
    """What the reader makes of a crop, with the pose that would have framed it best."""

    pose: Pose
    value: int
    one_digit: bool  # 7, but not 07.
    upright: float
    upside_down: float
    clarity: float  # The chance that the digits are these, if it is an upright number.
    after_slash: bool
    chances: Floats = field(repr=False)  # Of each value from 0 to 99, if it is an upright number.

    @property
    def is_total(self) -> bool:
        """The 72 of "12/72"."""
        return self.after_slash and self.value == len(CARDS)

    @property
    def presence(self) -> float:
        return self.upright + self.upside_down

    @property
    def wholeness(self) -> float:
        """The chance that it is a whole number.

        6, 8 and 69 are numbers both ways up, so some doubt about the way up costs nothing.
        """
        return min(self.presence, 4 * self.upright)

    @property
    def confidence(self) -> float:
        return self.clarity * self.wholeness


def read_at(pyramid: Pyramid, poses: list[Pose]) -> list[Number]:
    numbers = []
    for start in range(0, len(poses), _BATCH):
        batch = poses[start : start + _BATCH]
        crops = np.stack([pyramid.cut(_framing(pose)) for pose in batch])
        numbers += _decode(batch, networks.run("reader", standardise(crops)))
    return numbers


def read_either_way(pyramid: Pyramid, poses: list[Pose]) -> list[Number]:
    """The numbers at these poses. One that reads both ways up is there twice."""
    first = read_at(pyramid, poses)
    turned = read_at(pyramid, [n.pose.turned() for n in first if _may_be_turned(n)])
    return _settled(pyramid, first + turned)


def read_upright(pyramid: Pyramid, poses: list[Pose]) -> list[Number]:
    return _settled(pyramid, read_at(pyramid, poses))


def framed(pyramid: Pyramid, number: Number) -> Pose:
    """Its pose, corrected several times: one correction goes only part of the way."""
    pose = number.pose
    for _ in range(_CORRECTIONS):
        (again,) = read_at(pyramid, [pose])
        if again.value != number.value or again.confidence < LIKELY:
            break
        pose = again.pose
    return pose


def _may_be_turned(number: Number) -> bool:
    reversible = number.presence > 0.5 and set(str(number.value)) <= set("01689")
    return reversible or number.upside_down > _HOPELESS


def _settled(pyramid: Pyramid, numbers: list[Number]) -> list[Number]:
    """Drops what is not a number, and reads the unclear ones again, better framed."""
    clear = [number for number in numbers if number.confidence >= _CONVINCED]
    unclear = [n.pose for n in numbers if n.upright > 2 * _HOPELESS and n.confidence < _CONVINCED]
    return clear + [n for n in read_at(pyramid, unclear) if n.confidence > _WORTH_KEEPING]


def is_beyond_doubt(pyramid: Pyramid, number: Number, whole: float) -> bool:
    """Whether a tighter and a wider crop, centred afresh, clearly show the same number.

    `whole` is the mean confidence wanted, which falls when a number is partly hidden.
    """
    (tighter,) = read_at(pyramid, [replace(number.pose, height=0.92 * number.pose.height)])
    views = [number, tighter]
    if min(view.confidence for view in views) < _CERTAIN:
        views += read_at(pyramid, [replace(tighter.pose, height=1.06 * tighter.pose.height)])
    return (
        all(view.value == number.value for view in views)
        and fmean(view.clarity for view in views) > _DISTINCT
        and fmean(view.confidence for view in views) > whole
        and not (number.one_digit and is_half_a_number(pyramid, number))
    )


def reads_at_any_size(pyramid: Pyramid, number: Number) -> bool:
    """Whether a much tighter and a much wider crop give the same digits, however faintly."""
    poses = [replace(number.pose, height=scale * number.pose.height) for scale in (0.82, 1.14)]
    return all(view.value == number.value for view in read_at(pyramid, poses))


def is_half_a_number(pyramid: Pyramid, digit: Number) -> bool:
    """Whether a digit is one of two. In a tight line, the 4 of 47 can pass for a whole number."""
    pose = digit.pose
    shifted = [replace(pose, centre=pose.point(side * 0.4)) for side in (-1, 1)]
    return any(
        not view.one_digit and view.value != digit.value and view.confidence > LIKELY
        for view in read_at(pyramid, shifted)
    )


def _framing(pose: Pose) -> Window:
    return Window(pose.centre, pose.angle, pose.height / CROP_DIGITS, (CROP_WIDTH, CROP_HEIGHT))


def _decode(poses: list[Pose], output: Floats) -> list[Number]:
    *classes, slashes, corrections = np.split(output, np.cumsum(HEADS)[:-1], axis=1)
    kinds, tens, units = (_softmax(scores) for scores in classes)
    values = tens.argmax(axis=1) % NO_TENS * 10 + units.argmax(axis=1)
    clarities = tens.max(axis=1) * units.max(axis=1)
    chances = tens[:, :NO_TENS, None] * units[:, None]
    chances[:, 0] += tens[:, NO_TENS, None] * units
    return [
        Number(
            pose=_corrected(pose, *corrections[index].tolist()),
            value=int(values[index]),
            one_digit=bool(tens[index].argmax() == NO_TENS),
            upright=float(kinds[index, UPRIGHT]),
            upside_down=float(kinds[index, UPSIDE_DOWN]),
            clarity=float(clarities[index]),
            after_slash=bool(slashes[index, 0] > 0),
            chances=chances[index].ravel(),
        )
        for index, pose in enumerate(poses)
    ]


def _corrected(pose: Pose, across: float, down: float, log_height: float, turn: float) -> Pose:
    centre = pose.point(complex(across, down))
    return Pose(centre, pose.height * math.exp(log_height), pose.angle + turn)


def _softmax(scores: Floats) -> Floats:
    weights = np.exp(scores - scores.max(axis=1, keepdims=True))
    return np.asarray(weights / weights.sum(axis=1, keepdims=True), np.float32)

"""The two networks: the spotter finds numbers of one or two digits, and the reader reads them.

`training/` makes them, and prepares its inputs with this code, so the two cannot drift apart.
"""

import cmath
import math
import threading
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from importlib.resources import files
from itertools import islice

import cv2
import numpy as np

from collection.core.cards import CARDS
from collection.vision.geometry import Pose
from collection.vision.pyramid import Floats, Pixels, Pyramid, Window

# The spotter answers once for each square of this many pixels.
CELL = 4
# It gives the height of digits as the logarithm of their ratio to this one.
SPOT_HEIGHT = 12
# The reader's crop, and the height of the digits in it.
CROP_WIDTH, CROP_HEIGHT, CROP_DIGITS = 48, 24, 14
# The reader's "tens" class for a number of one digit.
NO_TENS = 10
# What the reader may find at the centre of a crop.
UPRIGHT, UPSIDE_DOWN, NOT_A_NUMBER = range(3)
# The reader's outputs: that kind, tens, units, "follows a slash", and x, y, log height and angle.
HEADS = (3, 11, 10, 1, 4)

# The reader's confidence: a glimpse, probably so, clearly so, and not worth a second crop.
GLIMPSE, LIKELY, CLEAR, CONVINCED = 0.2, 0.5, 0.9, 0.95
# The spotter's score: worth reading where a number is expected, worth it anywhere, and strong.
FAINT, NOTICEABLE, STRONG = 0.1, 0.25, 0.45

# Grey levels added to the local contrast, so that sensor noise is not blown up into texture.
_NOISE_FLOOR = 4
_BATCH = 64
# Bounds the work on a page of print or a busy cloth.
_MOST_SPOTS = 400
_TILE, _TILES_ACROSS = 40, 6


def even_contrast(grey: Pixels) -> Floats:
    """Return the spotter's input, which is the same in shade and in glare."""
    mean = cv2.blur(grey, (21, 21))
    deviation = cv2.blur(cv2.absdiff(grey, mean), (21, 21))
    detail = np.subtract(grey, mean, dtype=np.float32)
    detail /= np.add(deviation, _NOISE_FLOOR, dtype=np.float32)
    return detail


def standardise(crops: Pixels) -> Floats:
    """Return the reader's input: each crop scaled by the contrast of its middle."""
    values = crops.astype(np.float32)
    middle = values[:, 4:-4, 12:-12]
    values -= middle.mean(axis=(1, 2), keepdims=True)
    values /= middle.std(axis=(1, 2), keepdims=True) + _NOISE_FLOOR
    return values.clip(-4, 4)[:, None]


class _Networks(threading.local):
    """A network holds its last input, so each thread needs its own."""

    def __init__(self) -> None:
        self.loaded: dict[str, cv2.dnn.Net] = {}

    def run(self, name: str, batch: Floats) -> Floats:
        if name not in self.loaded:
            # From memory, since OpenCV cannot open an accented path on Windows.
            weights = (files("collection.vision") / "models" / f"{name}.onnx").read_bytes()
            self.loaded[name] = cv2.dnn.readNetFromONNX(np.frombuffer(weights, np.uint8))
        self.loaded[name].setInput(batch)
        return np.asarray(self.loaded[name].forward(), np.float32)


_networks = _Networks()


@dataclass(frozen=True)
class Spot:
    """Where the spotter thinks that a number is. It cannot tell which way up."""

    pose: Pose
    score: float  # the chance that it is a number
    pixels: float  # how tall it was in the spotter's input


def spot(pyramid: Pyramid, window: Window, least_score: float) -> list[Spot]:
    """Return the places in a window that may hold a number, the likeliest first."""
    planes = _run_spotter(pyramid.cut(window))
    scores = planes[0]
    peaks = scores >= cv2.dilate(scores, np.ones((3, 3), np.uint8))
    cells = np.argwhere(peaks & (scores > least_score))
    best = cells[np.argsort(-scores[cells[:, 0], cells[:, 1]])[:_MOST_SPOTS]]
    spots = [_spot(window, row, column, planes[:, row, column]) for row, column in best.tolist()]
    return [each for each in spots if pyramid.holds(each.pose.centre)]


def spot_again(pyramid: Pyramid, poses: Sequence[Pose]) -> list[Spot]:
    """Spot each pose again, at the size that suits the spotter best.

    That costs less than reading it, removes most false alarms, and corrects the angle of the rest.
    """
    if not poses:
        return []
    windows = [Window(p.centre, p.angle, p.height / SPOT_HEIGHT, (_TILE, _TILE)) for p in poses]
    tiles = [pyramid.cut(window) for window in windows]
    tiles += tiles[:1] * (-len(tiles) % _TILES_ACROSS)
    rows = [np.hstack(tiles[i : i + _TILES_ACROSS]) for i in range(0, len(tiles), _TILES_ACROSS)]
    planes = _run_spotter(np.vstack(rows))
    side = _TILE // CELL
    margin = side // 2 - 2
    spots = []
    for index, window in enumerate(windows):
        top, left = (side * place for place in divmod(index, _TILES_ACROSS))
        middle = planes[0, top + margin : top + side - margin, left + margin : left + side - margin]
        row, column = (margin + place for place in divmod(int(middle.argmax()), len(middle)))
        spots.append(_spot(window, row, column, planes[:, top + row, left + column]))
    return spots


def _run_spotter(picture: Pixels) -> Floats:
    """Return six planes of cells: score, offset (two), log height, and angle (two)."""
    output = _networks.run("spotter", even_contrast(picture)[None, None])[0]
    rows, columns = output.shape[1:]
    # Each output pixel holds two rows of two cells.
    cells = output.reshape(-1, 2, 2, rows, columns).transpose(0, 3, 1, 4, 2)
    planes: Floats = cells.reshape(-1, 2 * rows, 2 * columns)
    planes[0] = (1 + np.tanh(planes[0] / 2)) / 2
    return planes


def _spot(window: Window, row: int, column: int, answers: Floats) -> Spot:
    score, across, down, log_height, sine, cosine = answers.tolist()
    inside = complex(column + across + 0.5, row + down + 0.5) * CELL - complex(*window.size) / 2
    pixels = SPOT_HEIGHT * math.exp(log_height)
    centre = window.centre + inside * cmath.rect(window.step, window.angle)
    angle = window.angle + math.atan2(sine, cosine) / 2
    return Spot(Pose(centre, pixels * window.step, angle), score, pixels)


@dataclass(frozen=True, eq=False)
class Number:
    """What the reader makes of a crop, with the pose that would have framed it best."""

    pose: Pose
    value: int
    one_digit: bool  # 7, but not 07
    upright: float  # the chance that it is an upright number
    upside_down: float
    clarity: float  # the chance that the digits are these, if it is an upright number
    after_slash: bool
    chances: Floats = field(repr=False)  # of each value from 0 to 99, if it is an upright number
    inferred: bool = False  # Its value comes from its neighbours and the catalog.

    @property
    def may_be_a_card(self) -> bool:
        """Return True for the number of a card, but not for the 72 of "12/72"."""
        return self.value in CARDS and not (self.after_slash and self.value == len(CARDS))

    @property
    def wholeness(self) -> float:
        """Return the chance that it is a number, and not a letter or half a number.

        6, 8 and 69 are numbers both ways up, so some doubt about the way up costs nothing.
        """
        return min(self.upright + self.upside_down, 4 * self.upright)

    @property
    def confidence(self) -> float:
        return self.clarity * self.wholeness

    def chance_of(self, value: int) -> float:
        return float(self.chances[value]) * self.wholeness

    def taken_for(self, value: int, confidence: float) -> "Number":
        """Return it with a value that is known, with this confidence, by other means."""
        if value == self.value and self.confidence > LIKELY:
            confidence, inferred = max(confidence, self.confidence), False
        else:
            inferred = True
        return replace(
            self, value=value, clarity=confidence, upright=1, upside_down=0, inferred=inferred
        )


def read_at(pyramid: Pyramid, poses: Sequence[Pose]) -> list[Number]:
    """Return what the reader makes of each pose."""
    numbers, size = [], (CROP_WIDTH, CROP_HEIGHT)
    for start in range(0, len(poses), _BATCH):
        batch = poses[start : start + _BATCH]
        crops = [
            pyramid.cut(Window(p.centre, p.angle, p.height / CROP_DIGITS, size)) for p in batch
        ]
        numbers += _decode(batch, _networks.run("reader", standardise(np.stack(crops))))
    return numbers


def read_lists(pyramid: Pyramid, lists: Sequence[Sequence[Pose]]) -> list[list[Number]]:
    """Read several lists of poses in one batch, and return a list of numbers for each."""
    numbers = iter(read_at(pyramid, [pose for poses in lists for pose in poses]))
    return [list(islice(numbers, len(poses))) for poses in lists]


def read_upright(pyramid: Pyramid, lists: Sequence[Sequence[Pose]]) -> list[list[Number]]:
    """Like `read_lists`, but drop what is no number, and read unclear ones again, better framed."""
    return _refined(pyramid, read_lists(pyramid, lists))


def read_either_way(pyramid: Pyramid, poses: Sequence[Pose]) -> list[Number]:
    """Return the numbers at these poses. One that reads both ways up is there twice."""
    first = read_at(pyramid, poses)
    turned = read_at(pyramid, [n.pose.turned() for n in first if _may_be_upside_down(n)])
    return _refined(pyramid, [first + turned])[0]


def best_pose(pyramid: Pyramid, number: Number) -> Pose:
    """Return a number's pose after several corrections, each of which goes part of the way."""
    pose = number.pose
    for _ in range(4):
        (again,) = read_at(pyramid, [pose])
        if again.value != number.value or again.confidence < LIKELY:
            break
        pose = again.pose
    return pose


def _may_be_upside_down(number: Number) -> bool:
    is_a_number = number.upright + number.upside_down > LIKELY
    return (is_a_number and set(str(number.value)) <= set("01689")) or number.upside_down > 0.1


def _refined(pyramid: Pyramid, lists: list[list[Number]]) -> list[list[Number]]:
    unclear = [
        [n for n in each if n.upright > GLIMPSE and n.confidence < CONVINCED] for each in lists
    ]
    again = read_lists(pyramid, [[number.pose for number in each] for each in unclear])
    return [
        [n for n in first if n.confidence >= CONVINCED] + [n for n in second if n.confidence > 0.35]
        for first, second in zip(lists, again, strict=True)
    ]


def _decode(poses: Sequence[Pose], output: Floats) -> list[Number]:
    *classes, slashes, corrections = np.split(output, np.cumsum(HEADS)[:-1], axis=1)
    kinds, tens, units = (_softmax(scores) for scores in classes)
    first_digits, last_digits = tens.argmax(axis=1).tolist(), units.argmax(axis=1).tolist()
    clarities = tens.max(axis=1) * units.max(axis=1)
    chances = tens[:, :NO_TENS, None] * units[:, None]
    chances[:, 0] += tens[:, NO_TENS, None] * units
    return [
        Number(
            pose=_corrected(pose, *corrections[index].tolist()),
            value=first_digits[index] % NO_TENS * 10 + last_digits[index],
            one_digit=first_digits[index] == NO_TENS,
            upright=float(kinds[index, UPRIGHT]),
            upside_down=float(kinds[index, UPSIDE_DOWN]),
            clarity=float(clarities[index]),
            after_slash=bool(slashes[index, 0] > 0),
            chances=chances[index].ravel(),
        )
        for index, pose in enumerate(poses)
    ]


def _corrected(pose: Pose, across: float, down: float, log_height: float, turn: float) -> Pose:
    return Pose(
        pose.point(complex(across, down)), pose.height * math.exp(log_height), pose.angle + turn
    )


def _softmax(scores: Floats) -> Floats:
    weights = np.exp(scores - scores.max(axis=1, keepdims=True))
    return np.asarray(weights / weights.sum(axis=1, keepdims=True), np.float32)

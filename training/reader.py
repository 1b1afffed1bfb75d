"""The reader: says which number stands at the centre of a small crop, if any."""

import math
from random import Random

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from collection.scanner.inputs import (
    CROP_DIGITS,
    CROP_HEIGHT,
    CROP_WIDTH,
    HEADS,
    NO_TENS,
    NOT_A_NUMBER,
    UPRIGHT,
    UPSIDE_DOWN,
    Grey,
    standardise,
    view,
)
from training.camera import photograph, slanted, smooth_cut
from training.layers import Residual, convolution
from training.pages import PAGE, Mark, Page, Pile

BATCH = 128
SIZE = (CROP_WIDTH, CROP_HEIGHT)
Sample = tuple[Grey, list[float]]
_NO_NUMBER = [NOT_A_NUMBER, 0, 0, 0, 0, 0, 0, 0]


class Reader(nn.Module):
    example = (2, 1, CROP_HEIGHT, CROP_WIDTH)
    free_axes = (0,)

    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            convolution(1, 32, stride=2, kernel=4),
            Residual(32),
            convolution(32, 64, stride=2),
            Residual(64),
            convolution(64, 96, stride=2),
            nn.Flatten(),
            nn.Linear(96 * (CROP_HEIGHT // 8) * (CROP_WIDTH // 8), 160, bias=False),
            nn.BatchNorm1d(160),
            nn.ReLU(),
            nn.Linear(160, 160, bias=False),
            nn.BatchNorm1d(160),
            nn.ReLU(),
        )
        self.head = nn.Linear(160, sum(HEADS))

    def forward(self, crops: Tensor) -> Tensor:
        return self.head(self.body(crops))

    @staticmethod
    def batch(pile: Pile, rng: Random) -> tuple[Tensor, Tensor]:
        if rng.random() < 0.25:
            pile.renew()
        crops, labels = zip(*(_sample(pile.pick(rng), rng) for _ in range(BATCH)), strict=True)
        return torch.from_numpy(standardise(np.stack(crops))), torch.tensor(labels)

    @staticmethod
    def losses(output: Tensor, labels: Tensor) -> dict[str, Tensor]:
        kind, tens, units, slash, pose = output.split(HEADS, dim=1)
        classes = labels[:, :3].long()
        upright, number = classes[:, 0] == UPRIGHT, classes[:, 0] != NOT_A_NUMBER
        return {
            "kind": functional.cross_entropy(kind, classes[:, 0]),
            "tens": functional.cross_entropy(tens[upright], classes[upright, 1]),
            "units": functional.cross_entropy(units[upright], classes[upright, 2]),
            "slash": 0.3
            * functional.binary_cross_entropy_with_logits(slash[upright, 0], labels[upright, 3]),
            "pose": 4 * functional.l1_loss(pose[number], labels[number, 4:]),
        }


def _sample(page: Page, rng: Random) -> Sample:
    numbers = [mark for mark in page.marks if mark.digits]
    decoys = [mark for mark in page.marks if not mark.digits]
    draw = rng.random()
    if draw < 0.72 and numbers:
        crop, labels = _number(page, rng.choice(numbers), draw < 0.13, rng)
    elif draw < 0.83 and decoys:
        crop, _ = _number(page, rng.choice(decoys), rng.random() < 0.4, rng)
        labels = _NO_NUMBER
    elif draw < 0.94 and numbers:
        crop, labels = _spoilt(page, rng.choice(numbers), numbers, rng), _NO_NUMBER
    else:
        crop, labels = _anywhere(page, numbers, rng), _NO_NUMBER
    return _degrade(crop, rng), labels


def _crop(page: Page, x: float, y: float, height: float, angle: float, rng: Random) -> Grey:
    window = slanted(view((x, y), angle, height / CROP_DIGITS, SIZE), SIZE, rng)
    return smooth_cut(page.picture, window, SIZE)


def _number(page: Page, mark: Mark, upside_down: bool, rng: Random) -> Sample:
    """A mark framed about as badly as the spotter frames it."""
    care = rng.choice([0.5, 1, 1])
    dx, dy, zoom, tilt = (
        care * spread * min(max(rng.gauss(0, 1), -2.2), 2.2) for spread in (0.09, 0.08, 0.11, 0.17)
    )
    angle, height = tilt + math.pi * upside_down, mark.height * math.exp(zoom)
    x = mark.x - height * (dx * math.cos(angle) - dy * math.sin(angle))
    y = mark.y - height * (dx * math.sin(angle) + dy * math.cos(angle))
    crop = _crop(page, x, y, height, angle, rng)
    if rng.random() < 0.06:
        clear = (mark.width / height / 2 + rng.uniform(0.3, 0.8)) * CROP_DIGITS
        _cover(crop, rng.choice([0, math.pi]), clear, rng)
    digits = mark.digits or "0"
    tens = int(digits[0]) if len(digits) == 2 else NO_TENS
    kind = UPSIDE_DOWN if upside_down else UPRIGHT
    return crop, [kind, tens, int(digits[-1]), mark.after_slash, dx, dy, -zoom, -tilt]


def _spoilt(page: Page, mark: Mark, numbers: list[Mark], rng: Random) -> Grey:
    """A real number that must not be read: half of it, part covered, or on its side."""
    draw, flip = rng.random(), rng.choice([0, 0, math.pi]) + rng.gauss(0, 0.08)
    if draw < 0.35 and len(mark.digits) == 2:
        x = mark.x + rng.choice([-1, 1]) * max(mark.width / 4, 0.36 * mark.height)
        return _crop(page, x, mark.y, mark.height * rng.uniform(0.85, 1.1), flip, rng)
    if draw < 0.5:
        return _crop(page, mark.x, mark.y, mark.height, flip + rng.uniform(0.9, 2.2), rng)
    if draw < 0.62:
        x = mark.x + rng.choice([-1, 1]) * (mark.width / 2 + rng.uniform(0.1, 0.6) * mark.height)
        if _is_clear(x, mark.y, numbers):
            return _crop(page, x, mark.y, mark.height, flip, rng)
    crop = _crop(page, mark.x, mark.y, mark.height, flip, rng)
    if rng.random() < 0.55:
        _cover(crop, rng.choice([-1, 1]) * math.pi / 2, rng.uniform(-0.1, 0.22) * CROP_DIGITS, rng)
    else:
        digit = mark.width / mark.height * CROP_DIGITS / len(mark.digits)
        clear = digit * (len(mark.digits) / 2 - rng.uniform(0.45, 0.7))
        _cover(crop, rng.choice([0, math.pi]), clear, rng)
    return crop


def _cover(crop: Grey, side: float, clear: float, rng: Random) -> None:
    """Lay another card over the crop, from `clear` pixels off its centre towards `side`."""
    centre = np.array(SIZE) / 2 - 0.5 + clear * np.array([math.cos(side), math.sin(side)])
    side += rng.gauss(0, 0.2)
    away = np.array([math.cos(side), math.sin(side)])
    along = 60 * np.array([-away[1], away[0]])
    for depth in (0, rng.uniform(2, 14)):
        edge = centre + depth * away
        corners = [edge - along, edge + along, edge + along + 60 * away, edge - along + 60 * away]
        cv2.fillConvexPoly(crop, np.int32(np.array(corners) * 8), rng.randrange(256), 16, 3)


def _is_clear(x: float, y: float, numbers: list[Mark]) -> bool:
    return all(math.hypot(x - mark.x, y - mark.y) > 0.45 * mark.height for mark in numbers)


def _anywhere(page: Page, numbers: list[Mark], rng: Random) -> Grey:
    """The busiest of a few places where there is no number."""
    crops = []
    while len(crops) < 3:
        x, y = rng.uniform(30, PAGE - 30), rng.uniform(30, PAGE - 30)
        if _is_clear(x, y, numbers):
            crops.append(_crop(page, x, y, rng.uniform(12, 50), rng.uniform(0, math.tau), rng))
    return max(crops, key=lambda crop: crop[6:-6, 18:-18].std())


def _degrade(crop: Grey, rng: Random) -> Grey:
    if rng.random() < 0.7:
        return photograph(crop, 1.45, rng)
    # Small print: photographed with few pixels, then enlarged.
    shrink = rng.uniform(0.5, 0.9)
    small = (round(CROP_WIDTH * shrink), round(CROP_HEIGHT * shrink))
    crop = photograph(cv2.resize(crop, small, interpolation=cv2.INTER_AREA), 1.2 * shrink, rng)
    return cv2.resize(crop, SIZE)

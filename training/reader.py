"""The reader: says which number stands at the centre of a small crop, if any."""

import cmath
import math
from random import Random

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from collection.vision.digits import (
    CROP_DIGITS,
    CROP_HEIGHT,
    CROP_WIDTH,
    HEADS,
    NO_TENS,
    NOT_A_NUMBER,
    UPRIGHT,
    UPSIDE_DOWN,
    standardise,
)
from collection.vision.pyramid import Pixels, view
from training.camera import photograph, slanted, smooth_cut
from training.layers import Residual, convolution
from training.pages import PAGE, Mark, Page, Pile

BATCH = 128
# Crops are cut with a rim, so that blur brings in what lies around them.
RIM = 3
SIZE = (CROP_WIDTH + 2 * RIM, CROP_HEIGHT + 2 * RIM)
Sample = tuple[Pixels, list[float]]
_POINTS = np.arange(SIZE[0]) + 1j * np.arange(SIZE[1])[:, None] - (complex(*SIZE) - 1 - 1j) / 2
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
        if rng.random() < 0.35:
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
    defocus, shake = _legible_blur(rng)
    labels = _NO_NUMBER
    if draw < 0.7 and numbers:
        mark = rng.choice(numbers)
        crop, labels = _number(page, mark, draw < 0.11, rng)
        if rng.random() < 0.7:
            # Narrow digits are lost sooner, and a crop that nobody could read teaches little.
            sturdiness = min(max(mark.width / len(mark.digits) / mark.height / 0.75, 0.55), 1)
            defocus, shake = defocus * sturdiness, shake * sturdiness
    elif draw < 0.8 and decoys:
        crop, _ = _number(page, rng.choice(decoys), rng.random() < 0.4, rng)
    elif draw < 0.85 and numbers:
        crop = _misframed(page, rng.choice(numbers), numbers, rng)
    elif draw < 0.925 and numbers:
        crop = _covered(page, rng.choice(numbers), rng)
    elif draw < 0.94 and numbers:
        crop, _ = _number(page, rng.choice(numbers), rng.random() < 0.2, rng)
        defocus, shake = rng.choice(
            [(rng.uniform(2.8, 4.5), shake), (defocus, rng.uniform(11, 18))]
        )
    else:
        crop = _anywhere(page, numbers, rng)
    return _degrade(crop, defocus, shake, rng), labels


def _legible_blur(rng: Random) -> tuple[float, float]:
    """Return a blur that may make numbers look alike, so that the reader learns to hesitate."""
    draw = rng.random()
    if draw < 0.3:
        return 0, 0
    if draw < 0.75:
        return rng.triangular(0.3, 1.9, 0.4), 0
    return rng.uniform(0.2, 0.9), rng.triangular(1.5, 8.5, 2.5)


def _crop(page: Page, x: float, y: float, height: float, angle: float, rng: Random) -> Pixels:
    window = slanted(view((x, y), angle, height / CROP_DIGITS, SIZE), SIZE, rng)
    return smooth_cut(page.picture, window, SIZE)


def _framing_error(rng: Random) -> list[float]:
    """Return errors of position, zoom and tilt, about as large as the spotter's."""
    care = rng.choice([0.5, 1, 1])
    spreads = 0.09, 0.08, 0.11, 0.17
    return [care * spread * min(max(rng.gauss(0, 1), -2.2), 2.2) for spread in spreads]


def _number(page: Page, mark: Mark, upside_down: bool, rng: Random) -> Sample:
    dx, dy, zoom, tilt = _framing_error(rng)
    angle, height = tilt + math.pi * upside_down, mark.height * math.exp(zoom)
    x = mark.x - height * (dx * math.cos(angle) - dy * math.sin(angle))
    y = mark.y - height * (dx * math.sin(angle) + dy * math.cos(angle))
    crop = _crop(page, x, y, height, angle, rng)
    if rng.random() < 0.06:
        clear = (mark.width / height / 2 + rng.uniform(0.3, 0.8)) * CROP_DIGITS
        _cover(crop, page, rng.choice([0, math.pi]), clear, rng)
    digits = mark.digits or "0"
    tens = int(digits[0]) if len(digits) == 2 else NO_TENS
    kind = UPSIDE_DOWN if upside_down else UPRIGHT
    return crop, [kind, tens, int(digits[-1]), mark.after_slash, dx, dy, -zoom, -tilt]


def _misframed(page: Page, mark: Mark, numbers: list[Mark], rng: Random) -> Pixels:
    """Crop half of a number, the place beside one, or one on its side."""
    _, dy, zoom, tilt = _framing_error(rng)
    y, height = mark.y + dy * mark.height, mark.height * math.exp(zoom)
    draw, angle = rng.random(), rng.choice([0, 0, math.pi]) + tilt
    if draw < 0.6 and len(mark.digits) == 2:
        x = mark.x + rng.choice([-1, 1]) * max(mark.width / 4, 0.36 * mark.height)
        return _crop(page, x, y, height, angle, rng)
    x = mark.x + rng.choice([-1, 1]) * (mark.width / 2 + rng.uniform(0.1, 0.6) * mark.height)
    if draw < 0.75 and _is_clear(x, y, numbers):
        return _crop(page, x, y, height, angle, rng)
    return _crop(page, mark.x, y, height, angle + rng.uniform(1, 2.1), rng)


def _covered(page: Page, mark: Mark, rng: Random) -> Pixels:
    """Crop a number partly under another card, framed whole or on what still shows."""
    side = rng.choice([0, 0, 1, 2, 2, 3]) * math.pi / 2
    if abs(math.sin(side)) > 0.5:
        extent, hidden = 1.0, rng.uniform(0.28, 0.6)
    else:
        extent = mark.width / mark.height
        share = rng.uniform(0.4, 0.9 if len(mark.digits) == 2 else 0.7)
        hidden = share * extent / len(mark.digits)
    dx, dy, zoom, tilt = _framing_error(rng)
    outwards = cmath.rect(1, side)
    # In digit heights from the number's centre: the crop's centre, and the other card's edge.
    aim, edge = complex(dx, dy) - outwards * rng.uniform(0, hidden / 2), extent / 2 - hidden
    angle = tilt + rng.choice([0, 0, 0, math.pi])
    centre = complex(mark.x, mark.y) + aim * mark.height
    crop = _crop(page, centre.real, centre.imag, mark.height * math.exp(zoom), angle, rng)
    clear = (edge - (aim / outwards).real) * CROP_DIGITS / math.exp(zoom)
    _cover(crop, page, side - angle, clear, rng)
    return crop


def _cover(crop: Pixels, page: Page, side: float, clear: float, rng: Random) -> None:
    """Lay another card over the crop, from `clear` pixels off its centre towards `side`."""
    edge = cmath.rect(clear, side)
    depth = ((_POINTS - edge) * cmath.rect(1, rng.gauss(0, 0.2) - side)).real
    x, y = rng.randrange(PAGE - SIZE[0]), rng.randrange(PAGE - SIZE[1])
    artwork = rng.choice([page.picture[y : y + SIZE[1], x : x + SIZE[0]], rng.randrange(256)])
    card = np.where(depth < rng.uniform(1.5, 14), rng.randrange(256), artwork)
    shadow = 1 - rng.choice([0, 0.4]) * (1 + depth / 3).clip(0, 1)
    opacity = (depth + 0.5).clip(0, 1)
    crop[:] = crop * shadow * (1 - opacity) + card * opacity


def _is_clear(x: float, y: float, numbers: list[Mark]) -> bool:
    return all(math.hypot(x - mark.x, y - mark.y) > 0.45 * mark.height for mark in numbers)


def _anywhere(page: Page, numbers: list[Mark], rng: Random) -> Pixels:
    """Crop the busiest of a few places where there is no number."""
    crops = []
    while len(crops) < 3:
        x, y = rng.uniform(30, PAGE - 30), rng.uniform(30, PAGE - 30)
        if _is_clear(x, y, numbers):
            crops.append(_crop(page, x, y, rng.uniform(12, 50), rng.uniform(0, math.tau), rng))
    return max(crops, key=lambda crop: crop[9:-9, 21:-21].std())


def _degrade(crop: Pixels, defocus: float, shake: float, rng: Random) -> Pixels:
    if rng.random() < 0.73:
        crop = photograph(crop, defocus, shake, rng)
    else:
        # Small print: photographed with few pixels, which blurs it too, then enlarged.
        shrink = rng.uniform(0.5, 0.9)
        small = round(SIZE[0] * shrink), round(SIZE[1] * shrink)
        crop = cv2.resize(crop, small, interpolation=cv2.INTER_AREA)
        crop = cv2.resize(
            photograph(crop, 0.7 * shrink * defocus, 0.85 * shrink * shake, rng), SIZE
        )
    return crop[RIM:-RIM, RIM:-RIM]

"""The spotter: finds each number of one or two digits in a picture, at any angle."""

import math
from random import Random

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from collection.vision.digits import CELL, SPOT_HEIGHT, even_contrast
from collection.vision.pyramid import Floats, view
from training.camera import photograph, slanted, smooth_cut
from training.layers import Residual, convolution
from training.pages import PAGE, Mark, Pile

PATCH = 128
CELLS = PATCH // CELL
BATCH = 16
# Digit heights in pixels: those to find, and those where either answer will do.
WANTED = (5.5, 21)
TOLERATED = (3.5, 30)
# Planes of a target. The network gives the first six.
HEAT, OFFSET_X, OFFSET_Y, LOG_HEIGHT, SINE, COSINE, CARE, NEAR = range(8)
_ROWS, _COLUMNS = np.mgrid[:CELLS, :CELLS].astype(np.float32)


class Spotter(nn.Module):
    example = (1, 1, PATCH, PATCH)
    free_axes = (0, 2, 3)

    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            convolution(1, 16, stride=2, kernel=4),
            convolution(16, 32, stride=2),
            convolution(32, 48, stride=2),
            Residual(48),
            Residual(48),
            Residual(48),
            Residual(48),
        )
        # Six planes for each of the four cells in a square of eight pixels.
        self.head = nn.Conv2d(48, 6 * 4, 1)
        nn.init.constant_(self.head.bias[:4], -4)

    def forward(self, pictures: Tensor) -> Tensor:
        return self.head(self.body(pictures))

    @staticmethod
    def batch(pile: Pile, rng: Random) -> tuple[Tensor, Tensor]:
        if rng.random() < 0.25:
            pile.renew()
        patches, targets = zip(*(_sample(pile, rng) for _ in range(BATCH)), strict=True)
        return torch.from_numpy(np.stack(patches)[:, None]), torch.from_numpy(np.stack(targets))

    @staticmethod
    def losses(output: Tensor, target: Tensor) -> dict[str, Tensor]:
        output = functional.pixel_shuffle(output, 2)
        logit, heat = output[:, HEAT], target[:, HEAT]
        chance, peak = logit.sigmoid(), heat == 1
        missed = -functional.logsigmoid(logit) * (1 - chance) ** 2
        invented = -functional.logsigmoid(-logit) * chance**2 * (1 - heat) ** 4 * target[:, CARE]
        near = target[:, NEAR, None]
        error = (output[:, OFFSET_X:] - target[:, OFFSET_X:CARE]).abs() * near
        error = error.sum((0, 2, 3)) / near.sum().clamp(min=1)
        return {
            "heat": torch.where(peak, missed, invented).sum() / peak.sum().clamp(min=1),
            "offset": 0.5 * error[:2].sum(),
            "height": 2 * error[2],
            "angle": error[3:].sum(),
        }


def _sample(pile: Pile, rng: Random) -> tuple[Floats, Floats]:
    page, size = pile.pick(rng), (PATCH, PATCH)
    step = rng.uniform(1.4, 2.9)
    border = step * PATCH / 2
    centre = rng.uniform(border, PAGE - border), rng.uniform(border, PAGE - border)
    # Photos of cards are often nearly square to the table.
    angle = rng.choice([rng.uniform(0, 4), rng.uniform(0, 4), rng.gauss(rng.randrange(4), 0.06)])
    window = slanted(view(centre, angle * math.pi / 2, step, size), size, rng)
    defocus = rng.choice([0, rng.uniform(0.3, 1), rng.uniform(0.3, 1)])
    shake = rng.triangular(1.5, 6, 2) if rng.random() < 0.22 else 0
    patch = photograph(smooth_cut(page.picture, window, size), defocus, shake, rng)
    target = np.zeros((8, CELLS, CELLS), np.float32)
    target[CARE] = 1
    inverse = np.linalg.inv(window[:, :2])
    direction = math.atan2(inverse[1, 0], inverse[0, 0])
    numbers = [mark for mark in page.marks if mark.digits]
    places = (np.array([(m.x, m.y) for m in numbers]).reshape(-1, 2) - window[:, 2]) @ inverse.T
    for mark, (x, y) in zip(numbers, places.tolist(), strict=True):
        if -8 < x < PATCH + 8 and -8 < y < PATCH + 8:
            _mark_target(target, mark, x, y, mark.height / step, direction, shake)
    return even_contrast(patch), target


def _mark_target(
    target: Floats, mark: Mark, x: float, y: float, height: float, direction: float, shake: float
) -> None:
    if not TOLERATED[0] < height < TOLERATED[1]:
        return
    column, row = (x + 0.5) / CELL - 0.5, (y + 0.5) / CELL - 0.5
    distance = (_COLUMNS - column) ** 2 + (_ROWS - row) ** 2
    half_width = height * mark.width / mark.height / 2
    inside = min(x, y, PATCH - 1 - x, PATCH - 1 - y) > max(half_width, height / 2) * 0.8
    if inside and max(WANTED[0], 1.8 * shake) <= height <= WANTED[1]:
        spread = max(0.22 * height / CELL, 0.6)
        np.maximum(target[HEAT], 0.99 * np.exp(-distance / (2 * spread**2)), out=target[HEAT])
        target[HEAT, round(row), round(column)] = 1
    else:
        target[CARE][distance < (0.7 * height / CELL + 0.5) ** 2] = 0
    if inside:
        near = distance < 1.1
        target[NEAR][near] = 1
        target[OFFSET_X][near] = column - _COLUMNS[near]
        target[OFFSET_Y][near] = row - _ROWS[near]
        target[LOG_HEIGHT][near] = math.log(height / SPOT_HEIGHT)
        target[SINE][near] = math.sin(2 * direction)
        target[COSINE][near] = math.cos(2 * direction)

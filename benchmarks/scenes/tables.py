"""What the cards lie on, and the numbered things that lie about on a family's table."""

from collections.abc import Callable
from random import Random

import cv2
import numpy as np
from PIL import Image

from benchmarks.scenes.artwork import WORDS, any_colour, hue
from benchmarks.scenes.layouts import BLACK, WHITE
from benchmarks.scenes.pen import Colour, Ink, Pen

SIDE = 1400


def clouds(rng: Random, cells: tuple[int, int], size: tuple[int, int]) -> np.ndarray:
    """Smooth noise of about unit strength."""
    coarse = np.random.default_rng(rng.getrandbits(32)).standard_normal(cells[::-1], np.float32)
    return cv2.resize(coarse, size, interpolation=cv2.INTER_CUBIC)


def _tinted(colour: Colour, shade: np.ndarray) -> np.ndarray:
    return cv2.merge([cv2.convertScaleAbs(shade, alpha=channel) for channel in colour])


def wood(rng: Random, scale: float) -> np.ndarray:
    size = (SIDE, SIDE)
    rings = np.sin(6 * clouds(rng, (3, 22), size))
    shade = 1 + 0.07 * rings + 0.06 * clouds(rng, (14, 500), size)
    shade[:: round(rng.uniform(90, 200) * scale)] *= 0.5
    return _tinted(hue(rng.uniform(0.05, 0.1), rng.uniform(0.3, 0.7), rng.uniform(0.3, 0.8)), shade)


def plain(rng: Random, scale: float) -> np.ndarray:
    colour = rng.choice([(228, 226, 220), (38, 38, 42), any_colour(rng), any_colour(rng)])
    grain = rng.choice([0.01, 0.04, 0.13]) * clouds(rng, (500, 500), (SIDE, SIDE))
    return _tinted(colour, 1 + grain)


def checks(rng: Random, scale: float) -> np.ndarray:
    bands = (np.arange(SIDE) / (rng.uniform(6, 28) * scale) % 2 < 1).astype(np.float32)
    dyed = (bands[:, None] + bands[None, :] * rng.choice([0, 1, 1])) / 2
    return cv2.add(_tinted(any_colour(rng), dyed), _tinted(WHITE, 1 - dyed))


def flowers(rng: Random, scale: float) -> np.ndarray:
    pen = Pen(Image.fromarray(plain(rng, scale)), scale)
    colours = [any_colour(rng) for _ in range(3)]
    step = rng.uniform(18, 45)
    petals = rng.choice([[], [1j ** (turn * 0.8) for turn in range(5)]])
    for row in range(int(SIDE / scale / step) + 1):
        for column in range(int(SIDE / scale / step) + 1):
            x, y = (column + row % 2 / 2) * step, row * step
            for petal in (petal * step / 5 for petal in petals):
                pen.disc(x + petal.real, y + petal.imag, step / 9, colours[row % 2], BLACK)
            pen.disc(x, y, step / 8, colours[2])
    return np.asarray(pen.image)


SURFACES = [wood, wood, plain, plain, checks, flowers]


def receipt(rng: Random, face: str, scale: float) -> Pen:
    pen, ink = _sheet(58, 120, scale), Ink(face, 2.4, BLACK)
    pen.text(f"{rng.randint(1, 28):02}/{rng.randint(1, 12):02}/18   Caisse 4", 5, 6, ink)
    for top in range(16, 110, 6):
        pen.text(f"{rng.randint(1, 12)}  {rng.choice(WORDS)}", 4, top, ink)
        pen.text(f"{rng.randint(1, 40)},{rng.randint(0, 99):02}", 42, top, ink)
    return pen


def ruler(rng: Random, face: str, scale: float) -> Pen:
    pen = _sheet(160, 26, scale)
    for tick in range(151):
        pen.line([(5 + tick, 0), (5 + tick, 3 if tick % 5 else 5)], BLACK, 0.15)
    for centimetre in range(16):
        pen.centred_number(str(centimetre), 5 + 10 * centimetre, 9, Ink(face, 2.8, BLACK))
    return pen


def calendar(rng: Random, face: str, scale: float) -> Pen:
    pen, first = _sheet(84, 76, scale), rng.randrange(5)
    pen.text(f"Mars {rng.randint(15, 30)}", 22, 4, Ink(face, 6, (160, 20, 20)))
    for day in range(1, 32):
        row, column = divmod(first + day - 1, 7)
        pen.centred_number(str(day), 9 + 11 * column, 22 + 11 * row, Ink(face, 3.4, BLACK))
    return pen


def coin(rng: Random, face: str, scale: float) -> Pen:
    pen = Pen(Image.new("RGBA", (round(24 * scale),) * 2), scale)
    pen.disc(12, 12, 11.8, (196, 164, 84), (110, 90, 40))
    pen.centred_number(rng.choice(["10", "20", "50"]), 12, 11, Ink(face, 7, (120, 96, 40)))
    return pen


def _sheet(width: float, height: float, scale: float) -> Pen:
    return Pen(Image.new("RGBA", (round(width * scale), round(height * scale)), WHITE), scale)


CLUTTER: list[Callable[[Random, str, float], Pen]] = [receipt, ruler, calendar, coin]

"""Abstract pictures, and the words and stray numbers that a card might carry."""

import colorsys
import math
from random import Random

from PIL import Image

from benchmarks.scenes.layouts import BLACK, WHITE, Layout
from benchmarks.scenes.pen import Box, Colour, Ink, Pen

WORDS = ["Comète", "ORBITE", "Nébuleuse", "Éclipse", "GALAXIE", "Aurore", "Satellite", "ZÉNITH"]
SCORES = ["Force", "Vitesse", "Ruse", "Taille", "PV"]


def hue(turn: float, saturation: float, value: float) -> Colour:
    red, green, blue = colorsys.hsv_to_rgb(turn % 1, saturation, value)
    return round(red * 255), round(green * 255), round(blue * 255)


def any_colour(rng: Random) -> Colour:
    return hue(rng.random(), rng.uniform(0.1, 0.85), rng.uniform(0.12, 0.95))


def paint_picture(pen: Pen, size: tuple[float, float], rng: Random) -> None:
    width, height = size
    sky = Image.new("RGB", (3, 4))
    base, value = rng.random(), rng.choice([0.25, 0.45, 0.8])
    sky.putdata(
        [hue(base + rng.gauss(0, 0.08), 0.6, value * rng.uniform(0.4, 1.2)) for _ in range(12)]
    )
    pen.image.paste(sky.resize(pen.image.size, Image.Resampling.BILINEAR))
    for _ in range(40):
        pen.disc(rng.uniform(0, width), rng.uniform(0, height), rng.uniform(0.08, 0.3), WHITE)
    for _ in range(rng.randint(8, 30)):
        _shape(pen, rng.gauss(width / 2, width / 4), rng.gauss(height / 2, height / 5), rng)


def _shape(pen: Pen, x: float, y: float, rng: Random) -> None:
    reach = rng.choice([2, 4, 8, 14]) * rng.uniform(0.6, 1.2)
    turns = sorted(rng.uniform(0, math.tau) for _ in range(rng.randint(3, 7)))
    points = [(x + reach * math.cos(turn), y + 1.4 * reach * math.sin(turn)) for turn in turns]
    kind = rng.random()
    if kind < 0.3:
        pen.disc(x, y, reach * 0.8, any_colour(rng), rng.choice([None, BLACK]))
    elif kind < 0.75:
        pen.polygon(points, any_colour(rng))
    else:
        pen.line(points, any_colour(rng), rng.uniform(0.2, 0.9))


def write_captions(pen: Pen, layout: Layout, taken: list[Box], rng: Random) -> None:
    """A title, and for some layouts scores and a year, wherever the numbers leave room."""
    lines = [(layout.caption or rng.choice(WORDS), 3.0)]
    if layout.other_numbers:
        lines += [(f"{name} {rng.randint(1, 99)}", 2.6) for name in rng.sample(SCORES, 2)]
        lines += [(str(rng.randint(1, 99)), 4.0), (f"© {rng.randint(2015, 2019)} Série 2", 1.4)]
    width, height = layout.size
    taken = list(taken)
    for text, tall in lines:
        ink = Ink(layout.face, tall, WHITE, BLACK)
        for _ in range(12):
            left, top = rng.uniform(4, width - 4 - ink.width(text)), rng.uniform(4, height - 8)
            box = (left - 2, top - 2, left + ink.width(text) + 2, top + tall + 2)
            if not any(_meet(box, other) for other in taken):
                pen.text(text, left, top, ink)
                taken.append(box)
                break


def _meet(one: Box, other: Box) -> bool:
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]

"""A whole card, as it left the printer."""

from random import Random

from PIL import Image, ImageDraw

from benchmarks.scenes.artwork import paint_picture, write_captions
from benchmarks.scenes.numbers import Card, print_numbers
from benchmarks.scenes.pen import Pen
from benchmarks.scenes.unplanned import print_unplanned

CORNER_RADIUS = 3


def draw_card(card: Card, scale: float) -> Pen:
    """The pen holds an RGBA picture, and marks that start with the card's own number."""
    layout = card.layout
    rng = Random(f"{card.number} {layout.size} {layout.gap}")  # Copies of a card look the same.
    width, height = (round(side * scale) for side in layout.size)
    pen = Pen(Image.new("RGB", (width, height)), scale)
    paint_picture(pen, layout.size, rng)
    if layout.unplanned:
        taken = print_unplanned(pen, card, layout.unplanned)
    else:
        taken = print_numbers(pen, card)
    write_captions(pen, layout, taken, rng)
    whole = (0, 0, width - 1, height - 1)
    if layout.border:
        pen.draw.rectangle(whole, outline=layout.border, width=round(2.6 * scale))
    shape = Image.new("L", (width, height))
    ImageDraw.Draw(shape).rounded_rectangle(whole, round(CORNER_RADIUS * scale), 255)
    pen.image.putalpha(shape)
    return pen

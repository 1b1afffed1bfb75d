"""A family's colour on a terminal, always with its name."""

from rich.text import Text

from collection.core.catalog import Family
from collection.core.colours import COLOURS, colour_name

WIDTH = 13


def swatch(family: Family) -> Text:
    colour = COLOURS[family.colour]
    label = f" {colour_name(family.colour)}".ljust(WIDTH)
    return Text.assemble((label, f"{colour.ink} on {colour.rgb}"))

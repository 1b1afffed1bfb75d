"""The colours that a family can be shown in, and their names in both languages."""

from dataclasses import dataclass
from typing import NamedTuple

from collection.core.errors import FamillesError
from collection.core.language import _, language
from collection.core.text import fold, quoted


@dataclass(eq=False)
class UnknownColour(FamillesError):
    text: str

    def __str__(self) -> str:
        return _("The colour {text} is not known. Choose the nearest of: {colours}.").format(
            text=quoted(self.text), colours=", ".join(map(colour_name, COLOURS))
        )


class Colour(NamedTuple):
    key: str  # in JSON, and the English name
    french: str
    french_feminine: str  # « la carte violette »
    rgb: str

    @property
    def ink(self) -> str:
        """Black or white, whichever reads better on this colour (WCAG luminance)."""
        channels = (int(self.rgb[at : at + 2], 16) / 255 for at in (1, 3, 5))
        red, green, blue = (((value + 0.055) / 1.055) ** 2.4 for value in channels)
        return "#000000" if 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.179 else "#ffffff"


COLOURS = {
    colour.key: colour
    for colour in (
        Colour("red", "rouge", "rouge", "#d32f2f"),
        Colour("blue", "bleu", "bleue", "#1e63d6"),
        Colour("green", "vert", "verte", "#2fa84f"),
        Colour("violet", "violet", "violette", "#8436c9"),
        Colour("yellow", "jaune", "jaune", "#ffe03d"),
        Colour("orange", "orange", "orange", "#ff8c1a"),
        Colour("pink", "rose", "rose", "#ff9ec7"),
        Colour("turquoise", "turquoise", "turquoise", "#1fcfc1"),
        Colour("brown", "marron", "marron", "#82502b"),
        Colour("white", "blanc", "blanche", "#f7f7f2"),
        Colour("navy", "bleu marine", "bleu marine", "#23367f"),
        Colour("light green", "vert clair", "vert clair", "#a9e86b"),
        Colour("burgundy", "bordeaux", "bordeaux", "#85193c"),
        Colour("light blue", "bleu ciel", "bleu ciel", "#8dd0ff"),
        Colour("gold", "doré", "dorée", "#d1a421"),
        Colour("grey", "gris", "grise", "#6b7079"),
        Colour("fuchsia", "fuchsia", "fuchsia", "#cf1595"),
        Colour("dark green", "vert foncé", "vert foncé", "#155e38"),
        Colour("beige", "beige", "beige", "#e5d0a6"),
        Colour("black", "noir", "noire", "#26262b"),
        Colour("coral", "corail", "corail", "#ff7666"),
        Colour("lavender", "lavande", "lavande", "#c2aaf5"),
        Colour("khaki", "kaki", "kaki", "#8f9140"),
        Colour("silver", "argenté", "argentée", "#bcc4ce"),
    )
}

_SYNONYMS = {
    "violet": ("purple", "mauve", "pourpre"),
    "grey": ("gray",),
    "brown": ("brun", "brune"),
    "navy": ("dark blue", "navy blue", "bleu foncé", "marine"),
    "light blue": ("sky blue", "bleu clair"),
    "light green": ("lime", "vert pomme"),
    "turquoise": ("cyan",),
    "fuchsia": ("magenta",),
    "gold": ("or",),
    "silver": ("argent",),
}


def find_colour(text: str) -> str:
    """Return the key of the colour that `text` names, in French or English."""
    wanted = fold(text.replace("-", " ").replace("_", " "))
    for key, french, feminine, _rgb in COLOURS.values():
        if wanted in map(fold, (key, french, feminine, *_SYNONYMS.get(key, ()))):
            return key
    raise UnknownColour(text)


def colour_name(colour: str, *, feminine: bool = False) -> str:
    """Return the colour in the user's language: `feminine` after « carte » and « famille »."""
    if language() != "fr":
        return colour
    return COLOURS[colour].french_feminine if feminine else COLOURS[colour].french

"""How a card looks on screen: its family's colour and emblem, its name and its picture."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache

from collection.art.emblems import EMBLEMS, Emblem, emblems_of
from collection.core.catalog import Catalog, Family
from collection.core.colours import COLOURS, colour_name
from collection.core.language import _
from collection.deck.building import Deck


@dataclass(frozen=True)
class Face:
    number: int
    family: Family | None
    emblem: Emblem | None
    name: str = ""
    stand_in: bool = False
    picture: int | None = None  # the version of the one cut from a photo

    @property
    def tint(self) -> str:
        return tint(self.family.colour) if self.family else "tint-unknown"

    @property
    def label(self) -> str:
        """What a screen reader says."""
        words = [_("Card {card}").format(card=self.number), self.name]
        if self.family and self.emblem:
            words += [colour_name(self.family.colour, feminine=True), self.emblem.name]
        words.append(_("stand-in card") if self.stand_in else "")
        return ", ".join(filter(None, words))


@dataclass(frozen=True)
class Faces:
    known: Mapping[int, Face] = field(default_factory=dict)
    names: Mapping[int, str] = field(default_factory=dict)

    def __getitem__(self, card: int) -> Face:
        return self.known.get(card) or Face(card, None, None, self.names.get(card, ""))

    def of(self, cards: Iterable[int]) -> tuple[Face, ...]:
        return tuple(self[card] for card in cards)


def faces_of(
    catalog: Catalog, deck: Deck | None = None, pictures: Mapping[int, int] | None = None
) -> Faces:
    """How to draw each card, by a deck's families or by the catalog's."""
    shown, stand_ins = (deck.families, deck.stand_ins) if deck else (catalog.families, ())
    emblems, names, pictures = emblems_of(catalog, shown), catalog.names, pictures or {}
    known = {
        card: Face(
            card,
            family,
            emblems[family.cards],
            names.get(card, ""),
            card in stand_ins,
            pictures.get(card),
        )
        for family in shown
        for card in family.cards
    }
    return Faces(known, names)


def tint(colour: str) -> str:
    return f"tint-{colour.replace(' ', '-')}"


def symbol(emblem: Emblem) -> str:
    return f"emblem-{emblem.key.replace(' ', '-')}"


@cache
def symbols() -> dict[str, str]:
    return {symbol(emblem): emblem.svg_path for emblem in EMBLEMS}


def colour_styles() -> str:
    """A class for each colour, since the content security policy allows no inline style."""
    return "\n".join(
        f".{tint(key)} {{ --tint: {colour.rgb}; --ink: {colour.ink}; }}"
        for key, colour in COLOURS.items()
    )

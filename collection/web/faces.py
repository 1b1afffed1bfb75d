"""How a card looks on screen: its family's colour and emblem, its name and its picture."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache

from collection.album.albums import nearly_complete
from collection.art.emblems import EMBLEMS, Emblem, emblems_of
from collection.core.catalog import Catalog, Family
from collection.core.changes import Outcome
from collection.core.colours import COLOURS, colour_name
from collection.core.language import _, ngettext
from collection.deck.building import Deck


@dataclass(frozen=True)
class Face:
    number: int
    family: Family | None
    emblem: Emblem | None
    name: str = ""
    stand_in: bool = False
    picture: int | None = None  # the version of the card's picture, if it has one

    @property
    def tint(self) -> str:
        return tint(self.family.colour) if self.family else "tint-unknown"

    @property
    def label(self) -> str:
        """The text for a screen reader."""
        words = [_("Card {card}").format(card=self.number), self.name]
        if self.family and self.emblem:
            words += [colour_name(self.family.colour, feminine=True), self.emblem.name]
        words.append(_("stand-in card") if self.stand_in else "")
        return ", ".join(filter(None, words))


@dataclass(frozen=True)
class Faces:
    """The face of every card, whether or not its family is known."""

    known: Mapping[int, Face]
    names: Mapping[int, str]
    pictures: Mapping[int, int]

    def __getitem__(self, card: int) -> Face:
        name, picture = self.names.get(card, ""), self.pictures.get(card)
        return self.known.get(card) or Face(card, None, None, name, picture=picture)

    def of(self, cards: Iterable[int]) -> tuple[Face, ...]:
        return tuple(self[card] for card in cards)


def faces_of(
    catalog: Catalog, deck: Deck | None = None, pictures: Mapping[int, int] | None = None
) -> Faces:
    """Return the cards' faces, by the deck's families or, with no deck, by the catalog's."""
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
    return Faces(known, names, pictures)


@dataclass(frozen=True)
class Packet:
    """The cards that one change added, as `templates/packet.html` shows them."""

    outcome: Outcome
    faces: Faces

    @property
    def cards(self) -> list[int]:
        """The new cards, then the doubles."""
        return sorted(self.outcome.added, key=lambda card: card in self.outcome.before)

    @property
    def fills_album(self) -> bool:
        return bool(self.outcome.new) and not self.outcome.after.missing

    @property
    def nearly_complete(self) -> list[tuple[Family, int]]:
        return nearly_complete(self.outcome)

    @property
    def headline(self) -> str:
        if self.fills_album:
            return _("All 72 cards!")
        if count := len(self.outcome.new):
            return ngettext("{count} new card!", "{count} new cards!", count).format(count=count)
        count = self.outcome.added.total
        return ngettext("{count} double to swap", "{count} doubles to swap", count).format(
            count=count
        )


def tint(colour: str) -> str:
    return f"tint-{colour.replace(' ', '-')}"


def symbol(emblem: Emblem) -> str:
    return f"emblem-{emblem.key.replace(' ', '-')}"


@cache
def symbols() -> dict[str, str]:
    return {symbol(emblem): emblem.svg_path for emblem in EMBLEMS}


def colour_styles() -> str:
    """Return a CSS class for each colour: the content security policy allows no inline style."""
    return "\n".join(
        f".{tint(key)} {{ --tint: {colour.rgb}; --ink: {colour.ink}; }}"
        for key, colour in COLOURS.items()
    )

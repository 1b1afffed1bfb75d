"""A deck as JSON, and the checks that a deck file must pass before it is played."""

from collections import Counter
from dataclasses import asdict
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, Field, StrictBool, StrictInt, ValidationError

from collection.core.cards import CARDS, family_label
from collection.core.catalog import Catalog, Family, Status
from collection.core.colours import UnknownColour, find_colour
from collection.core.errors import FamillesError, Step
from collection.core.language import N_, _
from collection.core.text import quoted
from collection.deck.building import HAND, MAX_HAND, Deck

FORMAT = 1
_MAKE_A_NEW_ONE = Step(N_("Make a new one: {command}"), "deck build --output FILE")


def _colour_key(text: str) -> str:
    try:
        return find_colour(text)
    except UnknownColour:
        raise ValueError(text) from None


def _different(cards: list[int]) -> list[int]:
    if len(set(cards)) < len(cards):
        raise ValueError(cards)
    return sorted(cards)


_Card = Annotated[StrictInt, Field(ge=CARDS[0], le=CARDS[-1])]


class _FamilyEntry(BaseModel):
    cards: Annotated[list[_Card], Field(min_length=3, max_length=3), AfterValidator(_different)]
    colour: Annotated[str, AfterValidator(_colour_key)]
    status: Status


class _DeckFile(BaseModel):
    """What a game needs of a deck file. The keys that only describe the deck are ignored."""

    families: list[_FamilyEntry]
    format: Literal[1]
    hand: Annotated[StrictInt, Field(ge=1, le=MAX_HAND)] | None = None
    fair: StrictBool = False
    stand_ins: list[_Card] = []
    duplicates: StrictBool = False
    full: StrictBool = False


def deck_to_json(deck: Deck) -> dict[str, Any]:
    """Return the deck's document. Keys after the first four appear only if they say something."""
    extras = {
        "hand": deck.hand if deck.hand != HAND or not deck.fair else None,
        "fair": deck.fair,
        "stand_ins": list(deck.stand_ins),
        "duplicates": len(set(deck.families)) < len(deck.families),
        "full": deck.full,
        "brings": len(deck.brings) > 1
        and [{"owner": name, "cards": cards.copies()} for name, cards in deck.brings.items()],
    }
    return {
        "format": FORMAT,
        "families": [family.to_json() for family in deck.families],
        "max_players": deck.max_players,
        "left_out": [asdict(entry) for entry in deck.left_out],
    } | {key: value for key, value in extras.items() if value}


def deck_from_json(document: Any) -> Deck:
    """Return the deck that a document describes. With no hand, its deal is fair."""
    try:
        file = _DeckFile.model_validate(document)
    except ValidationError as error:
        raise _explained(error, document) from None
    families = tuple(sorted(Family(tuple(f.cards), f.colour, f.status) for f in file.families))
    _check_families(families, duplicates=file.duplicates)
    stand_ins, fair = tuple(sorted(set(file.stand_ins))), file.fair or not file.hand
    deck = Deck(families, file.hand or HAND, stand_ins, full=file.full, fair=fair)
    for card in deck.cards.lacking(stand_ins):
        raise _illegal(_("stand-in {card} is in none of its families").format(card=card))
    return deck


def check_against(deck: Deck, catalog: Catalog) -> None:
    """Refuse a family that the catalog contradicts. One confirmed elsewhere is believed."""
    for family in deck.families:
        believed = {
            Status.CONFIRMED: True,
            Status.ASSUMED: catalog.is_family(family.cards),
            Status.MADE_UP: deck.full,
        }
        if catalog.overlapping(family.cards) or not believed[family.status]:
            cause = _("{family} is not a family of your catalog")
            raise _illegal(cause.format(family=family_label(family.cards)))


def _check_families(families: tuple[Family, ...], *, duplicates: bool) -> None:
    if not families:
        raise _illegal(_("it holds no family"))
    copies = Counter(family.cards for family in families)
    cards, count = copies.most_common(1)[0]
    if count > 1 and not duplicates:
        cause = _("family {family} is in twice, but the deck takes no duplicates")
        raise _illegal(cause.format(family=family_label(cards)))
    card, count = Counter(card for cards in copies for card in cards).most_common(1)[0]
    if count > 1:
        raise _illegal(_("card {card} is in two different families").format(card=card))


def _explained(error: ValidationError, document: Any) -> FamillesError:
    """Turn pydantic's first complaint into an error that names the family and the cause."""
    version = document.get("format") if isinstance(document, dict) else None
    if isinstance(version, int) and version > FORMAT:
        return FamillesError(
            _("This deck comes from a newer version of familles. Update familles to read it.")
        )
    match error.errors()[0]["loc"]:
        case ("families", at, "colour" | "status" as key):
            family = family_label(document["families"][at]["cards"])
            cause = _("the {key} of family {family} is missing or wrong")
            return _illegal(cause.format(key=quoted(key), family=family))
        case ("families", at, *_rest):
            entry = document["families"][at]
            cards = entry.get("cards", entry) if isinstance(entry, dict) else entry
            cause = _("{text} is not three different cards from 1 to 72, written like [1, 2, 3]")
            return _illegal(cause.format(text=quoted(str(cards))))
        case (str(key), *_rest) if key != "families":
            return _illegal(_("the value of {text} is wrong").format(text=quoted(key)))
    return _illegal(_("it is not a deck file"))


def _illegal(cause: str) -> FamillesError:
    return FamillesError(
        _("This deck cannot be played: {fault}.").format(fault=cause), _MAKE_A_NEW_ONE
    )

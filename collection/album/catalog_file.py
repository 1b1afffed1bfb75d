"""The catalog as JSON: the shipped `cards.json`, and the file that one user gives another."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, Field, ValidationError

from collection.core.cards import CARDS
from collection.core.catalog import Catalog, shipped_catalog, triple
from collection.core.colours import find_colour
from collection.core.errors import FamillesError, Step
from collection.core.language import N_, _
from collection.core.text import clean_name, quoted

FORMAT = 1
_EXPORT = Step(N_("Give one made by: {command}"), "catalog export FILE")
_FAULTS = {
    "number": N_("{text} is not a card number from 1 to 72"),
    "family": N_("the family of card {card} must be three different cards, itself included"),
    "status": N_("the status of card {card} must be assumed, confirmed or unknown"),
    "colour": N_("the colour of card {card} is not known"),
    "colour_confirmed": N_("the colour of card {card} is not known"),
    "name": N_("the name of card {card} must be plain text of 60 characters at most"),
}


def _checked_by(clean: Callable[[Any], object]) -> AfterValidator:
    """Make a validator of one of our own checks. An empty value becomes None."""

    def validate(value: object) -> object:
        try:
            return clean(value) if value else None
        except FamillesError as error:
            raise ValueError from error

    return AfterValidator(validate)


class _Card(BaseModel, strict=True):
    number: int = Field(ge=CARDS[0], le=CARDS[-1])
    status: Literal["assumed", "confirmed", "unknown"]
    family: Annotated[Sequence[int] | None, _checked_by(triple)] = None
    colour: Annotated[str | None, _checked_by(find_colour)] = None
    colour_confirmed: bool = False
    name: Annotated[str | None, _checked_by(clean_name)] = None

    @property
    def family_facts(self) -> tuple[object, ...]:
        """What the three cards of a family must all say alike."""
        return self.family, self.status, self.colour, self.colour_confirmed


class _Header(BaseModel, strict=True):
    format: int


class _File(_Header):
    cards: list[_Card]


def catalog_to_json(catalog: Catalog) -> dict[str, Any]:
    return {"format": FORMAT, "cards": [_card_to_json(catalog, card) for card in CARDS]}


def _card_to_json(catalog: Catalog, card: int) -> dict[str, object]:
    family = catalog.family_of(card)
    return {
        "number": card,
        "family": family and list(family.cards),
        "status": family.status.value if family else "unknown",
        "colour": family and family.colour,
        "colour_confirmed": bool(family and family.colour_confirmed),
        "name": catalog.names.get(card),
    }


def catalog_from_json(document: Any) -> Catalog:
    """Return what the file confirms and names. What it merely assumes is checked, and not kept."""
    listed = _validated(document)
    counts = Counter(card.number for card in listed)
    for number in CARDS:
        if counts[number] != 1:
            twice, absent = _("card {card} is listed twice"), _("card {card} is not listed")
            raise _broken(twice if counts[number] else absent, number)
    cards = {card.number: card for card in listed}
    for card in listed:
        _check_card(card)
    for card in listed:
        _check_family(card, cards)
    confirmed = {
        tuple(card.family): card.colour if card.colour_confirmed else None
        for card in listed
        if card.family and card.status == "confirmed"
    }
    names = {card.number: card.name for card in listed if card.name}
    return Catalog(shipped_catalog().assumed, confirmed, names)


def _validated(document: Any) -> list[_Card]:
    try:
        if _Header.model_validate(document).format > FORMAT:
            raise FamillesError(
                _(
                    "This catalog comes from a newer version of familles. "
                    "Update familles to read it."
                )
            )
        return _File.model_validate(document).cards
    except ValidationError as error:
        match error.errors()[0]["loc"]:
            case ("cards", int(at), str(key), *_rest):
                raise _broken(_(_FAULTS[key]), document["cards"][at].get("number")) from error
            case ("cards", int(at)):
                raise _broken(_(_FAULTS["number"]), document["cards"][at]) from error
            case ("format",) if "cards" in document and "format" in document:
                raise _broken(_("its format must be the number 1"), None) from error
        raise FamillesError(_("This file is not a catalog."), _EXPORT) from error


def _check_card(card: _Card) -> None:
    family = card.family or ()
    if bool(family) if card.status == "unknown" else card.number not in family:
        raise _broken(_(_FAULTS["family"]), card.number)
    if family and card.colour_confirmed and not card.colour:
        raise _broken(_(_FAULTS["colour"]), card.number)


def _check_family(card: _Card, cards: dict[int, _Card]) -> None:
    if odd := [
        other for other in card.family or () if cards[other].family_facts != card.family_facts
    ]:
        fault = _("card {card} does not say the same as the other cards of its family")
        raise _broken(fault, odd[0] if len(odd) == 1 else card.number)


def _broken(fault: str, card: object) -> FamillesError:
    message = _("This catalog is broken: {fault}. Correct it, or export it again.")
    return FamillesError(message.format(fault=fault.format(card=card, text=quoted(str(card)))))

"""The catalog as JSON: the shipped `cards.json`, and the file one user gives another."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from collection.core.cards import CARDS
from collection.core.catalog import Catalog, Status, Triple, shipped_catalog, triple
from collection.core.colours import find_colour
from collection.core.errors import FamillesError
from collection.core.language import _
from collection.core.steps import EXPORT_CATALOG
from collection.core.text import clean_name, quoted

FORMAT = 1


class Fault(Enum):
    NOT_A_CATALOG = auto()
    NEWER = auto()
    NUMBER = auto()
    TWICE = auto()
    ABSENT = auto()
    FAMILY = auto()
    DISAGREES = auto()
    STATUS = auto()
    COLOUR = auto()
    NAME = auto()


@dataclass(eq=False)
class BrokenCatalog(FamillesError):
    fault: Fault
    card: str = ""

    def __post_init__(self) -> None:
        self.steps = (EXPORT_CATALOG,) if self.fault is Fault.NOT_A_CATALOG else ()

    def __str__(self) -> str:
        if self.fault is Fault.NEWER:
            return _(
                "This catalog comes from a newer version of familles. Update familles to read it."
            )
        if self.fault is Fault.NOT_A_CATALOG:
            return _("This file is not a catalog.")
        faults = {
            Fault.NUMBER: _("{text} is not a card number from 1 to 72"),
            Fault.TWICE: _("card {card} is listed twice"),
            Fault.ABSENT: _("card {card} is not listed"),
            Fault.FAMILY: _(
                "the family of card {card} must be three different cards, itself included"
            ),
            Fault.DISAGREES: _(
                "card {card} does not say the same as the other cards of its family"
            ),
            Fault.STATUS: _("the status of card {card} must be assumed, confirmed or unknown"),
            Fault.COLOUR: _("the colour of card {card} is not known"),
            Fault.NAME: _("the name of card {card} must be plain text of 60 characters at most"),
        }
        fault = faults[self.fault].format(card=self.card, text=quoted(self.card))
        return _("This catalog is broken: {fault}. Correct it, or export it again.").format(
            fault=fault
        )


@dataclass(frozen=True)
class _Group:
    """What the three cards of a family must all say alike."""

    cards: Triple
    status: Status
    colour: str | None
    colour_confirmed: bool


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


def catalog_from_json(document: object) -> Catalog:
    """What the file confirms and names. What it merely assumes is checked, and not kept."""
    entries = _entries_by_card(document)
    groups = {card: _group(card, entry) for card, entry in entries.items()}
    for card, group in groups.items():
        if group and any(groups[other] != group for other in group.cards):
            raise BrokenCatalog(Fault.DISAGREES, str(_odd_one(card, group, groups)))
    confirmed = {
        group.cards: group.colour if group.colour_confirmed else None
        for group in groups.values()
        if group and group.status is Status.CONFIRMED
    }
    names = {card: name for card, entry in entries.items() if (name := _name(card, entry))}
    return Catalog(shipped_catalog().assumed, confirmed, names)


def _odd_one(card: int, group: _Group, groups: dict[int, _Group | None]) -> int:
    differing = [other for other in group.cards if groups[other] != group]
    return differing[0] if len(differing) == 1 else card


def _entries_by_card(document: object) -> dict[int, dict[str, Any]]:
    if not isinstance(document, dict) or type(document.get("format")) is not int:
        raise BrokenCatalog(Fault.NOT_A_CATALOG)
    if document["format"] > FORMAT:
        raise BrokenCatalog(Fault.NEWER)
    if not isinstance(document.get("cards"), list):
        raise BrokenCatalog(Fault.NOT_A_CATALOG)
    entries: dict[int, dict[str, Any]] = {}
    for entry in document["cards"]:
        card = entry.get("number") if isinstance(entry, dict) else entry
        if not isinstance(entry, dict) or type(card) is not int or card not in CARDS:
            raise BrokenCatalog(Fault.NUMBER, str(card))
        if card in entries:
            raise BrokenCatalog(Fault.TWICE, str(card))
        entries[card] = entry
    for card in CARDS:
        if card not in entries:
            raise BrokenCatalog(Fault.ABSENT, str(card))
    return entries


def read_triple(value: object) -> Triple | None:
    """Three different card numbers, or None where JSON holds anything else."""
    if not isinstance(value, list) or any(type(card) is not int for card in value):
        return None
    try:
        return triple(value)
    except FamillesError:
        return None


def _group(card: int, entry: dict[str, Any]) -> _Group | None:
    status = entry.get("status")
    if status not in ("assumed", "confirmed", "unknown"):
        raise BrokenCatalog(Fault.STATUS, str(card))
    if status == "unknown" and entry.get("family") is None:
        return None
    cards = read_triple(entry.get("family"))
    if status == "unknown" or cards is None or card not in cards:
        raise BrokenCatalog(Fault.FAMILY, str(card))
    colour, real = entry.get("colour"), entry.get("colour_confirmed", False)
    if not isinstance(real, bool) or (real and not colour):
        raise BrokenCatalog(Fault.COLOUR, str(card))
    try:
        return _Group(cards, Status(status), find_colour(str(colour)) if colour else None, real)
    except FamillesError:
        raise BrokenCatalog(Fault.COLOUR, str(card)) from None


def _name(card: int, entry: dict[str, Any]) -> str | None:
    name = entry.get("name")
    if name is None or name == "":
        return None
    if not isinstance(name, str):
        raise BrokenCatalog(Fault.NAME, str(card))
    try:
        return clean_name(name)
    except FamillesError:
        raise BrokenCatalog(Fault.NAME, str(card)) from None

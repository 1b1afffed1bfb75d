"""The deck that each owner built last, with what it takes to build it again."""

import json
from dataclasses import asdict, dataclass
from typing import Any

from sqlmodel import col, delete, select

from collection.cards.change import Owner
from collection.cards.deck.building import HAND, DeckOptions
from collection.store.reader import Reader
from collection.store.tables.albums import DeckRow


@dataclass(frozen=True)
class Recipe:
    owner: Owner
    lenders: tuple[Owner, ...]
    options: DeckOptions


def save_deck(reader: Reader, recipe: Recipe, deck: dict[str, Any]) -> None:
    stored = {"options": asdict(recipe.options), "lenders": [owner.id for owner in recipe.lenders]}
    reader.session.exec(delete(DeckRow).where(col(DeckRow.owner_id) == recipe.owner.id))
    row = DeckRow(owner_id=recipe.owner.id, recipe=json.dumps(stored), deck=json.dumps(deck))
    reader.session.add(row)


def last_deck(reader: Reader, owner: Owner | None) -> tuple[Recipe, dict[str, Any]] | None:
    """That owner's, or anyone's. Owners whose creation was undone count no more."""
    owners = {known.id: known for known in reader.owners()}
    whose = col(DeckRow.owner_id).in_([owner.id] if owner else list(owners))
    row = reader.session.exec(select(DeckRow).where(whose).order_by(col(DeckRow.id).desc())).first()
    if row is None:
        return None
    stored = json.loads(row.recipe)
    lenders = tuple(owners[lender] for lender in stored["lenders"] if lender in owners)
    return Recipe(owners[row.owner_id], lenders, _options(stored["options"])), json.loads(row.deck)


def _options(stored: dict[str, Any]) -> DeckOptions:
    """The stored options. Format 1 has no `fair`, and wrote a hand of six even if not asked for."""
    if "fair" not in stored and stored["hand"] == HAND:
        stored = stored | {"hand": None}
    return DeckOptions(**stored)

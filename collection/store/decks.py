"""The deck that each owner built last, with what it takes to build it again."""

import json
from dataclasses import asdict, dataclass
from typing import Any

from sqlmodel import col, delete, select

from collection.cards.change import Owner
from collection.cards.deck.building import DeckOptions
from collection.store.reader import Ledger
from collection.store.tables.albums import DeckRow


@dataclass(frozen=True)
class Recipe:
    owner: Owner
    lenders: tuple[Owner, ...]
    options: DeckOptions


def save_deck(ledger: Ledger, recipe: Recipe, deck: dict[str, Any]) -> None:
    stored = {"options": asdict(recipe.options), "lenders": [owner.id for owner in recipe.lenders]}
    ledger.session.exec(delete(DeckRow).where(col(DeckRow.owner_id) == recipe.owner.id))
    row = DeckRow(owner_id=recipe.owner.id, recipe=json.dumps(stored), deck=json.dumps(deck))
    ledger.session.add(row)


def last_deck(ledger: Ledger, owner: Owner | None) -> tuple[Recipe, dict[str, Any]] | None:
    """That owner's, or anyone's. Owners whose creation was undone count no more."""
    owners = {known.id: known for known in ledger.owners()}
    whose = col(DeckRow.owner_id).in_([owner.id] if owner else list(owners))
    row = ledger.session.exec(select(DeckRow).where(whose).order_by(col(DeckRow.id).desc())).first()
    if row is None:
        return None
    stored = json.loads(row.recipe)
    lenders = tuple(owners[lender] for lender in stored["lenders"] if lender in owners)
    recipe = Recipe(owners[row.owner_id], lenders, DeckOptions(**stored["options"]))
    return recipe, json.loads(row.deck)

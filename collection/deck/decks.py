"""The deck that each album keeps. Only its options are stored, so it always follows the cards."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from pathlib import Path

from sqlmodel import Field, SQLModel, col, delete, select

from collection.core.cards import Holdings
from collection.core.catalog import Family
from collection.core.changes import Owner, OwnerRef
from collection.core.files import read_json
from collection.deck.building import DeckOptions
from collection.deck.file import check_against, deck_from_json
from collection.deck.plan import DeckPlan, make_plan
from collection.store.database import Store
from collection.store.transaction import Transaction


class DeckRow(SQLModel, table=True):
    """The deck that each album built last. The highest id is the last of all."""

    __tablename__ = "deck"
    id: int = Field(default=None, primary_key=True)
    owner_id: int = Field(foreign_key="owner.id", unique=True)
    recipe: str  # JSON: the options, and the ids of the albums that lend


def plan_deck(
    store: Store, owner: OwnerRef, lenders: Sequence[OwnerRef], options: DeckOptions
) -> DeckPlan:
    """Return the deck that these options give. Nothing is saved until `keep_deck`."""
    with store.reading() as transaction:
        return _plan(transaction, transaction.owner(owner), lenders, options)


def keep_deck(store: Store, plan: DeckPlan) -> None:
    """Make it the deck of the next game."""
    lenders = [] if plan.options.everyone else [lender.id for lender in plan.lenders]
    recipe = json.dumps({"options": asdict(plan.options), "lenders": lenders})
    with store.writing() as transaction:
        transaction.session.exec(delete(DeckRow).where(col(DeckRow.owner_id) == plan.owner.id))
        transaction.session.add(DeckRow(owner_id=plan.owner.id, recipe=recipe))


def album_deck(store: Store, owner: OwnerRef) -> DeckPlan:
    """Return that album's deck (the first album's for None), plain if it never built one."""
    with store.reading() as transaction:
        return _kept_deck(transaction, transaction.owner(owner))


def current_deck(store: Store, owner: OwnerRef) -> DeckPlan:
    """Return that album's deck or, for None, the one that any album built last."""
    with store.reading() as transaction:
        if owner is None:
            ids = [each.id for each in transaction.owners()]
            built = select(DeckRow.owner_id).where(col(DeckRow.owner_id).in_(ids))
            owner = transaction.session.exec(built.order_by(col(DeckRow.id).desc())).first()
        return _kept_deck(transaction, transaction.owner(owner))


def deck_of_file(store: Store, owner: OwnerRef, file: Path) -> DeckPlan:
    """Return the deck of a deck file, if the catalog does not contradict it."""
    plan, deck = plan_deck(store, owner, (), DeckOptions()), deck_from_json(read_json(file))
    check_against(deck, plan.catalog)
    options = DeckOptions(families=len(deck.families), hand=None if deck.fair else deck.hand)
    return replace(plan, deck=deck, options=options)


def families_lost(transaction: Transaction, after: Mapping[Owner, Holdings]) -> list[Family]:
    """Return the families that decks would lose if these albums held `after`, loans included."""
    lost: set[Family] = set()
    built = set(transaction.session.exec(select(DeckRow.owner_id)))
    for owner in (each for each in transaction.owners() if each in after or each.id in built):
        kept = _kept_deck(transaction, owner)
        # With no limit on families, so that one that is merely displaced is not called lost.
        possible = replace(kept, albums={**kept.albums, **after}).changed(families=None)
        lost.update(Counter(kept.deck.families) - Counter(possible.deck.families))
    return sorted(lost)


def _kept_deck(transaction: Transaction, owner: Owner) -> DeckPlan:
    row = transaction.session.exec(select(DeckRow).where(DeckRow.owner_id == owner.id)).first()
    if row is None:
        return _plan(transaction, owner, (), DeckOptions())
    recipe, albums = json.loads(row.recipe), transaction.owners_by_id()
    lenders = [albums[lender].id for lender in recipe["lenders"] if lender in albums]
    plan = _plan(transaction, owner, lenders, DeckOptions(**recipe["options"]))
    # A saved number of families is a maximum: the album may not have that many today.
    too_few = len(plan.deck.families) < (plan.options.families or 0)
    return plan.changed(families=None) if too_few else plan


def _plan(
    transaction: Transaction, owner: Owner, lenders: Sequence[OwnerRef], options: DeckOptions
) -> DeckPlan:
    others = tuple(map(transaction.owner, lenders))
    return make_plan(transaction.catalog(), transaction.all_holdings(), owner, others, options)

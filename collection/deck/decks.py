"""The deck that each owner built last, with what it takes to build it again."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from sqlmodel import Field, SQLModel, col, delete, select

from collection.core.cards import CARDS, Holdings
from collection.core.catalog import Catalog
from collection.core.changes import Owner, OwnerRef
from collection.core.files import json_bytes, read_json
from collection.deck.building import HAND, MAX_FAMILIES, Deck, DeckOptions, build_deck, pooled
from collection.deck.file import check_against, deck_from_json, deck_to_json
from collection.deck.plan import DeckPlan
from collection.store.database import Store
from collection.store.transaction import Transaction

_LENDERS_OFFERED = 3  # one by one; beyond them, there is pooling with everyone


class DeckRow(SQLModel, table=True):
    """The deck that each owner built last. The highest id is the last of all."""

    __tablename__ = "deck"
    id: int = Field(default=None, primary_key=True)
    owner_id: int = Field(foreign_key="owner.id", unique=True)
    recipe: str  # JSON: the options, and the ids of the owners who lend
    deck: str  # JSON: as in a deck file


@dataclass(frozen=True)
class Recipe:
    owner: Owner
    lenders: tuple[Owner, ...]
    options: DeckOptions


def save_deck(transaction: Transaction, recipe: Recipe, deck: dict[str, Any]) -> None:
    stored = {"options": asdict(recipe.options), "lenders": [owner.id for owner in recipe.lenders]}
    transaction.session.exec(delete(DeckRow).where(col(DeckRow.owner_id) == recipe.owner.id))
    row = DeckRow(owner_id=recipe.owner.id, recipe=json.dumps(stored), deck=json.dumps(deck))
    transaction.session.add(row)


def last_deck(
    transaction: Transaction, owner: Owner | None
) -> tuple[Recipe, dict[str, Any]] | None:
    """That owner's, or anyone's. Owners whose creation was undone count no more."""
    owners = {known.id: known for known in transaction.owners()}
    whose = col(DeckRow.owner_id).in_([owner.id] if owner else list(owners))
    row = transaction.session.exec(
        select(DeckRow).where(whose).order_by(col(DeckRow.id).desc())
    ).first()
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


@dataclass(frozen=True)
class Ready:
    plan: DeckPlan
    alternatives: list[DeckPlan]  # that would make a better game of a small deck


@dataclass(frozen=True)
class NotDealable:
    plan: DeckPlan
    alternatives: list[DeckPlan]


def plan_deck(
    store: Store, owner: OwnerRef, lenders: Sequence[OwnerRef], options: DeckOptions
) -> DeckPlan:
    """The deck that these options give. Nothing changes until `keep_deck`."""
    with store.reading() as transaction:
        return _plan(transaction, _recipe(transaction, owner, lenders, options))


def keep_deck(store: Store, plan: DeckPlan) -> bool:
    """Make it the deck of the next game, unless it misses its options. Says whether it did."""
    if plan.is_met:
        lenders = () if plan.options.everyone else plan.lenders
        with store.writing() as transaction:
            save_deck(
                transaction, Recipe(plan.owner, lenders, plan.options), deck_to_json(plan.deck)
            )
    return plan.is_met


def current_deck(store: Store, owner: OwnerRef) -> DeckPlan:
    """The deck built last (by anyone, without an owner), up to date; else a plain one."""
    with store.reading() as transaction:
        whose = transaction.owner(owner)
        last = last_deck(transaction, None if owner is None else whose)
        plan = _plan(transaction, last[0] if last else Recipe(whose, (), DeckOptions()))
    changed = last is not None and _contents(last[1]) != _contents(deck_to_json(plan.deck))
    return replace(plan, never_built=last is None, rebuilt=changed)


def _contents(deck: dict[str, Any]) -> dict[str, Any]:
    """A deck's JSON, without which lender lends what: that is worked out, and is no change."""
    return deck | {"brings": deck.get("brings", [])[:1]}


def deck_file(deck: Deck) -> bytes:
    return json_bytes(deck_to_json(deck))


def deck_for_a_game(
    store: Store, owner: OwnerRef, *, file: Path | None = None, full: bool = False
) -> DeckPlan:
    """That of a file, that of all 72 cards, or the current one, which is kept up to date."""
    if file:
        plan, deck = plan_deck(store, owner, (), DeckOptions()), deck_from_json(read_json(file))
        check_against(deck, plan.catalog)
        hand = None if deck.fair or deck.hand == HAND else deck.hand
        options = DeckOptions(families=len(deck.families), hand=hand, fair=deck.fair)
        return replace(plan, deck=deck, options=options)
    if full:
        return plan_deck(store, owner, (), DeckOptions(full=True))
    plan = current_deck(store, owner)
    if plan.rebuilt or plan.never_built:
        keep_deck(store, plan)
    return plan


def prepare_game(
    store: Store, plan: DeckPlan, players: int, hand: int | None = None, *, fair: bool = False
) -> Ready | NotDealable:
    """Whether the deck can be dealt to so many, however it was first asked for."""
    return assess(store, plan.dealt_to(players, hand, fair=fair))


def assess(store: Store, plan: DeckPlan) -> Ready | NotDealable:
    """Whether the deck can be dealt as it was asked for, and the ways to a game, or a better one.

    They come in this order: a fair deal of the same cards, larger decks, all 72 cards.
    """
    fairly = plan.dealt_to(plan.players, fair=True)
    helps = not plan.is_fair and fairly.dealable and fairly.deck.hand < plan.deck.hand
    ways = [fairly] if helps else []
    short = not plan.dealable or len(plan.deck.families) < plan.families_wanted
    if short or (plan.is_small and not plan.options.families):
        ways += _larger_decks(store, plan)
    if short:
        ways += _all_cards(store, plan)
    return Ready(plan, ways) if plan.dealable else NotDealable(plan, ways)


def published_deal(plan: DeckPlan) -> DeckPlan | None:
    """The same cards at six each, where the plan deals fewer and there are enough."""
    six = plan.dealt_to(plan.players, HAND)
    return six if six.dealable and plan.deck.hand < HAND else None


def _larger_decks(store: Store, plan: DeckPlan) -> list[DeckPlan]:
    """What lifting its limits would make of the deck or else what pooling and stand-ins would.

    Each can be dealt, and has more families than the simpler ones that it builds on.
    """
    with store.reading() as transaction:
        catalog, albums = transaction.catalog(), transaction.all_holdings()
    have = len(plan.deck.families)
    options = replace(plan.options, players=plan.players, families=None)
    options = replace(options, fair=options.hand is None)

    def best(recipes: list[Recipe], beyond: Sequence[DeckPlan], most: int = 1) -> list[DeckPlan]:
        least = max([0 if have > MAX_FAMILIES else have, *map(_size, beyond)])
        plans = (_built(recipe, catalog, albums) for recipe in recipes)
        worthy = (other for other in plans if other.dealable and _size(other) > max(least, 1))
        return sorted(worthy, key=_size, reverse=True)[:most]

    if have > MAX_FAMILIES:
        options = replace(options, duplicates=False)
    same = Recipe(plan.owner, plan.lenders, options)
    if (whole := best([same], [])) or options.full:
        return whole
    others = [owner for owner in albums if owner not in (plan.owner, *plan.lenders)]
    singly = [replace(same, lenders=(*plan.lenders, owner)) for owner in others]
    pools = best(singly, [], _LENDERS_OFFERED)
    widest = singly[0] if len(singly) == 1 else _changed(same, everyone=True)
    found = best([widest], pools) + pools + best([_changed(same, stand_ins=True)], [])
    return found + best([_changed(widest, stand_ins=True)], found)


def _changed(recipe: Recipe, **options: Any) -> Recipe:
    return replace(recipe, options=replace(recipe.options, **options))


def _size(plan: DeckPlan) -> int:
    return len(plan.deck.families)


def _all_cards(store: Store, plan: DeckPlan) -> list[DeckPlan]:
    if plan.options.full:
        return []
    hand = plan.options.hand and min(plan.options.hand, len(CARDS) // plan.players)
    return [plan_deck(store, plan.owner.id, (), DeckOptions(plan.players, full=True, hand=hand))]


def _recipe(
    transaction: Transaction, owner: OwnerRef, lenders: Sequence[OwnerRef], options: DeckOptions
) -> Recipe:
    whose = transaction.owner(owner)
    others = dict.fromkeys(transaction.owner(name) for name in lenders)
    return Recipe(whose, tuple(other for other in others if other != whose), options)


def _plan(transaction: Transaction, recipe: Recipe) -> DeckPlan:
    if recipe.options.everyone:
        return _built(recipe, transaction.catalog(), transaction.all_holdings())
    albums = {owner: transaction.holdings(owner) for owner in (recipe.owner, *recipe.lenders)}
    return _built(recipe, transaction.catalog(), albums)


def _built(recipe: Recipe, catalog: Catalog, albums: Mapping[Owner, Holdings]) -> DeckPlan:
    lenders = recipe.lenders
    if recipe.options.everyone:
        lenders = tuple(owner for owner, cards in albums.items() if cards and owner != recipe.owner)
    by_name = {owner.name: albums[owner] for owner in (recipe.owner, *lenders)}
    return DeckPlan(
        deck=build_deck(catalog, by_name, recipe.options),
        options=recipe.options,
        owner=recipe.owner,
        lenders=lenders,
        catalog=catalog,
        pool=pooled(by_name),
    )

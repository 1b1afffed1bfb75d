"""Building a deck, keeping it for the next game, and its alternatives where it cannot be dealt."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from collection.cards.change import Owner, Whose
from collection.cards.deck.building import (
    MAX_FAMILIES,
    Deck,
    DeckOptions,
    build_deck,
    hand_leaving_a_pile,
    pooled,
)
from collection.cards.deck.format import check_against, deck_from_json, deck_to_json
from collection.cards.deck.plan import DeckPlan
from collection.cards.holdings import CARDS
from collection.files.json_files import json_bytes, read_json
from collection.store.database import Store
from collection.store.decks import Recipe, last_deck, save_deck
from collection.store.reader import Reader


@dataclass(frozen=True)
class Ready:
    plan: DeckPlan


@dataclass(frozen=True)
class NotDealable:
    plan: DeckPlan
    alternatives: list[DeckPlan]


def plan_deck(
    store: Store, owner: Whose, lenders: Sequence[Whose], options: DeckOptions
) -> DeckPlan:
    """The deck that these options give. Nothing changes until `keep_deck`."""
    with store.reading() as reader:
        return _plan(reader, _recipe(reader, owner, lenders, options))


def keep_deck(store: Store, plan: DeckPlan) -> bool:
    """Make it the deck of the next game, unless it misses its options. Says whether it did."""
    if plan.is_met:
        with store.writing() as reader:
            save_deck(
                reader, Recipe(plan.owner, plan.lenders, plan.options), deck_to_json(plan.deck)
            )
    return plan.is_met


def current_deck(store: Store, owner: Whose) -> DeckPlan:
    """The deck built last (by anyone, without an owner), up to date; else a plain one."""
    with store.reading() as reader:
        whose = reader.owner(owner)
        last = last_deck(reader, None if owner is None else whose)
        plan = _plan(reader, last[0] if last else Recipe(whose, (), DeckOptions()))
    changed = last is not None and last[1] != deck_to_json(plan.deck)
    return replace(plan, never_built=last is None, rebuilt=changed)


def deck_file(deck: Deck) -> bytes:
    return json_bytes(deck_to_json(deck))


def deck_for_a_game(
    store: Store, owner: Whose, *, file: Path | None = None, full: bool = False
) -> DeckPlan:
    """That of a file, that of all 72 cards, or the current one, which is kept up to date."""
    if file or full:
        plan = plan_deck(store, owner, (), DeckOptions(full=full))
        deck = deck_from_json(read_json(file)) if file else plan.deck
        check_against(deck, plan.catalog)
        return replace(plan, deck=deck)
    plan = current_deck(store, owner)
    if plan.rebuilt or plan.never_built:
        keep_deck(store, plan)
    return plan


def prepare_game(
    store: Store, plan: DeckPlan, players: int, hand: int | None = None
) -> Ready | NotDealable:
    """Whether the deck can be dealt to so many, however it was first asked for."""
    deck = replace(plan.deck, hand=hand or plan.deck.hand)
    chosen = min(plan.options.families or 0, len(deck.families)) or None
    options = replace(plan.options, players=players, hand=deck.hand, families=chosen)
    return assess(store, replace(plan, deck=deck, options=options))


def assess(store: Store, plan: DeckPlan) -> Ready | NotDealable:
    """Whether the deck can be dealt as it was asked for and, if not, which others can."""
    if plan.dealable:
        return Ready(plan)
    with store.reading() as reader:
        return NotDealable(plan, _alternatives(reader, plan))


def _alternatives(reader: Reader, plan: DeckPlan) -> list[DeckPlan]:
    """Decks that can be dealt instead: pooled, with stand-ins, with smaller hands, or full."""

    def attempt(lenders: Sequence[Owner], changed: DeckOptions) -> list[DeckPlan]:
        other = _plan(reader, Recipe(plan.owner, (*plan.lenders, *lenders), changed))
        return [other] if other.dealable else []

    players, hand = plan.players, plan.deck.hand
    options = replace(plan.options, players=players, families=None, hand=hand)
    if len(plan.deck.families) > MAX_FAMILIES:
        options = replace(options, duplicates=False)
    printed = replace(options, stand_ins=True)
    others = [owner for owner in reader.owners() if owner not in (plan.owner, *plan.lenders)]
    found = attempt([], options)
    if not found and not options.full:
        pools = [pool for owner in others for pool in attempt([owner], options)]
        found = (pools or attempt(others, options)) + attempt([], printed)
        found = found or attempt(others, printed)
    full = DeckOptions(players, full=True, hand=min(hand, len(CARDS) // players))
    return found + _smaller_hands(plan, players, hand) + ([] if options.full else attempt([], full))


def _smaller_hands(plan: DeckPlan, players: int, hand: int) -> list[DeckPlan]:
    """The same deck with fewer cards each, if it has more than one family to play for."""
    smaller = hand_leaving_a_pile(len(plan.deck.families), players)
    if not 0 < smaller < hand or not 2 <= len(plan.deck.families) <= MAX_FAMILIES:
        return []
    options = replace(plan.options, players=players, hand=smaller)
    return [replace(plan, deck=replace(plan.deck, hand=smaller), options=options)]


def _recipe(reader: Reader, owner: Whose, lenders: Sequence[Whose], options: DeckOptions) -> Recipe:
    whose = reader.owner(owner)
    others = dict.fromkeys(reader.owner(name) for name in lenders)
    return Recipe(whose, tuple(other for other in others if other != whose), options)


def _plan(reader: Reader, recipe: Recipe) -> DeckPlan:
    catalog = reader.catalog()
    albums = {owner.name: reader.holdings(owner) for owner in (recipe.owner, *recipe.lenders)}
    return DeckPlan(
        deck=build_deck(catalog, albums, recipe.options),
        options=recipe.options,
        owner=recipe.owner,
        lenders=recipe.lenders,
        catalog=catalog,
        pool=pooled(albums),
    )

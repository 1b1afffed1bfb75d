"""Building a deck, keeping it for the next game, and finding a way out when it is too small."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from collection.cards.deck.building import Deck, DeckOptions, build_deck, pooled
from collection.cards.deck.format import check_against, deck_from_json, deck_to_json
from collection.cards.deck.plan import DeckPlan
from collection.cards.holdings import CARDS
from collection.files.json_files import json_bytes, read_json
from collection.game.deal import hand_leaving_a_pile
from collection.store.database import Store
from collection.store.decks import Recipe, last_deck, save_deck
from collection.store.reader import Reader


def plan_deck(
    store: Store, owner: str | None, lenders: Sequence[str], options: DeckOptions
) -> DeckPlan:
    """Changes nothing: `keep_deck` makes it the deck of the next game."""
    with store.reading() as reader:
        return _plan(reader, _recipe(reader, owner, lenders, options))


def keep_deck(store: Store, plan: DeckPlan) -> None:
    with store.writing() as reader:
        recipe = _recipe(reader, plan.owner, plan.lenders, plan.options)
        save_deck(reader, recipe, deck_to_json(plan.deck))


def current_deck(store: Store, owner: str | None) -> DeckPlan:
    """The deck built last (by anyone, without an owner), up to date; else a plain one."""
    with store.reading() as reader:
        whose = reader.owner(owner)
        last = last_deck(reader, None if owner is None else whose)
        plan = _plan(reader, last[0] if last else Recipe(whose, (), DeckOptions()))
    changed = last is not None and last[1] != deck_to_json(plan.deck)
    return replace(plan, never_built=last is None, rebuilt=changed)


def deck_file(deck: Deck) -> bytes:
    return json_bytes(deck_to_json(deck))


def read_deck_file(store: Store, path: Path) -> Deck:
    deck = deck_from_json(read_json(path))
    with store.reading() as reader:
        check_against(deck, reader.catalog())
    return deck


def alternatives(store: Store, plan: DeckPlan, players: int, hand: int) -> list[DeckPlan]:
    """Other decks that can be dealt to `players`: pooled, with stand-ins, smaller hands, full."""
    options = replace(plan.options, players=players, families=None, hand=hand)
    printed = replace(options, stand_ins=True)
    with store.reading() as reader:

        def attempt(lenders: Sequence[str], changed: DeckOptions) -> list[DeckPlan]:
            way = _plan(reader, _recipe(reader, plan.owner, [*plan.lenders, *lenders], changed))
            return [way] if way.is_met else []

        others = [o.name for o in reader.owners() if o.name not in (plan.owner, *plan.lenders)]
        ways = attempt([], options)
        if not ways and not options.full:
            pools = [way for name in others for way in attempt([name], options)]
            ways = (pools or attempt(others, options)) + attempt([], printed)
            ways = ways or attempt(others, printed)
        full = DeckOptions(players, full=True, hand=min(hand, len(CARDS) // players))
        return (
            ways + _smaller_hands(plan, players, hand) + ([] if options.full else attempt([], full))
        )


def _smaller_hands(plan: DeckPlan, players: int, hand: int) -> list[DeckPlan]:
    """A game of one family has nothing to play for."""
    smaller = hand_leaving_a_pile(len(plan.deck.families), players)
    if not 0 < smaller < hand or len(plan.deck.families) < 2:
        return []
    options = replace(plan.options, players=players, hand=smaller)
    return [replace(plan, deck=replace(plan.deck, hand=smaller), options=options)]


def _recipe(
    reader: Reader, owner: str | None, lenders: Sequence[str], options: DeckOptions
) -> Recipe:
    whose = reader.owner(owner)
    others = dict.fromkeys(reader.owner(name) for name in lenders)
    return Recipe(whose, tuple(other for other in others if other != whose), options)


def _plan(reader: Reader, recipe: Recipe) -> DeckPlan:
    catalog = reader.catalog()
    albums = {owner.name: reader.holdings(owner) for owner in (recipe.owner, *recipe.lenders)}
    return DeckPlan(
        deck=build_deck(catalog, albums, recipe.options),
        options=recipe.options,
        owner=recipe.owner.name,
        lenders=tuple(lender.name for lender in recipe.lenders),
        catalog=catalog,
        pool=pooled(albums),
        several_owners=reader.several_owners(),
    )

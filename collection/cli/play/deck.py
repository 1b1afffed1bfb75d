"""The deck that `play` deals: from a file, the full one, or the one built last."""

from dataclasses import replace
from pathlib import Path

from collection.actions.album.catalog import read_catalog
from collection.actions.deck.decks import current_deck, keep_deck, plan_deck, read_deck_file
from collection.cards.catalog import Status
from collection.cards.deck.building import Deck, DeckOptions, families_needed
from collection.cards.deck.plan import DeckPlan
from collection.cli import terminal
from collection.cli.deck.view import alternatives_lines, choose_alternative, problem_lines
from collection.cli.parsing.usage import WrongUsage
from collection.store.database import Store
from collection.wording import deck as words
from collection.wording.album import whose
from collection.wording.catalog import assumption_note
from collection.wording.errors.refusal import Refusal
from collection.wording.language import _


def deck_to_play(
    store: Store,
    *,
    owner: str | None,
    file: Path | None,
    full: bool,
    hand: int | None,
    players: int,
    as_json: bool,
) -> Deck:
    """A deck that can be dealt to `players`, with the hand to deal."""
    if file and full:
        raise WrongUsage(_("Give --deck or --full, not both."))
    tell = terminal.note if as_json else terminal.say
    if file:
        plan = _file_plan(store, owner, file)
    elif full:
        plan = plan_deck(store, owner, (), DeckOptions(full=True))
    else:
        plan = current_deck(store, owner)
        if plan.several_owners and not plan.deck.full:
            tell(whose(plan.owner))
        if plan.rebuilt:
            tell(words.rebuilt_notice())
        if (plan.rebuilt or plan.never_built) and plan.deck.families:
            keep_deck(store, plan)
    deck = _dealable(store, plan, players, hand or plan.deck.hand, may_ask=not as_json)
    if deck.stand_ins:
        tell(words.stand_ins_line(deck))
    if any(family.status is Status.ASSUMED for family in deck.families):
        tell(assumption_note(read_catalog(store)))
    tell(filter(None, [words.made_up_warning(deck)]))
    return deck


def _file_plan(store: Store, owner: str | None, file: Path) -> DeckPlan:
    deck = read_deck_file(store, file)
    return replace(plan_deck(store, owner, (), DeckOptions()), deck=deck)


def _dealable(store: Store, plan: DeckPlan, players: int, hand: int, *, may_ask: bool) -> Deck:
    deck = replace(plan.deck, hand=hand)
    if len(deck.families) >= families_needed(players, hand):
        return deck
    chosen = plan.options.families and min(plan.options.families, len(deck.families))
    options = replace(plan.options, players=players, hand=hand, families=chosen or None)
    short = replace(plan, deck=deck, options=options)
    if may_ask and terminal.interactive():
        return choose_alternative(store, short).deck
    raise Refusal("\n".join([*problem_lines(short), *alternatives_lines(store, short)]))

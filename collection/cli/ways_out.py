"""Where a deck is too small: what else can be played, as commands or as a choice."""

from collections.abc import Iterator

from collection.actions.decks import ways_out
from collection.cards.deck import HAND, MIN_PLAYERS
from collection.cards.deck_plan import DeckPlan
from collection.cli import terminal
from collection.cli.shell import command_line
from collection.store.database import Store
from collection.wording import decks
from collection.wording.errors import Refusal
from collection.wording.language import _


def ways_out_lines(store: Store, plan: DeckPlan) -> Iterator[str]:
    ways = ways_out(store, plan, plan.players, plan.deck.hand)
    yield from _ways_not_yet_open(plan, ways)
    for way in ways:
        line = _("{way}: {command}")
        yield line.format(way=decks.way_out_in_words(plan, way), command=_command(plan, way))


def choose_way_out(store: Store, plan: DeckPlan) -> DeckPlan:
    ways = ways_out(store, plan, plan.players, plan.deck.hand)
    terminal.say(problem_lines(plan))
    terminal.say(f"  {at}. {decks.way_out_in_words(plan, way)}" for at, way in enumerate(ways, 1))
    choices = {str(at): way for at, way in enumerate(ways, 1)}
    while answer := terminal.ask_until_done(_("Which way? Type its number, or Enter to stop:")):
        if answer in choices:
            return choices[answer]
    raise Refusal(_("No game was started."))


def problem_lines(plan: DeckPlan) -> Iterator[str]:
    yield from filter(None, [decks.shortfall(plan), decks.nearest_cards(plan)])
    if not plan.pool and not plan.deck.families:
        example = command_line("collection", "add", 12, 12, 31)
        yield _("No card yet. To add some: {command}").format(command=example)


def _ways_not_yet_open(plan: DeckPlan, ways: list[DeckPlan]) -> Iterator[str]:
    """The options that are not enough today, so that the user knows of them."""
    if plan.options.full:
        return
    closed = {
        _("--with NAME (a friend's cards)"): not any(way.lenders for way in ways),
        _("--stand-ins (printed cards)"): not any(way.options.stand_ins for way in ways),
        _("--hand N (smaller hands)"): all(way.deck.hand == plan.deck.hand for way in ways),
    }
    if options := [option for option, is_closed in closed.items() if is_closed]:
        yield _("With more cards, deck build can also use {options}.").format(
            options=", ".join(options)
        )


def _command(plan: DeckPlan, way: DeckPlan) -> str:
    options = way.options
    hand = ["--hand", options.hand] if options.hand != HAND else []
    if options.full:
        return command_line("play", "--full", *hand)
    return command_line(
        "deck",
        "build",
        *(["--owner", way.owner] if plan.several_owners else []),
        *(word for lender in way.lenders for word in ("--with", lender)),
        *(["--stand-ins"] if options.stand_ins else []),
        *(["--duplicates"] if options.duplicates else []),
        *(["--players", way.players] if way.players > MIN_PLAYERS else []),
        *hand,
    )

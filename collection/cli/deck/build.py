"""`deck build` and `deck show`."""

from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from collection.cli import terminal
from collection.cli.commands import command
from collection.cli.context import open_store, save_output
from collection.cli.deck.options import FairOption, check_hand
from collection.cli.parsing.options import (
    ForceOption,
    FullOption,
    HandOption,
    JsonOption,
    OwnerOption,
)
from collection.core.language import N_, _
from collection.deck.building import MAX_PLAYERS, MIN_PLAYERS, DeckOptions
from collection.deck.file import deck_to_json
from collection.deck.messages import rebuilt_notice
from collection.deck.plan import DeckPlan


@command(
    N_("Build the deck from the complete families."),
    "familles deck build --fair",
    "familles deck build --with Tom --stand-ins",
    "familles deck build --players 3 --families 8",
)
def build(
    players: Annotated[
        int | None,
        Option("--players", min=MIN_PLAYERS, max=MAX_PLAYERS, help=N_("How many want to play.")),
    ] = None,
    families: Annotated[
        int | None, Option("--families", min=1, help=N_("Only so many families: a shorter game."))
    ] = None,
    lenders: Annotated[
        list[str] | None,
        Option("--with", metavar="NAME", help=N_("Borrow from this collection. May be repeated.")),
    ] = None,
    everyone: Annotated[
        bool, Option("--everyone", help=N_("Borrow from every collection, as evenly as can be."))
    ] = False,
    stand_ins: Annotated[
        bool, Option("--stand-ins", help=N_("Also take the families that lack just one card."))
    ] = False,
    duplicates: Annotated[
        bool, Option("--duplicates", help=N_("Take every whole copy of a family."))
    ] = False,
    full: FullOption = False,
    hand: HandOption = None,
    fair: FairOption = False,
    output: Annotated[
        Path | None,
        Option("--output", metavar="FILE", readable=False, help=N_("Also write a deck file.")),
    ] = None,
    force: ForceOption = False,
    owner: OwnerOption = None,
    as_json: JsonOption = False,
) -> None:
    from collection.deck.decks import deck_file, keep_deck, plan_deck

    check_hand(hand, fair=fair)
    store = open_store()
    options = DeckOptions(players, families, stand_ins, duplicates, full, hand, fair, everyone)
    plan = plan_deck(store, owner, lenders or (), options)
    if output and plan.is_met:
        save_output(output, deck_file(plan.deck), force=force)
    keep_deck(store, plan)
    _report(plan, as_json, output)


@command(N_("Show the deck that the next game will use."), "familles deck show")
def show(owner: OwnerOption = None, as_json: JsonOption = False) -> None:
    from collection.deck.decks import current_deck

    plan = current_deck(open_store(), owner)
    if plan.rebuilt:
        (terminal.note if as_json else terminal.say)(rebuilt_notice())
    _report(plan, as_json, None)


def _report(plan: DeckPlan, as_json: bool, output: Path | None) -> None:
    from collection.cli.deck.view import show_deck, warnings
    from collection.deck.decks import assess

    assessed = assess(open_store(), plan)
    if as_json:
        terminal.emit_json(deck_to_json(plan.deck), plan.owner)
        terminal.note(warnings(assessed, advice=False))
    else:
        show_deck(assessed, output if plan.is_met else None)
    if not plan.is_met:
        if output:
            terminal.note(_("{path} was not written.").format(path=output))
        raise Exit(1)

"""`deck print` and `deck sheet`."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from collection.album.messages import whose
from collection.art.stand_in import LARGEST, SMALLEST, USUAL_SIZE, CardSize, read_size
from collection.cli import terminal
from collection.cli.commands import command
from collection.cli.context import command_line, open_store, save_output
from collection.cli.parsing.options import ForceOption, OwnerOption
from collection.cli.parsing.usage import WrongUsage, format_of
from collection.core.cards import Holdings, cards_in_words
from collection.core.catalog import one_short
from collection.core.errors import FamillesError
from collection.core.language import N_, _, ngettext
from collection.core.steps import Line
from collection.core.text import quoted
from collection.deck.messages import (
    notes,
    paper_notes,
    rebuilt_notice,
    shortfall,
    size_in_words,
    sleeves_advice,
)
from collection.deck.plan import DeckPlan

if TYPE_CHECKING:
    from collection.deck.printing import Sheets


@command(
    N_("Print the stand-ins that the deck needs, or all its cards."),
    "familles deck print cards.pdf",
    "familles deck print cards.pdf --all --size 56x87",
    details=N_("The size of the real cards is not known: measure one of yours."),
)
def print_deck(
    file: Annotated[Path, Argument(metavar="FILE", readable=False, help=N_("The PDF to write."))],
    everything: Annotated[
        bool, Option("--all", help=N_("Every card of the deck, not only its stand-ins."))
    ] = False,
    size: Annotated[
        str | None,
        Option("--size", metavar=N_("WxH"), help=N_("A card's size in mm, instead of 63x88.")),
    ] = None,
    force: ForceOption = False,
    owner: OwnerOption = None,
) -> None:
    from collection.deck.printing import NothingToPrint, print_sheets

    format_of(file, ("pdf",))
    card_size = USUAL_SIZE if size is None else _size(size)
    try:
        sheets = print_sheets(open_store(), owner, everything, card_size)
    except NothingToPrint as error:
        lines = [str(error), *_alternatives(error.plan, file)]
        raise FamillesError("\n".join(terminal.worded(lines))) from error
    save_output(file, sheets.pdf, force=force)
    terminal.say(_report(sheets, file, card_size))


@command(
    N_("Print one page for a game with the real cards."),
    "familles deck sheet game.pdf",
    details=N_(
        "It has the rules, the cards to take from the heap, who lent which, the hand to deal "
        "and a score grid."
    ),
)
def sheet(
    file: Annotated[Path, Argument(metavar="FILE", readable=False, help=N_("The PDF to write."))],
    force: ForceOption = False,
    owner: OwnerOption = None,
) -> None:
    from collection.cli.deck.view import warnings
    from collection.deck.decks import assess
    from collection.deck.printing import NothingToPrint, print_game_sheet

    format_of(file, ("pdf",))
    try:
        pdf, plan = print_game_sheet(open_store(), owner)
    except NothingToPrint as error:
        lines = [str(error), *whose(error.plan.owner), *warnings(assess(open_store(), error.plan))]
        raise FamillesError("\n".join(terminal.worded(lines))) from error
    save_output(file, pdf, force=force)
    terminal.say([*whose(plan.owner), *([rebuilt_notice()] if plan.rebuilt else [])])
    message = _("Wrote {path}: the rules, the cards to take and a score grid, on one A4 page.")
    terminal.say([message.format(path=file), *filter(None, [shortfall(plan)]), *paper_notes(plan)])


def _size(text: str) -> CardSize:
    if size := read_size(text):
        return size
    message = _(
        "{text} is not a card size. Write the width and the height in millimetres, "
        "such as --size 63x88, from {smallest} to {largest}."
    )
    limits = {"smallest": size_in_words(SMALLEST), "largest": size_in_words(LARGEST)}
    raise WrongUsage(message.format(text=quoted(text), **limits))


def _alternatives(plan: DeckPlan, file: Path) -> Iterator[Line]:
    from collection.cli.deck.view import build_command

    yield from (*whose(plan.owner), *notes(plan))
    if not plan.options.stand_ins and one_short(plan.catalog, Holdings(list(plan.pool))):
        build = build_command(plan, replace(plan.options, stand_ins=True, families=None))
        yield _("To take in the families that lack one card: {command}").format(command=build)
    if plan.deck.families:
        print_all = command_line("deck", "print", file, "--all", owner=plan.owner)
        yield _("To print all its cards: {command}").format(command=print_all)
    else:
        build = command_line("deck", "build", "--full", owner=plan.owner)
        yield _("For a deck of all 72 cards, to print with --all: {command}").format(command=build)


def _report(sheets: "Sheets", file: Path, size: CardSize) -> Iterator[Line]:
    yield from whose(sheets.plan.owner)
    if sheets.plan.rebuilt:
        yield rebuilt_notice()
    total = sheets.cards.total
    pages = ngettext("{count} A4 page", "{count} A4 pages", sheets.pages).format(count=sheets.pages)
    yield ngettext(
        "Wrote {path}: {count} card of {size}, on {pages}.",
        "Wrote {path}: {count} cards of {size}, on {pages}.",
        total,
    ).format(path=file, count=total, size=size_in_words(size), pages=pages)
    yield _("To cut out: {cards}.").format(cards=cards_in_words(sheets.cards))
    if sheets.spoilt_names:
        yield ngettext(
            "The name of card {cards} has a character that the font lacks, printed as “?”.",
            "The names of cards {cards} have characters that the font lacks, printed as “?”.",
            len(sheets.spoilt_names),
        ).format(cards=cards_in_words(sheets.spoilt_names))
    yield sleeves_advice()
    yield from paper_notes(sheets.plan)

"""The `deck` commands."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from rich.text import Text
from typer import Argument, Exit, Option, Typer

from collection.album.messages import whose
from collection.art.stand_in import LARGEST, SMALLEST, USUAL_SIZE, CardSize, read_size
from collection.cli import terminal
from collection.cli.commands import command
from collection.cli.options import (
    FairOption,
    ForceOption,
    FullOption,
    HandOption,
    JsonOption,
    OwnerOption,
    check_hand,
    format_of,
)
from collection.cli.terminal import WrongUsage, command_line, open_store, save_output, swatch
from collection.core.cards import Holdings, cards_in_words
from collection.core.catalog import Family, one_short
from collection.core.errors import FamillesError
from collection.core.language import N_, _, ngettext
from collection.core.steps import Line
from collection.core.text import quoted
from collection.deck import messages as words
from collection.deck.building import HAND, MAX_PLAYERS, MIN_PLAYERS, Deck, DeckOptions
from collection.deck.decks import NotDealable, Ready
from collection.deck.file import deck_to_json
from collection.deck.messages import (
    notes,
    paper_notes,
    rebuilt_notice,
    shortfall,
    size_in_words,
    sleeves_advice,
)
from collection.deck.plan import DeckPlan
from collection.game.games import player_name
from collection.game.rules import expected_questions

if TYPE_CHECKING:
    from collection.deck.printing import Sheets

app = Typer()
_COLUMN = 26


@command(
    app,
    "build",
    summary=N_("Build the deck from the complete families."),
    examples=[
        "familles deck build --fair",
        "familles deck build --with Tom --stand-ins",
        "familles deck build --players 3 --families 8",
    ],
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


@command(
    app,
    "show",
    summary=N_("Show the deck that the next game will use."),
    examples=["familles deck show"],
)
def show(owner: OwnerOption = None, as_json: JsonOption = False) -> None:
    from collection.deck.decks import current_deck

    plan = current_deck(open_store(), owner)
    if plan.rebuilt:
        (terminal.note if as_json else terminal.say)(rebuilt_notice())
    _report(plan, as_json, None)


def _report(plan: DeckPlan, as_json: bool, output: Path | None) -> None:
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


def show_deck(assessed: Ready | NotDealable, file: Path | None = None) -> None:
    plan = assessed.plan
    terminal.say([] if plan.deck.full else whose(plan.owner))
    if plan.deck.families:
        show_contents(plan)
    if file:
        terminal.say(_("The deck is in {path}.").format(path=file))
    terminal.say(warnings(assessed))
    if isinstance(assessed, Ready):
        terminal.say(_how_to_play(plan, file))


def show_contents(plan: DeckPlan) -> None:
    terminal.say(words.deck_headline(plan))
    _show_families(plan.deck)
    terminal.say(words.cards_to_pull(plan))
    terminal.say(_stand_in_lines(plan.deck))
    terminal.say(words.left_out_lines(plan.deck))


def warnings(assessed: Ready | NotDealable, *, advice: bool = True) -> Iterator[Line]:
    """What the deck lacks, how it is dealt, what it rests on, then its alternatives as commands.

    Without `advice`, as beside JSON, nothing is said of a deal that will do.
    """
    plan = assessed.plan
    if isinstance(assessed, Ready) and not advice and not plan.deal_is_troubled:
        yield from words.notes(plan)
        return
    yield from problem_lines(plan)
    yield from words.notes(plan)
    if isinstance(assessed, NotDealable):
        yield from _options_not_yet_enough(plan, assessed.alternatives)
    yield from alternative_lines(assessed)


def alternative_lines(assessed: Ready | NotDealable) -> Iterator[str]:
    for other in assessed.alternatives:
        way = words.alternative_in_words(assessed.plan, other)
        yield _("{way}: {command}").format(way=way, command=_command(other))


def build_command(plan: DeckPlan, options: DeckOptions) -> str:
    """The command that builds that owner's deck, with its lenders and these options."""
    lenders = [word for lender in plan.lenders for word in ("--with", lender.name)]
    return command_line(
        "deck",
        "build",
        *(["--everyone"] if options.everyone else lenders),
        *(["--stand-ins"] if options.stand_ins else []),
        *(["--duplicates"] if options.duplicates else []),
        *(["--full"] if options.full else []),
        *(["--families", options.families] if options.families else []),
        *(["--players", options.players] if (options.players or 0) > MIN_PLAYERS else []),
        *(["--hand", options.hand] if options.hand else ["--fair"] if options.fair else []),
        owner=plan.owner,
    )


def _show_families(deck: Deck) -> None:
    console = terminal.console()
    cells = [_family(family, copies, deck) for family, copies in Counter(deck.families).items()]
    width = max(_COLUMN, *(len(cell) + 1 for cell in cells))
    across = max(1, console.width // width)
    for at in range(0, len(cells), across):
        line = Text().join(cell + " " * (width - len(cell)) for cell in cells[at : at + across])
        line.rstrip()
        console.print(line, soft_wrap=True)


def _family(family: Family, copies: int, deck: Deck) -> Text:
    cards = (f"[{card}]" if card in deck.stand_ins else str(card) for card in family.cards)
    return swatch(family) + " " + "-".join(cards) + (f" ×{copies}" if copies > 1 else "")


def _stand_in_lines(deck: Deck) -> Iterator[str]:
    if deck.stand_ins:
        yield words.stand_ins_line(deck)
        sheet = command_line("deck", "print", _("stand-ins.pdf"))
        yield _("To print: {command}").format(command=sheet)


def _how_to_play(plan: DeckPlan, file: Path | None) -> Iterator[str]:
    families, players = len(plan.deck.families), plan.players
    yield _("A game for {players} takes about {questions} questions.").format(
        players=players, questions=expected_questions(families, players)
    )
    options: list[object] = ["--deck", file] if file else []
    if players > MIN_PLAYERS:
        options += ["--player", player_name(plan.owner), *["--player", "bot:child"] * (players - 1)]
    play = command_line("play", *options, owner=None if file else plan.owner)
    sheet = command_line("deck", "sheet", _("game.pdf"), owner=plan.owner)
    yield _("To play with the real cards: {command}").format(command=sheet)
    yield _("To play: {command}").format(command=play)


def problem_lines(plan: DeckPlan) -> Iterator[str]:
    yield from filter(None, [words.shortfall(plan), words.nearest_cards(plan)])
    yield from filter(None, [words.deal_in_words(plan)])
    if not plan.pool and not plan.deck.families:
        example = command_line("collection", "add", 12, 12, 31)
        yield _("No card yet. To add some: {command}").format(command=example)


def _options_not_yet_enough(plan: DeckPlan, others: list[DeckPlan]) -> Iterator[str]:
    """The options that are not enough today, so that the user knows of them."""
    if plan.options.full or len(plan.deck.families) >= plan.families_wanted:
        return
    closed = {
        _("--with NAME (a friend's cards)"): not any(other.lenders for other in others),
        _("--stand-ins (printed cards)"): not any(other.options.stand_ins for other in others),
        _("--fair (smaller hands)"): not any(other.deck.fair for other in (plan, *others)),
    }
    if options := [option for option, is_closed in closed.items() if is_closed]:
        yield _("With more cards, deck build can also use {options}.").format(
            options=", ".join(options)
        )


def _command(other: DeckPlan) -> str:
    options = replace(other.options, fair=other.deck.fair and other.deck.hand < HAND)
    if options.full and not options.families:
        hand = ["--hand", options.hand] if options.hand else ["--fair"] if options.fair else []
        return command_line("play", "--full", *hand)
    return build_command(other, options)


@command(
    app,
    "print",
    summary=N_("Print the stand-ins that the deck needs, or all its cards."),
    details=N_("The size of the real cards is not known: measure one of yours."),
    examples=["familles deck print cards.pdf", "familles deck print cards.pdf --all --size 56x87"],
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
    terminal.say(_sheets_lines(sheets, file, card_size))


@command(
    app,
    "sheet",
    summary=N_("Print one page for a game with the real cards."),
    details=N_(
        "It has the rules, the cards to take from the heap, who lent which, the hand to deal "
        "and a score grid."
    ),
    examples=["familles deck sheet game.pdf"],
)
def sheet(
    file: Annotated[Path, Argument(metavar="FILE", readable=False, help=N_("The PDF to write."))],
    force: ForceOption = False,
    owner: OwnerOption = None,
) -> None:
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


def _sheets_lines(sheets: "Sheets", file: Path, size: CardSize) -> Iterator[Line]:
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

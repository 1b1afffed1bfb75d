"""The `deck` commands."""

from collections import Counter
from collections.abc import Callable, Iterator
from math import ceil
from pathlib import Path
from typing import Annotated

from rich.text import Text
from typer import Argument, Option, Typer

from collection.album.messages import whose
from collection.art.stand_in import LARGEST, SMALLEST, USUAL_SIZE, CardSize, read_size
from collection.cli import terminal
from collection.cli.catalog import ask_check_once
from collection.cli.commands import command
from collection.cli.options import (
    FairOption,
    ForceOption,
    FullOption,
    HandOption,
    OwnerOption,
    check_hand,
    complete_album,
    format_of,
)
from collection.cli.terminal import Output, Reply, WrongUsage, command_line, open_store, save_output
from collection.core.cards import cards_count, cards_in_words
from collection.core.catalog import Family
from collection.core.colours import COLOURS
from collection.core.errors import Line
from collection.core.files import json_bytes
from collection.core.language import N_, _, ngettext
from collection.core.text import quoted
from collection.deck import messages as words
from collection.deck.building import MAX_PLAYERS, MIN_PLAYERS, Deck, DeckOptions
from collection.deck.decks import current_deck, keep_deck, plan_deck
from collection.deck.file import deck_to_json
from collection.deck.plan import DeckPlan
from collection.game.length import expected_minutes

app = Typer()
PdfArgument = Annotated[
    Path, Argument(metavar="FILE", readable=False, help=N_("The PDF to write."))
]


@command(
    app,
    "build",
    summary=N_("Build the deck from the complete families."),
    examples=[
        "familles deck build",
        "familles deck build --with Tom --stand-ins",
        "familles deck build --players 3 --families 8",
    ],
    json=True,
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
        Option(
            "--with",
            metavar="NAME",
            autocompletion=complete_album,
            help=N_("Borrow from this album. May be repeated."),
        ),
    ] = None,
    everyone: Annotated[
        bool, Option("--everyone", help=N_("Borrow from every album, as evenly as possible."))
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
) -> Reply:
    check_hand(hand, fair=fair)
    store = open_store()
    options = DeckOptions(players, families, stand_ins, duplicates, full, hand, everyone)
    plan = after_the_check(lambda: plan_deck(store, owner, lenders or (), options))
    if plan.is_met:
        if output:
            save_output(output, json_bytes(deck_to_json(plan.deck)), force=force)
        keep_deck(store, plan)
    return _reply(plan, output, brief=True)


@command(
    app,
    "show",
    summary=N_("Show the deck that the next game will use."),
    examples=["familles deck show"],
    json=True,
)
def show(owner: OwnerOption = None) -> Reply:
    return _reply(after_the_check(lambda: current_deck(open_store(), owner)), None, brief=False)


def after_the_check(make_plan: Callable[[], DeckPlan]) -> DeckPlan:
    """Return the plan, made again after the family check's question if it rests on a guess."""
    plan = make_plan()
    if plan.deck.full or not plan.rests_on_the_assumption:
        return plan
    ask_check_once(plan.owner.id)
    return make_plan()


def _reply(plan: DeckPlan, file: Path | None, *, brief: bool) -> Reply:
    document = deck_to_json(plan.deck)
    if not plan.is_met:
        unwritten = [_("{path} was not written.").format(path=file)] if file else []
        notes = [*problem_lines(plan), *unwritten, *way_to_a_game(plan)]
        return Reply(json=document, owner=plan.owner, notes=notes, status=1)
    # A script reads no description, but must still hear of a deal that is not fair.
    unfair = words.deal_in_words(plan)
    notes = [unfair] if unfair and terminal.current().json else []
    lines = [*deck_lines(plan, brief=brief), *_advice(plan, file)]
    return Reply(lines, json=document, owner=plan.owner, notes=notes)


def _advice(plan: DeckPlan, file: Path | None) -> Iterator[Output]:
    if file:
        yield _("The deck is in {path}.").format(path=file)
    warning = words.deal_in_words(plan) or words.shortfall(plan)
    yield from filter(None, [warning, words.nearest_cards(plan)])
    yield from words.notes(plan)
    yield from [_next_step(plan, file)] if plan.dealable else way_to_a_game(plan)


def deck_lines(plan: DeckPlan, *, brief: bool = False) -> Iterator[Output]:
    """Yield the deck's families, what to borrow or print for it, and what stays out."""
    deck = plan.deck
    yield words.deck_headline(plan)
    labels = [_label(family, copies, deck) for family, copies in Counter(deck.families).items()]
    most_across = max(1, (terminal.console().width - 2) // (max(map(len, labels)) + 1))
    rows = ceil(len(labels) / most_across)
    across = ceil(len(labels) / rows)  # so that the rows are even
    for at in range(0, len(labels), across):
        yield Text("  ") + Text(" ").join(labels[at : at + across])
    yield from words.loan_lines(plan, brief=brief)
    if deck.stand_ins:
        yield words.stand_ins_line(deck)
    if deck.left_out:
        yield words.left_out_line(deck)


def _label(family: Family, copies: int, deck: Deck) -> Text:
    cards = (f"[{card}]" if card in deck.stand_ins else str(card) for card in family.cards)
    label = "-".join(cards) + (f" ×{copies}" if copies > 1 else "")
    return Text.assemble((f" {label:^8} ", style_of(family)))


def style_of(family: Family) -> str:
    colour = COLOURS[family.colour]
    return f"bold {colour.ink} on {colour.rgb}"


def _next_step(plan: DeckPlan, file: Path | None) -> str:
    if plan.deck.stand_ins:
        printing = command_line("deck", "print", _("stand-ins.pdf"), owner=plan.owner)
        return _("To print: {command}").format(command=printing)
    options: list[object] = ["--deck", file] if file else []
    if plan.players > MIN_PLAYERS:
        options += ["--player", plan.owner.name, *["--player", "bot"] * (plan.players - 1)]
    return _("To play ({cards} each, about {minutes} min): {command}").format(
        cards=cards_count(plan.deck.hand),
        minutes=expected_minutes(len(plan.deck.families), plan.players),
        command=command_line("play", *options, owner=None if file else plan.owner),
    )


def problem_lines(plan: DeckPlan) -> Iterator[Line]:
    """Yield why there can be no game with this deck, and the cards that would mend it."""
    if not plan.deck.full:
        yield from whose(plan.owner)
    yield from filter(None, [words.shortfall(plan), words.nearest_cards(plan)])
    yield from words.notes(plan)


def way_to_a_game(plan: DeckPlan) -> Iterator[str]:
    """Yield the best way to a game, with its command."""
    if way := plan.best_way():
        words_for_it = words.alternative_in_words(plan, way)
        yield _("{way}: {command}").format(way=words_for_it, command=_command(way))


def _command(plan: DeckPlan) -> str:
    options = plan.options
    if options.full and not options.families and plan.players == MIN_PLAYERS:
        return command_line("play", "--full", owner=plan.owner)
    lenders = [word for lender in plan.lenders for word in ("--with", lender.name)]
    return command_line(
        "deck",
        "build",
        *(["--everyone"] if options.everyone else lenders),
        *(["--stand-ins"] if options.stand_ins else []),
        *(["--duplicates"] if options.duplicates else []),
        *(["--full"] if options.full else []),
        *(["--families", options.families] if options.families else []),
        *(["--players", plan.players] if plan.players > MIN_PLAYERS else []),
        owner=plan.owner,
    )


@command(
    app,
    "print",
    summary=N_("Print the stand-ins that the deck needs, or all its cards."),
    details=N_("The size of the real cards is not known: measure one of yours."),
    examples=["familles deck print cards.pdf", "familles deck print cards.pdf --all --size 56x87"],
)
def print_deck(
    file: PdfArgument,
    everything: Annotated[
        bool, Option("--all", help=N_("Every card of the deck, not only its stand-ins."))
    ] = False,
    size: Annotated[
        str | None,
        Option("--size", metavar=N_("WxH"), help=N_("A card's size in mm, instead of 63x88.")),
    ] = None,
    force: ForceOption = False,
    owner: OwnerOption = None,
) -> Reply:
    from collection.art.pen import font_note
    from collection.deck.printing import print_cards

    format_of(file, ("pdf",))
    card_size = USUAL_SIZE if size is None else _size(size)
    plan = after_the_check(lambda: current_deck(open_store(), owner))
    sheets = print_cards(plan, everything=everything, size=card_size)
    save_output(file, sheets.pdf, force=force)
    pages = ngettext("{count} A4 page", "{count} A4 pages", sheets.pages).format(count=sheets.pages)
    total = sheets.cards.total
    wrote = ngettext(
        "Wrote {path}: {count} card of {size}, on {pages}.",
        "Wrote {path}: {count} cards of {size}, on {pages}.",
        total,
    ).format(path=file, count=total, size=card_size, pages=pages)
    cut = _("Print it at actual size, and cut out {cards}.").format(
        cards=cards_in_words(sheets.cards)
    )
    names = (plan.catalog.names.get(card, "") for card in sheets.cards)
    return Reply([*whose(plan.owner), wrote, cut, *font_note(names), *words.notes(plan)])


def _size(text: str) -> CardSize:
    if size := read_size(text):
        return size
    message = _(
        "{text} is not a card size. Write the width and the height in millimetres, "
        "such as --size 63x88, from {smallest} to {largest}."
    )
    raise WrongUsage(message.format(text=quoted(text), smallest=SMALLEST, largest=LARGEST))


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
def sheet(file: PdfArgument, force: ForceOption = False, owner: OwnerOption = None) -> Reply:
    from collection.art.pen import font_note
    from collection.deck.printing import draw_game_sheet

    format_of(file, ("pdf",))
    plan = after_the_check(lambda: current_deck(open_store(), owner))
    save_output(file, draw_game_sheet(plan), force=force)
    wrote = _("Wrote {path}: the cards to take, the rules and a score grid.").format(path=file)
    warnings = [*filter(None, [words.shortfall(plan)]), *font_note(plan.loans), *words.notes(plan)]
    return Reply([*whose(plan.owner), wrote, *warnings])

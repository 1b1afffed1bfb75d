"""A deck on a terminal or, where it is too small, its alternatives."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from rich.text import Text

from collection.album.messages import whose
from collection.cli import terminal
from collection.cli.context import command_line
from collection.cli.swatch import swatch
from collection.core.catalog import Family
from collection.core.language import _
from collection.core.steps import Line
from collection.deck import messages as words
from collection.deck.building import HAND, MIN_PLAYERS, Deck, DeckOptions
from collection.deck.decks import NotDealable, Ready
from collection.deck.plan import DeckPlan
from collection.game.games import player_name
from collection.game.rules import expected_questions

_COLUMN = 26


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

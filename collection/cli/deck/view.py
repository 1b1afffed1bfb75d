"""A deck on a terminal or, where it is too small, its alternatives."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from rich.text import Text

from collection.actions.deck.decks import alternatives
from collection.cards.catalog import Family, Status
from collection.cards.deck.building import HAND, MIN_PLAYERS, Deck
from collection.cards.deck.plan import DeckPlan
from collection.cli import terminal
from collection.cli.context import command_line
from collection.cli.swatch import swatch
from collection.game.deal import expected_questions
from collection.store.database import Store
from collection.wording import deck as words
from collection.wording.album import whose
from collection.wording.catalog import assumption_note
from collection.wording.errors.refusal import Refusal
from collection.wording.language import _

_COLUMN = 26


def show_deck(store: Store, plan: DeckPlan, file: Path | None = None) -> None:
    deck = plan.deck
    if plan.several_owners and not deck.full:
        terminal.say(whose(plan.owner))
    if deck.families:
        show_contents(plan)
    if file:
        terminal.say(_("The deck is in {path}.").format(path=file))
    terminal.say(warnings(store, plan))
    if not words.shortfall(plan):
        terminal.say(_how_to_play(plan, file))


def show_contents(plan: DeckPlan) -> None:
    terminal.say(words.deck_headline(plan.deck))
    _show_families(plan.deck)
    terminal.say(words.cards_to_pull(plan))
    terminal.say(_stand_in_lines(plan.deck))
    terminal.say(words.left_out_lines(plan.deck))


def warnings(store: Store, plan: DeckPlan) -> Iterator[str]:
    """Why the deck is too small, if it is; what it rests on; then the ways out."""
    yield from problem_lines(plan)
    if any(family.status is Status.ASSUMED for family in plan.deck.families) or (
        plan.pool and plan.nearest()
    ):
        yield from assumption_note(plan.catalog)
    yield from filter(None, [words.made_up_warning(plan.deck)])
    if not plan.deck.full and any(card in plan.pool for card in plan.catalog.unknown):
        message = _("Some cards have no known family yet. To teach them: {command}")
        yield message.format(command=command_line("catalog", "check"))
    if words.shortfall(plan):
        yield from alternatives_lines(store, plan)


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
    yield from words.no_pile_note(plan.deck, players)
    yield _("To play: {command}").format(command=command_line("play", *_play_options(plan, file)))


def _play_options(plan: DeckPlan, file: Path | None) -> Iterator[object]:
    if file:
        yield from ("--deck", file)
    if plan.several_owners and not file:
        yield from ("--owner", plan.owner)
    if plan.players > MIN_PLAYERS:
        yield from ("--player", plan.owner, *["--player", "bot:child"] * (plan.players - 1))


def alternatives_lines(store: Store, plan: DeckPlan) -> Iterator[str]:
    ways = alternatives(store, plan, plan.players, plan.deck.hand)
    yield from _ways_not_yet_open(plan, ways)
    for way in ways:
        line = _("{way}: {command}")
        yield line.format(way=words.alternative_in_words(plan, way), command=_command(plan, way))


def choose_alternative(store: Store, plan: DeckPlan) -> DeckPlan:
    ways = alternatives(store, plan, plan.players, plan.deck.hand)
    terminal.say(problem_lines(plan))
    terminal.say(
        f"  {at}. {words.alternative_in_words(plan, way)}" for at, way in enumerate(ways, 1)
    )
    choices = {str(at): way for at, way in enumerate(ways, 1)}
    while answer := terminal.ask_until_done(_("Which way? Type its number, or Enter to stop:")):
        if answer in choices:
            return choices[answer]
    raise Refusal(_("No game was started."))


def problem_lines(plan: DeckPlan) -> Iterator[str]:
    yield from filter(None, [words.shortfall(plan), words.nearest_cards(plan)])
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

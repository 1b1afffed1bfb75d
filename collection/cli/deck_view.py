"""How a deck, or the lack of one, is shown on a terminal."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from rich.text import Text

from collection.cards.catalog import Family, Status
from collection.cards.deck import MIN_PLAYERS, Deck
from collection.cards.deck_plan import DeckPlan
from collection.cli import terminal
from collection.cli.shell import command_line
from collection.cli.swatch import swatch
from collection.cli.ways_out import problem_lines, ways_out_lines
from collection.game.length import expected_questions
from collection.store.database import Store
from collection.wording import decks
from collection.wording.catalog import assumption_note
from collection.wording.changes import whose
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
    if not decks.shortfall(plan):
        terminal.say(_how_to_play(plan, file))


def show_contents(plan: DeckPlan) -> None:
    terminal.say(decks.deck_headline(plan.deck))
    _show_families(plan.deck)
    terminal.say(decks.cards_to_pull(plan))
    terminal.say(_stand_in_lines(plan.deck))
    terminal.say(decks.left_out_lines(plan.deck))


def warnings(store: Store, plan: DeckPlan) -> Iterator[str]:
    """Why the deck is too small, if it is; what it rests on; then the ways out."""
    yield from problem_lines(plan)
    if any(family.status is Status.ASSUMED for family in plan.deck.families) or (
        plan.pool and plan.nearest()
    ):
        yield from assumption_note(plan.catalog)
    yield from filter(None, [decks.made_up_warning(plan.deck)])
    if not plan.deck.full and any(card in plan.pool for card in plan.catalog.unknown):
        message = _("Some cards have no known family yet. To teach them: {command}")
        yield message.format(command=command_line("catalog", "check"))
    if decks.shortfall(plan):
        yield from ways_out_lines(store, plan)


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
        yield decks.stand_ins_line(deck)
        sheet = command_line("deck", "print", _("stand-ins.pdf"))
        yield _("To print: {command}").format(command=sheet)


def _how_to_play(plan: DeckPlan, file: Path | None) -> Iterator[str]:
    families, players = len(plan.deck.families), plan.players
    yield _("A game for {players} takes about {questions} questions.").format(
        players=players, questions=expected_questions(families, players)
    )
    yield from decks.no_pile_note(plan.deck, players)
    yield _("To play: {command}").format(command=command_line("play", *_play_options(plan, file)))


def _play_options(plan: DeckPlan, file: Path | None) -> Iterator[object]:
    if file:
        yield from ("--deck", file)
    if plan.several_owners and not file:
        yield from ("--owner", plan.owner)
    if plan.players > MIN_PLAYERS:
        yield from ("--player", plan.owner, *["--player", "bot:child"] * (plan.players - 1))

"""What a game looks like in a terminal."""

from collections import Counter
from collections.abc import Iterable, Iterator

from rich.text import Text

from collection.cli import terminal
from collection.cli.swatch import WIDTH, swatch
from collection.game.events import Asked, Event, Triple
from collection.game.table import Table
from collection.game.view import PlayerView
from collection.wording import game as words
from collection.wording.language import _, ngettext
from collection.wording.phrases import listed

_HELD_WIDTH = 15


def show_events(table: Table, events: Iterable[Event], viewer: int | None) -> None:
    """What came of a question is set in under it."""
    terminal.say(
        ("" if isinstance(event, Asked) else "  ") + words.event_in_words(table, event, viewer)
        for event in events
    )


def show_heading(table: Table) -> None:
    terminal.say(
        _("Game {id}, with {families}: {players}.").format(
            id=table.id,
            families=words.families_count(len(table.deck.families)),
            players=listed(map(words.player_in_words, table.players)),
        )
    )


def show_turn(table: Table, view: PlayerView) -> None:
    terminal.say()
    terminal.say(_standings(table, view))
    terminal.say()
    console = terminal.console()
    titles = f"   {_('Family'):<{WIDTH}} {_('You have'):<{_HELD_WIDTH}} {_('You can ask for')}"
    console.print(Text(titles, "bold"), soft_wrap=True)
    for family in view.hand_families:
        console.print(_family_row(table, view, family), soft_wrap=True)
    terminal.say()


def _standings(table: Table, view: PlayerView) -> Iterator[str]:
    for seat, player in enumerate(table.players):
        families = view.scores[seat]
        line = ngettext(
            "{name}: {cards} in hand, {count} family laid down",
            "{name}: {cards} in hand, {count} families laid down",
            families,
        )
        cards = words.cards_count(view.hand_sizes[seat])
        yield "  " + line.format(name=player.name, cards=cards, count=families)
    yield "  " + _("Draw pile: {cards}").format(cards=words.cards_count(view.pile_size))


def _family_row(table: Table, view: PlayerView, family: Triple) -> Text:
    copies = Counter(view.hand)
    held = (
        f"{card}×{copies[card]}" if copies[card] > 1 else str(card)
        for card in family
        if copies[card]
    )
    lacking = "  ".join(str(card) for card in family if not copies[card])
    colour = swatch(table.family_of[family[0]])
    return Text.assemble("  ", colour, f"  {'  '.join(held):<{_HELD_WIDTH}} ", (lacking, "bold"))


def show_result(table: Table, viewer: int | None) -> None:
    scores = table.game.scores
    terminal.say(["", words.winners_in_words(table, viewer)])
    for seat in sorted(table.game.seats, key=lambda seat: -scores[seat]):
        name, families = (
            words.player_in_words(table.players[seat]),
            words.families_count(scores[seat]),
        )
        terminal.say("  " + _("{name}: {families}").format(name=name, families=families))


def retell(table: Table, questions: int | None = None) -> None:
    """A finished game with all its cards shown, or just its first questions and its end."""
    game = table.game
    show_heading(table)
    for player, hand in zip(table.players, game.deal.hands, strict=True):
        dealt = _("{player} is dealt {cards}.").format(player=player.name, cards=listed(hand))
        terminal.say(f"  {dealt}")
    terminal.say(words.start_in_words(table, None))
    left_out = [at for at, event in enumerate(game.events) if isinstance(event, Asked)]
    left_out = [] if questions is None else left_out[questions:]
    show_events(table, game.events[: min(left_out, default=None)], None)
    if left_out:
        later = ngettext("{count} question later…", "{count} questions later…", len(left_out))
        terminal.say(later.format(count=len(left_out)))
    show_result(table, None)

"""What a game looks like in a terminal."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import zip_longest

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from collection.cli import terminal
from collection.cli.swatch import WIDTH, swatch
from collection.core.cards import cards_count, families_count
from collection.core.language import _, ngettext
from collection.core.text import listed
from collection.game.messages import (
    event_in_words,
    player_in_words,
    start_in_words,
    winners_in_words,
)
from collection.game.rules import Asked, Event, PlayerView, Triple
from collection.game.table import Table

_HELD_WIDTH = 10
_NAME_WIDTH = 14
_LONG_HAND = 6
_LONG_TABLE = 3


def show_events(table: Table, events: Iterable[Event], viewer: int | None) -> None:
    """What came of a question is set in under it."""
    terminal.say(
        ("" if isinstance(event, Asked) else "  ") + event_in_words(table, event, viewer)
        for event in events
    )


def show_heading(table: Table) -> None:
    terminal.say(
        _("Game {id}, with {families}: {players}.").format(
            id=table.id,
            families=families_count(len(table.deck.families)),
            players=listed(map(player_in_words, table.players)),
        )
    )


def show_turn(table: Table, view: PlayerView) -> None:
    """Show the hand, compactly so that the latest moves stay on a 24-line screen above it."""
    console = terminal.console()
    standings = [Text(f"  {line}") for line in _standings(table, view)]
    held = {family: _held(table, view, family) for family in view.hand_families}
    width = max([_HELD_WIDTH, *(cell_len(cards) + 1 for cards in held.values())])
    rows = [_family_row(table, view, f, set_cell_size(cards, width)) for f, cards in held.items()]
    titles = f"   {_('Family'):<{WIDTH}} {_('You have'):<{width}} {_('To ask for')}"
    hand = _in_columns(rows, console.width, [Text.assemble((titles, "bold"))], _LONG_HAND)
    blank = Text()
    for line in (
        blank,
        *_in_columns(standings, console.width, [], _LONG_TABLE),
        blank,
        *hand,
        blank,
    ):
        console.print(line, soft_wrap=True)


def _in_columns(rows: list[Text], width: int, titles: list[Text], most: int) -> list[Text]:
    """Two columns where there are more than `most` rows, and room for them."""
    column = max(row.cell_len for row in (*titles, *rows)) + 1
    if len(rows) <= most or 2 * column > width:
        return [*titles, *rows]
    half = (len(rows) + 1) // 2
    pairs = zip_longest([*titles, *rows[:half]], [*titles, *rows[half:]])
    return [
        left + " " * (column - left.cell_len) + right if right else left for left, right in pairs
    ]


def _standings(table: Table, view: PlayerView) -> Iterator[str]:
    for player, cards, families in zip(table.players, view.hand_sizes, view.scores, strict=True):
        yield _("{name}: {cards}, {families}").format(
            name=player.name,
            cards=cards_count(cards),
            families=ngettext("{count} family won", "{count} families won", families).format(
                count=families
            ),
        )
    yield _("Draw pile: {cards}").format(cards=cards_count(view.pile_size))


def _held(table: Table, view: PlayerView, family: Triple) -> str:
    copies = Counter(card for card in view.hand if card in family)
    return "  ".join(_card(table, card, count) for card, count in copies.items())


def _card(table: Table, card: int, copies: int = 1) -> str:
    """`12×2 Name`, short enough for three to a line."""
    name = Text(table.names.get(card, ""))
    name.truncate(_NAME_WIDTH, overflow="ellipsis")
    return f"{card}{f'×{copies}' if copies > 1 else ''} {name.plain}".rstrip()


def _family_row(table: Table, view: PlayerView, family: Triple, held: str) -> Text:
    lacking = "  ".join(_card(table, card) for card in family if card not in view.hand)
    return Text.assemble("  ", swatch(table.family_of[family[0]]), f"  {held} ", (lacking, "bold"))


def show_result(table: Table, viewer: int | None) -> None:
    scores = table.game.scores
    terminal.say(["", winners_in_words(table, viewer)])
    for seat in sorted(table.game.seats, key=lambda seat: -scores[seat]):
        name, families = (
            player_in_words(table.players[seat]),
            families_count(scores[seat]),
        )
        terminal.say("  " + _("{name}: {families}").format(name=name, families=families))


def retell(table: Table, questions: int | None = None) -> None:
    """A finished game with all its cards shown, or just its first questions and its end."""
    game = table.game
    show_heading(table)
    for player, hand in zip(table.players, game.deal.hands, strict=True):
        dealt = _("{player} is dealt {cards}.").format(player=player.name, cards=listed(hand))
        terminal.say(f"  {dealt}")
    terminal.say(start_in_words(table, None))
    left_out = [at for at, event in enumerate(game.events) if isinstance(event, Asked)]
    left_out = [] if questions is None else left_out[questions:]
    show_events(table, game.events[: min(left_out, default=None)], None)
    if left_out:
        later = ngettext("{count} question later…", "{count} questions later…", len(left_out))
        terminal.say(later.format(count=len(left_out)))
    show_result(table, None)

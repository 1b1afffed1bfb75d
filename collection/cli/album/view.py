"""How the album is laid out on a terminal."""

from collections.abc import Iterator
from itertools import zip_longest

from rich.text import Text

from collection.album.albums import Album
from collection.album.messages import assumption_note, complete_count, whose
from collection.cli import terminal
from collection.cli.context import command_line
from collection.cli.swatch import swatch
from collection.core.cards import CARDS, Holdings, cards_in_words, family_label
from collection.core.catalog import Family
from collection.core.language import _, ngettext
from collection.core.steps import CHECK_FAMILIES, Line

_BAR = 24
_COLUMN = 39


def show_album(album: Album) -> None:
    terminal.say(whose(album.owner))
    console = terminal.console()
    console.print(_progress(album))
    rows = [_row(family, album.holdings) for family in album.catalog.families]
    half = -(-len(rows) // 2) if console.width >= 2 * _COLUMN else len(rows)
    console.print()
    for left, right in zip_longest(rows[:half], rows[half:], fillvalue=Text()):
        left.pad_right(_COLUMN - len(left))
        line = left + right
        line.rstrip()
        console.print(line, soft_wrap=True)
    console.print()
    star = _("would be complete") if album.catalog.unchecked else _("complete")
    legend = _("12 owned  12×2 two copies  (12) missing  * {star}  ! one card short")
    terminal.say(legend.format(star=star))
    terminal.say(_advice(album))


def _progress(album: Album) -> Text:
    owned, complete, spares = len(album.holdings), len(album.complete), album.holdings.spares
    filled = max(min(owned, 1), owned * _BAR // len(CARDS))
    figures = [
        _("{count}/72 cards").format(count=owned),
        complete_count(complete, album.catalog),
        ngettext("{count} double", "{count} doubles", spares.total).format(count=spares.total),
    ]
    bar = ("█" * filled, "green"), ("░" * (_BAR - filled), "dim")
    return Text.assemble(*bar, " ", (", ".join(figures), "bold"))


def _row(family: Family, holdings: Holdings) -> Text:
    marks = {0: ("*", "bold green"), 1: ("!", "bold yellow")}
    mark = marks.get(len(holdings.lacking(family.cards)), (" ", ""))
    cells = (_cell(card, holdings[card]) for card in family.cards)
    return Text.assemble(mark, " ", swatch(family), *cells)


def _cell(card: int, copies: int) -> Text:
    if not copies:
        return Text.assemble((f"({card})".rjust(5).ljust(7), "dim"))
    count = f"×{copies}" if copies > 1 else ""
    return Text.assemble((f"{card:>4}", "bold"), (count.ljust(3), "cyan"))


def _advice(album: Album) -> Iterator[Line]:
    if not album.holdings:
        example = command_line("collection", "add", 12, 12, 31, owner=album.owner)
        yield _("No card yet. To add some: {command}").format(command=example)
        return
    if short := album.one_short:
        holes = (f"{card} ({family_label(family.cards)})" for family, card in short)
        yield _("One card short: {cards}.").format(cards=", ".join(holes))
    unknown = album.catalog.unknown
    if loose := {card: copies for card, copies in album.holdings.items() if card in unknown}:
        yield _("Owned, family not known: {cards}.").format(cards=cards_in_words(loose))
        yield CHECK_FAMILIES
    yield from assumption_note(album.catalog)

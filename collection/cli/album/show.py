"""`collection list`, `missing`, `spares` and `album`: the album, to look at or to send."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument

from collection.album.messages import assumption_note, whose
from collection.cli import terminal
from collection.cli.commands import command
from collection.cli.context import open_store, save_output
from collection.cli.parsing.options import ForceOption, JsonOption, OwnerOption
from collection.cli.parsing.usage import format_of
from collection.core.language import N_, _
from collection.swap.messages import missing_line, promised_note, spares_line


@command(
    N_("Show the album: families, doubles and holes."),
    "familles collection list",
    "familles collection list --owner Léa --json",
)
def list_cards(owner: OwnerOption = None, as_json: JsonOption = False) -> None:
    from collection.album.albums import open_album

    album = open_album(open_store(), owner)
    if as_json:
        terminal.emit_json(album.to_json(), album.owner)
    else:
        from collection.cli.album.view import show_album

        show_album(album)


@command(N_("List the missing cards, to paste into a message."), "familles collection missing")
def missing(owner: OwnerOption = None, as_json: JsonOption = False) -> None:
    from collection.swap.swaps import open_stock

    stock = open_stock(open_store(), owner)
    cards = stock.planned.missing
    if as_json:
        terminal.emit_json({"missing": cards}, stock.owner)
    else:
        terminal.show(missing_line(cards, stock.owner))
    terminal.note(promised_note([stock]))


@command(N_("List the doubles, to paste into a message."), "familles collection spares")
def spares(owner: OwnerOption = None, as_json: JsonOption = False) -> None:
    from collection.swap.swaps import open_stock

    stock = open_stock(open_store(), owner)
    cards = stock.planned.spares
    if as_json:
        listed = [{"number": card, "count": count} for card, count in cards.items()]
        terminal.emit_json({"spares": listed}, stock.owner)
    else:
        terminal.show(spares_line(cards, stock.owner))
    terminal.note(promised_note([stock]))


_FORMATS: tuple[Literal["png", "pdf"], ...] = ("png", "pdf")


@command(
    N_("Draw the collection: a picture to send, or a page to pin up."),
    "familles collection album album.png",
    "familles collection album album.pdf",
)
def draw(
    file: Annotated[
        Path, Argument(metavar="FILE", readable=False, help=N_("The .png or .pdf file to write."))
    ],
    force: ForceOption = False,
    owner: OwnerOption = None,
) -> None:
    from collection.album.poster import print_album

    drawn = print_album(open_store(), owner, format_of(file, _FORMATS))
    save_output(file, drawn.data, force=force)
    terminal.say(whose(drawn.album.owner))
    terminal.say(_("The album is in {path}.").format(path=file))
    terminal.say(assumption_note(drawn.album.catalog))

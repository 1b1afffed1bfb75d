"""`collection list`, `missing`, `spares` and `album`: the album, to look at or to send."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument

from collection.cli import terminal
from collection.cli.album.owners import emit_owned_json
from collection.cli.commands import command
from collection.cli.context import open_store, save_output
from collection.cli.parsing.options import ForceOption, JsonOption, OwnerOption
from collection.cli.parsing.usage import format_of
from collection.wording.album import whose
from collection.wording.catalog import assumption_note
from collection.wording.language import N_, _
from collection.wording.swap import missing_line, spares_line


@command(
    N_("Show the album: families, doubles and holes."),
    "familles collection list",
    "familles collection list --owner Léa --json",
)
def list_cards(owner: OwnerOption = None, as_json: JsonOption = False) -> None:
    from collection.actions.album.cards import open_binder

    binder = open_binder(open_store(), owner)
    if as_json:
        emit_owned_json(binder.to_json(), binder.owner, binder.several_owners)
    else:
        from collection.cli.album.view import show_binder

        show_binder(binder)


@command(N_("List the missing cards, to paste into a message."), "familles collection missing")
def missing(owner: OwnerOption = None, as_json: JsonOption = False) -> None:
    from collection.actions.album.cards import open_binder

    binder = open_binder(open_store(), owner)
    cards = binder.holdings.missing
    if as_json:
        emit_owned_json({"missing": cards}, binder.owner, binder.several_owners)
    else:
        terminal.show(missing_line(cards, binder.owner if binder.several_owners else None))


@command(N_("List the doubles, to paste into a message."), "familles collection spares")
def spares(owner: OwnerOption = None, as_json: JsonOption = False) -> None:
    from collection.actions.album.cards import open_binder

    binder = open_binder(open_store(), owner)
    cards = binder.holdings.spares
    if as_json:
        listed = [{"number": card, "count": count} for card, count in cards.items()]
        emit_owned_json({"spares": listed}, binder.owner, binder.several_owners)
    else:
        terminal.show(spares_line(cards, binder.owner if binder.several_owners else None))


_FORMATS: tuple[Literal["png", "pdf"], ...] = ("png", "pdf")


@command(
    N_("Draw the collection: a picture to send, or a page to pin up."),
    "familles collection album album.png",
    "familles collection album album.pdf",
)
def album(
    file: Annotated[
        Path, Argument(metavar="FILE", readable=False, help=N_("The .png or .pdf file to write."))
    ],
    force: ForceOption = False,
    owner: OwnerOption = None,
) -> None:
    from collection.actions.deck.printing import draw_album

    drawn = draw_album(open_store(), owner, format_of(file, _FORMATS))
    save_output(file, drawn.data, force=force)
    if drawn.binder.several_owners:
        terminal.say(whose(drawn.binder.owner))
    terminal.say(_("The album is in {path}.").format(path=file))
    terminal.say(assumption_note(drawn.binder.catalog))

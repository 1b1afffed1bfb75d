"""`collection owners` and `collection rename`."""

from typing import Annotated

from typer import Argument

from collection.cli import terminal
from collection.cli.commands import command
from collection.cli.context import open_store
from collection.cli.parsing.options import JsonOption, OwnerOption
from collection.wording.language import N_, _, ngettext


@command(
    N_("List the collections, one for each child."),
    "familles collection owners",
    details=N_("To start another, add cards with --owner and a new name."),
)
def owners(owner: OwnerOption = None, as_json: JsonOption = False) -> None:
    from collection.actions.album.cards import all_albums, open_album

    albums = all_albums(open_store()) if owner is None else [open_album(open_store(), owner)]
    if as_json:
        rows = [
            {
                "name": album.owner.name,
                "distinct": len(album.holdings),
                "total": album.holdings.total,
            }
            for album in albums
        ]
        terminal.emit_json({"owners": rows})
        return
    for album in albums:
        complete = len(album.complete)
        families = ngettext("{count} complete family", "{count} complete families", complete)
        terminal.say(
            _("{name}: {cards}, {families}").format(
                name=album.owner.name,
                cards=_("{count}/72 cards").format(count=len(album.holdings)),
                families=families.format(count=complete),
            )
        )


@command(N_("Rename a collection."), "familles collection rename me Léa")
def rename(
    old: Annotated[str, Argument(metavar=N_("OLD"), help=N_("Its name today."))],
    new: Annotated[str, Argument(metavar=N_("NEW"), help=N_("Its new name."))],
) -> None:
    from collection.actions.album.owners import rename_album

    old, new = rename_album(open_store(), old, new)
    terminal.say(_("The collection {old} is now named {new}.").format(old=old, new=new))

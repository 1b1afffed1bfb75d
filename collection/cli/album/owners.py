"""`collection owners`, `rename`, `merge` and `delete`."""

from typing import Annotated

from typer import Argument

from collection.album import messages as words
from collection.cli import terminal
from collection.cli.commands import command
from collection.cli.context import open_store
from collection.cli.parsing.options import JsonOption, OwnerOption, YesOption
from collection.core.changes import album_label
from collection.core.language import N_, _
from collection.core.steps import UNDO


@command(
    N_("List the collections, one for each child."),
    "familles collection owners",
    details=N_("To start another, add cards with --owner and a new name."),
)
def owners(owner: OwnerOption = None, as_json: JsonOption = False) -> None:
    from collection.album.albums import all_albums, open_album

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
        terminal.say(
            _("{name}: {cards}, {families}").format(
                name=album_label(album.owner.name),
                cards=_("{count}/72 cards").format(count=len(album.holdings)),
                families=words.complete_count(len(album.complete), album.catalog),
            )
        )


@command(N_("Rename a collection."), "familles collection rename me Léa")
def rename(
    old: Annotated[str, Argument(metavar=N_("OLD"), help=N_("Its name today."))],
    new: Annotated[str, Argument(metavar=N_("NEW"), help=N_("Its new name."))],
) -> None:
    from collection.album.albums import rename_album

    terminal.say(words.renamed(*rename_album(open_store(), old, new)))


@command(
    N_("Put the cards of one collection into another, and delete the first."),
    "familles collection merge Thomas Tom",
)
def merge(
    source: Annotated[str, Argument(metavar=N_("FROM"), help=N_("The collection that goes."))],
    into: Annotated[str, Argument(metavar=N_("INTO"), help=N_("The one that takes its cards."))],
) -> None:
    from collection.album.albums import merge_albums

    terminal.say([*words.merged_lines(*merge_albums(open_store(), source, into)), UNDO])


@command(N_("Delete a collection, with its cards."), "familles collection delete Tom")
def delete(
    name: Annotated[str, Argument(metavar="NAME", help=N_("The collection that goes."))],
    yes: YesOption = False,
) -> None:
    from collection.album.albums import delete_album, open_album

    album = open_album(open_store(), name)
    if not yes:
        warning = words.deletion_warning(album.owner, album.holdings)
        terminal.confirm(warning, _("Delete it?"), _("To delete it, add --yes."))
    delete_album(open_store(), album.owner.id, None if yes else album.holdings.stamp)
    terminal.say([words.deleted(album.owner), UNDO])

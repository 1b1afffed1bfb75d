"""`collection list`: the album at a glance, on 80 columns, with or without colour."""

from collection.cli.commands import command
from collection.cli.context import open_store
from collection.cli.options import JsonOption, OwnerOption
from collection.cli.owners import emit_owned_json
from collection.wording.language import N_


@command(
    N_("Show the album: families, doubles and holes."),
    "familles collection list",
    "familles collection list --owner Léa --json",
)
def list_cards(owner: OwnerOption = None, as_json: JsonOption = False) -> None:
    from collection.actions.cards import open_binder

    binder = open_binder(open_store(), owner)
    if as_json:
        emit_owned_json(binder.to_json(), binder.owner, binder.several_owners)
    else:
        from collection.cli.binder_view import show_binder

        show_binder(binder)

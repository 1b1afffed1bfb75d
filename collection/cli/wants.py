"""`collection missing` and `collection spares`: a line to send, which a friend's `swap` reads."""

from collection.cli import terminal
from collection.cli.commands import command
from collection.cli.context import open_store
from collection.cli.options import JsonOption, OwnerOption
from collection.cli.owners import emit_owned_json
from collection.wording.language import N_
from collection.wording.wants import missing_line, spares_line


@command(N_("List the missing cards, to paste into a message."), "familles collection missing")
def missing(owner: OwnerOption = None, as_json: JsonOption = False) -> None:
    from collection.actions.cards import open_binder

    binder = open_binder(open_store(), owner)
    cards = binder.holdings.missing
    if as_json:
        emit_owned_json({"missing": cards}, binder.owner, binder.several_owners)
    else:
        terminal.show(missing_line(cards, binder.owner if binder.several_owners else None))


@command(N_("List the doubles, to paste into a message."), "familles collection spares")
def spares(owner: OwnerOption = None, as_json: JsonOption = False) -> None:
    from collection.actions.cards import open_binder

    binder = open_binder(open_store(), owner)
    cards = binder.holdings.spares
    if as_json:
        listed = [{"number": card, "count": count} for card, count in cards.items()]
        emit_owned_json({"spares": listed}, binder.owner, binder.several_owners)
    else:
        terminal.show(spares_line(cards, binder.owner if binder.several_owners else None))

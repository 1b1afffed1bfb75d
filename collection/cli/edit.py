"""`collection remove` and `collection set`."""

from typing import Annotated

from typer import Argument

from collection.cli import terminal
from collection.cli.commands import command
from collection.cli.context import open_store
from collection.cli.options import CardArgument, OwnerOption, YesOption
from collection.cli.typed import typed_cards
from collection.wording.changes import outcome_lines
from collection.wording.language import N_


@command(N_("Take cards out of the collection."), "familles collection remove 12 31x2")
def remove(
    cards: Annotated[
        list[str],
        Argument(metavar="CARDS", help=N_("Numbers, ranges and copies; - reads standard input.")),
    ],
    yes: YesOption = False,
    owner: OwnerOption = None,
) -> None:
    from collection.actions.cards import remove_cards

    terminal.say(outcome_lines(remove_cards(open_store(), owner, typed_cards(cards, yes=yes))))


@command(N_("Say how many copies of one card there are."), "familles collection set 12 3")
def set_count(
    card: CardArgument,
    count: Annotated[int, Argument(min=0, help=N_("The number of copies; 0 for none."))],
    owner: OwnerOption = None,
) -> None:
    from collection.actions.cards import set_copies

    terminal.say(outcome_lines(set_copies(open_store(), owner, card, count)))

"""`collection add`, `remove` and `set`."""

from typing import Annotated

from typer import Argument, Option

from collection.album.messages import outcome_lines
from collection.cli import terminal
from collection.cli.album.check import offer_check, will_ask
from collection.cli.commands import command
from collection.cli.context import command_line, open_store
from collection.cli.parsing.lists import typed_cards
from collection.cli.parsing.options import CardArgument, OwnerOption, YesOption
from collection.cli.parsing.usage import WrongUsage
from collection.core.changes import DEFAULT_OWNER_NAME
from collection.core.language import N_, _


@command(
    N_("Add cards, typed or pasted as a list."),
    "familles collection add 12 12 31",
    'familles collection add "1-9, 12x3, n°20 et 21"',
    "familles collection add",
    details=N_("With no card, it takes one line after another. Each line is saved at once."),
)
def add(
    cards: Annotated[
        list[str] | None,
        Argument(metavar="CARDS", help=N_("Numbers, ranges and copies; - reads standard input.")),
    ] = None,
    replace: Annotated[
        bool, Option("--replace", help=N_("A recount: these are all the cards."))
    ] = False,
    yes: YesOption = False,
    owner: OwnerOption = None,
) -> None:
    from collection.album.albums import add_cards, open_album, recount

    if not cards and not terminal.interactive():
        raise WrongUsage(_("Give the cards to add, or - to read them from standard input."))
    if not cards and not replace:
        from collection.cli.album.prompt import AddPrompt

        AddPrompt(open_store(), owner, yes).go_through()
        return
    typed = typed_cards(cards or ["-"], yes=yes)
    outcome = (recount if replace else add_cards)(open_store(), owner, typed)
    terminal.say(outcome_lines(outcome, families=not will_ask(outcome)))
    if outcome.new_owner and open_album(open_store(), None).owner.name == DEFAULT_OWNER_NAME:
        rename = command_line("collection", "rename", DEFAULT_OWNER_NAME, _("NAME"))
        terminal.say(_("To name the default collection too: {command}").format(command=rename))
    offer_check(outcome)


@command(N_("Take cards out of the collection."), "familles collection remove 12 31x2")
def remove(
    cards: Annotated[
        list[str],
        Argument(metavar="CARDS", help=N_("Numbers, ranges and copies; - reads standard input.")),
    ],
    yes: YesOption = False,
    owner: OwnerOption = None,
) -> None:
    from collection.album.albums import remove_cards

    terminal.say(outcome_lines(remove_cards(open_store(), owner, typed_cards(cards, yes=yes))))


@command(N_("Say how many copies of one card there are."), "familles collection set 12 3")
def set_count(
    card: CardArgument,
    count: Annotated[int, Argument(min=0, help=N_("The number of copies; 0 for none."))],
    owner: OwnerOption = None,
) -> None:
    from collection.album.albums import set_copies

    terminal.say(outcome_lines(set_copies(open_store(), owner, card, count)))

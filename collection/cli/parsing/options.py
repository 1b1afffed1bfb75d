"""Options that several commands share."""

from typing import Annotated

from typer import Argument, Option

from collection.core.language import N_
from collection.deck.file import MAX_HAND

CardArgument = Annotated[int, Argument(metavar="CARD", help=N_("The number of a card."))]
OwnerOption = Annotated[
    str | None,
    Option("--owner", metavar="NAME", help=N_("Whose collection, where there are several.")),
]
JsonOption = Annotated[bool, Option("--json", help=N_("Answer in JSON, for a script."))]
YesOption = Annotated[bool, Option("--yes", help=N_("Answer yes to the question, if any."))]
ForceOption = Annotated[bool, Option("--force", help=N_("Replace the file if it exists."))]
DryRunOption = Annotated[
    bool, Option("--dry-run", help=N_("Show what would change, and change nothing."))
]
FullOption = Annotated[bool, Option("--full", help=N_("Take all 72 cards, whatever is owned."))]
HandOption = Annotated[
    int | None,
    Option("--hand", min=1, max=MAX_HAND, help=N_("Cards dealt to each player, instead of 6.")),
]

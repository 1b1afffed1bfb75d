"""`--fair`, which every command that deals has."""

from typing import Annotated

from typer import Option

from collection.cli.parsing.usage import WrongUsage
from collection.core.language import N_, _

FairOption = Annotated[
    bool, Option("--fair", help=N_("The largest hand, up to 6, with which everyone gets to play."))
]


def check_hand(hand: int | None, *, fair: bool) -> None:
    if hand and fair:
        raise WrongUsage(_("Give --hand or --fair, not both."))

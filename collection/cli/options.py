"""Options and arguments that several commands share."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, TypeVar

from typer import Argument, Option

from collection.cli import terminal
from collection.cli.terminal import WrongUsage
from collection.core.cards import Holdings
from collection.core.errors import FamillesError
from collection.core.language import N_, _
from collection.deck.file import MAX_HAND
from collection.lists.typed import (
    MAX_LIST_BYTES,
    ListTooLong,
    TypedList,
    ignored_as_missing,
    large_count_warning,
    read_list,
)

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
FairOption = Annotated[
    bool, Option("--fair", help=N_("The largest hand, up to 6, with which everyone gets to play."))
]
Format = TypeVar("Format", bound=str)


def check_hand(hand: int | None, *, fair: bool) -> None:
    if hand and fair:
        raise WrongUsage(_("Give --hand or --fair, not both."))


def format_of(path: Path, formats: Sequence[Format]) -> Format:
    for name in formats:
        if path.name.lower().endswith(f".{name}"):
            return name
    message = _("The name {path} does not give a format that this command writes: {suffixes}.")
    raise WrongUsage(message.format(path=path, suffixes=", ".join(f".{name}" for name in formats)))


def read_stdin() -> str:
    from collection.album.transfer import text_of

    if sys.stdin.isatty():
        keys = _("Ctrl-Z and Enter") if sys.platform == "win32" else "Ctrl-D"
        terminal.note(_("Paste the list, then press Enter, then {keys}.").format(keys=keys))
    data = sys.stdin.buffer.read(MAX_LIST_BYTES + 1)
    if len(data) > MAX_LIST_BYTES:
        raise ListTooLong
    return text_of(data)


def typed_cards(words: Sequence[str], *, yes: bool) -> Holdings:
    """The cards that the arguments give; `-` stands for standard input."""
    text = " ".join(f"\n{read_stdin()}\n" if word == "-" else word for word in words)
    typed = read_list(text.removeprefix("\n").rstrip())
    return agreed_cards(typed, yes=yes)


def agreed_cards(typed: TypedList, *, yes: bool, typed_ahead: bool | None = None) -> Holdings:
    if not typed.cards and typed.missing:
        raise FamillesError(_("This list holds only missing cards, so nothing was changed."))
    if not typed.cards:
        raise FamillesError(_("No card number was given. Write them like this: 7, 10-12, 31x2."))
    if typed_ahead is False:
        raise FamillesError(_("Nothing was changed."))
    if typed.large_counts and not yes and not typed_ahead:
        terminal.confirm(
            large_count_warning(typed.large_counts),
            _("Is that what you mean?"),
            _("If that is what you mean, add --yes."),
        )
    if typed.missing:
        terminal.say(ignored_as_missing(len(typed.missing)))
    return typed.cards

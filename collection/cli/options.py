"""Options and arguments that several commands share."""

import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Annotated, TypeVar

from typer import Argument, Option

from collection.album.albums import album_sizes
from collection.album.catalog import read_catalog
from collection.cli import terminal
from collection.cli.terminal import WrongUsage
from collection.core.cards import Holdings
from collection.core.errors import FamillesError
from collection.core.files import decode_text
from collection.core.language import N_, _
from collection.deck.building import MAX_HAND
from collection.lists.typed import (
    MAX_LIST_BYTES,
    ListTooLong,
    TypedList,
    ignored_as_missing,
    large_count_warning,
    read_list,
)


def complete_album() -> list[str]:
    """Return the albums' names, for the Tab key."""
    with suppress(FamillesError):
        return [owner.name for owner in album_sizes(terminal.open_store())]
    return []


def card_names() -> Mapping[int, str]:
    return read_catalog(terminal.open_store()).names


def complete_card() -> list[str]:
    """Return the cards' names, for the Tab key."""
    with suppress(FamillesError):
        return sorted(set(card_names().values()))
    return []


CardArgument = Annotated[int, Argument(metavar="CARD", help=N_("The number of a card."))]
OwnerOption = Annotated[
    str | None,
    Option(
        "--owner",
        metavar="NAME",
        help=N_("Whose album, where there are several."),
        autocompletion=complete_album,
    ),
]
YesOption = Annotated[bool, Option("--yes", help=N_("Answer yes to the question, if any."))]
ForceOption = Annotated[bool, Option("--force", help=N_("Replace the file if it exists."))]
DryRunOption = Annotated[
    bool, Option("--dry-run", help=N_("Show what would change, and change nothing."))
]
ColumnsOption = Annotated[
    str | None,
    Option("--columns", metavar=N_("ROLES"), help=N_("The role of each column, in order.")),
]
SheetOption = Annotated[
    str | None, Option("--sheet", metavar="NAME", help=N_("Which sheet of a workbook."))
]
FullOption = Annotated[bool, Option("--full", help=N_("Take all 72 cards, whatever is owned."))]
HandOption = Annotated[
    int | None,
    Option(
        "--hand",
        min=1,
        max=MAX_HAND,
        help=N_("Cards dealt to each player. 6 is the published deal."),
    ),
]
FairOption = Annotated[
    bool, Option("--fair", help=N_("Deal a fair hand, even if the deck has a hand saved."))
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
    if sys.stdin.isatty():
        keys = _("Ctrl-Z and Enter") if sys.platform == "win32" else "Ctrl-D"
        terminal.note(_("Paste the list, then press Enter, then {keys}.").format(keys=keys))
    data = sys.stdin.buffer.read(MAX_LIST_BYTES + 1)
    if len(data) > MAX_LIST_BYTES:
        raise ListTooLong
    return decode_text(data)


def typed_cards(words: Sequence[str], *, yes: bool) -> Holdings:
    """Return the cards that the arguments give; `-` stands for standard input."""
    text = " ".join(f"\n{read_stdin()}\n" if word == "-" else word for word in words)
    typed = read_list(text.removeprefix("\n").rstrip(), names=card_names())
    return agreed_cards(typed, yes=yes)


def agreed_cards(typed: TypedList, *, yes: bool) -> Holdings:
    """Return the list's cards, unless it has none, or a count so large that it needs `--yes`."""
    if not typed.cards and typed.missing:
        raise FamillesError(_("This list holds only missing cards, so nothing was changed."))
    if not typed.cards:
        raise FamillesError(_("No card number was given. Write them like this: 7, 10-12, 31x2."))
    if typed.large_counts and not yes:
        way_out = _("If that is what you mean, add --yes.")
        raise FamillesError(f"{large_count_warning(typed.large_counts)} {way_out}")
    if typed.missing:
        terminal.say(ignored_as_missing(len(typed.missing)))
    return typed.cards

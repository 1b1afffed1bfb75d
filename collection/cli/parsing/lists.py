"""Lists of cards, from the command line or from standard input."""

import sys
from collections.abc import Sequence

from collection.cli import terminal
from collection.core.cards import Holdings
from collection.core.errors import FamillesError
from collection.core.language import _
from collection.lists.typed import (
    MAX_LIST_BYTES,
    ListTooLong,
    TypedList,
    ignored_as_missing,
    large_count_warning,
    read_list,
)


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

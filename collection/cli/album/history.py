"""`collection history`, `undo` and `redo`."""

from typing import TYPE_CHECKING, Annotated

from typer import Option

from collection.cards.change import Change
from collection.cli import terminal
from collection.cli.commands import command
from collection.cli.context import open_store
from collection.cli.parsing.options import OwnerOption
from collection.wording.album import change_in_words
from collection.wording.catalog import assumption_news
from collection.wording.language import N_, _

if TYPE_CHECKING:
    from collection.actions.album.history import Reversal

_ONE_SCREEN = 20


@command(N_("Show the latest changes, newest first."), "familles collection history")
def history(
    everything: Annotated[bool, Option("--all", help=N_("Show every change."))] = False,
    owner: OwnerOption = None,
) -> None:
    from collection.actions.album.history import recent_changes

    # A pipe or a file gets everything.
    limit = _ONE_SCREEN if terminal.interactive() and not everything else None
    changes = recent_changes(open_store(), owner, limit and limit + 1)
    terminal.say(map(_line, changes[:limit]))
    if not changes:
        terminal.say(_("Nothing has been changed yet."))
    elif limit and len(changes) > limit:
        terminal.say(_("For older changes, add --all."))


def _line(change: Change) -> str:
    when = change.at.astimezone().strftime(_("%Y-%m-%d %H:%M"))
    what = change_in_words(change)
    return f"{when}  {_('(undone) {change}').format(change=what) if change.undone else what}"


@command(
    N_("Take back the last change."),
    "familles collection undo",
    details=N_("Each undo goes one change further back, over cards and catalog alike."),
)
def undo(owner: OwnerOption = None) -> None:
    from collection.actions.album import history

    say_reversal(_("Undone: {change}."), history.undo(open_store(), owner))


@command(N_("Make again the change that was last undone."), "familles collection redo")
def redo(owner: OwnerOption = None) -> None:
    from collection.actions.album import history

    say_reversal(_("Redone: {change}."), history.redo(open_store(), owner))


def say_reversal(message: str, reversal: "Reversal") -> None:
    terminal.say(message.format(change=change_in_words(reversal.change)))
    terminal.say(assumption_news(*reversal.catalog)[:1])

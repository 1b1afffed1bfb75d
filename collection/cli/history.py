"""`collection history`, `undo`, `redo` and `revert`."""

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from collection.album.history import change_in_words, revert_lines
from collection.album.messages import assumption_news
from collection.cli import terminal
from collection.cli.commands import command
from collection.cli.options import JsonOption, OwnerOption
from collection.cli.terminal import open_store
from collection.core.changes import Change
from collection.core.language import N_, _
from collection.core.text import fold

if TYPE_CHECKING:
    from collection.album.history import Reversal
    from collection.store.database import Store

app = Typer()
_ONE_SCREEN = 20
UNDO_WORDS = ("undo", "annuler", "annule")


@command(
    app,
    "history",
    summary=N_("Show the latest changes, newest first."),
    examples=["familles collection history"],
)
def history(
    everything: Annotated[bool, Option("--all", help=N_("Show every change."))] = False,
    owner: OwnerOption = None,
    as_json: JsonOption = False,
) -> None:
    from collection.album.history import recent_changes

    # A pipe or a file gets everything.
    limit = _ONE_SCREEN if terminal.interactive() and not (everything or as_json) else None
    changes = recent_changes(open_store(), owner, limit and limit + 1)
    if as_json:
        terminal.emit_json({"changes": [change.to_json() for change in changes]})
        return
    terminal.say(_line(change, owner) for change in changes[:limit])
    if not changes:
        terminal.say(_("Nothing has been changed yet."))
    elif limit and len(changes) > limit:
        terminal.say(_("For older changes, add --all."))


def _line(change: Change, owner: str | None) -> str:
    when = change.at.astimezone().strftime(_("%Y-%m-%d %H:%M"))
    what = change_in_words(change, owner)
    what = _("(undone) {change}").format(change=what) if change.undone else what
    return f"[{change.number}] {when}  {what}"


@command(
    app,
    "undo",
    summary=N_("Take back the last change."),
    details=N_("Each undo goes one change further back, over cards and catalog alike."),
    examples=["familles collection undo"],
)
def undo(owner: OwnerOption = None) -> None:
    from collection.album import history

    say_reversal(_("Undone: {change}."), history.undo(open_store(), owner))


@command(
    app,
    "redo",
    summary=N_("Make again the change that was last undone."),
    examples=["familles collection redo"],
)
def redo(owner: OwnerOption = None) -> None:
    from collection.album import history

    say_reversal(_("Redone: {change}."), history.redo(open_store(), owner))


def say_reversal(message: str, reversal: "Reversal") -> None:
    terminal.say(message.format(change=change_in_words(reversal.change)))
    terminal.say(assumption_news(*reversal.catalog)[:1])


@command(
    app,
    "revert",
    summary=N_("Take back any one change, as a new change."),
    details=N_("Later changes stay. To put it back, revert the new change in its turn."),
    examples=["familles collection revert 7"],
)
def revert(
    number: Annotated[int, Argument(metavar="ID", help=N_("Its number in collection history."))],
    owner: OwnerOption = None,
) -> None:
    from collection.album import history as reverts

    reversal = reverts.revert(open_store(), number, owner)
    terminal.say(revert_lines(reversal.change, reversal.catalog))


class Undoer:
    """Takes back the changes made at one prompt, and never another program's."""

    def __init__(self, store: "Store") -> None:
        self.store = store
        self.changes: list[int] = []

    def obeys(self, line: str) -> bool:
        """Whether the line was a request to undo."""
        from collection.album import history

        if fold(line) not in UNDO_WORDS:
            return False
        if self.changes:
            say_reversal(
                _("Undone: {change}."), history.undo(self.store, expected=self.changes[-1])
            )
            self.changes.pop()
        else:
            terminal.say(_("No line typed here is left to take back."))
        return True

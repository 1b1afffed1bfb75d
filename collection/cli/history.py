"""`collection history`, `undo`, `redo` and `revert`."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from typer import Argument, Option, Typer

from collection.album import history
from collection.album.history import change_in_words, reversal_lines
from collection.cli import terminal
from collection.cli.commands import command
from collection.cli.options import OwnerOption
from collection.cli.terminal import Reply, open_store
from collection.core.changes import Change
from collection.core.language import N_, _
from collection.core.text import fold
from collection.store.database import Store

app = Typer()
UNDO_WORDS = ("undo", "annuler", "annule")
_ONE_SCREEN = 20


@command(
    app,
    "history",
    summary=N_("Show the latest changes, newest first."),
    examples=["familles collection history"],
    json=True,
)
def list_changes(
    everything: Annotated[bool, Option("--all", help=N_("Show every change."))] = False,
    owner: OwnerOption = None,
) -> Reply:
    # A pipe or a file gets everything.
    limit = _ONE_SCREEN if terminal.interactive() and not everything else None
    changes = history.recent_changes(open_store(), owner, limit and limit + 1)
    document = {"changes": [change.to_json() for change in changes]}
    return Reply(_history_lines(changes, limit, owner), json=document)


def _history_lines(
    changes: Sequence[Change], limit: int | None, owner: str | None
) -> Iterator[str]:
    for change in changes[:limit]:
        when = change.at.astimezone().strftime(_("%Y-%m-%d %H:%M"))
        what = change_in_words(change, owner)
        what = _("(undone) {change}").format(change=what) if change.undone else what
        yield f"[{change.number}] {when}  {what}"
    if not changes:
        yield _("Nothing has been changed yet.")
    elif limit and len(changes) > limit:
        yield _("For older changes, add --all.")


@command(
    app,
    "undo",
    summary=N_("Take back the last change."),
    details=N_("Each undo goes one change further back. The history keeps them all."),
    examples=["familles collection undo"],
)
def undo(owner: OwnerOption = None) -> Reply:
    return Reply(reversal_lines(history.undo(open_store(), owner)))


@command(
    app,
    "redo",
    summary=N_("Make again the change that was last undone."),
    examples=["familles collection redo"],
)
def redo(owner: OwnerOption = None) -> Reply:
    return Reply(reversal_lines(history.redo(open_store(), owner)))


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
) -> Reply:
    from collection.scan.recording import check_revert  # slow to import

    return Reply(reversal_lines(history.revert(open_store(), number, owner, check=check_revert)))


class Undoer:
    """Takes back the changes made at one prompt, and never another program's."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.changes: list[int] = []

    def undo_if_asked(self, line: str) -> bool:
        """Undo the latest change if the line asks for that, and return whether it does."""
        if fold(line) not in UNDO_WORDS:
            return False
        if self.changes:
            terminal.say(reversal_lines(history.undo(self.store, expected=self.changes[-1])))
            self.changes.pop()
        else:
            terminal.say(_("No line typed here is left to take back."))
        return True

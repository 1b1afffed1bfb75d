"""`backup` and `restore`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Typer

from collection.cli import terminal
from collection.cli.commands import command
from collection.cli.options import ForceOption, YesOption
from collection.cli.terminal import Reply, command_line, open_store, save_output
from collection.core.language import N_, _
from collection.store.backup import WouldReplace, make_backup, restore_file

app = Typer()

BackupFile = Annotated[Path, Argument(metavar="FILE", readable=False, help=N_("The backup file."))]


@command(
    app,
    "backup",
    details=N_("It is also the way to move to a new computer. The browser app may stay open."),
    examples=["familles backup cards.familles"],
)
def backup(file: BackupFile, force: ForceOption = False) -> Reply:
    with make_backup(open_store()) as made, made.open("rb") as data:
        save_output(file, data, force=force, private=True)
    return Reply([_("Everything is saved in {path}.").format(path=file)])


@command(
    app,
    "restore",
    details=N_("The file is checked first, and a copy is kept of what it replaces."),
    examples=["familles restore cards.familles"],
)
def restore(file: BackupFile, yes: YesOption = False) -> Reply:
    try:
        old_data = restore_file(open_store(), file, replacing=yes)
    except WouldReplace as warning:
        terminal.confirm(str(warning), _("Restore it?"), _("To go on, add --yes."))
        old_data = restore_file(open_store(), file, replacing=True)
    lines = [_("The backup is restored.")]
    if old_data:
        lines.append(_("To go back: {command}").format(command=command_line("restore", old_data)))
    return Reply(lines)

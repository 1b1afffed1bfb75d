"""`backup` and `restore`."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from collection.cli import terminal
from collection.cli.commands import command
from collection.cli.context import open_store, save_output
from collection.cli.parsing.options import ForceOption, YesOption
from collection.core.language import N_, _
from collection.store.backup import restored_lines

BackupFile = Annotated[Path, Argument(metavar="FILE", readable=False, help=N_("The backup file."))]


@command(
    N_("Save everything in one file: albums, families, pictures and games."),
    "familles backup cards.familles",
    details=N_("It is also the way to move to a new computer. The browser app may stay open."),
)
def backup(file: BackupFile, force: ForceOption = False) -> None:
    from collection.store.backup import make_backup

    save_output(file, make_backup(open_store()), force=force)
    terminal.say(_("Everything is saved in {path}.").format(path=file))


@command(
    N_("Replace everything with a backup."),
    "familles restore cards.familles",
    details=N_("The file is checked first, and a copy is kept of what it replaces."),
)
def restore(file: BackupFile, yes: YesOption = False) -> None:
    from collection.store.backup import WouldReplace, restore_file

    try:
        copy = restore_file(open_store(), file, replacing=yes)
    except WouldReplace as warning:
        terminal.confirm(str(warning), _("Restore it?"), _("To go on, add --yes."))
        copy = restore_file(open_store(), file, replacing=True)
    terminal.say(restored_lines(copy))

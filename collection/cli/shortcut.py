"""`familles shortcut`: an icon that opens the app."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Option

from collection.cli.commands import command
from collection.cli.context import home
from collection.cli.terminal import say, show
from collection.core.language import N_, _
from collection.desktop import APP_NAME


@command(
    N_("Make an icon that opens the app in a browser, with no terminal."),
    "familles shortcut",
    "familles shortcut --remove",
    details=N_("It goes on the desktop and among the programs. With --home, it opens that folder."),
)
def shortcut(
    remove: Annotated[
        bool, Option("--remove", help=N_("Take the icon away. The albums are kept."))
    ] = False,
) -> None:
    from collection.desktop.shortcuts import make_shortcuts, remove_shortcuts

    if remove:
        paths = remove_shortcuts()
        say(_("The icon is removed from:") if paths else _("There is no icon to remove."))
    else:
        paths = make_shortcuts(_icon_command(), _("The album, the scanner and the game"))
        say(_("Double-click “{name}” to open the app. The icon is in:").format(name=APP_NAME))
    for path in paths:
        show(f"  {path}")


def _icon_command() -> list[str]:
    python = Path(sys.executable)
    if sys.platform == "win32":
        python = python.with_name("pythonw.exe")  # which opens no console
    # An icon does not get this terminal's environment, nor its current folder.
    return [str(python), "-P", "-m", "collection.cli.icon", "--home", str(home().absolute())]

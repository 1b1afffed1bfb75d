"""`catalog export`, `import` and `reset`."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from collection.cli import terminal
from collection.cli.catalog import revise
from collection.cli.commands import command
from collection.cli.context import open_store, save_output
from collection.cli.options import ForceOption, YesOption
from collection.cli.shell import command_line
from collection.wording.catalog import assumption_lines, revision_in_words
from collection.wording.language import N_, _

CatalogFile = Annotated[
    Path, Argument(metavar="FILE", readable=False, help=N_("A catalog file, in JSON."))
]


@command(N_("Write the catalog to a file, for a friend."), "familles catalog export catalog.json")
def export(file: CatalogFile, force: ForceOption = False) -> None:
    from collection.actions.catalog import catalog_file

    save_output(file, catalog_file(open_store()), force=force)
    terminal.say(_("The catalog is in {path}.").format(path=file))


@command(
    N_("Take the families and names that a friend has confirmed."),
    "familles catalog import catalog.json",
    details=N_("They are added to your own. Where both name a card, the file's name is taken."),
)
def import_catalog(file: CatalogFile, yes: YesOption = False) -> None:
    from collection.actions import catalog

    revise(lambda replacing: catalog.import_catalog(open_store(), file, replacing=replacing), yes)


@command(
    N_("Forget every confirmed family, colour and name."),
    "familles catalog reset",
    details=N_("The cards that you own are kept, and undo brings the catalog back."),
)
def reset(yes: YesOption = False) -> None:
    from collection.actions.catalog import reset_catalog

    before, after = reset_catalog(open_store())
    terminal.say([revision_in_words(before, after), *assumption_lines(before, after)])
    if before != after:
        undo = command_line("collection", "undo")
        terminal.say(_("If this is a mistake: {command}").format(command=undo))

"""`collection album`."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument

from collection.cli import terminal
from collection.cli.commands import command
from collection.cli.context import open_store, save_output
from collection.cli.options import ForceOption, OwnerOption
from collection.cli.suffix import format_of
from collection.wording.catalog import assumption_note
from collection.wording.changes import whose
from collection.wording.language import N_, _

_FORMATS: tuple[Literal["png", "pdf"], ...] = ("png", "pdf")


@command(
    N_("Draw the collection: a picture to send, or a page to pin up."),
    "familles collection album album.png",
    "familles collection album album.pdf",
)
def album(
    file: Annotated[
        Path, Argument(metavar="FILE", readable=False, help=N_("The .png or .pdf file to write."))
    ],
    force: ForceOption = False,
    owner: OwnerOption = None,
) -> None:
    from collection.actions.printing import draw_album

    drawn = draw_album(open_store(), owner, format_of(file, _FORMATS))
    save_output(file, drawn.data, force=force)
    if drawn.binder.several_owners:
        terminal.say(whose(drawn.binder.owner))
    terminal.say(_("The album is in {path}.").format(path=file))
    terminal.say(assumption_note(drawn.binder.catalog))

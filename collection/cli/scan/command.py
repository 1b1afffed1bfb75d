"""`familles scan`."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from collection.cli.commands import command
from collection.cli.parsing.options import DryRunOption, JsonOption, OwnerOption
from collection.wording.language import N_


@command(
    N_("Read the cards in photos, and add them."),
    "familles scan table.jpg",
    "familles scan photos --annotate checked",
    details=N_(
        "Lay up to 24 cards face up, and photograph them from above, without flash. "
        "Cards that are sure are added; you are asked about the others. "
        "The photos stay on this computer."
    ),
)
def scan(
    paths: Annotated[
        list[str],
        Argument(
            metavar=N_("PHOTO_OR_FOLDER"),
            help=N_("JPEG, PNG, WebP, TIFF or HEIC photos, or folders of them."),
        ),
    ],
    owner: OwnerOption = None,
    dry_run: DryRunOption = False,
    again: Annotated[
        bool, Option("--again", help=N_("Count the cards even if they were scanned before."))
    ] = False,
    recount: Annotated[
        bool, Option("--replace", help=N_("A recount: these photos show all the cards."))
    ] = False,
    annotate: Annotated[
        str | None,
        Option("--annotate", metavar="DIR", help=N_("Save each photo there, its cards outlined.")),
    ] = None,
    force: Annotated[
        bool, Option("--force", help=N_("Replace outlined photos that are already there."))
    ] = False,
    as_json: JsonOption = False,
) -> None:
    from collection.cli.scan.run import ScanOptions, run_scan

    folder = None if annotate is None else Path(annotate)
    options = ScanOptions(owner, dry_run, again, recount, folder, force, as_json)
    if not run_scan([Path(path) for path in paths], options):
        raise typer.Exit(1)

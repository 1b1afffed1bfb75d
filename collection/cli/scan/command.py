"""`familles scan`."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from collection.cli.commands import command
from collection.cli.parsing.options import DryRunOption, JsonOption, OwnerOption
from collection.cli.parsing.usage import WrongUsage
from collection.core.language import N_, _


@command(
    N_("Read the cards in photos, and add them."),
    "familles scan table.jpg",
    "familles scan photos --annotate checked",
    "familles scan close-up.jpg --is 12",
    "familles scan heap.jpg --sort --annotate sorted",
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
    card: Annotated[
        int | None,
        Option(
            "--is",
            metavar=N_("CARD"),
            help=N_("The photo shows that one card: add it, and learn the set from it."),
        ),
    ] = None,
    sort: Annotated[
        bool, Option("--sort", help=N_("Say which of these cards go in the deck, and add none."))
    ] = False,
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
    from collection.scan.opening import check_scanner

    if (card is not None) + sort + recount > 1:
        raise WrongUsage(_("Give only one of --is, --sort and --replace."))
    check_scanner()

    from collection.cli.scan.run import ScanOptions, run_scan, run_sort

    folder = None if annotate is None else Path(annotate)
    options = ScanOptions(owner, card, dry_run, again, recount, folder, force, as_json)
    if not (run_sort if sort else run_scan)([Path(path) for path in paths], options):
        raise typer.Exit(1)

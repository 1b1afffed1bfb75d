"""`collection import` and `collection export`."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from collection.album.messages import outcome_lines, whose
from collection.album.transfer import group_lines
from collection.cli import terminal
from collection.cli.commands import command
from collection.cli.options import DryRunOption, ForceOption, OwnerOption, format_of
from collection.cli.terminal import WrongUsage, open_store, save_output
from collection.core.errors import FamillesError
from collection.core.language import N_, _, ngettext
from collection.core.text import number

app = Typer()


@command(
    app,
    "import",
    summary=N_("Read the cards from a spreadsheet or a list."),
    details=N_(
        "Reads CSV, TSV, xlsx, ods, JSON and plain lists. Head one column Number and one Count. "
        "If the collection is not empty, give --add or --replace."
    ),
    examples=[
        "familles collection import cards.xlsx",
        "familles collection import cards.csv --replace --dry-run",
        "familles collection import class.csv --group",
    ],
)
def import_cards(
    file: Annotated[Path, Argument(metavar="FILE", readable=False, help=N_("The file to read."))],
    add: Annotated[bool, Option("--add", help=N_("Add its cards to those owned."))] = False,
    replace: Annotated[
        bool, Option("--replace", help=N_("Make its cards the whole collection."))
    ] = False,
    sheet: Annotated[
        str | None, Option("--sheet", metavar="NAME", help=N_("Which sheet of a workbook."))
    ] = None,
    group: Annotated[
        bool, Option("--group", help=N_("A class's list: one collection for each child."))
    ] = False,
    dry_run: DryRunOption = False,
    owner: OwnerOption = None,
) -> None:
    from collection.album import transfer

    if add and replace:
        raise WrongUsage(_("Give --add or --replace, not both."))
    if group and owner is not None:
        raise WrongUsage(_("The list names each child, so --group takes no --owner."))
    mode = transfer.Mode.ADD if add else transfer.Mode.REPLACE if replace else None
    read = transfer.read_card_file(
        transfer.file_bytes(file), file.name, owner, sheet=sheet, group=group
    )
    action = transfer.preview_import if dry_run else transfer.import_file

    def tell(mode: transfer.Mode | None) -> None:
        outcomes = action(open_store(), read, mode)
        terminal.say(
            group_lines(outcomes, dry_run=dry_run)
            if group
            else outcome_lines(outcomes[0], dry_run=dry_run)
        )

    try:
        tell(mode)
    except transfer.AddOrReplace as error:
        if not dry_run:
            advice = _(
                "Give --add to add the file's cards to them, or --replace to keep only the "
                "file's. --dry-run shows the difference first."
            )
            raise FamillesError(f"{error} {advice}") from error
        for each in transfer.Mode:
            terminal.say(_("With {flag}:").format(flag=f"--{each.value}"))
            tell(each)
    terminal.say(read.warnings)


@command(
    app,
    "export",
    summary=N_("Write the collection to a spreadsheet or a list."),
    details=N_("The name gives the format: csv, xlsx, json, txt or tsv. No name prints CSV."),
    examples=["familles collection export cards.xlsx", "familles collection export cards.csv"],
)
def export_cards(
    file: Annotated[
        Path | None, Argument(metavar="FILE", readable=False, help=N_("The file to write."))
    ] = None,
    force: ForceOption = False,
    owner: OwnerOption = None,
) -> None:
    from collection.album.albums import open_album
    from collection.album.transfer import EXPORT_FORMATS, export_file

    kind = "csv" if file is None else format_of(file, EXPORT_FORMATS)
    album = open_album(open_store(), owner)
    data, total = export_file(album, kind), album.holdings.total
    named = whose(album.owner)
    if file is None:
        terminal.note(named)
        _print_csv(data)
        return
    save_output(file, data, force=force)
    message = ngettext("Wrote {count} card to {path}.", "Wrote {count} cards to {path}.", total)
    terminal.say([*named, message.format(count=number(total), path=file)])


def _print_csv(data: bytes) -> None:
    if sys.stdout.isatty():
        terminal.show("\n".join(data.decode("utf-8-sig").splitlines()))
    else:
        # The very bytes of the file, so that `> cards.csv` opens as well in Excel.
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()

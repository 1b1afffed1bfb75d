"""`collection import` and `collection export`."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from collection.cli import terminal
from collection.cli.commands import command
from collection.cli.context import open_store, save_output
from collection.cli.parsing.options import DryRunOption, ForceOption, OwnerOption
from collection.cli.parsing.usage import WrongUsage, format_of
from collection.wording.album import ignored_as_missing, outcome_lines, whose
from collection.wording.errors.refusal import Refusal
from collection.wording.language import N_, _, ngettext
from collection.wording.phrases import cards_in_words, number, quoted

if TYPE_CHECKING:
    from collection.actions.album.transfer import CardFile


@command(
    N_("Read the cards from a spreadsheet or a list."),
    "familles collection import cards.xlsx",
    "familles collection import cards.csv --replace --dry-run",
    details=N_(
        "Reads CSV, TSV, xlsx, ods, JSON and plain lists. Head one column Number and one Count. "
        "If the collection is not empty, give --add or --replace."
    ),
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
    dry_run: DryRunOption = False,
    owner: OwnerOption = None,
) -> None:
    from collection.actions.album import transfer

    if add and replace:
        raise WrongUsage(_("Give --add or --replace, not both."))
    mode = transfer.Mode.ADD if add else transfer.Mode.REPLACE if replace else None
    read, store = transfer.read_card_file(file, sheet=sheet), open_store()
    action = transfer.preview_import if dry_run else transfer.import_file
    try:
        lines = outcome_lines(action(store, owner, read, mode), dry_run=dry_run)
    except transfer.AddOrReplace as error:
        if not dry_run:
            advice = _(
                "Give --add to add the file's cards to them, or --replace to keep only the "
                "file's. --dry-run shows the difference first."
            )
            raise Refusal(f"{error} {advice}") from error
        lines = []
        for each in transfer.Mode:
            lines.append(_("With {flag}:").format(flag=f"--{each.name.lower()}"))
            lines += outcome_lines(action(store, owner, read, each), dry_run=True)
    terminal.say([*lines, *_remarks(read)])


def _remarks(file: "CardFile") -> Iterator[str]:
    contents = file.contents
    if contents.sheet:
        yield _("The sheet {name} was read, and no other.").format(name=quoted(contents.sheet))
    if contents.uncounted:
        yield ngettext(
            "Card {cards} has an empty count, which is read as none.",
            "Cards {cards} have an empty count, which is read as none.",
            len(contents.uncounted),
        ).format(cards=cards_in_words(contents.uncounted))
    if contents.typed and contents.typed.missing:
        yield ignored_as_missing(len(contents.typed.missing))


@command(
    N_("Write the collection to a spreadsheet or a list."),
    "familles collection export cards.xlsx",
    "familles collection export cards.csv",
    details=N_("The name gives the format: csv, xlsx, json, txt or tsv. No name prints CSV."),
)
def export_cards(
    file: Annotated[
        Path | None, Argument(metavar="FILE", readable=False, help=N_("The file to write."))
    ] = None,
    force: ForceOption = False,
    owner: OwnerOption = None,
) -> None:
    from collection.actions.album.cards import open_album
    from collection.actions.album.transfer import EXPORT_FORMATS, export_file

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

"""`collection import`, which asks how to read an unclear file, and `collection export`."""

import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from collection.album import transfer
from collection.album.albums import open_album
from collection.album.messages import outcome_lines, whose
from collection.album.transfer import EXPORT_FORMATS, NotRead, export_file
from collection.cli import terminal
from collection.cli.commands import command
from collection.cli.options import (
    ColumnsOption,
    DryRunOption,
    ForceOption,
    OwnerOption,
    SheetOption,
    format_of,
)
from collection.cli.terminal import Reply, Verbatim, WrongUsage, open_store, save_output
from collection.core.cards import cards_in_words
from collection.core.errors import FamillesError, Line
from collection.core.language import N_, _, ngettext
from collection.core.text import number
from collection.lists.importer import Choices, Reading, SeveralAlbums, Unclear, read_file
from collection.lists.roles import ALBUM_ROLES, MARK_ROLES, columns_advice, parse_roles, role_name
from collection.lists.table import SeveralSheets
from collection.lists.words import Role

app = Typer()
_WIDEST_CELL, _MOST_COLUMNS, _MOST_ALBUMS = 24, 12, 5


@command(
    app,
    "import",
    summary=N_("Read the cards from a spreadsheet or a list."),
    details=N_(
        "Reads CSV, TSV, xlsx, ods, JSON and plain lists, and asks when a file can be read in two "
        "ways. A column's role is card, list, count, tick, doubles, missing, child, name or unused."
    ),
    examples=[
        "familles collection import cards.xlsx",
        "familles collection import cards.csv --replace --dry-run",
        "familles collection import class.csv --group",
        "familles collection import cards.csv --columns card,unused,count",
    ],
)
def import_cards(
    file: Annotated[Path, Argument(metavar="FILE", readable=False, help=N_("The file to read."))],
    add: Annotated[bool, Option("--add", help=N_("Add its cards to those owned."))] = False,
    replace: Annotated[
        bool, Option("--replace", help=N_("Make its cards the whole album."))
    ] = False,
    sheet: SheetOption = None,
    group: Annotated[
        bool, Option("--group", help=N_("A class's list: one album for each child."))
    ] = False,
    columns: ColumnsOption = None,
    marks: Annotated[
        str | None,
        Option(
            "--marks",
            metavar=N_("ROLE"),
            help=N_("What a colour or a crossing-off means: owned, missing, doubles or unused."),
        ),
    ] = None,
    dry_run: DryRunOption = False,
    owner: OwnerOption = None,
) -> Reply:
    if add and replace:
        raise WrongUsage(_("Give --add or --replace, not both."))
    if group and owner is not None:
        raise WrongUsage(_("The list names each child, so --group takes no --owner."))
    choices = _read_options(sheet, group, columns, marks)
    reading = _settled_reading(transfer.file_bytes(file), file.name, choices)
    read = transfer.Import(file.name, reading, owner)
    action = transfer.preview_import if dry_run else transfer.import_file
    mode = transfer.Mode.ADD if add else transfer.Mode.REPLACE if replace else None
    try:
        results = {"": action(open_store(), read, mode)}
    except transfer.AddOrReplace as error:
        if not dry_run:
            advice = _("Give --add to add the file's cards, or --replace to keep only the file's.")
            raise FamillesError(f"{error} {advice}") from error
        results = {f"--{each.value}": action(open_store(), read, each) for each in transfer.Mode}
    lines: list[Line] = [reading.summary]
    for flag, outcomes in results.items():
        lines += [_("With {flag}:").format(flag=flag)] if flag else []
        if read.is_group:
            lines += transfer.group_lines(outcomes, dry_run=dry_run)
        else:
            lines += outcome_lines(outcomes[0], dry_run=dry_run)
    return Reply([*lines, *transfer.reading_notes(reading, outcomes)])


def _read_options(
    sheet: str | None, group: bool, columns: str | None, marks: str | None
) -> Choices:
    """Return the choices that the command's options make."""
    try:
        roles, mark_roles = parse_roles(columns or ""), parse_roles(marks or "")
    except FamillesError as error:
        raise WrongUsage(str(error)) from error
    if len(mark_roles) > 1 or not {*mark_roles} <= {*MARK_ROLES}:
        raise WrongUsage(_("--marks takes one of: owned, missing, doubles, unused."))
    return Choices(sheet, group, roles or None, next(iter(mark_roles), None))


def _settled_reading(data: bytes, name: str, choices: Choices) -> Reading:
    """Return the file's one reading. If it has several, ask, or refuse a script."""
    try:
        reading, choices = _first_reading(data, name, choices)
    except FamillesError as error:
        raise NotRead(name, error) from error
    if isinstance(reading.problem, Unclear):
        if terminal.interactive():
            return _ask_roles(data, name, choices, reading)
        raise NotRead(name, FamillesError(f"{reading.problem}\n{_way_out(reading)}"))
    if reading.problem:
        raise NotRead(name, reading.problem)
    return reading


def _first_reading(data: bytes, name: str, choices: Choices) -> tuple[Reading, Choices]:
    """Read the file, after asking which sheet to take, or whether it is a group's list."""
    try:
        reading = read_file(data, name, choices)
    except SeveralSheets as error:
        if not terminal.interactive() or not (sheet := terminal.ask(f"{error} {_('Which one?')}")):
            raise
        return _first_reading(data, name, replace(choices, sheet=sheet))
    if isinstance(reading.problem, SeveralAlbums) and terminal.interactive():
        terminal.say(str(reading.problem))
        if terminal.agrees(_("Make an album for each child?")):
            return _first_reading(data, name, replace(choices, group=True))
    return reading, choices


def _way_out(reading: Reading) -> str:
    """Return the options with which a script answers the question."""
    if reading.mark_columns:
        return _("Say what the marked cards are: --marks owned, missing, doubles or unused.")
    if {*reading.roles} - {Role.UNUSED, Role.NAME} == {Role.MISSING}:
        owned = (Role.LIST if role is Role.MISSING else role for role in reading.roles)
        message = _("If they are owned after all, add --columns {example}.")
        return message.format(example=",".join(map(role_name, owned)))
    return columns_advice(reading.table, reading.roles, ALBUM_ROLES)


def _ask_roles(data: bytes, name: str, choices: Choices, reading: Reading) -> Reading:
    terminal.say(str(reading.problem))
    reading = read_file(data, name, replace(choices, columns=reading.roles))
    terminal.say(["", *_preview(reading), ""])
    hint = _("To change it, type a role for each column: {roles}.")
    if reading.mark_columns == 1:
        hint = _("If the mark does not mean owned, type missing, doubles or unused.")
    terminal.say(hint.format(roles=", ".join(map(role_name, ALBUM_ROLES))))
    while answer := terminal.ask_until_done(_("Is that right? [y/N, or roles]")):
        if (agreed := terminal.yes_or_no(answer)) is False:
            break
        if agreed and not reading.problem:
            return reading
        try:
            roles = reading.roles if agreed else parse_roles(answer)
            if len(roles) == reading.mark_columns:  # the marks' roles alone
                roles = reading.roles[: -len(roles)] + roles
            reading = read_file(data, name, replace(choices, columns=roles))
        except FamillesError as error:
            terminal.complain(error)
        else:
            terminal.say(["", *_preview(reading), ""])
    raise FamillesError(_("Nothing was changed."))


def _preview(reading: Reading) -> Iterator[str]:
    """Yield the first rows under their roles, then the albums that they give."""
    headings = [reading.table.headings] if any(reading.table.headings) else []
    roles = [f"[{role_name(role)}]" for role in reading.roles]
    rows = [
        [_clipped(cell) for cell in row] for row in (roles, *headings, *reading.table.first_rows)
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)][:_MOST_COLUMNS]
    for row in rows:
        yield Verbatim("  " + "  ".join(map(str.ljust, row, widths)).rstrip())
    yield ""
    if reading.problem:
        yield str(reading.problem)
    for child, cards in list(reading.albums.items())[:_MOST_ALBUMS]:
        summary = cards_in_words(cards) or _("no card")
        yield _("{name}: {summary}").format(name=child or _("This gives"), summary=summary)
    if len(reading.albums) > _MOST_ALBUMS:
        yield "…"


def _clipped(cell: str) -> str:
    line = " ".join(cell.split())
    return line if len(line) <= _WIDEST_CELL else f"{line[: _WIDEST_CELL - 1]}…"


@command(
    app,
    "export",
    summary=N_("Write the album to a spreadsheet or a list."),
    details=N_("The name gives the format: csv, xlsx, json, txt or tsv. No name prints CSV."),
    examples=["familles collection export cards.xlsx", "familles collection export cards.csv"],
)
def export_cards(
    file: Annotated[
        Path | None, Argument(metavar="FILE", readable=False, help=N_("The file to write."))
    ] = None,
    force: ForceOption = False,
    owner: OwnerOption = None,
) -> Reply:
    kind = "csv" if file is None else format_of(file, EXPORT_FORMATS)
    album = open_album(open_store(), owner)
    data, total = export_file(album, kind), album.holdings.total
    named = whose(album.owner)
    if file is None:
        if sys.stdout.isatty():
            return Reply(map(Verbatim, data.decode("utf-8-sig").splitlines()), notes=named)
        # The very bytes of the file, so that `> cards.csv` opens as well in Excel.
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()
        return Reply(notes=named)
    save_output(file, data, force=force)
    message = ngettext("Wrote {count} card to {path}.", "Wrote {count} cards to {path}.", total)
    return Reply([*named, message.format(count=number(total), path=file)])

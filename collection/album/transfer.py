"""Importing albums from a file, and exporting one."""

import csv
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from io import BytesIO, StringIO
from pathlib import Path
from typing import Literal, get_args

from collection.album.albums import Album
from collection.album.messages import movements
from collection.core import files
from collection.core.cards import Holdings, card_items
from collection.core.changes import Kind, Outcome, OwnerRef, album_label
from collection.core.errors import FamillesError, Line, Step
from collection.core.files import json_bytes
from collection.core.language import N_, _, ngettext, pgettext
from collection.core.text import fold, listed, quoted
from collection.lists.importer import MAX_MEGABYTES, Reading
from collection.store.database import Store
from collection.store.transaction import Transaction

ExportFormat = Literal["csv", "xlsx", "json", "txt", "tsv"]
EXPORT_FORMATS: tuple[ExportFormat, ...] = get_args(ExportFormat)
IMPORT_NAMES = Step(N_("To keep them: {command}"), "catalog import FILE", inline=True)


class Mode(Enum):
    ADD = "add"
    REPLACE = "replace"


class AddOrReplace(FamillesError):
    """An album is not empty, and the user has not said what becomes of its cards."""


class NotRead(FamillesError):
    def __init__(self, name: str, error: FamillesError, *steps: Step) -> None:
        message = _("{path} was not read, and nothing was changed.").format(path=name)
        reason = str(error).removesuffix(f" {_('Nothing was changed.')}")
        super().__init__(f"{message} {reason}", *error.steps, *steps)


@dataclass(frozen=True)
class Import:
    """A file as it was read, and the album that it is for, unless it names the children."""

    name: str
    reading: Reading
    owner: OwnerRef = None

    @property
    def is_group(self) -> bool:
        return "" not in self.reading.albums


def file_bytes(path: Path) -> bytes:
    return files.read_file(path, MAX_MEGABYTES)


def preview_import(store: Store, file: Import, mode: Mode | None) -> list[Outcome]:
    """Return what the import would do to each album."""
    with store.reading() as transaction:
        return _outcomes(transaction, file, mode)


def import_file(
    store: Store, file: Import, mode: Mode | None, stamp: str | None = None
) -> list[Outcome]:
    """Import a file as one change. `stamp` is that of the one album that a preview showed."""
    if file.reading.problem:
        raise NotRead(file.name, file.reading.problem)
    with store.changing(Kind.IMPORT, file.name) as editor:
        made = []
        for outcome in _outcomes(editor, file, mode):
            owner = editor.owner_or_new(outcome.owner.id or outcome.owner.name)
            editor.check_unchanged(owner, stamp)
            made.append(editor.set_holdings(owner, outcome.after))
        return made


def _outcomes(transaction: Transaction, file: Import, mode: Mode | None) -> list[Outcome]:
    outcomes, catalog, reading = [], transaction.catalog(), file.reading
    for child, cards in reading.albums.items():
        owner = transaction.owner_to_be(child or file.owner)
        before = transaction.holdings(owner)
        after = cards if mode is Mode.REPLACE else before + cards
        outcomes.append(Outcome(owner, before, after, catalog, new_owner=not owner.id))
    occupied = [album_label(outcome.owner.name) for outcome in outcomes if outcome.before]
    # The export of an empty album must import back, but never empty another.
    is_empty_export = all(lists.is_blank for lists in reading.lists.values())
    if not any(reading.albums.values()) and (occupied or not is_empty_export):
        message = _("{path} gives no copy of any card, so nothing was changed.")
        raise FamillesError(message.format(path=file.name))
    if occupied and mode is None:
        message = ngettext(
            "The album {names} already holds cards.",
            "The albums {names} already hold cards.",
            len(occupied),
        )
        raise AddOrReplace(message.format(names=listed(map(quoted, occupied))))
    return outcomes


def reading_notes(reading: Reading, outcomes: Sequence[Outcome]) -> list[Line]:
    """Return what was left out of the file, including names that the catalog does not have."""
    known = outcomes[0].catalog.names
    if all(fold(name) == fold(known.get(card, "")) for card, name in reading.names.items()):
        return [*reading.notes]
    return [*reading.notes, _("The column of names was passed over."), IMPORT_NAMES]


def group_lines(outcomes: Sequence[Outcome], *, dry_run: bool = False) -> list[str]:
    """Return one line for each album of a group's list, then one for the whole."""
    lines = [
        _("{name}: {summary}").format(
            name=album_label(each.owner.name),
            summary=", ".join(movements(each.gained)) or _("no card changed"),
        )
        for each in outcomes
    ]
    count = len(outcomes)
    read = ngettext("{count} album is imported.", "{count} albums are imported.", count)
    return [*lines, _("Nothing was changed.") if dry_run else read.format(count=count)]


def export_file(album: Album, kind: ExportFormat) -> bytes:
    cards, names = album.holdings, album.catalog.names
    match kind:
        case "csv" | "tsv":
            return _as_delimited(cards, names, ";" if kind == "csv" else "\t")
        case "xlsx":
            return _as_xlsx(cards, names)
        case "json":
            return json_bytes(album.to_json())
        case "txt":
            return _as_list(cards)


def _as_delimited(cards: Holdings, names: Mapping[int, str], separator: str) -> bytes:
    """Return the cards as CSV or TSV.

    French Excel needs the semicolon for its columns, and the byte order mark for accents.
    """
    text = StringIO()
    writer = csv.writer(text, delimiter=separator)
    writer.writerow(_header())
    writer.writerows((card, count, _as_text(names.get(card, ""))) for card, count in cards.items())
    return text.getvalue().encode("utf-8-sig")


def _as_xlsx(cards: Holdings, names: Mapping[int, str]) -> bytes:
    from xlsxwriter import Workbook

    file = BytesIO()
    with Workbook(file, {"in_memory": True}) as workbook:
        sheet = workbook.add_worksheet("Album")
        sheet.write_row(0, 0, _header(), workbook.add_format({"bold": True, "bottom": 1}))
        as_text = workbook.add_format({"num_format": "@"})
        for row, (card, count) in enumerate(cards.items(), 1):
            sheet.write_row(row, 0, (card, count))
            if card in names:
                sheet.write_string(row, 2, names[card], as_text)
        sheet.set_column(0, 1, 13)
        sheet.set_column(2, 2, 40)
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, len(cards), 2)
    return file.getvalue()


def _as_list(cards: Holdings) -> bytes:
    items = ", ".join(card_items(cards)).replace(" ×", "x")
    return (_("My cards: {cards}").format(cards=items or _("none")) + "\n").encode()


def _header() -> tuple[str, str, str]:
    return pgettext("column", "Number"), pgettext("column", "Count"), pgettext("column", "Name")


def _as_text(name: str) -> str:
    """Return the name, kept as text: a spreadsheet would run `=1+1`, and turn `1-2` into a date."""
    return f"'{name}" if name and not name[0].isalpha() else name

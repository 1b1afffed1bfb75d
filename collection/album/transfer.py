"""Importing a collection from a file, and exporting it to one."""

import csv
import os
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
from collection.core.errors import FamillesError
from collection.core.files import json_bytes
from collection.core.language import _, ngettext, pgettext
from collection.core.text import listed, quoted
from collection.lists.importing.formats import MAX_MEGABYTES, read_collection
from collection.lists.importing.group import read_group
from collection.lists.importing.rows import SeveralAlbums, SeveralSheets
from collection.store.database import Store
from collection.store.transaction import Transaction

ExportFormat = Literal["csv", "xlsx", "json", "txt", "tsv"]
EXPORT_FORMATS: tuple[ExportFormat, ...] = get_args(ExportFormat)


class Mode(Enum):
    ADD = "add"
    REPLACE = "replace"


class AddOrReplace(FamillesError):
    """The collection is not empty, and the user has not said what becomes of its cards."""


class NotRead(FamillesError):
    def __init__(self, name: str, error: FamillesError) -> None:
        message = _("{path} was not read, and nothing was changed.").format(path=name)
        self.reason = str(error).removesuffix(f" {_('Nothing was changed.')}")
        super().__init__(f"{message} {self.reason}", *error.steps)
        self.is_group = isinstance(error, SeveralAlbums)
        self.sheets = error.names if isinstance(error, SeveralSheets) else ()


@dataclass(frozen=True)
class CardFile:
    name: str
    albums: Mapping[OwnerRef, Holdings]
    warnings: tuple[str, ...]
    may_be_empty: bool = False  # an empty album's export is a header alone, and must import back


def file_bytes(path: Path) -> bytes:
    return files.read_file(path, MAX_MEGABYTES)


def read_card_file(
    data: bytes, name: str, owner: OwnerRef, *, sheet: str | None = None, group: bool = False
) -> CardFile:
    """The cards that a file gives to that album or, as a `group`, to each child that it names."""
    try:
        if group:
            children = read_group(data, name, sheet=sheet)
            return CardFile(name, dict(children.albums.items()), children.warnings)
        contents = read_collection(data, name, sheet=sheet)
    except FamillesError as error:
        raise NotRead(name, error) from error
    typed = contents.typed
    blank = not contents.uncounted and (not typed or bool(typed.sections and not typed.missing))
    return CardFile(name, {owner: contents.cards}, contents.warnings, blank)


def preview_import(store: Store, file: CardFile, mode: Mode | None) -> list[Outcome]:
    with store.reading() as transaction:
        return _outcomes(transaction, file, mode)


def import_file(
    store: Store, file: CardFile, mode: Mode | None, stamp: str | None = None
) -> list[Outcome]:
    """Import it as one change. `stamp` is that of the one album that a preview showed."""
    with store.changing(Kind.IMPORT, file.name) as editor:
        made = []
        for outcome in _outcomes(editor, file, mode):
            owner = editor.owner_or_new(outcome.owner.id or outcome.owner.name)
            editor.check_unchanged(owner, stamp)
            made.append(editor.set_holdings(owner, outcome.after))
        return made


def _outcomes(transaction: Transaction, file: CardFile, mode: Mode | None) -> list[Outcome]:
    outcomes, catalog = [], transaction.catalog()
    for whose, cards in file.albums.items():
        owner = transaction.owner_to_be(whose)
        before = transaction.holdings(owner)
        after = cards if mode is Mode.REPLACE else before + cards
        outcomes.append(Outcome(owner, before, after, catalog, new_owner=not owner.id))
    occupied = [album_label(outcome.owner.name) for outcome in outcomes if outcome.before]
    if not any(file.albums.values()) and (occupied or not file.may_be_empty):
        message = _("{path} gives no copy of any card, so nothing was changed.")
        raise FamillesError(message.format(path=file.name))
    if occupied and mode is None:
        message = ngettext(
            "The collection {names} already holds cards.",
            "The collections {names} already hold cards.",
            len(occupied),
        )
        raise AddOrReplace(message.format(names=listed(map(quoted, occupied))))
    return outcomes


def export_file(album: Album, kind: ExportFormat) -> bytes:
    cards, names = album.holdings, album.catalog.names
    match kind:
        case "csv" | "tsv":
            return as_delimited(cards, names, ";" if kind == "csv" else "\t")
        case "xlsx":
            return as_xlsx(cards, names)
        case "json":
            return json_bytes(album.to_json())
        case "txt":
            return as_list(cards)


def save_file(store: Store, path: Path, data: bytes, *, force: bool) -> None:
    """Write a file that the user asked for. Not even `force` replaces the database."""
    if os.path.realpath(path) == os.path.realpath(store.path):
        raise FamillesError(_("{path} holds all your data. Choose another name.").format(path=path))
    files.write_file(path, data, force=force)


def text_of(data: bytes) -> str:
    """What was piped or pasted, whatever its encoding."""
    return files.decode_text(data)


def as_delimited(cards: Holdings, names: Mapping[int, str], separator: str) -> bytes:
    """The cards as CSV or TSV.

    French Excel needs the semicolon for its columns, and the byte order mark for accents.
    """
    text = StringIO()
    writer = csv.writer(text, delimiter=separator)
    writer.writerow(_header())
    writer.writerows((card, count, _as_text(names.get(card, ""))) for card, count in cards.items())
    return text.getvalue().encode("utf-8-sig")


def as_xlsx(cards: Holdings, names: Mapping[int, str]) -> bytes:
    from xlsxwriter import Workbook

    file = BytesIO()
    with Workbook(file, {"in_memory": True}) as workbook:
        sheet = workbook.add_worksheet("Collection")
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


def as_list(cards: Holdings) -> bytes:
    items = ", ".join(card_items(cards)).replace(" ×", "x")
    return (_("My cards: {cards}").format(cards=items or _("none")) + "\n").encode()


def _header() -> tuple[str, str, str]:
    return pgettext("column", "Number"), pgettext("column", "Count"), pgettext("column", "Name")


def _as_text(name: str) -> str:
    """The name, kept as text: a spreadsheet would run `=1+1`, and turn `1-2` into a date."""
    return f"'{name}" if name and not name[0].isalpha() else name


def group_lines(outcomes: Sequence[Outcome], *, dry_run: bool = False) -> list[str]:
    """One line for each album of a group's list, then what became of the whole."""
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

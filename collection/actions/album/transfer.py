"""Importing a collection from a file, and exporting it to one."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum
from pathlib import Path
from typing import Literal, get_args

from collection.actions.album.cards import Album
from collection.cards.change import Kind, Outcome, Whose
from collection.cards.errors import FamillesError
from collection.cards.holdings import Holdings
from collection.files import disk, exporting
from collection.files.importing.formats import MAX_MEGABYTES, read_collection
from collection.files.importing.group import read_group
from collection.files.importing.rows import SeveralAlbums, SeveralSheets
from collection.files.json_files import json_bytes
from collection.store.database import Store
from collection.store.reader import Reader
from collection.wording.errors.messages import message_for
from collection.wording.errors.refusal import Refusal
from collection.wording.language import _, ngettext
from collection.wording.phrases import album_label, listed, quoted

ExportFormat = Literal["csv", "xlsx", "json", "txt", "tsv"]
EXPORT_FORMATS: tuple[ExportFormat, ...] = get_args(ExportFormat)


class Mode(Enum):
    ADD = "add"
    REPLACE = "replace"


class AddOrReplace(Refusal):
    """The collection is not empty, and the user has not said what becomes of its cards."""


class NotRead(Refusal):
    def __init__(self, name: str, error: FamillesError) -> None:
        message = _("{path} was not read, and nothing was changed.").format(path=name)
        self.reason = message_for(error).removesuffix(f" {_('Nothing was changed.')}")
        super().__init__(f"{message} {self.reason}", *error.steps)
        self.is_group = isinstance(error, SeveralAlbums)
        self.sheets = error.names if isinstance(error, SeveralSheets) else ()


@dataclass(frozen=True)
class CardFile:
    name: str
    albums: Mapping[Whose, Holdings]
    warnings: tuple[str, ...]
    may_be_empty: bool = False  # an empty album's export is a header alone, and must import back


def file_bytes(path: Path) -> bytes:
    return disk.read_file(path, MAX_MEGABYTES)


def read_card_file(
    data: bytes, name: str, owner: Whose, *, sheet: str | None = None, group: bool = False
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
    with store.reading() as reader:
        return _outcomes(reader, file, mode)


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


def _outcomes(reader: Reader, file: CardFile, mode: Mode | None) -> list[Outcome]:
    outcomes, catalog = [], reader.catalog()
    for whose, cards in file.albums.items():
        owner = reader.owner_to_be(whose)
        before = reader.holdings(owner)
        after = cards if mode is Mode.REPLACE else before + cards
        outcomes.append(Outcome(owner, before, after, catalog, new_owner=not owner.id))
    occupied = [album_label(outcome.owner.name) for outcome in outcomes if outcome.before]
    if not any(file.albums.values()) and (occupied or not file.may_be_empty):
        message = _("{path} gives no copy of any card, so nothing was changed.")
        raise Refusal(message.format(path=file.name))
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
            return exporting.as_delimited(cards, names, ";" if kind == "csv" else "\t")
        case "xlsx":
            return exporting.as_xlsx(cards, names)
        case "json":
            return json_bytes(album.to_json())
        case "txt":
            return exporting.as_list(cards)


def save_file(store: Store, path: Path, data: bytes, *, force: bool) -> None:
    """Write a file that the user asked for. Not even `force` replaces the database."""
    if os.path.realpath(path) == os.path.realpath(store.path):
        raise Refusal(_("{path} holds all your data. Choose another name.").format(path=path))
    disk.write_file(path, data, force=force)


def text_of(data: bytes) -> str:
    """What was piped or pasted, whatever its encoding."""
    return disk.decode_text(data)

"""Importing a collection from a file, and exporting it to one."""

import os
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path
from typing import Literal, get_args

from collection.actions.album.cards import Album
from collection.cards.change import Kind, Outcome, Whose
from collection.cards.errors import FamillesError
from collection.cards.holdings import Holdings
from collection.files import disk, exporting
from collection.files.importing.formats import MAX_MEGABYTES, read_collection
from collection.files.importing.rows import Contents
from collection.files.json_files import json_bytes
from collection.store.database import Store
from collection.wording.errors.messages import message_for
from collection.wording.errors.refusal import Refusal
from collection.wording.language import _

ExportFormat = Literal["csv", "xlsx", "json", "txt", "tsv"]
EXPORT_FORMATS: tuple[ExportFormat, ...] = get_args(ExportFormat)


class Mode(Enum):
    ADD = auto()
    REPLACE = auto()


class AddOrReplace(Refusal):
    """The collection is not empty, and the user has not said what becomes of its cards."""


@dataclass(frozen=True)
class CardFile:
    name: str
    contents: Contents


def read_card_file(path: Path, *, sheet: str | None = None, chatter: bool = False) -> CardFile:
    return parse_card_file(
        disk.read_file(path, MAX_MEGABYTES), path.name, sheet=sheet, chatter=chatter
    )


def parse_card_file(
    data: bytes, name: str, *, sheet: str | None = None, chatter: bool = False
) -> CardFile:
    try:
        return CardFile(name, read_collection(data, name, sheet=sheet, chatter=chatter))
    except FamillesError as error:
        message = _("{path} was not read, and nothing was changed.").format(path=name)
        raise Refusal(f"{message} {message_for(error)}") from error


def preview_import(store: Store, owner: Whose, file: CardFile, mode: Mode | None) -> Outcome:
    with store.reading() as reader:
        whose = reader.owner_to_be(owner)
        before = reader.holdings(whose)
        return Outcome(whose, before, _after(before, file, mode), reader.catalog(), not whose.id)


def import_file(store: Store, owner: Whose, file: CardFile, mode: Mode | None) -> Outcome:
    with store.changing(Kind.IMPORT, file.name) as editor:
        whose = editor.owner_or_new(owner)
        return editor.set_holdings(whose, _after(editor.holdings(whose), file, mode))


def _after(before: Holdings, file: CardFile, mode: Mode | None) -> Holdings:
    cards, typed = file.contents.cards, file.contents.typed
    # An empty collection's export is a header or a heading alone, and must import back.
    says_so = not file.contents.uncounted and (not typed or (typed.sections and not typed.missing))
    if not cards and (before or not says_so):
        message = _("{path} gives no copy of any card, so nothing was changed.")
        raise Refusal(message.format(path=file.name))
    if before and mode is None:
        raise AddOrReplace(_("The collection already holds cards."))
    return cards if mode is Mode.REPLACE else before + cards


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

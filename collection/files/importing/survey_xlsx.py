"""The survey of an xlsx workbook."""

import re
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from xml.parsers import expat
from zipfile import ZipFile

from collection.files.disk import MEGABYTE
from collection.files.importing.cells import UNCOMPUTED
from collection.files.importing.survey import ERROR, Attributes, BlindCells, Extent, parse

_FAR_ROW = re.compile(rb'<c r="[A-Z]{1,3}(\d{6,7})"[^<>]{0,60}><(?:v|is)>')
_REFERENCE = re.compile(r"\$?([A-Z]{1,7})\$?(\d+)")


def _local(name: str) -> str:
    return name.rpartition(":")[2]


def _elements(archive: ZipFile, member: str, wanted: str) -> list[Attributes]:
    found = []

    def start(tag: str, attributes: Attributes) -> None:
        if _local(tag) == wanted:
            found.append({_local(key): value for key, value in attributes.items()})

    parse(archive, member, start)
    return found


def survey_xlsx(archive: ZipFile, extent: Extent) -> BlindCells:
    members = {name.lower().replace("\\", "/"): name for name in archive.namelist()}
    links = _elements(archive, members["xl/_rels/workbook.xml.rels"], "Relationship")
    parts = {link["Id"]: str(PurePosixPath("/xl", link["Target"]))[1:].lower() for link in links}
    lengths = _text_lengths(archive, members.get("xl/sharedstrings.xml"))
    blind: BlindCells = {}
    for listed in _elements(archive, members["xl/workbook.xml"], "sheet"):
        extent.next_sheet()
        sheet = _XlsxSheet(extent, lengths)
        member = members.pop(parts[listed["id"]])  # so that no part is read twice
        _refuse_far_rows(archive, member, extent)
        parse(archive, member, sheet.start, sheet.end, sheet.text)
        blind[listed["name"]] = sheet.blind
    return blind


def _refuse_far_rows(archive: ZipFile, member: str, extent: Extent) -> None:
    """A short cut to the limit on rows, which parsing would take seconds to reach."""
    with archive.open(member) as file:
        while chunk := file.read(MEGABYTE):
            if rows := _FAR_ROW.findall(chunk):
                extent.reach(int(rows[-1]) - 1, 0, 0)


def _text_lengths(archive: ZipFile, member: str | None) -> list[int]:
    """Of the texts that cells share."""
    lengths = [0]

    def end(tag: str) -> None:
        if _local(tag) == "si":
            lengths.append(0)

    def text(data: str) -> None:
        lengths[-1] += len(data)

    if member:
        parse(archive, member, lambda tag, attributes: None, end, text)
    return lengths


@dataclass
class _XlsxSheet:
    extent: Extent
    lengths: list[int]
    blind: dict[tuple[int, int], str] = field(default_factory=dict)
    row: int = -1
    column: int = -1
    kind: str = ""
    value: str = ""
    has_formula: bool = False
    inside: str = ""

    def start(self, tag: str, attributes: Attributes) -> None:
        self.inside = tag = _local(tag)
        if tag == "c":
            self.kind, self.value, self.has_formula = attributes.get("t", ""), "", False
            self._move_to(attributes.get("r", ""))
        elif tag == "row":
            self.row, self.column = int(attributes.get("r", self.row + 2)) - 1, -1
        elif tag == "f":
            self.has_formula = True

    def _move_to(self, reference: str) -> None:
        if not reference:
            self.column += 1
        elif found := _REFERENCE.fullmatch(reference.upper()):
            self.row, self.column = int(found[2]) - 1, -1
            for letter in found[1]:
                self.column = (self.column + 1) * 26 + ord(letter) - ord("A")
        else:
            raise expat.ExpatError(reference)

    def text(self, data: str) -> None:
        if self.inside in ("v", "t"):
            self.value = self.value or data

    def end(self, tag: str) -> None:
        self.inside = ""
        if _local(tag) != "c" or not (self.value or self.has_formula or self.kind):
            return
        shared = self.lengths[int(self.value)] if self.kind == "s" and self.value else 0
        if self.value or self.has_formula or self.kind in ("str", "inlineStr"):
            self.extent.reach(self.row, self.column, shared)
        if self.kind == "e":
            self.blind[self.row, self.column] = self.value or ERROR
        elif self.has_formula and not self.value and self.kind != "str":
            self.blind[self.row, self.column] = UNCOMPUTED

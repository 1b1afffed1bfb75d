"""The survey of an xlsx workbook."""

import re
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from xml.parsers import expat
from zipfile import ZipFile

from collection.core.files import MEGABYTE
from collection.lists.importing.cells import UNCOMPUTED
from collection.lists.importing.workbooks.survey import (
    ERROR,
    STRUCK,
    Attributes,
    BlindCells,
    Extent,
    parse,
)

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
    texts = _shared_texts(archive, members.get("xl/sharedstrings.xml"))
    styles = _struck_styles(archive, members.get("xl/styles.xml"))
    blind: BlindCells = {}
    for listed in _elements(archive, members["xl/workbook.xml"], "sheet"):
        extent.next_sheet()
        sheet = _XlsxSheet(extent, texts, styles)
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


def _strikes(tag: str, attributes: Attributes) -> bool:
    return _local(tag) == "strike" and attributes.get("val") not in ("0", "false")


@dataclass
class _SharedTexts:
    lengths: list[int]
    struck: set[int]  # wholly or in part


def _shared_texts(archive: ZipFile, member: str | None) -> _SharedTexts:
    texts = _SharedTexts([], set())

    def start(tag: str, attributes: Attributes) -> None:
        if _local(tag) == "si":
            texts.lengths.append(0)
        elif _strikes(tag, attributes):
            texts.struck.add(len(texts.lengths) - 1)

    def text(data: str) -> None:
        if texts.lengths:
            texts.lengths[-1] += len(data)

    if member:
        parse(archive, member, start, text=text)
    return texts


def _struck_styles(archive: ZipFile, member: str | None) -> set[str]:
    """The places, among the styles of cells, of those whose font is struck out."""
    fonts: list[bool] = []
    styles: list[int] = []
    within = ""

    def start(tag: str, attributes: Attributes) -> None:
        nonlocal within
        if (tag := _local(tag)) in ("fonts", "cellXfs", "cellStyleXfs", "dxfs"):
            within = tag
        elif (within, tag) == ("fonts", "font"):
            fonts.append(False)
        elif within == "fonts" and _strikes(tag, attributes):
            fonts[-1] = True
        elif (within, tag) == ("cellXfs", "xf"):
            styles.append(int(attributes.get("fontId", 0)))

    if member:
        parse(archive, member, start)
    return {str(at) for at, font in enumerate(styles) if any(fonts[font : font + 1])}


@dataclass
class _XlsxSheet:
    extent: Extent
    texts: _SharedTexts
    struck_styles: set[str]
    blind: dict[tuple[int, int], str] = field(default_factory=dict)
    row: int = -1
    column: int = -1
    kind: str = ""
    value: str = ""
    has_formula: bool = False
    is_struck: bool = False
    inside: str = ""

    def start(self, tag: str, attributes: Attributes) -> None:
        self.inside = tag = _local(tag)
        if tag == "c":
            self.kind, self.value, self.has_formula = attributes.get("t", ""), "", False
            self.is_struck = attributes.get("s") in self.struck_styles
            self._move_to(attributes.get("r", ""))
        elif tag == "row":
            self.row, self.column = int(attributes.get("r", self.row + 2)) - 1, -1
        elif tag == "f":
            self.has_formula = True
        elif tag == "strike":
            self.is_struck |= _strikes(tag, attributes)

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
        shared = int(self.value) if self.kind == "s" and self.value else None
        if self.value or self.has_formula or self.kind in ("str", "inlineStr"):
            self.extent.reach(
                self.row, self.column, 0 if shared is None else self.texts.lengths[shared]
            )
        if self.kind == "e":
            self.blind[self.row, self.column] = self.value or ERROR
        elif self.has_formula and not self.value and self.kind != "str":
            self.blind[self.row, self.column] = UNCOMPUTED
        elif self.value and (self.is_struck or shared in self.texts.struck):
            self.blind[self.row, self.column] = STRUCK

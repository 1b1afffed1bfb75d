"""The Files page: exporting an album, and importing albums or a checklist."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Request, Response
from fastapi.concurrency import run_in_threadpool

from collection.album import transfer
from collection.album.albums import open_album
from collection.album.catalog import merge_catalog
from collection.album.checklist import open_checklist
from collection.album.transfer import ExportFormat, Import, Mode
from collection.core.cards import cards_in_words
from collection.core.catalog import Catalog
from collection.core.changes import Outcome
from collection.core.errors import FamillesError
from collection.core.files import MEGABYTE
from collection.lists.importer import MAX_MEGABYTES, Choices, SeveralAlbums, Unclear, read_file
from collection.lists.roles import ALBUM_ROLES, CHECKLIST_ROLES, MARK_ROLES, Roles, parse_roles
from collection.lists.table import SeveralSheets, Table
from collection.store.database import Store
from collection.web import pages
from collection.web.faces import faces_of
from collection.web.pages import AlbumId, OwnerForm, address, done
from collection.web.site import ThisSite

router = APIRouter(prefix="/album")
_LONGEST_NAME = 120


class Upload(OwnerForm):
    name: str = ""
    kind: Literal["album", "group", "checklist"] = "album"
    sheet: str | None = None
    columns: str = ""
    previewed: bool = False  # once a preview is shown, only one of its buttons imports
    mode: Mode | None = None
    stamp: str | None = None


@dataclass
class Preview:
    """How a file would be read, and what it would give."""

    table: Table | None = None
    roles: Roles = ()
    marks: int = 0
    question: str = ""
    problem: str = ""
    sheets: Sequence[str] = ()
    notes: Sequence[str] = ()
    outcomes: Sequence[Outcome] = ()
    catalog: Catalog | None = None


@router.get("/files")
def files_page(request: Request, site: ThisSite, owner: AlbumId | None = None) -> Response:
    return pages.page(request, "transfer/files", album=open_album(site.store, owner))


@router.get("/export")
def export(site: ThisSite, kind: ExportFormat, owner: AlbumId | None = None) -> Response:
    data = transfer.export_file(open_album(site.store, owner), kind)
    return pages.download(data, f"album.{kind}", "application/octet-stream")


@router.post("/import", max_body_size=MAX_MEGABYTES * MEGABYTE)
async def upload(request: Request, site: ThisSite, form: Annotated[Upload, Query()]) -> Response:
    """Import the body, which is the file itself, or answer with a preview that asks how."""
    form.name = form.name[:_LONGEST_NAME]
    return await run_in_threadpool(_answer, site.store, await request.body(), form)


def _answer(store: Store, data: bytes, form: Upload) -> Response:
    try:
        return (_import_checklist if form.kind == "checklist" else _import_cards)(store, data, form)
    except SeveralSheets as error:
        return _show(form, Preview(question=str(error), sheets=error.names))


def _import_cards(store: Store, data: bytes, form: Upload) -> Response:
    choices = Choices(form.sheet, form.kind == "group", parse_roles(form.columns) or None)
    reading = read_file(data, form.name, choices)
    if isinstance(reading.problem, SeveralAlbums) and not form.previewed:
        form.kind, form.previewed = "group", True
        return _import_cards(store, data, form)
    preview = Preview(reading.table, reading.roles, reading.mark_columns, notes=reading.notes)
    if isinstance(reading.problem, Unclear):
        preview.question = str(reading.problem)
        reading = read_file(data, form.name, replace(choices, columns=reading.roles))
    file = Import(form.name, reading, form.owner)
    try:
        if reading.problem:
            raise reading.problem
        preview.outcomes = transfer.preview_import(store, file, Mode.REPLACE)
    except FamillesError as error:
        return _show(form, replace(preview, problem=str(error)))
    is_settled = form.mode or not (form.previewed or any(each.before for each in preview.outcomes))
    if preview.question or not is_settled:
        return _show(form, preview)
    outcomes = transfer.import_file(store, file, form.mode, form.stamp)
    if file.is_group:
        lines = [transfer.group_lines(outcomes)[-1], *([] if form.previewed else [reading.summary])]
        return done(lines, go="/swap/group", undo=outcomes[-1].change, lasting=True)
    remarks = [reading.summary, *transfer.reading_notes(reading, outcomes)]
    go = address("/album", owner=outcomes[0].owner.id)
    return pages.cards_changed(store, outcomes[0], *remarks, go=go)


def _import_checklist(store: Store, data: bytes, form: Upload) -> Response:
    columns = parse_roles(form.columns)
    checklist = open_checklist(data, form.name, sheet=form.sheet, columns=columns)
    preview = Preview(checklist.table, checklist.roles, question=checklist.doubt)
    try:
        preview.catalog = checklist.catalog()
        if checklist.doubt or (form.previewed and not form.mode):
            return _show(form, preview)
        return pages.revised(merge_catalog(store, preview.catalog, form.name))
    except FamillesError as error:
        return _show(form, replace(preview, problem=str(error), catalog=None))


def _show(form: Upload, preview: Preview) -> Response:
    catalog = preview.outcomes[0].catalog if preview.outcomes else preview.catalog
    html = pages.fragment(
        "transfer/preview",
        **vars(preview),
        form=form,
        removed=sum(outcome.removed.total for outcome in preview.outcomes),
        faces=catalog and faces_of(catalog),
        choices=CHECKLIST_ROLES if form.kind == "checklist" else ALBUM_ROLES,
        mark_choices=MARK_ROLES,
        cards_in_words=cards_in_words,
    )
    return done(preview=html, kind=form.kind)

"""Pages and answers: rendering a template, and what a form gets back."""

from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache
from io import BytesIO
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import urlencode

import segno
from fastapi import Request, Response
from fastapi.responses import HTMLResponse, JSONResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from pydantic import BaseModel, Field

from collection.album.albums import Album
from collection.album.avatars import avatar_of
from collection.album.catalog import Revision
from collection.album.messages import assumption_note, complete_count, outcome_lines, revision_lines
from collection.core import changes, language
from collection.core.cards import CARDS, cards_in_words, family_label
from collection.core.changes import Outcome
from collection.core.colours import colour_name
from collection.core.errors import FamillesError
from collection.core.language import _, ngettext
from collection.core.steps import Line, Step
from collection.core.text import listed
from collection.deck.plan import DeckPlan
from collection.store.database import Store, data_origin
from collection.store.errors import StoreError
from collection.web import faces
from collection.web.server.site import at_computer

Card = Annotated[int, Field(ge=CARDS[0], le=CARDS[-1])]
# SQLite has no larger integer.
RowNumber = Annotated[int, Field(ge=0, lt=2**63)]
# Pages send an album's id, which no renaming changes.
AlbumId = Annotated[RowNumber | str, Field(union_mode="left_to_right")]
_PARTS_REMEMBERED = 512
_templates = Environment(
    loader=FileSystemLoader(Path(__file__).parent / "templates"),
    autoescape=True,
    auto_reload=False,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


class OwnerForm(BaseModel):
    """An empty field is not sent, and without an owner the collection is the default one."""

    owner: AlbumId | None = None


def sentences(lines: Iterable[Line | None]) -> list[str]:
    return [line for line in lines if line and isinstance(line, str)]


def buttons(lines: Iterable[Line | None]) -> list[tuple[str, str]]:
    """The label and the path of each step among the lines."""
    steps = [line for line in lines if isinstance(line, Step) and line.button]
    return list(dict.fromkeys((_(s.button), s.page.format(numbers=s.numbers)) for s in steps))


def address(path: str, **query: object) -> str:
    given = urlencode({key: value for key, value in query.items() if value}, doseq=True)
    return f"{path}?{given}" if given else path


def remembered(macro: Callable[..., str]) -> Callable[..., str]:
    """Cache a macro that depends on its arguments alone: twelve screens share most parts."""

    @lru_cache(_PARTS_REMEMBERED)
    def in_language(_code: str, *given: Hashable, **named: Hashable) -> str:
        return macro(*given, **named)

    return lambda *given, **named: in_language(language.language(), *given, **named)


_templates.globals.update(
    album_name=lambda owner: changes.album_label(owner.name),
    avatar_of=avatar_of,
    remembered=remembered,
    _=language._,
    ngettext=language.ngettext,
    pgettext=language.pgettext,
    language=language.language,
    address=address,
    symbol=faces.symbol,
    symbols=faces.symbols,
    tint=faces.tint,
    album_of=changes.album_of,
    colour_name=colour_name,
    family_label=family_label,
    listed=listed,
    sentences=sentences,
    buttons=buttons,
    assumption_note=assumption_note,
    complete_count=complete_count,
)


def fragment(name: str, **facts: Any) -> str:
    return _templates.get_template(f"{name}.html").render(facts)


def page(request: Request, name: str, status: int = 200, **facts: Any) -> Response:
    secret = request.path_params.get("secret")
    about = facts.get("album") or facts.get("plan")
    frame = {
        # A seat's link is its only secret, so even its style sheets are under that link.
        "root": f"/seat/{secret}" if secret else "",
        "path": request.scope["path"],
        "at_computer": at_computer(request),
        # For links, which name the album once there are several; then for the page's redrawing.
        "owner": about.owner.id
        if about and about.owner.named
        else request.query_params.get("owner"),
        "unplaced": _unplaced(about) if about else 0,
        "shown": about.owner.id if about else "",
        "origin": data_origin(request.app.state.site.store) if about else "",
    }
    return HTMLResponse(fragment(name, **(frame | facts)), status)


def _unplaced(about: Album | DeckPlan) -> int:
    """How many of the cards that a page is about have no known family."""
    held = about.holdings if isinstance(about, Album) else about.pool
    return sum(card in held for card in about.catalog.unknown)


def compile_templates() -> None:
    """Compile them all ahead of time, so that no player waits for it."""
    for name in _templates.list_templates():
        _templates.get_template(name)


class Denied(FamillesError):
    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


def done(lines: Iterable[Line | None] = (), *, go: str | None = None, **more: object) -> Response:
    """Have the page show the lines, then redraw itself or go to another."""
    told = list(lines)
    return JSONResponse({"lines": sentences(told), "steps": buttons(told), "go": go, **more})


def cards_changed(store: Store, outcome: Outcome, *remarks: Line | None, **more: Any) -> Response:
    """Answer a form that changed an album's cards. Added cards are shown as an opened packet."""
    if not outcome.added:
        return done([*outcome_lines(outcome), *remarks], undo=outcome.change, **more)
    removed = ngettext("Removed {cards}.", "Removed {cards}.", outcome.removed.total)
    lines = [removed.format(cards=cards_in_words(outcome.removed))] if outcome.removed else []
    packet = fragment("packet", opened=faces.packet_of(store, outcome))
    return done([*lines, *remarks], packet=packet, undo=outcome.change, **more)


def changed(outcome: Outcome, *remarks: Line | None, **more: Any) -> Response:
    lines = [*outcome_lines(outcome), *remarks]
    return done(lines, cheer=outcome.worth_a_cheer, undo=outcome.change, **more)


def revised(revision: Revision) -> Response:
    lines = revision_lines(revision.before, revision.after)
    return done(lines, undo=revision.change, lasting=len(lines) > 1)


def question(lines: Iterable[str | None], choices: Iterable[tuple[str, object]]) -> Response:
    """Have the page ask, then send the form again with the choice's value as `answer`.

    A value that is a dict gives fields of its own instead.
    """
    return JSONResponse({"question": [line for line in lines if line], "choices": list(choices)})


def download(data: bytes, name: str, kind: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(data, headers=headers, media_type=kind)


def problem(request: Request, error: FamillesError, *, bare: bool = False) -> Response:
    """The error as a page or a form's answer. A `bare` page loads not even a style sheet.

    A user's slip is an ordinary answer with status 200, so that a browser logs no error for it.
    """
    message, steps = str(error), buttons(error.steps)
    if request.path_params.get("secret"):
        steps = []  # a seat's link opens no other page
    status = 503 if isinstance(error, StoreError) else getattr(error, "status", None)
    if "text/html" in request.headers.get("accept", ""):
        return page(
            request, "denied" if bare else "problem", status or 404, message=message, steps=steps
        )
    return JSONResponse({"problem": message} | ({"steps": steps} if steps else {}), status or 200)


def qr_code(link: str) -> Response:
    drawing = BytesIO()
    segno.make(link, error="m", micro=False).save(drawing, kind="svg", light="#fff", omitsize=True)
    return Response(drawing.getvalue(), media_type="image/svg+xml")

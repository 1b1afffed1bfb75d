"""What every route shares: rendering a page, and the JSON reply that a form gets back."""

from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache
from io import BytesIO
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import urlencode

import segno
from fastapi import Request, Response
from fastapi.datastructures import URL
from fastapi.responses import HTMLResponse, JSONResponse, RedirectResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from pydantic import BaseModel, Field

from collection.album.albums import AVATARS, Album, avatar_of
from collection.album.catalog import Revision
from collection.album.messages import (
    complete_count,
    outcome_lines,
    removed_in_words,
    revision_lines,
)
from collection.album.pictures import pictured_cards
from collection.core import changes, language
from collection.core.cards import CARDS, cards_count, families_count, family_label
from collection.core.changes import Outcome, Owner
from collection.core.colours import colour_name
from collection.core.errors import FamillesError, Line, Step
from collection.core.language import _
from collection.core.text import listed
from collection.deck.plan import DeckPlan
from collection.store.database import Store, StoreError, data_origin
from collection.store.transaction import Stale
from collection.web import faces
from collection.web.site import at_computer

Card = Annotated[int, Field(ge=CARDS[0], le=CARDS[-1])]
# SQLite has no larger integer.
RowNumber = Annotated[int, Field(ge=0, lt=2**63)]
# Pages send an album's id, which no renaming changes.
AlbumId = Annotated[RowNumber | str, Field(union_mode="left_to_right")]
_ALBUM_COOKIE = "familles_album"
_FOR_EVERY_CHILD = ("/", "/swap/group")
_YEAR_SECONDS = 365 * 24 * 3600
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
    """A form about one album: the first one, unless `owner` is given."""

    owner: AlbumId | None = None


def sentences(lines: Iterable[Line | None]) -> list[str]:
    return [line for line in lines if line and isinstance(line, str)]


def buttons(lines: Iterable[Line | None]) -> list[tuple[str, str]]:
    """Return the label and the path of each step among the lines."""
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
    is_default_name=changes.is_default_name,
    AVATARS=AVATARS,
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
    cards_count=cards_count,
    families_count=families_count,
    listed=listed,
    complete_count=complete_count,
)


def fragment(name: str, **facts: Any) -> str:
    return _templates.get_template(f"{name}.html").render(facts)


def page(request: Request, name: str, status: int = 200, **facts: Any) -> Response:
    """Render a whole page. One that is given an `album` or a `plan` shows whose it is.

    Such a page, asked for with no album, redirects to the album that this device remembers. If
    it remembers none and there are several, the home page first asks whose it is.
    """
    secret = request.path_params.get("secret")
    frame = {
        # A seat's link is its only secret, so even its style sheets are under that link.
        "root": f"/seat/{secret}" if secret else "",
        "path": request.scope["path"],
        "at_computer": at_computer(request),
        "owner": request.query_params.get("owner"),  # what links pass on
        "open_owner": None,
        "origin": "",
        "unplaced": 0,
    }
    if about := facts.get("album") or facts.get("plan"):
        origin = data_origin(request.app.state.site.store)
        if about.owner.named and not frame["owner"]:
            if own := _device_album(request, origin):
                return redirect_to_album(request.url, own)
            if frame["path"] not in _FOR_EVERY_CHILD:
                return RedirectResponse(address("/", then=_local(request.url)), 303)
        frame |= _album_frame(about) | {"origin": origin}
    return HTMLResponse(fragment(name, **(frame | facts)), status)


def _album_frame(about: Album | DeckPlan) -> dict[str, Any]:
    own = about.holdings if isinstance(about, Album) else about.albums[about.owner]
    in_play = own if isinstance(about, Album) else about.pool
    return {
        # Links name the album only once there are several.
        "owner": about.owner.id if about.owner.named else None,
        "open_owner": about.owner,
        "open_size": len(own),
        "unplaced": sum(card in in_play for card in about.catalog.unknown),
    }


def remember_album(response: Response, store: Store, owner: Owner) -> None:
    """Have the device open this album from now on, when a link names none."""
    # After a restore, the same id may be another child's: the data's origin tells.
    value = f"{data_origin(store)}-{owner.id}"
    response.set_cookie(_ALBUM_COOKIE, value, _YEAR_SECONDS, httponly=True, samesite="lax")


def _device_album(request: Request, origin: str) -> Owner | None:
    its_origin, _dash, album_id = request.cookies.get(_ALBUM_COOKIE, "").rpartition("-")
    return _current_album(request, album_id) if its_origin == origin else None


def _current_album(request: Request, album_id: str) -> Owner | None:
    """Return the album with this id, or the one that it was merged into."""
    store: Store = request.app.state.site.store
    with store.reading() as transaction:
        albums = transaction.owners_by_id()
    return next((owner for number, owner in albums.items() if str(number) == album_id), None)


def redirect_to_album(url: URL, owner: Owner) -> Response:
    """Redirect to the page at this address, for that album."""
    # Adding by taps is chosen for one album, and never carries over to another.
    url = url.remove_query_params("adding").include_query_params(owner=owner.id)
    return RedirectResponse(_local(url), 303)


def _local(url: URL) -> str:
    return str(url.replace(scheme="", netloc=""))


def compile_templates() -> None:
    """Compile every template ahead of time, so that no player waits for it."""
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
    lines = [*removed_in_words(outcome), *remarks]
    return done(lines, packet=packet_html(store, outcome), undo=outcome.change, **more)


def packet_html(store: Store, outcome: Outcome) -> str:
    drawn = faces.faces_of(outcome.catalog, pictures=pictured_cards(store))
    return fragment("packet", opened=faces.Packet(outcome, drawn))


def revised(revision: Revision) -> Response:
    """Answer a form that changed the catalog. A question has already told what follows from it."""
    what_changed, *more = revision_lines(revision.before, revision.after)
    steps = [line for line in more if isinstance(line, Step)]
    return done([what_changed, *steps], undo=revision.change)


def question(lines: Iterable[str | None], choices: Iterable[tuple[str, object]]) -> Response:
    """Have the page ask, then send the form again with the choice's value as `answer`.

    A value that is a dict gives fields of its own instead.
    """
    return JSONResponse({"question": [line for line in lines if line], "choices": list(choices)})


def download(data: bytes, name: str, kind: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(data, headers=headers, media_type=kind)


def problem(request: Request, error: FamillesError, *, bare: bool = False) -> Response:
    """Return the error as a page or as a form's reply. A `bare` page has no script or link.

    A user's mistake is an ordinary answer with status 200, so that a browser logs no error for it.
    """
    message, steps = str(error), buttons(error.steps)
    if request.path_params.get("secret"):
        steps = []  # a seat's link opens no other page
    status = 503 if isinstance(error, StoreError) else getattr(error, "status", None)
    if "text/html" in request.headers.get("accept", ""):
        asked = request.query_params.get("owner", "")
        merged_into = _current_album(request, asked) if isinstance(error, Stale) else None
        if merged_into and str(merged_into.id) != asked:
            return redirect_to_album(request.url, merged_into)
        return page(
            request, "denied" if bare else "problem", status or 404, message=message, steps=steps
        )
    return JSONResponse({"problem": message} | ({"steps": steps} if steps else {}), status or 200)


def qr_code(link: str) -> Response:
    drawing = BytesIO()
    segno.make(link, error="m", micro=False).save(drawing, kind="svg", light="#fff", omitsize=True)
    return Response(drawing.getvalue(), media_type="image/svg+xml")

"""Drawing a page from its template. Whatever is put in one is escaped."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from fastapi import Request, Response
from fastapi.responses import HTMLResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from collection.actions.album.cards import Album
from collection.actions.data import data_origin
from collection.cards.deck.plan import DeckPlan
from collection.web import faces, steps
from collection.web.server.site import at_computer
from collection.wording import language, phrases
from collection.wording.album import complete_count
from collection.wording.catalog import assumption_note

_PARTS_REMEMBERED = 512

_templates = Environment(
    loader=FileSystemLoader(Path(__file__).parent / "templates"),
    autoescape=True,
    auto_reload=False,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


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
    album_name=lambda owner: phrases.album_label(owner.name),
    remembered=remembered,
    _=language._,
    ngettext=language.ngettext,
    pgettext=language.pgettext,
    language=language.language,
    address=address,
    symbol=faces.symbol,
    symbols=faces.symbols,
    tint=faces.tint,
    phrases=phrases,
    sentences=steps.sentences,
    buttons=steps.buttons,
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

"""The web application: its routes, static files, error messages and repeated requests."""

import asyncio
import json
import mimetypes
from contextlib import suppress
from functools import cache
from pathlib import Path
from weakref import WeakValueDictionary

from fastapi import FastAPI, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from collection.core.errors import FamillesError
from collection.core.language import _
from collection.store import database
from collection.store.database import Store
from collection.web import album, backup, deck, home, phones, play, scan, swap, transfer
from collection.web.faces import colour_styles
from collection.web.guard import Guard
from collection.web.pages import Denied, done, problem
from collection.web.rooms import Rooms
from collection.web.site import Site

ROUTERS = [
    home.router,
    backup.router,
    transfer.router,
    phones.router,
    album.router,
    scan.router,
    deck.router,
    swap.router,
    play.router,
]
# A list of 1 MB may double as JSON. A route that takes a file sets its own `max_body_size`.
MAX_BODY_BYTES = 3_000_000
_STATIC = Path(__file__).parent / "static"
# On Windows, `mimetypes` follows the registry, where .js is often plain text.
_MIME_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}
_LONGEST_KEY = 64


def create_app(site: Site) -> FastAPI:
    # FastAPI's own documentation pages would load scripts from the internet.
    app = FastAPI(openapi_url=None, redirect_slashes=False, max_body_size=MAX_BODY_BYTES)
    app.state.site = site
    app.state.rooms = Rooms(site.store)
    app.state.scanner = scan.Scanner(site)
    _serve_static_files(app)
    for router in ROUTERS:
        app.include_router(router)
    for kind in (FamillesError, HTTPException, RequestValidationError, ClientDisconnect):
        app.add_exception_handler(kind, _explain)
    app.add_middleware(Idempotency, store=site.store)
    app.add_middleware(Guard, site=site)
    return app


def _serve_static_files(app: FastAPI) -> None:
    for suffix, kind in _MIME_TYPES.items():
        mimetypes.add_type(kind, suffix)
    # A seat's link opens nothing outside itself, so it has its own path to these files.
    for prefix in ("/static", "/seat/{secret}/static"):
        app.add_route(f"{prefix}/style.css", _style_sheet)
        app.mount(prefix, StaticFiles(directory=_STATIC))


async def _style_sheet(request: Request) -> Response:
    return Response(_styles(), media_type="text/css")


@cache
def _styles() -> bytes:
    """Return all the style sheets as one, in the order of their names."""
    sheets = [path.read_bytes() for path in sorted(_STATIC.glob("css/*.css"))]
    return b"\n".join([*sheets, colour_styles().encode()])


async def _explain(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException) and error.status_code != 400:
        error = Denied(error.status_code, _("There is no such page."))
    elif not isinstance(error, FamillesError):
        error = Denied(400, _("This request was not understood. Reload the page and try again."))
    return problem(request, error)


class Idempotency:
    """Carries out a request once: a repeat of its `Idempotency-Key` gets the first answer."""

    def __init__(self, app: ASGIApp, store: Store) -> None:
        self._app, self._store = app, store
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)
        key = request.headers.get("idempotency-key", "")[:_LONGEST_KEY]
        if not key or request.method != "POST":
            await self._app(scope, receive, send)
            return
        async with self._locks.setdefault(key, asyncio.Lock()):
            if earlier := await run_in_threadpool(self._earlier_answer, request, key):
                await earlier(scope, receive, send)
            else:
                await self._answer(key, scope, receive, send)

    def _earlier_answer(self, request: Request, key: str) -> Response | None:
        try:
            answer = database.first_answer(self._store, key, request.headers.get("data-origin", ""))
            if answer is None:
                return None
            if not answer:
                return done([_("This was already done.")])
            change = json.loads(answer).get("undo")
            if change and database.is_reverted(self._store, change):
                return done([_("This was done, and has since been undone.")], undone=True)
        except FamillesError as error:
            return problem(request, error)
        return Response(answer, media_type="application/json")

    async def _answer(self, key: str, scope: Scope, receive: Receive, send: Send) -> None:
        sent: list[Message] = []

        async def send_and_keep(message: Message) -> None:
            sent.append(message)
            await send(message)

        with database.answering(key):
            await self._app(scope, receive, send_and_keep)
        answer = b"".join(message.get("body", b"") for message in sent)
        if answer.startswith(b"{") and sent[0]["status"] == 200:
            # The key itself was stored with the change, so a repeat is harmless without this.
            with suppress(FamillesError):
                await run_in_threadpool(database.remember_answer, self._store, key, answer)

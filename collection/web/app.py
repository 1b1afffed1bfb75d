"""The application: its routes behind the guard, and errors turned into messages."""

import asyncio

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from collection.cards.errors import FamillesError
from collection.web.guard import Guard
from collection.web.pages import compile_templates
from collection.web.replies import Denied, problem
from collection.web.reviews import Reviews
from collection.web.rooms import Rooms
from collection.web.routes import (
    album,
    assets,
    card,
    deck,
    home,
    host,
    play,
    scan,
    swap,
    table,
    webcam,
)
from collection.web.site import Site
from collection.wording.language import _

SCREENS = (assets, home, album, card, deck, swap, scan, webcam, play, table, host)


def create_app(site: Site) -> FastAPI:
    # FastAPI's own documentation pages would load scripts from the internet.
    app = FastAPI(openapi_url=None, redirect_slashes=False)
    app.state.site = site
    app.state.rooms = Rooms(site.store)
    app.state.reviews = Reviews()
    app.state.webcam = None
    app.state.scanning = asyncio.Lock()  # one photo at a time
    for screen in SCREENS:
        app.include_router(screen.router)
    for prefix in ("/table/{game}", "/seat/{secret}/{game}"):
        app.include_router(table.actions, prefix=prefix)
    for kind in (FamillesError, HTTPException, RequestValidationError, ClientDisconnect):
        app.add_exception_handler(kind, _explain)
    app.add_middleware(Guard, site=site)
    compile_templates()
    return app


async def _explain(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException) and error.status_code != 400:
        error = Denied(error.status_code, _("There is no such page."))
    elif not isinstance(error, FamillesError):
        error = Denied(400, _("This request was not understood. Reload the page and try again."))
    return problem(request, error)

"""The application: its routes behind the guard, and errors turned into messages."""

import asyncio

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from collection.core.errors import FamillesError
from collection.core.language import _
from collection.web import album, backup, deck, history, home, play, scan, swap, transfer
from collection.web.pages import Denied, problem
from collection.web.play.rooms import Rooms
from collection.web.scan.worker import Worker
from collection.web.server import assets, phones
from collection.web.server.guard import Guard
from collection.web.server.requests import Once
from collection.web.server.site import Site

ROUTERS = [
    assets.router,
    home.router,
    backup.router,
    history.router,
    transfer.router,
    phones.router,
    album.router,
    scan.router,
    deck.router,
    swap.router,
    play.router,
]


def create_app(site: Site) -> FastAPI:
    # FastAPI's own documentation pages would load scripts from the internet.
    app = FastAPI(openapi_url=None, redirect_slashes=False)
    app.state.site = site
    app.state.rooms = Rooms(site.store)
    app.state.worker = Worker(site)
    app.state.webcam = None
    app.state.scanning = asyncio.Lock()  # one webcam frame or named card at a time
    for router in ROUTERS:
        app.include_router(router)
    for kind in (FamillesError, HTTPException, RequestValidationError, ClientDisconnect):
        app.add_exception_handler(kind, _explain)
    app.add_middleware(Once, store=site.store)
    app.add_middleware(Guard, site=site)
    return app


async def _explain(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException) and error.status_code != 400:
        error = Denied(error.status_code, _("There is no such page."))
    elif not isinstance(error, FamillesError):
        error = Denied(400, _("This request was not understood. Reload the page and try again."))
    return problem(request, error)

"""The game table, for the host and for a seat's phone alike."""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import StreamingResponse
from pydantic import BaseModel

from collection.actions.play import games
from collection.actions.play.seats import keep_seats
from collection.game.errors import StaleMove
from collection.game.events import Question
from collection.web.pages import address, fragment, page
from collection.web.play.screen import screen_of
from collection.web.play.viewers import SeatedViewer, ThisViewer, Viewer
from collection.web.replies import done
from collection.wording import play as words
from collection.wording import rules

router = APIRouter()
actions = APIRouter()  # under `Viewer.address`

# `js/stream.js` takes a longer silence for a dead connection.
_HEARTBEAT_SECONDS = 10


class Move(BaseModel):
    move: int
    card: int
    target: int


def _facts(viewer: Viewer) -> dict[str, Any]:
    host = viewer.secret is None
    phones = viewer.room.seating.secrets if host else {}
    return {
        "screen": screen_of(viewer.room, viewer.seat, host=host),
        "here": viewer.address,
        "host": host,
        "owner": viewer.owner,
        "links": {seat: viewer.site.link(f"/seat/{secret}") for seat, secret in phones.items()},
        "phones_can_join": bool(viewer.site.addresses),
        "words": words,
    }


@router.get("/table/{game}")
async def hosts_table(request: Request, viewer: ThisViewer) -> Response:
    return await _table_page(request, viewer)


@router.get("/seat/{secret}")
async def phones_table(request: Request, viewer: SeatedViewer) -> Response:
    return await _table_page(request, viewer)


async def _table_page(request: Request, viewer: Viewer) -> Response:
    await viewer.room.act(games.load_game)
    return page(request, "play/table", rules=rules, **_facts(viewer))


@actions.get("/events")
async def events(viewer: ThisViewer) -> Response:
    """Each event is the whole screen, so a missed one loses nothing."""
    return StreamingResponse(_screens(viewer), media_type="text/event-stream")


async def _screens(viewer: Viewer) -> AsyncIterator[str]:
    shown = None
    with viewer.room.watched_by(viewer.seat if viewer.secret else None):
        while True:
            changed, html = viewer.room.changed, fragment("play/game", **_facts(viewer))
            yield f"data: {json.dumps(None if html == shown else html)}\n\n"
            shown = html
            with suppress(TimeoutError):
                await asyncio.wait_for(changed.wait(), _HEARTBEAT_SECONDS)


@actions.post("/ask")
async def ask(viewer: ThisViewer, form: Move) -> Response:
    question = Question(form.target, form.card)
    try:
        await viewer.room.act(games.ask, form.move, viewer.playing_seat(), question)
    except StaleMove:
        # The second of a double tap: there is nothing to say, only the game as it is now.
        await viewer.room.act(games.load_game)
    return done()


@actions.post("/hint")
async def hint(viewer: ThisViewer) -> Response:
    table = viewer.room.table
    advice = games.hint(table, viewer.playing_seat())
    return done(hint=words.hint_in_words(table, advice), **advice.question._asdict())


@actions.post("/rematch")
def rematch(viewer: ThisViewer) -> Response:
    """The first to ask deals it, and the others join when they are ready."""
    store, game = viewer.site.store, viewer.room.table.id
    following = games.rematch(store, game).id
    keep_seats(store, game, following)
    hosts = address(f"/table/{following}", owner=viewer.owner)
    return done(go=f"/seat/{viewer.secret}" if viewer.secret else hosts)


for _prefix in ("/table/{game}", "/seat/{secret}/{game}"):
    router.include_router(actions, prefix=_prefix)

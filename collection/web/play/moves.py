"""The game table, for the host and for a seat's phone alike."""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Any

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import StreamingResponse
from pydantic import BaseModel

from collection.album.pictures import card_picture
from collection.core.errors import FamillesError
from collection.game import games
from collection.game import messages as words
from collection.game.errors import StaleMove
from collection.game.rules import Question
from collection.game.seats import seat_rematch
from collection.web.pages import Card, address, done, fragment, page
from collection.web.play.rules import rules_facts
from collection.web.play.screen import screen_of
from collection.web.play.viewers import SeatedViewer, ThisViewer, Viewer, give_seat

router = APIRouter()
actions = APIRouter()  # under `Viewer.address`

# `js/stream.js` takes a longer silence for a dead connection.
_HEARTBEAT_SECONDS = 10
# A picture's address changes when a better one replaces it.
_PICTURE_HEADERS = {"Cache-Control": "private, max-age=3600"}


class Move(BaseModel):
    move: int
    card: int
    target: int


class TapOnMove(BaseModel):
    move: int


def _facts(viewer: Viewer) -> dict[str, Any]:
    host = viewer.secret is None
    phones, following = viewer.room.seating.secrets if host else {}, viewer.room.next_game
    return {
        "screen": screen_of(viewer.room, viewer.seat, host=host),
        "here": viewer.address,
        "host": host,
        "owner": viewer.owner,
        "links": {seat: viewer.site.link(f"/seat/{secret}") for seat, secret in phones.items()},
        "moved": viewer.room.seating.moved,
        "rematch_waits": bool(following and following.is_rematch),
        "invited": bool(following and not host and viewer.seat in following.links),
        "left_out": bool(following and not host and viewer.seat not in following.links),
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
    await viewer.room.reload()
    return page(request, "play/table", **rules_facts(), **_facts(viewer))


@actions.get("/events")
async def events(viewer: ThisViewer) -> Response:
    """Each event is the whole screen, so a missed one loses nothing."""
    return StreamingResponse(_screens(viewer), media_type="text/event-stream")


async def _screens(viewer: Viewer) -> AsyncIterator[str]:
    shown = None
    with viewer.room.watched_by(viewer.hand if viewer.secret else None):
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


@actions.post("/gesture")
async def gesture(viewer: ThisViewer, form: TapOnMove) -> Response:
    viewer.room.make_gesture(viewer.playing_seat(), form.move)
    return done()


@actions.post("/back")
async def take_seat_back(viewer: ThisViewer) -> Response:
    """Take the seat back from a robot or, for a phone, from the host's screen."""
    await give_seat(viewer, viewer.playing_seat(), on_host=viewer.secret is None)
    return done()


@actions.get("/pictures/{card}")
def picture(viewer: ThisViewer, card: Card) -> Response:
    """A seat's link opens the pictures of its game's cards, and no others."""
    in_game = card in viewer.room.table.family_of
    data = card_picture(viewer.site.store, card) if in_game else None
    if data is None:
        raise HTTPException(404)
    return Response(data, headers=_PICTURE_HEADERS, media_type="image/jpeg")


@actions.post("/hint")
async def hint(viewer: ThisViewer) -> Response:
    table = viewer.room.table
    advice = games.hint(table, viewer.playing_seat())
    return done(hint=words.hint_in_words(table, advice), **advice.question._asdict())


@actions.post("/rematch")
async def rematch(viewer: ThisViewer) -> Response:
    """The first to ask deals it. A phone follows the host instead, if the host has dealt anew."""
    room = viewer.room
    await room.reload()
    if viewer.secret and room.next_game:
        secret = room.next_game.links.get(viewer.playing_seat())
        if secret is None:
            raise FamillesError(words.scan_again())
        return done(go=f"/seat/{secret}")
    following = await run_in_threadpool(seat_rematch, viewer.site.store, room.table.id)
    await room.reload()
    hosts = address(f"/table/{following}", owner=viewer.owner)
    return done(go=f"/seat/{viewer.secret}" if viewer.secret else hosts)


for _prefix in ("/table/{game}", "/seat/{secret}/{game}"):
    router.include_router(actions, prefix=_prefix)

"""The game table, for the host's screen and for a seat's phone alike."""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import APIRouter, Depends, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import StreamingResponse
from pydantic import BaseModel

from collection.album.pictures import card_picture
from collection.core.catalog import shipped_catalog
from collection.core.errors import FamillesError
from collection.core.language import _
from collection.deck import messages as deck_words
from collection.game import games
from collection.game import messages as words
from collection.game.rules import Question
from collection.game.seats import find_seats, move_seat, seat_rematch
from collection.web.faces import faces_of
from collection.web.pages import Card, Denied, address, done, fragment, page, qr_code
from collection.web.rooms import Room, Rooms
from collection.web.screen import Screen
from collection.web.site import Site, ThisSite, at_computer

router = APIRouter()
_actions = APIRouter()  # mounted under both forms of `Viewer.address`

# `js/stream.js` takes a longer silence for a dead connection.
_HEARTBEAT_SECONDS = 10
# A picture's address changes when a better one replaces it.
_PICTURE_HEADERS = {"Cache-Control": "private, max-age=3600"}


@dataclass(frozen=True)
class Viewer:
    """Who is looking at a game, and so whose hand they may see and play."""

    site: Site
    room: Room
    hand: int | None  # a phone's seat, or the one that the host's screen has uncovered
    secret: str | None  # a phone's; None for the host
    owner: str | None = None  # the album that the host came from, and goes back to
    at_computer: bool = False

    @property
    def seat(self) -> int | None:
        """Whose hand is on this screen now, if anyone's. Seats can move during a game."""
        at_host = self.room.at_host
        if self.secret or self.hand in at_host:
            return self.hand
        return at_host[0] if at_host and not self.room.shared else None

    @property
    def address(self) -> str:
        """What the addresses of this viewer's actions begin with."""
        return f"{f'/seat/{self.secret}' if self.secret else '/table'}/{self.room.table.id}"

    @property
    def screen(self) -> Screen:
        return Screen(self.room, self.seat, host=not self.secret)

    def playing_seat(self) -> int:
        if self.seat is None:
            raise _not_yours()
        return self.seat


async def _viewer(request: Request, site: ThisSite, game: int, hand: int | None = None) -> Viewer:
    """Return who is looking. `hand` is the seat that a shared screen has uncovered."""
    rooms: Rooms = request.app.state.rooms
    room = await rooms.enter(game)
    if secret := request.path_params.get("secret"):
        seats = {given: seat for seat, given in room.seating.secrets.items()}
        if secret not in seats:
            raise _not_yours()
        return Viewer(site, room, seats[secret], secret)
    if hand is not None and hand not in room.at_host:
        raise _not_yours()
    return Viewer(site, room, hand, None, request.query_params.get("owner"), at_computer(request))


def _not_yours() -> Denied:
    return Denied(403, _("This is not your seat."))


ThisViewer = Annotated[Viewer, Depends(_viewer)]


class Move(BaseModel):
    move: int
    card: int
    target: int


class Gesture(BaseModel):
    move: int


class SeatPlayer(BaseModel):
    bot: bool


class SeatPlace(BaseModel):
    here: bool  # on the host's screen, or else on the seat's phone


@router.get("/rules")
def rules_page(request: Request) -> Response:
    return page(request, "play/rules", **_rules_context())


def _rules_context() -> dict[str, Any]:
    """The pictures show the shipped families, whose violet 12 is that of the published rules."""
    return {"rules": deck_words, "examples": faces_of(shipped_catalog())}


@router.get("/table/{game}")
async def table_page(request: Request, viewer: ThisViewer) -> Response:
    await viewer.room.reload()
    return page(request, "play/table", **_rules_context(), **_context(viewer))


@router.get("/seat/{secret}")
async def seat_page(request: Request, site: ThisSite, secret: str) -> Response:
    """Show the latest game of a seat's link."""
    seats = await run_in_threadpool(find_seats, site.store, secret)
    if not seats:
        raise _not_yours()
    return await table_page(request, await _viewer(request, site, max(seats)))


def _context(viewer: Viewer) -> dict[str, Any]:
    host, room = viewer.secret is None, viewer.room
    phones, following = room.seating.secrets if host else {}, room.next_game
    return {
        "screen": viewer.screen,
        "here": viewer.address,
        "host": host,
        "owner": viewer.owner,
        "site": viewer.site,
        "at_computer": viewer.at_computer,
        "game_id": room.table.id,
        "links": {seat: viewer.site.link(f"/seat/{secret}") for seat, secret in phones.items()},
        "moved": room.seating.moved,
        "rematch_waits": bool(following and following.is_rematch),
        "invited": bool(following and not host and viewer.seat in following.links),
        "left_out": bool(following and not host and viewer.seat not in following.links),
        "words": words,
    }


@_actions.get("/events")
async def events(viewer: ThisViewer) -> Response:
    """Stream the screens. Each event is a whole one, so a missed event loses nothing."""
    return StreamingResponse(_screens(viewer), media_type="text/event-stream")


async def _screens(viewer: Viewer) -> AsyncIterator[str]:
    shown = None
    with viewer.room.watched_by(viewer.hand if viewer.secret else None):
        # Restoring a backup changes every seat's secret.
        while viewer.secret is None or viewer.secret in viewer.room.seating.secrets.values():
            changed, html = viewer.room.changed, fragment("play/game", **_context(viewer))
            yield f"data: {json.dumps(None if html == shown else html)}\n\n"
            shown = html
            with suppress(TimeoutError):
                async with asyncio.timeout(_HEARTBEAT_SECONDS):
                    await changed.wait()


@_actions.post("/ask")
async def ask(viewer: ThisViewer, form: Move) -> Response:
    await viewer.room.ask(viewer.playing_seat(), form.move, Question(form.target, form.card))
    return done()


@_actions.post("/gesture")
async def gesture(viewer: ThisViewer, form: Gesture) -> Response:
    viewer.room.make_gesture(viewer.playing_seat(), form.move)
    return done()


@_actions.post("/hint")
async def hint(viewer: ThisViewer) -> Response:
    table = viewer.room.table
    advice = games.hint(table, viewer.playing_seat())
    return done(hint=words.hint_in_words(table, advice), **advice.question._asdict())


@_actions.post("/log")
async def log(viewer: ThisViewer) -> Response:
    return done(log=viewer.screen.log())


@_actions.get("/pictures/{card}")
def picture(viewer: ThisViewer, card: Card) -> Response:
    """Serve a card's picture. A seat's link opens those of its game's cards, and no others."""
    in_game = card in viewer.room.table.family_of
    data = card_picture(viewer.site.store, card) if in_game else None
    if data is None:
        raise HTTPException(404)
    return Response(data, headers=_PICTURE_HEADERS, media_type="image/jpeg")


@_actions.post("/back")
async def take_seat_back(viewer: ThisViewer) -> Response:
    """Take the seat back from a robot or, for a phone, from the host's screen."""
    await _return_seat(viewer, viewer.playing_seat(), on_host=viewer.secret is None)
    return done()


@_actions.post("/rematch")
async def rematch(viewer: ThisViewer) -> Response:
    """Deal the rematch, or join it. A phone follows the host, if the host has dealt anew."""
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


router.include_router(_actions, prefix="/table/{game}")
router.include_router(_actions, prefix="/seat/{secret}/{game}")


# Only the host may show a seat's code, and say who plays a seat, and where.


@router.get("/table/{game}/seats/{seat}/code.svg")
def seat_code(viewer: ThisViewer, seat: int) -> Response:
    secret = viewer.room.seating.secrets.get(seat)
    if secret is None:
        raise HTTPException(404)
    return qr_code(viewer.site.link(f"/seat/{secret}"))


@router.post("/table/{game}/seats/{seat}")
async def change_player(viewer: ThisViewer, seat: int, form: SeatPlayer) -> Response:
    await viewer.room.give_seat(seat, to_bot=form.bot)
    return done()


@router.post("/table/{game}/seats/{seat}/screen")
async def change_screen(viewer: ThisViewer, seat: int, form: SeatPlace) -> Response:
    await _return_seat(viewer, seat, on_host=form.here)
    return done()


async def _return_seat(viewer: Viewer, seat: int, *, on_host: bool) -> None:
    """Have a seat's own player play it, on the host's screen or on their phone."""
    room = viewer.room
    await room.give_seat(seat, to_bot=False)
    if seat in room.seating.secrets:
        await run_in_threadpool(move_seat, viewer.site.store, room.table.id, seat, to_host=on_host)
        await room.reload()

"""Who is looking at a game, and so whose hand they may see and play."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Request
from fastapi.concurrency import run_in_threadpool

from collection.core.language import _
from collection.game.games import hand_seat_to_bot
from collection.game.seats import find_seats, move_seat
from collection.web.pages import Denied
from collection.web.play.rooms import Room, Rooms
from collection.web.server.site import Site, ThisSite


@dataclass(frozen=True)
class Viewer:
    site: Site
    room: Room
    hand: int | None  # a phone's seat, or the one that the host's screen has uncovered
    secret: str | None  # a phone's; None for the host
    owner: str | None = None  # whose album the host came from, and goes back to

    @property
    def seat(self) -> int | None:
        """Whose hand is on this screen now, if anyone's. Seats move during a game."""
        if self.secret or self.hand in self.room.at_host:
            return self.hand
        return self.room.alone_at_host

    @property
    def address(self) -> str:
        """What the addresses of this viewer's moves begin with."""
        return f"{f'/seat/{self.secret}' if self.secret else '/table'}/{self.room.table.id}"

    def playing_seat(self) -> int:
        if self.seat is None:
            raise _not_yours()
        return self.seat


async def viewer_of(request: Request, site: ThisSite, game: int, hand: int | None = None) -> Viewer:
    """Who is looking at the game. `hand` is the seat that a shared screen has uncovered."""
    rooms: Rooms = request.app.state.rooms
    room = await rooms.enter(game)
    if secret := request.path_params.get("secret"):
        seats = {given: seat for seat, given in room.seating.secrets.items()}
        if secret not in seats:
            raise _not_yours()
        return Viewer(site, room, seats[secret], secret)
    if hand is not None and hand not in room.at_host:
        raise _not_yours()
    return Viewer(site, room, hand, None, request.query_params.get("owner"))


async def seated_viewer(request: Request, site: ThisSite, secret: str) -> Viewer:
    """Who is looking, in the latest game of a seat's link, which the guard has checked."""
    return await viewer_of(
        request, site, max(await run_in_threadpool(find_seats, site.store, secret))
    )


async def give_seat(viewer: Viewer, seat: int, *, on_host: bool) -> None:
    """Have a seat's own player play it, on the host's screen or on their phone."""
    room = viewer.room
    await room.act(hand_seat_to_bot, seat, None)
    if seat in room.seating.secrets:
        await run_in_threadpool(move_seat, viewer.site.store, room.table.id, seat, to_host=on_host)
        await room.reload()


def _not_yours() -> Denied:
    return Denied(403, _("This is not your seat."))


ThisViewer = Annotated[Viewer, Depends(viewer_of)]
SeatedViewer = Annotated[Viewer, Depends(seated_viewer)]

"""What only the host may do at a table: show a seat's code, and say who plays a seat, and where."""

from fastapi import APIRouter, HTTPException, Response
from pydantic import BaseModel

from collection.game.bots import DEFAULT_LEVEL
from collection.game.games import hand_seat_to_bot
from collection.web.pages import done, qr_code
from collection.web.play.viewers import ThisViewer, give_seat

router = APIRouter(prefix="/table/{game}/seats/{seat}")


class Sitter(BaseModel):
    bot: bool


class SeatPlace(BaseModel):
    here: bool  # on the host's screen, or else on the seat's phone


@router.get("/code.svg")
def seat_code(viewer: ThisViewer, seat: int) -> Response:
    secret = viewer.room.seating.secrets.get(seat)
    if secret is None:
        raise HTTPException(404)
    return qr_code(viewer.site.link(f"/seat/{secret}"))


@router.post("")
async def change_sitter(viewer: ThisViewer, seat: int, form: Sitter) -> Response:
    await viewer.room.act(hand_seat_to_bot, seat, DEFAULT_LEVEL if form.bot else None)
    return done()


@router.post("/screen")
async def change_screen(viewer: ThisViewer, seat: int, form: SeatPlace) -> Response:
    await give_seat(viewer, seat, on_host=form.here)
    return done()

"""Reading and writing the family's key and the seats of games played in a browser."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from sqlmodel import col, select

from collection.store.reader import Ledger
from collection.store.tables.games import KeyRow, SeatingRow, SeatRow


class Pace(StrEnum):
    SLOW = "slow"
    NORMAL = "normal"
    FAST = "fast"


@dataclass(frozen=True)
class Seating:
    """A person with no secret plays on the host's screen, as in any game begun in a terminal."""

    pace: Pace = Pace.NORMAL
    secrets: Mapping[int, str] = field(default_factory=dict, repr=False)  # by seat


def read_key(ledger: Ledger) -> str | None:
    return ledger.session.exec(select(KeyRow.secret)).first()


def save_key(ledger: Ledger, secret: str) -> None:
    ledger.session.merge(KeyRow(secret=secret))


def read_seating(ledger: Ledger, game: int) -> Seating:
    row = ledger.session.get(SeatingRow, game)
    if row is None:
        return Seating()
    seats = ledger.session.exec(select(SeatRow).where(SeatRow.game_id == game))
    return Seating(Pace(row.pace), {seat.seat: seat.secret for seat in seats})


def save_seating(ledger: Ledger, game: int, seating: Seating) -> None:
    ledger.session.merge(SeatingRow(game_id=game, pace=seating.pace))
    ledger.session.flush()
    for seat, secret in seating.secrets.items():
        ledger.session.merge(SeatRow(game_id=game, seat=seat, secret=secret))


def seats_of(ledger: Ledger, secret: str) -> dict[int, int]:
    """Game → seat, the oldest game first."""
    rows = select(SeatRow).where(SeatRow.secret == secret).order_by(col(SeatRow.game_id))
    return {row.game_id: row.seat for row in ledger.session.exec(rows)}

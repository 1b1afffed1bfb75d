"""Reading and writing the family's key and the seats of games played in a browser."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from sqlmodel import col, delete, select

from collection.store.reader import Reader
from collection.store.tables.games import KeyRow, MovedSeatRow, SeatingRow, SeatRow


class Pace(StrEnum):
    SLOW = "slow"
    NORMAL = "normal"
    FAST = "fast"


@dataclass(frozen=True)
class Seating:
    """A person with no secret plays on the host's screen, as in any game begun in a terminal."""

    pace: Pace = Pace.NORMAL
    secrets: Mapping[int, str] = field(default_factory=dict, repr=False)  # by seat
    moved: frozenset[int] = frozenset()  # seats that have a secret, but are on the host's screen

    @property
    def phones(self) -> list[int]:
        """The seats that are played on a phone."""
        return sorted(self.secrets.keys() - self.moved)


def read_key(reader: Reader) -> str | None:
    return reader.session.exec(select(KeyRow.secret)).first()


def save_key(reader: Reader, secret: str) -> None:
    reader.session.merge(KeyRow(secret=secret))


def read_seating(reader: Reader, game: int) -> Seating:
    row = reader.session.get(SeatingRow, game)
    if row is None:
        return Seating()
    seats = reader.session.exec(select(SeatRow).where(SeatRow.game_id == game))
    secrets = {seat.seat: seat.secret for seat in seats}
    moved = reader.session.exec(select(MovedSeatRow.seat).where(MovedSeatRow.game_id == game))
    return Seating(Pace(row.pace), secrets, frozenset(moved))


def save_seating(reader: Reader, game: int, seating: Seating) -> None:
    reader.session.merge(SeatingRow(game_id=game, pace=seating.pace))
    reader.session.flush()
    for seat, secret in seating.secrets.items():
        reader.session.merge(SeatRow(game_id=game, seat=seat, secret=secret))
    reader.session.exec(delete(MovedSeatRow).where(col(MovedSeatRow.game_id) == game))
    reader.session.add_all(MovedSeatRow(game_id=game, seat=seat) for seat in seating.moved)


def is_seated(reader: Reader, game: int) -> bool:
    """Whether the game was dealt in a browser."""
    return reader.session.get(SeatingRow, game) is not None


def games_seated_after(reader: Reader, game: int) -> list[int]:
    """The later games that were dealt in a browser, the oldest first."""
    later = select(SeatingRow.game_id).where(SeatingRow.game_id > game)
    return list(reader.session.exec(later.order_by(col(SeatingRow.game_id))))


def seats_of(reader: Reader, secret: str) -> dict[int, int]:
    """Game → seat, the oldest game first."""
    rows = select(SeatRow).where(SeatRow.secret == secret).order_by(col(SeatRow.game_id))
    return {row.game_id: row.seat for row in reader.session.exec(rows)}

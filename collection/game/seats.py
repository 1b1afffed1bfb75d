"""Who plays on which device, and the secret link of each seat on a phone."""

import secrets
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum

from sqlmodel import Field, SQLModel, col, delete, select

from collection.core.text import fold
from collection.game import storage
from collection.game.errors import NoSuchSeat
from collection.game.games import rematch
from collection.game.table import Table
from collection.store.database import Store
from collection.store.key import SECRET_BYTES
from collection.store.transaction import Transaction


class SeatingRow(SQLModel, table=True):
    __tablename__ = "seating"
    game_id: int = Field(primary_key=True, foreign_key="game.id")
    pace: str


class SeatRow(SQLModel, table=True):
    """A seat played on a phone. Its secret follows it into each rematch."""

    __tablename__ = "phone_seat"
    game_id: int = Field(primary_key=True, foreign_key="seating.game_id")
    seat: int = Field(primary_key=True)
    secret: str = Field(index=True)


class MovedSeatRow(SQLModel, table=True):
    """A phone's seat that is played on the host's screen for now."""

    __tablename__ = "moved_seat"
    game_id: int = Field(primary_key=True, foreign_key="seating.game_id")
    seat: int = Field(primary_key=True)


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


def read_seating(transaction: Transaction, game: int) -> Seating:
    row = transaction.session.get(SeatingRow, game)
    if row is None:
        return Seating()
    seats = transaction.session.exec(select(SeatRow).where(SeatRow.game_id == game))
    secrets = {seat.seat: seat.secret for seat in seats}
    moved = transaction.session.exec(select(MovedSeatRow.seat).where(MovedSeatRow.game_id == game))
    return Seating(Pace(row.pace), secrets, frozenset(moved))


def save_seating(transaction: Transaction, game: int, seating: Seating) -> None:
    transaction.session.merge(SeatingRow(game_id=game, pace=seating.pace))
    transaction.session.flush()
    for seat, secret in seating.secrets.items():
        transaction.session.merge(SeatRow(game_id=game, seat=seat, secret=secret))
    transaction.session.exec(delete(MovedSeatRow).where(col(MovedSeatRow.game_id) == game))
    transaction.session.add_all(MovedSeatRow(game_id=game, seat=seat) for seat in seating.moved)


def is_seated(transaction: Transaction, game: int) -> bool:
    """Whether the game was dealt in a browser."""
    return transaction.session.get(SeatingRow, game) is not None


def games_seated_after(transaction: Transaction, game: int) -> list[int]:
    """The later games that were dealt in a browser, the oldest first."""
    later = select(SeatingRow.game_id).where(SeatingRow.game_id > game)
    return list(transaction.session.exec(later.order_by(col(SeatingRow.game_id))))


def seats_of(transaction: Transaction, secret: str) -> dict[int, int]:
    """Game → seat, the oldest game first."""
    rows = select(SeatRow).where(SeatRow.secret == secret).order_by(col(SeatRow.game_id))
    return {row.game_id: row.seat for row in transaction.session.exec(rows)}


@dataclass(frozen=True)
class NextGame:
    """A game that was dealt after another, and is not over."""

    id: int
    is_rematch: bool
    links: dict[int, str]  # seat in the earlier game → the secret of its player's seat in this one


def seat_phones(store: Store, game: int, phones: Iterable[int], pace: Pace) -> None:
    given = {seat: secrets.token_urlsafe(SECRET_BYTES) for seat in phones}
    with store.writing() as transaction:
        save_seating(transaction, game, Seating(pace, given))


def seat_rematch(store: Store, game: int) -> int:
    """The id of a game's rematch, where everyone sits as they did, with the same links."""
    following = rematch(store, game).id
    with store.writing() as transaction:
        if not is_seated(transaction, following):
            save_seating(transaction, following, read_seating(transaction, game))
    return following


def move_seat(store: Store, game: int, seat: int, *, to_host: bool) -> None:
    """Have a phone's seat played on the host's screen, or on the phone again."""
    with store.writing() as transaction:
        seating = read_seating(transaction, game)
        if seat not in seating.secrets:
            raise NoSuchSeat
        moved = seating.moved | {seat} if to_host else seating.moved - {seat}
        save_seating(transaction, game, replace(seating, moved=moved))


def next_game(store: Store, table: Table) -> NextGame | None:
    """The game that this one's players have gone on to, if there is one.

    A rematch that the phones began while the host was changing the players has one too, until the
    host's game is under way.
    """
    if not table.game.over and table.rematch_of is None:
        return None
    with store.reading() as transaction:
        *between, latest = games_seated_after(transaction, table.id) or [0]
        if not latest or not storage.summary(transaction, latest).can_go_on:
            return None
        other = storage.read_game(transaction, latest)
        if other.move_number and not table.game.over:
            return None
        old, new = (read_seating(transaction, game).secrets for game in (table.id, latest))
        # A name is trusted from one game to the next only, and until that one has begun: by then
        # its player has a screen, and this phone may be in other hands.
        played_since = any(storage.summary(transaction, game).scores for game in between)
        at_once = not played_since and not other.move_number
    by_name = {fold(other.players[seat].name): secret for seat, secret in new.items() if at_once}
    links = {
        seat: secret if secret in new.values() else by_name.get(fold(table.players[seat].name))
        for seat, secret in old.items()
    }
    found = {seat: secret for seat, secret in links.items() if secret}
    return NextGame(latest, other.rematch_of in (table.id, *between), found)


def seating_of(store: Store, game: int) -> Seating:
    with store.reading() as transaction:
        return read_seating(transaction, game)


def find_seats(store: Store, secret: str) -> dict[int, int]:
    """Game → seat, for the games that a link opens, the oldest first."""
    with store.reading() as transaction:
        return seats_of(transaction, secret)

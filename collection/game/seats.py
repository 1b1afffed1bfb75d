"""Who plays on which device, and the secret link of each seat on a phone."""

import secrets
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from sqlmodel import Field, SQLModel, col, delete, select

from collection.core.errors import FamillesError
from collection.core.language import _
from collection.game import storage
from collection.game.games import rematch
from collection.game.length import Pace
from collection.game.table import Table
from collection.store.database import Store
from collection.store.folder import SECRET_BYTES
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


@dataclass(frozen=True)
class Seating:
    """Which seats have a phone. The other people play on the host's screen."""

    pace: Pace = Pace.NORMAL
    secrets: Mapping[int, str] = field(default_factory=dict, repr=False)  # by seat
    moved: frozenset[int] = frozenset()  # seats that have a secret, but are on the host's screen

    @cached_property
    def phones(self) -> list[int]:
        """The seats that are played on a phone."""
        return sorted(self.secrets.keys() - self.moved)


def _read_seating(transaction: Transaction, game: int) -> Seating:
    row = transaction.session.get(SeatingRow, game)
    if row is None:
        return Seating()
    seats = transaction.session.exec(select(SeatRow).where(SeatRow.game_id == game))
    moved = transaction.session.exec(select(MovedSeatRow.seat).where(MovedSeatRow.game_id == game))
    return Seating(Pace(row.pace), {seat.seat: seat.secret for seat in seats}, frozenset(moved))


def _save_seating(transaction: Transaction, game: int, seating: Seating) -> None:
    transaction.session.merge(SeatingRow(game_id=game, pace=seating.pace))
    transaction.session.flush()
    for seat, secret in seating.secrets.items():
        transaction.session.merge(SeatRow(game_id=game, seat=seat, secret=secret))
    transaction.session.exec(delete(MovedSeatRow).where(col(MovedSeatRow.game_id) == game))
    transaction.session.add_all(MovedSeatRow(game_id=game, seat=seat) for seat in seating.moved)


@dataclass(frozen=True)
class NextGame:
    """A game that was dealt after another, and is not over."""

    id: int
    is_rematch: bool
    links: dict[int, str]  # seat in the earlier game → the secret of its player's seat in this one


def seat_phones(store: Store, game: int, phones: Iterable[int], pace: Pace) -> None:
    given = {seat: secrets.token_urlsafe(SECRET_BYTES) for seat in phones}
    with store.writing() as transaction:
        _save_seating(transaction, game, Seating(pace, given))


def seat_rematch(store: Store, game: int) -> int:
    """Deal the rematch, with the same seats and links, and return its id."""
    following = rematch(store, game).id
    with store.writing() as transaction:
        if transaction.session.get(SeatingRow, following) is None:
            _save_seating(transaction, following, _read_seating(transaction, game))
    return following


def move_seat(store: Store, game: int, seat: int, *, to_host: bool) -> None:
    """Have a phone's seat played on the host's screen, or on the phone again."""
    with store.writing() as transaction:
        seating = _read_seating(transaction, game)
        if seat not in seating.secrets:
            raise FamillesError(_("That player is not at this table."))
        moved = seating.moved | {seat} if to_host else seating.moved - {seat}
        _save_seating(transaction, game, replace(seating, moved=moved))


def next_game(store: Store, table: Table) -> NextGame | None:
    """Return the game that was dealt in the browser after this one ended, if it is still on.

    The phones may begin a rematch while the host is changing the players. That rematch also leads
    to the host's game, until its first move.
    """
    if not table.ended and table.rematch_of is None:
        return None
    later = select(SeatingRow.game_id).where(SeatingRow.game_id > table.id)
    with store.reading() as transaction:
        *between, latest = sorted(transaction.session.exec(later)) or [0]
        if not latest or not storage.summary(transaction, latest).can_go_on:
            return None
        other = storage.read_game(transaction, latest)
        if other.move_number and not table.ended:
            return None
        old, new = (_read_seating(transaction, game).secrets for game in (table.id, latest))
        # A phone follows its player into the very next game only, and only until that game has
        # begun: by then the player has a screen, and this phone may be in other hands.
        played_since = any(storage.summary(transaction, game).scores for game in between)
    follows = not played_since and not other.move_number
    by_player = {other.players[seat].identity: secret for seat, secret in new.items() if follows}
    links = {
        seat: secret if secret in new.values() else by_player.get(table.players[seat].identity)
        for seat, secret in old.items()
    }
    found = {seat: secret for seat, secret in links.items() if secret}
    return NextGame(latest, other.rematch_of in (table.id, *between), found)


def seating_of(store: Store, game: int) -> Seating:
    with store.reading() as transaction:
        return _read_seating(transaction, game)


def find_seats(store: Store, secret: str) -> dict[int, int]:
    """Return the seat that a link opens in each game, the oldest game first."""
    rows = select(SeatRow).where(SeatRow.secret == secret).order_by(col(SeatRow.game_id))
    with store.reading() as transaction:
        return {row.game_id: row.seat for row in transaction.session.exec(rows)}

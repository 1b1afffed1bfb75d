"""The secrets that let a phone in: one for the family, and one for each seat of a game."""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass, replace

from collection.actions.play.games import rematch
from collection.cards.names import fold
from collection.game.errors import NoSuchSeat
from collection.game.table import Table
from collection.store import games, seats
from collection.store.database import Store
from collection.store.seats import Pace, Seating

_SECRET_BYTES = 16


@dataclass(frozen=True)
class NextGame:
    """A game that was dealt after another, and is not over."""

    id: int
    is_rematch: bool
    links: dict[int, str]  # seat in the earlier game → the secret of its player's seat in this one


def family_key(store: Store) -> str:
    """The secret of the family's devices. It is made once, so that they stay in after a restart."""
    with store.writing() as reader:
        key = seats.read_key(reader) or secrets.token_urlsafe(_SECRET_BYTES)
        seats.save_key(reader, key)
    return key


def renew_family_key(store: Store) -> str:
    key = secrets.token_urlsafe(_SECRET_BYTES)
    with store.writing() as reader:
        seats.save_key(reader, key)
    return key


def seat_phones(store: Store, game: int, phones: Iterable[int], pace: Pace) -> None:
    given = {seat: secrets.token_urlsafe(_SECRET_BYTES) for seat in phones}
    with store.writing() as reader:
        seats.save_seating(reader, game, Seating(pace, given))


def seat_rematch(store: Store, game: int) -> int:
    """The id of a game's rematch, where everyone sits as they did, with the same links."""
    following = rematch(store, game).id
    with store.writing() as reader:
        if not seats.is_seated(reader, following):
            seats.save_seating(reader, following, seats.read_seating(reader, game))
    return following


def move_seat(store: Store, game: int, seat: int, *, to_host: bool) -> None:
    """Have a phone's seat played on the host's screen, or on the phone again."""
    with store.writing() as reader:
        seating = seats.read_seating(reader, game)
        if seat not in seating.secrets:
            raise NoSuchSeat
        moved = seating.moved | {seat} if to_host else seating.moved - {seat}
        seats.save_seating(reader, game, replace(seating, moved=moved))


def next_game(store: Store, table: Table) -> NextGame | None:
    """The game that this one's players have gone on to, if there is one.

    A rematch that the phones began while the host was changing the players has one too, until the
    host's game is under way.
    """
    if not table.game.over and table.rematch_of is None:
        return None
    with store.reading() as reader:
        *between, latest = seats.games_seated_after(reader, table.id) or [0]
        if not latest or not games.summary(reader, latest).can_go_on:
            return None
        other = games.read_game(reader, latest)
        if other.move_number and not table.game.over:
            return None
        old, new = (seats.read_seating(reader, game).secrets for game in (table.id, latest))
        # A name is trusted from one game to the next only, and until that one has begun: by then
        # its player has a screen, and this phone may be in other hands.
        played_since = any(games.summary(reader, game).scores for game in between)
        at_once = not played_since and not other.move_number
    by_name = {fold(other.players[seat].name): secret for seat, secret in new.items() if at_once}
    links = {
        seat: secret if secret in new.values() else by_name.get(fold(table.players[seat].name))
        for seat, secret in old.items()
    }
    found = {seat: secret for seat, secret in links.items() if secret}
    return NextGame(latest, other.rematch_of in (table.id, *between), found)


def seating_of(store: Store, game: int) -> Seating:
    with store.reading() as reader:
        return seats.read_seating(reader, game)


def find_seats(store: Store, secret: str) -> dict[int, int]:
    """Game → seat, for the games that a link opens, the oldest first."""
    with store.reading() as reader:
        return seats.seats_of(reader, secret)

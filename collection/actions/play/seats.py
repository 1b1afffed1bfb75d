"""The secrets that let a phone in: one for the family, and one for each seat of a game."""

import secrets
from collections.abc import Iterable

from collection.store import seats
from collection.store.database import Store
from collection.store.seats import Pace, Seating

_SECRET_BYTES = 16


def family_key(store: Store) -> str:
    """Made once, so that phones stay in after a restart."""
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


def keep_seats(store: Store, game: int, rematch: int) -> None:
    """Everyone sits in the rematch as they did, with the same links."""
    with store.writing() as reader:
        seats.save_seating(reader, rematch, seats.read_seating(reader, game))


def seating_of(store: Store, game: int) -> Seating:
    with store.reading() as reader:
        return seats.read_seating(reader, game)


def find_seats(store: Store, secret: str) -> dict[int, int]:
    """Game → seat, for the games that a link opens, the oldest first."""
    with store.reading() as reader:
        return seats.seats_of(reader, secret)

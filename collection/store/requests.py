"""Requests that carry a key, so that a repeat gets the first answer and changes nothing."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from sqlmodel import Session, col, delete

from collection.store.tables.file import RequestRow

KEPT_SECONDS = 7 * 24 * 3600
_key: ContextVar[str | None] = ContextVar("request", default=None)


@contextmanager
def answering(key: str) -> Iterator[None]:
    """Have whatever is written meanwhile carry that key, in the same transaction."""
    token = _key.set(key)
    try:
        yield
    finally:
        _key.reset(token)


def note_request(session: Session) -> None:
    if (key := _key.get()) and not session.get(RequestRow, key):
        session.add(RequestRow(key=key, at=int(time.time())))


def save_answer(session: Session, key: str, answer: bytes) -> None:
    now = int(time.time())
    session.exec(delete(RequestRow).where(col(RequestRow.at) < now - KEPT_SECONDS))
    session.merge(RequestRow(key=key, at=now, answer=answer))


def first_answer(session: Session, key: str) -> bytes | None:
    """The stored answer: None for a new request, empty for one whose answer was lost."""
    row = session.get(RequestRow, key)
    return None if row is None else row.answer or b""

"""The former home of `collection.web.app.Idempotency`."""

from collection.store import database

__all__ = ["database"]

"""Moved to `folder`."""

from collection.store.folder import SECRET_BYTES

__all__ = ["SECRET_BYTES"]

"""Moved to `database`."""

from pathlib import Path

from collection.store.database import StoreError, UnusableFolder

__all__ = ["StoreError"]


def unusable_folder(path: Path, error: OSError) -> StoreError:
    return UnusableFolder(path.parent, error)

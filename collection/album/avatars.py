"""Moved to `albums`."""

from collection.album.albums import AVATARS, avatar_of

__all__ = ["AVATARS", "avatar_of"]

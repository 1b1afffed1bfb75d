"""The former name of `collection.desktop.network`."""

from collection.desktop.network import LOOPBACK

__all__ = ["LOOPBACK"]

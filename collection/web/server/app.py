"""The former name of `collection.web.app`."""

from collection.web.app import create_app

__all__ = ["create_app"]

"""Former home of names that are now in `words`."""

from collection.lists.words import Section, mentions_missing

__all__ = ["Section", "mentions_missing"]

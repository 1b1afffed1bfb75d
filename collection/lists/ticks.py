"""Former home of a function that is now in `typed`."""

from collection.lists.typed import with_boxes

__all__ = ["with_boxes"]

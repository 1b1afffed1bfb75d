"""The pictures that scans have cut out. Apart from `scan`, so that an album loads no OpenCV."""

from collection.store import photos
from collection.store.database import Store


def pictured_cards(store: Store) -> dict[int, int]:
    """Each card that has a picture, with a figure that grows when a better one replaces it."""
    with store.reading() as reader:
        return photos.picture_details(reader)


def card_picture(store: Store, card: int) -> bytes | None:
    """A JPEG. Every copy of a card looks the same, so it may come from anyone's photo."""
    with store.reading() as reader:
        return photos.best_picture(reader, card)

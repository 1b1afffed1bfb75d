"""The cards' pictures, and the samples from which the scanner learns the set.

Every copy of a card looks the same, so a picture serves all albums.
"""

from io import BytesIO
from typing import NamedTuple

from sqlmodel import Field, SQLModel, col, select

from collection.core.changes import Kind, OwnerRef
from collection.store.database import Store
from collection.store.tables import STANDS, ChangeRow
from collection.store.transaction import Editor, Transaction

# Two values of `PictureRow.detail` override the earlier pictures of a card. Any later scan does
# better than the first, and none does better than the second.
_REMOVED = 0
_CHOSEN = 1_000_000
_LONGEST_SIDE = 900


class PictureRow(SQLModel, table=True):
    __tablename__ = "picture"
    id: int = Field(default=None, primary_key=True)
    change_id: int = Field(foreign_key="change.id", ondelete="CASCADE", index=True)
    card: int = Field(index=True)
    detail: int  # the card's length in its photo, in pixels
    jpeg: bytes


class SampleRow(SQLModel, table=True):
    """What the scanner learnt from one card. A row with no card cancels the rows before it."""

    __tablename__ = "sample"
    id: int = Field(default=None, primary_key=True)
    change_id: int = Field(foreign_key="change.id", ondelete="CASCADE", index=True)
    card: int | None
    data: bytes


class _Shown(NamedTuple):
    row: int
    detail: int


def _shown_pictures(transaction: Transaction) -> dict[int, _Shown]:
    """Return each card's most detailed picture since the user last replaced or removed it."""
    query = select(PictureRow.id, PictureRow.card, PictureRow.detail).join(ChangeRow).where(STANDS)
    shown: dict[int, _Shown] = {}
    for row, card, detail in transaction.session.exec(query.order_by(col(PictureRow.id))):
        if detail == _REMOVED:
            shown.pop(card, None)
        elif card not in shown or detail >= shown[card].detail:
            shown[card] = _Shown(row, detail)
    return shown


def picture_details(transaction: Transaction) -> dict[int, int]:
    """Return the detail of each card's picture, for the cards that have one."""
    return {card: shown.detail for card, shown in _shown_pictures(transaction).items()}


def best_picture(transaction: Transaction, card: int) -> bytes | None:
    shown = _shown_pictures(transaction).get(card)
    return transaction.session.get_one(PictureRow, shown.row).jpeg if shown else None


def pictured_cards(store: Store) -> dict[int, int]:
    """Return the cards that have a picture, each with a version that changes with the picture."""
    with store.reading() as transaction:
        return {card: shown.row for card, shown in _shown_pictures(transaction).items()}


def card_picture(store: Store, card: int) -> bytes | None:
    """Return the card's picture as a JPEG, if it has one."""
    with store.reading() as transaction:
        return best_picture(transaction, card)


def keep_picture(editor: Editor, card: int, detail: int, jpeg: bytes) -> None:
    editor.session.add(
        PictureRow(change_id=editor.change_id(), card=card, detail=detail, jpeg=jpeg)
    )


def drop_picture(editor: Editor, card: int) -> None:
    """Leave the card without a picture until the next scan of it."""
    keep_picture(editor, card, _REMOVED, b"")


def replace_picture(store: Store, owner: OwnerRef, card: int, photo: bytes) -> int:
    """Make this photo the card's picture, which no scan then replaces. Return the change."""
    jpeg = _small_jpeg(photo)
    with store.changing(Kind.PICTURE, str(card)) as editor:
        editor.touch(editor.owner(owner))
        keep_picture(editor, card, _CHOSEN, jpeg)
        return editor.change_id()


def remove_picture(store: Store, owner: OwnerRef, card: int) -> int | None:
    """Remove the card's picture. Return the change, or None if there was no picture."""
    with store.changing(Kind.PICTURE, str(card)) as editor:
        if card not in _shown_pictures(editor):
            return None
        editor.touch(editor.owner(owner))
        drop_picture(editor, card)
        return editor.change_id()


def _small_jpeg(photo: bytes) -> bytes:
    """Encode the photo's pixels afresh, so that its location and other metadata are not kept."""
    # Image libraries are slow to import, and most commands need none.
    from PIL import Image

    from collection.vision.photos import open_photo
    from collection.vision.pictures import preview

    image, jpeg = Image.open(BytesIO(preview(open_photo(photo)))), BytesIO()
    image.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    image.save(jpeg, "JPEG", quality=85)
    return jpeg.getvalue()


def forget_set(editor: Editor) -> bool:
    """Forget what the scanner has learnt, as part of this change. Return whether it knew any."""
    cards = select(SampleRow.card).join(ChangeRow).where(STANDS)
    newest = editor.session.exec(cards.order_by(col(SampleRow.id).desc()).limit(1)).first()
    if newest is not None:
        editor.session.add(SampleRow(change_id=editor.change_id(), card=None, data=b""))
    return newest is not None

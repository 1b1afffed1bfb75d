"""What the cards look like: their pictures, and the samples that the scanner learns from."""

from sqlmodel import Field, SQLModel, col, func, select

from collection.store.database import Store
from collection.store.tables import STANDS, ChangeRow
from collection.store.transaction import Editor, Transaction


class PictureRow(SQLModel, table=True):
    __tablename__ = "picture"
    id: int = Field(default=None, primary_key=True)
    change_id: int = Field(foreign_key="change.id", ondelete="CASCADE", index=True)
    card: int = Field(index=True)
    detail: int  # The card's length in its photo, in pixels.
    jpeg: bytes


class SampleRow(SQLModel, table=True):
    """What a card taught of the set. A row with no card forgets those before it."""

    __tablename__ = "sample"
    id: int = Field(default=None, primary_key=True)
    change_id: int = Field(foreign_key="change.id", ondelete="CASCADE", index=True)
    card: int | None
    data: bytes


def picture_details(transaction: Transaction) -> dict[int, int]:
    """For each card that has a picture, the detail of its best one."""
    query = select(PictureRow.card, PictureRow.detail).join(ChangeRow).where(STANDS)
    return dict(transaction.session.exec(query.order_by(col(PictureRow.detail))).all())


def best_picture(transaction: Transaction, card: int) -> bytes | None:
    query = select(PictureRow.jpeg).join(ChangeRow).where(STANDS, PictureRow.card == card)
    return transaction.session.exec(query.order_by(col(PictureRow.detail).desc()).limit(1)).first()


def keep_picture(editor: Editor, card: int, detail: int, jpeg: bytes) -> None:
    editor.session.add(
        PictureRow(change_id=editor.change_id(), card=card, detail=detail, jpeg=jpeg)
    )


def samples(transaction: Transaction) -> dict[int, bytes]:
    """What is known of the set: the newest sample of each card, the oldest first."""
    query = select(SampleRow.card, SampleRow.data).join(ChangeRow).where(STANDS)
    known: dict[int, bytes] = {}
    for card, data in transaction.session.exec(query.order_by(col(SampleRow.id))):
        if card is None:
            known.clear()
        else:
            known.pop(card, None)
            known[card] = data
    return known


def last_lesson(transaction: Transaction) -> int:
    """The change that last added to what is known of the set, or 0."""
    query = select(func.max(SampleRow.change_id)).join(ChangeRow).where(STANDS)
    return transaction.session.exec(query).one() or 0


def keep_sample(editor: Editor, card: int, data: bytes) -> None:
    editor.session.add(SampleRow(change_id=editor.change_id(), card=card, data=data))


def forget_set(editor: Editor) -> bool:
    """Forget what the cards look like, as part of this change. Says whether anything was known."""
    if known := bool(samples(editor)):
        editor.session.add(SampleRow(change_id=editor.change_id(), card=None, data=b""))
    return known


def pictured_cards(store: Store) -> dict[int, int]:
    """Each card that has a picture, with a figure that grows when a better one replaces it."""
    with store.reading() as transaction:
        return picture_details(transaction)


def card_picture(store: Store, card: int) -> bytes | None:
    """A JPEG. Every copy of a card looks the same, so it may come from anyone's photo."""
    with store.reading() as transaction:
        return best_picture(transaction, card)

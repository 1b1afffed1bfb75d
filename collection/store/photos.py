"""What scans have taught: the pictures of cards, and what the set looks like."""

from sqlmodel import col, func, select

from collection.store.editor import Editor
from collection.store.reader import Reader
from collection.store.tables.albums import STANDS, ChangeRow
from collection.store.tables.photos import PictureRow, SampleRow


def picture_details(reader: Reader) -> dict[int, int]:
    """For each card that has a picture, the detail of its best one."""
    query = select(PictureRow.card, PictureRow.detail).join(ChangeRow).where(STANDS)
    return dict(reader.session.exec(query.order_by(col(PictureRow.detail))).all())


def best_picture(reader: Reader, card: int) -> bytes | None:
    query = select(PictureRow.jpeg).join(ChangeRow).where(STANDS, PictureRow.card == card)
    return reader.session.exec(query.order_by(col(PictureRow.detail).desc()).limit(1)).first()


def keep_picture(editor: Editor, card: int, detail: int, jpeg: bytes) -> None:
    editor.session.add(
        PictureRow(change_id=editor.change_id(), card=card, detail=detail, jpeg=jpeg)
    )


def samples(reader: Reader) -> dict[int, bytes]:
    """What is known of the set: the newest sample of each card, the oldest first."""
    query = select(SampleRow.card, SampleRow.data).join(ChangeRow).where(STANDS)
    known: dict[int, bytes] = {}
    for card, data in reader.session.exec(query.order_by(col(SampleRow.id))):
        if card is None:
            known.clear()
        else:
            known.pop(card, None)
            known[card] = data
    return known


def last_lesson(reader: Reader) -> int:
    """The change that last added to what is known of the set, or 0."""
    query = select(func.max(SampleRow.change_id)).join(ChangeRow).where(STANDS)
    return reader.session.exec(query).one() or 0


def keep_sample(editor: Editor, card: int, data: bytes) -> None:
    editor.session.add(SampleRow(change_id=editor.change_id(), card=card, data=data))


def forget_set(editor: Editor) -> bool:
    """Forget what the cards look like, as part of this change. Says whether anything was known."""
    if known := bool(samples(editor)):
        editor.session.add(SampleRow(change_id=editor.change_id(), card=None, data=b""))
    return known

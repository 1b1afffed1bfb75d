"""The memory of scanned photos, and the pictures of cards cut from them."""

import json
from dataclasses import dataclass

from sqlmodel import col, select

from collection.cards.catalog import Triple
from collection.cards.change import Owner
from collection.store.editor import Editor
from collection.store.reader import Reader
from collection.store.tables.albums import STANDS, ChangeRow
from collection.store.tables.photos import PhotoRow, PictureRow, SampleRow
from collection.wording.phrases import printable


@dataclass(frozen=True)
class KnownPhoto:
    name: str
    fingerprint: bytes
    cards: list[int]


def known_photos(reader: Reader, owner: Owner) -> list[KnownPhoto]:
    """Those whose cards are in this owner's collection: all since the last scanned recount."""
    query = (
        select(PhotoRow)
        .join(ChangeRow)
        .where(STANDS, col(PhotoRow.owner_id).in_(reader.ids_of(owner)))
    )
    rows = reader.session.exec(query.order_by(col(PhotoRow.id))).all()
    since = {row.owner_id: row.change_id for row in rows if row.recount}
    photos: dict[bytes | int, KnownPhoto] = {}
    for row in rows:
        if row.change_id >= max(since.get(owner.id, 0), since.get(row.owner_id, 0)):
            # A card that was settled later has a row of its own. A webcam frame has no fingerprint.
            blank = KnownPhoto(row.name, row.fingerprint, [])
            photos.setdefault(row.fingerprint or row.id, blank).cards.extend(json.loads(row.cards))
    return list(photos.values())


def unproven_families(reader: Reader) -> list[tuple[int, Triple]]:
    """Cards of earlier scans, anyone's, whose family waits for a second card to agree."""
    stored = reader.session.exec(select(PhotoRow.unproven).join(ChangeRow).where(STANDS))
    return [(card, tuple(family)) for text in stored for card, family in json.loads(text)]


def remember_photo(
    editor: Editor,
    owner: Owner,
    photo: KnownPhoto,
    unproven: list[tuple[int, Triple]],
    *,
    recount: bool,
) -> None:
    row = PhotoRow(
        change_id=editor.change_id(),
        owner_id=owner.id,
        name=printable(photo.name),
        fingerprint=photo.fingerprint,
        cards=json.dumps(photo.cards),
        unproven=json.dumps(unproven),
        recount=recount,
    )
    editor.session.add(row)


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


def keep_sample(editor: Editor, card: int, data: bytes) -> None:
    editor.session.add(SampleRow(change_id=editor.change_id(), card=card, data=data))


def forget_set(editor: Editor) -> bool:
    """Forget what the cards look like, as part of this change. Says whether anything was known."""
    if known := bool(samples(editor)):
        editor.session.add(SampleRow(change_id=editor.change_id(), card=None, data=b""))
    return known

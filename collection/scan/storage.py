"""The scanner's tables, and the folder of photos that wait to be read again."""

import json
import time
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path, PurePath
from typing import Any

from pydantic import BaseModel
from sqlmodel import Field, SQLModel, col, delete, func, insert, not_, select, update

from collection.album.pictures import SampleRow
from collection.core.catalog import Triple
from collection.core.changes import Kind, Owner
from collection.core.text import printable
from collection.scan.families import Witness
from collection.scan.review import THIS_CHANGE, Choice, Count, Photo, View
from collection.store.database import Store
from collection.store.tables import STANDS, ChangeRow
from collection.store.transaction import Editor, Transaction
from collection.vision import errors
from collection.vision.results import PhotoStatus, ScannedPhoto

# Photos without a question are put away after this long, or beyond this many.
DAYS_SHOWN, MOST_SHOWN = 30, 60
# A sorting ends once no photo has been sent for this long.
SORTING_SECONDS = 3600
CARD_PARTS = ("picture", "close_up", "sample")


class PhotoRow(SQLModel, table=True):
    """A photo, from its arrival on. Once put away it keeps only what recognises its cards."""

    __tablename__ = "photo"
    id: int = Field(default=None, primary_key=True)
    key: str = Field(unique=True)
    owner_id: int = Field(foreign_key="owner.id", index=True)
    at: int  # in seconds since 1970
    status: str = ""
    sorting: str | None = None  # the sorting that it belongs to, if it adds no card
    recount: int | None = None  # the change by which it replaced the album's earlier photos
    shown: bool = Field(default=True, index=True)
    due: int = 0
    facts: str = ""  # JSON: see `_Facts`
    fingerprint: bytes = b""
    scene: bytes = b""


class PartRow(SQLModel, table=True):
    """A photo's `preview`, or a card's `picture-3`, `close_up-3` or `sample-3`."""

    __tablename__ = "photo_part"
    photo: str = Field(primary_key=True, foreign_key="photo.key", ondelete="CASCADE")
    name: str = Field(primary_key=True)
    data: bytes


class CountRow(SQLModel, table=True):
    """A `Count`. Of several for one place, the latest that stands holds."""

    __tablename__ = "photo_count"
    id: int = Field(default=None, primary_key=True)
    change_id: int = Field(foreign_key="change.id", ondelete="CASCADE", index=True)
    photo: str = Field(foreign_key="photo.key", ondelete="CASCADE", index=True)
    place: int
    card: int
    design: str | None
    unproven: str | None  # JSON


class DroppedDesignRow(SQLModel, table=True):
    __tablename__ = "dropped_design"
    change_id: int = Field(primary_key=True, foreign_key="change.id", ondelete="CASCADE")
    design: str = Field(primary_key=True)


class _Facts(BaseModel):
    name: str
    size: tuple[int, int] = (0, 0)
    error: str | None = None  # the name of its class
    earlier: str | None = None
    example: bool = False
    mirrored: bool = False
    same_as: list[str] = []
    choice: Choice | None = None
    views: list[View] = []


_STORED_APART: Any = {
    "views": {"__all__": {"count": True, "seen": set(CARD_PARTS), "first_seen": set(CARD_PARTS)}}
}


def album_photos(transaction: Transaction, owner: Owner) -> list[Photo]:
    """Return the album's photos since its last scanned recount, the oldest first."""
    ids, standing = transaction.ids_of(owner), _standing_scans(transaction)
    rows: list[PhotoRow] = []
    for row in _rows(transaction, col(PhotoRow.owner_id).in_(ids), col(PhotoRow.sorting).is_(None)):
        if row.recount in standing:
            replaced = ids if row.owner_id == owner.id else [row.owner_id]
            rows = [r for r in rows if r.owner_id not in replaced or r.recount == row.recount]
        rows.append(row)
    return _load(transaction, rows)


def sorting_photos(transaction: Transaction, owner: Owner) -> list[Photo]:
    own = col(PhotoRow.owner_id).in_(transaction.ids_of(owner))
    rows = _rows(transaction, own, PhotoRow.shown, col(PhotoRow.sorting).is_not(None))
    return _load(transaction, rows if rows and rows[-1].at > time.time() - SORTING_SECONDS else [])


def shown_photos(transaction: Transaction) -> list[Photo]:
    return _load(transaction, _rows(transaction, PhotoRow.shown))


def find_row(transaction: Transaction, key: str) -> PhotoRow | None:
    return next(iter(_rows(transaction, PhotoRow.key == key)), None)


def version(transaction: Transaction, owner: Owner) -> object:
    """Return a value that differs once the album's photos, or what they count, have changed."""
    own = col(PhotoRow.owner_id).in_(transaction.ids_of(owner))
    read = select(PhotoRow.key, PhotoRow.shown, PhotoRow.facts)
    read = read.where(own, PhotoRow.status != PhotoStatus.ARRIVED).order_by(col(PhotoRow.id))
    counts = select(CountRow.id).join(PhotoRow).join(ChangeRow).where(own, STANDS)
    return transaction.session.exec(read).all(), set(transaction.session.exec(counts))


def _rows(transaction: Transaction, *conditions: Any) -> Sequence[PhotoRow]:
    query = select(PhotoRow).where(*conditions).order_by(col(PhotoRow.id))
    return transaction.session.exec(query).all()


def _standing_scans(transaction: Transaction) -> set[int]:
    scans = select(ChangeRow.id).where(STANDS, ChangeRow.kind == Kind.SCAN)
    return set(transaction.session.exec(scans))


def _load(transaction: Transaction, rows: Iterable[PhotoRow]) -> list[Photo]:
    """Return the photos as the changes that stand leave them."""
    standing = _standing_scans(transaction)
    photos = {row.key: _photo(row) for row in rows}
    for view in (view for photo in photos.values() for view in photo.views):
        if view.first_seen and view.lesson not in standing:
            view.seen, view.first_seen, view.lesson = view.first_seen, None, None
    counts = select(CountRow).where(col(CountRow.photo).in_(photos)).order_by(col(CountRow.id))
    for row in transaction.session.exec(counts):
        photos[row.photo].changes[row.change_id] = row.change_id in standing
        if row.change_id in standing:
            family = tuple(json.loads(row.unproven)) if row.unproven else None
            count = Count(row.card, row.change_id, row.design, family)
            photos[row.photo].views[row.place].count = count
    return list(photos.values())


def _photo(row: PhotoRow) -> Photo:
    facts = _Facts.model_validate_json(row.facts)
    info = ScannedPhoto(
        status=PhotoStatus(row.status),
        error=getattr(errors, facts.error)() if facts.error else None,
        fingerprint=row.fingerprint,
        scene=row.scene,
        **facts.model_dump(include={"name", "size", "earlier", "example", "mirrored"}),
    )
    return Photo(
        info, facts.views, row.key, row.at, row.shown, row.due, facts.same_as, facts.choice
    )


def save_photos(
    transaction: Transaction,
    photos: Collection[Photo],
    owner: Owner,
    recount: int | None = None,
    sorting: str | None = None,
) -> None:
    """Store photos and the pictures that were just made of them, but not their counts."""
    keys = [photo.key for photo in photos]
    rows = {row.key: row for row in _rows(transaction, col(PhotoRow.key).in_(keys))}
    for photo in photos:
        row = rows.get(photo.key) or PhotoRow(
            key=photo.key,
            owner_id=owner.id,
            at=photo.at,
            due=photo.due,
            recount=recount,
            sorting=sorting,
        )
        row.status, row.shown, row.facts = photo.info.status, photo.shown, _facts(photo)
        row.fingerprint, row.scene = photo.info.fingerprint, photo.info.scene
        transaction.session.add(row)
    transaction.session.flush()
    parts = [
        {"photo": photo.key, "name": name, "data": data}
        for photo in photos
        for name, data in _parts(photo)
        if data
    ]
    _insert(transaction, PartRow, parts)


def _facts(photo: Photo) -> str:
    info = photo.info
    return _Facts(
        name=printable(PurePath(info.name).name),
        size=info.size,
        error=type(info.error).__name__ if info.error else None,
        earlier=info.earlier and printable(PurePath(info.earlier).name),
        example=info.example,
        mirrored=info.mirrored,
        same_as=photo.same_as,
        choice=photo.choice,
        views=photo.views,
    ).model_dump_json(exclude=_STORED_APART, exclude_none=True)


def _parts(photo: Photo) -> Iterator[tuple[str, bytes | None]]:
    # A card's picture outlives the preview, in case the card is asked about again.
    yield "preview", photo.info.preview if photo.shown else None
    for place, view in enumerate(photo.views):
        for name in CARD_PARTS if photo.shown else CARD_PARTS[:1]:
            yield f"{name}-{place}", getattr(view.seen, name)


def part(transaction: Transaction, key: str, name: str) -> bytes | None:
    row = transaction.session.get(PartRow, (key, name))
    return row.data if row else None


def read_part(store: Store, key: str, name: str) -> bytes | None:
    with store.reading() as transaction:
        return part(transaction, key, name)


def shown_parts(store: Store) -> set[tuple[str, str]]:
    """Return the key and the name of each picture that is kept of the shown photos."""
    query = select(PartRow.photo, PartRow.name).join(PhotoRow).where(PhotoRow.shown)
    with store.reading() as transaction:
        return {(key, name) for key, name in transaction.session.exec(query)}


def save_counts(editor: Editor, photos: Iterable[Photo]) -> None:
    """Store the counts that the pending change has made."""
    rows = [
        {
            "change_id": editor.change_id(),
            "photo": photo.key,
            "place": place,
            "card": count.number,
            "design": count.design,
            "unproven": json.dumps(count.unproven) if count.unproven else None,
        }
        for photo in photos
        for place, view in enumerate(photo.views)
        if (count := view.count) and count.change == THIS_CHANGE
    ]
    _insert(editor, CountRow, rows)


def _insert(transaction: Transaction, table: type[SQLModel], rows: list[dict[str, Any]]) -> None:
    """Write the rows in one statement, since a game's moves wait for this transaction."""
    if rows:
        transaction.session.exec(insert(table).prefix_with("OR REPLACE"), params=rows)


def counted_cards(transaction: Transaction) -> dict[int, set[str]]:
    """Map each change, standing or not, to the ids of the physical cards that it counted."""
    views = {row.key: _photo(row).views for row in _rows(transaction)}
    cards = defaultdict(set)
    for row in transaction.session.exec(select(CountRow)):
        cards[row.change_id].add(views[row.photo][row.place].card_id)
    return cards


def witnesses(transaction: Transaction) -> list[Witness]:
    """Return the scanned cards, anyone's, whose family waits for a second card to agree."""
    query = select(CountRow.card, CountRow.unproven).join(ChangeRow)
    rows = transaction.session.exec(query.where(STANDS, col(CountRow.unproven).is_not(None)))
    return [(card, tuple(json.loads(family or ""))) for card, family in rows]


def deny_family(transaction: Transaction, family: Triple) -> None:
    showing = col(CountRow.unproven) == json.dumps(family)
    transaction.session.exec(update(CountRow).where(showing).values(unproven=None))


def samples(transaction: Transaction) -> Sequence[SampleRow]:
    """Return the samples since the set was last forgotten, the oldest first."""
    forgotten = select(func.max(SampleRow.id)).join(ChangeRow).where(STANDS)
    since = transaction.session.exec(forgotten.where(col(SampleRow.card).is_(None))).one() or 0
    query = select(SampleRow).join(ChangeRow).where(STANDS, SampleRow.id > since)
    return transaction.session.exec(query.order_by(col(SampleRow.id))).all()


def save_sample(editor: Editor, card: int, data: bytes) -> None:
    editor.session.add(SampleRow(change_id=editor.change_id(), card=card, data=data))


def last_lesson(transaction: Transaction) -> int:
    """Return the change that last added to what is known of the set, or 0."""
    query = select(func.max(SampleRow.change_id)).join(ChangeRow).where(STANDS)
    return transaction.session.exec(query).one() or 0


def dropped_designs(transaction: Transaction) -> dict[str, int]:
    """Map each design that an answer has contradicted to the latest change that did."""
    query = select(DroppedDesignRow).join(ChangeRow).where(STANDS).order_by(col(ChangeRow.id))
    return {row.design: row.change_id for row in transaction.session.exec(query)}


def drop_design(editor: Editor, design: str) -> None:
    """Record it, and show again the photos, in any album, whose cards that design added."""
    editor.session.add(DroppedDesignRow(change_id=editor.change_id(), design=design))
    added = select(CountRow.photo).join(ChangeRow).where(STANDS, CountRow.design == design)
    editor.session.exec(update(PhotoRow).where(col(PhotoRow.key).in_(added)).values(shown=True))


def due_keys(store: Store) -> Sequence[str]:
    """Return the keys of the photos that are not read yet, then of those to read again."""
    query = select(PhotoRow.key).where(PhotoRow.shown, PhotoRow.due > 0)
    order = col(PhotoRow.status) != PhotoStatus.ARRIVED, col(PhotoRow.id)
    with store.reading() as transaction:
        return transaction.session.exec(query.order_by(*order)).all()


def set_due(transaction: Transaction, keys: Iterable[str], due: int) -> None:
    transaction.session.exec(update(PhotoRow).where(col(PhotoRow.key).in_(keys)).values(due=due))


def finish_reading(transaction: Transaction, key: str) -> None:
    """Mark a photo as read, unless a lesson has made it due afresh meanwhile."""
    row = find_row(transaction, key)
    if row and row.status == PhotoStatus.ARRIVED:
        transaction.session.delete(row)  # Its album is gone.
    elif row and row.due > 1:
        row.due = 0


def put_away(transaction: Transaction, keys: Iterable[str]) -> None:
    read = col(PhotoRow.key).in_(keys), col(PhotoRow.status) != PhotoStatus.ARRIVED
    transaction.session.exec(update(PhotoRow).where(*read).values(shown=False))


def end_other_sortings(transaction: Transaction, owner: Owner, sorting: str) -> None:
    """Delete the photos of the album's other sortings, and of this one if it has run out."""
    own = col(PhotoRow.owner_id).in_(transaction.ids_of(owner))
    other = col(PhotoRow.sorting) != (sorting if sorting_photos(transaction, owner) else "")
    transaction.session.exec(delete(PhotoRow).where(own, other))


def stale_keys(transaction: Transaction) -> dict[int, set[str]]:
    """Return, by album, the shown photos that are too old or too many."""
    query = select(PhotoRow.owner_id, PhotoRow.key, PhotoRow.at).where(PhotoRow.shown)
    stale: dict[int, set[str]] = defaultdict(set)
    newest_first = transaction.session.exec(query.order_by(col(PhotoRow.id).desc()))
    for rank, (album, key, at) in enumerate(newest_first):
        if rank >= MOST_SHOWN or at < _expiry():
            stale[album].add(key)
    return stale


def _expiry() -> float:
    return time.time() - DAYS_SHOWN * 24 * 3600


def delete_unneeded(store: Store, transaction: Transaction) -> None:
    """Delete what is no longer needed of the photos that have been put away."""
    away, name = select(PhotoRow.key).where(not_(PhotoRow.shown)), col(PartRow.name)
    for unneeded in (
        col(PartRow.photo).in_(away) & ~name.startswith("picture"),
        col(PartRow.photo).in_(away.where(PhotoRow.at < _expiry())),
    ):
        transaction.session.exec(delete(PartRow).where(unneeded))
    counting = col(PhotoRow.key).in_(select(CountRow.photo))
    transaction.session.exec(delete(PhotoRow).where(not_(PhotoRow.shown), ~counting))
    files = {path.stem: path for path in waiting_folder(store).glob("*.photo")}
    for row in _rows(transaction, PhotoRow.shown, col(PhotoRow.key).in_(files)):
        if row.status == PhotoStatus.ARRIVED or (row.at > _expiry() and _photo(row).may_hold_more):
            del files[row.key]
    for path in files.values():
        with suppress(OSError):  # Windows, while it is being read
            path.unlink()


def waiting_folder(store: Store) -> Path:
    """Return the folder of whole photos, which would make the data file and backups too heavy."""
    return store.path.with_name("waiting-photos")


def waiting_file(store: Store, key: str) -> Path:
    return waiting_folder(store) / f"{key}.photo"


def write_waiting_file(store: Store, key: str, jpeg: bytes) -> None:
    """Keep a photo, readable by its owner only. Its row must exist, or it may be deleted."""
    waiting_folder(store).mkdir(mode=0o700, exist_ok=True)
    waiting_file(store, key).touch(mode=0o600)
    waiting_file(store, key).write_bytes(jpeg)

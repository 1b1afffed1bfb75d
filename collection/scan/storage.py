"""What scans leave behind. A row that belongs to a change counts while that is not undone."""

import json
import time
from collections import defaultdict
from collections.abc import Container, Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from sqlmodel import Field, SQLModel, col, delete, insert, not_, select, update

from collection.core.catalog import Triple
from collection.core.changes import Kind, Owner
from collection.core.text import fold
from collection.scan.shots import Choice, Link, Shot
from collection.store.database import Store
from collection.store.tables import STANDS, ChangeRow
from collection.store.transaction import Editor, Transaction
from collection.vision import errors
from collection.vision.results import Doubt, Hindrance, PhotoStatus, ScannedPhoto, Sighting, Verdict

_OF_A_CARD = ("verdict", "quad", "number", "family", "doubt", "hindrance", "whole", "colour")
_OF_A_PHOTO = ("name", "status", "size", "earlier", "example", "mirrored")
_OF_A_SHOT = ("recount", "change", "links", "skipped", "read_late", "scene_places", "choice")
MOST_SHOWN = 60
DAYS_SHOWN = 30
_DAY = 24 * 3600
_CARD_PARTS = ("picture", "close_up", "sample")
# Whole photos would make the data file slow to open, and a backup too heavy to send.
_FOLDER, _SUFFIX = "waiting-photos", ".photo"


class PhotoRow(SQLModel, table=True):
    """A photo as format 1 remembered it. These rows are only read."""

    __tablename__ = "photo"
    id: int = Field(default=None, primary_key=True)
    change_id: int = Field(foreign_key="change.id", ondelete="CASCADE", index=True)
    owner_id: int = Field(foreign_key="owner.id")
    name: str
    fingerprint: bytes
    cards: str  # JSON: one number for each copy
    unproven: str  # JSON: [card, family] for each family that it showed and did not teach
    recount: bool  # Its scan replaced the collection, so earlier photos count no more.


class ShotRow(SQLModel, table=True):
    """A photo, from its arrival on. Once put away it keeps only what recognises its cards."""

    __tablename__ = "shot"
    id: int = Field(default=None, primary_key=True)
    key: str = Field(unique=True)
    owner_id: int | None = Field(default=None, foreign_key="owner.id", index=True)
    owner_name: str = ""  # of an album that is yet to be made
    at: int  # when it came, in seconds since 1970
    sorting: bool  # It was taken to sort the cards, and adds none.
    shown: bool = Field(default=True, index=True)
    due: int = 0  # 1 while it waits to be read, and 1 more for each try
    facts: str = ""  # JSON: what was seen, and which cards are those of other photos
    fingerprint: bytes = b""
    scene: bytes = b""


class ShotPartRow(SQLModel, table=True):
    """`preview`, or a card's `picture-3`, `close_up-3` or `sample-3`, while its photo is shown."""

    __tablename__ = "shot_part"
    shot: str = Field(primary_key=True, foreign_key="shot.key", ondelete="CASCADE")
    name: str = Field(primary_key=True)
    data: bytes


class CountRow(SQLModel, table=True):
    """A card of a photo went into the album. With no place: the photo is no retake."""

    __tablename__ = "shot_count"
    id: int = Field(default=None, primary_key=True)
    change_id: int = Field(foreign_key="change.id", ondelete="CASCADE", index=True)
    shot: str = Field(foreign_key="shot.key", ondelete="CASCADE", index=True)
    place: int | None
    card: int | None
    unproven: str | None  # JSON: the family that it showed and did not teach


def to_json(shot: Shot) -> str:
    photo = shot.photo
    facts = _picked(photo, _OF_A_PHOTO) | _picked(shot, _OF_A_SHOT)
    facts["error"] = type(photo.error).__name__ if photo.error else None
    facts["cards"] = [_picked(card, _OF_A_CARD) for card in photo.cards]
    return json.dumps(facts, separators=(",", ":"))


def from_row(row: ShotRow, standing: Container[int]) -> Shot:
    """The photo as the changes that stand leave it: what an undone lesson read is unread again."""
    facts = json.loads(row.facts)
    late = {int(place): change for place, change in facts["read_late"].items()}
    cards = list(map(_card, facts["cards"]))
    for place, change in late.items():
        if change not in standing:
            cards[place] = Sighting(Verdict.UNREADABLE, cards[place].quad)
    photo = ScannedPhoto(
        facts["name"],
        PhotoStatus(facts["status"]),
        tuple(cards),
        tuple(facts["size"]),
        error=getattr(errors, facts["error"])() if facts["error"] else None,
        earlier=facts["earlier"],
        example=facts["example"],
        fingerprint=row.fingerprint,
        scene=row.scene,
        mirrored=facts["mirrored"],
    )
    return Shot(
        photo,
        row.key,
        row.at,
        row.owner_id,
        shown=row.shown,
        sorting=row.sorting,
        due=row.due,
        recount=facts["recount"],
        change=facts["change"],
        taken_back=facts["change"] is not None and facts["change"] not in standing,
        links=[Link(*link) for link in facts["links"]],
        skipped=facts["skipped"],
        read_late=late,
        scene_places=facts["scene_places"],
        choice=facts["choice"] and Choice(*facts["choice"]),
    )


def _picked(value: object, names: tuple[str, ...]) -> dict[str, Any]:
    return {name: getattr(value, name) for name in names}


def _card(facts: dict[str, Any]) -> Sighting:
    return Sighting(
        Verdict(facts["verdict"]),
        tuple(map(tuple, facts["quad"])),
        facts["number"],
        facts["family"] and tuple(facts["family"]),
        doubt=facts["doubt"] and Doubt(facts["doubt"]),
        hindrance=facts["hindrance"] and Hindrance(facts["hindrance"]),
        whole=facts["whole"],
        colour=facts["colour"],
    )


def album_shots(transaction: Transaction, owner: Owner) -> list[Shot]:
    """The album's photos since its last scanned recount, the oldest first."""
    ids = transaction.ids_of(owner)
    query = select(ShotRow).where(col(ShotRow.owner_id).in_(ids) | (ShotRow.owner_name != ""))
    rows = transaction.session.exec(query.where(not_(ShotRow.sorting)).order_by(col(ShotRow.id)))
    own = [row for row in rows if row.owner_id or fold(row.owner_name) == fold(owner.name)]
    shots: list[Shot] = []
    for shot in (*_format_1_shots(transaction, ids), *_loaded(transaction, own)):
        if shot.recount and shot.change and not shot.taken_back:
            replaced = ids if shot.album == owner.id else [shot.album]
            shots = [s for s in shots if s.album not in replaced or s.change == shot.change]
        shots.append(shot)
    return shots


def shown_shots(transaction: Transaction) -> list[Shot]:
    """Every album's photos that are not put away, the oldest first."""
    rows = transaction.session.exec(select(ShotRow).where(ShotRow.shown).order_by(col(ShotRow.id)))
    return _loaded(transaction, rows.all())


def shown_shot(transaction: Transaction, key: str) -> Shot | None:
    rows = transaction.session.exec(select(ShotRow).where(ShotRow.shown, ShotRow.key == key))
    return next(iter(_loaded(transaction, rows.all())), None)


def save_shot(transaction: Transaction, shot: Shot, owner: Owner | None = None) -> None:
    """Store all but its pictures and its counts. `owner` is needed the first time."""
    row = transaction.session.exec(select(ShotRow).where(ShotRow.key == shot.key)).first()
    row = row or ShotRow(key=shot.key, at=shot.at, sorting=shot.sorting)
    if owner and not row.owner_id:
        row.owner_id, row.owner_name = (owner.id, "") if owner.id else (None, owner.name)
    row.shown, row.due, row.facts = shot.shown, shot.due, to_json(shot)
    row.fingerprint, row.scene = shot.photo.fingerprint, shot.photo.scene
    transaction.session.add(row)
    transaction.session.flush()


def save_parts(transaction: Transaction, shot: Shot) -> None:
    """Store the pictures that a reading has just made."""
    parts = {"preview": shot.photo.preview}
    for place, card in enumerate(shot.photo.cards):
        parts |= {f"{name}-{place}": getattr(card, name) for name in _CARD_PARTS}
    rows = [{"shot": shot.key, "name": name, "data": data} for name, data in parts.items() if data]
    if rows:  # In one statement: a game's moves wait for this transaction.
        transaction.session.exec(insert(ShotPartRow).prefix_with("OR REPLACE"), params=rows)


def part(transaction: Transaction, key: str, name: str) -> bytes | None:
    row = transaction.session.get(ShotPartRow, (key, name))
    return row.data if row else None


def drop_parts(transaction: Transaction, key: str, place: int) -> None:
    names = col(ShotPartRow.name).in_([f"{name}-{place}" for name in _CARD_PARTS])
    transaction.session.exec(delete(ShotPartRow).where(col(ShotPartRow.shot) == key, names))


def save_count(
    editor: Editor, key: str, place: int | None, card: int | None, unproven: Triple | None = None
) -> None:
    """That card of that photo is in the album or, with no place, the photo repeats no other."""
    family = json.dumps(unproven) if unproven else None
    change = editor.change_id()
    editor.session.add(
        CountRow(change_id=change, shot=key, place=place, card=card, unproven=family)
    )


def unproven_families(transaction: Transaction) -> list[tuple[int, Triple]]:
    """Cards of earlier scans, anyone's, whose family waits for a second card to agree."""
    old = transaction.session.exec(select(PhotoRow.unproven).join(ChangeRow).where(STANDS)).all()
    new = transaction.session.exec(select(CountRow).join(ChangeRow).where(STANDS)).all()
    found = [pair for text in old for pair in json.loads(text)]
    found += [(row.card, json.loads(row.unproven)) for row in new if row.unproven]
    return [(card, tuple(family)) for card, family in found]


def deny_family(transaction: Transaction, family: Triple) -> None:
    showing = col(CountRow.unproven) == json.dumps(family)
    transaction.session.exec(update(CountRow).where(showing).values(unproven=None))


def original(store: Store, key: str) -> Path:
    """Where the photo itself is while it may be read again. Write it inside a transaction."""
    return originals(store) / f"{key}{_SUFFIX}"


def originals(store: Store) -> Path:
    return store.path.with_name(_FOLDER)


def tidy(store: Store, transaction: Transaction) -> None:
    """Put away the photos that are too old or too many, and delete what is no longer needed."""
    shots, oldest = shown_shots(transaction), time.time() - DAYS_SHOWN * _DAY
    read = [shot for shot in shots if shot.status is not PhotoStatus.ARRIVED]
    recent = sorted((s for s in read if s.at > oldest), key=lambda shot: shot.may_hold_more)
    kept = {shot.key for shot in recent[-MOST_SHOWN:]}
    gone = {shot.key for shot in read} - kept
    transaction.session.exec(update(ShotRow).where(col(ShotRow.key).in_(gone)).values(shown=False))
    away = select(ShotRow.key).where(not_(ShotRow.shown))
    transaction.session.exec(delete(ShotPartRow).where(col(ShotPartRow.shot).in_(away)))
    counting = col(ShotRow.key).in_(select(CountRow.shot))
    transaction.session.exec(delete(ShotRow).where(not_(ShotRow.shown), ~counting))
    needed = {s.key for s in shots if s.key not in gone and (s.due or s.may_hold_more)}
    for path in originals(store).glob(f"*{_SUFFIX}"):
        if path.stem not in needed:
            with suppress(OSError):  # Windows, while it is being read
                path.unlink()


def _loaded(transaction: Transaction, rows: Iterable[ShotRow]) -> list[Shot]:
    scans = select(ChangeRow.id).where(STANDS, ChangeRow.kind == Kind.SCAN)
    standing = set(transaction.session.exec(scans))
    shots = {row.key: from_row(row, standing) for row in rows}
    counts = select(CountRow).join(ChangeRow).where(STANDS, col(CountRow.shot).in_(shots))
    for count in transaction.session.exec(counts):
        shot = shots[count.shot]
        if count.place is None or count.card is None:
            shot.apart = True
            continue
        shot.counts[count.place] = count.card
        if count.unproven:
            shot.unproven[count.place] = tuple(json.loads(count.unproven))
    return list(shots.values())


def _format_1_shots(transaction: Transaction, albums: list[int]) -> list[Shot]:
    """The photos that format 1 remembered, with a fingerprint and numbers, and no scene."""
    query = select(PhotoRow).join(ChangeRow).where(STANDS, col(PhotoRow.owner_id).in_(albums))
    photos: dict[Any, list[PhotoRow]] = defaultdict(list)
    rows = transaction.session.exec(query.order_by(col(PhotoRow.id))).all()
    recounts = [row.change_id for row in rows if row.recount]
    for row in rows:
        # A card that was settled later has a row of its own. A webcam frame has no fingerprint.
        era = sum(change <= row.change_id for change in recounts)
        photos[row.owner_id, era, row.fingerprint or row.id].append(row)
    return [_format_1_shot(rows) for rows in photos.values()]


def _format_1_shot(rows: list[PhotoRow]) -> Shot:
    first, numbers = rows[0], [number for row in rows for number in json.loads(row.cards)]
    cards = tuple(Sighting(Verdict.SURE, (), number) for number in numbers)
    photo = ScannedPhoto(first.name, PhotoStatus.READ, cards, fingerprint=first.fingerprint)
    shot = Shot(photo, f"photo-{first.id}", 0, first.owner_id, shown=False, recount=first.recount)
    return replace(shot, change=first.change_id, counts=dict(enumerate(numbers)))

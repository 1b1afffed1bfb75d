"""The photos of each album: under review, waiting to be read, or only remembered."""

import json
import time
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from sqlmodel import col, delete, insert, not_, select, update

from collection.cards.catalog import Triple
from collection.cards.change import Kind, Owner
from collection.cards.names import fold
from collection.cards.scan.shots import Shot
from collection.cards.scan.sightings import PhotoStatus, ScannedPhoto, Sighting, Verdict
from collection.store import shot_format
from collection.store.database import Store
from collection.store.editor import Editor
from collection.store.reader import Reader
from collection.store.tables.albums import STANDS, ChangeRow
from collection.store.tables.photos import CountRow, PhotoRow, ShotPartRow, ShotRow

MOST_SHOWN = 60
DAYS_SHOWN = 30
_DAY = 24 * 3600
_CARD_PARTS = ("picture", "close_up", "sample")
# Whole photos would make the data file slow to open, and a backup too heavy to send.
_FOLDER, _SUFFIX = "waiting-photos", ".photo"


def album_shots(reader: Reader, owner: Owner) -> list[Shot]:
    """The album's photos since its last scanned recount, the oldest first."""
    ids = reader.ids_of(owner)
    query = select(ShotRow).where(col(ShotRow.owner_id).in_(ids) | (ShotRow.owner_name != ""))
    rows = reader.session.exec(query.where(not_(ShotRow.sorting)).order_by(col(ShotRow.id)))
    own = [row for row in rows if row.owner_id or fold(row.owner_name) == fold(owner.name)]
    shots: list[Shot] = []
    for shot in (*_format_1_shots(reader, ids), *_loaded(reader, own)):
        if shot.recount and shot.change and not shot.taken_back:
            replaced = ids if shot.album == owner.id else [shot.album]
            shots = [s for s in shots if s.album not in replaced or s.change == shot.change]
        shots.append(shot)
    return shots


def shown_shots(reader: Reader) -> list[Shot]:
    """Every album's photos that are not put away, the oldest first."""
    rows = reader.session.exec(select(ShotRow).where(ShotRow.shown).order_by(col(ShotRow.id)))
    return _loaded(reader, rows.all())


def shown_shot(reader: Reader, key: str) -> Shot | None:
    rows = reader.session.exec(select(ShotRow).where(ShotRow.shown, ShotRow.key == key))
    return next(iter(_loaded(reader, rows.all())), None)


def save_shot(reader: Reader, shot: Shot, owner: Owner | None = None) -> None:
    """Store all but its pictures and its counts. `owner` is needed the first time."""
    row = reader.session.exec(select(ShotRow).where(ShotRow.key == shot.key)).first()
    row = row or ShotRow(key=shot.key, at=shot.at, sorting=shot.sorting)
    if owner and not row.owner_id:
        row.owner_id, row.owner_name = (owner.id, "") if owner.id else (None, owner.name)
    row.shown, row.due, row.facts = shot.shown, shot.due, shot_format.to_json(shot)
    row.fingerprint, row.scene = shot.photo.fingerprint, shot.photo.scene
    reader.session.add(row)
    reader.session.flush()


def save_parts(reader: Reader, shot: Shot) -> None:
    """Store the pictures that a reading has just made."""
    parts = {"preview": shot.photo.preview}
    for place, card in enumerate(shot.photo.cards):
        parts |= {f"{name}-{place}": getattr(card, name) for name in _CARD_PARTS}
    rows = [{"shot": shot.key, "name": name, "data": data} for name, data in parts.items() if data]
    if rows:  # In one statement: a game's moves wait for this transaction.
        reader.session.exec(insert(ShotPartRow).prefix_with("OR REPLACE"), params=rows)


def part(reader: Reader, key: str, name: str) -> bytes | None:
    row = reader.session.get(ShotPartRow, (key, name))
    return row.data if row else None


def drop_parts(reader: Reader, key: str, place: int) -> None:
    names = col(ShotPartRow.name).in_([f"{name}-{place}" for name in _CARD_PARTS])
    reader.session.exec(delete(ShotPartRow).where(col(ShotPartRow.shot) == key, names))


def save_count(
    editor: Editor, key: str, place: int | None, card: int | None, unproven: Triple | None = None
) -> None:
    """That card of that photo is in the album or, with no place, the photo repeats no other."""
    family = json.dumps(unproven) if unproven else None
    change = editor.change_id()
    editor.session.add(
        CountRow(change_id=change, shot=key, place=place, card=card, unproven=family)
    )


def unproven_families(reader: Reader) -> list[tuple[int, Triple]]:
    """Cards of earlier scans, anyone's, whose family waits for a second card to agree."""
    old = reader.session.exec(select(PhotoRow.unproven).join(ChangeRow).where(STANDS)).all()
    new = reader.session.exec(select(CountRow).join(ChangeRow).where(STANDS)).all()
    found = [pair for text in old for pair in json.loads(text)]
    found += [(row.card, json.loads(row.unproven)) for row in new if row.unproven]
    return [(card, tuple(family)) for card, family in found]


def deny_family(reader: Reader, family: Triple) -> None:
    showing = col(CountRow.unproven) == json.dumps(family)
    reader.session.exec(update(CountRow).where(showing).values(unproven=None))


def original(store: Store, key: str) -> Path:
    """Where the photo itself is while it may be read again. Write it inside a transaction."""
    return originals(store) / f"{key}{_SUFFIX}"


def originals(store: Store) -> Path:
    return store.path.with_name(_FOLDER)


def tidy(store: Store, reader: Reader) -> None:
    """Put away the photos that are too old or too many, and delete what is no longer needed."""
    shots, oldest = shown_shots(reader), time.time() - DAYS_SHOWN * _DAY
    read = [shot for shot in shots if shot.status is not PhotoStatus.ARRIVED]
    recent = sorted((s for s in read if s.at > oldest), key=lambda shot: shot.may_hold_more)
    kept = {shot.key for shot in recent[-MOST_SHOWN:]}
    gone = {shot.key for shot in read} - kept
    reader.session.exec(update(ShotRow).where(col(ShotRow.key).in_(gone)).values(shown=False))
    away = select(ShotRow.key).where(not_(ShotRow.shown))
    reader.session.exec(delete(ShotPartRow).where(col(ShotPartRow.shot).in_(away)))
    counting = col(ShotRow.key).in_(select(CountRow.shot))
    reader.session.exec(delete(ShotRow).where(not_(ShotRow.shown), ~counting))
    needed = {s.key for s in shots if s.key not in gone and (s.due or s.may_hold_more)}
    for path in originals(store).glob(f"*{_SUFFIX}"):
        if path.stem not in needed:
            with suppress(OSError):  # Windows, while it is being read
                path.unlink()


def _loaded(reader: Reader, rows: Iterable[ShotRow]) -> list[Shot]:
    scans = select(ChangeRow.id).where(STANDS, ChangeRow.kind == Kind.SCAN)
    standing = set(reader.session.exec(scans))
    shots = {row.key: shot_format.from_row(row, standing) for row in rows}
    counts = select(CountRow).join(ChangeRow).where(STANDS, col(CountRow.shot).in_(shots))
    for count in reader.session.exec(counts):
        shot = shots[count.shot]
        if count.place is None or count.card is None:
            shot.apart = True
            continue
        shot.counts[count.place] = count.card
        if count.unproven:
            shot.unproven[count.place] = tuple(json.loads(count.unproven))
    return list(shots.values())


def _format_1_shots(reader: Reader, albums: list[int]) -> list[Shot]:
    """The photos that format 1 remembered, with a fingerprint and numbers, and no scene."""
    query = select(PhotoRow).join(ChangeRow).where(STANDS, col(PhotoRow.owner_id).in_(albums))
    photos: dict[Any, list[PhotoRow]] = defaultdict(list)
    rows = reader.session.exec(query.order_by(col(PhotoRow.id))).all()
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

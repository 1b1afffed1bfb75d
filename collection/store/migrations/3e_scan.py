"""One id for each physical card of a photo, in place of links between photos.

The photos that format 1 remembered become ordinary photos, and waiting photos lose their metadata.
"""

import json
import secrets
import sqlite3
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from typing import Any

from collection.core.text import fold

_TABLES = """
CREATE TABLE photo (
    id INTEGER NOT NULL PRIMARY KEY,
    "key" VARCHAR NOT NULL UNIQUE,
    owner_id INTEGER NOT NULL REFERENCES owner (id),
    at INTEGER NOT NULL,
    status VARCHAR NOT NULL,
    sorting VARCHAR,
    recount INTEGER,
    shown BOOLEAN NOT NULL,
    due INTEGER NOT NULL,
    facts VARCHAR NOT NULL,
    fingerprint BLOB NOT NULL,
    scene BLOB NOT NULL
);
CREATE TABLE photo_part (
    photo VARCHAR NOT NULL REFERENCES photo ("key") ON DELETE CASCADE,
    name VARCHAR NOT NULL,
    data BLOB NOT NULL,
    PRIMARY KEY (photo, name)
);
CREATE TABLE photo_count (
    id INTEGER NOT NULL PRIMARY KEY,
    change_id INTEGER NOT NULL REFERENCES change (id) ON DELETE CASCADE,
    photo VARCHAR NOT NULL REFERENCES photo ("key") ON DELETE CASCADE,
    place INTEGER NOT NULL,
    card INTEGER NOT NULL,
    design VARCHAR,
    unproven VARCHAR
);
CREATE TABLE dropped_design (
    change_id INTEGER NOT NULL REFERENCES change (id) ON DELETE CASCADE,
    design VARCHAR NOT NULL,
    PRIMARY KEY (change_id, design)
);
CREATE INDEX ix_photo_owner_id ON photo (owner_id);
CREATE INDEX ix_photo_shown ON photo (shown);
CREATE INDEX ix_photo_count_change_id ON photo_count (change_id);
CREATE INDEX ix_photo_count_photo ON photo_count (photo)
"""
_PHOTO = "INSERT INTO photo VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
_COUNT = "INSERT INTO photo_count VALUES (NULL, ?, ?, ?, ?, NULL, ?)"
Row = dict[str, Any]


def upgrade(connection: sqlite3.Connection) -> None:
    remembered, shots = _rows(connection, "photo"), _rows(connection, "shot")
    connection.execute("DROP TABLE photo")
    for statement in _TABLES.split(";"):
        connection.execute(statement)
    _format_1_photos(connection, remembered)
    _format_2_photos(connection, shots)
    connection.execute("INSERT INTO photo_part SELECT shot, name, data FROM shot_part")
    connection.execute(
        "INSERT INTO photo_count SELECT NULL, change_id, shot, place, card, NULL, unproven"
        " FROM shot_count WHERE place IS NOT NULL ORDER BY id"
    )
    for table in ("shot_count", "shot_part", "shot"):
        connection.execute(f"DROP TABLE {table}")
    if file := connection.execute("PRAGMA database_list").fetchone()[2]:
        _make_private(Path(file).with_name("waiting-photos"))


def _rows(connection: sqlite3.Connection, table: str) -> list[Row]:
    cursor = connection.execute(f"SELECT * FROM {table} ORDER BY id")
    return [dict(zip((c[0] for c in cursor.description), row, strict=True)) for row in cursor]


def _format_1_photos(connection: sqlite3.Connection, rows: list[Row]) -> None:
    """Each row has a fingerprint and numbers. A card that was settled later has a row to itself."""
    photos: dict[object, list[Row]] = defaultdict(list)
    recounts = [row["change_id"] for row in rows if row["recount"]]
    for row in rows:
        era = sum(change <= row["change_id"] for change in recounts)
        # A webcam frame has no fingerprint.
        photos[row["owner_id"], era, row["fingerprint"] or row["id"]].append(row)
    for first, *later in photos.values():
        key, cards = secrets.token_hex(8), list[Row]()
        for row in (first, *later):
            unproven = {card: json.dumps(family) for card, family in json.loads(row["unproven"])}
            for card in json.loads(row["cards"]):
                count = row["change_id"], key, len(cards), card, unproven.get(card)
                connection.execute(_COUNT, count)
                cards.append({"verdict": "sure", "quad": [], "number": card})
        views = [{"seen": card, "card_id": secrets.token_hex(8)} for card in cards]
        facts = json.dumps({"name": first["name"], "views": views})
        recount = first["change_id"] if first["recount"] else None
        row_start = key, first["owner_id"], 0, "read", None, recount, False, 0
        connection.execute(_PHOTO, (*row_start, facts, first["fingerprint"], b""))


def _format_2_photos(connection: sqlite3.Connection, shots: list[Row]) -> None:
    doubles = "SELECT shot FROM shot_count JOIN change ON change.id = change_id"
    apart = {
        key for (key,) in connection.execute(f"{doubles} WHERE place IS NULL AND NOT reverted")
    }
    facts = {shot["key"]: json.loads(shot["facts"]) for shot in shots}
    ids = _card_ids(facts, apart)
    for shot in shots:
        key, old = shot["key"], facts[shot["key"]]
        status = "read" if key in apart else old["status"]
        linked = {link[1] for link in old["links"] if key not in apart}
        # Skipping the cards of a retake was the answer that they are the same ones.
        answered = status == "already_scanned" or any(e[0] in old["skipped"] for e in old["links"])
        new = {name: old[name] for name in ("name", "size", "error", "example", "mirrored")} | {
            "earlier": old["earlier"] if status == "already_scanned" else None,
            "same_as": sorted(linked) if answered else [],
            "choice": old["choice"],
            "views": [_view(old, place, ids[key, place]) for place in range(len(old["cards"]))],
        }
        owner = shot["owner_id"] or _album_named(connection, shot["owner_name"])
        sorting = "earlier" if shot["sorting"] else None
        recount = old["change"] if old["recount"] else None
        row = key, owner, shot["at"], status, sorting, recount, shot["shown"], shot["due"]
        # The scene began with two lines of text, before its JPEG.
        scene = shot["scene"].split(b"\n", 2)[-1]
        connection.execute(_PHOTO, (*row, json.dumps(new), shot["fingerprint"], scene))


def _view(old: Row, place: int, card_id: str) -> Row:
    card = old["cards"][place]
    view = {"seen": card, "card_id": card_id, "skipped": place in old["skipped"]}
    if lesson := old["read_late"].get(str(place)):
        view |= {"lesson": lesson, "first_seen": {"verdict": "unreadable", "quad": card["quad"]}}
    return view


def _card_ids(facts: dict[str, Row], apart: set[str]) -> dict[tuple[str, int], str]:
    """Give linked cards one id, unless their numbers differ or the user has told them apart."""
    cards = {(key, at): card for key, old in facts.items() for at, card in enumerate(old["cards"])}
    ids = {spot: secrets.token_hex(8) for spot in cards}
    for key, old in facts.items():
        for place, other, other_place, told in () if key in apart else old["links"]:
            if (there := (other, other_place)) not in cards:
                continue
            numbers = [
                card["number"] if card["verdict"] == "sure" else None
                for card in (cards[key, place], cards[there])
            ]
            lone = len(old["cards"]) == len(facts[other]["cards"]) == 1
            agree = (numbers[0] and numbers[0] == numbers[1]) or (None in numbers and not lone)
            if agree or told:
                merged = ids[key, place]
                ids |= {spot: ids[there] for spot in ids if ids[spot] == merged}
    return ids


def _album_named(connection: sqlite3.Connection, name: str) -> int | None:
    """Return the album's id. Format 2 did not make an album for a photo that added no card."""
    for number, known in connection.execute("SELECT id, name FROM owner WHERE name IS NOT NULL"):
        if fold(known) == fold(name):
            return int(number)
    return connection.execute("INSERT INTO owner (name) VALUES (?)", [name]).lastrowid


def _make_private(folder: Path) -> None:
    """Encode each waiting photo afresh, without its location, for its owner's eyes only."""
    if not (photos := list(folder.glob("*.photo"))):
        return
    import pillow_heif
    from PIL import Image, ImageOps

    pillow_heif.register_heif_opener()
    with suppress(OSError):  # A read-only disk
        folder.chmod(0o700)
        for path in photos:
            draft = path.with_name("draft.photo")
            try:
                with Image.open(path) as image:
                    upright = ImageOps.exif_transpose(image).convert("RGB")
                profile, upright.info = upright.info.get("icc_profile"), {}
                draft.touch(0o600)
                upright.save(draft, "JPEG", quality=95, icc_profile=profile)
                draft.replace(path)
            except Exception:  # Whatever a decoder raises: the photo's questions stay all the same.
                path.unlink()

"""A photo's facts as the JSON of its row. Its pictures and its counts have tables of their own."""

import json
from collections.abc import Container
from typing import Any

from collection.cards.scan import errors
from collection.cards.scan.shots import Choice, Link, Shot
from collection.cards.scan.sightings import (
    Doubt,
    Hindrance,
    PhotoStatus,
    ScannedPhoto,
    Sighting,
    Verdict,
)
from collection.store.tables.photos import ShotRow

_OF_A_CARD = ("verdict", "quad", "number", "family", "doubt", "hindrance", "whole", "colour")
_OF_A_PHOTO = ("name", "status", "size", "earlier", "example", "mirrored")
_OF_A_SHOT = ("recount", "change", "links", "skipped", "read_late", "scene_places", "choice")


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

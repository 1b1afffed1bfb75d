"""What a change did, in the form that is stored, and that can be applied in either direction."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field

from sqlmodel import Session, col, select

from collection.cards.catalog import Catalog
from collection.cards.catalog_format import shipped_catalog
from collection.store.tables.albums import ChangeRow, FactRow, HoldingRow, OwnerRow

Edit = tuple[str | None, str | None]  # before, after


@dataclass
class Effects:
    cards: list[tuple[int, int, int]] = field(default_factory=list)  # owner, card, copies gained
    facts: list[tuple[str, Edit]] = field(default_factory=list)
    owners: list[tuple[int, Edit]] = field(default_factory=list)
    reverted: list[tuple[int, bool]] = field(default_factory=list)  # change, and its new state

    def __bool__(self) -> bool:
        return bool(self.cards or self.facts or self.owners or self.reverted)

    @property
    def albums(self) -> set[int]:
        return {effect[0] for effect in self.cards} | {owner for owner, _ in self.owners}

    def extend(self, later: "Effects") -> None:
        self.cards += later.cards
        self.facts += later.facts
        self.owners += later.owners
        self.reverted += later.reverted

    def to_json(self) -> str:
        return json.dumps(vars(self), separators=(",", ":"))

    @classmethod
    def from_json(cls, text: str) -> "Effects":
        return cls(**json.loads(text))

    def inverse(self) -> "Effects":
        return Effects(
            [(owner, card, -gained) for owner, card, gained in reversed(self.cards)],
            [(key, (after, before)) for key, (before, after) in reversed(self.facts)],
            [(owner, (after, before)) for owner, (before, after) in reversed(self.owners)],
            [(change, not state) for change, state in reversed(self.reverted)],
        )

    def apply(self, session: Session) -> None:
        for owner, (_, name) in self.owners:
            session.get_one(OwnerRow, owner).name = name
        for change, state in self.reverted:
            session.get_one(ChangeRow, change).reverted = state
        theirs = col(HoldingRow.owner_id).in_({owner for owner, _, _ in self.cards})
        held = {(e.owner_id, e.card): e for e in session.exec(select(HoldingRow).where(theirs))}
        for owner, card, gained in self.cards:
            row = held.get((owner, card)) or HoldingRow(owner_id=owner, card=card, copies=0)
            held[owner, card] = row
            row.copies += gained
            session.add(row)
        for key, (_, value) in self.facts:
            if value is None:
                session.delete(session.get_one(FactRow, key))
            else:
                session.merge(FactRow(key=key, value=value))
            session.flush()


def facts_of(catalog: Catalog) -> dict[str, str]:
    families = {
        "family " + "-".join(map(str, cards)): colour or ""
        for cards, colour in catalog.confirmed.items()
    }
    names = {f"name {card}": name for card, name in catalog.names.items()}
    return families | names | {f"banner {card}": seen for card, seen in catalog.banners.items()}


def catalog_of(facts: Mapping[str, str | None]) -> Catalog:
    confirmed, names, banners = {}, {}, {}
    for key, value in facts.items():
        subject, _, cards = key.partition(" ")
        if value is not None and subject == "family":
            confirmed[tuple(map(int, cards.split("-")))] = value or None
        elif value is not None and subject == "banner":
            banners[int(cards)] = value
        elif value is not None:
            names[int(cards)] = value
    return Catalog(shipped_catalog().assumed, confirmed, names, banners)

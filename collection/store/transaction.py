"""Reading albums and the catalog inside one transaction, and recording a change to them."""

import json
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime

from sqlmodel import Session, col, delete, func, select, update

from collection.core.cards import Holdings
from collection.core.catalog import Catalog, shipped_catalog
from collection.core.changes import Kind, Outcome, Owner, OwnerRef, album_of, is_default_name
from collection.core.errors import FamillesError
from collection.core.language import _
from collection.core.text import clean_name, listed, printable, quoted
from collection.store.tables import (
    STANDS,
    AlbumChangeRow,
    ChangeRow,
    FactRow,
    HoldingRow,
    MarkRow,
    MergerRow,
    OwnerRow,
    PromiseRow,
    Stack,
)

Edit = tuple[str | None, str | None]  # before, after


@dataclass
class Effects:
    """What a change did, in enough detail to take it back."""

    cards: list[tuple[int, int, int]] = field(default_factory=list)  # owner, card, copies gained
    facts: list[tuple[str, Edit]] = field(default_factory=list)
    owners: list[tuple[int, Edit]] = field(default_factory=list)
    reverted: list[tuple[int, bool]] = field(default_factory=list)  # change, and its new state
    promises: list[tuple[int, bool]] = field(default_factory=list)  # promise, and if it now waits

    def __bool__(self) -> bool:
        return any(vars(self).values())

    @property
    def albums(self) -> set[int]:
        return {effect[0] for effect in self.cards} | {owner for owner, _ in self.owners}

    def extend(self, later: "Effects") -> None:
        self.cards += later.cards
        self.facts += later.facts
        self.owners += later.owners
        self.reverted += later.reverted
        self.promises += later.promises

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
            [(promise, not state) for promise, state in reversed(self.promises)],
        )

    def apply(self, session: Session) -> None:
        for owner, (_old, name) in self.owners:
            session.get_one(OwnerRow, owner).name = name
        for change, state in self.reverted:
            session.get_one(ChangeRow, change).reverted = state
        for promise, state in self.promises:
            session.get_one(PromiseRow, promise).waiting = state
        theirs = col(HoldingRow.owner_id).in_({owner for owner, _, _ in self.cards})
        held = {(e.owner_id, e.card): e for e in session.exec(select(HoldingRow).where(theirs))}
        for owner, card, gained in self.cards:
            row = held.get((owner, card)) or HoldingRow(owner_id=owner, card=card, copies=0)
            held[owner, card] = row
            row.copies += gained
            session.add(row)
        if facts := {key: value for key, (_old, value) in self.facts}:
            session.exec(delete(FactRow).where(col(FactRow.key).in_(facts)))
            session.add_all(FactRow(key=k, value=v) for k, v in facts.items() if v is not None)


def facts_of(catalog: Catalog) -> dict[str, str]:
    """Return the catalog as the keys and values of `FactRow`."""
    families = {
        "family " + "-".join(map(str, cards)): colour or ""
        for cards, colour in catalog.confirmed.items()
    }
    names = {f"name {card}": name for card, name in catalog.names.items()}
    return families | names | {f"banner {card}": seen for card, seen in catalog.banners.items()}


def catalog_of(facts: Mapping[str, str | None]) -> Catalog:
    """Return the catalog that these facts describe. A value of None is no fact."""
    confirmed, names, banners = {}, {}, {}
    for key, value in facts.items():
        subject, _space, cards = key.partition(" ")
        if value is not None and subject == "family":
            confirmed[tuple(map(int, cards.split("-")))] = value or None
        elif value is not None and subject == "banner":
            banners[int(cards)] = value
        elif value is not None:
            names[int(cards)] = value
    return Catalog(shipped_catalog().assumed, confirmed, names, banners)


class Stale(FamillesError):
    """The request comes from a page or a proposal that is out of date."""


class Transaction:
    """One consistent view of the albums and the catalog."""

    def __init__(self, session: Session) -> None:
        self.session = session

    def owners(self) -> list[Owner]:
        """Return every album, the default one first."""
        living = select(OwnerRow.id, OwnerRow.name, OwnerRow.avatar)
        living = living.where(col(OwnerRow.name).is_not(None))
        rows = self.session.exec(living.order_by(col(OwnerRow.id))).all()
        return [Owner(number, name or "", len(rows) > 1, avatar) for number, name, avatar in rows]

    def find_owner(self, whose: OwnerRef) -> Owner | None:
        owners = self.owners()
        found = [owner for owner in owners if owner.answers_to(whose)]
        if not found and isinstance(whose, str) and is_default_name(whose):
            found = [owner for owner in owners if is_default_name(owner.name)]
        return found[0] if found else None

    def owner(self, whose: OwnerRef) -> Owner:
        if owner := self.find_owner(whose):
            return owner
        if not isinstance(whose, str):
            raise Stale(
                _("This album has been deleted, or merged into another. Nothing was changed.")
            )
        message = _("There is no album named {name}. The albums are: {known}.")
        known = listed(album_of(other.name) for other in self.owners())
        raise FamillesError(message.format(name=quoted(whose), known=known))

    def owner_to_be(self, whose: OwnerRef) -> Owner:
        """Return that album or, for a new name, a placeholder whose id is 0."""
        if isinstance(whose, str):
            return self.find_owner(whose) or Owner(0, clean_name(whose))
        return self.owner(whose)

    def holdings(self, owner: Owner) -> Holdings:
        rows = self.session.exec(select(HoldingRow).where(HoldingRow.owner_id == owner.id))
        return Holdings({row.card: row.copies for row in rows})

    def all_holdings(self) -> dict[Owner, Holdings]:
        counts: dict[int, dict[int, int]] = defaultdict(dict)
        rows = select(HoldingRow.owner_id, HoldingRow.card, HoldingRow.copies)
        for owner, card, copies in self.session.exec(rows):
            counts[owner][card] = copies
        return {owner: Holdings(counts[owner.id]) for owner in self.owners()}

    def album_sizes(self) -> dict[Owner, int]:
        """Return how many different cards each album has."""
        held = select(HoldingRow.owner_id, func.count()).where(HoldingRow.copies > 0)
        sizes = dict(self.session.exec(held.group_by(col(HoldingRow.owner_id))).all())
        return {owner: sizes.get(owner.id, 0) for owner in self.owners()}

    def ids_of(self, owner: Owner) -> list[int]:
        """Return this album's id, then those of the albums that were merged into it."""
        merged = (number for number, into in self.owners_by_id().items() if into == owner)
        return list(dict.fromkeys([owner.id, *merged]))

    def owners_by_id(self) -> dict[int, Owner]:
        """Return the albums by id. A merged album's id leads to the album that took its cards."""
        owners = {owner.id: owner for owner in self.owners()}
        mergers = select(MergerRow.from_id, MergerRow.into_id).join(ChangeRow).where(STANDS)
        pairs = self.session.exec(mergers).all()
        while found := {a: owners[b] for a, b in pairs if b in owners and a not in owners}:
            owners |= found
        return owners

    def check_unchanged(self, owner: Owner, stamp: str | None) -> None:
        """Refuse a request that was made when this album's `Holdings.stamp` was another."""
        if stamp not in (None, self.holdings(owner).stamp):
            raise Stale(_("The album has changed meanwhile, so nothing was done. Look again."))

    def origin(self) -> str:
        return self.session.get_one(MarkRow, "origin").value

    def catalog(self) -> Catalog:
        return catalog_of({row.key: row.value for row in self.session.exec(select(FactRow))})


class Editor(Transaction):
    """A transaction whose edits become one change in the history."""

    def __init__(self, session: Session, kind: Kind, source: str) -> None:
        super().__init__(session)
        self.kind = kind
        self.stack: Stack | None = Stack.UNDO  # only `undo` and `redo` set another
        # A file's name may hold bytes that are not text, which SQLite would refuse.
        self._source = printable(source)
        self._effects = Effects()
        self._albums: set[int] = set()
        self._row: ChangeRow | None = None

    def owner_or_new(self, whose: OwnerRef) -> Owner:
        owner = self.owner_to_be(whose)
        return owner if owner.id else self.new_owner(owner.name)

    def new_owner(self, name: str) -> Owner:
        row = OwnerRow()
        self.session.add(row)
        self.session.flush()
        self.apply(Effects(owners=[(row.id, (None, name))]))
        return self.owner(row.id)

    def rename(self, owner: Owner, name: str | None) -> None:
        """Give the album another name or, with None, delete it."""
        if name != owner.name:
            self.apply(Effects(owners=[(owner.id, (owner.name, name))]))

    def merge(self, owner: Owner, into: Owner) -> Outcome:
        cards = self.set_holdings(owner, Holdings()).before
        self.rename(owner, None)
        self.session.add(MergerRow(change_id=self.change_id(), from_id=owner.id, into_id=into.id))
        return self.set_holdings(self.owner(into.id), self.holdings(into) + cards)

    def set_holdings(self, owner: Owner, after: Holdings) -> Outcome:
        """Make these the album's cards. Set the catalog first: the outcome's families use it."""
        before = self.holdings(owner)
        changed = sorted(card for card in {*before, *after} if before[card] != after[card])
        self.apply(Effects([(owner.id, card, after[card] - before[card]) for card in changed]))
        new = (owner.id, (None, owner.name)) in self._effects.owners
        change = self.change_id() if self._effects else None
        return Outcome(owner, before, after, self.catalog(), new, change)

    def set_catalog(self, catalog: Catalog) -> None:
        before, after = facts_of(self.catalog()), facts_of(catalog)
        steps = ((key, (before.get(key), after.get(key))) for key in sorted({*before, *after}))
        self.apply(Effects(facts=[(key, step) for key, step in steps if step[0] != step[1]]))

    def change_id(self) -> int:
        """Return the id for rows that belong to this change, which is then recorded in any case."""
        return self._history_row().id

    def touch(self, owner: Owner) -> None:
        """Put this change in that album's history, even if none of its cards changes."""
        self._albums.add(owner.id)

    def finish(self) -> bool:
        """Write the line of history if anything changed, and return whether it did."""
        if self._effects or self._row:
            row = self._history_row()
            row.kind, row.effects = self.kind, self._effects.to_json()
            if self.stack is Stack.UNDO:  # a new change ends redo
                redoable = col(ChangeRow.stack) == Stack.REDO
                self.session.exec(update(ChangeRow).where(redoable).values(stack=None))
            row.stack = self.stack
            albums = self._albums | self._effects.albums
            self.session.add_all(AlbumChangeRow(owner_id=each, change_id=row.id) for each in albums)
        return self._row is not None

    def apply(self, effects: Effects) -> None:
        effects.apply(self.session)
        self._effects.extend(effects)

    def _history_row(self) -> ChangeRow:
        if self._row is None:
            now = datetime.now(UTC).isoformat(timespec="seconds")
            self._row = ChangeRow(at=now, kind=self.kind, source=self._source, effects="{}")
            self.session.add(self._row)
            self.session.flush()
        return self._row

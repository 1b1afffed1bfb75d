"""Making one change: each edit is applied at once, and remembered so that it can be undone."""

from datetime import UTC, datetime

from sqlmodel import Session, col, delete, true

from collection.cards.catalog import Catalog
from collection.cards.change import Kind, Outcome, Owner, Whose
from collection.cards.holdings import Holdings
from collection.store.effects import Effects, facts_of
from collection.store.reader import Reader
from collection.store.tables.albums import AlbumChangeRow, ChangeRow, MergerRow, OwnerRow
from collection.wording.phrases import printable


class Editor(Reader):
    def __init__(self, session: Session, kind: Kind, source: str) -> None:
        super().__init__(session)
        self.kind = kind
        # A file's name may hold bytes that are not text, which SQLite would refuse.
        self._source = printable(source)
        self._effects = Effects()
        self._albums: set[int] = set()
        self._row: ChangeRow | None = None

    def owner_or_new(self, whose: Whose) -> Owner:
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
        """The id for rows that belong to this change. Asking for it makes the change count."""
        return self._history_row().id

    def touch(self, owner: Owner) -> None:
        """Put this change in that album's history, even if none of its cards changes."""
        self._albums.add(owner.id)

    def finish(self) -> bool:
        """Write the line of history, if there is a change. Says whether there is."""
        if self._effects or self._row:
            row = self._history_row()
            row.effects = self._effects.to_json()
            albums = self._albums | self._effects.albums
            self.session.add_all(AlbumChangeRow(owner_id=each, change_id=row.id) for each in albums)
        return self._row is not None

    def apply(self, effects: Effects) -> None:
        effects.apply(self.session)
        self._effects.extend(effects)

    def _history_row(self) -> ChangeRow:
        if self._row is None:
            # A new change ends redo.
            self.session.exec(delete(ChangeRow).where(col(ChangeRow.undone) == true()))
            now = datetime.now(UTC).isoformat(timespec="seconds")
            self._row = ChangeRow(at=now, kind=self.kind, source=self._source, effects="")
            self.session.add(self._row)
            self.session.flush()
        return self._row

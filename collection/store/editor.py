"""Making one change: each edit is applied at once, and remembered so that it can be undone."""

from datetime import UTC, datetime

from sqlmodel import Session, col, delete, true

from collection.cards.catalog import Catalog
from collection.cards.change import Kind, Outcome, Owner, Whose
from collection.cards.holdings import Holdings
from collection.cards.names import clean_name
from collection.store.effects import Effects, facts_of
from collection.store.reader import Reader
from collection.store.tables.albums import ChangeRow, OwnerRow
from collection.wording.errors.refusal import Refusal
from collection.wording.language import _
from collection.wording.phrases import printable, quoted


class Editor(Reader):
    def __init__(self, session: Session, kind: Kind, source: str) -> None:
        super().__init__(session)
        self._kind = kind
        # A file's name may hold bytes that are not text, which SQLite would refuse.
        self._source = printable(source)
        self._effects = Effects()
        self._row: ChangeRow | None = None

    def owner_or_new(self, whose: Whose) -> Owner:
        owner = self.owner_to_be(whose)
        if owner.id:
            return owner
        row = OwnerRow()
        self.session.add(row)
        self.session.flush()
        self._apply(Effects(owners=[(row.id, (None, owner.name))]))
        return Owner(row.id, owner.name)

    def rename(self, owner: Owner, new_name: str) -> Owner:
        name = clean_name(new_name)
        if (namesake := self.find_owner(name)) and namesake != owner:
            message = _("There is already a collection named {name}. Choose another name.")
            raise Refusal(message.format(name=quoted(namesake.name)))
        if name != owner.name:
            self._apply(Effects(owners=[(owner.id, (owner.name, name))]))
        return Owner(owner.id, name)

    def set_holdings(self, owner: Owner, after: Holdings) -> Outcome:
        """Where the catalog changes too, set it first: the outcome's families come from it."""
        before = self.holdings(owner)
        changed = sorted(card for card in {*before, *after} if before[card] != after[card])
        self._apply(Effects([(owner.id, card, after[card] - before[card]) for card in changed]))
        new = (owner.id, (None, owner.name)) in self._effects.owners
        change = self.change_id() if self._effects else None
        return Outcome(owner, before, after, self.catalog(), new, change)

    def set_catalog(self, catalog: Catalog) -> None:
        before, after = facts_of(self.catalog()), facts_of(catalog)
        steps = ((key, (before.get(key), after.get(key))) for key in sorted({*before, *after}))
        self._apply(Effects(facts=[(key, step) for key, step in steps if step[0] != step[1]]))

    def change_id(self) -> int:
        """For rows that live and die with this change. Asking for it makes the change count."""
        return self._history_row().id

    def finish(self) -> None:
        if self._effects or self._row:
            self._history_row().effects = self._effects.to_json()

    def _apply(self, effects: Effects) -> None:
        effects.apply(self.session)
        self._effects.extend(effects)

    def _history_row(self) -> ChangeRow:
        if self._row is None:
            # A new change ends redo.
            self.session.exec(delete(ChangeRow).where(col(ChangeRow.undone) == true()))
            now = datetime.now(UTC).isoformat(timespec="seconds")
            self._row = ChangeRow(at=now, kind=self._kind, source=self._source, effects="")
            self.session.add(self._row)
            self.session.flush()
        return self._row

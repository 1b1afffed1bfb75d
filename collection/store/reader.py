"""Reading owners, their cards and the catalog, inside one transaction."""

from collections import defaultdict

from sqlmodel import Session, col, func, select

from collection.cards.catalog import Catalog
from collection.cards.change import Owner, Whose, is_default_name
from collection.cards.holdings import Holdings
from collection.cards.names import clean_name
from collection.store.effects import catalog_of
from collection.store.tables.albums import (
    STANDS,
    ChangeRow,
    FactRow,
    HoldingRow,
    MergerRow,
    OwnerRow,
)
from collection.store.tables.file import MarkRow
from collection.wording.errors.refusal import Refusal
from collection.wording.language import _
from collection.wording.phrases import album_of, listed, quoted


class Stale(Refusal):
    """The request comes from a page or a proposal that is out of date."""


class Reader:
    def __init__(self, session: Session) -> None:
        self.session = session

    def owners(self) -> list[Owner]:
        """Every album, the default one first."""
        living = select(OwnerRow.id, OwnerRow.name).where(col(OwnerRow.name).is_not(None))
        rows = self.session.exec(living.order_by(col(OwnerRow.id))).all()
        return [Owner(number, name or "", named=len(rows) > 1) for number, name in rows]

    def find_owner(self, whose: Whose) -> Owner | None:
        owners = self.owners()
        found = [owner for owner in owners if owner.answers_to(whose)]
        if not found and isinstance(whose, str) and is_default_name(whose):
            found = [owner for owner in owners if is_default_name(owner.name)]
        return found[0] if found else None

    def owner(self, whose: Whose) -> Owner:
        if owner := self.find_owner(whose):
            return owner
        if not isinstance(whose, str):
            raise Stale(
                _("This album has been deleted, or merged into another. Nothing was changed.")
            )
        message = _("There is no collection named {name}. Known collections: {known}.")
        known = listed(album_of(other.name) for other in self.owners())
        raise Refusal(message.format(name=quoted(whose), known=known))

    def owner_to_be(self, whose: Whose) -> Owner:
        """That owner or, for a new name, the one that a change would make, whose id is 0."""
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
        """How many different cards each album has."""
        held = select(HoldingRow.owner_id, func.count()).where(HoldingRow.copies > 0)
        sizes = dict(self.session.exec(held.group_by(col(HoldingRow.owner_id))).all())
        return {owner: sizes.get(owner.id, 0) for owner in self.owners()}

    def ids_of(self, owner: Owner) -> list[int]:
        """This album's id, and those of the albums that were merged into it."""
        mergers = self.session.exec(select(MergerRow).join(ChangeRow).where(STANDS)).all()
        ids = [owner.id]
        for into in ids:
            ids += [m.from_id for m in mergers if m.into_id == into and m.from_id not in ids]
        return ids

    def check_unchanged(self, owner: Owner, stamp: str | None) -> None:
        """Refuse a request that was made when this album's `Holdings.stamp` was another."""
        if stamp not in (None, self.holdings(owner).stamp):
            raise Stale(_("The album has changed meanwhile, so nothing was done. Look again."))

    def origin(self) -> str:
        return self.session.get_one(MarkRow, "origin").value

    def catalog(self) -> Catalog:
        return catalog_of({row.key: row.value for row in self.session.exec(select(FactRow))})

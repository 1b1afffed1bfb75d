"""Reading owners, their cards and the catalog, inside one transaction."""

from sqlmodel import Session, col, select

from collection.cards.catalog import Catalog
from collection.cards.change import Owner, Whose
from collection.cards.holdings import Holdings
from collection.cards.names import clean_name
from collection.store.effects import catalog_of
from collection.store.tables.albums import FactRow, HoldingRow, OwnerRow
from collection.wording.errors.refusal import Refusal
from collection.wording.language import _
from collection.wording.phrases import listed, quoted


class UnknownOwner(Refusal):
    pass


class Reader:
    def __init__(self, session: Session) -> None:
        self.session = session

    def owners(self) -> list[Owner]:
        """The default owner comes first."""
        living = select(OwnerRow.id, OwnerRow.name).where(col(OwnerRow.name).is_not(None))
        rows = self.session.exec(living.order_by(col(OwnerRow.id))).all()
        return [Owner(number, name or "", named=len(rows) > 1) for number, name in rows]

    def find_owner(self, whose: Whose) -> Owner | None:
        return next((owner for owner in self.owners() if owner.answers_to(whose)), None)

    def owner(self, whose: Whose) -> Owner:
        owner = self.find_owner(whose)
        if owner is None:
            message = _("There is no collection named {name}. Known collections: {known}.")
            known = listed(other.name for other in self.owners())
            raise UnknownOwner(message.format(name=quoted(str(whose)), known=known))
        return owner

    def owner_to_be(self, whose: Whose) -> Owner:
        """That owner or, for a new name, the one that a change would make, whose id is 0."""
        if isinstance(whose, str):
            return self.find_owner(whose) or Owner(0, clean_name(whose))
        return self.owner(whose)

    def holdings(self, owner: Owner) -> Holdings:
        rows = self.session.exec(select(HoldingRow).where(HoldingRow.owner_id == owner.id))
        return Holdings({row.card: row.copies for row in rows})

    def catalog(self) -> Catalog:
        return catalog_of({row.key: row.value for row in self.session.exec(select(FactRow))})

"""Reading owners, their cards and the catalog, inside one transaction."""

from sqlmodel import Session, col, select

from collection.cards.catalog import Catalog
from collection.cards.change import Owner
from collection.cards.holdings import Holdings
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
        rows = self.session.exec(select(OwnerRow).order_by(col(OwnerRow.id)))
        return [Owner(row.id, row.name) for row in rows if row.name is not None]

    def find_owner(self, name: str | None) -> Owner | None:
        """None stands for the default owner."""
        return next((o for o in self.owners() if name is None or o.is_named(name)), None)

    def owner(self, name: str | None) -> Owner:
        owner = self.find_owner(name)
        if owner is None:
            message = _("There is no collection named {name}. Known collections: {known}.")
            known = listed(other.name for other in self.owners())
            raise UnknownOwner(message.format(name=quoted(name or ""), known=known))
        return owner

    def several_owners(self) -> bool:
        return len(self.owners()) > 1

    def holdings(self, owner: Owner) -> Holdings:
        rows = self.session.exec(select(HoldingRow).where(HoldingRow.owner_id == owner.id))
        return Holdings({row.card: row.copies for row in rows})

    def catalog(self) -> Catalog:
        return catalog_of({row.key: row.value for row in self.session.exec(select(FactRow))})

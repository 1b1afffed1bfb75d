"""Looking at an album, and changing its cards."""

from dataclasses import dataclass
from typing import Any

from collection.cards.catalog import Catalog, Family, complete_families, one_short
from collection.cards.change import Kind, Outcome, Owner, Whose
from collection.cards.holdings import Holdings
from collection.store.database import Store
from collection.store.reader import Reader


@dataclass(frozen=True)
class Album:
    owner: Owner
    holdings: Holdings
    catalog: Catalog

    @property
    def complete(self) -> list[Family]:
        return complete_families(self.catalog, self.holdings)

    @property
    def one_short(self) -> list[tuple[Family, int]]:
        return one_short(self.catalog, self.holdings)

    def to_json(self) -> dict[str, Any]:
        return {
            "cards": [{"number": card, "count": count} for card, count in self.holdings.items()],
            "distinct": len(self.holdings),
            "total": self.holdings.total,
            "complete_families": [list(family.cards) for family in self.complete],
            "one_short": [
                {"family": list(family.cards), "missing": card} for family, card in self.one_short
            ],
        }


def open_album(store: Store, owner: Whose) -> Album:
    with store.reading() as reader:
        return _album(reader, owner)


def all_albums(store: Store) -> list[Album]:
    with store.reading() as reader:
        catalog = reader.catalog()
        return [Album(owner, cards, catalog) for owner, cards in reader.all_holdings().items()]


def album_sizes(store: Store) -> dict[Owner, int]:
    """Every album, with how many different cards it has. Quick, however many there are."""
    with store.reading() as reader:
        return reader.album_sizes()


def _album(reader: Reader, name: Whose) -> Album:
    owner = reader.owner(name)
    return Album(owner, reader.holdings(owner), reader.catalog())


def add_cards(store: Store, owner: Whose, cards: Holdings) -> Outcome:
    with store.changing(Kind.ADD) as editor:
        whose = editor.owner_or_new(owner)
        return editor.set_holdings(whose, editor.holdings(whose) + cards)


def remove_cards(store: Store, owner: Whose, cards: Holdings) -> Outcome:
    with store.changing(Kind.REMOVE) as editor:
        whose = editor.owner(owner)
        return editor.set_holdings(whose, editor.holdings(whose) - cards)


def set_copies(store: Store, owner: Whose, card: int, copies: int) -> Outcome:
    with store.changing(Kind.SET) as editor:
        whose = editor.owner_or_new(owner)
        return editor.set_holdings(whose, Holdings({**editor.holdings(whose), card: copies}))


def recount(store: Store, owner: Whose, cards: Holdings, stamp: str | None = None) -> Outcome:
    """Make these all the album's cards, unless it has changed since it had that stamp."""
    with store.changing(Kind.RECOUNT) as editor:
        whose = editor.owner_or_new(owner)
        editor.check_unchanged(whose, stamp)
        return editor.set_holdings(whose, cards)

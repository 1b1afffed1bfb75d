"""Asking what is printed under a card's number, one card after another."""

from collections.abc import Collection
from dataclasses import dataclass

from collection.actions.album.cards import Album
from collection.actions.album.catalog import Revision, revise
from collection.cards.catalog import Catalog, triple
from collection.cards.change import Change, Outcome, Owner, Whose
from collection.cards.check import OverturnsAssumption, cards_to_check
from collection.cards.colours import find_colour
from collection.store import history
from collection.store.database import Store


@dataclass(frozen=True)
class Check:
    album: Album
    cards: list[int]  # still to ask about, the next one first
    holder: Owner | None  # who has that one, if this album does not
    last_answer: Change | None

    @property
    def settled_by_a_run(self) -> bool:
        """Whether a real card has borne out the assumption, so that no question is needed."""
        return self.album.catalog.assumption_stands and not self.album.catalog.unchecked


def is_due(outcome: Outcome) -> bool:
    """Whether these are an album's first cards, and nothing is known of the families yet."""
    return outcome.catalog.unchecked and bool(outcome.after) and not outcome.before


def next_check(store: Store, whose: Whose, skipped: Collection[int] = ()) -> Check:
    with store.reading() as reader:
        owner, catalog, albums = reader.owner(whose), reader.catalog(), reader.all_holdings()
        last = history.last_catalog_change(reader)
    own = albums.pop(owner)
    cards = [
        card for card in cards_to_check(catalog, [own, *albums.values()]) if card not in skipped
    ]
    elsewhere = [
        other for other, held in albums.items() if cards and cards[0] in held.keys() - own.keys()
    ]
    answered = last if last and len(last.catalog[1].confirmed) == 1 and not last.source else None
    return Check(Album(owner, own, catalog), cards, next(iter(elsewhere), None), answered)


def answer_check(
    store: Store,
    card: int,
    others: Collection[int],
    colour: str | None = None,
    *,
    name: str | None = None,
    sure: bool = False,
) -> Revision:
    """Confirm that card's family, and give it its name if there is one, as one change.

    Until the user is `sure`, an answer that goes against what is known or assumed is raised.
    """
    family, real = (
        triple([card, *(c for c in others if c != card)]),
        find_colour(colour) if colour else None,
    )

    def edit(catalog: Catalog) -> Catalog:
        checked = catalog.confirm(family, real, replacing=sure)
        if catalog.assumption_stands and not checked.assumption_stands and not sure:
            raise OverturnsAssumption(card, family, next(f for f in catalog.assumed if card in f))
        return checked if name is None else checked.named(card, name)

    return revise(store, edit)

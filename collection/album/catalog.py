"""Confirming families, naming cards, and checking the families against the real cards."""

import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from collection.album.albums import Album
from collection.album.check import OverturnsAssumption, cards_to_check
from collection.album.pictures import forget_set
from collection.core.catalog import Catalog, shipped_catalog, triple
from collection.core.changes import Change, Kind, Owner, OwnerRef
from collection.core.colours import find_colour
from collection.core.files import MAX_JSON_MEGABYTES, json_bytes, parse_json, read_file
from collection.store import history
from collection.store.database import Store
from collection.store.tables import MarkRow

_OFFERED = "check offered"
_JSON_START = re.compile(rb'[^\w]*\{[\s\0]*"')  # in any encoding


class Revision(NamedTuple):
    before: Catalog
    after: Catalog
    change: int | None  # None where nothing changed


def read_catalog(store: Store) -> Catalog:
    with store.reading() as transaction:
        return transaction.catalog()


def confirm_family(
    store: Store, cards: Iterable[int], colour: str | None = None, *, replacing: bool = False
) -> Revision:
    """Confirm it. Raises `FamilyOverlaps` until the user agrees to `replacing` older families."""
    real = None if colour is None else find_colour(colour)
    return _revise(store, lambda catalog: catalog.confirm(cards, real, replacing=replacing))


def name_card(store: Store, card: int, name: str) -> Revision:
    return _revise(store, lambda catalog: catalog.named(card, name))


def reset_catalog(store: Store) -> Revision:
    """Forget the families, the names, the banners, and what the scanner has learnt of the set."""
    with store.changing(Kind.CATALOG) as editor:
        before, after = editor.catalog(), shipped_catalog()
        changed = forget_set(editor) or after != before
        editor.set_catalog(after)
        return Revision(before, after, editor.change_id() if changed else None)


def catalog_file(store: Store) -> bytes:
    from collection.album.catalog_file import catalog_to_json

    return json_bytes(catalog_to_json(read_catalog(store)))


def read_catalog_file(path: Path, columns: str | None = None, sheet: str | None = None) -> Catalog:
    """Read a catalog's JSON, or a checklist: a table of numbers, names, families and colours."""
    # Their validators and table readers are slow to load, and most commands need neither.
    from collection.album.catalog_file import catalog_from_json
    from collection.album.checklist import read_checklist

    data = read_file(path, MAX_JSON_MEGABYTES)
    if path.suffix.lower() == ".json" or _JSON_START.match(data):
        return catalog_from_json(parse_json(data, str(path)))
    return read_checklist(data, path.name, columns, sheet=sheet)


def merge_catalog(
    store: Store, given: Catalog, source: str, *, replacing: bool = False
) -> Revision:
    """Add what another catalog confirms and names to what is known here."""

    def merge(catalog: Catalog) -> Catalog:
        for cards, colour in given.confirmed.items():
            catalog = catalog.confirm(cards, colour, replacing=replacing)
        return replace(catalog, names={**catalog.names, **given.names})

    return _revise(store, merge, source)


def _revise(store: Store, edit: Callable[[Catalog], Catalog], source: str = "") -> Revision:
    with store.changing(Kind.CATALOG, source) as editor:
        before = editor.catalog()
        after = edit(before)
        editor.set_catalog(after)
        return Revision(before, after, editor.change_id() if after != before else None)


@dataclass(frozen=True)
class Check:
    album: Album
    cards: list[int]  # still to ask about, the next one first
    holder: Owner | None  # who has that one, if this album does not
    last_answer: Change | None

    @property
    def settled_by_a_run(self) -> bool:
        """True once real cards have borne out the assumption, so that no question is needed."""
        return self.album.catalog.assumption_stands and not self.album.catalog.unchecked


def first_offer(store: Store, whose: OwnerRef) -> Check | None:
    """Return the check if it is needed and was never offered, and remember that it now has been."""
    check = next_check(store, whose)
    if not (check.cards and check.album.catalog.unchecked):
        return None
    with store.writing() as transaction:
        if transaction.session.get(MarkRow, _OFFERED):
            return None
        transaction.session.add(MarkRow(key=_OFFERED, value=""))
    return check


def next_check(store: Store, whose: OwnerRef, skipped: Collection[int] = ()) -> Check:
    with store.reading() as transaction:
        owner = transaction.owner(whose)
        catalog, albums = transaction.catalog(), transaction.all_holdings()
        last = history.last_catalog_change(transaction)
    own = albums.pop(owner)
    wanted = cards_to_check(catalog, [own, *albums.values()])
    cards = [card for card in wanted if card not in skipped]
    holder = None
    if cards and cards[0] not in own:
        holder = next(other for other, held in albums.items() if cards[0] in held)
    answered = last if last and len(last.catalog[1].confirmed) == 1 and not last.source else None
    return Check(Album(owner, own, catalog), cards, holder, answered)


def answer_check(
    store: Store,
    card: int,
    others: Collection[int],
    colour: str | None = None,
    *,
    sure: bool = False,
) -> Revision:
    """Confirm that card's family.

    Until the user is `sure`, an answer that goes against what is known or assumed is raised.
    """
    family = triple([card, *(other for other in others if other != card)])
    real = find_colour(colour) if colour else None

    def edit(catalog: Catalog) -> Catalog:
        checked = catalog.confirm(family, real, replacing=sure)
        if catalog.assumption_stands and not checked.assumption_stands and not sure:
            raise OverturnsAssumption(card, family, next(f for f in catalog.assumed if card in f))
        return checked

    return _revise(store, edit)

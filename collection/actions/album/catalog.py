"""Confirming families and naming cards. Each change returns the catalog before and after."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from collection.cards.catalog import Catalog
from collection.cards.catalog_format import catalog_from_json, catalog_to_json, shipped_catalog
from collection.cards.change import Kind
from collection.cards.colours import find_colour
from collection.files.json_files import json_bytes, read_json
from collection.store.database import Store
from collection.store.photos import forget_set


class Revision(NamedTuple):
    before: Catalog
    after: Catalog
    change: int | None  # None where nothing changed


def read_catalog(store: Store) -> Catalog:
    with store.reading() as reader:
        return reader.catalog()


def confirm_family(
    store: Store, cards: Iterable[int], colour: str | None = None, *, replacing: bool = False
) -> Revision:
    """Confirm it. Raises `FamilyOverlaps` until the user agrees to `replacing` older families."""
    real = None if colour is None else find_colour(colour)
    return revise(store, lambda catalog: catalog.confirm(cards, real, replacing=replacing))


def name_card(store: Store, card: int, name: str) -> Revision:
    return revise(store, lambda catalog: catalog.named(card, name))


def reset_catalog(store: Store) -> Revision:
    """Forget the families, the names, the banners, and what the scanner has learnt of the set."""
    with store.changing(Kind.CATALOG) as editor:
        before, knew_the_set = editor.catalog(), forget_set(editor)
        editor.set_catalog(after := shipped_catalog())
        return Revision(
            before, after, editor.change_id() if knew_the_set or after != before else None
        )


def catalog_file(store: Store) -> bytes:
    return json_bytes(catalog_to_json(read_catalog(store)))


def import_catalog(store: Store, path: Path, *, replacing: bool = False) -> Revision:
    """Add what the file confirms and names to what is known here."""
    given = catalog_from_json(read_json(path))

    def merge(catalog: Catalog) -> Catalog:
        for cards, colour in given.confirmed.items():
            catalog = catalog.confirm(cards, colour, replacing=replacing)
        return replace(catalog, names={**catalog.names, **given.names})

    return revise(store, merge, path.name)


def revise(store: Store, edit: Callable[[Catalog], Catalog], source: str = "") -> Revision:
    with store.changing(Kind.CATALOG, source) as editor:
        before = editor.catalog()
        after = edit(before)
        editor.set_catalog(after)
        return Revision(before, after, editor.change_id() if after != before else None)

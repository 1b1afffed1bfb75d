"""Reading the history of changes."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from sqlmodel import col, select

from collection.core.catalog import Catalog
from collection.core.changes import Change, Kind, Owner
from collection.store.tables import STANDS, AlbumChangeRow, ChangeRow, PromiseRow, Stack
from collection.store.transaction import Effects, Transaction, catalog_of

_SQLITE_IDS = range(1, 2**63)
_NEWEST_FIRST = col(ChangeRow.id).desc()
_IS_REVERSAL = col(ChangeRow.kind).in_([Kind.REVERT, Kind.REDO])


def changes(transaction: Transaction, owner: Owner | None, limit: int | None) -> list[Change]:
    """Return everyone's changes or one album's, newest first."""
    return list(_find(transaction, [_in_album(owner.id)] if owner else [], limit))


def change_numbered(transaction: Transaction, number: int) -> Change | None:
    return _latest(transaction, ChangeRow.id == number) if number in _SQLITE_IDS else None


def effects_of(transaction: Transaction, change: Change) -> Effects:
    return Effects.from_json(transaction.session.get_one(ChangeRow, change.number).effects)


def catalogs_of(effects: Effects) -> tuple[Catalog, Catalog]:
    """Return the part of the catalog that these effects touch, before and after them."""
    before = catalog_of({key: edit[0] for key, edit in reversed(effects.facts)})
    return before, catalog_of({key: edit[1] for key, edit in effects.facts})


def next_on_stack(transaction: Transaction, stack: Stack) -> Change | None:
    """Return the change that the terminal's `undo` or `redo` would revert next."""
    return _latest(transaction, ChangeRow.stack == stack)


def set_stack(transaction: Transaction, number: int, stack: Stack | None) -> None:
    """Offer that change to `undo` or to `redo` or, with None, to neither."""
    transaction.session.get_one(ChangeRow, number).stack = stack


def last_in_album(transaction: Transaction, owner: Owner) -> Change | None:
    """Return the album's latest change that stands and is not itself a revert."""
    return _latest(transaction, _in_album(owner.id), STANDS, ~_IS_REVERSAL)


def last_catalog_change(transaction: Transaction) -> Change | None:
    return _latest(transaction, STANDS, ChangeRow.kind == Kind.CATALOG)


def last_revert_in_album(transaction: Transaction, owner: Owner) -> Change | None:
    """Return the album's latest revert that stands, unless an ordinary change has come since."""
    newer = _latest(transaction, _in_album(owner.id), ~_IS_REVERSAL)
    since = col(ChangeRow.id) > (newer.number if newer else 0)
    wanted = [_in_album(owner.id), STANDS, ChangeRow.kind == Kind.REVERT, since]
    return next((each for each in _find(transaction, wanted, None) if not each.undone), None)


def standing_after(transaction: Transaction, change: Change) -> Iterator[tuple[int, Effects]]:
    """Yield the number and the effects of each later change that stands, newest first.

    A revert or a redo of one of these later changes is left out: it has no net effect of its own.
    """
    later = select(ChangeRow).where(STANDS, col(ChangeRow.id) > change.number)
    for row in transaction.session.exec(later.order_by(_NEWEST_FIRST)).all():
        effects = Effects.from_json(row.effects)
        about_later = effects.reverted and min(effects.reverted)[0] > change.number
        if not about_later and not _is_overtaken(transaction, effects):
            yield row.id, effects


def _is_overtaken(transaction: Transaction, effects: Effects) -> bool:
    """Return whether what a revert did has since been reversed through another change."""
    states = dict(effects.reverted).items()
    return any(transaction.session.get_one(ChangeRow, n).reverted != state for n, state in states)


def _in_album(album_id: int) -> Any:
    links = select(AlbumChangeRow.change_id).where(AlbumChangeRow.owner_id == album_id)
    return col(ChangeRow.id).in_(links)


def _latest(transaction: Transaction, *conditions: Any) -> Change | None:
    return next(_find(transaction, list(conditions), 1), None)


def _find(transaction: Transaction, conditions: list[Any], limit: int | None) -> Iterator[Change]:
    query = select(ChangeRow).where(*conditions).order_by(_NEWEST_FIRST).limit(limit)
    rows, owners = transaction.session.exec(query).all(), _Owners(transaction)
    return (_change(transaction, row, owners) for row in rows)


class _Owners(dict[int, Owner]):
    """The albums by id. One that is gone has the last name that it had."""

    def __init__(self, transaction: Transaction) -> None:
        super().__init__({owner.id: owner for owner in transaction.owners()})
        self._session = transaction.session

    def __missing__(self, number: int) -> Owner:
        own = select(ChangeRow.effects).where(_in_album(number)).order_by(_NEWEST_FIRST)
        edits = (
            edit
            for text in self._session.exec(own).all()
            for edit in Effects.from_json(text).owners
        )
        name = next(new or old for owner, (old, new) in edits if owner == number)
        return self.setdefault(number, Owner(number, name or ""))


def _albums(transaction: Transaction, row: ChangeRow) -> set[int]:
    links = select(AlbumChangeRow.owner_id).where(AlbumChangeRow.change_id == row.id)
    return set(transaction.session.exec(links))


def _change(transaction: Transaction, row: ChangeRow, owners: _Owners) -> Change:
    session, effects, kind = transaction.session, Effects.from_json(row.effects), Kind(row.kind)
    cards: dict[Owner, Counter[int]] = defaultdict(Counter)
    for owner, card, gained in effects.cards:
        cards[owners[owner]][card] += gained
    first = session.get_one(ChangeRow, min(effects.reverted)[0]) if kind.is_reversal else None
    return Change(
        number=row.id,
        at=datetime.fromisoformat(row.at),
        kind=kind,
        source=row.source,
        owners=[owners[album] for album in sorted(effects.albums or _albums(transaction, row))],
        cards=dict(cards),
        renamed={owners[owner]: (old, new) for owner, (old, new) in effects.owners},
        catalog=catalogs_of(effects),
        promises=[(session.get_one(PromiseRow, n).label, waits) for n, waits in effects.promises],
        undone=row.reverted or _is_overtaken(transaction, effects),
        original=_change(transaction, first, owners) if first else None,
    )

"""The changes: reading them, moving through the terminal's stack, and reverting any one."""

from collections import Counter, defaultdict
from datetime import datetime
from typing import Any

from sqlmodel import col, not_, select

from collection.core.changes import Change, Kind, Owner
from collection.store.tables import STANDS, AlbumChangeRow, ChangeRow
from collection.store.transaction import Effects, Transaction, catalog_of

_SQLITE_IDS = range(1, 2**63)
_NEWEST_FIRST = col(ChangeRow.id).desc()
_IS_REVERSAL = col(ChangeRow.kind).in_([Kind.REVERT, Kind.REDO])


def changes(
    transaction: Transaction, owner: Owner | None, limit: int | None, *, shared: bool = False
) -> list[Change]:
    """Everyone's changes or one album's, newest first.

    `shared` adds those that have no album to be listed in: the catalog's, and deletions.
    """
    in_none = ~col(ChangeRow.id).in_(select(AlbumChangeRow.change_id))
    everyones = in_none | (col(ChangeRow.kind) == Kind.DELETE)
    wanted = [_in_album(owner) | everyones if shared else _in_album(owner)] if owner else []
    return _find(transaction, wanted, limit)


def change_numbered(transaction: Transaction, number: int) -> Change | None:
    return _latest(transaction, ChangeRow.id == number) if number in _SQLITE_IDS else None


def effects_of(transaction: Transaction, change: Change) -> Effects:
    return Effects.from_json(transaction.session.get_one(ChangeRow, change.number).effects)


def next_to_undo(transaction: Transaction) -> Change | None:
    return _latest(transaction, not_(ChangeRow.undone))


def next_to_redo(transaction: Transaction) -> Change | None:
    undone = select(ChangeRow.id).where(col(ChangeRow.undone)).order_by(col(ChangeRow.id))
    return change_numbered(transaction, transaction.session.exec(undone.limit(1)).first() or 0)


def last_in_album(transaction: Transaction, owner: Owner) -> Change | None:
    """The album's latest change that stands, and is not itself a revert."""
    return _latest(transaction, _in_album(owner), STANDS, ~_IS_REVERSAL)


def last_catalog_change(transaction: Transaction) -> Change | None:
    return _latest(transaction, STANDS, ChangeRow.kind == Kind.CATALOG)


def last_revert_in_album(transaction: Transaction, owner: Owner) -> Change | None:
    """The album's latest revert that stands, unless another kind of change has come since."""
    newer = _latest(transaction, _in_album(owner), not_(ChangeRow.undone), ~_IS_REVERSAL)
    since = col(ChangeRow.id) > (newer.number if newer else 0)
    return _latest(transaction, _in_album(owner), STANDS, ChangeRow.kind == Kind.REVERT, since)


def toggle(transaction: Transaction, change: Change) -> None:
    """Undo the change that `next_to_undo` gave, or redo the one that `next_to_redo` gave."""
    row, effects = (
        transaction.session.get_one(ChangeRow, change.number),
        effects_of(transaction, change),
    )
    (effects if row.undone else effects.inverse()).apply(transaction.session)
    row.undone = not row.undone


def albums_of(transaction: Transaction, change: Change) -> list[int]:
    links = select(AlbumChangeRow.owner_id).where(AlbumChangeRow.change_id == change.number)
    return list(transaction.session.exec(links))


def _in_album(owner: Owner) -> Any:
    links = select(AlbumChangeRow.change_id).where(AlbumChangeRow.owner_id == owner.id)
    return col(ChangeRow.id).in_(links)


def _latest(transaction: Transaction, *conditions: Any) -> Change | None:
    return next(iter(_find(transaction, list(conditions), 1)), None)


def _find(transaction: Transaction, conditions: list[Any], limit: int | None) -> list[Change]:
    query = select(ChangeRow).where(*conditions).order_by(_NEWEST_FIRST).limit(limit)
    rows = transaction.session.exec(query).all()
    owners = _Owners(transaction)
    return [_change(row, owners) for row in rows]


class _Owners(dict[int, Owner]):
    """The owners by id. One that is gone goes by the last name that it had."""

    def __init__(self, transaction: Transaction) -> None:
        super().__init__({owner.id: owner for owner in transaction.owners()})
        self._session = transaction.session

    def __missing__(self, number: int) -> Owner:
        own = select(ChangeRow.effects).where(_in_album(Owner(number, ""))).order_by(_NEWEST_FIRST)
        edits = (
            edit
            for text in self._session.exec(own).all()
            for edit in Effects.from_json(text).owners
        )
        name = next(new or old for owner, (old, new) in edits if owner == number)
        return self.setdefault(number, Owner(number, name or ""))


def _change(row: ChangeRow, owners: _Owners) -> Change:
    effects = Effects.from_json(row.effects)
    cards: dict[Owner, Counter[int]] = defaultdict(Counter)
    for owner, card, gained in effects.cards:
        cards[owners[owner]][card] += gained
    before = catalog_of({key: edit[0] for key, edit in reversed(effects.facts)})
    after = catalog_of({key: edit[1] for key, edit in effects.facts})
    return Change(
        number=row.id,
        at=datetime.fromisoformat(row.at),
        kind=Kind(row.kind),
        source=row.source,
        cards=dict(cards),
        renamed={owners[owner]: (old, new) for owner, (old, new) in effects.owners},
        catalog=(before, after),
        undone=row.undone or row.reverted,
    )

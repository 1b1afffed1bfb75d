"""The changes: reading them, moving through the terminal's stack, and reverting any one."""

from collections import Counter, defaultdict
from datetime import datetime
from typing import Any

from sqlmodel import col, not_, select

from collection.cards.change import Change, Kind, Owner
from collection.store.effects import Effects, catalog_of
from collection.store.reader import Reader
from collection.store.tables.albums import STANDS, AlbumChangeRow, ChangeRow

_SQLITE_IDS = range(1, 2**63)
_NEWEST_FIRST = col(ChangeRow.id).desc()
_IS_REVERSAL = col(ChangeRow.kind).in_([Kind.REVERT, Kind.REDO])


def changes(
    reader: Reader, owner: Owner | None, limit: int | None, *, shared: bool = False
) -> list[Change]:
    """Everyone's changes or one album's, newest first.

    `shared` adds those that have no album to be listed in: the catalog's, and deletions.
    """
    in_none = ~col(ChangeRow.id).in_(select(AlbumChangeRow.change_id))
    everyones = in_none | (col(ChangeRow.kind) == Kind.DELETE)
    wanted = [_in_album(owner) | everyones if shared else _in_album(owner)] if owner else []
    return _find(reader, wanted, limit)


def change_numbered(reader: Reader, number: int) -> Change | None:
    return _latest(reader, ChangeRow.id == number) if number in _SQLITE_IDS else None


def effects_of(reader: Reader, change: Change) -> Effects:
    return Effects.from_json(reader.session.get_one(ChangeRow, change.number).effects)


def next_to_undo(reader: Reader) -> Change | None:
    return _latest(reader, not_(ChangeRow.undone))


def next_to_redo(reader: Reader) -> Change | None:
    undone = select(ChangeRow.id).where(col(ChangeRow.undone)).order_by(col(ChangeRow.id))
    return change_numbered(reader, reader.session.exec(undone.limit(1)).first() or 0)


def last_in_album(reader: Reader, owner: Owner) -> Change | None:
    """The album's latest change that stands, and is not itself a revert."""
    return _latest(reader, _in_album(owner), STANDS, ~_IS_REVERSAL)


def last_catalog_change(reader: Reader) -> Change | None:
    return _latest(reader, STANDS, ChangeRow.kind == Kind.CATALOG)


def last_revert_in_album(reader: Reader, owner: Owner) -> Change | None:
    """The album's latest revert that stands, unless another kind of change has come since."""
    newer = _latest(reader, _in_album(owner), not_(ChangeRow.undone), ~_IS_REVERSAL)
    since = col(ChangeRow.id) > (newer.number if newer else 0)
    return _latest(reader, _in_album(owner), STANDS, ChangeRow.kind == Kind.REVERT, since)


def toggle(reader: Reader, change: Change) -> None:
    """Undo the change that `next_to_undo` gave, or redo the one that `next_to_redo` gave."""
    row, effects = reader.session.get_one(ChangeRow, change.number), effects_of(reader, change)
    (effects if row.undone else effects.inverse()).apply(reader.session)
    row.undone = not row.undone


def albums_of(reader: Reader, change: Change) -> list[int]:
    links = select(AlbumChangeRow.owner_id).where(AlbumChangeRow.change_id == change.number)
    return list(reader.session.exec(links))


def _in_album(owner: Owner) -> Any:
    links = select(AlbumChangeRow.change_id).where(AlbumChangeRow.owner_id == owner.id)
    return col(ChangeRow.id).in_(links)


def _latest(reader: Reader, *conditions: Any) -> Change | None:
    return next(iter(_find(reader, list(conditions), 1)), None)


def _find(reader: Reader, conditions: list[Any], limit: int | None) -> list[Change]:
    query = select(ChangeRow).where(*conditions).order_by(_NEWEST_FIRST).limit(limit)
    rows = reader.session.exec(query).all()
    owners = _Owners(reader)
    return [_change(row, owners) for row in rows]


class _Owners(dict[int, Owner]):
    """The owners by id. One that is gone goes by the last name that it had."""

    def __init__(self, reader: Reader) -> None:
        super().__init__({owner.id: owner for owner in reader.owners()})
        self._session = reader.session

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

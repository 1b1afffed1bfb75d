"""The one stack of changes: reading it, and moving back and forth in it."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import datetime

from sqlmodel import col, select

from collection.cards.change import Change, Kind, Owner
from collection.store.effects import Effects, catalog_of
from collection.store.reader import Reader
from collection.store.tables.albums import ChangeRow


def changes(reader: Reader) -> Iterator[Change]:
    """Newest first, read as they are needed."""
    owners = _owners(reader)
    newest_first = select(ChangeRow).order_by(col(ChangeRow.id).desc())
    with reader.session.exec(newest_first.execution_options(yield_per=100)) as rows:
        for row in rows:
            yield _change(row, owners)


def next_to_undo(reader: Reader) -> Change | None:
    return _first(reader, undone=False)


def next_to_redo(reader: Reader) -> Change | None:
    return _first(reader, undone=True)


def toggle(reader: Reader, change: Change) -> None:
    """Undo the change that `next_to_undo` gave, or redo the one that `next_to_redo` gave."""
    row = reader.session.get_one(ChangeRow, change.number)
    effects = Effects.from_json(row.effects)
    (effects if row.undone else effects.inverse()).apply(reader.session)
    row.undone = not row.undone


def _first(reader: Reader, *, undone: bool) -> Change | None:
    order = col(ChangeRow.id) if undone else col(ChangeRow.id).desc()
    query = select(ChangeRow).where(ChangeRow.undone == undone).order_by(order).limit(1)
    row = reader.session.exec(query).first()
    return _change(row, _owners(reader)) if row else None


def _owners(reader: Reader) -> dict[int, Owner]:
    """The owners by id. An owner whose creation is undone goes by the name that it had."""
    undone = reader.session.exec(select(ChangeRow.effects).where(col(ChangeRow.undone)))
    steps = (step for effects in undone for step in Effects.from_json(effects).owners)
    former = {owner: Owner(owner, name) for owner, (before, name) in steps if name and not before}
    return former | {owner.id: owner for owner in reader.owners()}


def _change(row: ChangeRow, owners: dict[int, Owner]) -> Change:
    effects = Effects.from_json(row.effects)
    cards: dict[Owner, Counter[int]] = defaultdict(Counter)
    for owner, card, gained in effects.cards:
        cards[owners[owner]][card] += gained
    before = catalog_of({key: step[0] for key, step in reversed(effects.facts)})
    after = catalog_of({key: step[1] for key, step in effects.facts})
    return Change(
        number=row.id,
        at=datetime.fromisoformat(row.at),
        kind=Kind(row.kind),
        source=row.source,
        cards=dict(cards),
        renamed={owners[owner]: (old, new) for owner, (old, new) in effects.owners},
        catalog=(before, after),
        undone=row.undone,
    )

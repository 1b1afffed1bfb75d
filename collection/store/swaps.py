"""Promised swaps: keeping them until they are done or cancelled."""

import json
from datetime import UTC, datetime

from sqlmodel import col, select

from collection.cards.change import Owner
from collection.cards.holdings import Holdings
from collection.cards.swap.trade import Promise, Side, Trade
from collection.store.editor import Editor
from collection.store.reader import Reader
from collection.store.tables.albums import STANDS, ChangeRow
from collection.store.tables.swaps import KeptPromiseRow, PromiseRow


def waiting_promises(reader: Reader) -> list[Promise]:
    """The promises, oldest first. One follows a merged album, and loses a deleted one's side."""
    kept = select(KeptPromiseRow.promise_id).join(ChangeRow).where(STANDS)
    waiting = select(PromiseRow).where(col(PromiseRow.id).not_in(kept))
    if not (rows := reader.session.exec(waiting.order_by(col(PromiseRow.id))).all()):
        return []
    heirs = {number: owner for owner in reader.owners() for number in reader.ids_of(owner)}
    promises = (_promise(row, heirs) for row in rows)
    return [each for each in promises if any(s.give != s.get for s in each.trade.values())]


def add_promise(reader: Reader, label: str, trade: Trade, *, of_group: bool) -> Promise:
    sides = [[owner.id, side.give.copies(), side.get.copies()] for owner, side in trade.items()]
    now = datetime.now(UTC).replace(microsecond=0)
    row = PromiseRow(at=now.isoformat(), label=label, sides=json.dumps(sides), of_group=of_group)
    reader.session.add(row)
    reader.session.flush()
    return Promise(row.id, now, label, trade, of_group)


def mark_kept(editor: Editor, promise: Promise) -> None:
    editor.session.add(KeptPromiseRow(change_id=editor.change_id(), promise_id=promise.id))


def delete_promise(reader: Reader, promise: Promise) -> None:
    reader.session.delete(reader.session.get_one(PromiseRow, promise.id))


def _promise(row: PromiseRow, heirs: dict[int, Owner]) -> Promise:
    trade: dict[Owner, Side] = {}
    for number, give, get in json.loads(row.sides):
        if owner := heirs.get(number):
            trade[owner] = trade.get(owner, Side()) + Side(Holdings(give), Holdings(get))
    return Promise(row.id, datetime.fromisoformat(row.at), row.label, trade, row.of_group)

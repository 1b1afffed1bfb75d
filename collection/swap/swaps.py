"""Proposing a swap, recording it, or keeping it as a promise until it is done or cancelled."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from sqlmodel import col, select

from collection.core.cards import Holdings, cards_in_words
from collection.core.changes import Kind, Owner, OwnerRef, album_label
from collection.core.errors import FamillesError
from collection.core.language import _
from collection.core.text import clean_name, quoted
from collection.lists.message import FriendsLists
from collection.store.database import Store
from collection.store.tables import PromiseRow
from collection.store.transaction import Editor, Effects, Stale, Transaction
from collection.swap.messages import sacrifice_warnings, stale_proposal
from collection.swap.trade import (
    Promise,
    Proposal,
    Sacrifice,
    Settlement,
    Side,
    Stock,
    Terms,
    Trade,
    stamp_of,
)


def waiting_promises(transaction: Transaction) -> list[Promise]:
    """The promises, oldest first. One follows a merged album, and loses a deleted one's side."""
    waiting = select(PromiseRow).where(PromiseRow.waiting).order_by(col(PromiseRow.id))
    heirs = transaction.owners_by_id()
    promises = (_promise(row, heirs) for row in transaction.session.exec(waiting))
    return [each for each in promises if any(s.give != s.get for s in each.trade.values())]


def add_promise(editor: Editor, label: str, trade: Trade, *, of_group: bool) -> Promise:
    sides = [[owner.id, side.give.copies(), side.get.copies()] for owner, side in trade.items()]
    now = datetime.now(UTC).replace(microsecond=0)
    row = PromiseRow(at=now.isoformat(), label=label, sides=json.dumps(sides), of_group=of_group)
    editor.session.add(row)
    editor.session.flush()
    promise = Promise(row.id, now, label, trade, of_group)
    _set_waiting(editor, promise, waiting=True)
    return promise


def _set_waiting(editor: Editor, promise: Promise, *, waiting: bool) -> None:
    editor.apply(Effects(promises=[(promise.id, waiting)]))
    for owner, side in promise.trade.items():
        if side:
            editor.touch(owner)


def _promise(row: PromiseRow, heirs: dict[int, Owner]) -> Promise:
    trade: dict[Owner, Side] = {}
    for number, give, get in json.loads(row.sides):
        if owner := heirs.get(number):
            trade[owner] = trade.get(owner, Side()) + Side(Holdings(give), Holdings(get))
    return Promise(row.id, datetime.fromisoformat(row.at), row.label, trade, row.of_group)


class CannotSpare(FamillesError):
    """The swap takes a last copy or a promised card, and the user has not agreed to that."""


def record_swap(store: Store, terms: Terms, *, agreed: bool) -> Settlement:
    """Record the swap that took place, fair or not. A promise of these very cards is then kept."""
    with store.changing(Kind.SWAP) as editor:
        trade = trade_of(editor, terms)
        same = (each for each in waiting_promises(editor) if each.trade == trade)
        return _settle(editor, trade, terms.of_group, next(same, None), agreed)


def promise_swap(store: Store, terms: Terms, label: str, *, agreed: bool) -> Promise:
    """Keep the swap for later, under that label. No card is promised twice."""
    if not label.strip():
        raise FamillesError(_("Say who this swap is promised to."))
    with store.changing(Kind.PROMISE) as transaction:
        trade = trade_of(transaction, terms)
        for stock in stocks_of(transaction, trade):
            side = trade[stock.owner]
            awaited = {*side.get} & {*stock.promised.get}
            if twice := awaited.union(Sacrifice.of(stock, side).promised):
                message = _("Already promised: {cards}. Cancel that promise first.")
                raise FamillesError(message.format(cards=cards_in_words(twice)))
        _sacrifices(transaction, trade, None, agreed=agreed)
        return add_promise(transaction, clean_name(label), trade, of_group=terms.of_group)


def pending_promises(store: Store, owner: OwnerRef = None) -> list[Promise]:
    """That album's promises, or everyone's."""
    with store.reading() as transaction:
        whose = None if owner is None else transaction.owner(owner)
        promises = waiting_promises(transaction)
    return [promise for promise in promises if whose is None or whose in promise.trade]


def promises_holding(store: Store, owner: OwnerRef, card: int) -> list[str]:
    """Return a short line for each promise under which that album gives or gets this card."""
    with store.reading() as transaction:
        album, promises = transaction.owner(owner), waiting_promises(transaction)
    lines = []
    for promise in promises:
        side = promise.trade.get(album, Side())
        if card in side.give + side.get:
            message = _("Promised: {label}") if card in side.give else _("On its way: {label}")
            lines.append(message.format(label=promise.label_for(album)))
    return lines


def deletion_warnings(store: Store, owner: OwnerRef) -> list[str]:
    """Return what deleting this album would do to the promises that it is in."""
    with store.reading() as transaction:
        album, promises = transaction.owner(owner), waiting_promises(transaction)
    lines = []
    for promise in promises:
        if promise.trade.get(album):
            message = (
                _("{name} is in the plan {label}: it will be redone without this album.")
                if promise.of_group
                else _("{name} has a promised swap that is not done yet: {label}.")
            )
            label = quoted(promise.label_for(album))
            lines.append(message.format(name=album_label(album.name), label=label))
    return lines


def keep_promise(store: Store, number: int, *, agreed: bool) -> Settlement:
    with store.changing(Kind.SWAP) as editor:
        promise = waiting_promise(editor, number)
        return _settle(editor, promise.trade, promise.of_group, promise, agreed)


def cancel_promise(store: Store, number: int) -> Promise:
    with store.changing(Kind.CANCEL) as transaction:
        promise = waiting_promise(transaction, number)
        _set_waiting(transaction, promise, waiting=False)
        return promise


def waiting_promise(transaction: Transaction, number: int) -> Promise:
    for promise in waiting_promises(transaction):
        if promise.id == number:
            return promise
    message = _("No promise {id} is waiting: it may be done or cancelled. Nothing was changed.")
    raise Stale(message.format(id=number))


def stocks_of(
    transaction: Transaction, owners: Iterable[Owner], but: Promise | None = None
) -> list[Stock]:
    """Those albums, with every promise but that one."""
    promises = [promise for promise in waiting_promises(transaction) if promise != but]
    return [Stock.of(owner, transaction.holdings(owner), promises) for owner in owners]


def different_owners(transaction: Transaction, names: Iterable[OwnerRef]) -> list[Owner]:
    owners: list[Owner] = []
    for owner in map(transaction.owner, names):
        if owner in owners:
            message = _("The album {name} is on both sides of this swap. Choose another.")
            raise FamillesError(message.format(name=album_label(owner.name)))
        owners.append(owner)
    return owners


def trade_of(transaction: Transaction, terms: Terms) -> Trade:
    """The terms with their albums, unless they are empty or out of date."""
    owners = different_owners(transaction, (whose for whose, _side in terms.sides))
    if terms.stamp not in (None, stamp_of(stocks_of(transaction, owners))):
        raise Stale(stale_proposal())
    trade = {owner: side for owner, (_whose, side) in zip(owners, terms.sides, strict=True)}
    if not any(trade.values()):
        raise FamillesError(_("No card changes hands, so there is nothing to record."))
    return trade


def _settle(
    editor: Editor, trade: Trade, of_group: bool, promise: Promise | None, agreed: bool
) -> Settlement:
    sacrifices = _sacrifices(editor, trade, promise, agreed=agreed)
    if promise:
        _set_waiting(editor, promise, waiting=False)
    outcomes = [
        editor.set_holdings(owner, editor.holdings(owner) - side.give + side.get)
        for owner, side in trade.items()
    ]
    return Settlement(trade, outcomes, sacrifices, of_group, promise)


def _sacrifices(
    transaction: Transaction, trade: Trade, promise: Promise | None, *, agreed: bool
) -> Sequence[Sacrifice]:
    """What the albums give and cannot spare. A card that is not there at all is refused."""
    stocks = stocks_of(transaction, trade, but=promise)
    for stock in stocks:
        if lacking := trade[stock.owner].give.beyond(stock.cards):
            message = (
                _("Not there to give, in the collection of {name}: {cards}.")
                if stock.owner.named
                else _("Not there to give: {cards}.")
            )
            name, cards = album_label(stock.owner.name), cards_in_words(lacking)
            advice = _("Check the numbers, or add these cards first. Nothing was changed.")
            raise FamillesError(f"{message.format(name=name, cards=cards)} {advice}")
    found = [each for stock in stocks if (each := Sacrifice.of(stock, trade[stock.owner]))]
    if found and not agreed:
        raise CannotSpare("\n".join(sacrifice_warnings(found)))
    return found


def friend_from_path(path: Path) -> FriendsLists:
    from collection.album.transfer import NotRead, file_bytes
    from collection.lists.friend import read_friend

    data = file_bytes(path)
    try:
        return read_friend(data, path.name)
    except FamillesError as error:
        raise NotRead(path.name, error) from error


def open_stock(store: Store, owner: OwnerRef) -> Stock:
    with store.reading() as transaction:
        return stocks_of(transaction, [transaction.owner(owner)])[0]


def propose_swap(
    store: Store, owner: OwnerRef, partner: FriendsLists | int | str, most: int | None = None
) -> Proposal:
    with store.reading() as transaction:
        if isinstance(partner, FriendsLists):
            (mine,) = stocks_of(transaction, [transaction.owner(owner)])
            return Proposal(transaction.catalog(), mine, partner, most)
        mine, theirs = stocks_of(transaction, different_owners(transaction, [owner, partner]))
        return Proposal(transaction.catalog(), mine, theirs, most)


def haggled(proposal: Proposal, chosen: Side, stamp: str | None) -> Proposal:
    """The proposal with the user's own pick, unless that was made when the cards were others."""
    return replace(proposal, chosen=chosen) if stamp == proposal.terms.stamp else proposal

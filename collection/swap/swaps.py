"""Proposing a swap for two or for a group, recording it, or keeping it as a promise."""

import json
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime

from sqlmodel import col, select

from collection.core.cards import Holdings, cards_in_words
from collection.core.changes import Kind, Owner, OwnerRef, album_label
from collection.core.errors import FamillesError, Step
from collection.core.language import N_, _
from collection.core.text import MAX_NAME, clean_name
from collection.deck.decks import families_lost
from collection.lists.message import FriendsLists
from collection.store.database import Store
from collection.store.tables import PromiseRow
from collection.store.transaction import Editor, Effects, Stale, Transaction
from collection.swap.messages import about, deletion_warning, sacrifice_warnings, stale_proposal
from collection.swap.trade import (
    GroupPlan,
    Promise,
    Proposal,
    Sacrifice,
    Settlement,
    Side,
    Stock,
    Terms,
    Trade,
    active,
    balanced,
    stamp_of,
)

SEE_PROMISES = Step(N_("To see what is waiting: {command}"), "swap --pending")
_NAMES_IN_A_LABEL = 3
MOST_ALBUMS = 100
SECONDS = 20  # A page gives up on an answer after thirty.


class CannotSpare(FamillesError):
    """The swap takes a card that its album needs, and the user has not agreed to that."""


def propose_swap(
    store: Store, owner: OwnerRef, partner: FriendsLists | int | str, most: int | None = None
) -> Proposal:
    """Return the best swap with a friend's lists, or with another album."""
    with store.reading() as transaction:
        if isinstance(partner, FriendsLists):
            (mine,) = _stocks(transaction, [transaction.owner(owner)])
            friend = Stock(Owner(0, ""), partner.holdings)
            return Proposal(transaction.catalog(), mine, friend, partner, most)
        mine, theirs = _stocks(transaction, _different_owners(transaction, [owner, partner]))
        return Proposal(transaction.catalog(), mine, theirs, most=most)


def record_swap(store: Store, terms: Terms, *, agreed: bool) -> Settlement:
    """Record the swap that took place, fair or not. A promise of the same cards is then kept."""
    with store.changing(Kind.SWAP) as editor:
        trade, promise = _resolve(editor, terms)
        return _record(editor, trade, terms.of_group, promise, agreed)


def promise_swap(store: Store, terms: Terms, label: str, *, agreed: bool) -> tuple[Promise, int]:
    """Keep the swap for later, and return the promise with the number of its change.

    No card is promised twice. A group's plan needs no label. Promising one that is already kept
    only gives it the label, and the change's number is then 0.
    """
    if not (label.strip() or terms.of_group):
        raise FamillesError(_("Say who this swap is promised to."))
    with store.changing(Kind.PROMISE) as editor:
        trade, kept = _resolve(editor, terms)
        label = label.strip() and clean_name(label)
        if kept and terms.of_group:
            row = editor.session.get_one(PromiseRow, kept.id)
            row.label = label or row.label
            return _promise(row, editor.owners_by_id()), 0
        for stock in _stocks(editor, trade):
            side = trade[stock.owner]
            if twice := {*side.get} & {*stock.promised.get} | {*Sacrifice.of(stock, side).promised}:
                message = _("Already promised: {cards}. Cancel that promise first.")
                raise FamillesError(message.format(cards=cards_in_words(twice)), SEE_PROMISES)
        _check_can_give(editor, trade, None, agreed)
        return _add_promise(editor, label, trade, terms.of_group), editor.change_id()


def keep_promise(store: Store, number: int, *, agreed: bool) -> Settlement:
    """Record the promised swap."""
    with store.changing(Kind.SWAP) as editor:
        promise = _find_promise(editor, number)
        return _record(editor, promise.trade, promise.of_group, promise, agreed)


def cancel_promise(store: Store, number: int) -> tuple[Promise, int]:
    """Drop the promise, and return it with the number of the change."""
    with store.changing(Kind.CANCEL) as editor:
        promise = _find_promise(editor, number)
        _set_waiting(editor, promise, waiting=False)
        return promise, editor.change_id()


def open_stock(store: Store, owner: OwnerRef) -> Stock:
    with store.reading() as transaction:
        return _stocks(transaction, [transaction.owner(owner)])[0]


def pending_promises(store: Store, owner: OwnerRef = None) -> list[Promise]:
    """Return that album's promises, or everyone's."""
    with store.reading() as transaction:
        return _waiting(transaction, owner)


def promises_holding(store: Store, owner: OwnerRef, card: int) -> list[str]:
    """Return a short line for each promise under which that album gives or gets this card."""
    album, promises = _promises_of(store, owner)
    lines = []
    for promise in promises:
        side = promise.trade[album]
        if card in side.give + side.get:
            message = _("Promised: {label}") if card in side.give else _("On its way: {label}")
            lines.append(message.format(label=promise.label_for(album)))
    return lines


def deletion_warnings(store: Store, owner: OwnerRef) -> list[str]:
    """Return what deleting this album would do to the promises that it is in."""
    album, promises = _promises_of(store, owner)
    return [deletion_warning(promise, album) for promise in promises]


def _promises_of(store: Store, owner: OwnerRef) -> tuple[Owner, list[Promise]]:
    with store.reading() as transaction:
        album = transaction.owner(owner)
        return album, [each for each in _waiting(transaction) if each.trade.get(album)]


def _waiting(transaction: Transaction, owner: OwnerRef = None) -> list[Promise]:
    """Return that album's promises or everyone's, oldest first, if any card still moves."""
    rows = select(PromiseRow).where(PromiseRow.waiting).order_by(col(PromiseRow.id))
    owners = transaction.owners_by_id()
    whose = None if owner is None else transaction.owner(owner)
    promises = (_promise(row, owners) for row in transaction.session.exec(rows))
    moving = (each for each in promises if any(s.give != s.get for s in each.trade.values()))
    return [each for each in moving if whose is None or whose in each.trade]


def _find_promise(transaction: Transaction, number: int) -> Promise:
    for promise in _waiting(transaction):
        if promise.id == number:
            return promise
    message = _("No promise {id} is waiting: it is done or cancelled, or an album is gone.")
    raise Stale(message.format(id=number), SEE_PROMISES)


def _stocks(
    transaction: Transaction, owners: Iterable[Owner], but: Promise | None = None
) -> list[Stock]:
    """Return those albums, with every promise but that one."""
    promises = [promise for promise in _waiting(transaction) if promise != but]
    return [Stock.of(owner, transaction.holdings(owner), promises) for owner in owners]


def _promise(row: PromiseRow, owners: dict[int, Owner]) -> Promise:
    """Read a promise. A side follows a merged album, and goes with a deleted one."""
    trade: dict[Owner, Side] = {}
    reduced = False
    for number, give, get in json.loads(row.sides):
        if owner := owners.get(number):
            trade[owner] = trade.get(owner, Side()) + Side(Holdings(give), Holdings(get))
        elif give and row.of_group:
            reduced = True
    at = datetime.fromisoformat(row.at)
    left = balanced(trade) if reduced else trade
    label = row.label or _first_names(left)
    return Promise(row.id, at, label, left, row.of_group, reduced, named=bool(row.label))


def _first_names(trade: Trade) -> str:
    names = [album_label(owner.name) for owner in active(trade)]
    more = "…" if names[_NAMES_IN_A_LABEL:] else ""
    return ", ".join(names[:_NAMES_IN_A_LABEL])[: MAX_NAME - 1] + more


def _add_promise(editor: Editor, label: str, trade: Trade, of_group: bool) -> Promise:
    sides = [[owner.id, side.give.copies(), side.get.copies()] for owner, side in trade.items()]
    now = datetime.now(UTC).replace(microsecond=0)
    row = PromiseRow(at=now.isoformat(), label=label, sides=json.dumps(sides), of_group=of_group)
    editor.session.add(row)
    editor.session.flush()
    promise = _promise(row, editor.owners_by_id())
    _set_waiting(editor, promise, waiting=True)
    return promise


def _set_waiting(editor: Editor, promise: Promise, *, waiting: bool) -> None:
    editor.apply(Effects(promises=[(promise.id, waiting)]))
    for owner in active(promise.trade):
        editor.touch(owner)


def _different_owners(transaction: Transaction, names: Iterable[OwnerRef]) -> list[Owner]:
    owners: list[Owner] = []
    for owner in map(transaction.owner, names):
        if owner in owners:
            message = _("The album {name} is on both sides of this swap. Choose another.")
            raise FamillesError(message.format(name=album_label(owner.name)))
        owners.append(owner)
    return owners


def _resolve(transaction: Transaction, terms: Terms) -> tuple[Trade, Promise | None]:
    """Return the terms by album, and any promise of the same cards. Refuse stale or empty terms."""
    owners = _different_owners(transaction, (whose for whose, _side in terms.sides))
    trade = {owner: side for owner, (_whose, side) in zip(owners, terms.sides, strict=True)}
    same = (each for each in _waiting(transaction) if active(each.trade) == active(trade))
    promise, plan = next(same, None), trade if terms.of_group else None
    # A plan that has been printed since it was shown is still the plan that was shown.
    if not (plan and promise):
        stamp = stamp_of(_stocks(transaction, owners), plan)
        if terms.stamp not in (None, stamp) or (plan and balanced(plan) != plan):
            raise Stale(stale_proposal())
    if not active(trade):
        raise FamillesError(_("No card changes hands, so there is nothing to record."))
    return trade, promise


def _record(
    editor: Editor, trade: Trade, of_group: bool, promise: Promise | None, agreed: bool
) -> Settlement:
    _check_can_give(editor, trade, promise, agreed)
    if promise:
        _set_waiting(editor, promise, waiting=False)
    outcomes = [
        editor.set_holdings(owner, editor.holdings(owner) - side.give + side.get)
        for owner, side in trade.items()
    ]
    return Settlement(trade, outcomes, of_group, promise, editor.change_id())


def _check_can_give(
    transaction: Transaction, trade: Trade, promise: Promise | None, agreed: bool
) -> None:
    """Refuse a card that is not there and, unless it is `agreed`, one that cannot be spared."""
    stocks = _stocks(transaction, active(trade), but=promise)
    for stock in stocks:
        if lacking := trade[stock.owner].give.beyond(stock.cards):
            message = _("Not there to give: {cards}. Check the numbers, or add these cards first.")
            raise FamillesError(about(stock.owner, message.format(cards=cards_in_words(lacking))))
    if agreed:
        return
    sacrifices = [each for stock in stocks if (each := Sacrifice.of(stock, trade[stock.owner]))]
    after = {s.owner: s.cards - trade[s.owner].give + trade[s.owner].get for s in stocks}
    if warnings := list(sacrifice_warnings(sacrifices, families_lost(transaction, after))):
        raise CannotSpare("\n".join(warnings))


def plan_group(
    store: Store,
    members: Sequence[OwnerRef] | None = None,
    *,
    without: Sequence[OwnerRef] = (),
    singles: bool = False,
    code: str | None = None,
) -> GroupPlan:
    """Return the plan that was printed for those albums or, failing that, the best one.

    Without `members`, every album that has cards takes part. With a code, any plan but the one
    that had it is refused. A plan that was promised by name sets its cards aside, as any promise.
    """
    with store.reading() as transaction:
        owners = _members(transaction, members, without)
        promises = (each for each in _waiting(transaction) if each.of_group)
        waiting = [each for each in promises if active(each.trade).keys() & owners]
        kept = [
            _as_plan(transaction, promise)
            for promise in waiting
            if (code or not promise.named) and _is_for(promise, {*owners}, members is not None)
        ]
        catalog, stocks = transaction.catalog(), _stocks(transaction, owners)
    kept = [plan for plan in kept if code in (None, plan.code)]
    if len(kept) == 1:
        return kept[0]
    from collection.swap.solver import best_trade

    trade, optimal = best_trade(catalog, stocks, singles=singles, seconds=SECONDS)
    plan = GroupPlan(catalog, stocks, trade, optimal, waiting=waiting)
    if code not in (None, plan.code):
        raise Stale(_("That plan is recorded already, or the albums have changed since."))
    return plan


def kept_plans(store: Store, owner: OwnerRef = None) -> list[GroupPlan]:
    """Return the plans that were printed or promised: that album's, or everyone's."""
    with store.reading() as transaction:
        return [_as_plan(transaction, p) for p in _waiting(transaction, owner) if p.of_group]


def slips_of(plans: Sequence[GroupPlan]) -> bytes:
    """Return a PDF with a slip for each child of these plans."""
    from collection.swap.slips import draw_slips

    if not plans:
        raise FamillesError(_("No group's plan is promised, so there are no slips to print."))
    return draw_slips(plans)


def _members(
    transaction: Transaction, members: Sequence[OwnerRef] | None, without: Sequence[OwnerRef]
) -> list[Owner]:
    sizes = transaction.album_sizes()
    wanted = {*(sizes if members is None else map(transaction.owner, members))}
    wanted -= {*map(transaction.owner, without)}
    owners = [owner for owner, size in sizes.items() if size and owner in wanted]
    if len(owners) < 2:
        raise FamillesError(_("A group needs at least two albums that have cards."))
    if len(owners) > MOST_ALBUMS:
        message = _("This group has {count} albums, and the limit is {limit}. Split it in two.")
        raise FamillesError(message.format(count=len(owners), limit=MOST_ALBUMS))
    return owners


def _is_for(promise: Promise, members: set[Owner], chosen: bool) -> bool:
    """Return whether all who swap in this plan are here, and no other child was `chosen`."""
    has_newcomers = chosen and not members <= promise.trade.keys()
    return active(promise.trade).keys() <= members and not has_newcomers


def _as_plan(transaction: Transaction, promise: Promise) -> GroupPlan:
    stocks = _stocks(transaction, promise.trade, but=promise)
    return GroupPlan(transaction.catalog(), stocks, promise.trade, promise=promise)

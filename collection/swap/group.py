"""Planning a swap for a group of children, or finding the plan that is kept for them."""

from collections.abc import Sequence

from collection.core.changes import Owner, OwnerRef
from collection.core.errors import FamillesError
from collection.core.language import _
from collection.store.database import Store
from collection.store.transaction import Stale, Transaction
from collection.swap.swaps import stocks_of, waiting_promise, waiting_promises
from collection.swap.trade import GroupPlan, Promise, active

MOST_ALBUMS = 100
SECONDS = 20  # A page gives up on an answer after thirty.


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
        promises = (each for each in waiting_promises(transaction) if each.of_group)
        waiting = [each for each in promises if active(each.trade).keys() & owners]
        kept = [
            _as_plan(transaction, promise)
            for promise in waiting
            if (code or not promise.named) and _is_for(promise, {*owners}, members is not None)
        ]
        catalog, stocks = transaction.catalog(), stocks_of(transaction, owners)
    kept = [plan for plan in kept if code in (None, plan.code)]
    if len(kept) == 1:
        return kept[0]
    from collection.swap.solver import best_trade  # HiGHS is slow to import

    trade, optimal = best_trade(catalog, stocks, singles=singles, seconds=SECONDS)
    plan = GroupPlan(catalog, stocks, trade, optimal, waiting=waiting)
    if code not in (None, plan.code):
        raise Stale(_("That plan is recorded already, or the albums have changed since."))
    return plan


def kept_plans(store: Store, owner: OwnerRef = None) -> list[GroupPlan]:
    """Return the plans that were printed or promised: that album's, or everyone's."""
    with store.reading() as transaction:
        whose = None if owner is None else transaction.owner(owner)
        promises = (each for each in waiting_promises(transaction) if each.of_group)
        return [_as_plan(transaction, p) for p in promises if whose is None or whose in p.trade]


def kept_plan(store: Store, number: int) -> GroupPlan:
    with store.reading() as transaction:
        return _as_plan(transaction, waiting_promise(transaction, number))


def slips_of(plans: Sequence[GroupPlan]) -> bytes:
    """Return a PDF with a slip for each child of these plans."""
    from collection.swap.slips import draw_slips  # reportlab is slow to import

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
    stocks = stocks_of(transaction, promise.trade, but=promise)
    return GroupPlan(transaction.catalog(), stocks, promise.trade, promise=promise)

"""Planning a swap for a group of children, or finding the plan that is kept for them."""

from collections.abc import Sequence

from collection.core.changes import Owner, OwnerRef
from collection.core.errors import FamillesError
from collection.core.language import N_, _
from collection.core.steps import Step
from collection.core.text import quoted
from collection.store.database import Store
from collection.store.transaction import Stale, Transaction
from collection.swap.swaps import SEE_PROMISES, stocks_of, waiting_promise, waiting_promises
from collection.swap.trade import GroupPlan, Promise, active

MOST_ALBUMS = 100
SECONDS = 20  # A page gives up on an answer after thirty.
_CANCEL_FIRST = Step(N_("To cancel it: {command}"), "swap --cancel")


def plan_group(
    store: Store,
    members: Sequence[OwnerRef] | None = None,
    *,
    without: Sequence[OwnerRef] = (),
    singles: bool = False,
    code: str | None = None,
) -> GroupPlan:
    """Return the plan that is kept for those albums or, failing that, the best one.

    Without `members`, every album that has cards takes part. With a code, any plan but the one
    that had it is refused.
    """
    with store.reading() as transaction:
        owners = _members(transaction, members, without)
        kept = _kept_plan(transaction, {*owners}, code)
        catalog, stocks = transaction.catalog(), stocks_of(transaction, owners)
    if kept:
        return kept
    from collection.swap.solver import best_trade  # HiGHS is slow to import

    plan = GroupPlan(
        catalog, stocks, *best_trade(catalog, stocks, singles=singles, seconds=SECONDS)
    )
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


def _kept_plan(transaction: Transaction, members: set[Owner], code: str | None) -> GroupPlan | None:
    """Return the kept plan whose children are all here. Refuse the same group without some."""
    plans = []
    for promise in (each for each in waiting_promises(transaction) if each.of_group):
        swappers = active(promise.trade).keys()
        if swappers <= members:
            plans.append(_as_plan(transaction, promise))
        elif swappers & members and members <= promise.trade.keys():
            message = _("The plan {label} is waiting, with other children too. Cancel it first.")
            cancel = _CANCEL_FIRST.about(promise.id)
            raise FamillesError(message.format(label=quoted(promise.label)), cancel)
    plans = [plan for plan in plans if code in (None, plan.code)]
    if len(plans) > 1:
        raise FamillesError(_("Several plans are waiting for these children."), SEE_PROMISES)
    return next(iter(plans), None)


def _as_plan(transaction: Transaction, promise: Promise) -> GroupPlan:
    stocks = stocks_of(transaction, promise.trade, but=promise)
    return GroupPlan(transaction.catalog(), stocks, promise.trade, promise=promise)

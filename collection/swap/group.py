"""Planning a swap for a group of children, and printing each child's slip."""

from collections.abc import Sequence

from collection.core.changes import Owner, OwnerRef
from collection.core.errors import FamillesError
from collection.core.language import _
from collection.store.database import Store
from collection.store.transaction import Stale, Transaction
from collection.swap.swaps import stocks_of, trade_of, waiting_promise
from collection.swap.trade import GroupPlan, Promise, Terms, Trade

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
    """The best plan for those albums, or for all; one with no card takes no part.

    With a code, any plan but the one that had it is refused.
    """
    with store.reading() as transaction:
        catalog, stocks = (
            transaction.catalog(),
            stocks_of(transaction, _members(transaction, members, without)),
        )
    from collection.swap.solver import best_trade

    trade, optimal = best_trade(catalog, stocks, singles=singles, seconds=SECONDS)
    plan = GroupPlan(catalog, stocks, trade, optimal)
    if code not in (None, plan.code):
        raise Stale(
            _(
                "The plan is no longer that one: it may be recorded already, or an album has "
                "changed. Nothing was changed."
            )
        )
    return plan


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


def planned_slips(store: Store, terms: Terms) -> bytes:
    """The PDF for a plan, unless an album has changed since."""
    with store.reading() as transaction:
        plan = _as_plan(transaction, trade_of(transaction, terms))
    return _drawn([plan])


def promised_slips(store: Store, numbers: Sequence[int]) -> bytes:
    """The PDF for those promises."""
    if not numbers:
        raise FamillesError(_("No group's plan is promised, so there are no slips to print."))
    with store.reading() as transaction:
        promises = [waiting_promise(transaction, number) for number in numbers]
        plans = [_as_plan(transaction, promise.trade, promise) for promise in promises]
    return _drawn(plans)


def _as_plan(transaction: Transaction, trade: Trade, promise: Promise | None = None) -> GroupPlan:
    return GroupPlan(transaction.catalog(), stocks_of(transaction, trade, but=promise), trade)


def _drawn(plans: Sequence[GroupPlan]) -> bytes:
    from collection.swap.slips import draw_slips

    return draw_slips(plans)

"""Planning a swap for a class or a family of cousins, and printing each child's slip."""

from collections.abc import Sequence

from collection.actions.swap.recording import stocks_of, trade_of, waiting_promise
from collection.cards.change import Owner, Whose
from collection.cards.swap.trade import GroupPlan, Promise, Terms, Trade
from collection.store.database import Store
from collection.store.reader import Reader, Stale
from collection.wording.errors.refusal import Refusal
from collection.wording.language import _

MOST_ALBUMS = 100
SECONDS = 20  # A page gives up on an answer after thirty.


def plan_group(
    store: Store,
    members: Sequence[Whose] | None = None,
    *,
    without: Sequence[Whose] = (),
    singles: bool = False,
    code: str | None = None,
) -> GroupPlan:
    """The best plan for those albums, or for all; one with no card takes no part.

    With a code, any plan but the one that had it is refused.
    """
    with store.reading() as reader:
        catalog, stocks = reader.catalog(), stocks_of(reader, _members(reader, members, without))
    from collection.actions.swap.solver import best_trade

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
    reader: Reader, members: Sequence[Whose] | None, without: Sequence[Whose]
) -> list[Owner]:
    sizes = reader.album_sizes()
    wanted = {*(sizes if members is None else map(reader.owner, members))}
    wanted -= {*map(reader.owner, without)}
    owners = [owner for owner, size in sizes.items() if size and owner in wanted]
    if len(owners) < 2:
        raise Refusal(_("A group needs at least two albums that have cards."))
    if len(owners) > MOST_ALBUMS:
        message = _("This group has {count} albums, and the limit is {limit}. Split it in two.")
        raise Refusal(message.format(count=len(owners), limit=MOST_ALBUMS))
    return owners


def planned_slips(store: Store, terms: Terms) -> bytes:
    """The PDF for a plan, unless an album has changed since."""
    with store.reading() as reader:
        plan = _as_plan(reader, trade_of(reader, terms))
    return _drawn([plan])


def promised_slips(store: Store, numbers: Sequence[int]) -> bytes:
    """The PDF for those promises."""
    if not numbers:
        raise Refusal(_("No group's plan is promised, so there are no slips to print."))
    with store.reading() as reader:
        promises = [waiting_promise(reader, number) for number in numbers]
        plans = [_as_plan(reader, promise.trade, promise) for promise in promises]
    return _drawn(plans)


def _as_plan(reader: Reader, trade: Trade, promise: Promise | None = None) -> GroupPlan:
    return GroupPlan(reader.catalog(), stocks_of(reader, trade, but=promise), trade)


def _drawn(plans: Sequence[GroupPlan]) -> bytes:
    from collection.art.slips import draw_slips

    return draw_slips(plans)

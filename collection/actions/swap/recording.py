"""Recording a swap, or keeping it as a promise until it is done or cancelled."""

from collections.abc import Iterable, Sequence

from collection.cards.change import Kind, Owner, Whose
from collection.cards.names import clean_name
from collection.cards.swap.trade import (
    Promise,
    Sacrifice,
    Settlement,
    Stock,
    Terms,
    Trade,
    stamp_of,
)
from collection.store import swaps
from collection.store.database import Store
from collection.store.editor import Editor
from collection.store.reader import Reader, Stale
from collection.wording.errors.refusal import Refusal
from collection.wording.language import _
from collection.wording.phrases import album_label, cards_in_words
from collection.wording.swap import sacrifice_warnings, stale_proposal


class CannotSpare(Refusal):
    """The swap takes a last copy or a promised card, and the user has not agreed to that."""


def record_swap(store: Store, terms: Terms, *, agreed: bool) -> Settlement:
    """Record the swap that took place, fair or not. A promise of these very cards is then kept."""
    with store.changing(Kind.SWAP) as editor:
        trade = trade_of(editor, terms)
        same = (each for each in swaps.waiting_promises(editor) if each.trade == trade)
        return _settle(editor, trade, terms.of_group, next(same, None), agreed)


def promise_swap(store: Store, terms: Terms, label: str, *, agreed: bool) -> Promise:
    """Keep the swap for later, under that label. No card is promised twice."""
    if not label.strip():
        raise Refusal(_("Say who this swap is promised to."))
    with store.writing() as reader:
        trade = trade_of(reader, terms)
        for stock in stocks_of(reader, trade):
            side = trade[stock.owner]
            awaited = {*side.get} & {*stock.promised.get}
            if twice := awaited.union(Sacrifice.of(stock, side).promised):
                message = _("Already promised: {cards}. Cancel that promise first.")
                raise Refusal(message.format(cards=cards_in_words(twice)))
        _sacrifices(reader, trade, None, agreed=agreed)
        return swaps.add_promise(reader, clean_name(label), trade, of_group=terms.of_group)


def pending_promises(store: Store, owner: Whose = None) -> list[Promise]:
    """That album's promises, or everyone's."""
    with store.reading() as reader:
        whose = None if owner is None else reader.owner(owner)
        promises = swaps.waiting_promises(reader)
    return [promise for promise in promises if whose is None or whose in promise.trade]


def keep_promise(store: Store, number: int, *, agreed: bool) -> Settlement:
    with store.changing(Kind.SWAP) as editor:
        promise = waiting_promise(editor, number)
        return _settle(editor, promise.trade, promise.of_group, promise, agreed)


def cancel_promise(store: Store, number: int) -> Promise:
    with store.writing() as reader:
        promise = waiting_promise(reader, number)
        swaps.delete_promise(reader, promise)
        return promise


def waiting_promise(reader: Reader, number: int) -> Promise:
    for promise in swaps.waiting_promises(reader):
        if promise.id == number:
            return promise
    message = _("No promise {id} is waiting: it may be done or cancelled. Nothing was changed.")
    raise Stale(message.format(id=number))


def stocks_of(reader: Reader, owners: Iterable[Owner], but: Promise | None = None) -> list[Stock]:
    """Those albums, with every promise but that one."""
    promises = [promise for promise in swaps.waiting_promises(reader) if promise != but]
    return [Stock.of(owner, reader.holdings(owner), promises) for owner in owners]


def different_owners(reader: Reader, names: Iterable[Whose]) -> list[Owner]:
    owners: list[Owner] = []
    for owner in map(reader.owner, names):
        if owner in owners:
            message = _("The album {name} is on both sides of this swap. Choose another.")
            raise Refusal(message.format(name=album_label(owner.name)))
        owners.append(owner)
    return owners


def trade_of(reader: Reader, terms: Terms) -> Trade:
    """The terms with their albums, unless they are empty or out of date."""
    owners = different_owners(reader, (whose for whose, _side in terms.sides))
    if terms.stamp not in (None, stamp_of(stocks_of(reader, owners))):
        raise Stale(stale_proposal())
    trade = {owner: side for owner, (_whose, side) in zip(owners, terms.sides, strict=True)}
    if not any(trade.values()):
        raise Refusal(_("No card changes hands, so there is nothing to record."))
    return trade


def _settle(
    editor: Editor, trade: Trade, of_group: bool, promise: Promise | None, agreed: bool
) -> Settlement:
    sacrifices = _sacrifices(editor, trade, promise, agreed=agreed)
    if promise:
        swaps.mark_kept(editor, promise)
    outcomes = [
        editor.set_holdings(owner, editor.holdings(owner) - side.give + side.get)
        for owner, side in trade.items()
    ]
    return Settlement(trade, outcomes, sacrifices, of_group, promise)


def _sacrifices(
    reader: Reader, trade: Trade, promise: Promise | None, *, agreed: bool
) -> Sequence[Sacrifice]:
    """What the albums give and cannot spare. A card that is not there at all is refused."""
    stocks = stocks_of(reader, trade, but=promise)
    for stock in stocks:
        if lacking := trade[stock.owner].give.beyond(stock.cards):
            message = (
                _("Not there to give, in the collection of {name}: {cards}.")
                if stock.owner.named
                else _("Not there to give: {cards}.")
            )
            name, cards = album_label(stock.owner.name), cards_in_words(lacking)
            advice = _("Check the numbers, or add these cards first. Nothing was changed.")
            raise Refusal(f"{message.format(name=name, cards=cards)} {advice}")
    found = [each for stock in stocks if (each := Sacrifice.of(stock, trade[stock.owner]))]
    if found and not agreed:
        raise CannotSpare("\n".join(sacrifice_warnings(found)))
    return found

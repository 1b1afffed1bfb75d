"""Recording or promising a swap, from whichever form its terms come."""

from collections.abc import Callable

from fastapi import Response
from pydantic import BaseModel

from collection.core.language import _
from collection.store.database import Store
from collection.swap import messages as words
from collection.swap.swaps import CannotSpare, promise_swap, record_swap
from collection.swap.trade import Settlement, Terms
from collection.web.pages import done, question

AGREED = "agreed"


class Settling(BaseModel):
    promise: bool = False  # for another day, instead of now
    label: str = ""
    answer: str | None = None


def settle(store: Store, terms: Terms, form: Settling) -> Response:
    def act(agreed: bool) -> Response:
        if form.promise:
            promise = promise_swap(store, terms, form.label, agreed=agreed)
            return done([words.promised(promise)], result="")
        return settled(record_swap(store, terms, agreed=agreed), result="")

    return asking(act, form.answer)


def asking(act: Callable[[bool], Response], answer: str | None) -> Response:
    """Ask before a card goes that cannot be spared."""
    try:
        return act(answer == AGREED)
    except CannotSpare as warning:
        return question(str(warning).splitlines(), [(_("Swap all the same"), AGREED)])


def settled(settlement: Settlement, **more: str) -> Response:
    cheer = any(outcome.worth_a_cheer for outcome in settlement.outcomes)
    lines = words.settlement_lines(settlement)
    return done(lines, go=None, undo=settlement.change, cheer=cheer, **more)

"""The two lines that collectors send each other, in a form that `read_list` reads back."""

import re
from collections.abc import Sequence

from collection.cards.holdings import Holdings
from collection.wording.language import _
from collection.wording.phrases import card_items, quoted


def missing_line(cards: Sequence[int], owner: str | None = None) -> str:
    heading = _("Missing for {name}") if owner else _("Missing")
    return _line(heading, owner, Holdings(cards))


def spares_line(cards: Holdings, owner: str | None = None) -> str:
    return _line(_("Spares of {name}") if owner else _("Spares"), owner, cards)


def _line(heading: str, owner: str | None, cards: Holdings) -> str:
    # The quotes are what tells a name from cards, so the name may hold none.
    name = quoted(re.sub("[«»“”]", "'", owner or ""))
    return _("{heading} ({count}): {cards}").format(
        heading=heading.format(name=name),
        count=cards.total,
        cards=", ".join(card_items(cards)) or _("none"),
    )

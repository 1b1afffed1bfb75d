"""A swap in words, and the two lines that collectors send each other."""

import re
from collections.abc import Iterator, Sequence

from collection.cards.catalog import Family
from collection.cards.change import Owner
from collection.cards.holdings import Holdings
from collection.cards.swap.pair import Proposal, Settlement, Swap, useful_spares
from collection.wording.album import outcome_lines, whose
from collection.wording.language import _, ngettext
from collection.wording.phrases import (
    album_label,
    album_of,
    card_items,
    cards_in_words,
    families_in_words,
    listed,
    quoted,
)


def proposal_lines(proposal: Proposal) -> list[str]:
    lines = whose(proposal.owner)
    lines += _terms(proposal) if proposal.swap else [_why_none(proposal)]
    if unknown := proposal.unknown:
        message = ngettext(
            "Card {cards} stays out of the swap, since its family is not known.",
            "Cards {cards} stay out of the swap, since their families are not known.",
            len(unknown),
        )
        lines.append(message.format(cards=cards_in_words(unknown)))
    return lines


def _terms(proposal: Proposal) -> Iterator[str]:
    swap, size = proposal.swap, len(proposal.swap.give)
    yield ngettext(
        "Fair swap with {name}: {count} card each way.",
        "Fair swap with {name}: {count} cards each way.",
        size,
    ).format(name=_partner(proposal), count=size)
    yield _("You give {cards}.").format(cards=listed(swap.give))
    yield _("You get {cards}.").format(cards=listed(swap.get))
    yield _("For you: {gain}.").format(gain=_gain(swap.my_families))
    yield _("For {name}: {gain}.").format(name=_partner(proposal), gain=_gain(swap.their_families))


def _partner(proposal: Proposal) -> str:
    return album_of(proposal.partner.name) if proposal.partner else _("your friend")


def _gain(families: Sequence[Family]) -> str:
    if not families:
        return _("new cards, but no family completed")
    return ngettext(
        "it completes family {families}", "it completes families {families}", len(families)
    ).format(families=families_in_words(family.cards for family in families))


def _why_none(proposal: Proposal) -> str:
    mine, theirs, catalog = proposal.mine, proposal.theirs, proposal.catalog
    if useful_spares(catalog, mine, theirs):
        message = _("No fair swap: {name} has no double that is of use to you.")
    elif useful_spares(catalog, theirs, mine):
        message = _("No fair swap: you have no double that is of use to {name}.")
    else:
        message = _("No fair swap: neither side has a double that is of use to the other.")
    return message.format(name=_partner(proposal))


def reply_message(swap: Swap) -> str:
    """To send to the friend, so "you" is the friend."""
    lines = [
        _("Shall we swap?"),
        _("I give you: {cards}").format(cards=", ".join(map(str, swap.give))),
        _("You give me: {cards}").format(cards=", ".join(map(str, swap.get))),
    ]
    if families := swap.their_families:
        message = ngettext(
            "That completes your family {families}.",
            "That completes your families {families}.",
            len(families),
        )
        lines.append(message.format(families=families_in_words(f.cards for f in families)))
    return "\n".join(lines)


def settlement_lines(settlement: Settlement) -> list[str]:
    lines = [_("The swap is recorded.")]
    for outcome in filter(None, (settlement.mine, settlement.theirs)):
        lines += outcome_lines(outcome)
        if gone := outcome.after.lacking(outcome.before):
            message = ngettext(
                "That was the last copy of card {cards}.",
                "Those were the last copies of cards {cards}.",
                len(gone),
            )
            lines.append(message.format(cards=cards_in_words(gone)))
    return lines


def missing_line(cards: Sequence[int], owner: Owner | None = None) -> str:
    name = album_label(owner.name) if owner and owner.named else None
    return _line(_("Missing for {name}") if name else _("Missing"), name, Holdings(cards))


def spares_line(cards: Holdings, owner: Owner | None = None) -> str:
    name = album_label(owner.name) if owner and owner.named else None
    return _line(_("Spares of {name}") if name else _("Spares"), name, cards)


def _line(heading: str, owner: str | None, cards: Holdings) -> str:
    # The quotes are what tells a name from cards, so the name may hold none.
    name = quoted(re.sub("[«»“”]", "'", owner or ""))
    return _("{heading} ({count}): {cards}").format(
        heading=heading.format(name=name),
        count=cards.total,
        cards=", ".join(card_items(cards)) or _("none"),
    )

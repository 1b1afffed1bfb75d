"""Swaps and promises in words, and the two lines that collectors send each other."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from collection.album.messages import assumption_note, outcome_lines
from collection.core.cards import (
    Holdings,
    card_items,
    cards_in_words,
    families_count,
    families_in_words,
)
from collection.core.catalog import Catalog, Family
from collection.core.changes import Owner, album_label, album_of
from collection.core.language import _, ngettext
from collection.core.steps import Line
from collection.core.text import listed, quoted
from collection.swap.trade import GroupPlan, Promise, Proposal, Sacrifice, Settlement, Side, Stock

if TYPE_CHECKING:
    from collection.lists.message import FriendsLists


def reading_lines(lists: "FriendsLists") -> Iterator[str]:
    yield _("What was understood:")
    for line, given, cards in (
        (_("Your friend's doubles: {cards}"), lists.has_spares, lists.spares),
        (_("Your friend's missing cards: {cards}"), lists.has_missing, lists.missing),
    ):
        items = ", ".join(card_items(cards)) or (_("none") if given else _("not given"))
        yield "  " + line.format(cards=items)
    yield from (f"  {passed_over(text)}" for text in lists.ignored)


def passed_over(text: str) -> str:
    """Quote the text that was passed over: whole, since its number may be at its end."""
    return _("Passed over: “{text}”").format(text=" ".join(text.split()))


def proposal_lines(proposal: Proposal) -> list[Line]:
    if proposal.has_one_list:
        told, swap = [*_one_list(proposal)], proposal.utmost
    else:
        swap = proposal.swap
        told = [*_terms(proposal)] if swap else [_why_none(proposal)]
    left_out = _left_out(proposal.unknown, proposal.stocks)
    return [*told, *left_out, *(assumption_note(proposal.catalog) if swap else [])]


def _terms(proposal: Proposal) -> Iterator[str]:
    swap, name, catalog = proposal.swap, _partner(proposal), proposal.catalog
    if len(swap.give) == len(swap.get):
        headline = ngettext(
            "Fair swap with {name}: {count} card each way.",
            "Fair swap with {name}: {count} cards each way.",
            len(swap.give),
        )
    elif swap.give and swap.get:
        headline = _("Uneven swap with {name}: you give {count}, and get {other}.")
    else:
        headline = _("A gift: the cards go one way only.")
    yield headline.format(name=name, count=len(swap.give), other=len(swap.get))
    if swap.give:
        yield _("You give {cards}.").format(cards=listed(swap.give))
    if swap.get:
        yield _("You get {cards}.").format(cards=listed(swap.get))
        yield _("For you: {gain}.").format(gain=_gain(swap.my_families, catalog))
    if swap.give:
        yield _("For {name}: {gain}.").format(name=name, gain=_gain(swap.their_families, catalog))


def _one_list(proposal: Proposal) -> Iterator[str]:
    swap, catalog = proposal.utmost, proposal.catalog
    if proposal.lists and proposal.lists.has_spares:
        told = _("Among these doubles, of use to you: {cards}.")
        yield told.format(cards=listed(swap.get) or _("none"))
        if swap.my_families:
            yield _("For you: {gain}.").format(gain=_gain(swap.my_families, catalog))
        yield _("There is no list of missing cards. For a swap, ask your friend for it.")
    else:
        told = _("Among these missing cards, you have a double of: {cards}.")
        yield told.format(cards=listed(swap.give) or _("none"))
        yield _("There is no list of doubles. For a swap, ask your friend for it.")


def _partner(proposal: Proposal) -> str:
    return album_of(proposal.partner.name) if proposal.partner else _("your friend")


def _families(families: Iterable[Family]) -> str:
    return families_in_words(family.cards for family in families)


def _gain(families: Sequence[Family], catalog: Catalog) -> str:
    if not (count := len(families)):
        return _("new cards, but no family completed")
    message = (
        ngettext(
            "it would complete family {families}", "it would complete families {families}", count
        )
        if catalog.unchecked
        else ngettext("it completes family {families}", "it completes families {families}", count)
    )
    return message.format(families=_families(families))


def _why_none(proposal: Proposal) -> str:
    if proposal.chosen is not None:
        message = _("No card is ticked.")
    elif proposal.could_give:
        message = _("No fair swap: {name} has no double that is of use to you.")
    elif proposal.could_get:
        message = _("No fair swap: you have no double that is of use to {name}.")
    else:
        message = _("No fair swap: neither side has a double that is of use to the other.")
    return message.format(name=_partner(proposal))


def _left_out(unknown: Sequence[int], stocks: Sequence[Stock]) -> Iterator[str]:
    if unknown:
        yield ngettext(
            "Card {cards} stays out of the swap, since its family is not known.",
            "Cards {cards} stay out of the swap, since their families are not known.",
            len(unknown),
        ).format(cards=cards_in_words(unknown))
    yield from promised_note(stocks)


def promised_note(stocks: Sequence[Stock]) -> Iterator[str]:
    if promised := {card for each in stocks for card in (*each.promised.give, *each.promised.get)}:
        message = _("Promised already, so neither offered nor sought: {cards}.")
        yield message.format(cards=cards_in_words(promised))


def reply_message(proposal: Proposal) -> str:
    """The answer to send, in which "you" is the friend. Empty where there is nothing to say."""
    swap = proposal.utmost if proposal.has_one_list else proposal.swap
    give, get = (", ".join(map(str, cards)) for cards in (swap.give, swap.get))
    if proposal.has_one_list and swap:
        asking = (
            _("I can give you: {give}\nWhich doubles do you have?")
            if give
            else _("I am looking for: {get}\nWhich cards do you lack?")
        )
        return asking.format(give=give, get=get)
    lines = [_("Shall we swap?")] if give and get else []
    sides = ((_("I give you: {cards}"), give), (_("You give me: {cards}"), get))
    lines += [told.format(cards=cards) for told, cards in sides if cards]
    if count := len(swap.their_families):
        message = (
            ngettext(
                "That would complete your family {families}.",
                "That would complete your families {families}.",
                count,
            )
            if proposal.catalog.unchecked
            else ngettext(
                "That completes your family {families}.",
                "That completes your families {families}.",
                count,
            )
        )
        lines.append(message.format(families=_families(swap.their_families)))
    return "\n".join(lines)


def stale_proposal() -> str:
    return _(
        "The cards have changed since this swap was proposed: it may be recorded or promised "
        "already. Nothing was changed. Look at the new proposal."
    )


def sacrifice_warnings(sacrifices: Sequence[Sacrifice]) -> Iterator[str]:
    if len(sacrifices) > 1:
        yield _("Several children would give a card that is not a spare.")
    for each in sacrifices:
        last = ngettext(
            "This is the last copy of card {cards}.",
            "These are the last copies of cards {cards}.",
            len(each.last_copies),
        )
        yield from _sacrifice(each, last, each.owner.named)


def _sacrifice(sacrifice: Sacrifice, last: str, named: bool) -> Iterator[str]:
    promised = ngettext(
        "Card {cards} is promised to someone else.",
        "Cards {cards} are promised to someone else.",
        len(sacrifice.promised),
    )
    for message, cards in ((last, sacrifice.last_copies), (promised, sacrifice.promised)):
        if cards:
            said = message.format(cards=cards_in_words(cards))
            yield _about(sacrifice.owner, said) if named else said


def _about(owner: Owner, text: str) -> str:
    return _("{name}: {text}").format(name=album_label(owner.name), text=text)


def settlement_lines(settlement: Settlement) -> Iterator[Line]:
    yield _("The swap is recorded.")
    if promise := settlement.promise:
        yield _("The promise to {label} is kept.").format(label=promise.label)
    if settlement.of_group:
        yield _group_gain(settlement.gained, settlement.outcomes[0].catalog)
    else:
        yield from (line for outcome in settlement.outcomes for line in outcome_lines(outcome))


def sacrifices_made(settlement: Settlement) -> Iterator[str]:
    for each in settlement.sacrifices:
        last = ngettext(
            "That was the last copy of card {cards}.",
            "Those were the last copies of cards {cards}.",
            len(each.last_copies),
        )
        yield from _sacrifice(each, last, len(settlement.trade) > 1)


def side_in_words(side: Side) -> str:
    if not side:
        return _("nothing to swap")
    parts = ((_("gives {cards}"), side.give), (_("gets {cards}"), side.get))
    return _("; ").join(told.format(cards=cards_in_words(cards)) for told, cards in parts if cards)


def promise_lines(promise: Promise) -> list[str]:
    """Who gives and gets what. A partner's side goes without saying."""
    sides = [*promise.trade.items()][: None if promise.of_group else 1]
    return [_about(owner, side_in_words(side)) for owner, side in sides if side]


def promised(promise: Promise) -> str:
    message = _(
        "Promised to {label}. Until it is done, these cards are neither offered nor sought."
    )
    return message.format(label=promise.label)


def cancelled(promise: Promise) -> str:
    message = _("The promise to {label} is cancelled, and its cards are free again.")
    return message.format(label=promise.label)


def plan_summary(plan: GroupPlan) -> Iterator[Line]:
    if plan:
        moved = sum(side.get.total for side in plan.trade.values())
        yield _("{count} cards change hands.").format(count=moved)
        yield _group_gain(plan.gained, plan.catalog)
    elif plan.optimal:
        yield _("No swap in this group gives anyone a family.")
    if not plan.optimal:
        yield _("The search ran out of time, so this plan is not proved to be the best.")
    yield from _left_out(plan.unknown, plan.stocks)
    yield from assumption_note(plan.catalog) if plan else []


def _group_gain(gained: Mapping[Owner, Sequence[Family]], catalog: Catalog) -> str:
    winners = sum(map(bool, gained.values()))
    message = (
        _("That would complete {families}, for {winners} of the {count} children.")
        if catalog.unchecked
        else _("That completes {families}, for {winners} of the {count} children.")
    )
    families = families_count(sum(map(len, gained.values())))
    return message.format(families=families, winners=winners, count=len(gained))


def child_gain(plan: GroupPlan, owner: Owner) -> str:
    return _gain(plan.gained[owner], plan.catalog) if plan.trade[owner] else _("nothing to swap")


def child_line(plan: GroupPlan, owner: Owner) -> str:
    parts = [side_in_words(plan.trade[owner])]
    parts += [child_gain(plan, owner)] if plan.gained[owner] else []
    return _about(owner, _("; ").join(parts))


def slip_news(side: Side, families: Sequence[Family], catalog: Catalog) -> str:
    """The last line of a child's slip."""
    if not families:
        return _("New cards for your album!") if side else _("Nothing to swap this time.")
    message = (
        _("You would complete (check on your cards): {families}")
        if catalog.unchecked
        else _("You complete: {families}")
    )
    return message.format(families=_families(families))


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

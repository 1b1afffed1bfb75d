"""Swaps and promises in words, and the two lines that collectors send each other."""

import re
from collections.abc import Iterable, Iterator, Sequence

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
from collection.core.errors import Line
from collection.core.language import _, ngettext
from collection.core.text import listed, quoted
from collection.lists.message import FriendsLists
from collection.swap.trade import (
    Gain,
    GroupPlan,
    Promise,
    Proposal,
    Sacrifice,
    Settlement,
    Side,
    Stock,
    balanced,
    cards_moved,
    is_guess,
)

_MOST_CHILDREN_NAMED = 3


def reading_lines(lists: FriendsLists) -> Iterator[str]:
    """Yield what was understood of a friend's message."""
    for line, given, cards in (
        (_("Your friend's doubles: {cards}"), lists.has_spares, lists.spares),
        (_("Your friend's missing cards: {cards}"), lists.has_missing, lists.missing),
    ):
        items = ", ".join(card_items(cards)) or (_("none") if given else _("not given"))
        yield line.format(cards=items)
    yield from map(passed_over, lists.ignored)


def passed_over(text: str) -> str:
    """Quote the text that was passed over: whole, since its number may be at its end."""
    return _("Passed over: “{text}”").format(text=" ".join(text.split()))


def headline(proposal: Proposal) -> str:
    """Return what kind of swap this is, or why there is none."""
    swap, offer = proposal.swap, proposal.offer
    if proposal.lists and proposal.has_one_list:
        return _one_list(proposal.lists, offer)
    if swap and len(swap.give) == len(swap.get):
        message = ngettext(
            "Fair swap with {name}: {count} card each way.",
            "Fair swap with {name}: {count} cards each way.",
            len(swap.give),
        )
    elif swap.give and swap.get:
        message = _("Uneven swap with {name}: you give {count}, and get {other}.")
    elif swap:
        message = _("A gift: the cards go one way only.")
    elif proposal.chosen is not None:
        message = _("No card is ticked.")
    elif offer.give:
        message = _("No fair swap: {name} has no double that is of use to you.")
    elif offer.get:
        message = _("No fair swap: you have no double that is of use to {name}.")
    else:
        message = _("No fair swap: neither side has a double that is of use to the other.")
    return message.format(name=_partner(proposal), count=len(swap.give), other=len(swap.get))


def _one_list(lists: FriendsLists, offer: Side) -> str:
    if lists.has_spares:
        message = _("Of use to you: {cards}. Ask your friend for their missing cards.")
        return message.format(cards=listed(offer.get) or _("none"))
    message = _("You could give: {cards}. Ask your friend for their doubles.")
    return message.format(cards=listed(offer.give) or _("none"))


def _partner(proposal: Proposal) -> str:
    return album_of(proposal.partner.name) if proposal.partner else _("your friend")


def proposal_lines(proposal: Proposal) -> Iterator[Line]:
    """Yield a proposal for a terminal: its headline, each side, then its caveats."""
    swap, catalog = proposal.swap, proposal.catalog
    yield headline(proposal)
    if swap.give:
        gain = gains_in_words(proposal.their_gains, catalog)
        line = _("You give {cards}: for {name}, {gain}.") if gain else _("You give {cards}.")
        yield "  " + line.format(cards=listed(swap.give), name=_partner(proposal), gain=gain)
    if swap.get:
        gain = gains_in_words(proposal.my_gains, catalog)
        line = _("You get {cards}: {gain}.") if gain else _("You get {cards}.")
        yield "  " + line.format(cards=listed(swap.get), gain=gain)
    yield from promised_note(proposal.stocks)
    if proposal.rests_on_a_guess:
        yield from assumption_note(catalog)


def gains_in_words(gains: Sequence[Gain], catalog: Catalog) -> str:
    """Return a clause such as `that completes 1-2-3`, or nothing if no family is gained."""
    parts = []
    if at_once := [gain for gain in gains if not gain.awaited]:
        guess = is_guess(at_once, catalog)
        message = _("that would complete {families}") if guess else _("that completes {families}")
        parts.append(message.format(families=_families(at_once)))
    for gain in gains:
        if gain.awaited:
            message = _("{once}, {family} would be complete")
            parts.append(message.format(once=once_come(gain), family=_families([gain])))
    return _("; ").join(parts)


def once_come(gain: Gain) -> str:
    message = ngettext("once {cards} has come", "once {cards} have come", len(gain.awaited))
    return message.format(cards=listed(gain.awaited))


def _families(gains: Iterable[Gain]) -> str:
    return families_in_words(gain.family.cards for gain in gains)


def promised_note(stocks: Sequence[Stock]) -> Iterator[str]:
    if promised := {card for each in stocks for card in (*each.promised.give, *each.promised.get)}:
        yield _("Already promised: {cards}.").format(cards=cards_in_words(promised))


def reply_message(proposal: Proposal) -> str:
    """Return the answer to send, in which "you" is the friend. It is empty if no card is of use."""
    swap = proposal.offer if proposal.has_one_list else proposal.swap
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
    if gains := [gain for gain in proposal.their_gains if not gain.awaited]:
        message = (
            ngettext(
                "That would complete your family {families}.",
                "That would complete your families {families}.",
                len(gains),
            )
            if is_guess(gains, proposal.catalog)
            else ngettext(
                "That completes your family {families}.",
                "That completes your families {families}.",
                len(gains),
            )
        )
        lines.append(message.format(families=_families(gains)))
    return "\n".join(lines)


def stale_proposal() -> str:
    return _("The cards have changed since, so nothing was done. Look again.")


def sacrifice_warnings(sacrifices: Sequence[Sacrifice], lost: Sequence[Family]) -> Iterator[str]:
    """Yield what a swap would cost: last copies, promised cards, and families `lost` by decks."""
    last = [each for each in sacrifices if each.last_copies]
    if len(last) > _MOST_CHILDREN_NAMED:
        yield _("{count} children would give the last copy of a card.").format(count=len(last))
        last = []
    for each in last:
        message = ngettext(
            "This is the last copy of card {cards}.",
            "These are the last copies of cards {cards}.",
            len(each.last_copies),
        )
        yield about(each.owner, message.format(cards=cards_in_words(each.last_copies)))
    for each in (each for each in sacrifices if each.promised):
        message = ngettext(
            "Card {cards} is promised to someone else.",
            "Cards {cards} are promised to someone else.",
            len(each.promised),
        )
        yield about(each.owner, message.format(cards=cards_in_words(each.promised)))
    if lost:
        families = families_in_words(family.cards for family in lost)
        yield _("The deck would lose {families}.").format(families=families)


def about(owner: Owner, text: str) -> str:
    """Put the album's name before the text, if there are several albums."""
    named = _("{name}: {text}").format(name=album_label(owner.name), text=text)
    return named if owner.named else text


def recorded(settlement: Settlement) -> str:
    if settlement.promise and settlement.promise.reduced:
        return _("The plan is recorded without the albums that were deleted.")
    return _("The swap is recorded.")


def settlement_lines(settlement: Settlement) -> Iterator[Line]:
    """Yield what a recorded swap did to each album or, for a group, to all together."""
    outcomes = settlement.outcomes
    yield recorded(settlement)
    if settlement.of_group:
        yield group_gain([[*map(Gain, each.completed)] for each in outcomes], outcomes[0].catalog)
        return
    lines = [line for outcome in outcomes for line in outcome_lines(outcome)]
    yield from (line for line in lines if isinstance(line, str))
    yield from [line for line in lines if not isinstance(line, str)][:1]


def side_in_words(owner: Owner, side: Side, gain: str = "") -> str:
    """Return a line such as `Tom: gives 4; gets 33`."""
    parts = ((_("gives {cards}"), side.give), (_("gets {cards}"), side.get))
    said = [told.format(cards=cards_in_words(cards)) for told, cards in parts if cards]
    text = _("; ").join(filter(None, [*said, gain])) or _("nothing to swap")
    return _("{name}: {text}").format(name=album_label(owner.name), text=text)


def promised(promise: Promise) -> str:
    if promise.of_group:
        return _("The plan is kept until it is done.")
    return _("Promised to {label}: these cards are set aside.").format(label=promise.label)


def cancelled(promise: Promise) -> str:
    if promise.of_group:
        return _("The group plan ({label}) is cancelled.").format(label=promise.label)
    return _("The promise to {label} is cancelled.").format(label=promise.label)


def reduced_note(promise: Promise | None) -> list[str]:
    reduced = promise and promise.reduced
    return [_("An album was deleted, so this plan is smaller: print it again.")] if reduced else []


def deletion_warning(promise: Promise, album: Owner) -> str:
    """Return what deleting the album would do to this promise."""
    name, label = album_label(album.name), quoted(promise.label_for(album))
    if not promise.of_group:
        message = _("{name} has a promised swap that is not done yet: {label}.")
        return message.format(name=name, label=label)
    left = balanced({owner: side for owner, side in promise.trade.items() if owner != album})
    total = cards_moved(promise.trade)
    message = _("{name} is in the plan {label}, which would lose {count} of its {total} moves.")
    return message.format(name=name, label=label, count=total - cards_moved(left), total=total)


def plan_summary(plan: GroupPlan) -> str:
    if not plan and plan.waiting and plan.optimal:
        return _("No other swap in this group gives anyone a family.")
    if not plan:
        return _("No swap in this group gives anyone a family.") if plan.optimal else ""
    moved = _("{count} cards change hands.").format(count=cards_moved(plan.trade))
    return f"{moved} {group_gain(list(plan.gains.values()), plan.catalog)}"


def children_lines(plan: GroupPlan) -> Iterator[str]:
    for owner, side in plan.trade.items():
        yield side_in_words(owner, side, gains_in_words(plan.gains[owner], plan.catalog))


def plan_caveats(plan: GroupPlan) -> Iterator[str]:
    if plan.promise:
        yield from reduced_note(plan.promise)
        return
    if not plan.optimal:
        yield _("The search ran out of time, so this plan is not proved to be the best.")
    if plan.unknown:
        message = _("Left out, since their family is not known: {cards}.")
        yield message.format(cards=cards_in_words(plan.unknown))
    if plan.waiting:
        labels = listed(quoted(promise.label) for promise in plan.waiting)
        yield _("Left out: the cards that are kept for {plans}.").format(plans=labels)
    else:
        yield from promised_note(plan.stocks)


def group_gain(gains: Sequence[Sequence[Gain]], catalog: Catalog) -> str:
    """Return how many families the children gain, from each child's gains."""
    every = [gain for child in gains for gain in child]
    if not every:
        return _("That completes no family.")
    message = (
        _("That would complete {families}, for {winners} of the {count} children.")
        if is_guess(every, catalog) or any(gain.awaited for gain in every)
        else _("That completes {families}, for {winners} of the {count} children.")
    )
    winners = sum(map(bool, gains))
    return message.format(families=families_count(len(every)), winners=winners, count=len(gains))


def slip_news(side: Side, gains: Sequence[Gain], catalog: Catalog) -> str:
    """Return the last line of a child's slip."""
    if not gains:
        return _("New cards for your album!") if side else _("Nothing to swap this time.")
    message = (
        _("You would complete (check on your cards): {families}")
        if is_guess(gains, catalog)
        else _("You complete: {families}")
    )
    families = (_families([g]) + (f" ({once_come(g)})" if g.awaited else "") for g in gains)
    return message.format(families=listed(families))


def missing_line(cards: Sequence[int], owner: Owner | None = None) -> str:
    heading = _("Missing for {name}") if owner and owner.named else _("Missing")
    return _line(heading, owner, Holdings(cards))


def spares_line(cards: Holdings, owner: Owner | None = None) -> str:
    return _line(_("Spares of {name}") if owner and owner.named else _("Spares"), owner, cards)


def _line(heading: str, owner: Owner | None, cards: Holdings) -> str:
    # The quotes are what tells a name from cards, so the name may hold none.
    name = quoted(re.sub("[«»“”]", "'", album_label(owner.name) if owner else ""))
    return _("{heading} ({count}): {cards}").format(
        heading=heading.format(name=name),
        count=cards.total,
        cards=", ".join(card_items(cards)) or _("none"),
    )

"""A deck, what it lacks, its alternatives and its printing, in words."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby

from collection.album.messages import assumption_note
from collection.art.stand_in import CardSize
from collection.core.cards import cards_count, cards_in_words, families_count, family_label
from collection.core.changes import album_of
from collection.core.language import N_, _, language, ngettext
from collection.core.steps import CHECK_FAMILIES, Line
from collection.core.text import listed, number
from collection.deck.building import (
    HAND,
    MAX_FAMILIES,
    MAX_PLAYERS,
    MIN_PLAYERS,
    Deck,
    Reason,
    fair_hand,
    is_fair,
)
from collection.deck.plan import DeckPlan

_PLAYERS_ON_PAPER = range(MIN_PLAYERS, 7)
_REASONS = {
    Reason.DUPLICATE: N_("doubles"),
    Reason.INCOMPLETE: N_("incomplete families"),
    Reason.UNKNOWN_FAMILY: N_("family not known"),
    Reason.NOT_CHOSEN: N_("families not chosen"),
}


def deck_headline(plan: DeckPlan) -> str:
    deck, families = plan.deck, len(plan.deck.families)
    most = deck.max_players
    if most and deck.fair:
        counts = range(MIN_PLAYERS, MAX_PLAYERS + 1)
        most = max((players for players in counts if is_fair(families, players, 1)), default=0)
    if most > 2:
        message = _("Deck: {families}, {cards} cards, for 2 to {most} players.")
    elif most:
        message = _("Deck: {families}, {cards} cards, for 2 players.")
    else:
        message = _("Deck: {families}, {cards} cards.")
    return message.format(families=families_in_deck(plan), cards=3 * families, most=most)


def families_in_deck(plan: DeckPlan) -> str:
    """`4 families`, or `4 assumed families` until they are checked."""
    count = len(plan.deck.families)
    if not plan.catalog.unchecked:
        return families_count(count)
    return ngettext("{count} assumed family", "{count} assumed families", count).format(count=count)


def deal_in_words(plan: DeckPlan) -> str | None:
    """How many cards each, and whether that is fair; None for the published deal where it is."""
    if not plan.dealable or (plan.is_fair and plan.deck.hand == HAND):
        return None
    if plan.is_fair:
        message = _(
            "A fair deal for {players} players: {cards} each, so that everyone gets a turn."
        )
    elif plan.deck.hand <= plan.fair_hand:
        message = _(
            "No deal of this deck is fair to {players} players. "
            "The fairest is {cards} each, and someone may still never get a turn."
        )
    else:
        message = _("With {cards} each, who starts is favoured: someone may never get a turn.")
    return message.format(players=plan.players, cards=cards_count(plan.deck.hand))


def shortfall(plan: DeckPlan) -> str | None:
    """What the deck lacks for the game that was asked for; None where it lacks nothing."""
    have, needed = len(plan.deck.families), plan.families_wanted
    if have > MAX_FAMILIES:
        message = _(
            "This deck has {families} families, and a game takes {limit} at most. "
            "Leave out duplicates."
        )
        return message.format(families=number(have), limit=number(MAX_FAMILIES))
    if have >= needed:
        return None
    if needed == plan.options.families:
        need = ngettext("{needed} was asked for", "{needed} were asked for", needed)
    elif plan.dealable:
        need = _("a fair deal for {players} players needs {needed}")
    elif plan.players == 2:
        need = _("two players need {needed}")
    else:
        need = _("{players} players need {needed}")
    if plan.catalog.unchecked and have:
        message = ngettext(
            "The deck would have only {have} family, and {need}.",
            "The deck would have only {have} families, and {need}.",
            have,
        )
    elif not have and plan.leaves_out_unknown_cards:
        message = _("No family is known to be complete, and {need}.")
    elif not have and plan.catalog.unchecked and plan.pool:
        message = _("No family would be complete yet, and {need}.")
    elif not have:
        message = _("No family is complete yet, and {need}.")
    else:
        message = ngettext(
            "The deck has only {have} family, and {need}.",
            "The deck has only {have} families, and {need}.",
            have,
        )
    return message.format(have=have, need=need.format(needed=needed, players=plan.players))


def nearest_cards(plan: DeckPlan) -> str | None:
    """The fewest cards that would make the deck big enough."""
    nearest = plan.nearest()
    parts = [
        _completing(plan, len(cards)).format(cards=listed(cards), family=family_label(family.cards))
        for family, cards in nearest
        if len(cards) < 3
    ]
    if not parts:
        return None
    if untouched := len(nearest) - len(parts):
        more = ngettext("then any other family", "then any {count} other families", untouched)
        parts.append(more.format(count=untouched))
    return _("Nearest: {cards}.").format(cards=_("; ").join(parts))


def _completing(plan: DeckPlan, cards: int) -> str:
    if plan.catalog.unchecked:
        return ngettext(
            "{cards} would complete family {family}",
            "{cards} would complete family {family}",
            cards,
        )
    return ngettext("{cards} completes family {family}", "{cards} complete family {family}", cards)


def cards_to_pull(plan: DeckPlan) -> Iterator[str]:
    """Who brings which cards, and how to give them back."""
    brings = {name: cards for name, cards in plan.deck.brings.items() if cards}
    if not plan.lenders:
        for cards in brings.values():
            yield _("Take from the heap: {cards}.").format(cards=cards_in_words(cards))
        return
    for name, cards in brings.items():
        yield _("Brought by {name}: {cards}.").format(
            name=album_of(name), cards=cards_in_words(cards)
        )
    for name, cards in plan.loans.items():
        message = _("After the game, give back to {name}: {cards}.")
        yield message.format(name=album_of(name), cards=cards_in_words(cards))
    if brings and set(brings) == {plan.owner.name}:
        yield _("No card needs to be borrowed.")


def stand_ins_line(deck: Deck) -> str:
    return ngettext(
        "Stand-in, printed and not owned: {cards}.",
        "Stand-ins, printed and not owned: {cards}.",
        len(deck.stand_ins),
    ).format(cards=listed(deck.stand_ins))


def left_out_lines(deck: Deck) -> Iterator[str]:
    for reason, words in _REASONS.items():
        if cards := {out.number: out.count for out in deck.left_out if out.reason is reason}:
            message = _("Left out ({reason}): {cards}.")
            yield message.format(reason=_(words), cards=cards_in_words(cards))


def notes(plan: DeckPlan) -> Iterator[Line]:
    """What the deck rests on, with the way to check it."""
    if plan.rests_on_the_assumption:
        yield from assumption_note(plan.catalog)
    if plan.made_up:
        yield from (made_up_line(plan.made_up), CHECK_FAMILIES)
    if plan.leaves_out_unknown_cards:
        count = sum(card in plan.pool for card in plan.catalog.unknown)
        yield ngettext(
            "{count} card stays out, because its family is not known yet.",
            "{count} cards stay out, because their families are not known yet.",
            count,
        ).format(count=count)
        yield CHECK_FAMILIES


def paper_notes(plan: DeckPlan) -> Iterator[Line]:
    """`notes`, for a deck that goes on paper, where the made-up families are left out."""
    if not plan.made_up:
        yield from notes(plan)
        return
    yield _("Only {count} of the deck's {total} cards are printed.").format(
        count=3 * len(plan.deck.on_paper), total=3 * len(plan.deck.families)
    )
    yield ngettext(
        "{count} made-up family is not printed: the real one is not known.",
        "{count} made-up families are not printed: the real ones are not known.",
        plan.made_up,
    ).format(count=plan.made_up)
    yield CHECK_FAMILIES


def assumed_on_paper() -> str:
    return _("These families are assumed: check the numbers on your own cards.")


def warning_on_paper(plan: DeckPlan) -> str | None:
    """The foot of a printed page. It holds no digit, which a scan might take for a card."""
    if plan.catalog.unchecked:
        return assumed_on_paper()
    if plan.made_up or plan.leaves_out_unknown_cards:
        return _("Some cards are left out, because their families are not known yet.")
    return None


def hands_on_paper(plan: DeckPlan) -> list[str]:
    """The hand to deal, for each number of players."""
    families = len(plan.deck.on_paper)
    if hand := plan.options.hand:
        return [_("Deal {cards} each").format(cards=cards_count(hand))]
    counts = [players for players in _PLAYERS_ON_PAPER if is_fair(families, players, 1)]
    lines = []
    for hand, group in groupby(counts or [MIN_PLAYERS], partial(fair_hand, families)):
        least, *more = group
        who = _("{least} to {most} players") if more else _("{least} players")
        who = who.format(least=least, most=max(more, default=least))
        lines.append(_("{players}: {cards} each").format(players=who, cards=cards_count(hand)))
    return lines


def rebuilt_notice() -> str:
    return _("The cards or the catalog have changed, so the deck was built again.")


def alternative_in_words(plan: DeckPlan, other: DeckPlan) -> str:
    """How an alternative differs from the plan, and what it would give."""
    cards = cards_count(other.deck.hand)
    if other.options.full and not plan.options.full:
        if not other.made_up:
            return _("Play on screen with all 72 cards")
        return ngettext(
            "Play on screen with all 72 cards ({count} made-up family)",
            "Play on screen with all 72 cards ({count} made-up families)",
            other.made_up,
        ).format(count=other.made_up)
    if other.deck.families == plan.deck.families:
        if other.deck.hand == HAND:
            return _("Deal {cards} each, as published").format(cards=cards)
        fairly = _("Deal {cards} each, which is fair") if other.is_fair else _("Deal {cards} each")
        return fairly.format(cards=cards)
    lenders = [album_of(lender.name) for lender in other.lenders if lender not in plan.lenders]
    printed = other.options.stand_ins and not plan.options.stand_ins
    if lenders:
        way = _("Pool with {names} and add stand-ins") if printed else _("Pool with {names}")
    elif printed:
        way = _("Add stand-ins where one card is missing")
    else:
        return _("Take all {families}").format(families=families_count(len(other.deck.families)))
    return _("{way} ({families}, {cards} each)").format(
        way=way.format(names=_("everyone") if other.options.everyone else listed(lenders)),
        families=families_in_deck(other),
        cards=cards,
    )


def sleeves_advice() -> str:
    return _(
        "Print at actual size. Put every card of the deck in an opaque sleeve, "
        "or the backs give the printed ones away."
    )


def size_in_words(size: CardSize) -> str:
    """`63.5 × 88 mm`."""
    text = f"{size.width:g}\xa0×\xa0{size.height:g}\xa0mm"
    return text.replace(".", ",") if language() == "fr" else text


def made_up_line(count: int) -> str:
    return ngettext(
        "{count} family is made up, for playing on screen: the real one is not known.",
        "{count} families are made up, for playing on screen: the real ones are not known.",
        count,
    ).format(count=count)

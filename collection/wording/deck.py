"""A deck, what it lacks, its alternatives and its printing, in words."""

from collections.abc import Iterator

from collection.cards.catalog import Status
from collection.cards.deck.building import MAX_FAMILIES, Deck, Reason
from collection.cards.deck.plan import DeckPlan
from collection.cards.deck.printed import CardSize
from collection.cards.steps import Do, Line, Step
from collection.wording.catalog import assumption_note
from collection.wording.language import N_, _, language, ngettext
from collection.wording.phrases import (
    album_of,
    cards_in_words,
    families_count,
    family_label,
    listed,
    number,
)

_REASONS = {
    Reason.DUPLICATE: N_("doubles"),
    Reason.INCOMPLETE: N_("incomplete families"),
    Reason.UNKNOWN_FAMILY: N_("family not known"),
    Reason.NOT_CHOSEN: N_("families not chosen"),
}


def deck_headline(deck: Deck) -> str:
    size = {"families": families_count(len(deck.families)), "cards": 3 * len(deck.families)}
    if deck.max_players > 2:
        message = _("Deck: {families}, {cards} cards, for 2 to {most} players.")
    elif deck.max_players:
        message = _("Deck: {families}, {cards} cards, for 2 players.")
    else:
        message = _("Deck: {families}, {cards} cards.")
    return message.format(most=deck.max_players, **size)


def shortfall(plan: DeckPlan) -> str | None:
    """Why the game that was asked for cannot be dealt; None where it can."""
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
    elif plan.players == 2:
        need = _("two players need {needed}")
    else:
        need = _("{players} players need {needed}")
    if not have:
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
        ngettext(
            "{cards} completes family {family}", "{cards} complete family {family}", len(cards)
        ).format(cards=listed(cards), family=family_label(family.cards))
        for family, cards in nearest
        if len(cards) < 3
    ]
    if not parts:
        return None
    if untouched := len(nearest) - len(parts):
        more = ngettext("then any other family", "then any {count} other families", untouched)
        parts.append(more.format(count=untouched))
    return _("Nearest: {cards}.").format(cards=_("; ").join(parts))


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
    for name, cards in brings.items():
        if name != plan.owner.name:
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
    """What would make a better game of the deck, and what it rests on."""
    if plan.fairer_hand:
        yield _("No card is left to draw, which favours who starts.")
        yield Step(Do.DEAL_FEWER, (plan.fairer_hand,))
    if plan.rests_on_the_assumption:
        yield from assumption_note(plan.catalog)
    if count := sum(family.status is Status.MADE_UP for family in plan.deck.families):
        yield ngettext(
            "{count} family is made up, for playing on screen: the real one is not known.",
            "{count} families are made up, for playing on screen: the real ones are not known.",
            count,
        ).format(count=count)
    if plan.leaves_out_unknown_cards:
        yield from (_("Some cards have no known family yet."), Step(Do.CHECK_FAMILIES))


def rebuilt_notice() -> str:
    return _("The cards or the catalog have changed, so the deck was built again.")


def alternative_in_words(plan: DeckPlan, other: DeckPlan) -> str:
    """How an alternative differs from the plan that could not be dealt."""
    if other.options.full and not plan.options.full:
        return _("Play on screen with all 72 cards")
    if other.options.hand < plan.deck.hand:
        return ngettext(
            "Deal {hand} card each", "Deal {hand} cards each", other.options.hand
        ).format(hand=other.options.hand)
    lenders = listed(
        album_of(lender.name) for lender in other.lenders if lender not in plan.lenders
    )
    if other.options.stand_ins and not plan.options.stand_ins:
        message = (
            _("Pool with {names} and add stand-ins ({families})")
            if lenders
            else _("Add stand-ins where one card is missing ({families})")
        )
    else:
        message = _("Pool with {names} ({families})") if lenders else _("Take all {families}")
    return message.format(names=lenders, families=families_count(len(other.deck.families)))


def sleeves_advice() -> str:
    return _(
        "Print at actual size. Put every card of the deck in an opaque sleeve, "
        "or the backs give the printed ones away."
    )


def size_in_words(size: CardSize) -> str:
    """`63.5 × 88 mm`."""
    text = f"{size.width:g}\xa0×\xa0{size.height:g}\xa0mm"
    return text.replace(".", ",") if language() == "fr" else text


def album_title(owner: str | None) -> str:
    return _("My collection") if owner is None else _("{name}'s album").format(name=owner)

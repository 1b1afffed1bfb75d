"""A deck, its deal and the rules of the game, in words."""

import textwrap
from collections.abc import Iterator

from collection.album.messages import assumption_note
from collection.core.cards import cards_count, cards_in_words, families_count, family_label
from collection.core.changes import album_label, album_of
from collection.core.errors import Line, Step
from collection.core.language import N_, _, ngettext
from collection.core.text import listed
from collection.deck.building import MAX_FAMILIES, Deck, Reason, too_many_families
from collection.deck.plan import DeckPlan

_LINE_WIDTH = 79
_MOST_NEAREST = 3
_REASONS = {
    Reason.DUPLICATE: N_("doubles"),
    Reason.INCOMPLETE: N_("incomplete families"),
    Reason.UNKNOWN_FAMILY: N_("family not known"),
    Reason.NOT_CHOSEN: N_("families not chosen"),
}
_FIND_FAMILIES = Step(
    N_("Some families are not known yet. To find them: {command}"), "catalog check"
)
_SHOW_LENDERS = Step(N_("From whom: {command}"), "deck show", inline=True)


def deck_summary(deck: Deck) -> str:
    families, most = len(deck.families), deck.largest_table
    if most > 2:
        message = _("{families}, {cards} cards, for 2 to {most} players")
    elif most:
        message = _("{families}, {cards} cards, for 2 players")
    else:
        message = _("{families}, {cards} cards")
    return message.format(families=families_count(families), cards=3 * families, most=most)


def deck_headline(plan: DeckPlan) -> str:
    named = plan.owner.named and not plan.deck.full
    message = _("Deck ({album}): {summary}.") if named else _("Deck: {summary}.")
    return message.format(album=album_label(plan.owner.name), summary=deck_summary(plan.deck))


def shortfall(plan: DeckPlan) -> str | None:
    """Say why the deck does not suit the game that was asked for; None if it does."""
    have, needed = len(plan.deck.families), plan.families_wanted
    if have > MAX_FAMILIES:
        return too_many_families(have)
    if have >= needed:
        return None
    if needed == plan.options.families:
        need = _("You asked for {families}")
    elif plan.players == 2:
        need = _("Two players need {families}")
    else:
        need = _("{players} players need {families}")
    message = _("{need}, and the deck has {have}.") if have else _("{need}, and the deck has none.")
    need = need.format(players=plan.players, families=families_count(needed))
    return message.format(need=need, have=have)


def nearest_cards(plan: DeckPlan) -> str | None:
    """Name the cards that would complete the families which the deck needs."""
    parts = [
        _("{cards} for {family}").format(cards=listed(cards), family=family_label(family.cards))
        for family, cards in plan.nearest()[:_MOST_NEAREST]
        if 0 < len(cards) < 3
    ]
    return _("Cards to find: {cards}.").format(cards=_("; ").join(parts)) if parts else None


def deal_in_words(plan: DeckPlan) -> str | None:
    """Warn of a deal that may leave a player without a turn; None for a fair one."""
    if plan.is_fair or not plan.dealable:
        return None
    if plan.deck.hand == 1:
        message = _("This deck is small for {players} players: someone may never get a turn.")
    else:
        message = _("With {cards} each, who starts is favoured: someone may never get a turn.")
    return message.format(players=plan.players, cards=cards_count(plan.deck.hand))


def alternative_in_words(plan: DeckPlan, other: DeckPlan) -> str:
    """Say how another deck differs from the plan, and how many families it has."""
    if other.options.full and not plan.options.full:
        return _("Play on screen with all 72 cards")
    if other.deck.families == plan.deck.families and other.deck.hand != plan.deck.hand:
        return _("Deal {cards} each").format(cards=cards_count(other.deck.hand))
    families = families_count(len(other.deck.families))
    lenders = [album_of(lender.name) for lender in other.lenders if lender not in plan.lenders]
    printed = other.options.stand_ins and not plan.options.stand_ins
    if lenders and printed:
        way = _("Borrow from {names} and add stand-ins ({families})")
    elif lenders:
        way = _("Borrow from {names} ({families})")
    elif printed:
        way = _("Add stand-ins ({families})")
    else:
        way = _("Take all {families}")
    names = _("everyone") if other.options.everyone else listed(lenders)
    return way.format(names=names, families=families)


def loan_lines(plan: DeckPlan, *, brief: bool) -> list[Line]:
    """Say who lends which cards, in one short sentence or else in a line for each lender.

    If `brief`, and those lines would take more room than the families, only count the cards.
    """
    loans = [
        _("{cards} from {name}").format(name=album_of(name), cards=cards_in_words(cards))
        for name, cards in plan.loans.items()
    ]
    to_borrow = _("To borrow: {loans}.")
    sentence = to_borrow.format(loans=_("; ").join(loans))
    if loans and len(textwrap.wrap(sentence, _LINE_WIDTH)) <= 2:
        return [sentence]
    if brief and len(loans) > len(plan.deck.families) // 3:
        total = cards_count(sum(cards.total for cards in plan.loans.values()))
        return [to_borrow.format(loans=total), _SHOW_LENDERS.about(owner=plan.owner)]
    return [to_borrow.format(loans=loan) for loan in loans]


def stand_ins_line(deck: Deck) -> str:
    return ngettext(
        "Stand-in, printed and not owned: {cards}.",
        "Stand-ins, printed and not owned: {cards}.",
        len(deck.stand_ins),
    ).format(cards=listed(deck.stand_ins))


def left_out_line(deck: Deck) -> str:
    """Say what stays out in one line: the cards if they fit, else how many there are."""
    groups: dict[str, dict[int, int]] = {}
    for out in deck.left_out:
        groups.setdefault(_(_REASONS[out.reason]), {})[out.number] = out.count
    in_full = (f"{cards_in_words(cards)} ({why})" for why, cards in groups.items())
    counted = (f"{cards_count(sum(cards.values()))} ({why})" for why, cards in groups.items())
    total = [cards_count(sum(out.count for out in deck.left_out))]
    forms = (_("; ").join(parts) for parts in (in_full, counted, total))
    lines = (_("Left out: {cards}.").format(cards=form) for form in forms)
    return next(line for line in lines if len(line) <= _LINE_WIDTH)


def made_up_line(count: int) -> str:
    return ngettext(
        "{count} family is made up: the real one is not known yet.",
        "{count} families are made up: the real ones are not known yet.",
        count,
    ).format(count=count)


def screen_caveat(plan: DeckPlan) -> str | None:
    """Return the one caveat for a game that is about to be played in the browser, if any."""
    return made_up_line(plan.deck.made_up) if plan.deck.made_up else deal_in_words(plan)


def notes(plan: DeckPlan) -> Iterator[Line]:
    """Yield the one caveat that applies to the deck's families, if any."""
    if plan.rests_on_the_assumption:
        yield from assumption_note(plan.catalog)
    elif plan.deck.made_up:
        yield made_up_line(plan.deck.made_up)
    elif plan.unknown_cards:
        yield _FIND_FAMILIES


def assumed_on_paper() -> str:
    return _("These families are assumed: check the numbers on your own cards.")


def rules_aim() -> str:
    return _("Three cards make a family. Whoever lays down the most families wins.")


def rules_steps(*, with_the_hand: bool = True) -> list[str]:
    """Return the published rules. A deck or a game with its own hand leaves out the six."""
    return [
        _(
            "Shuffle the complete families only. Deal 6 cards each, face down; the rest is the "
            "draw pile. Play goes clockwise."
        )
        if with_the_hand
        else _("Shuffle, and deal face down; the rest is the draw pile. Play goes clockwise."),
        _(
            "On your turn, ask any player for a card of a family that you have in hand: "
            "“Do you have the violet card number 12?”"
        ),
        _("If they have it, they give it to you, and you go again."),
        _(
            "If not, draw a card. If it is the very one you asked for, you go again; "
            "otherwise the player on your left plays."
        ),
        _("Three cards of a family, even as dealt? Say “Family!” and lay them down."),
        _("The game ends when every family is laid down."),
    ]


def fair_deal_advice() -> str:
    return _("With few families, deal fewer cards, or someone may never get a turn.")


def rulings_title() -> str:
    return _("Where the published rules are silent, this program plays so:")


def rulings() -> list[str]:
    """Return what this program does where the published rules are silent."""
    return [
        _("Draw lots for who starts. A tie is a shared win."),
        _("Ask only for a card that you lack. Show a lucky draw to everyone."),
        _("Another drawn card completes a family? Lay it down; the turn still passes."),
        _("Empty hand: draw a card at once. With no pile left, you are out."),
        _("Empty pile: a miss just passes the turn."),
    ]

"""What is known and what is only assumed about the families, in words."""

from collections.abc import Iterator, Sequence

from collection.cards.catalog import Catalog, Family, Status
from collection.cards.change import Owner
from collection.cards.holdings import Holdings
from collection.cards.steps import Do, Line, Step
from collection.wording.language import N_, _, ngettext
from collection.wording.phrases import (
    album_label,
    colour_name,
    families_in_words,
    family_label,
    listed,
    quoted,
)

_STATUSES = {
    Status.ASSUMED: N_("assumed"),
    Status.CONFIRMED: N_("confirmed"),
    Status.MADE_UP: N_("made up"),
}
_MOST_NAMES_QUOTED = 3


def status_name(status: Status) -> str:
    return _(_STATUSES[status])


def assumption_warning() -> str:
    return _("Families are assumed to be 1-2-3, 4-5-6 and so on.")


def assumption_note(catalog: Catalog) -> list[Line]:
    """What to say under whatever rests on the assumed families; nothing once they are checked."""
    return [assumption_warning(), Step(Do.CHECK_FAMILIES)] if catalog.unchecked else []


def facts_in_words(before: Catalog, after: Catalog) -> Iterator[str]:
    """Short phrases for a line of history."""
    if forgotten := sorted(set(before.confirmed) - set(after.confirmed)):
        yield ngettext(
            "family {families} forgotten", "families {families} forgotten", len(forgotten)
        ).format(families=families_in_words(forgotten))
    if learnt := sorted(set(after.confirmed) - set(before.confirmed)):
        yield ngettext(
            "family {families} confirmed", "families {families} confirmed", len(learnt)
        ).format(families=families_in_words(learnt))
    for cards, colour in sorted(after.confirmed.items()):
        if colour and colour != before.confirmed.get(cards):
            yield _("{family} is {colour}").format(
                family=family_label(cards), colour=colour_name(colour, feminine=True)
            )
    if seen := sorted({card for card, _colour in before.banners.items() ^ after.banners.items()}):
        yield ngettext("banner of {count} card", "banners of {count} cards", len(seen)).format(
            count=len(seen)
        )
    yield from _names_in_words(before, after)


def _names_in_words(before: Catalog, after: Catalog) -> Iterator[str]:
    cards = sorted({card for card, _name in before.names.items() ^ after.names.items()})
    if len(cards) > _MOST_NAMES_QUOTED:
        yield _("names of {count} cards changed").format(count=len(cards))
        return
    for card in cards:
        name = after.names.get(card)
        message = _("card {card} named {name}") if name else _("name of card {card} removed")
        yield message.format(card=card, name=quoted(name or ""))


def revision_lines(before: Catalog, after: Catalog) -> list[Line]:
    facts = _("; ").join(facts_in_words(before, after))
    done = _("Catalog: {facts}.").format(facts=facts) if facts else _("The catalog is unchanged.")
    return [done, *assumption_news(before, after)]


def assumption_news(before: Catalog, after: Catalog) -> list[Line]:
    """What the change that overturns the assumed grouping, or brings it back, has to say."""
    if before.assumption_stands == after.assumption_stands:
        return []
    if after.assumption_stands:
        return [_("The other families are again assumed to be 1-2-3, 4-5-6 and so on.")]
    overturned = _("So families are not 1-2-3, 4-5-6 and so on, as was assumed.")
    if not after.unknown:
        return [overturned]
    unknown = _("{count} cards now have no known family, and stay out of decks and swaps for now.")
    return [
        f"{overturned} {unknown.format(count=len(after.unknown))}",
        Step(Do.CHECK_FAMILIES),
        Step(Do.UNDO),
    ]


def held_by(owner: Owner | None) -> list[str]:
    message = _("The next card is in the album {name}.")
    return [message.format(name=quoted(album_label(owner.name)))] if owner else []


def answer_in_words(catalog: Catalog, card: int, holdings: Holdings) -> str:
    """What the family that was just confirmed means for this album."""
    family = next(each for each in catalog.families if card in each.cards)
    label = family_label(family.cards)
    if family.colour_confirmed:
        label += f" ({colour_name(family.colour, feminine=True)})"
    if lacking := holdings.lacking(family.cards):
        message = ngettext(
            "Family {family} lacks card {cards}.",
            "Family {family} lacks cards {cards}.",
            len(lacking),
        )
        return message.format(family=label, cards=listed(lacking))
    return complete_in_words([family], label)


def complete_in_words(families: Sequence[Family], label: str = "") -> str:
    if not families:
        return _("No family is complete yet.")
    return ngettext(
        "Family {families} is complete!", "Families {families} are complete!", len(families)
    ).format(families=label or families_in_words(family.cards for family in families))


def check_ended(*, by_a_run: bool) -> str:
    if by_a_run:
        return _("That is a run of three, as was assumed, so the others are taken to be runs too.")
    return _("The family of every card owned here is confirmed.")

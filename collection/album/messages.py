"""What a change did to an album or to the catalog, in words."""

from collections.abc import Iterator, Mapping, Sequence

from collection.core.cards import Holdings, cards_in_words, families_in_words, family_label
from collection.core.catalog import Catalog, Family, Status
from collection.core.changes import Outcome, Owner, album_label
from collection.core.colours import colour_name
from collection.core.language import N_, _, ngettext
from collection.core.steps import CHECK_FAMILIES, UNDO, Line
from collection.core.text import listed, number, quoted

_STATUSES = {
    Status.ASSUMED: N_("assumed"),
    Status.CONFIRMED: N_("confirmed"),
    Status.MADE_UP: N_("made up"),
}
_MOST_NAMES_QUOTED = 3


def whose(owner: Owner) -> list[str]:
    """The first line of an answer, or none while there is one album."""
    return [_("Collection: {name}").format(name=album_label(owner.name))] if owner.named else []


def outcome_lines(outcome: Outcome, *, dry_run: bool = False, families: bool = True) -> list[Line]:
    """Whose cards, what changed, how many are owned, and the `families` completed or broken."""
    lines: list[Line] = [] if outcome.new_owner else [*whose(outcome.owner)]
    if outcome.new_owner:
        new = (
            _("This would make a new collection: {name}")
            if dry_run
            else _("New collection: {name}")
        )
        lines.append(new.format(name=outcome.owner.name))
    if dry_run:
        return [*lines, f"{difference_in_words(outcome)} {_('Nothing was changed.')}"]
    lines.append(" ".join([*_difference(outcome), _progress(outcome)]))
    return [*lines, *(_family_news(outcome) if families else ())]


def tap_lines(outcome: Outcome) -> list[Line]:
    """The short form, for a page that already shows the album and its count."""
    return [*_difference(outcome), *_family_news(outcome)]


def _progress(outcome: Outcome) -> str:
    count = len(outcome.after)
    if outcome.owner.named:
        message = ngettext(
            "This collection has {count} of the 72 cards.",
            "This collection has {count} of the 72 cards.",
            count,
        )
    else:
        message = ngettext(
            "You own {count} of the 72 cards.", "You own {count} of the 72 cards.", count
        )
    return message.format(count=count)


def _difference(outcome: Outcome) -> Iterator[str]:
    if added := outcome.added:
        message = ngettext("Added {cards}.", "Added {cards}.", added.total)
        yield message.format(cards=cards_in_words(added))
    if removed := outcome.removed:
        message = ngettext("Removed {cards}.", "Removed {cards}.", removed.total)
        yield message.format(cards=cards_in_words(removed))
    if not added and not removed:
        yield _("No card changed.")


def difference_in_words(outcome: Outcome) -> str:
    """What a change that is only proposed would do."""
    return " ".join(_proposal(outcome))


def _proposal(outcome: Outcome) -> Iterator[str]:
    if outcome.added:
        yield _("Would add {cards}.").format(cards=cards_in_words(outcome.added))
    if outcome.removed:
        yield _("Would remove {cards}.").format(cards=cards_in_words(outcome.removed))
    if outcome.before == outcome.after:
        yield _("No card would change.")


def _family_news(outcome: Outcome) -> Iterator[Line]:
    completed, broken = outcome.completed, outcome.broken
    if completed and outcome.catalog.unchecked:
        yield ngettext(
            "Family {families} would be complete, if families are runs of three.",
            "Families {families} would be complete, if families are runs of three.",
            len(completed),
        ).format(families=families_in_words(family.cards for family in completed))
        yield CHECK_FAMILIES.about(owner=outcome.owner)
    elif completed:
        yield complete_in_words(completed)
    if broken and not outcome.catalog.unchecked:
        yield ngettext(
            "Family {families} is no longer complete.",
            "Families {families} are no longer complete.",
            len(broken),
        ).format(families=families_in_words(family.cards for family in broken))
    elif broken:
        yield ngettext(
            "Family {families} would no longer be complete.",
            "Families {families} would no longer be complete.",
            len(broken),
        ).format(families=families_in_words(family.cards for family in broken))


def complete_count(count: int, catalog: Catalog) -> str:
    if catalog.unchecked and count:
        message = ngettext(
            "{count} family would be complete", "{count} families would be complete", count
        )
    else:
        message = ngettext("{count} complete family", "{count} complete families", count)
    return message.format(count=count)


def movements(gained: Mapping[int, int]) -> Iterator[str]:
    if added := {card: count for card, count in gained.items() if count > 0}:
        yield _("added {cards}").format(cards=cards_in_words(added))
    if removed := {card: -count for card, count in gained.items() if count < 0}:
        yield _("removed {cards}").format(cards=cards_in_words(removed))


def renamed(old: str, new: str) -> str:
    message = _("The collection {old} is now named {new}.")
    return message.format(old=album_label(old), new=album_label(new))


def merging_warning(source: Owner, into: Owner) -> str:
    message = _(
        "Every card of {source} will go into {into}, and the album {source} will disappear."
    )
    return message.format(source=_quoted_label(source), into=_quoted_label(into))


def merged_lines(source: Owner, outcome: Outcome) -> list[Line]:
    message = _("The album {source} is merged into {into}.")
    merged = message.format(source=_quoted_label(source), into=_quoted_label(outcome.owner))
    return [merged, *outcome_lines(outcome)[len(whose(outcome.owner)) :]]


def deletion_warning(owner: Owner, cards: Holdings) -> str:
    return ngettext(
        "The album {name} holds {count} card.", "The album {name} holds {count} cards.", cards.total
    ).format(name=_quoted_label(owner), count=number(cards.total))


def deleted(owner: Owner) -> str:
    return _("The album {name} is deleted.").format(name=_quoted_label(owner))


def _quoted_label(owner: Owner) -> str:
    return quoted(album_label(owner.name))


def status_name(status: Status) -> str:
    return _(_STATUSES[status])


def assumption_warning() -> str:
    return _("Families are assumed to be 1-2-3, 4-5-6 and so on.")


def assumption_note(catalog: Catalog) -> list[Line]:
    """What to say under whatever rests on the assumed families; nothing once they are checked."""
    return [assumption_warning(), CHECK_FAMILIES] if catalog.unchecked else []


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
        CHECK_FAMILIES,
        UNDO,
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

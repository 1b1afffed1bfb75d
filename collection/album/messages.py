"""What a change did to an album or to the catalog, in words."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from collection.album.albums import nearly_complete
from collection.core.cards import (
    Holdings,
    card_items,
    cards_in_words,
    families_count,
    families_in_words,
    family_label,
)
from collection.core.catalog import Catalog, Family, Status, Triple
from collection.core.changes import DEFAULT_OWNER_NAME, Outcome, Owner, album_label
from collection.core.colours import colour_name
from collection.core.errors import CHECK_FAMILIES, UNDO, Line
from collection.core.language import N_, _, ngettext
from collection.core.text import listed, number, quoted

_STATUSES = {
    Status.ASSUMED: N_("assumed"),
    Status.CONFIRMED: N_("confirmed"),
    Status.MADE_UP: N_("made up"),
}
_GIVE_FAMILIES = replace(CHECK_FAMILIES, text=N_("To give them: {command}"))
_CHECK_FAMILY = replace(CHECK_FAMILIES, text=N_("Check it on a card: {command}"))
_MOST_NAMES_QUOTED = 3
_MOST_FAMILIES_QUOTED = 3


def whose(owner: Owner) -> list[str]:
    """Return a line that names the album, or none while there is only one."""
    return [_("Album: {name}").format(name=album_label(owner.name))] if owner.named else []


def outcome_lines(outcome: Outcome, *, dry_run: bool = False) -> list[Line]:
    """Return one line for the new, double and removed cards, then what that did to families."""
    said = []
    if outcome.new_owner:
        new = _("This would make a new album: {name}.") if dry_run else _("New album: {name}.")
        said.append(new.format(name=outcome.owner.name))
    if dry_run:
        proposal = f"{difference_in_words(outcome)} {_('Nothing was changed.')}"
        return [*(said or whose(outcome.owner)), proposal]
    return [*said, " ".join([*_difference(outcome), _progress(outcome)]), *family_news(outcome)]


def tap_lines(outcome: Outcome) -> list[Line]:
    """Return the short form, for a page that already shows the album and its count."""
    return [" ".join(_difference(outcome)), *family_news(outcome)]


def _progress(outcome: Outcome) -> str:
    count, owner = len(outcome.after), outcome.owner
    if owner.named and owner.name != DEFAULT_OWNER_NAME:
        message = ngettext(
            "{name} has {count} of the 72 cards.", "{name} has {count} of the 72 cards.", count
        )
    else:
        message = ngettext(
            "You have {count} of the 72 cards.", "You have {count} of the 72 cards.", count
        )
    return message.format(count=count, name=owner.name)


def _difference(outcome: Outcome) -> Iterator[str]:
    if new := outcome.new:
        message = ngettext("New: {cards}.", "New: {cards}.", len(new))
        yield message.format(cards=_with_names(new, outcome.catalog))
    # "Double" already says two, so only a larger count is shown.
    counts = {card: outcome.after[card] for card in outcome.added if outcome.after[card] > 1}
    if counts:
        doubles = card_items([card for card, count in counts.items() if count == 2])
        in_all = _("{card} ({count} copies in all)")
        doubles += [in_all.format(card=card, count=n) for card, n in counts.items() if n > 2]
        message = ngettext("Double: {cards}.", "Doubles: {cards}.", len(counts))
        yield message.format(cards=listed(doubles))
    yield from removed_in_words(outcome)
    if not outcome.gained:
        yield _("No card changed.")


def removed_in_words(outcome: Outcome) -> Iterator[str]:
    if removed := outcome.removed:
        message = ngettext("Removed: {cards}.", "Removed: {cards}.", removed.total)
        yield message.format(cards=cards_in_words(removed))


def _with_names(cards: Sequence[int], catalog: Catalog) -> str:
    if len(cards) > _MOST_NAMES_QUOTED:
        return cards_in_words(cards)
    names = catalog.names
    return listed(f"{card} ({names[card]})" if card in names else card for card in cards)


def difference_in_words(outcome: Outcome) -> str:
    """Return what a change that is only proposed would do."""
    said = []
    if outcome.added:
        said.append(_("Would add {cards}.").format(cards=cards_in_words(outcome.added)))
    if outcome.removed:
        said.append(_("Would remove {cards}.").format(cards=cards_in_words(outcome.removed)))
    return " ".join(said) or _("No card would change.")


def family_news(outcome: Outcome) -> list[Line]:
    """Return the families that were completed or broken or, failing that, nearly completed."""
    catalog, completed, broken = outcome.catalog, outcome.completed, outcome.broken
    if outcome.new and not outcome.after.missing:
        return [_("★ ★ ★ Every card is there: the album is complete! ★ ★ ★")]
    short = [] if completed or broken else nearly_complete(outcome)
    lines: list[Line] = []
    if broken:
        lines.append(_broken_in_words(broken, catalog))
    if completed and catalog.is_guess(*completed):
        count = len(completed)
        message = ngettext("{families} would be complete.", "{families} would be complete.", count)
        lines.append(message.format(families=_few_families(completed)))
    elif completed:
        lines.append(complete_in_words(completed))
    elif len(short) == 1:
        message = _("One more for {family}: card {card}.")
        lines.append(message.format(family=family_label(short[0][0].cards), card=short[0][1]))
    elif short:
        lines.append(one_short_in_words(short))
    if catalog.is_guess(*completed, *(family for family, _card in short)):
        step = _CHECK_FAMILY if len(completed) == 1 else CHECK_FAMILIES
        lines.append(step.about(owner=outcome.owner))
    return lines


def _few_families(families: Sequence[Family]) -> str:
    if len(families) > _MOST_FAMILIES_QUOTED:
        return families_count(len(families))
    return families_in_words(family.cards for family in families)


def _broken_in_words(broken: Sequence[Family], catalog: Catalog) -> str:
    if catalog.is_guess(*broken):
        message = ngettext(
            "{families} would no longer be complete.",
            "{families} would no longer be complete.",
            len(broken),
        )
    else:
        message = ngettext(
            "{families} is no longer complete.", "{families} are no longer complete.", len(broken)
        )
    return message.format(families=_few_families(broken))


def one_short_in_words(short: Sequence[tuple[Family, int]]) -> str:
    message = ngettext(
        "Card {cards} would complete a family.",
        "Cards {cards} would each complete a family.",
        len(short),
    )
    return message.format(cards=listed(sorted(card for _family, card in short)))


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
    message = _("The album {old} is now named {new}.")
    return message.format(old=album_label(old), new=album_label(new))


def merging_warning(source: Owner, into: Owner) -> str:
    message = _(
        "Every card of {source} will go into {into}, and the album {source} will disappear."
    )
    return message.format(source=_quoted_label(source), into=_quoted_label(into))


def merged_lines(source: Owner, outcome: Outcome) -> list[Line]:
    message = _("The album {source} is merged into {into}.")
    merged = message.format(source=_quoted_label(source), into=_quoted_label(outcome.owner))
    return [merged, _progress(outcome)]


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
    """Return the one line that goes under a claim about families, until they are checked."""
    return [_("Assumed families: 1-2-3, 4-5-6, etc."), CHECK_FAMILIES] if catalog.unchecked else []


def facts_in_words(before: Catalog, after: Catalog) -> Iterator[str]:
    """Yield short phrases for what changed in the catalog."""
    if forgotten := sorted(before.confirmed.keys() - after.confirmed.keys()):
        message = ngettext("{families} forgotten", "{families} forgotten", len(forgotten))
        yield message.format(families=_these_families(forgotten))
    if learnt := sorted(after.confirmed.keys() - before.confirmed.keys()):
        message = ngettext("{families} confirmed", "{families} confirmed", len(learnt))
        yield message.format(families=_these_families(learnt))
    colours = {cards: colour for cards, colour in after.confirmed.items() if colour}
    changed = sorted(cards for cards in colours if colours[cards] != before.confirmed.get(cards))
    if len(changed) > _MOST_FAMILIES_QUOTED:
        yield _("colours of {count} families").format(count=len(changed))
    else:
        for cards in changed:
            colour = colour_name(colours[cards], feminine=True)
            yield _("{family} is {colour}").format(family=family_label(cards), colour=colour)
    if seen := sorted({card for card, _colour in before.banners.items() ^ after.banners.items()}):
        yield ngettext("banner of {count} card", "banners of {count} cards", len(seen)).format(
            count=len(seen)
        )
    yield from _names_in_words(before, after)


def _these_families(families: Sequence[Triple]) -> str:
    if len(families) > _MOST_FAMILIES_QUOTED:
        return families_count(len(families))
    message = ngettext("family {families}", "families {families}", len(families))
    return message.format(families=families_in_words(families))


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
    """Return what to say when a change overturns the assumed grouping, or brings it back."""
    if before.assumption_stands == after.assumption_stands:
        return []
    if after.assumption_stands:
        return [_("The other families are again assumed to be 1-2-3, 4-5-6 and so on.")]
    overturned = _("So families are not 1-2-3, 4-5-6 and so on, as was assumed.")
    if not after.unknown:
        return [overturned]
    unknown = _("{count} cards now have no known family.").format(count=len(after.unknown))
    return [overturned, UNDO, unknown, _GIVE_FAMILIES]


def held_by(owner: Owner | None) -> list[str]:
    message = _("The next card is in the album {name}.")
    return [message.format(name=quoted(album_label(owner.name)))] if owner else []


def answer_in_words(catalog: Catalog, card: int, holdings: Holdings) -> str:
    """Return what the family that was just confirmed means for this album."""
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
    if len(families) > _MOST_FAMILIES_QUOTED:
        return _("{families} are complete!").format(families=families_count(len(families)))
    return ngettext(
        "Family {families} is complete!", "Families {families} are complete!", len(families)
    ).format(families=label or families_in_words(family.cards for family in families))


def check_ended(*, by_a_run: bool) -> str:
    if by_a_run:
        return _("These are runs of three, as was assumed, so the others are taken to be runs too.")
    return _("The family of every card owned here is confirmed.")

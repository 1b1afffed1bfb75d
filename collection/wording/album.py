"""What a change did, in words."""

from collections.abc import Iterator, Mapping

from collection.cards.change import Change, Kind, Outcome, Owner
from collection.wording.catalog import facts_in_words
from collection.wording.language import N_, _, ngettext
from collection.wording.phrases import cards_in_words, families_in_words, number, quoted

_KINDS = {
    Kind.RECOUNT: N_("recount"),
    Kind.IMPORT: N_("import"),
    Kind.SCAN: N_("scan"),
    Kind.SWAP: N_("swap"),
}


def whose(owner: Owner) -> list[str]:
    """The first line of an answer, or none while there is one album."""
    return [_("Collection: {name}").format(name=owner.name)] if owner.named else []


def outcome_lines(outcome: Outcome, *, dry_run: bool = False) -> list[str]:
    """Whose cards, what changed, how many are owned, and each family completed or broken."""
    lines = [] if outcome.new_owner else whose(outcome.owner)
    if outcome.new_owner:
        new = (
            _("This would make a new collection: {name}")
            if dry_run
            else _("New collection: {name}")
        )
        lines.append(new.format(name=outcome.owner.name))
    if dry_run:
        return [*lines, " ".join(_proposal(outcome))]
    lines.append(" ".join([*_difference(outcome), _progress(outcome)]))
    return [*lines, *_family_news(outcome)]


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


def _proposal(outcome: Outcome) -> Iterator[str]:
    if outcome.added:
        yield _("Would add {cards}.").format(cards=cards_in_words(outcome.added))
    if outcome.removed:
        yield _("Would remove {cards}.").format(cards=cards_in_words(outcome.removed))
    if outcome.before == outcome.after:
        yield _("No card would change.")
    yield _("Nothing was changed.")


def _family_news(outcome: Outcome) -> Iterator[str]:
    if completed := outcome.completed:
        yield ngettext(
            "Family {families} is complete!", "Families {families} are complete!", len(completed)
        ).format(families=families_in_words(family.cards for family in completed))
    if broken := outcome.broken:
        yield ngettext(
            "Family {families} is no longer complete.",
            "Families {families} are no longer complete.",
            len(broken),
        ).format(families=families_in_words(family.cards for family in broken))


def change_in_words(change: Change) -> str:
    """One line of history, such as `scan “table.jpg”, added 12 ×2 and 31`."""
    parts = []
    if change.kind in _KINDS or change.source:
        kind = _(_KINDS.get(change.kind, N_("import")))
        parts.append(f"{kind} {quoted(change.source)}" if change.source else kind)
    for old, new in change.renamed.values():
        message = _("{old} renamed {new}") if old else _("new collection {new}")
        parts.append(message.format(old=old, new=new))
    for owner, gained in change.cards.items():
        cards = ", ".join(_movements(gained))
        named = _("{cards} ({name})").format(cards=cards, name=owner.name)
        parts.append(named if owner.named else cards)
    return _("; ").join([*parts, *facts_in_words(*change.catalog)])


def _movements(gained: Mapping[int, int]) -> Iterator[str]:
    if added := {card: count for card, count in gained.items() if count > 0}:
        yield _("added {cards}").format(cards=cards_in_words(added))
    if removed := {card: -count for card, count in gained.items() if count < 0}:
        yield _("removed {cards}").format(cards=cards_in_words(removed))


def ignored_as_missing(count: int) -> str:
    return ngettext(
        "{count} card listed as missing was left out.",
        "{count} cards listed as missing were left out.",
        count,
    ).format(count=number(count))


def large_count_warning(texts: tuple[str, ...]) -> str:
    return _("In {text}, the card comes first, then its copies: 2x12 is twelve of card 2.").format(
        text=", ".join(map(quoted, texts[:5]))
    )

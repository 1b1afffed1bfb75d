"""What a change did, in words."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from textwrap import shorten

from collection.cards.catalog import Catalog
from collection.cards.change import Change, Kind, Outcome, Owner, Whose
from collection.cards.holdings import Holdings
from collection.cards.steps import Do, Line, Step
from collection.wording.catalog import assumption_news, complete_in_words, facts_in_words
from collection.wording.language import N_, _, ngettext
from collection.wording.phrases import (
    album_label,
    cards_in_words,
    families_in_words,
    number,
    quoted,
)

_KINDS = {
    Kind.RECOUNT: N_("recount"),
    Kind.IMPORT: N_("import"),
    Kind.SCAN: N_("scan"),
    Kind.SWAP: N_("swap"),
    Kind.MERGE: N_("merge"),
    Kind.REVERT: N_("undo"),
    Kind.REDO: N_("redo"),
}
_MOST_ALBUMS_IN_FULL = 2
_WIDEST_NAMES = 50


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
        yield Step(Do.CHECK_FAMILIES, owner=outcome.owner)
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


def change_in_words(change: Change, album: Whose = None) -> str:
    """One line of history, such as `scan “table.jpg”, added 12 ×2 and 31`.

    A group's change names its albums, and gives the cards of that `album` alone.
    """
    if change.kind not in _KINDS and not change.source:
        return _effects_in_words(change, album)
    kind = _(_KINDS.get(change.kind, N_("import")))
    kind = f"{kind} {quoted(change.source)}" if change.source else kind
    return _("; ").join(filter(None, [kind, _effects_in_words(change, album)]))


def _effects_in_words(change: Change, album: Whose = None) -> str:
    owners = change.owners
    parts = []
    if len(owners) > _MOST_ALBUMS_IN_FULL:
        names = ", ".join(album_label(owner.name) for owner in owners)
        names = shorten(names, _WIDEST_NAMES, placeholder=" …", break_on_hyphens=False)
        parts.append(_("{count} albums ({names})").format(count=len(owners), names=names))
        owners = [owner for owner in owners if album is not None and owner.answers_to(album)]
    for owner in owners:
        parts += _album_effects(change, owner)
    return _("; ").join([*parts, *facts_in_words(*change.catalog)]) or _("no card changed")


def _album_effects(change: Change, owner: Owner) -> Iterator[str]:
    old, new = change.renamed.get(owner, (owner.name, owner.name))
    if new is None:
        yield _("collection {old} deleted").format(old=album_label(old or ""))
        return
    if old != new:
        message = _("{old} renamed {new}") if old else _("new collection {new}")
        yield message.format(old=album_label(old or ""), new=album_label(new))
    if cards := ", ".join(_movements(change.cards.get(owner, {}))):
        named = _("{cards} ({name})").format(cards=cards, name=album_label(owner.name))
        yield named if owner.named or len(change.owners) > 1 else cards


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


def revert_lines(change: Change, catalog: tuple[Catalog, Catalog]) -> list[str]:
    """What taking back that change did. Taking back a revert puts back what it had taken."""
    if change.kind is Kind.REVERT:
        said = _("Put back: {change}.").format(change=_effects_in_words(change.inverse()))
    else:
        said = _("Taken back: {change}.").format(
            change=_effects_in_words(change)
            if change.kind is Kind.REDO
            else change_in_words(change)
        )
    return [said, *(line for line in assumption_news(*catalog) if isinstance(line, str))]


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


def group_lines(outcomes: Sequence[Outcome], *, dry_run: bool = False) -> list[str]:
    """One line for each album of a group's list, then what became of the whole."""
    lines = [
        _("{name}: {summary}").format(
            name=album_label(each.owner.name),
            summary=", ".join(_movements(each.gained)) or _("no card changed"),
        )
        for each in outcomes
    ]
    count = len(outcomes)
    read = ngettext("{count} album is imported.", "{count} albums are imported.", count)
    return [*lines, _("Nothing was changed.") if dry_run else read.format(count=count)]


def restored_lines(copy: Path | None) -> list[str]:
    kept = [_("What was here before is kept in {path}.").format(path=copy)] if copy else []
    return [_("The backup is restored."), *kept]

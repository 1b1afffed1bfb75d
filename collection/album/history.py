"""The history: listing changes, taking them back, and describing them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from textwrap import shorten

from collection.album.messages import assumption_news, facts_in_words, movements
from collection.core.cards import Holdings, cards_in_words
from collection.core.catalog import Catalog
from collection.core.changes import Change, Kind, Owner, OwnerRef, album_label, album_of
from collection.core.errors import FamillesError
from collection.core.language import N_, _
from collection.core.steps import UNDO_ANYONES
from collection.core.text import quoted
from collection.store import history
from collection.store.database import Store
from collection.store.transaction import Editor, Effects, Transaction, catalog_of, facts_of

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


@dataclass(frozen=True)
class Reversal:
    """A change that was just taken back or put back, and the catalog before and after that."""

    change: Change
    catalog: tuple[Catalog, Catalog]
    by: int | None = None  # the new change that did it, where it was reverted


def recent_changes(
    store: Store, owner: OwnerRef, limit: int | None, *, shared: bool = False
) -> list[Change]:
    """That album's changes or, without an owner, everyone's, newest first."""
    with store.reading() as transaction:
        whose = None if owner is None else transaction.owner(owner)
        return history.changes(transaction, whose, limit, shared=shared)


def undo(store: Store, owner: OwnerRef = None, expected: int | None = None) -> Reversal:
    """Take back the last change, unless it is another album's or not the one `expected`."""
    with store.writing() as transaction:
        change = history.next_to_undo(transaction)
        if change is None:
            raise FamillesError(_("There is nothing to undo."))
        if expected not in (None, change.number):
            message = _("Another change has been made since ({change}), so nothing was undone.")
            raise FamillesError(message.format(change=change_in_words(change)))
        reversal = _toggle(transaction, change, owner)
    store.changed = True
    return reversal


def redo(store: Store, owner: OwnerRef = None) -> Reversal:
    with store.writing() as transaction:
        change = history.next_to_redo(transaction)
        if change is None:
            raise FamillesError(_("There is nothing to redo."))
        reversal = _toggle(transaction, change, owner)
    store.changed = True
    return reversal


def _toggle(transaction: Transaction, change: Change, owner: OwnerRef) -> Reversal:
    check_whose(transaction, change, owner)
    before = transaction.catalog()
    history.toggle(transaction, change)
    return Reversal(change, (before, transaction.catalog()))


def check_whose(transaction: Transaction, change: Change, whose: OwnerRef) -> None:
    """Refuse another album's change. The catalog is everyone's, and a swap is both sides'."""
    # An owner that the change makes may not exist just now.
    if any(owner.answers_to(whose) for owner in change.owners):
        return
    owner = transaction.owner(whose)
    name = album_of(owner.name)
    if change.owners and owner not in change.owners:
        message = _(
            "This change is not in the collection of {name}: {change}. Nothing was changed."
        )
        raise FamillesError(message.format(name=name, change=change_in_words(change)), UNDO_ANYONES)


@dataclass(frozen=True)
class NextReverts:
    """The changes that an album's Undo and Redo would revert."""

    undo: int | None
    redo: int | None


class TouchesOthers(FamillesError):
    """The change is other albums' too, and the user has not agreed to that."""


def next_reverts(store: Store, whose: OwnerRef) -> NextReverts:
    """Undo goes back one change at a time, and stops at the one that made the album."""
    with store.reading() as transaction:
        owner = transaction.owner(whose)
        last, undone = (
            history.last_in_album(transaction, owner),
            history.last_revert_in_album(transaction, owner),
        )
    if last and last.renamed.get(owner, ("", ""))[0] is None:
        last = None
    return NextReverts(last.number if last else None, undone.number if undone else None)


def revert(
    store: Store, number: int, whose: OwnerRef = None, *, others_too: bool = True
) -> Reversal:
    """Take back that change. With `whose`, another album's is refused, unless it is a deletion."""
    with store.changing(Kind.REVERT) as editor:
        change = history.change_numbered(editor, number)
        if change is None:
            raise FamillesError(
                _("This change is not in the history, or no longer. Nothing was changed.")
            )
        inverse = history.effects_of(editor, change).inverse()
        if change.undone or _is_overtaken(editor, inverse):
            message = _("This has already been taken back: {change}.")
            raise FamillesError(message.format(change=change_in_words(change)))
        if change.kind is not Kind.DELETE:
            check_whose(editor, change, whose)
            if not others_too and len(change.owners) > 1:
                message = _("This change is in more than one album: {change}.")
                raise TouchesOthers(message.format(change=change_in_words(change)))
        before = editor.catalog()
        editor.kind = Kind.REDO if change.kind is Kind.REVERT else Kind.REVERT
        _apply_what_still_can_be(editor, change, inverse)
        editor.apply(Effects(reverted=[*inverse.reverted, (number, True)]))
        for album in history.albums_of(editor, change):
            editor.touch(Owner(album, ""))
        return Reversal(change, (before, editor.catalog()), editor.change_id())


def _is_overtaken(editor: Editor, inverse: Effects) -> bool:
    """Whether a change that this one put back has been taken back again by another."""
    states = ((history.change_numbered(editor, n), reverted) for n, reverted in inverse.reverted)
    return any(change and change.undone == reverted for change, reverted in states)


def _apply_what_still_can_be(editor: Editor, change: Change, inverse: Effects) -> None:
    """Cards go back whole or not at all. A name or a family that has changed since stays."""
    applied = 0
    for number, (old, new) in inverse.owners:
        if new is not None:
            applied += _name_again(editor, number, old, new, change)
    for owner, gained in change.cards.items():
        _move_back(editor, owner, gained)
    for number, (_old, new) in inverse.owners:
        living = editor.find_owner(number)
        if new is None and living and living.named and not editor.holdings(living):
            editor.rename(living, None)
            applied += 1
    before = editor.catalog()
    editor.set_catalog(_facts_back(before, inverse))
    if (inverse.owners or inverse.facts) and not (
        applied or change.cards or editor.catalog() != before
    ):
        message = _("This can no longer be taken back, as later changes rest on it: {change}.")
        raise FamillesError(message.format(change=change_in_words(change)))


def _name_again(editor: Editor, number: int, old: str | None, new: str, change: Change) -> bool:
    living, namesake = editor.find_owner(number), editor.find_owner(new)
    if (living.name if living else None) != old:
        return False
    # The empty album that took the place of the only one gives it back.
    successor = namesake in change.renamed and namesake and not editor.holdings(namesake)
    if namesake and namesake != living and not successor:
        message = _("There is another album named {name} now. Rename it first.")
        raise FamillesError(message.format(name=quoted(album_label(new))))
    editor.apply(Effects(owners=[(number, (old, new))]))
    return True


def _move_back(editor: Editor, owner: Owner, gained: Mapping[int, int]) -> None:
    if not editor.find_owner(owner.id):
        message = _("The album {name} is gone. Take back its deletion or its merging first.")
        raise FamillesError(message.format(name=quoted(album_label(owner.name))))
    held = editor.holdings(owner)
    came = Holdings({card: count for card, count in gained.items() if count > 0})
    went = Holdings({card: -count for card, count in gained.items() if count < 0})
    if gone := came.beyond(held):
        message = _(
            "This cannot be taken back while the album {name} lacks {cards}."
            " Take back the later change first."
        )
        name = quoted(album_label(owner.name))
        raise FamillesError(message.format(name=name, cards=cards_in_words(gone)))
    editor.set_holdings(owner, held - came + went)


def _facts_back(catalog: Catalog, inverse: Effects) -> Catalog:
    """The catalog without that change's facts. A family comes back only if none contradicts it."""
    facts: dict[str, str | None] = dict(facts_of(catalog))
    for key, (old, new) in sorted(inverse.facts, key=lambda edit: edit[1][1] is not None):
        families = catalog_of({key: new}).confirmed
        if facts.get(key) == old and not any(map(catalog_of(facts).overlapping, families)):
            facts[key] = new
    return catalog_of(facts)


def change_in_words(change: Change, album: OwnerRef = None) -> str:
    """One line of history, such as `scan “table.jpg”, added 12 ×2 and 31`.

    A group's change names its albums, and gives the cards of that `album` alone.
    """
    if change.kind not in _KINDS and not change.source:
        return _effects_in_words(change, album)
    kind = _(_KINDS.get(change.kind, N_("import")))
    kind = f"{kind} {quoted(change.source)}" if change.source else kind
    return _("; ").join(filter(None, [kind, _effects_in_words(change, album)]))


def _effects_in_words(change: Change, album: OwnerRef = None) -> str:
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
    if cards := ", ".join(movements(change.cards.get(owner, {}))):
        named = _("{cards} ({name})").format(cards=cards, name=album_label(owner.name))
        yield named if owner.named or len(change.owners) > 1 else cards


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

"""Taking back any one change, as a new change, and leaving alone whatever came after it."""

from collections.abc import Mapping
from dataclasses import dataclass

from collection.actions.album.history import Reversal, check_whose
from collection.cards.catalog import Catalog
from collection.cards.change import Change, Kind, Owner, Whose
from collection.cards.holdings import Holdings
from collection.store import history
from collection.store.database import Store
from collection.store.editor import Editor
from collection.store.effects import Effects, catalog_of, facts_of
from collection.wording.album import change_in_words
from collection.wording.errors.refusal import Refusal
from collection.wording.language import _
from collection.wording.phrases import album_label, cards_in_words, quoted


@dataclass(frozen=True)
class NextReverts:
    """The changes that an album's Undo and Redo would revert."""

    undo: int | None
    redo: int | None


class TouchesOthers(Refusal):
    """The change is other albums' too, and the user has not agreed to that."""


def next_reverts(store: Store, whose: Whose) -> NextReverts:
    """Undo goes back one change at a time, and stops at the one that made the album."""
    with store.reading() as reader:
        owner = reader.owner(whose)
        last, undone = (
            history.last_in_album(reader, owner),
            history.last_revert_in_album(reader, owner),
        )
    if last and last.renamed.get(owner, ("", ""))[0] is None:
        last = None
    return NextReverts(last.number if last else None, undone.number if undone else None)


def revert(store: Store, number: int, whose: Whose = None, *, others_too: bool = True) -> Reversal:
    """Take back that change. With `whose`, another album's is refused, unless it is a deletion."""
    with store.changing(Kind.REVERT) as editor:
        change = history.change_numbered(editor, number)
        if change is None:
            raise Refusal(
                _("This change is not in the history, or no longer. Nothing was changed.")
            )
        inverse = history.effects_of(editor, change).inverse()
        if change.undone or _is_overtaken(editor, inverse):
            message = _("This has already been taken back: {change}.")
            raise Refusal(message.format(change=change_in_words(change)))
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
        raise Refusal(message.format(change=change_in_words(change)))


def _name_again(editor: Editor, number: int, old: str | None, new: str, change: Change) -> bool:
    living, namesake = editor.find_owner(number), editor.find_owner(new)
    if (living.name if living else None) != old:
        return False
    # The empty album that took the place of the only one gives it back.
    successor = namesake in change.renamed and namesake and not editor.holdings(namesake)
    if namesake and namesake != living and not successor:
        message = _("There is another album named {name} now. Rename it first.")
        raise Refusal(message.format(name=quoted(album_label(new))))
    editor.apply(Effects(owners=[(number, (old, new))]))
    return True


def _move_back(editor: Editor, owner: Owner, gained: Mapping[int, int]) -> None:
    if not editor.find_owner(owner.id):
        message = _("The album {name} is gone. Take back its deletion or its merging first.")
        raise Refusal(message.format(name=quoted(album_label(owner.name))))
    held = editor.holdings(owner)
    came = Holdings({card: count for card, count in gained.items() if count > 0})
    went = Holdings({card: -count for card, count in gained.items() if count < 0})
    if gone := came.beyond(held):
        message = _(
            "This cannot be taken back while the album {name} lacks {cards}."
            " Take back the later change first."
        )
        name = quoted(album_label(owner.name))
        raise Refusal(message.format(name=name, cards=cards_in_words(gone)))
    editor.set_holdings(owner, held - came + went)


def _facts_back(catalog: Catalog, inverse: Effects) -> Catalog:
    """The catalog without that change's facts. A family comes back only if none contradicts it."""
    facts: dict[str, str | None] = dict(facts_of(catalog))
    for key, (old, new) in sorted(inverse.facts, key=lambda edit: edit[1][1] is not None):
        families = catalog_of({key: new}).confirmed
        if facts.get(key) == old and not any(map(catalog_of(facts).overlapping, families)):
            facts[key] = new
    return catalog_of(facts)

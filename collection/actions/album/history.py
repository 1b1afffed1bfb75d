"""The history, undo and redo: one stack for the whole data folder."""

from dataclasses import dataclass

from collection.cards.catalog import Catalog
from collection.cards.change import Change, Whose
from collection.cards.steps import Do, Step
from collection.store import history
from collection.store.database import Store
from collection.store.reader import Reader
from collection.wording.album import change_in_words
from collection.wording.errors.refusal import Refusal
from collection.wording.language import _
from collection.wording.phrases import album_of


@dataclass(frozen=True)
class Reversal:
    """A change that was just taken back or put back, and the catalog before and after that."""

    change: Change
    catalog: tuple[Catalog, Catalog]
    by: int | None = None  # the new change that did it, where it was reverted


def recent_changes(
    store: Store, owner: Whose, limit: int | None, *, shared: bool = False
) -> list[Change]:
    """That album's changes or, without an owner, everyone's, newest first."""
    with store.reading() as reader:
        whose = None if owner is None else reader.owner(owner)
        return history.changes(reader, whose, limit, shared=shared)


def undo(store: Store, owner: Whose = None, expected: int | None = None) -> Reversal:
    """Take back the last change, unless it is another album's or not the one `expected`."""
    with store.writing() as reader:
        change = history.next_to_undo(reader)
        if change is None:
            raise Refusal(_("There is nothing to undo."))
        if expected not in (None, change.number):
            message = _("Another change has been made since ({change}), so nothing was undone.")
            raise Refusal(message.format(change=change_in_words(change)))
        reversal = _toggle(reader, change, owner)
    store.changed = True
    return reversal


def redo(store: Store, owner: Whose = None) -> Reversal:
    with store.writing() as reader:
        change = history.next_to_redo(reader)
        if change is None:
            raise Refusal(_("There is nothing to redo."))
        reversal = _toggle(reader, change, owner)
    store.changed = True
    return reversal


def _toggle(reader: Reader, change: Change, owner: Whose) -> Reversal:
    check_whose(reader, change, owner)
    before = reader.catalog()
    history.toggle(reader, change)
    return Reversal(change, (before, reader.catalog()))


def check_whose(reader: Reader, change: Change, whose: Whose) -> None:
    """Refuse another album's change. The catalog is everyone's, and a swap is both sides'."""
    # An owner that the change makes may not exist just now.
    if any(owner.answers_to(whose) for owner in change.owners):
        return
    owner = reader.owner(whose)
    name = album_of(owner.name)
    if change.owners and owner not in change.owners:
        message = _(
            "This change is not in the collection of {name}: {change}. Nothing was changed."
        )
        raise Refusal(
            message.format(name=name, change=change_in_words(change)), Step(Do.UNDO_ANYONES)
        )

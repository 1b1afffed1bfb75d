"""The history, undo and redo: one stack for the whole data folder."""

from dataclasses import dataclass
from itertools import islice

from collection.cards.catalog import Catalog
from collection.cards.change import Change
from collection.store import history
from collection.store.database import Store
from collection.store.reader import Reader
from collection.wording.album import change_in_words
from collection.wording.errors.refusal import Refusal
from collection.wording.language import _


@dataclass(frozen=True)
class Step:
    """A change that was just undone or redone, and the catalog before and after that."""

    change: Change
    several_owners: bool
    catalog: tuple[Catalog, Catalog]


def recent_changes(store: Store, owner: str | None, limit: int | None) -> tuple[list[Change], bool]:
    """Newest first, and whether there are several owners. Without an owner, everyone's."""
    with store.reading() as reader:
        whose = None if owner is None else reader.owner(owner)
        changes = (c for c in history.changes(reader) if whose is None or whose in c.owners)
        return list(islice(changes, limit)), reader.several_owners()


def next_undo(store: Store) -> Change | None:
    with store.reading() as reader:
        return history.next_to_undo(reader)


def undo(store: Store, owner: str | None = None, expected: int | None = None) -> Step:
    """With `expected`, only the change of that number: another may have been made since."""
    with store.writing() as reader:
        change = history.next_to_undo(reader)
        if change is None:
            raise Refusal(_("There is nothing to undo."))
        if expected not in (None, change.number):
            message = _("Another change has been made since ({change}), so nothing was undone.")
            raise Refusal(message.format(change=change_in_words(change, reader.several_owners())))
        return _toggle(reader, change, owner)


def redo(store: Store, owner: str | None = None) -> Step:
    with store.writing() as reader:
        change = history.next_to_redo(reader)
        if change is None:
            raise Refusal(_("There is nothing to redo."))
        return _toggle(reader, change, owner)


def _toggle(reader: Reader, change: Change, owner: str | None) -> Step:
    if owner is not None:
        _check_whose(reader, change, owner)
    several, before = reader.several_owners(), reader.catalog()
    history.toggle(reader, change)
    return Step(change, several or reader.several_owners(), (before, reader.catalog()))


def _check_whose(reader: Reader, change: Change, name: str) -> None:
    """The catalog is everyone's. An owner that the change makes may not exist just now."""
    if any(owner.is_named(name) for owner in change.owners):
        return
    whose = reader.owner(name)
    if change.owners:
        message = _(
            "This change is not in the collection of {name}: {change}. Nothing was changed. "
            "Leave out --owner to go on all the same."
        )
        raise Refusal(message.format(name=whose.name, change=change_in_words(change, True)))

"""The history: listing changes, taking them back, and describing them.

The history only grows. Taking a change back adds a revert, which applies the inverse of its
effects. A name or a family that has been changed again stays as it is. Any other conflict with a
later change is refused.
"""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain
from textwrap import shorten
from typing import TypeVar

from collection.album.messages import assumption_news, facts_in_words, movements
from collection.core.cards import MAX_COPIES
from collection.core.catalog import Catalog
from collection.core.changes import Change, Kind, Owner, OwnerRef, album_label, album_of
from collection.core.errors import FamillesError, Step
from collection.core.language import N_, _
from collection.core.text import fold, quoted
from collection.store import history
from collection.store.database import Store
from collection.store.tables import PromiseRow, Stack
from collection.store.transaction import Edit, Editor, Effects, Transaction, catalog_of, facts_of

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
_REVERT_FIRST = Step(
    N_("To undo that one first: {command}"),
    "collection revert",
    N_("See it"),
    "/history#change-{numbers[0]}",
)
_SEE_OWN_CHANGES = Step(N_("To see this album's changes: {command}"), "collection history")

_Key = TypeVar("_Key")
# Given a later change's effects, says whether that change is the cause of a conflict.
_Cause = Callable[[Effects], bool]


@dataclass(frozen=True)
class Reversal:
    """A change that was just reverted, and the catalog before and after that."""

    change: Change
    catalog: tuple[Catalog, Catalog]
    by: int  # the number of the new change that reverted it
    partial: bool = False  # a name or a family stays, since it was changed again


@dataclass(frozen=True)
class NextReverts:
    """The changes that an album's Undo and Redo buttons would revert."""

    undo: int | None
    redo: int | None


class Blocked(FamillesError):
    """A later change is in the way of a revert."""

    def __init__(self, later: Change) -> None:
        message = _("This cannot be undone, because of change {number}: {change}.")
        said = message.format(number=later.number, change=change_in_words(later))
        super().__init__(said, _REVERT_FIRST.about(later.number))
        self.number = later.number


class TouchesOthers(FamillesError):
    """The change is in several albums, and the user has not agreed to revert it in all."""


def recent_changes(store: Store, owner: OwnerRef, limit: int | None) -> list[Change]:
    """Return that album's changes or, without an owner, everyone's, newest first."""
    with store.reading() as transaction:
        whose = None if owner is None else transaction.owner(owner)
        return history.changes(transaction, whose, limit)


def next_reverts(store: Store, whose: OwnerRef) -> NextReverts:
    """Return what the album's buttons would revert. Undo stops at the change that made it."""
    with store.reading() as transaction:
        owner = transaction.owner(whose)
        last = history.last_in_album(transaction, owner)
        undone = history.last_revert_in_album(transaction, owner)
    if last and last.renamed.get(owner, ("", ""))[0] is None:
        last = None
    return NextReverts(last.number if last else None, undone.number if undone else None)


def undo(store: Store, owner: OwnerRef = None, expected: int | None = None) -> Reversal:
    """Revert the latest change that was not undone, unless it is not that album's or `expected`."""
    with store.changing(Kind.REVERT) as editor:
        change = history.next_on_stack(editor, Stack.UNDO)
        if change is None:
            raise FamillesError(_("There is nothing to undo."))
        if expected not in (None, change.number):
            message = _("Another change has been made since ({change}), so nothing was undone.")
            raise FamillesError(message.format(change=change_in_words(change)))
        _check_album(editor, change, owner)
        editor.stack = Stack.REDO
        history.set_stack(editor, change.number, None)
        return _revert(editor, change)


def redo(store: Store, owner: OwnerRef = None) -> Reversal:
    """Revert the latest `undo`, unless another change has been made since."""
    with store.changing(Kind.REDO) as editor:
        change = history.next_on_stack(editor, Stack.REDO)
        if change is None:
            raise FamillesError(_("There is nothing to redo."))
        _check_album(editor, change, owner)
        editor.stack = None
        history.set_stack(editor, change.number, None)
        undone, _state = history.effects_of(editor, change).reverted[-1]
        history.set_stack(editor, undone, Stack.UNDO)
        return _revert(editor, change)


def revert(
    store: Store,
    number: int,
    whose: OwnerRef = None,
    *,
    others_too: bool = True,
    check: Callable[[Transaction, Change], None] | None = None,
) -> Reversal:
    """Take back that change. With `whose`, another album's is refused, unless it is a deletion.

    `check` lets a feature above this one refuse too, by raising `Blocked`.
    """
    with store.changing(Kind.REVERT) as editor:
        change = _standing_change(editor, number)
        if change.kind is not Kind.DELETE:
            _check_album(editor, change, whose)
            if not others_too and len(change.owners) > 1:
                message = _("This change is in more than one album: {change}.")
                raise TouchesOthers(message.format(change=change_in_words(change)))
        if check:
            check(editor, change)
        return _revert(editor, change)


def revert_together(store: Store, numbers: Iterable[int]) -> Reversal:
    """Take back several changes as one change: all of them, or none."""
    with store.changing(Kind.REVERT) as editor:
        before = editor.catalog()
        changes = [_standing_change(editor, number) for number in sorted(set(numbers))]
        if not changes:
            raise FamillesError(_("There is nothing to undo."))
        for change in reversed(changes):
            last = _revert(editor, change)
    with store.reading() as transaction:
        made = history.change_numbered(transaction, last.by)
    assert made
    together = replace(made.inverse(), kind=changes[0].kind, source=changes[0].source)
    return Reversal(together, (before, last.catalog[1]), last.by)


def _standing_change(transaction: Transaction, number: int) -> Change:
    change = history.change_numbered(transaction, number)
    if change is None:
        raise FamillesError(_("This change is not in the history. Nothing was changed."))
    if change.undone:
        message = _("This has already been undone: {change}.")
        raise FamillesError(message.format(change=change_in_words(change)))
    return change


def _check_album(transaction: Transaction, change: Change, whose: OwnerRef) -> None:
    """Refuse another album's change. A change to the catalog is everyone's."""
    # By name first, since the album may be one that this revert brings back.
    if any(owner.answers_to(whose) for owner in change.owners):
        return
    owner = transaction.owner(whose)
    if change.owners and owner not in change.owners:
        message = _("This change is not in the album of {name}: {change}. Nothing was changed.")
        said = message.format(name=album_of(owner.name), change=change_in_words(change))
        raise FamillesError(said, _SEE_OWN_CHANGES.about(owner=owner))


def _revert(editor: Editor, change: Change) -> Reversal:
    """Apply the inverse of a change as part of the editor's own, or refuse."""
    whole = inverse = history.effects_of(editor, change).inverse()
    before = editor.catalog()
    # What `undo` and `redo` revert is always as its change left it.
    if editor.stack is Stack.UNDO:
        inverse = _without_what_must_stay(editor, change, inverse)
        _check_conflicts(editor, change, inverse)
    inverse.reverted.append((change.number, True))
    editor.kind = Kind.REDO if change.kind is Kind.REVERT else Kind.REVERT
    editor.apply(inverse)
    for owner in change.owners:
        editor.touch(owner)
    renamed = {who: edit for who, edit in change.renamed.items() if who.id in dict(inverse.owners)}
    reverted = replace(change, renamed=renamed, catalog=history.catalogs_of(inverse.inverse()))
    stayed = dict(whole.facts).keys() - dict(inverse.facts).keys()
    partial = any(not key.startswith("banner") for key in stayed)
    return Reversal(reverted, (before, editor.catalog()), editor.change_id(), partial)


def _without_what_must_stay(editor: Editor, change: Change, inverse: Effects) -> Effects:
    """Leave out the effects that later changes have built on.

    An album that was made to hold the cards stays if it has been used since, and so does whatever
    has been changed again in the catalog, unless that leaves nothing to take back.
    """
    staying = set(_facts_changed_since(editor, inverse))
    if not inverse.cards and staying == dict(inverse.facts).keys():
        staying.clear()  # The conflict is then reported.
    used = set()
    for owner, (old, _new) in change.renamed.items():
        last = history.last_in_album(editor, owner) if old is None else None
        if last and last.number > change.number:
            if change.kind is Kind.REVERT or not change.cards:
                raise Blocked(last)
            used.add(owner.id)
    return replace(
        inverse,
        facts=[edit for edit in inverse.facts if edit[0] not in staying],
        owners=[edit for edit in inverse.owners if edit[0] not in used],
    )


def _check_conflicts(editor: Editor, change: Change, inverse: Effects) -> None:
    """Refuse effects that cannot be applied exactly, and name the later change in their way."""
    causes = chain(
        _album_conflicts(editor, inverse),
        _catalog_conflicts(editor, inverse),
        _promise_conflicts(editor, change, inverse),
    )
    if cause := next(causes, None):
        numbers = (n for n, effects in history.standing_after(editor, change) if cause(effects))
        later = history.change_numbered(editor, next(numbers, 0))
        raise Blocked(later) if later else _blocked_by_a_leftover(editor, change)


def _album_conflicts(editor: Editor, inverse: Effects) -> Iterator[_Cause]:
    def renames(albums: set[int]) -> _Cause:
        return lambda later: bool(albums & dict(later.owners).keys())

    def moves(album: int, cards: Iterable[int], sign: int) -> _Cause:
        wanted = {(album, card) for card in cards}
        return lambda later: any((a, c) in wanted and n * sign > 0 for a, c, n in later.cards)

    held = {owner.id: Counter(dict(cards)) for owner, cards in editor.all_holdings().items()}
    names = {owner.id: owner.name for owner in editor.owners()}
    edits = _net(inverse.owners)
    for album in inverse.albums:
        expected = edits[album][0] if album in edits else names.get(album, "")
        if names.get(album) != expected:
            yield renames({album})
    after = {album: new for album, (_old, new) in edits.items()}
    living = {album: fold(name) for album, name in (names | after).items() if name is not None}
    taken = {living[album] for album in after.keys() & living.keys()}
    if namesakes := {album for album in living.keys() - after.keys() if living[album] in taken}:
        yield renames(namesakes)
    if not living:
        yield lambda later: bool(later.owners)
    for album, card, gained in inverse.cards:
        held.setdefault(album, Counter())[card] += gained
    for album in inverse.albums:
        counts, most = held.get(album, Counter()).items(), MAX_COPIES if album in living else 0
        if lacking := [card for card, count in counts if count < 0]:
            yield moves(album, lacking, -1)
        if extra := [card for card, count in counts if count > most]:
            yield moves(album, extra, 1)


def _catalog_conflicts(editor: Editor, inverse: Effects) -> Iterator[_Cause]:
    if keys := {key for each in _facts_changed_since(editor, inverse).values() for key in each}:
        yield lambda later: bool(keys & dict(later.facts).keys())


def _facts_changed_since(editor: Editor, inverse: Effects) -> dict[str, set[str]]:
    """Map each fact that cannot go back to those in its way: itself, or overlapping families."""
    facts, edits = facts_of(editor.catalog()), _net(inverse.facts)
    changed = {key: {key} for key, (old, _new) in edits.items() if facts.get(key) != old}
    restored = {key: new for key, (_old, new) in edits.items() if key not in changed}
    after = catalog_of(facts | restored)
    for key, value in restored.items():
        for family in catalog_of({key: value}).confirmed:
            if others := after.overlapping(family):
                changed[key] = set(facts_of(Catalog({}, dict.fromkeys(others))))
    return changed


def _promise_conflicts(editor: Editor, change: Change, inverse: Effects) -> Iterator[_Cause]:
    def waits(promise: int) -> bool:
        return editor.session.get_one(PromiseRow, promise).waiting

    def claims(promises: list[tuple[int, bool]]) -> set[tuple[int, int]]:
        """Return the (album, card) pairs of the promises that these effects open."""
        rows = (editor.session.get_one(PromiseRow, n) for n, opens in promises if opens)
        sides = (side for row in rows for side in json.loads(row.sides))
        return {(album, card) for album, give, get in sides for card in (*give, *get)}

    def promises_again(later: Effects) -> bool:
        return bool(reopened & claims([each for each in later.promises if waits(each[0])]))

    if moved := {n for n, state in dict(reversed(inverse.promises)).items() if waits(n) == state}:
        yield lambda later: bool(moved & dict(later.promises).keys())
    # Where cards come back with the promise, none of them can have been promised meanwhile.
    reopened = set() if inverse.cards else claims(inverse.promises)
    if reopened and any(promises_again(e) for _n, e in history.standing_after(editor, change)):
        yield promises_again


def _net(edits: list[tuple[_Key, Edit]]) -> dict[_Key, Edit]:
    """Return each key's first old value and last new value."""
    first, last = dict(reversed(edits)), dict(edits)
    return {key: (first[key][0], last[key][1]) for key in last}


def _blocked_by_a_leftover(transaction: Transaction, change: Change) -> FamillesError:
    """Return the refusal for a conflict with what stayed when a later change was reverted."""
    for old, _new in change.renamed.values():
        if old and (other := transaction.find_owner(old)) and other not in change.renamed:
            message = _("There is another album named {name} now. Rename it first.")
            return FamillesError(message.format(name=quoted(album_label(other.name))))
    message = _("This can no longer be undone, since other changes rest on it: {change}.")
    return FamillesError(message.format(change=change_in_words(change)))


def reversal_lines(reversal: Reversal) -> list[str]:
    """Say what was undone or redone, and whose it was."""
    change = reversal.change
    if change.kind is Kind.REVERT:
        said = _("Redone: {change}.").format(change=_effects_in_words(change.inverse()))
    else:
        words = _effects_in_words(change) if change.kind is Kind.REDO else change_in_words(change)
        said = _("Undone: {change}.").format(change=words)
    stayed = [_("What was changed again since stays as it is.")] if reversal.partial else []
    news = (line for line in assumption_news(*reversal.catalog) if isinstance(line, str))
    return [said, *stayed, *news]


def change_in_words(change: Change, album: OwnerRef = None) -> str:
    """Return one line of history, such as `scan “table.jpg”; added 12 ×2 and 31`.

    A group's change names its albums, and gives the cards of that `album` alone.
    """
    effects = _effects_in_words(change, album)
    if change.kind is Kind.PICTURE or not (change.kind in _KINDS or change.source):
        return effects
    kind = _(_KINDS.get(change.kind, N_("import")))
    return _("; ").join([f"{kind} {quoted(change.source)}" if change.source else kind, effects])


def _effects_in_words(change: Change, album: OwnerRef = None) -> str:
    original, owners = change.original or change, change.owners
    if original.kind is Kind.PICTURE:
        return _("picture of card {card} changed").format(card=original.source)
    promises = (each for each in change.promises if each[0] or not change.cards)
    parts = [_promise_in_words(change, label, waits) for label, waits in promises]
    names = ", ".join(album_label(owner.name) for owner in owners)
    many = len(owners) > _MOST_ALBUMS_IN_FULL
    if parts and not change.cards:
        whose = _("{count} albums").format(count=len(owners)) if many else names
        if any(owner.named for owner in owners):
            parts[-1] = _("{cards} ({name})").format(cards=parts[-1], name=whose)
    elif many:
        names = shorten(names, _WIDEST_NAMES, placeholder=" …", break_on_hyphens=False)
        parts.append(_("{count} albums ({names})").format(count=len(owners), names=names))
        owners = [owner for owner in owners if album is not None and owner.answers_to(album)]
    for owner in owners:
        parts += _album_effects(change, owner)
    return _("; ").join([*parts, *facts_in_words(*change.catalog)]) or _("no card changed")


def _promise_in_words(change: Change, label: str, waits: bool) -> str:
    if not label:
        message = _("group's plan kept for later") if waits else _("group's plan cancelled")
    elif change.cards:
        message = _("promise to {label} waiting again") if waits else _("promise to {label} kept")
    else:
        message = _("swap promised to {label}") if waits else _("promise to {label} cancelled")
    return message.format(label=label)


def _album_effects(change: Change, owner: Owner) -> Iterator[str]:
    old, new = change.renamed.get(owner, (owner.name, owner.name))
    if new is None:
        yield _("album {old} deleted").format(old=album_label(old or ""))
        return
    if old != new:
        message = _("{old} renamed {new}") if old else _("new album {new}")
        yield message.format(old=album_label(old or ""), new=album_label(new))
    if cards := ", ".join(movements(change.cards.get(owner, {}))):
        named = _("{cards} ({name})").format(cards=cards, name=album_label(owner.name))
        yield named if owner.named or len(change.owners) > 1 else cards

"""Albums: looking at one, changing its cards, its name or its avatar, merging and deleting."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from collection.core.cards import Holdings
from collection.core.catalog import Catalog, Family, Status, complete_families, one_short
from collection.core.changes import (
    DEFAULT_OWNER_NAME,
    Kind,
    Outcome,
    Owner,
    OwnerRef,
    album_label,
    is_default_name,
)
from collection.core.errors import FamillesError
from collection.core.language import N_, _
from collection.core.text import clean_name, quoted
from collection.store import history
from collection.store.database import Store
from collection.store.tables import OwnerRow
from collection.store.transaction import Transaction

# `web/templates/avatars.html` draws them.
AVATARS = {
    "fox": N_("Fox"),
    "panda": N_("Panda"),
    "frog": N_("Frog"),
    "cat": N_("Cat"),
    "owl": N_("Owl"),
    "rabbit": N_("Rabbit"),
    "lion": N_("Lion"),
    "penguin": N_("Penguin"),
    "pig": N_("Pig"),
    "bear": N_("Bear"),
    "chick": N_("Chick"),
    "koala": N_("Koala"),
}
_CHANGES_SEARCHED = 100
_BETWEEN_TAPS = timedelta(minutes=5)


@dataclass(frozen=True)
class Album:
    owner: Owner
    holdings: Holdings
    catalog: Catalog

    @property
    def complete(self) -> list[Family]:
        return complete_families(self.catalog, self.holdings)

    @property
    def one_short(self) -> list[tuple[Family, int]]:
        return one_short(self.catalog, self.holdings)

    def to_json(self) -> dict[str, Any]:
        return {
            "cards": [{"number": card, "count": count} for card, count in self.holdings.items()],
            "distinct": len(self.holdings),
            "total": self.holdings.total,
            "complete_families": [list(family.cards) for family in self.complete],
            "assumed_families": [
                list(family.cards) for family in self.complete if family.status is Status.ASSUMED
            ],
            "one_short": [
                {"family": list(family.cards), "missing": card} for family, card in self.one_short
            ],
        }


def open_album(store: Store, owner: OwnerRef) -> Album:
    with store.reading() as transaction:
        found = transaction.owner(owner)
        return Album(found, transaction.holdings(found), transaction.catalog())


def all_albums(store: Store) -> list[Album]:
    with store.reading() as transaction:
        catalog = transaction.catalog()
        return [Album(owner, cards, catalog) for owner, cards in transaction.all_holdings().items()]


def album_sizes(store: Store) -> dict[Owner, int]:
    """Return how many different cards each album has, in one quick query."""
    with store.reading() as transaction:
        return transaction.album_sizes()


def latest_new_cards(store: Store, whose: OwnerRef) -> list[int]:
    """Return the cards that the album gained last and did not have before.

    Cards that were added one by one, minutes apart, count as one addition.
    """
    with store.reading() as transaction:
        owner = transaction.owner(whose)
        owned = transaction.holdings(owner)
        changes = history.changes(transaction, owner, _CHANGES_SEARCHED)
    counts, found, last_tap = Counter(dict(owned)), set[int](), None
    for change in changes:
        gained = change.cards.get(owner, {})
        counts.subtract(gained)
        if change.undone or change.kind is Kind.REVERT or not gained:
            continue
        is_tap = len(gained) == 1
        if found and not (is_tap and last_tap and last_tap - change.at < _BETWEEN_TAPS):
            break
        found.update(card for card in gained if card in owned and not counts[card])
        last_tap = change.at if is_tap else None
    return sorted(found)


def nearly_complete(outcome: Outcome) -> list[tuple[Family, int]]:
    """Return each family that this change left one card short, with the card that it lacks."""
    short = one_short(outcome.catalog, outcome.after)
    return [(family, card) for family, card in short if {*family.cards} & {*outcome.new}]


def addition_to_json(outcome: Outcome) -> dict[str, Any]:
    completed = [list(family.cards) for family in outcome.completed]
    removed = {"removed": outcome.removed.copies()} if outcome.removed else {}
    return {"added": outcome.added.copies(), "new": outcome.new, "completed": completed, **removed}


def add_cards(store: Store, owner: OwnerRef, cards: Holdings) -> Outcome:
    with store.changing(Kind.ADD) as editor:
        whose = editor.owner_or_new(owner)
        return editor.set_holdings(whose, editor.holdings(whose) + cards)


def remove_cards(store: Store, owner: OwnerRef, cards: Holdings) -> Outcome:
    with store.changing(Kind.REMOVE) as editor:
        whose = editor.owner(owner)
        return editor.set_holdings(whose, editor.holdings(whose) - cards)


def set_copies(store: Store, owner: OwnerRef, card: int, copies: int) -> Outcome:
    with store.changing(Kind.SET) as editor:
        whose = editor.owner_or_new(owner)
        return editor.set_holdings(whose, Holdings({**editor.holdings(whose), card: copies}))


def recount(store: Store, owner: OwnerRef, cards: Holdings, stamp: str | None = None) -> Outcome:
    """Make these all the album's cards, unless it has changed since it had that stamp."""
    with store.changing(Kind.RECOUNT) as editor:
        whose = editor.owner_or_new(owner)
        editor.check_unchanged(whose, stamp)
        return editor.set_holdings(whose, cards)


def create_album(store: Store, name: str) -> Owner:
    with store.changing(Kind.CREATE) as editor:
        if is_default_name(name):
            raise FamillesError(_("This name is kept for the first album. Choose another name."))
        return editor.new_owner(_free_name(editor, name, None))


def rename_album(store: Store, whose: OwnerRef, name: str) -> tuple[str, str]:
    """Rename an album, and return the old name and the new, as they are stored."""
    with store.changing(Kind.RENAME) as editor:
        owner = editor.owner(whose)
        name = _free_name(editor, name, owner)
        editor.rename(owner, name)
        return owner.name, name


def merge_albums(store: Store, source: OwnerRef, target: OwnerRef) -> tuple[Owner, Outcome]:
    """Move every card of one album into another, and delete the first, which is returned."""
    with store.changing(Kind.MERGE) as editor:
        owner, into = editor.owner(source), editor.owner(target)
        if owner == into:
            raise FamillesError(_("An album cannot be merged into itself. Choose another."))
        return owner, editor.merge(owner, into)


def delete_album(store: Store, whose: OwnerRef, stamp: str | None = None) -> Outcome:
    """Delete it with its cards. An empty album takes the place of the only one."""
    with store.changing(Kind.DELETE) as editor:
        owner = editor.owner(whose)
        editor.check_unchanged(owner, stamp)
        editor.rename(owner, None)
        if not owner.named:
            editor.new_owner(DEFAULT_OWNER_NAME)
        return editor.set_holdings(owner, Holdings())


def _free_name(transaction: Transaction, text: str, owner: Owner | None) -> str:
    """Return the name as it is stored, or raise if another album has it."""
    name = clean_name(text)
    if (namesake := transaction.find_owner(name)) and namesake != owner:
        message = _("There is already an album named {name}. Choose another name.")
        raise FamillesError(message.format(name=quoted(album_label(namesake.name))))
    return name


def avatar_of(owner: Owner) -> str:
    """Return the child's avatar. Until one is chosen, albums take the animals in turn."""
    return owner.avatar or list(AVATARS)[(owner.id - 1) % len(AVATARS)]


def unused_avatar(owners: Iterable[Owner]) -> str:
    """Return the avatar to offer a new child: one that the fewest others have."""
    return min(AVATARS, key=[avatar_of(owner) for owner in owners].count)


def check_avatar(avatar: str) -> str:
    if avatar not in AVATARS:
        raise FamillesError(_("Choose one of the animals that are shown."))
    return avatar


def choose_avatar(store: Store, owner: OwnerRef, avatar: str) -> None:
    """Give the child this avatar. It is a preference, so it is not in the history."""
    with store.writing() as transaction:
        row = transaction.session.get_one(OwnerRow, transaction.owner(owner).id)
        row.avatar = check_avatar(avatar)

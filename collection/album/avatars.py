"""The animal that stands for each child. `web/templates/avatars.html` draws them."""

from collections.abc import Iterable

from collection.core.changes import Owner, OwnerRef
from collection.core.errors import FamillesError
from collection.core.language import N_, _
from collection.store.database import Store
from collection.store.tables import OwnerRow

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

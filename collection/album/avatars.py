"""The animal that stands for each child. `web/templates/avatars.html` draws them."""

from collection.core.changes import Owner
from collection.core.language import N_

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
    return list(AVATARS)[(owner.id - 1) % len(AVATARS)]

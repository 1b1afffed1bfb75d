"""From a heap of numbered cards to a game of Les familles.

Other programs may rely on the commands, their JSON, and the names in `__all__`.
Every submodule is internal, and may change in any release.
"""

from collection.core.errors import FamillesError

__all__ = ["FamillesError", "parse_cards"]


def parse_cards(text: str) -> dict[int, int]:
    """Return the copies of each card in a list, read as `collection add --yes` reads it.

    Raises `FamillesError`, whose text quotes what was not understood.
    """
    from collection.lists.typed import read_list

    return dict(read_list(text).cards)

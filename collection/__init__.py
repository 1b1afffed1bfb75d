"""From a heap of numbered cards to a game of Les familles.

Other programs may rely on the commands, their JSON, and the names in `__all__`.
Every submodule is internal, and may change in any release.
"""

from collection.cards.errors import FamillesError

__all__ = ["FamillesError", "parse_cards"]


def parse_cards(text: str) -> dict[int, int]:
    """Card number → copies, for a list as `collection add --yes` reads it.

    Raises `FamillesError`, whose text quotes what was not understood.
    """
    from collection.cards.lists.typed import read_list
    from collection.wording.errors.messages import message_for

    try:
        return dict(read_list(text).cards)
    except FamillesError as error:
        raise FamillesError(message_for(error)) from None

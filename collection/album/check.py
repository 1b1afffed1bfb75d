"""Checking the families against the real cards: which card to ask about, and its answer."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from math import comb

from collection.core.cards import Holdings, family_label
from collection.core.catalog import Catalog, Triple, complete_families
from collection.core.colours import find_colour
from collection.core.errors import FamillesError
from collection.core.language import _

_LINKING_WORDS = re.compile(r"\b(?:et|and|la|le|n|no|carte|card|couleur|colou?r)\b", re.IGNORECASE)


@dataclass(eq=False)
class OverturnsAssumption(FamillesError):
    """One slip here would leave every other card without a family, so the user is asked again."""

    card: int
    family: Triple
    assumed: Triple

    def __str__(self) -> str:
        return _(
            "Look at card {card} once more: is its family really {family}, and not {assumed}? "
            "If so, families are not runs of three, and each one has to be given."
        ).format(
            card=self.card, family=family_label(self.family), assumed=family_label(self.assumed)
        )


def cards_to_check(catalog: Catalog, albums: Sequence[Holdings]) -> list[int]:
    """Return the owned cards whose family is not confirmed, in the order to ask about them.

    The first album's cards come first. After one run, the card furthest from it is the best test
    of the assumption. Otherwise the likeliest to complete a family goes first.
    """
    settled = {card for cards in catalog.confirmed for card in cards}
    open_cards = [album.keys() - settled for album in albums]
    claimed = {c for album in albums for f in complete_families(catalog, album) for c in f.cards}

    def rank(card: int) -> tuple[bool, int, bool, int, int]:
        distance = min((abs(card - other) for other in settled), default=0) * catalog.unchecked
        # The more unplaced cards an album has, the likelier it holds this card's family.
        chances = sum(comb(len(cards) - 1, 2) for cards in open_cards if card in cards)
        return card not in albums[0], -distance, card not in claimed, -chances, card

    return sorted(set().union(*open_cards), key=rank)


def read_answer(card: int, text: str) -> tuple[Collection[int], str | None]:
    """Return the family and the colour in `6 64 violet`: the two other numbers, or all three."""
    numbers = [int(digits) for digits in re.findall(r"\d{1,6}", text)]
    cards = {card, *numbers}
    glued = re.search(r"\d[^\W\d]|[^\W\d]\d", text)  # `l3` may be 13
    if len(cards) != 3 or len(set(numbers)) != len(numbers) or glued:
        message = _("Type the three numbers of the family of card {card}, or just the two others.")
        raise FamillesError(message.format(card=card))
    words = re.findall(r"[^\W\d_]+", _LINKING_WORDS.sub("", text))
    return cards, find_colour(" ".join(words)) if words else None

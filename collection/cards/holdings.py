"""How many copies of each card someone has."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from hashlib import sha256

from collection.cards.errors import NoSuchCard, NotEnoughCopies, TooManyCopies

CARDS = range(1, 73)
MAX_COPIES = 9_999


def check_card(card: int) -> int:
    if card not in CARDS:
        raise NoSuchCard(str(card))
    return card


class Holdings(Mapping[int, int]):
    """Card → copies, in number order. Immutable; a card that is not held counts 0."""

    def __init__(self, cards: Mapping[int, int] | Iterable[int] = ()) -> None:
        counts = Counter(cards if not isinstance(cards, Mapping) else dict(cards))
        for card, count in counts.items():
            check_card(card)
            if count > MAX_COPIES:
                raise TooManyCopies(card)
            if count < 0:
                raise NotEnoughCopies(card, owned=0, wanted=-count)
        self._counts = {card: count for card, count in sorted(counts.items()) if count}

    def __getitem__(self, card: int) -> int:
        return self._counts.get(card, 0)

    def __contains__(self, card: object) -> bool:
        return card in self._counts

    def __iter__(self) -> Iterator[int]:
        return iter(self._counts)

    def __len__(self) -> int:
        return len(self._counts)

    def __repr__(self) -> str:
        return f"Holdings({self._counts})"

    def __add__(self, other: Mapping[int, int]) -> "Holdings":
        return Holdings({card: self[card] + other.get(card, 0) for card in {*self, *other}})

    def __sub__(self, other: Mapping[int, int]) -> "Holdings":
        for card, count in other.items():
            if count > self[card]:
                raise NotEnoughCopies(card, owned=self[card], wanted=count)
        return Holdings({card: count - other.get(card, 0) for card, count in self.items()})

    @property
    def total(self) -> int:
        return sum(self._counts.values())

    @property
    def stamp(self) -> str:
        """A short text that differs when any count does."""
        return sha256(repr(self._counts).encode()).hexdigest()[:16]

    @property
    def missing(self) -> list[int]:
        return self.lacking(CARDS)

    @property
    def spares(self) -> "Holdings":
        """Every copy after the first."""
        return Holdings({card: count - 1 for card, count in self.items()})

    def copies(self) -> list[int]:
        """One entry for each copy."""
        return [card for card, count in self.items() for _ in range(count)]

    def has_all(self, cards: Iterable[int]) -> bool:
        return all(card in self for card in cards)

    def lacking(self, cards: Iterable[int]) -> list[int]:
        return [card for card in cards if card not in self]

    def beyond(self, other: "Holdings") -> "Holdings":
        """The copies held here that `other` does not hold."""
        return Holdings({card: max(0, count - other[card]) for card, count in self.items()})

"""The 72 cards: how many copies someone has, and lists of cards in words."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from hashlib import sha256
from itertools import groupby

from collection.core.errors import FamillesError
from collection.core.language import _, ngettext
from collection.core.text import listed, number, quoted

CARDS = range(1, 73)
MAX_COPIES = 9_999


@dataclass(eq=False)
class NoSuchCard(FamillesError):
    text: str

    def __str__(self) -> str:
        return _("There is no card {text}: cards go from 1 to 72.").format(text=quoted(self.text))


@dataclass(eq=False)
class TooManyCopies(FamillesError):
    card: int

    def __str__(self) -> str:
        return _("Too many copies of card {card}: the limit is {limit}.").format(
            card=self.card, limit=number(MAX_COPIES)
        )


@dataclass(eq=False)
class NotEnoughCopies(FamillesError):
    card: int
    owned: int
    wanted: int

    def __str__(self) -> str:
        if not self.owned:
            return _("Card {card} is not in the album, so it cannot be taken out.").format(
                card=self.card
            )
        return ngettext(
            "The album has only {owned} copy of card {card}, so {wanted} cannot be taken out.",
            "The album has only {owned} copies of card {card}, so {wanted} cannot be taken out.",
            self.owned,
        ).format(**vars(self))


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
        """Return a list with one entry for each copy."""
        return [card for card, count in self.items() for _ in range(count)]

    def has_all(self, cards: Iterable[int]) -> bool:
        return all(card in self for card in cards)

    def lacking(self, cards: Iterable[int]) -> list[int]:
        return [card for card in cards if card not in self]

    def beyond(self, other: "Holdings") -> "Holdings":
        """Return the copies held here that `other` does not hold."""
        return Holdings({card: max(0, count - other[card]) for card, count in self.items()})


def card_items(cards: Mapping[int, int] | Iterable[int]) -> list[str]:
    """Return items that `add` can read: `12 ×2`, `31`, and `40-46` for four cards or more."""
    counts = cards if isinstance(cards, Mapping) else dict.fromkeys(cards, 1)
    items: list[str] = []
    places = enumerate(sorted(counts))
    for (_gap, count), group in groupby(places, lambda at: (at[1] - at[0], counts[at[1]])):
        run = [card for _place, card in group]
        if count == 1 and len(run) > 3:
            items.append(f"{run[0]}-{run[-1]}")
        else:
            items += [f"{card} ×{count}" if count > 1 else str(card) for card in run]
    return items


def cards_in_words(cards: Mapping[int, int] | Iterable[int]) -> str:
    """Return the cards as in `12 ×2 and 31`."""
    return listed(card_items(cards))


def family_label(cards: Iterable[int]) -> str:
    """Return the family as in `10-11-12`."""
    return "-".join(map(str, cards))


def families_in_words(families: Iterable[Iterable[int]]) -> str:
    return listed(map(family_label, families))


def families_count(count: int) -> str:
    return ngettext("{count} family", "{count} families", count).format(count=count)


def cards_count(count: int) -> str:
    return ngettext("{count} card", "{count} cards", count).format(count=count)

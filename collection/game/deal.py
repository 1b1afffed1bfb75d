"""Shuffling and dealing: all the chance there is in a game."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from collection.cards.deck.building import HAND, MAX_FAMILIES, MAX_PLAYERS, MIN_PLAYERS
from collection.game.errors import TooFewCards, TooManyFamilies, WrongHandSize, WrongPlayerCount
from collection.game.events import Triple


@dataclass(frozen=True)
class Deal:
    """A family is listed once for each whole copy. The pile has its top card first."""

    families: tuple[Triple, ...]
    hands: tuple[tuple[int, ...], ...]
    pile: tuple[int, ...]
    first: int

    @property
    def is_sound(self) -> bool:
        """Whether it holds its families' cards and no other, and starts with a real seat."""
        dealt = [card for cards in (*self.hands, self.pile) for card in cards]
        whole = [card for family in self.families for card in family]
        return sorted(dealt) == sorted(whole) and self.first in range(len(self.hands))


def check_player_count(players: int) -> None:
    if not MIN_PLAYERS <= players <= MAX_PLAYERS:
        raise WrongPlayerCount(players)


def check_deal(families: int, players: int, hand: int) -> None:
    check_player_count(players)
    if families > MAX_FAMILIES:
        raise TooManyFamilies(families)
    if hand < 1:
        raise WrongHandSize(hand)
    if players * hand > 3 * families:
        raise TooFewCards(families, players, hand)


def shuffle_and_deal(
    families: Sequence[Sequence[int]],
    players: int,
    rng: Random,
    hand: int = HAND,
    first: int | None = None,
) -> Deal:
    """Who starts is drawn by lot, unless `first` says."""
    check_deal(len(families), players, hand)
    triples = tuple(sorted(tuple(sorted(family)) for family in families))
    cards = [card for family in triples for card in family]
    rng.shuffle(cards)
    hands = tuple(tuple(sorted(cards[seat * hand :][:hand])) for seat in range(players))
    starter = rng.randrange(players) if first is None else first
    return Deal(triples, hands, tuple(cards[players * hand :]), starter)


def expected_questions(families: int, players: int) -> int:
    """A fit to games between `child` bots with six cards each; docs/bots.md gives its error."""
    questions = max(families, families * (4.5 + players**2 / 15) - 14)
    return round(questions) if questions < 20 else 5 * round(questions / 5)

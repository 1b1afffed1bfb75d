"""The rules: dealing, asking, and what each player may know. A player is a seat number, from 0."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random
from types import MappingProxyType
from typing import Literal, NamedTuple

from collection.deck.building import HAND, MAX_FAMILIES, MAX_PLAYERS, MIN_PLAYERS
from collection.game import errors
from collection.game.errors import TooFewCards, TooManyFamilies, WrongHandSize, WrongPlayerCount

Triple = tuple[int, ...]
"""A family's three cards, sorted."""


class Question(NamedTuple):
    target: int
    card: int


@dataclass(frozen=True, slots=True)
class Asked:
    player: int
    target: int
    card: int


@dataclass(frozen=True, slots=True)
class Gave:
    player: int
    target: int
    card: int


@dataclass(frozen=True, slots=True)
class Missed:
    """`target` did not have the card that `player` asked for."""

    player: int
    target: int
    card: int


@dataclass(frozen=True, slots=True)
class Drew:
    """A lucky card, the very one asked for, is shown. Others are None in other players' views."""

    player: int
    card: int | None
    why: Literal["miss", "lucky", "refill"]


@dataclass(frozen=True, slots=True)
class LaidDown:
    player: int
    cards: Triple


@dataclass(frozen=True, slots=True)
class WentOut:
    """An empty hand and no pile: the player is skipped from now on."""

    player: int


Event = Asked | Gave | Missed | Drew | LaidDown | WentOut


def seen_by(event: Event, seat: int | None) -> Event:
    """The event as a seat sees it, or an onlooker (None)."""
    if isinstance(event, Drew) and event.why != "lucky" and event.player != seat:
        return Drew(event.player, None, event.why)
    return event


@dataclass(frozen=True, slots=True)
class PlayerView:
    """`seat` is None for an onlooker, who has no hand; `asker` is None once the game is over."""

    seat: int | None
    hand: tuple[int, ...]
    asker: int | None
    hand_sizes: tuple[int, ...]
    pile_size: int
    laid: tuple[tuple[Triple, ...], ...]
    events: tuple[Event, ...]
    families: tuple[Triple, ...]
    family_of: Mapping[int, Triple]

    @property
    def scores(self) -> list[int]:
        return [len(families) for families in self.laid]

    @property
    def hand_families(self) -> list[Triple]:
        return sorted({self.family_of[card] for card in self.hand})

    @property
    def wanted(self) -> list[int]:
        """The cards that may be asked for, family by family."""
        held = set(self.hand)
        return [card for family in self.hand_families for card in family if card not in held]

    @property
    def targets(self) -> list[int]:
        """The seats that may be asked."""
        return [seat for seat, size in enumerate(self.hand_sizes) if size and seat != self.seat]

    @property
    def questions(self) -> list[Question]:
        targets = self.targets
        return [Question(target, card) for card in self.wanted for target in targets]

    def start_of_last_questions(self, count: int) -> int:
        """Where in `events` the last `count` questions begin."""
        for index in range(len(self.events) - 1, -1, -1):
            if isinstance(self.events[index], Asked):
                count -= 1
                if count == 0:
                    return index
        return 0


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


def leaders(scores: Sequence[int]) -> list[int]:
    return [seat for seat, score in enumerate(scores) if score == max(scores)]


class Game:
    """Knows every card. Players and bots get `view(seat)` instead."""

    def __init__(self, deal: Deal) -> None:
        self.deal = deal
        self.seats = range(len(deal.hands))
        self.family_of = MappingProxyType({c: family for family in deal.families for c in family})
        self.hands = [list(hand) for hand in deal.hands]
        self.pile = list(deal.pile)
        self.laid: list[tuple[Triple, ...]] = [() for _ in self.seats]
        self.events: list[Event] = []
        self.moves: list[Question] = []
        self.asker: int | None = None
        self._seen: dict[int | None, list[Event]] = {}
        self._open()

    @property
    def over(self) -> bool:
        return self.asker is None

    @property
    def scores(self) -> list[int]:
        return [len(families) for families in self.laid]

    @property
    def winners(self) -> list[int]:
        """The winning seats: none until the end, and several after a tie."""
        return leaders(self.scores) if self.over else []

    def view(self, seat: int | None) -> PlayerView:
        seen = self._seen.setdefault(seat, [])
        seen += [seen_by(event, seat) for event in self.events[len(seen) :]]
        return PlayerView(
            seat=seat,
            hand=() if seat is None else tuple(sorted(self.hands[seat])),
            asker=self.asker,
            hand_sizes=tuple(map(len, self.hands)),
            pile_size=len(self.pile),
            laid=tuple(self.laid),
            events=tuple(seen),
            families=self.deal.families,
            family_of=self.family_of,
        )

    def check_turn(self, seat: int | None = None) -> int:
        """The asker, who must be `seat` if one is given."""
        if self.asker is None:
            raise errors.GameOver
        if seat not in (None, self.asker):
            raise errors.NotYourTurn(self.asker)
        return self.asker

    def check_target(self, target: int) -> None:
        if target == self.check_turn():
            raise errors.AskedSelf
        if target not in self.seats:
            raise errors.NoSuchSeat
        if not self.hands[target]:
            raise errors.TargetIsOut(target)

    def check_card(self, card: int) -> None:
        hand = self.hands[self.check_turn()]
        if card not in self.family_of:
            raise errors.NotInGame(card)
        if card in hand:
            raise errors.AlreadyHeld(card)
        family = self.family_of[card]
        if set(family).isdisjoint(hand):
            if sum(laid.count(family) for laid in self.laid) == self.deal.families.count(family):
                raise errors.AlreadyLaidDown(card)
            raise errors.NotInFamily(card, family)

    def ask(self, target: int, card: int) -> list[Event]:
        """Play the asker's question and return what came of it."""
        asker = self.check_turn()
        self.check_card(card)
        self.check_target(target)
        start = len(self.events)
        self.moves.append(Question(target, card))
        self.events.append(Asked(asker, target, card))
        if card in self.hands[target]:
            self._hand_over(target, asker, card)
            self._give_turn(asker)
        else:
            self.events.append(Missed(asker, target, card))
            lucky = self._draw_after_miss(asker, card)
            self._give_turn(asker if lucky else asker + 1)
        return self.events[start:]

    def _open(self) -> None:
        order = self._clockwise(self.deal.first)
        for seat in order:
            for card in self.deal.hands[seat]:
                self._lay_down_if_whole(seat, card)
        for seat in order:
            self._refill(seat)
        self._give_turn(self.deal.first)

    def _hand_over(self, giver: int, asker: int, card: int) -> None:
        self.hands[giver].remove(card)
        self.hands[asker].append(card)
        self.events.append(Gave(giver, asker, card))
        self._lay_down_if_whole(asker, card)
        self._refill(asker)
        self._refill(giver)

    def _draw_after_miss(self, asker: int, wanted: int) -> bool:
        if not self.pile:
            return False
        card = self.pile.pop(0)
        self.hands[asker].append(card)
        self.events.append(Drew(asker, card, "lucky" if card == wanted else "miss"))
        self._lay_down_if_whole(asker, card)
        self._refill(asker)
        return card == wanted

    def _lay_down_if_whole(self, seat: int, card: int) -> None:
        family, hand = self.family_of[card], self.hands[seat]
        if set(family).issubset(hand):
            for member in family:
                hand.remove(member)
            self.laid[seat] += (family,)
            self.events.append(LaidDown(seat, family))

    def _refill(self, seat: int) -> None:
        if self.hands[seat]:
            return
        if self.pile:
            card = self.pile.pop(0)
            self.hands[seat].append(card)
            self.events.append(Drew(seat, card, "refill"))
        elif any(self.hands):
            self.events.append(WentOut(seat))

    def _give_turn(self, seat: int) -> None:
        """Give the turn to that seat, or to the next one that has cards."""
        self.asker = next((s for s in self._clockwise(seat) if self.hands[s]), None)

    def _clockwise(self, start: int) -> list[int]:
        return [*self.seats[start:], *self.seats[:start]]

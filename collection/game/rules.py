"""The rules: dealing, asking, and what each player may know. A player is a seat number, from 0."""

from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from random import Random
from types import MappingProxyType
from typing import Literal, NamedTuple

from collection.core.cards import cards_count, families_count, family_label
from collection.core.catalog import Triple
from collection.core.errors import FamillesError
from collection.core.language import N_, _
from collection.deck.building import (
    HAND,
    MAX_FAMILIES,
    MAX_PLAYERS,
    MIN_PLAYERS,
    families_needed,
    too_many_families,
)


class IllegalQuestion(FamillesError):
    """A question that the rules refuse. The player keeps the turn."""


class StaleMove(FamillesError):
    """The game has moved on: a double tap, or a move made on another screen."""

    message = N_("The game has moved on since, so that move was not played.")


class WrongPlayerCount(FamillesError):
    """Too few players for a game, or too many."""


class TooFewCards(FamillesError):
    """The deck cannot give every player that hand."""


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
    """Return the event as a seat sees it. With None, as an onlooker does."""
    if isinstance(event, Drew) and event.why != "lucky" and event.player != seat:
        return Drew(event.player, None, event.why)
    return event


@dataclass(frozen=True, slots=True)
class PlayerView:
    """What one player knows: their hand, and what has happened in the open."""

    seat: int | None  # None for an onlooker, who has no hand
    hand: tuple[int, ...]
    asker: int | None  # None once the game is over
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

    def start_of_last_questions(self, count: int, asker: int | None = None) -> int:
        """Return the index in `events` of the `count`th last question (by `asker`), or else 0."""
        for index in range(len(self.events) - 1, -1, -1):
            event = self.events[index]
            if isinstance(event, Asked) and asker in (None, event.player):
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
    def is_valid(self) -> bool:
        """Whether it holds its families' cards and no other, and starts with a real seat."""
        dealt = [card for cards in (*self.hands, self.pile) for card in cards]
        whole = [card for family in self.families for card in family]
        return sorted(dealt) == sorted(whole) and self.first in range(len(self.hands))


def check_player_count(players: int) -> None:
    if not MIN_PLAYERS <= players <= MAX_PLAYERS:
        message = _("A game takes {least} to {most} players, not {players}.")
        raise WrongPlayerCount(message.format(least=MIN_PLAYERS, most=MAX_PLAYERS, players=players))


def check_deal(families: int, players: int, hand: int) -> None:
    check_player_count(players)
    if families > MAX_FAMILIES:
        raise FamillesError(too_many_families(families))
    if hand < 1:
        raise FamillesError(_("Each player needs at least one card."))
    if players * hand > 3 * families:
        message = _(
            "{players} players with {cards} each need {needed}, and the deck has {families}."
        )
        cards, needed = cards_count(hand), families_count(families_needed(players, hand))
        raise TooFewCards(
            message.format(players=players, cards=cards, needed=needed, families=families)
        )


def shuffle_and_deal(
    families: Sequence[Sequence[int]],
    players: int,
    rng: Random,
    hand: int = HAND,
    first: int | None = None,
) -> Deal:
    """Shuffle and deal the families. The starter is drawn by lot, unless `first` is given."""
    check_deal(len(families), players, hand)
    triples = tuple(sorted(tuple(sorted(family)) for family in families))
    cards = [card for family in triples for card in family]
    rng.shuffle(cards)
    hands = tuple(tuple(sorted(cards[seat * hand :][:hand])) for seat in range(players))
    starter = rng.randrange(players) if first is None else first
    return Deal(triples, hands, tuple(cards[players * hand :]), starter)


def leaders(scores: Sequence[int]) -> list[int]:
    return [seat for seat, score in enumerate(scores) if score == max(scores)]


class Game:
    """A game in progress, with every card. Players and bots only get `view(seat)`."""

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
        self._start()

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

    def copy(self) -> "Game":
        """Return a game at the same point, which can be played on without changing this one."""
        other = copy(self)
        other.hands = [list(hand) for hand in self.hands]
        other.pile, other.laid = list(self.pile), list(self.laid)
        other.events, other.moves = list(self.events), list(self.moves)
        other._seen = {seat: list(seen) for seat, seen in self._seen.copy().items()}
        return other

    def check_turn(self, seat: int | None = None) -> int:
        """Return the asker, who must be `seat` if one is given."""
        if self.asker is None:
            raise IllegalQuestion(_("This game is over."))
        if seat not in (None, self.asker):
            raise IllegalQuestion(_("It is not your turn yet."))
        return self.asker

    def check_target(self, target: int) -> None:
        if target == self.check_turn():
            raise IllegalQuestion(_("That is you! Ask another player."))
        if target not in self.seats:
            raise IllegalQuestion(_("That player is not at this table."))
        if not self.hands[target]:
            raise IllegalQuestion(_("That player has no card left. Ask someone else."))

    def check_card(self, card: int) -> None:
        hand, family = self.hands[self.check_turn()], self.family_of.get(card, ())
        if not family:
            reason = _("Card {card} is not in this game. Choose a card that you are missing.")
        elif card in hand:
            reason = _("You already have card {card}! Ask for one that you are missing.")
        elif not set(family).isdisjoint(hand):
            return
        elif sum(laid.count(family) for laid in self.laid) == self.deal.families.count(family):
            reason = _("Card {card} is already on the table, with its family. Choose another.")
        else:
            reason = _(
                "To ask for card {card}, you need a card of its family, {family}, in your hand."
            )
        raise IllegalQuestion(reason.format(card=card, family=family_label(family)))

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

    def _start(self) -> None:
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

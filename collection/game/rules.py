"""A game in progress: check a question, then play it."""

from collections.abc import Sequence
from types import MappingProxyType

from collection.game import errors
from collection.game.deal import Deal
from collection.game.events import (
    Asked,
    Drew,
    Event,
    Gave,
    LaidDown,
    Missed,
    Question,
    Triple,
    WentOut,
    seen_by,
)
from collection.game.view import PlayerView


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

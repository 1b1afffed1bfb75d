"""Where the loose cards probably are."""

from collections.abc import Sequence
from itertools import product

from collection.game.events import Asked, Drew, Event, Gave, LaidDown, Missed, Triple
from collection.game.knowledge import Knowledge
from collection.game.view import PlayerView

PILE = -1
Layout = tuple[tuple[int, ...], float]
"""Who holds each of some cards (a seat, or PILE), and the probability of that."""

P = dict(MILD=1.0, TRUST=0.1, FLOOR=0.02, CLUE=0.5)


class Odds:
    """Weighs each loose card in each hand, against one unit for each card of the pile.

    A card drawn unseen adds a unit to every weight of that hand. A miss wipes one weight out.
    A player's choice of question wears down the cards that would have led to another choice.
    """

    def __init__(self, view: PlayerView) -> None:
        self.known = Knowledge(view)
        self.public = Knowledge(view, public=True)
        self._sizes = _dealt_sizes(view)
        self._pile = 3 * len(view.families) - sum(self._sizes)
        self._weights = {
            seat: dict.fromkeys(self.known.loose, float(size))
            for seat, size in enumerate(self._sizes)
            if seat != view.seat
        }
        self._sure_taken = [0] * len(self._sizes)
        self._sure_left = [0] * len(self._sizes)

    def learn(self, events: Sequence[Event]) -> None:
        starts = [i for i, event in enumerate(events) if i == 0 or isinstance(event, Asked)]
        for start, end in zip(starts, [*starts[1:], len(events)], strict=False):
            self._learn_move(events[start:end])

    def attention(self, seat: int) -> float:
        """From 0 to 1: how reliably that player takes a card that anyone could place."""
        taken, left = self._sure_taken[seat], self._sure_left[seat]
        return (taken + 1) / (taken + left + 1 + P["TRUST"])

    def layouts(self, cards: Sequence[int]) -> list[Layout]:
        """Every way that these cards, all that I lack of one family, may lie."""
        family = self.known.family_of[cards[0]]
        clues = [
            (seat, [card in clues[family].cards for card in cards])
            for seat, clues in enumerate(self.known.clues)
            if family in clues
        ]
        if len(cards) == 1:
            layouts = [((seat,), w) for seat, w in self._places(cards[0])]
        else:
            layouts = [((a, b), v * w) for (a, v), (b, w) in product(*map(self._places, cards))]
        if clues:
            layouts = [l for l in layouts if all(seat in l[0] for seat, _ in clues)] or layouts
        total = sum(w for _, w in layouts)
        return [(seats, w / total) for seats, w in layouts]

    def _places(self, card: int) -> list[tuple[int, float]]:
        for seat in self._weights:
            if card in self.known.placed[seat]:
                return [(seat, 1.0)]
        copies = self.known.loose[card]
        places = [(s, w[card] * copies) for s, w in self._weights.items() if w.get(card) and self._sizes[s]]
        return [*places, (PILE, self._pile)] if self._pile else places

    def _learn_move(self, move: Sequence[Event]) -> None:
        question = move[0]
        missed = None
        if isinstance(question, Asked):
            if question.player in self._weights:
                self._weights[question.player][question.card] = 0.0
                if isinstance(move[1], Missed):
                    self._wear_down(question)
                elif question.card in self.public.placed[question.target]:
                    self._sure_taken[question.player] += 1
            if isinstance(move[1], Missed):
                missed = question.card
                if question.target in self._weights:
                    self._weights[question.target][missed] = 0.0
        self.known.learn(move)
        self.public.learn(move)
        for i, event in enumerate(move):
            if isinstance(event, Gave):
                self._sizes[event.player] -= 1
                self._sizes[event.target] += 1
            elif isinstance(event, LaidDown):
                self._sizes[event.player] -= 3
        for i, event in enumerate(move):
            if isinstance(event, Drew):
                self._pile -= 1
                self._sizes[event.player] += 1
                if event.card is None and not (event.why == "miss" and i + 1 < len(move) and isinstance(move[i + 1], LaidDown)):
                    self._drew_unseen(event.player, missed if event.why == "miss" else None)

    def _wear_down(self, question: Asked) -> None:
        seat = question.player
        family_of = self.known.family_of
        weights = self._weights[seat]
        own = {family_of[c] for c in self.public.placed[seat]} | self.public.clues[seat].keys()
        easy = {family_of[c] for s, placed in enumerate(self.public.placed) if s != seat for c in placed}
        if easy & own:
            self._sure_left[seat] += 1
        own.add(family_of[question.card])
        mild = 1 - P["MILD"] / (1 + 0.75 * self._sizes[seat])
        careless = 1 - self.attention(seat)
        for family in own:
            for card in family:
                if card in weights:
                    weights[card] /= mild
        for family in easy - own:
            for card in family:
                if card in weights:
                    weights[card] *= careless
        for s, clues in enumerate(self.public.clues):
            if s != seat:
                for family, clue in clues.items():
                    if family not in own:
                        for card in clue.cards:
                            if card in weights:
                                weights[card] *= careless

    def _drew_unseen(self, seat: int, missed: int | None) -> None:
        known = self.known
        loose = known.loose
        weights = self._weights[seat]
        free = self._sizes[seat] - 1 - sum(known.placed[seat].values()) - len(known.clues[seat])
        live = {c: w for c, w in weights.items() if loose[c]}
        total = sum([w * loose[c] for c, w in live.items()])
        hinted = sum(live[c] for clue in known.clues[seat].values() for c in clue.cards)
        total -= hinted * 0.5
        cards = sum(loose.values()) - sum(map(len, known.clues))
        scale = max(P["FLOOR"], free * cards / total) if total > 0 else 1.0
        self._weights[seat] = {c: w * scale + 1 for c, w in live.items()}
        if missed in live:
            self._weights[seat][missed] = 0.0


def _dealt_sizes(view: PlayerView) -> list[int]:
    sizes = list(view.hand_sizes)
    for event in view.events:
        if isinstance(event, Gave):
            sizes[event.player] += 1
            sizes[event.target] -= 1
        elif isinstance(event, Drew):
            sizes[event.player] -= 1
        elif isinstance(event, LaidDown):
            sizes[event.player] += 3
    return sizes

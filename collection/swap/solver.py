"""The best plan for a group, as an integer program that HiGHS solves.

Cards go through one table, so the unknowns are what each child puts on it and takes from it, not
who hands what to whom. Only "this child gains this family" has to be searched in whole numbers:
once that is settled the rest is a flow, whose best solution is whole by itself.
"""

import time
from collections.abc import Iterable, Sequence

from highspy import Highs, HighsModelStatus, SolutionStatus
from highspy.highs import highs_linear_expression, highs_var

from collection.core.cards import CARDS, Holdings
from collection.core.catalog import Catalog
from collection.swap.trade import Side, Stock, Trade

_ByCard = dict[int, highs_var]
_UNDER_ONE = 0.99  # Every aim is a whole number, so a plan this near the bound is the best.


def best_trade(
    catalog: Catalog, stocks: Sequence[Stock], *, singles: bool, seconds: float
) -> tuple[Trade, bool]:
    """Return the best plan found in that time, and whether it is proved best.

    The most children gain a family, then the most families are gained, then the fewest cards move.
    """
    deadline = time.monotonic() + seconds
    program = _Program(catalog, stocks, singles)
    proved = all(program.minimise(aim, deadline - time.monotonic()) for aim in program.aims)
    return dict(zip((stock.owner for stock in stocks), program.sides(), strict=True)), proved


class _Child:
    """One child's variables and constraints."""

    def __init__(self, highs: Highs, catalog: Catalog, stock: Stock, singles: bool) -> None:
        self.spares: _ByCard = {}
        self.last_copies: _ByCard = {}
        self.taken: _ByCard = {}
        self.gains: list[highs_var] = []
        held, spares = stock.planned, stock.planned.spares
        parts_with = {*stock.cards} - {*stock.promised.give} if singles else set()
        for family in catalog.families:
            self.spares |= {c: highs.addVariable(0, spares[c]) for c in family.cards if c in spares}
            if not (hole := held.lacking(family.cards)):
                continue
            self.gains.append(gain := highs.addBinary())
            for card in hole:
                self.taken[card] = highs.addVariable(0, 1)
                highs.addConstr(gain <= self.taken[card])
            for card in sorted(parts_with.intersection(family.cards)):
                self.last_copies[card] = highs.addVariable(0, 1)
                highs.addConstr(gain + self.last_copies[card] <= 1)
        self.wins = highs.addBinary()
        highs.addConstr(self.wins <= _total(self.gains))
        highs.addConstr(_total(self.given(CARDS)) == _total(self.taken.values()))

    def given(self, cards: Iterable[int]) -> list[highs_var]:
        return [pile[c] for c in cards for pile in (self.spares, self.last_copies) if c in pile]


class _Program:
    def __init__(self, catalog: Catalog, stocks: Sequence[Stock], singles: bool) -> None:
        self._highs = highs = Highs()  # type: ignore[no-untyped-call]
        highs.silent()
        highs.setOptionValue("mip_rel_gap", 0.0)
        highs.setOptionValue("mip_abs_gap", _UNDER_ONE)
        highs.setOptionValue("threads", 1)
        # Python sees a Ctrl-C only while some of its own code runs.
        highs.cbMipInterrupt.subscribe(lambda _event: None)
        self._children = children = [_Child(highs, catalog, each, singles) for each in stocks]
        for card in CARDS:
            given = _total(each for child in children for each in child.given([card]))
            taken = _total(child.taken[card] for child in children if card in child.taken)
            highs.addConstr(given == taken)
        self._gains = [gain for child in children for gain in child.gains]
        moves = [each for child in children for each in child.taken.values()]
        self._moved = _total(moves)
        # A family outweighs every move. One search for both is quicker than one for each.
        families_then_moves = self._moved - (len(moves) + 1) * _total(self._gains)
        self.aims = (-_total(child.wins for child in children), families_then_moves)
        self._best = highs.getSolution()
        self._best.col_value = [0.0] * highs.numVariables  # nobody swaps

    def minimise(self, aim: highs_linear_expression, seconds: float) -> bool:
        """Improve the plan on this aim, keep that as a constraint, and return if it is optimal."""
        highs = self._highs
        highs.setOptionValue("time_limit", max(seconds, 0.0))
        highs.setObjective(aim)
        highs.setSolution(self._best)
        highs.run()
        if highs.getInfo().primal_solution_status == SolutionStatus.kSolutionStatusFeasible:
            self._best = highs.getSolution()
        if highs.getModelStatus() != HighsModelStatus.kOptimal:
            return False
        highs.addConstr(aim <= round(highs.getObjectiveValue()))
        return True

    def sides(self) -> list[Side]:
        """Return the fewest cards that give the best plan's families, with few last copies."""
        highs, values = self._highs, self._best.col_value
        highs.setInteger(highs.getVariables())
        for gain in self._gains:
            settled = round(values[gain.index])
            highs.changeColBounds(gain.index, settled, settled)
        last = [each for child in self._children for each in child.last_copies.values()]
        highs.setOptionValue("time_limit", highs.inf)
        highs.setObjective((len(last) + 1) * self._moved + _total(last))
        highs.run()
        values = highs.getSolution().col_value

        def cards(unknowns: _ByCard) -> Holdings:
            return Holdings({card: round(values[each.index]) for card, each in unknowns.items()})

        return [
            Side(cards(child.spares) + cards(child.last_copies), cards(child.taken))
            for child in self._children
        ]


def _total(unknowns: Iterable[highs_var]) -> highs_linear_expression:
    return Highs.qsum(unknowns, 0)

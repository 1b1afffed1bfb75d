"""The fair hand for 2 to 6 players and 3 to 24 families, and how fair it turns out.

    python -m benchmarks.fair_deal [--games N]

Each cell is a match between `child` bots. It gives the hand, the share of games in which a player
never gets to ask, and the starter's share of the wins. `*` marks a deck with no fair hand. The last
lines say what one card more would do, wherever the rule deals fewer than it could.
"""

import argparse

from collection.deck.building import HAND, fair_hand, is_fair
from collection.game.bots import ChildBot
from collection.game.simulation import Match, Tally, runs_of_three

PLAYERS = range(2, 7)
FAMILIES = range(3, 25)
# Past this, games are long and nobody is ever silent, so a tenth as many are played.
SMALL_DECK = 8


def play(families: int, players: int, hand: int, games: int) -> Tally:
    match = Match([ChildBot] * players, runs_of_three(families), seed=0, hand=hand)
    return match.play(range(games if families <= SMALL_DECK else max(1, games // 10)))


def cell(families: int, players: int, games: int) -> str:
    hand = fair_hand(families, players)
    tally = play(families, players, hand, games)
    mark = "" if is_fair(families, players, hand) else "*"
    return f"{hand}{mark}, {tally.silent_share:.1%}, {tally.starter_share:.0%}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000, help="for each small deck")
    games = parser.parse_args().games
    print("| Families |", " | ".join(f"{players} players" for players in PLAYERS), "|")
    print("| --- " * (len(PLAYERS) + 1) + "|")
    for families in FAMILIES:
        cells = (cell(families, players, games) for players in PLAYERS)
        print(f"| {families} |", " | ".join(cells), "|", flush=True)
    for players in PLAYERS:
        for families in FAMILIES:
            larger = fair_hand(families, players) + 1
            if larger <= min(HAND, 3 * families // players):
                silent = play(families, players, larger, games).silent_share
                print(f"{players} players, {families} families, {larger} each: {silent:.1%} silent")


if __name__ == "__main__":
    main()

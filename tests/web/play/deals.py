"""Games whose every card is chosen, so that a test knows what each question gives."""

from collection.core.catalog import shipped_catalog
from collection.deck.building import Deck
from collection.game import games
from collection.game.length import Pace
from collection.game.rules import Deal
from collection.game.seats import seat_phones, seating_of
from collection.game.storage import add_game
from collection.game.table import seat_players


def deal(store, hands, phones=(), families=4, pace=Pace.NORMAL, pile=()):
    """`hands` is name → cards, and the first starts. Gives each phone's link, by seat.

    The families are 1-2-3 and so on, and the pile holds `pile`, then the other cards in order.
    """
    deck = Deck(shipped_catalog().families[:families], hand=3)
    dealt = tuple(map(tuple, hands.values()))
    pile += tuple(card for card in deck.cards if not any(card in some for some in (*dealt, pile)))
    cards = Deal(tuple(family.cards for family in deck.families), dealt, pile, first=0)
    with store.writing() as transaction:
        game = add_game(transaction, deck, seat_players(list(hands)), cards, seed=0).id
    seat_phones(store, game, phones, pace)
    return {seat: f"/seat/{secret}" for seat, secret in seating_of(store, game).secrets.items()}


def finish(store, game):
    table = games.load_game(store, game)
    while (seat := table.game.asker) is not None:
        table = games.ask(store, table, seat, games.hint(table, seat).question)
    return table

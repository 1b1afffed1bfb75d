"""Starting, playing and looking back on games. Every move is one transaction."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from collection.core.changes import DEFAULT_OWNER_NAME, Owner, OwnerRef
from collection.core.language import _
from collection.deck.building import Deck
from collection.game import errors, storage
from collection.game.bots import DEFAULT_LEVEL, Hint, check_level, hint_for
from collection.game.rules import Deal, Question, shuffle_and_deal
from collection.game.table import Player, Summary, Table, means_a_bot
from collection.store.database import Store
from collection.store.transaction import Transaction

_SEED_BITS = 64


def own_name(store: Store, owner: OwnerRef) -> str:
    """What to call the user at the table when they have given no name."""
    with store.reading() as transaction:
        return player_name(transaction.owner(owner))


def player_name(owner: Owner) -> str:
    name = owner.name
    return _("Player") if name == DEFAULT_OWNER_NAME or means_a_bot(name) else name


def start_game(
    store: Store, deck: Deck, players: Sequence[Player], seed: int | None = None
) -> Table:
    seed = secrets.randbits(_SEED_BITS) if seed is None else seed
    deal = _deal(deck, len(players), seed)
    with store.writing() as transaction:
        return storage.add_game(transaction, deck, players, deal, seed)


def load_game(store: Store, game_id: int) -> Table:
    with store.reading() as transaction:
        return storage.read_game(transaction, game_id)


def unfinished_game(store: Store, game_id: int | None = None) -> Table:
    """The latest one, unless an id is given."""
    with store.reading() as transaction:
        if game_id is None and (game_id := storage.latest_id(transaction, finished=False)) is None:
            raise errors.NothingToResume
        table = storage.read_game(transaction, game_id)
    table.game.check_turn()
    return table


def finished_game(store: Store, game_id: int | None = None) -> Table:
    """The latest one, unless an id is given. Only a finished game may be shown whole."""
    with store.reading() as transaction:
        if game_id is None and (game_id := storage.latest_id(transaction, finished=True)) is None:
            raise errors.NoFinishedGame
        return _finished(transaction, game_id)


def list_games(store: Store) -> list[Summary]:
    """Every game, newest first."""
    with store.reading() as transaction:
        return storage.summaries(transaction)


def abandon_game(store: Store, game_id: int) -> None:
    """Stop offering an unfinished game. It counts for nobody, and its id still resumes it."""
    with store.writing() as transaction:
        if storage.summary(transaction, game_id).scores is not None:
            raise errors.GameOver
        storage.abandon(transaction, game_id)


def ask(store: Store, game_id: int, move_number: int, seat: int, question: Question) -> Table:
    """Play a question, unless the table has gone past the `move_number` that its player saw."""
    with store.writing() as transaction:
        table = _at_move(transaction, game_id, move_number)
        table.game.check_turn(seat)
        table.game.ask(*question)
        storage.save_moves(transaction, table, since=move_number)
    return table


def let_bot_move(store: Store, game_id: int, move_number: int) -> Table:
    with store.writing() as transaction:
        table = _at_move(transaction, game_id, move_number)
        table.game.ask(*table.bot_question())
        storage.save_moves(transaction, table, since=move_number)
    return table


def let_bots_play(store: Store, game_id: int) -> Table:
    """Every move up to a person's turn or the end, where nobody is watching them one by one."""
    table = load_game(store, game_id)
    since = table.move_number
    while table.bot_to_play:  # may be long, so no lock is held
        table.game.ask(*table.bot_question())
    with store.writing() as transaction:
        if _at_move(transaction, game_id, since).players != table.players:
            raise errors.StaleMove(game_id)
        storage.save_moves(transaction, table, since)
    return table


def hand_seat_to_bot(
    store: Store, game_id: int, seat: int, level: str | None = DEFAULT_LEVEL
) -> Table:
    """Have a bot of that level play the seat or, with no level, the person again."""
    with store.writing() as transaction:
        table = storage.read_game(transaction, game_id)
        table.game.check_turn()
        players = list(table.players)
        if seat not in table.game.seats or not players[seat].is_person:
            raise errors.NoSuchSeat
        players[seat] = replace(players[seat], level=None if level is None else check_level(level))
        table = replace(table, players=tuple(players))
        storage.save_players(transaction, table)
    return table


def hint(table: Table, seat: int) -> Hint:
    return hint_for(table.game.view(table.game.check_turn(seat)))


def rematch(store: Store, game_id: int) -> Table:
    """The same deck and players, and the next one starts. Asked twice, it is the same game."""
    with store.writing() as transaction:
        table = _finished(transaction, game_id)
        while (next_id := storage.rematch_id(transaction, table.id)) is not None:
            table = storage.read_game(transaction, next_id)
            if storage.summary(transaction, next_id).can_go_on:
                return table
        players = [Player(p.name) if p.is_person else p for p in table.players]
        seed = Random(f"{table.seed}/rematch").getrandbits(_SEED_BITS)
        first = (table.game.deal.first + 1) % len(players)
        deal = _deal(table.deck, len(players), seed, first)
        return storage.add_game(transaction, table.deck, players, deal, seed, rematch_of=table.id)


def _deal(deck: Deck, players: int, seed: int, first: int | None = None) -> Deal:
    families = [family.cards for family in deck.families]
    return shuffle_and_deal(families, players, Random(f"{seed}/deal"), deck.hand, first)


def _at_move(transaction: Transaction, game_id: int, move_number: int) -> Table:
    table = storage.read_game(transaction, game_id)
    if table.move_number != move_number:
        raise errors.StaleMove(game_id)
    return table


def _finished(transaction: Transaction, game_id: int) -> Table:
    table = storage.read_game(transaction, game_id)
    if not table.game.over:
        raise errors.GameNotFinished(game_id)
    return table

"""Starting, playing and looking back on games. Every move is one transaction."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from collection.core.changes import DEFAULT_OWNER_NAME, Owner, OwnerRef
from collection.core.errors import FamillesError
from collection.core.language import _
from collection.core.text import clean_name
from collection.deck.building import Deck
from collection.game import storage
from collection.game.bots import DEFAULT_LEVEL, Hint, hint_for
from collection.game.messages import PLAY, RESUME
from collection.game.rules import Deal, Question, shuffle_and_deal
from collection.game.table import Player, Record, Summary, Table, record_in
from collection.store.database import Store
from collection.store.transaction import Transaction

_SEED_BITS = 64


def player_of(owner: Owner) -> Player:
    """Return the child whose album it is, as a player."""
    return Player("" if owner.name == DEFAULT_OWNER_NAME else owner.name, album=owner.id)


def own_player(store: Store, owner: OwnerRef) -> Player:
    with store.reading() as transaction:
        return player_of(transaction.owner(owner))


def with_child_as_you(players: Sequence[Player], owner: Owner) -> Sequence[Player]:
    """Seat the album's child for a lone person with its name, so that `me` is called "you"."""
    if [player.given_name for player in players if player.is_person] != [owner.name]:
        return players
    return [player_of(owner) if player.is_person else player for player in players]


def person(store: Store, name: str, album: int | None) -> Player:
    """Return a guest, or the child of that album. One whose album has no name may give one."""
    if not album:
        return Player(clean_name(name))
    child = own_player(store, album)
    return replace(child, given_name=child.given_name or (name.strip() and clean_name(name)))


def start_game(
    store: Store, deck: Deck, players: Sequence[Player], seed: int | None = None
) -> Table:
    seed = new_seed() if seed is None else seed
    deal = _deal(deck, len(players), seed)
    with store.writing() as transaction:
        return storage.add_game(transaction, deck, players, deal, seed)


def new_seed() -> int:
    return secrets.randbits(_SEED_BITS)


def load_game(store: Store, game_id: int) -> Table:
    with store.reading() as transaction:
        return storage.read_game(transaction, game_id)


def unfinished_game(store: Store, game_id: int | None = None) -> Table:
    """Return that game, or the latest, to resume it. Naming an abandoned game reopens it."""
    game_id = _latest(store, finished=False) if game_id is None else game_id
    table = load_game(store, game_id)
    table.game.check_turn()
    if table.abandoned:
        with store.writing() as transaction:
            storage.set_abandoned(transaction, game_id, abandoned=False)
    return replace(table, abandoned=False)


def finished_game(store: Store, game_id: int | None = None) -> Table:
    """Return that game, or the latest. Only a finished game may be shown with all its cards."""
    game_id = _latest(store, finished=True) if game_id is None else game_id
    with store.reading() as transaction:
        return _finished(transaction, game_id)


def list_games(store: Store) -> list[Summary]:
    """Return every game, newest first."""
    with store.reading() as transaction:
        return storage.summaries(transaction)


def record_of(store: Store, owner: OwnerRef) -> Record:
    """Return the games, the wins and the beaten robots of the child whose album it is."""
    return record_in(list_games(store), own_player(store, owner))


def abandon_game(store: Store, game_id: int) -> None:
    """Stop an unfinished game on every screen. It counts for nobody."""
    with store.writing() as transaction:
        if storage.summary(transaction, game_id).scores is not None:
            raise FamillesError(_("This game is over."))
        storage.set_abandoned(transaction, game_id, abandoned=True)


def ask(store: Store, table: Table, seat: int, question: Question) -> Table:
    """Save that seat's question, and return the table after it. The given table does not change.

    Raises `StaleMove` if the saved game has gone past the given table.
    """
    table.game.check_turn(seat)
    after = replace(table, game=table.game.copy())
    after.game.ask(*question)
    with store.writing() as transaction:
        storage.save_moves(transaction, after, since=table.move_number)
    return after


def let_bot_move(store: Store, table: Table) -> Table:
    return ask(store, table, table.game.check_turn(), table.bot_question())


def let_bots_play(store: Store, game_id: int) -> Table:
    """Play every move up to a person's turn or the end, and save them together."""
    table = load_game(store, game_id)
    since = table.move_number
    while table.bot_to_play:  # may be long, so no lock is held
        table.game.ask(*table.bot_question())
    with store.writing() as transaction:
        storage.save_moves(transaction, table, since)
    return table


def give_seat(store: Store, game_id: int, seat: int, *, to_bot: bool) -> Table:
    """Have a bot play a person's seat, or the person again."""
    with store.writing() as transaction:
        table = storage.read_game(transaction, game_id)
        table.game.check_turn()
        if seat not in table.game.seats or not table.players[seat].is_person:
            raise FamillesError(_("That player is not at this table."))
        storage.save_level(transaction, game_id, seat, DEFAULT_LEVEL if to_bot else None)
        return replace(table, players=storage.summary(transaction, game_id).players)


def hint(table: Table, seat: int) -> Hint:
    return hint_for(table.game.view(table.game.check_turn(seat)))


def rematch(store: Store, game_id: int) -> Table:
    """Deal the same deck to the same players; the next one starts. A repeat gives the same game."""
    with store.writing() as transaction:
        table = _finished(transaction, game_id)
        while (next_id := storage.rematch_id(transaction, table.id)) is not None:
            table = storage.read_game(transaction, next_id)
            if not table.ended:
                return table
        players = [replace(p, level=None) if p.is_person else p for p in table.players]
        seed = Random(f"{table.seed}/rematch").getrandbits(_SEED_BITS)
        first = (table.game.deal.first + 1) % len(players)
        deal = _deal(table.deck, len(players), seed, first)
        return storage.add_game(transaction, table.deck, players, deal, seed, rematch_of=table.id)


def _deal(deck: Deck, players: int, seed: int, first: int | None = None) -> Deal:
    families = [family.cards for family in deck.families]
    return shuffle_and_deal(families, players, Random(f"{seed}/deal"), deck.hand, first)


def _latest(store: Store, *, finished: bool) -> int:
    for game in list_games(store):
        if game.scores if finished else game.can_go_on:
            return game.id
    message = _("No game has been finished yet.") if finished else _("There is no unfinished game.")
    raise FamillesError(message, PLAY)


def _finished(transaction: Transaction, game_id: int) -> Table:
    table = storage.read_game(transaction, game_id)
    if not table.game.over:
        message = _("Game {id} is not over, and its hands are still secret.")
        raise FamillesError(message.format(id=game_id), RESUME.about(game_id))
    return table

"""Saving games move by move, and replaying them."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, replace
from datetime import UTC, datetime

from sqlmodel import Field, SQLModel, col, select

from collection.core.errors import FamillesError
from collection.deck.building import Deck
from collection.deck.file import deck_from_json, deck_to_json
from collection.game.errors import DamagedGame, NoSuchGame
from collection.game.rules import Deal, Game
from collection.game.table import Player, Summary, Table
from collection.store.transaction import Transaction

_SQLITE_IDS = range(1, 2**63)


class GameRow(SQLModel, table=True):
    """With its moves, all that a game is: replaying it takes no random generator and no bot."""

    __tablename__ = "game"
    id: int = Field(default=None, primary_key=True)
    started: str  # ISO 8601, in UTC
    players: str  # JSON: see `Player`
    deck: str  # JSON: as in a deck file
    deal: str  # JSON: hands, pile, first
    seed: str  # for the bots' moves still to come; text, as it may be any integer
    scores: str | None = None  # JSON, once the game is over
    rematch_of: int | None = Field(default=None, foreign_key="game.id", unique=True)


class MoveRow(SQLModel, table=True):
    __tablename__ = "move"
    game_id: int = Field(primary_key=True, foreign_key="game.id")
    number: int = Field(primary_key=True)
    target: int
    card: int


class AbandonedRow(SQLModel, table=True):
    """A game that is no longer offered. It stays, so that its number is never another game's."""

    __tablename__ = "abandoned_game"
    game_id: int = Field(primary_key=True, foreign_key="game.id")


def add_game(
    transaction: Transaction,
    deck: Deck,
    players: Sequence[Player],
    deal: Deal,
    seed: int,
    rematch_of: int | None = None,
) -> Table:
    row = GameRow(
        started=datetime.now(UTC).isoformat(timespec="seconds"),
        players=_players_json(players),
        deck=json.dumps(deck_to_json(replace(deck, left_out=(), brings={}))),
        deal=json.dumps({"hands": deal.hands, "pile": deal.pile, "first": deal.first}),
        seed=str(seed),
        rematch_of=rematch_of,
    )
    transaction.session.add(row)
    transaction.session.flush()
    table = read_game(transaction, row.id)
    save_moves(transaction, table, since=0)  # a tiny deck may be all laid down as it is dealt
    return table


def read_game(transaction: Transaction, game_id: int) -> Table:
    row = _row(transaction, game_id)
    moves = select(MoveRow.target, MoveRow.card).where(MoveRow.game_id == game_id)
    questions = transaction.session.exec(moves.order_by(col(MoveRow.number))).all()
    catalog = transaction.catalog()
    with _trusting(row):
        deck, facts = deck_from_json(json.loads(row.deck)).as_known_to(catalog), _summary(row)
        game = Game(_deal(row, deck, len(facts.players)))
        for target, card in questions:
            game.ask(target, card)
        seed, started = int(row.seed), facts.started
    return Table(game_id, facts.players, deck, seed, started, game, catalog.names, row.rematch_of)


def save_moves(transaction: Transaction, table: Table, since: int) -> None:
    """Those of the table's moves whose number is `since` or more."""
    transaction.session.add_all(
        MoveRow(game_id=table.id, number=number, target=target, card=card)
        for number, (target, card) in enumerate(table.game.moves[since:], since)
    )
    if table.game.over:
        _row(transaction, table.id).scores = json.dumps(table.game.scores)


def save_players(transaction: Transaction, table: Table) -> None:
    _row(transaction, table.id).players = _players_json(table.players)


def summaries(transaction: Transaction) -> list[Summary]:
    """Every game, newest first."""
    abandoned = set(transaction.session.exec(select(AbandonedRow.game_id)))
    rows = transaction.session.exec(select(GameRow).order_by(col(GameRow.id).desc()))
    return [_summary(row, abandoned=row.id in abandoned) for row in rows]


def summary(transaction: Transaction, game_id: int) -> Summary:
    row = _row(transaction, game_id)
    return _summary(row, abandoned=transaction.session.get(AbandonedRow, game_id) is not None)


def abandon(transaction: Transaction, game_id: int) -> None:
    transaction.session.merge(AbandonedRow(game_id=game_id))


def latest_id(transaction: Transaction, *, finished: bool) -> int | None:
    scores = col(GameRow.scores)
    can_go_on = scores.is_(None) & col(GameRow.id).not_in(select(AbandonedRow.game_id))
    ids = select(GameRow.id).where(scores.is_not(None) if finished else can_go_on)
    return transaction.session.exec(ids.order_by(col(GameRow.id).desc()).limit(1)).first()


def rematch_id(transaction: Transaction, game_id: int) -> int | None:
    return transaction.session.exec(select(GameRow.id).where(GameRow.rematch_of == game_id)).first()


def _row(transaction: Transaction, game_id: int) -> GameRow:
    row = transaction.session.get(GameRow, game_id) if game_id in _SQLITE_IDS else None
    if row is None:
        raise NoSuchGame(game_id)
    return row


def _players_json(players: Sequence[Player]) -> str:
    return json.dumps([asdict(player) for player in players])


def _summary(row: GameRow, *, abandoned: bool = False) -> Summary:
    with _trusting(row):
        players = tuple(Player(**player) for player in json.loads(row.players))
        scores = None if row.scores is None else tuple(json.loads(row.scores))
        started = datetime.fromisoformat(row.started)
        return Summary(row.id, started, players, scores, abandoned and scores is None)


def _deal(row: GameRow, deck: Deck, players: int) -> Deal:
    stored = json.loads(row.deal)
    families = tuple(family.cards for family in deck.families)
    hands = tuple(map(tuple, stored["hands"]))
    deal = Deal(families, hands, tuple(stored["pile"]), stored["first"])
    if not deal.is_sound or len(hands) != players:
        raise DamagedGame(row.id)
    return deal


@contextmanager
def _trusting(row: GameRow) -> Iterator[None]:
    try:
        yield
    except (FamillesError, ValueError, LookupError, TypeError) as error:
        raise DamagedGame(row.id) from error

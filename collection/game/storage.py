"""Saving games move by move, and replaying them."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime

from sqlmodel import Field, SQLModel, col, delete, func, select

from collection.core.changes import DEFAULT_OWNER_NAME, Owner
from collection.core.errors import FamillesError
from collection.core.language import _
from collection.core.text import fold
from collection.deck.building import Deck
from collection.deck.file import deck_from_json, deck_to_json
from collection.game.messages import LIST_GAMES, PLAY
from collection.game.rules import Deal, Game, StaleMove
from collection.game.table import Player, Summary, Table
from collection.store.transaction import Transaction

_SQLITE_IDS = range(1, 2**63)


class GameRow(SQLModel, table=True):
    """A game as it was dealt. With its moves, it replays without a random generator or a bot."""

    __tablename__ = "game"
    id: int = Field(default=None, primary_key=True)
    started: str  # ISO 8601, in UTC
    players: str  # JSON: the name, level, is_person and album of each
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
    """Marks a game as abandoned. The game stays, so that its number is never another's."""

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
    """Save a new game. A person who has an album's name is tied to that album."""
    albums = {fold(owner.name): owner.id for owner in transaction.owners()}
    seated = [
        {
            "name": player.given_name,
            "level": player.level,
            "is_person": player.is_person,
            "album": player.album or (albums.get(fold(player.name)) if player.is_person else None),
        }
        for player in players
    ]
    game = Game(deal)  # a tiny deck may be all laid down as it is dealt
    row = GameRow(
        started=datetime.now(UTC).isoformat(timespec="seconds"),
        players=json.dumps(seated),
        deck=json.dumps(deck_to_json(replace(deck, left_out=(), brings={}))),
        deal=json.dumps({"hands": deal.hands, "pile": deal.pile, "first": deal.first}),
        seed=str(seed),
        scores=json.dumps(game.scores) if game.over else None,
        rematch_of=rematch_of,
    )
    transaction.session.add(row)
    transaction.session.flush()
    return read_game(transaction, row.id)


def read_game(transaction: Transaction, game_id: int) -> Table:
    """Return the game with all its moves replayed."""
    row, facts = _row(transaction, game_id), summary(transaction, game_id)
    moves = select(MoveRow.target, MoveRow.card).where(MoveRow.game_id == game_id)
    questions = transaction.session.exec(moves.order_by(col(MoveRow.number))).all()
    catalog = transaction.catalog()
    with _reporting_damage(row):
        deck = deck_from_json(json.loads(row.deck)).as_known_to(catalog)
        game, seed = Game(_deal(row, deck, len(facts.players))), int(row.seed)
        for target, card in questions:
            game.ask(target, card)
    return Table(
        id=game_id,
        players=facts.players,
        deck=deck,
        seed=seed,
        started=facts.started,
        game=game,
        names=catalog.names,
        rematch_of=row.rematch_of,
        abandoned=facts.abandoned,
    )


def save_moves(transaction: Transaction, table: Table, since: int) -> None:
    """Save the table's moves from number `since` on, unless the saved game has changed meanwhile.

    The saved game is checked with one query, and not replayed: that keeps a move cheap.
    """
    moves = select(func.count()).where(MoveRow.game_id == table.id).scalar_subquery()
    abandoned = select(AbandonedRow).where(AbandonedRow.game_id == table.id).exists()
    same_game = (GameRow.id == table.id, GameRow.seed == str(table.seed))
    saved = transaction.session.exec(
        select(GameRow.players, abandoned).where(*same_game, moves == since)
    ).first()
    levels = [player.level for player in table.players]
    if saved is None or [player["level"] for player in json.loads(saved[0])] != levels:
        raise StaleMove
    if saved[1]:
        raise FamillesError(_("This game was abandoned. It counts for nobody."), PLAY)
    transaction.session.add_all(
        MoveRow(game_id=table.id, number=number, target=target, card=card)
        for number, (target, card) in enumerate(table.game.moves[since:], since)
    )
    if table.game.over:
        _row(transaction, table.id).scores = json.dumps(table.game.scores)


def save_level(transaction: Transaction, game_id: int, seat: int, level: str | None) -> None:
    row = _row(transaction, game_id)
    players = json.loads(row.players)
    players[seat]["level"] = level
    row.players = json.dumps(players)


def set_abandoned(transaction: Transaction, game_id: int, *, abandoned: bool) -> None:
    transaction.session.exec(delete(AbandonedRow).where(col(AbandonedRow.game_id) == game_id))
    if abandoned:
        transaction.session.add(AbandonedRow(game_id=game_id))


def summaries(transaction: Transaction) -> list[Summary]:
    """Return every game, newest first."""
    abandoned = set(transaction.session.exec(select(AbandonedRow.game_id)))
    rows = transaction.session.exec(select(GameRow).order_by(col(GameRow.id).desc()))
    albums = _albums(transaction)
    return [_summary(row, albums, abandoned=row.id in abandoned) for row in rows]


def summary(transaction: Transaction, game_id: int) -> Summary:
    row = _row(transaction, game_id)
    abandoned = transaction.session.get(AbandonedRow, game_id) is not None
    return _summary(row, _albums(transaction), abandoned=abandoned)


def rematch_id(transaction: Transaction, game_id: int) -> int | None:
    return transaction.session.exec(select(GameRow.id).where(GameRow.rematch_of == game_id)).first()


def _row(transaction: Transaction, game_id: int) -> GameRow:
    row = transaction.session.get(GameRow, game_id) if game_id in _SQLITE_IDS else None
    if row is None:
        raise FamillesError(_("There is no game {id}.").format(id=game_id), LIST_GAMES)
    return row


def _albums(transaction: Transaction) -> dict[int | str, Owner]:
    """Return the albums by id and by folded name. A merged album's id leads to its new one."""
    by_id = transaction.owners_by_id()
    return by_id | {fold(owner.name): owner for owner in by_id.values()}


def _summary(row: GameRow, albums: dict[int | str, Owner], *, abandoned: bool) -> Summary:
    with _reporting_damage(row):
        saved = [
            Player(player["name"], player["level"], player["is_person"], player["album"])
            for player in json.loads(row.players)
        ]
        scores = None if row.scores is None else tuple(json.loads(row.scores))
        players = tuple(_as_named_today(player, saved, albums) for player in saved)
        started = datetime.fromisoformat(row.started)
    return Summary(row.id, started, players, scores, abandoned and scores is None)


def _as_named_today(player: Player, saved: list[Player], albums: dict[int | str, Owner]) -> Player:
    """Return the player with their album's present name, which may have changed since the game."""
    owner = albums.get(player.album or fold(player.given_name)) if player.is_person else None
    others = [other for other in saved if other is not player]
    if owner is None or any(albums.get(other.album or 0) == owner for other in others):
        return player
    if owner.name != DEFAULT_OWNER_NAME:
        return replace(player, given_name=owner.name, album=owner.id)
    return replace(player, album=owner.id)


def _deal(row: GameRow, deck: Deck, players: int) -> Deal:
    stored = json.loads(row.deal)
    families = tuple(family.cards for family in deck.families)
    hands = tuple(map(tuple, stored["hands"]))
    deal = Deal(families, hands, tuple(stored["pile"]), stored["first"])
    if not deal.is_valid or len(hands) != players:
        raise ValueError("the deal does not match the deck and the players")
    return deal


@contextmanager
def _reporting_damage(row: GameRow) -> Iterator[None]:
    try:
        yield
    except (FamillesError, ValueError, LookupError, TypeError) as error:
        message = _("Saved game {id} is damaged and cannot be replayed.")
        raise FamillesError(message.format(id=row.id), PLAY) from error

"""Saving games move by move, and replaying them."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, replace
from datetime import UTC, datetime

from sqlmodel import col, select

from collection.cards.deck.building import Deck
from collection.cards.deck.format import deck_from_json, deck_to_json
from collection.cards.errors import FamillesError
from collection.game.deal import Deal
from collection.game.errors import DamagedGame, NoSuchGame
from collection.game.players import Player
from collection.game.results import Summary
from collection.game.rules import Game
from collection.game.table import Table
from collection.store.reader import Reader
from collection.store.tables.games import AbandonedRow, GameRow, MoveRow

_SQLITE_IDS = range(1, 2**63)


def add_game(
    reader: Reader,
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
    reader.session.add(row)
    reader.session.flush()
    table = read_game(reader, row.id)
    save_moves(reader, table, since=0)  # a tiny deck may be all laid down as it is dealt
    return table


def read_game(reader: Reader, game_id: int) -> Table:
    row = _row(reader, game_id)
    moves = select(MoveRow.target, MoveRow.card).where(MoveRow.game_id == game_id)
    questions = reader.session.exec(moves.order_by(col(MoveRow.number))).all()
    catalog = reader.catalog()
    with _trusting(row):
        deck, facts = deck_from_json(json.loads(row.deck)).as_known_to(catalog), _summary(row)
        game = Game(_deal(row, deck, len(facts.players)))
        for target, card in questions:
            game.ask(target, card)
        seed, started = int(row.seed), facts.started
    return Table(game_id, facts.players, deck, seed, started, game, catalog.names, row.rematch_of)


def save_moves(reader: Reader, table: Table, since: int) -> None:
    """Those of the table's moves whose number is `since` or more."""
    reader.session.add_all(
        MoveRow(game_id=table.id, number=number, target=target, card=card)
        for number, (target, card) in enumerate(table.game.moves[since:], since)
    )
    if table.game.over:
        _row(reader, table.id).scores = json.dumps(table.game.scores)


def save_players(reader: Reader, table: Table) -> None:
    _row(reader, table.id).players = _players_json(table.players)


def summaries(reader: Reader) -> list[Summary]:
    """Every game, newest first."""
    abandoned = set(reader.session.exec(select(AbandonedRow.game_id)))
    rows = reader.session.exec(select(GameRow).order_by(col(GameRow.id).desc()))
    return [_summary(row, abandoned=row.id in abandoned) for row in rows]


def summary(reader: Reader, game_id: int) -> Summary:
    row = _row(reader, game_id)
    return _summary(row, abandoned=reader.session.get(AbandonedRow, game_id) is not None)


def abandon(reader: Reader, game_id: int) -> None:
    reader.session.merge(AbandonedRow(game_id=game_id))


def latest_id(reader: Reader, *, finished: bool) -> int | None:
    scores = col(GameRow.scores)
    can_go_on = scores.is_(None) & col(GameRow.id).not_in(select(AbandonedRow.game_id))
    ids = select(GameRow.id).where(scores.is_not(None) if finished else can_go_on)
    return reader.session.exec(ids.order_by(col(GameRow.id).desc()).limit(1)).first()


def rematch_id(reader: Reader, game_id: int) -> int | None:
    return reader.session.exec(select(GameRow.id).where(GameRow.rematch_of == game_id)).first()


def _row(reader: Reader, game_id: int) -> GameRow:
    row = reader.session.get(GameRow, game_id) if game_id in _SQLITE_IDS else None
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

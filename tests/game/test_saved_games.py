import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from collection.core.catalog import shipped_catalog
from collection.core.changes import Kind
from collection.core.errors import FamillesError
from collection.deck.building import Deck
from collection.game import games, rules
from collection.game.table import Record, Wins, count_wins, running_score, seat_players
from collection.store.database import Store
from tests.web.play.deals import deal


@pytest.fixture
def start(store):
    deck = Deck(shipped_catalog().families[:7], hand=6)
    return lambda *labels, seed=1: games.start_game(store, deck, seat_players(labels), seed)


def take_hint(store, table):
    seat = table.game.asker
    return games.ask(store, table, seat, games.hint(table, seat).question)


def finish(store, table):
    while not (table := games.let_bots_play(store, table.id)).game.over:
        take_hint(store, table)
    return table


def test_a_loaded_game_is_the_one_that_was_saved(store, start):
    table = take_hint(store, take_hint(store, start("Léa", "Tom")))
    loaded = games.load_game(store, table.id)
    assert (loaded.players, loaded.deck, loaded.move_number) == (table.players, table.deck, 2)
    assert loaded.game.events == table.game.events


def test_bots_play_the_same_game_move_by_move_or_at_once(store, start):
    slow, quick = (start("bot:expert", "bot:memory", "bot:child") for _ in range(2))
    while not slow.game.over:
        slow = games.let_bot_move(store, slow)
    assert slow.game.events == games.let_bots_play(store, quick.id).game.events


def test_a_move_sent_eight_times_at_once_is_played_once(store, start):
    table = start("Léa", "Tom")
    with ThreadPoolExecutor(8) as pool:
        taps = [pool.submit(take_hint, store, table) for _ in range(8)]
    assert sum(isinstance(tap.exception(), rules.StaleMove) for tap in taps) == 7
    assert games.load_game(store, table.id).move_number == 1


def test_only_the_asker_may_move_or_get_a_hint(store, start):
    table = start("Léa", "Tom")
    other = 1 - table.game.asker
    with pytest.raises(FamillesError, match="not your turn"):
        games.ask(store, table, other, table.game.view(other).questions[0])
    with pytest.raises(FamillesError, match="not your turn"):
        games.hint(table, other)
    with pytest.raises(rules.StaleMove):
        games.let_bot_move(store, table)


def test_a_seat_goes_to_a_bot_and_comes_back(store, start):
    table = start("Léa", "Tom")
    seat = table.game.asker
    replaced = games.give_seat(store, table.id, seat, to_bot=True)
    with pytest.raises(rules.StaleMove):
        take_hint(store, table)
    assert games.let_bot_move(store, replaced).move_number == 1
    assert games.give_seat(store, table.id, seat, to_bot=False).players == table.players


def test_a_bots_own_seat_cannot_be_taken(store, start):
    with pytest.raises(FamillesError, match="not at this table"):
        games.give_seat(store, start("Léa", "bot").id, 1, to_bot=False)


def test_a_rematch_passes_the_first_turn_on_and_is_made_once(store, start):
    table = start("Léa", "bot", "bot")
    with pytest.raises(FamillesError, match="not over"):
        games.rematch(store, table.id)
    games.give_seat(store, table.id, 0, to_bot=True)
    finish(store, table)
    again = games.rematch(store, table.id)
    assert again.game.deal.first == (table.game.deal.first + 1) % 3
    assert again.game.deal.hands != table.game.deal.hands
    assert (again.players, again.deck) == (table.players, table.deck)
    assert games.rematch(store, table.id).id == again.id


def test_wins_are_kept_for_each_person_whatever_the_spelling(store, start):
    first, second = finish(store, start("Léa", "bot:random")), finish(store, start("LEA", "bot"))
    start("Léa", "Tom")
    finish(store, games.give_seat(store, start("Léa", "bot").id, 0, to_bot=True))
    won = sum(0 in table.game.winners for table in (first, second))
    assert count_wins(games.list_games(store)) == [Wins("LEA", won, games=2)]


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE move SET card = 99",
        "UPDATE game SET deal = '{}'",
        "UPDATE game SET deal = json_set(deal, '$.pile', json('[1, 1]'))",
        "UPDATE game SET players = '[1, 2]'",
    ],
)
def test_a_damaged_game_is_refused(store, start, damage):
    table = take_hint(store, start("Léa", "Tom"))
    with closing(sqlite3.connect(store.path)) as database, database:
        database.execute(damage)
    with pytest.raises(FamillesError, match="damaged"):
        games.load_game(store, table.id)


def won_by(store, winner, *others):
    """Save a finished game, and return its players."""
    deal(store, {winner: range(1, 13), **dict.fromkeys(others, ())})
    return games.list_games(store)[0].players


def test_a_renamed_or_merged_child_keeps_their_wins(store, familles):
    for name in ("Léa", "Lili"):
        familles("collection", "add", 1, "--owner", name)
        won_by(store, name, "bot:random")
    with store.changing(Kind.RENAME) as editor:
        editor.rename(editor.owner("Léa"), "Léna")
    assert games.record_of(store, "Léna") == Record(games=1, wins=1, beaten={"random"})
    with store.changing(Kind.MERGE) as editor:
        editor.merge(editor.owner("Lili"), editor.owner("Léna"))
    assert count_wins(games.list_games(store)) == [Wins("Léna", 2, games=2)]


def test_the_robots_are_beaten_in_turn_and_only_by_winning(store, familles):
    familles("collection", "add", 1, "--owner", "Léa")
    won_by(store, "bot:random", "Léa")
    won_by(store, "Léa", "bot:memory")
    deal(store, {"Léa": range(1, 7), "bot:random": range(7, 13)})  # a tie
    record = games.record_of(store, "Léa")
    assert (record, record.next_level) == (Record(3, 2, {"memory"}), "random")
    won_by(store, "Léa", "bot:random", "bot:child")
    assert games.record_of(store, "Léa").next_level == "expert"


def test_the_running_score_is_between_these_players_in_any_order(store):
    won_by(store, "Tom", "Léa")
    won_by(store, "Léa", "Tom", "bot")
    won_by(store, "Tom", "Léa")
    players = won_by(store, "Léa", "Tom")
    assert running_score(games.list_games(store), players) == [1, 2]


def test_the_child_with_no_name_is_you_unless_other_people_play(store):
    child = games.own_player(store, None)
    assert [player.name for player in seat_players([child, "bot"])] == ["You", "Vega"]
    assert [player.name for player in seat_players([child, "Tom"])] == ["Player 1", "Tom"]


@pytest.mark.parametrize(("players", "hand"), [(4, None), (2, None), (2, 6), (3, 4)])
def test_a_rematch_deals_as_many_cards_as_its_game(store, players, hand):
    deck = Deck(shipped_catalog().families[:5]).dealt_to(players, hand)
    table = finish(store, games.start_game(store, deck, seat_players(["bot"] * players), seed=1))
    assert len(games.rematch(store, table.id).game.deal.hands[0]) == deck.hand


@pytest.mark.parametrize("version", [1, 2])
def test_games_of_older_formats_replay_resume_and_keep_their_wins(tmp_path, version):
    store = Store(tmp_path)
    script = Path(__file__).parents[1] / f"data/format-{version}.sql"
    with closing(sqlite3.connect(store.path)) as database:
        database.executescript(script.read_text(encoding="utf-8"))
        (scores,) = database.execute("SELECT scores FROM game WHERE id = 1").fetchone()
    assert games.finished_game(store, 1).game.scores == json.loads(scores)

    table = finish(store, games.unfinished_game(store, 2))
    assert len(games.rematch(store, 2).game.deal.hands[0]) == len(table.game.deal.hands[0])
    with store.changing(Kind.RENAME) as editor:
        editor.rename(editor.owner("Léa"), "Léna")
    assert games.record_of(store, "Léna").games == 1


def test_an_older_formats_player_is_the_child_of_the_first_album(tmp_path):
    store = Store(tmp_path)
    with closing(sqlite3.connect(store.path)) as database, database:
        script = Path(__file__).parents[1] / "data/format-1.sql"
        database.executescript(script.read_text(encoding="utf-8"))
        database.execute("UPDATE owner SET name = 'me' WHERE id = 1")
        database.execute("UPDATE game SET players = json_set(players, '$[0].name', 'Joueur')")
    assert games.load_game(store, 2).players[0] == games.own_player(store, None)

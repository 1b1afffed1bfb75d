import re

import pytest

from collection.game import games
from collection.game.rules import Question
from collection.game.table import Table
from tests.web.play.deals import deal

BOTS = ("--player", "bot:expert", "--player", "bot:child")
TWO = ("--player", "Léa", "--player", "Tom")


def next_move(store):
    table = games.unfinished_game(store)
    target, card = games.hint(table, table.game.asker).question
    return f"{table.players[target].name} {card}\n"


def test_play_json_can_be_replayed_from_its_deal_and_is_what_games_show_gives(familles):
    game = familles("play", "--full", *BOTS, "--seed", 4, "--json").json
    hands, pile, scores = [list(hand) for hand in game["hands"]], list(game["pile"]), [0, 0]
    for event in game["events"]:
        player = event["player"]
        if event["event"] == "give":
            hands[player].remove(event["card"])
            hands[event["target"]].append(event["card"])
        elif event["event"] == "draw":
            assert event["card"] == pile.pop(0)
            hands[player].append(event["card"])
        elif event["event"] == "family":
            scores[player] += 1
            for card in event["cards"]:
                hands[player].remove(card)
    assert (hands, pile, scores, sum(scores)) == ([[], []], [], game["scores"], 24)
    assert game["players"] == ["bot:expert", "bot:child"]
    assert familles("games", "show", game["id"], "--json").json == game


def test_a_seed_repeats_a_game_in_another_process(familles, process):
    def events(run, seed):
        return run("play", "--full", *BOTS, "--seed", seed, "--json").json["events"]

    assert events(familles, 10**30) == events(process, 10**30) != events(familles, -(10**30))


def test_the_end_of_input_leaves_a_game_that_resumes_with_its_own_deck(familles, store):
    familles("collection", "add", "1-18")
    stopped = familles("play", "--seed", 2)
    assert (stopped.status, stopped.out.splitlines()[-1]) == (
        0,
        "The game is saved. To go on: familles play --resume",
    )
    familles("collection", "remove", "1-18")
    while not games.load_game(store, 1).game.over:
        last = familles("play", "--resume", stdin=next_move(store))
    assert re.search("You win|wins|A tie", last.out)
    assert sum(familles("games", "show", "--json").json["scores"]) == 6
    assert re.search(r"^You  \d wins? in 1 game", familles("games").out)
    assert "no unfinished game" in familles("play", "--resume").err


def test_an_older_game_is_resumed_by_its_number(familles):
    familles("play", "--full", *TWO)
    familles("play", "--full")
    assert familles("play", "--resume").out.startswith("Game 2")
    assert familles("play", "--resume", "--game", 1).out.endswith("--resume --game 1\n")


def test_an_illegal_move_is_explained_and_costs_nothing(familles, store):
    familles("play", "--full", *TWO, "--seed", 1)
    table = games.load_game(store, 1)
    view = table.game.view(table.game.asker)
    foreign = next(card for card in range(1, 73) if card not in (*view.hand, *view.wanted))
    me = table.players[view.seat].name
    lines = f"{view.hand[0]}\n{foreign}\n99\n{me} {view.wanted[0]}\nZoé 3\n\x1b[2Jzut\n1 2\n"
    out = familles("play", "--resume", stdin=lines).out
    for words in ("already have", "its family", "not in this game", "That is you", "Nobody here"):
        assert words in out
    assert "\x1b" not in out
    assert games.load_game(store, 1).move_number == 0


def test_with_three_players_a_bare_number_asks_who(familles, store):
    names = ["Quentin", "Quitterie", "Léa"]
    familles(
        "play", "--full", *(word for name in names for word in ("--player", name)), "--seed", 3
    )
    game = games.load_game(store, 1).game
    target, card = game.view(game.asker).questions[0]
    out = familles("play", "--resume", stdin=f"{card}\n{names[target][:3]}\n").out
    assert f"Who do you ask for card {card}?" in out
    assert games.load_game(store, 1).game.moves == [(target, card)]


def test_a_lone_player_never_sees_what_the_bot_draws(familles, store):
    out = familles("play", "--full", "--seed", 1).out
    for _ in range(8):
        out += familles("play", "--resume", stdin=next_move(store)).out
    assert "Vega draws a card." in out
    assert not re.search(r"(?<!Lucky draw! )Vega .*draws card", out)


def test_a_game_speaks_french_and_gives_hints(familles):
    out = familles("play", "--full", "--lang", "fr", stdin="indice\naide\nrègles\nquitter\n").out
    assert re.search(r"Demande le \d+ à Vega\.", out)
    assert "As-tu la carte violette numéro 12" in out
    assert "La partie est enregistrée" in out


def test_a_name_stays_text_on_an_old_console(process):
    name = '[red]Léa; "R2" {card} 🙂'
    played = process("play", "--full", "--player", name, "--player", "bot", encoding="cp850")
    assert played.status == 0
    assert '[red]Léa; "R2" {card} ?, which card' in played.out


def test_six_each_with_no_pile_is_dealt_with_a_note(familles):
    familles("collection", "add", "1-12")
    played = familles("play", *BOTS, "--json", "--hand", 6)
    assert played.json["pile"] == []
    assert "who starts is favoured" in played.err


def test_a_deck_with_duplicates_is_played(familles):
    familles("collection", "add", "1-9", "1-9")
    familles("deck", "build", "--duplicates")
    assert sum(familles("play", *BOTS, "--json").json["scores"]) == 6


def test_a_deck_too_large_to_play_is_refused(familles):
    familles("collection", "add", "1x1001", "2x1001", "3x1001", "--yes")
    familles("deck", "build", "--duplicates")
    refused = familles("play", *BOTS, "--json")
    assert (refused.status, "1,000 at most" in refused.err) == (1, True)


def test_rematch_passes_the_first_turn_on(familles):
    first = familles("play", "--full", *BOTS, "--json").json["first"]
    assert familles("play", "--rematch", "--json").json["first"] == 1 - first


def test_games_show_retells_a_finished_game_only(familles):
    game = familles("play", "--full", *BOTS, "--json").json
    told = familles("games", "show", 1).out
    assert told.count(" asks ") == sum(event["event"] == "ask" for event in game["events"])
    assert told.count("Family!") == 24
    familles("play", "--full")
    refused = familles("games", "show", 2, "--json")
    assert (refused.status, refused.out) == (1, "")
    assert [game["finished"] for game in familles("games", "list", "--json").json["games"]] == [
        False,
        True,
    ]


@pytest.mark.parametrize(
    ("line", "status", "words"),
    [
        ("play --full --player bot", 2, "2 to 12"),
        ("play --full" + " --player bot" * 13, 2, "2 to 12"),
        ("play --full --player bot --player bot:genius", 2, "random, child, memory and expert"),
        ("play --full --player Léa --player lea", 1, "Two players"),
        (f"play --full --player bot --player {'a' * 61}", 1, "60"),
        ("play --full --json", 2, "bots only"),
        ("play --resume --full", 2, "keeps its players"),
        ("play --game 1", 1, "no game 1"),
        ("play --rematch", 1, "No game has been finished"),
        ("play", 1, "familles play --full"),
        (f"games show {10**30}", 1, "no game"),
        ("games simulate --full --player Léa --player bot", 2, "bots only"),
        ("games simulate --player bot --player bot", 1, "--full"),
    ],
)
def test_a_request_that_cannot_be_met_names_the_cause(familles, home, line, status, words):
    refused = familles(*line.split())
    assert (refused.status, refused.out) == (status, "")
    assert words in refused.err
    assert not home.exists()


def test_simulate_gives_the_same_shares_on_one_core_or_several(familles, process, monkeypatch):
    line = ("games", "simulate", *BOTS, "--games", 330, "--full", "--families", 5, "--seed", 1)
    shared = process(*line, "--json").json
    monkeypatch.setattr("os.cpu_count", lambda: 1)
    assert familles(*line, "--json").json == shared
    assert [player["name"] for player in shared["players"]] == ["bot:expert", "bot:child"]
    assert sum(player["win_share"] for player in shared["players"]) == pytest.approx(1)
    assert (shared["games"], shared["questions"] > 330) == (330, True)


def test_simulate_plays_the_deck_last_built(familles):
    familles("collection", "add", "1-18")
    assert "5 games with 6 families" in familles("games", "simulate", *BOTS, "--games", 5).out


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_rules_fit_one_screen(familles, language):
    lines = familles("rules", "--lang", language).out.splitlines()
    assert 15 < len(lines) < 24
    assert max(map(len, lines)) < 80


def test_the_player_has_the_name_of_their_album_or_is_you(familles):
    familles("collection", "add", "1-18")
    alone = familles("play", "--seed", 1).out
    assert ("You and Vega" in alone, "Player" in alone, "You, " in alone) == (True, False, False)
    three = familles("deck", "build", "--players", 3).out.rpartition(": familles ")[2]
    assert "You, Vega" in familles(*three.split()).out
    familles("collection", "add", "1-18", "--owner", "Léa")
    familles("deck", "build", "--owner", "Léa")
    assert "Léa, which card" in familles("play", "--seed", 1).out


def test_the_hand_is_drawn_as_cards_only_when_it_has_changed(familles, store):
    hands = {"Léa": (1, 2, 4, 5), "bot": (3, 7, 8), "bot:random": (6, 9)}
    deal(store, hands, families=3)
    out = familles("play", "--resume", stdin="zut\nhint\n").out
    assert re.search(r"│ 1  ││ 2  │ +3\? .*│ 4  ││ 5  │ +6\?", out)
    assert (out.count("│ 1  │"), out.count("which card")) == (1, 3)
    assert familles("play", "--resume", stdin="cards\n").out.count("│ 1  │") == 2
    assert familles("play", "--resume", stdin="Vega 3\n").out.count("│ 4  │") == 2


def test_a_miss_that_changes_no_card_does_not_draw_the_hand_again(familles, store, monkeypatch):
    deal(store, {"Léa": (1, 2), "bot": (4, 5), "bot:random": (3, 6, 7, 8, 9)}, families=3)
    misses = {1: Question(0, 6), 2: Question(0, 4)}
    monkeypatch.setattr(Table, "bot_question", lambda table: misses[table.game.asker])
    out = familles("play", "--resume", stdin="Vega 3\n").out
    assert (out.count("│ 1  │"), out.count("which card")) == (1, 2)


def test_names_are_shown_on_the_cards_and_can_be_typed(familles, store):
    familles("catalog", "name", 1, "Grand chef")
    familles("catalog", "name", 2, "{Petit} <chef>")
    deal(store, {"Léa": (1, 4, 7), "Tom": (2, 5, 10)})
    out = familles("play", "--resume", stdin="{petit} <chef>\n").out
    assert ("Grand chef" in out, "{Petit} <c…" in out) == (True, True)
    assert "Tom gives you card 2 ({Petit} <chef>)." in out


def test_a_shared_keyboard_names_the_winner(familles, store):
    deal(store, {"Léa": tuple(range(1, 12)), "Tom": (12,)})
    assert "Léa wins, with 4 families" in familles("play", "--resume", stdin="12\n").out


def test_games_shows_the_wins_then_the_latest_games(familles, store):
    familles("collection", "add", "1-9")
    for _ in range(10):
        familles("play", *BOTS, "--json")
    deal(store, {"Léa": tuple(range(1, 12)), "Tom": (12,)})
    familles("play", "--resume", stdin="12\n")
    lines = familles("games").out.splitlines()
    assert lines[:2] == ["Léa  1 win in 1 game", "Tom  0 wins in 1 game"]
    assert (lines[3].endswith("Léa 4, Tom 0"), lines[-1].endswith("--all")) == (True, True)
    assert familles("games", "--all").out.splitlines()[-1].split()[0] == "1"


def test_the_rules_in_a_game_claim_no_other_deal_than_its_own(familles):
    familles("collection", "add", "1-9")
    out = familles("play", "--seed", 1, stdin="rules\nquit\n").out
    assert ("draw pile" in out, "Deal 6" in out) == (True, False)
    assert "Deal 6" in familles("rules").out

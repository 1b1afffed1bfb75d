"""Games played in a pseudo-terminal, from what is on the screen."""

import re

import pexpect

from collection.game import games

CLEAR = "\x1b[H\x1b[2J\x1b[3J"
PROMPT = r"(?i:w)hich card do you ask for\? "


def follow_the_hint(child):
    child.sendline("hint")
    child.expect(r"Ask (\w+) for card (\d+)\.")
    name, card = child.match.groups()
    child.expect(PROMPT)
    child.sendline(f"{name}, as-tu la carte numéro {card} ?")


def status(child):
    child.expect(pexpect.EOF)
    child.close()
    return child.exitstatus


def test_a_whole_game_from_a_pasted_list_then_a_rematch(terminal, store):
    child = terminal("collection", "add", "-")
    child.expect("Paste the list")
    child.send("n°1, 2 et 3\n4-18\n12x2, 31\n")
    child.sendeof()
    assert status(child) == 0

    child = terminal("play", "--seed", 5, "--pace", 0.01)
    child.expect("other numbers")
    child.sendline()
    while child.expect([PROMPT, r"Play again\? \S+ "]) == 0:
        follow_the_hint(child)
    assert re.search("You win|Vega wins|A tie", child.before)
    child.sendline("y")
    child.expect("Game 2, with 6 families")
    child.expect(PROMPT)
    child.sendintr()
    child.expect("familles play --resume")
    assert status(child) == 130
    assert sum(games.load_game(store, 1).game.scores) == 6

    child = terminal("play", "--resume", "--pace", 0)
    child.expect("Game 2")
    child.expect(PROMPT)
    child.sendline("quit")
    assert status(child) == 0


def test_two_people_never_have_their_secrets_on_the_same_screen(terminal, familles, tmp_path):
    familles("collection", "add", "1-24")
    familles("catalog", "family", 1, 2, 3)
    familles("catalog", "family", 22, 23, 24)
    players = ("--player", "Léa", "--player", "Tom", "--player", "bot")
    child = terminal("play", *players, "--seed", 1, "--pace", 0)
    with (tmp_path / "screen").open("w+", encoding="utf-8", newline="") as child.logfile_read:
        prompts = [r"Play again\?", PROMPT, "hide your cards", "nobody else is looking"]
        while at := child.expect(prompts):
            follow_the_hint(child) if at == 1 else child.sendline()
        child.logfile_read.seek(0)
        screens = child.logfile_read.read().split(CLEAR)
    for screen in screens:
        owners = set(re.findall(r"(\w+), which card", screen))
        assert len(owners) <= 1
        assert bool(owners) != ("nobody else is looking" in screen) or screen is screens[-1]
        assert owners or not re.search("│|You draw", screen)
        assert not re.search(r"^  (Léa|Tom|Vega) .*draws card", screen, re.MULTILINE)
    assert sum("Since your last turn:" in screen for screen in screens) >= 2


def test_enter_pressed_twice_does_not_uncover_the_next_hand(terminal):
    child = terminal("play", "--full", "--player", "Léa", "--player", "Tom", "--seed", 1)
    child.expect("nobody else is looking")
    child.sendline()
    while child.expect([PROMPT, "hide your cards"]) == 0:
        follow_the_hint(child)
    child.send("\n\n")
    child.expect("nobody else is looking")
    child.sendline("quit")
    assert status(child) == 0
    assert "│" not in child.before


def test_leaving_a_shared_game_hides_the_hand(terminal):
    child = terminal("play", "--full", "--player", "Léa", "--player", "Tom")
    child.expect("nobody else is looking")
    child.sendline()
    child.expect(PROMPT)
    child.sendintr()
    assert status(child) == 130
    assert CLEAR in child.before


def test_bots_wait_only_where_someone_is_watching(familles, monkeypatch):
    pauses = []
    monkeypatch.setattr("time.sleep", pauses.append)
    familles("collection", "add", "1-15")
    line = ("play", "--player", "bot", "--player", "bot", "--pace", 2)
    familles(*line)
    assert pauses == []
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    monkeypatch.setenv("COLUMNS", "200")
    monkeypatch.setattr("collection.cli.terminal._wrapped", lambda text, stream: text)
    questions = familles(*line).out.count(" asks ")
    assert pauses == [2] * 2 * questions
    assert questions


def test_simulate_shows_a_progress_bar(terminal):
    bots = ("--player", "bot:random", "--player", "bot:random")
    child = terminal("games", "simulate", *bots, "--families", 6, "--games", 40)
    child.expect("Playing")
    child.expect("40 games with 6 families")
    assert status(child) == 0

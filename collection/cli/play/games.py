"""`games list` and `games show`."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

from typer import Argument

from collection.cli import terminal
from collection.cli.commands import command
from collection.cli.context import command_line, open_store
from collection.cli.parsing.options import JsonOption
from collection.core.language import N_, _, ngettext
from collection.core.text import listed

if TYPE_CHECKING:
    from collection.game.table import Summary, Wins


@command(N_("List the games played, and each person's wins."), "familles games list")
def list_games(as_json: JsonOption = False) -> None:
    from collection.game import games
    from collection.game.table import count_wins, summary_to_json

    played = games.list_games(open_store())
    people = count_wins(played)
    if as_json:
        terminal.emit_json(
            {"games": list(map(summary_to_json, played)), "wins": list(map(asdict, people))}
        )
    elif not played:
        start = command_line("play")
        terminal.say(_("No game has been played yet. To start: {command}").format(command=start))
    else:
        # Oldest first, so that the latest games and the wins stay on screen.
        terminal.say(map(_game_line, reversed(played)))
        terminal.say(["", *map(_wins_line, people)] if people else [])


def _game_line(game: "Summary") -> str:
    from collection.game.messages import player_in_words

    when = game.started.astimezone().strftime(_("%Y-%m-%d %H:%M"))
    names = [player_in_words(player) for player in game.players]
    if game.scores is None:
        result = _("{players}: abandoned") if game.abandoned else _("{players}: not finished")
        result = result.format(players=", ".join(names))
    else:
        scores = (f"{name} {score}" for name, score in zip(names, game.scores, strict=False))
        winners = listed(game.players[seat].name for seat in game.winners)
        result = ngettext("{scores}: {names} won", "{scores}: {names} tied", len(game.winners))
        result = result.format(scores=", ".join(scores), names=winners)
    return f"{game.id:>3}  {when}  {result}"


def _wins_line(person: "Wins") -> str:
    return _("{name}: {wins} in {games}").format(
        name=person.name,
        wins=ngettext("{count} win", "{count} wins", person.wins).format(count=person.wins),
        games=ngettext("{count} game", "{count} games", person.games).format(count=person.games),
    )


@command(N_("Retell a finished game, with every card shown."), "familles games show 3")
def show(
    game_id: Annotated[
        int | None,
        Argument(metavar="ID", help=N_("Its number in games list; the latest if left out.")),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    from collection.cli.play.screen import retell
    from collection.game.games import finished_game
    from collection.game.table import game_to_json

    table = finished_game(open_store(), game_id)
    if as_json:
        terminal.emit_json(game_to_json(table))
    else:
        retell(table)


@command(N_("Give up an unfinished game."), "familles games abandon 3")
def abandon(
    game_id: Annotated[int, Argument(metavar="ID", help=N_("Its number in games list."))],
) -> None:
    from collection.game.games import abandon_game

    abandon_game(open_store(), game_id)
    resume = command_line("play", "--resume", "--game", game_id)
    message = _("Game {id} is abandoned. To finish it after all: {command}")
    terminal.say(message.format(id=game_id, command=resume))

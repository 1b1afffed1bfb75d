"""The `games` commands."""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from collection.cli import terminal
from collection.cli.commands import command
from collection.cli.options import FairOption, FullOption, HandOption, JsonOption, check_hand
from collection.cli.play import PlayersOption, SeedOption, require_bots, seated
from collection.cli.terminal import command_line, open_store
from collection.core.catalog import shipped_catalog
from collection.core.errors import FamillesError
from collection.core.language import N_, _, language, ngettext
from collection.core.text import listed, number
from collection.deck.building import Deck
from collection.deck.decks import current_deck

if TYPE_CHECKING:
    from collection.game.simulation import Match, Tally
    from collection.game.table import Summary, Wins

app = Typer()
_ALL_FAMILIES = 24


@command(
    app,
    "list",
    summary=N_("List the games played, and each person's wins."),
    examples=["familles games list"],
)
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


@command(
    app,
    "show",
    summary=N_("Retell a finished game, with every card shown."),
    examples=["familles games show 3"],
)
def show(
    game_id: Annotated[
        int | None,
        Argument(metavar="ID", help=N_("Its number in games list; the latest if left out.")),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    from collection.cli.table import retell
    from collection.game.games import finished_game
    from collection.game.table import game_to_json

    table = finished_game(open_store(), game_id)
    if as_json:
        terminal.emit_json(game_to_json(table))
    else:
        retell(table)


@command(
    app, "abandon", summary=N_("Give up an unfinished game."), examples=["familles games abandon 3"]
)
def abandon(
    game_id: Annotated[int, Argument(metavar="ID", help=N_("Its number in games list."))],
) -> None:
    from collection.game.games import abandon_game

    abandon_game(open_store(), game_id)
    resume = command_line("play", "--resume", "--game", game_id)
    message = _("Game {id} is abandoned. To finish it after all: {command}")
    terminal.say(message.format(id=game_id, command=resume))


@command(
    app,
    "simulate",
    summary=N_("Have bots play many games, and see who wins."),
    details=N_(
        "The bots take turns at each seat, and a tie splits the win. They play the deck last "
        "built, unless --full or --families says otherwise. Nothing is saved."
    ),
    examples=["familles games simulate --player bot:expert --player bot:memory --full"],
)
def simulate(
    labels: PlayersOption = None,
    games: Annotated[
        int, Option("--games", min=1, max=1_000_000, help=N_("How many games (1,000)."))
    ] = 1000,
    full: FullOption = False,
    families: Annotated[
        int | None,
        Option(
            "--families", min=1, max=_ALL_FAMILIES, help=N_("So many families, whatever is owned.")
        ),
    ] = None,
    hand: HandOption = None,
    fair: FairOption = False,
    seed: SeedOption = None,
    as_json: JsonOption = False,
) -> None:
    import secrets

    from collection.game.bots import LEVELS
    from collection.game.simulation import Match

    players = seated(labels or [])
    require_bots(players, "games simulate")
    check_hand(hand, fair=fair)
    if full or families:
        deck = Deck(shipped_catalog().families[:families]).dealt_to(len(players), hand)
    else:
        deck = current_deck(open_store(), None).dealt_to(len(players), hand, fair=fair).deck
    triples = [family.cards for family in deck.families]
    bots = [LEVELS[player.level] for player in players if player.level]
    seed = secrets.randbits(64) if seed is None else seed
    tally = _play(Match(bots, triples, seed, deck.hand), games)
    names = [player.label for player in players]
    if as_json:
        shares = [{"name": name, "win_share": tally.share(at)} for at, name in enumerate(names)]
        totals = {"games": games, "players": shares, "questions": tally.questions}
        fairness = {"starter_share": tally.starter_share, "silent_share": tally.silent_share}
        terminal.emit_json(totals | fairness | {"hand": deck.hand})
    else:
        terminal.say(_report(tally, names, len(triples)))


def _play(match: "Match", games: int) -> "Tally":
    from rich.progress import BarColumn, MofNCompleteColumn, Progress

    from collection.game.errors import TooFewCards
    from collection.game.simulation import play_match

    console, hidden = terminal.console(stderr=True), not sys.stderr.isatty()
    columns = (_("Playing"), BarColumn(), MofNCompleteColumn())
    try:
        with Progress(*columns, console=console, transient=True, disable=hidden) as progress:
            bar = progress.add_task("", total=games)
            for tally in play_match(match, games):
                progress.update(bar, completed=tally.games)
    except TooFewCards as error:
        way_out = _("Use --full, more --families or --fair.")
        raise FamillesError(f"{error} {way_out}") from error
    return tally


def _report(tally: "Tally", names: Sequence[str], families: int) -> Iterator[str]:
    from collection.core.cards import families_count

    yield ngettext(
        "{games} game with {families}. Questions asked: {questions}.",
        "{games} games with {families}. Questions in a game: about {questions}.",
        tally.games,
    ).format(
        games=number(tally.games),
        families=families_count(families),
        questions=number(round(tally.questions / tally.games)),
    )
    for at, name in enumerate(names):
        low, high = map(_percent, tally.interval(at))
        line = _("{share}% of the wins (95% interval: {low} to {high})")
        yield f"  {name:<11}" + line.format(
            share=_percent(tally.share(at)).rjust(5), low=low, high=high
        )
    yield _("Whoever starts has {share}% of the wins; an even share is {even}%.").format(
        share=_percent(tally.starter_share), even=_percent(1 / len(names))
    )
    yield _("In {share}% of the games, a player never gets a turn.").format(
        share=_percent(tally.silent_share)
    )


def _percent(share: float) -> str:
    return f"{abs(100 * share):.1f}".replace(".", "," if language() == "fr" else ".")

"""The `games` commands."""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Annotated

from rich.cells import cell_len, set_cell_size
from rich.progress import BarColumn, MofNCompleteColumn, Progress
from rich.text import Text
from typer import Argument, Option, Typer

from collection.cli import terminal
from collection.cli.commands import command
from collection.cli.options import FairOption, FullOption, HandOption, check_hand
from collection.cli.play import PlayersOption, SeedOption, require_bots, seated
from collection.cli.table import retold
from collection.cli.terminal import Output, Reply, command_line, open_store
from collection.core.cards import families_count
from collection.core.errors import FamillesError
from collection.core.language import N_, _, language, ngettext
from collection.core.text import number
from collection.deck.building import ALL_FAMILIES, fair_hand
from collection.deck.decks import current_deck
from collection.game.bots import LEVELS
from collection.game.games import abandon_game, finished_game, list_games, new_seed
from collection.game.messages import PLAY
from collection.game.rules import TooFewCards
from collection.game.simulation import Match, Tally, play_match, runs_of_three
from collection.game.table import Summary, Wins, count_wins, game_to_json, summary_to_json

app = Typer()
_LATEST_GAMES = 10


@command(
    app,
    "list",
    summary=N_("Show each person's wins, and the latest games."),
    examples=["familles games list"],
    json=True,
)
def list_scores(
    everything: Annotated[
        bool, Option("--all", help=N_("Every game, not only the latest."))
    ] = False,
) -> Reply:
    played = list_games(open_store())
    people = count_wins(played)
    document = {"games": list(map(summary_to_json, played)), "wins": list(map(asdict, people))}
    if not played:
        return Reply([_("No game has been played yet."), PLAY], document)
    shown = played if everything else played[:_LATEST_GAMES]
    lines = [*_wins_lines(people), *map(_game_line, shown)]
    if len(shown) < len(played):
        every = command_line("games", "list", "--all")
        lines.append(_("For all {count} games: {command}").format(count=len(played), command=every))
    return Reply(lines, document)


def _wins_lines(people: Sequence[Wins]) -> Iterator[Output]:
    for person in people:
        name = set_cell_size(person.name, max(cell_len(each.name) for each in people))
        wins = ngettext("{count} win", "{count} wins", person.wins).format(count=person.wins)
        games = ngettext("{count} game", "{count} games", person.games).format(count=person.games)
        record = _("{wins} in {games}").format(wins=wins, games=games)
        yield Text.assemble((name, "bold"), f"  {record}")
    yield from [""] if people else []


def _game_line(game: Summary) -> Text:
    """Return a game's number, date and scores. The winners are in bold."""
    when = game.started.astimezone().strftime(_("%Y-%m-%d %H:%M"))
    line = Text.assemble((f"{game.id:>3}  {when}  ", "dim"))
    if game.scores is None:
        result = _("{players}: abandoned") if game.abandoned else _("{players}: not finished")
        return line + result.format(players=", ".join(player.name for player in game.players))
    return line + Text(", ").join(
        Text(f"{player.name} {score}", "bold" if seat in game.winners else "")
        for seat, (player, score) in enumerate(zip(game.players, game.scores, strict=True))
    )


@command(
    app,
    "show",
    summary=N_("Retell a finished game, with every card shown."),
    examples=["familles games show 3"],
    json=True,
)
def show(
    game_id: Annotated[
        int | None,
        Argument(metavar="ID", help=N_("Its number in games list; the latest if left out.")),
    ] = None,
) -> Reply:
    table = finished_game(open_store(), game_id)
    return Reply(retold(table), game_to_json(table))


@command(
    app, "abandon", summary=N_("Give up an unfinished game."), examples=["familles games abandon 3"]
)
def abandon(
    game_id: Annotated[int, Argument(metavar="ID", help=N_("Its number in games list."))],
) -> Reply:
    abandon_game(open_store(), game_id)
    resume = command_line("play", "--resume", "--game", game_id)
    message = _("Game {id} is abandoned. To finish it after all: {command}")
    return Reply([message.format(id=game_id, command=resume)])


@command(
    app,
    "simulate",
    summary=N_("Have bots play many games, and see who wins."),
    details=N_(
        "The bots take turns at each seat, and a tie splits the win. They play the deck last "
        "built, unless --full or --families says otherwise. Nothing is saved."
    ),
    examples=["familles games simulate --player bot:expert --player bot:memory --full"],
    json=True,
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
            "--families", min=1, max=ALL_FAMILIES, help=N_("So many families, whatever is owned.")
        ),
    ] = None,
    hand: HandOption = None,
    fair: FairOption = False,
    seed: SeedOption = None,
) -> Reply:
    players = seated(labels or [])
    require_bots(players, "games simulate")
    check_hand(hand, fair=fair)
    if full or families:
        triples = runs_of_three(families or ALL_FAMILIES)
        hand = hand or fair_hand(len(triples), len(players))
    else:
        deck = current_deck(open_store(), None).dealt_to(len(players), hand, fair=fair).deck
        triples, hand = [family.cards for family in deck.families], deck.hand
    bots = [LEVELS[player.level] for player in players if player.level]
    seed = new_seed() if seed is None else seed
    tally = _play(Match(bots, triples, seed, hand), games)
    names = [player.label for player in players]
    document = {
        "games": games,
        "players": [{"name": name, "win_share": tally.share(at)} for at, name in enumerate(names)],
        "questions": tally.questions,
        "starter_share": tally.starter_share,
        "silent_share": tally.silent_share,
        "hand": hand,
    }
    return Reply(_report(tally, names, len(triples)), document)


def _play(match: Match, games: int) -> Tally:
    console, hidden = terminal.console(stderr=True), not sys.stderr.isatty()
    columns = (_("Playing"), BarColumn(), MofNCompleteColumn())
    try:
        with Progress(*columns, console=console, transient=True, disable=hidden) as progress:
            bar = progress.add_task("", total=games)
            for tally in play_match(match, games):
                progress.update(bar, completed=tally.games)
    except TooFewCards as error:
        way_out = _("Use --full, more --families or a smaller --hand.")
        raise FamillesError(f"{error} {way_out}") from error
    return tally


def _report(tally: Tally, names: Sequence[str], families: int) -> Iterator[str]:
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

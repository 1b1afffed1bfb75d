"""`play` and `rules`."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Option, Typer

from collection.cli import terminal
from collection.cli.commands import command
from collection.cli.deck import after_the_check, problem_lines, way_to_a_game
from collection.cli.options import FairOption, FullOption, HandOption, OwnerOption, check_hand
from collection.cli.table import play_at_keyboard, rules_page
from collection.cli.terminal import Reply, WrongUsage, open_store
from collection.core.errors import FamillesError
from collection.core.language import N_, _
from collection.deck import messages as words
from collection.deck.building import Deck, DeckOptions
from collection.deck.decks import current_deck, deck_of_file, plan_deck
from collection.deck.plan import DeckPlan
from collection.game import games
from collection.game.bots import UnknownLevel
from collection.game.rules import WrongPlayerCount
from collection.game.table import Player, game_to_json, seat_players

app = Typer()
PlayersOption = Annotated[
    list[str] | None,
    Option(
        "--player",
        metavar="NAME",
        help=N_(
            "Once for each player, clockwise: a name, or bot:random, bot:child, bot:memory or "
            "bot:expert."
        ),
    ),
]
SeedOption = Annotated[
    int | None, Option("--seed", help=N_("The same number gives the same deal and the same bots."))
]
_PACE = 1.5


def seated(labels: Sequence[str | Player]) -> Sequence[Player]:
    try:
        return seat_players(labels)
    except UnknownLevel as error:
        raise WrongUsage(str(error)) from error
    except WrongPlayerCount as error:
        way_out = _("Give --player once for each, as in --player Léa --player bot:child.")
        raise WrongUsage(f"{error} {way_out}") from error


def require_bots(players: Sequence[Player], what: str) -> None:
    if any(player.is_person for player in players):
        message = _("{what} is for bots only. Give --player bot:LEVEL for each player.")
        raise WrongUsage(message.format(what=what))


@command(
    app,
    "play",
    details=N_(
        "Without --player, you play against one bot. Every move is saved. "
        "During the game, type hint for a good question, or help."
    ),
    examples=[
        "familles play",
        "familles play --player Léa --player Tom --player bot:expert",
        "familles play --resume",
    ],
    json=True,
)
def play(
    labels: PlayersOption = None,
    file: Annotated[
        Path | None,
        Option(
            "--deck",
            metavar="FILE",
            readable=False,
            help=N_("A deck written by deck build --output."),
        ),
    ] = None,
    full: FullOption = False,
    hand: HandOption = None,
    fair: FairOption = False,
    seed: SeedOption = None,
    resume: Annotated[
        bool, Option("--resume", help=N_("Go on with the latest unfinished game."))
    ] = False,
    rematch: Annotated[
        bool, Option("--rematch", help=N_("Play the last game again; the next player starts."))
    ] = False,
    game_id: Annotated[
        int | None,
        Option("--game", help=N_("With --resume or --rematch: this game, not the latest.")),
    ] = None,
    pace: Annotated[
        float,
        Option(
            "--pace",
            min=0,
            max=60,
            envvar="FAMILLES_PACE",
            help=N_("Seconds before a bot's question and before its answer (1.5)."),
        ),
    ] = _PACE,
    owner: OwnerOption = None,
) -> Reply | None:
    check_hand(hand, fair=fair)
    store, unattended = open_store(), terminal.current().json
    if resume or rematch or game_id is not None:
        if labels or file or full or hand or fair or seed is not None or (resume and rematch):
            raise WrongUsage(
                _("A saved game keeps its players and its deck: give --resume or --rematch alone.")
            )
        table = (games.finished_game if rematch else games.unfinished_game)(store, game_id)
        require_bots(table.players if unattended else (), "--json")
        table = games.rematch(store, table.id) if rematch else table
    else:
        read_plan = partial(_plan, owner, file, full=full)
        plan = read_plan() if file else after_the_check(read_plan)
        players = seated(labels or [games.player_of(plan.owner), "bot"])
        players = games.with_child_as_you(players, plan.owner)
        require_bots(players if unattended else (), "--json")
        plan = plan.dealt_to(len(players), hand, fair=fair)
        table = games.start_game(store, _deck_to_deal(plan), players, seed)
    if unattended:
        return Reply(json=game_to_json(games.let_bots_play(store, table.id)))
    play_at_keyboard(store, table, pace)
    return None


def _plan(owner: str | None, file: Path | None, *, full: bool) -> DeckPlan:
    if file and full:
        raise WrongUsage(_("Give --deck or --full, not both."))
    if file:
        return deck_of_file(open_store(), owner, file)
    if full:
        return plan_deck(open_store(), owner, (), DeckOptions(full=True))
    return current_deck(open_store(), owner)


def _deck_to_deal(plan: DeckPlan) -> Deck:
    """Return the plan's deck or, if it cannot be dealt, offer the best other one."""
    said = [] if plan.dealable else list(problem_lines(plan))
    if not plan.dealable:
        terminal.note(said)
        way, no_game = plan.best_way(), _("No game was started.")
        if not way or not terminal.interactive():
            raise FamillesError(next(way_to_a_game(plan), no_game))
        answer = terminal.ask(_("{way}? [Y/n]").format(way=words.alternative_in_words(plan, way)))
        if answer != "" and not terminal.yes_or_no(answer or ""):
            raise FamillesError(no_game)
        plan = way
    caveats = [words.deal_in_words(plan), *words.notes(plan)]
    terminal.say(line for line in caveats if line and line not in said)
    return plan.deck


@command(app, "rules", examples=["familles rules"])
def rules() -> Reply:
    return Reply([rules_page()])

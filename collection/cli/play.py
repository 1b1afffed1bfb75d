"""`play` and `rules`."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option, Typer

from collection.album.messages import whose
from collection.cli import terminal
from collection.cli.commands import command
from collection.cli.deck import alternative_lines, problem_lines, warnings
from collection.cli.options import (
    FairOption,
    FullOption,
    HandOption,
    JsonOption,
    OwnerOption,
    check_hand,
)
from collection.cli.table import show_rules
from collection.cli.terminal import WrongUsage, open_store
from collection.core.errors import FamillesError
from collection.core.language import N_, _
from collection.core.text import quoted
from collection.deck import messages as words
from collection.deck.building import Deck
from collection.deck.decks import NotDealable, Ready
from collection.deck.plan import DeckPlan

if TYPE_CHECKING:
    from collection.game.table import Player, Table
    from collection.store.database import Store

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


def seated(labels: Sequence[str]) -> tuple["Player", ...]:
    from collection.game.errors import UnknownLevel, WrongPlayerCount
    from collection.game.table import seat_players

    try:
        return seat_players(labels)
    except UnknownLevel as error:
        raise WrongUsage(str(error)) from error
    except WrongPlayerCount as error:
        way_out = _("Give --player once for each, as in --player Léa --player bot:child.")
        raise WrongUsage(f"{error} {way_out}") from error


def require_bots(players: Sequence["Player"], what: str) -> None:
    for player in players:
        if player.is_person:
            message = _("{what} is for bots only, and {name} is not one. Use --player bot:LEVEL.")
            raise WrongUsage(message.format(what=what, name=quoted(player.name)))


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
    as_json: JsonOption = False,
) -> None:
    from collection.cli.table import play_at_keyboard
    from collection.game import games
    from collection.game.table import game_to_json

    check_hand(hand, fair=fair)
    store = open_store()
    if resume or rematch or game_id is not None:
        if labels or file or full or hand or fair or seed is not None or (resume and rematch):
            raise WrongUsage(
                _("A saved game keeps its players and its deck: give --resume or --rematch alone.")
            )
        table = _saved_game(store, game_id, rematch=rematch, as_json=as_json)
    else:
        from collection.deck.decks import deck_for_a_game, prepare_game

        players = seated(labels or [games.own_name(store, owner), "bot"])
        if as_json:
            require_bots(players, "--json")
        if file and full:
            raise WrongUsage(_("Give --deck or --full, not both."))
        plan = deck_for_a_game(store, owner, file=file, full=full)
        deck = deck_to_deal(
            prepare_game(store, plan, len(players), hand, fair=fair), as_json=as_json
        )
        table = games.start_game(store, deck, players, seed)
    if as_json:
        terminal.emit_json(game_to_json(games.let_bots_play(store, table.id)))
    else:
        play_at_keyboard(store, table, pace)


def _saved_game(store: "Store", game_id: int | None, *, rematch: bool, as_json: bool) -> "Table":
    from collection.game import games

    table = (games.finished_game if rematch else games.unfinished_game)(store, game_id)
    if as_json:
        require_bots(table.players, "--json")
    return games.rematch(store, table.id) if rematch else table


def deck_to_deal(prepared: Ready | NotDealable, *, as_json: bool) -> Deck:
    """That deck or, where it is too small or the hand is still open, the one the user picks."""
    plan = prepared.plan
    tell = terminal.note if as_json else terminal.say
    tell([] if plan.deck.full else whose(plan.owner))
    if plan.rebuilt:
        tell(words.rebuilt_notice())
    can_ask = terminal.interactive() and not as_json
    dealable, told = isinstance(prepared, Ready), []
    if not dealable and not can_ask:
        raise FamillesError("\n".join(terminal.worded(warnings(prepared))))
    if not dealable or (can_ask and plan.hand_is_open and prepared.alternatives):
        told = [*problem_lines(plan), *words.notes(plan)]
        tell(told)
        plan = _choose(plan, [*prepared.alternatives, *([plan] if dealable else [])])
    if not as_json or plan.deal_is_troubled:
        tell(line for line in [words.deal_in_words(plan)] if line and line not in told)
        tell([] if told else alternative_lines(prepared))
    if plan.deck.stand_ins:
        tell(words.stand_ins_line(plan.deck))
    tell(note for note in words.notes(plan) if note not in told)
    return plan.deck


def _choose(plan: DeckPlan, ways: list[DeckPlan]) -> DeckPlan:
    """Ask which way to play. Enter takes the first if it is a fair deal of the same cards."""
    choices = {str(at): other for at, other in enumerate(ways, 1)}
    terminal.say(
        f"  {at}. {words.alternative_in_words(plan, other)}" for at, other in choices.items()
    )
    prompt = _("Which way? Type its number, or Enter to stop:")
    if ways and ways[0].is_fair and ways[0].deck.families == plan.deck.families:
        choices[""], prompt = ways[0], _("Which way? Type its number, or Enter for the first:")
    while (answer := terminal.ask_until_done(prompt)) is not None:
        if answer in choices:
            return choices[answer]
        if not answer:
            break
    raise FamillesError(_("No game was started."))


@command(app, "rules", examples=["familles rules"])
def rules() -> None:
    show_rules()

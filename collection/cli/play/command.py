"""`play`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from collection.cli import terminal
from collection.cli.commands import command
from collection.cli.context import open_store
from collection.cli.deck.options import FairOption, check_hand
from collection.cli.parsing.options import FullOption, HandOption, JsonOption, OwnerOption
from collection.cli.parsing.usage import WrongUsage
from collection.cli.play.options import PlayersOption, SeedOption, require_bots, seated
from collection.core.language import N_, _

if TYPE_CHECKING:
    from collection.game.table import Table
    from collection.store.database import Store

_PACE = 1.5


@command(
    N_("Play a game, against bots or at one keyboard."),
    "familles play",
    "familles play --player Léa --player Tom --player bot:expert",
    "familles play --resume",
    details=N_(
        "Without --player, you play against one bot. Every move is saved. "
        "During the game, type hint for a good question, or help."
    ),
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
    from collection.cli.play.session import play_at_keyboard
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
        from collection.cli.play.deck import deck_to_deal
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

"""`demo`: from photos to a finished game, in a scratch folder."""

from pathlib import Path
from tempfile import TemporaryDirectory

from rich.text import Text
from typer import Typer

from collection.album.albums import open_album
from collection.cli import terminal
from collection.cli.album import album_lines
from collection.cli.commands import command
from collection.cli.deck import deck_lines
from collection.cli.scan import scan_examples
from collection.cli.table import retold
from collection.cli.terminal import Output, Reply
from collection.core.errors import Step
from collection.core.language import N_, _
from collection.deck.decks import album_deck
from collection.game import games
from collection.game.table import seat_players
from collection.store.database import Store

app = Typer()
_QUESTIONS_SHOWN = 3
_YOUR_TURN = Step(N_("Nothing of this demo is kept. Your turn: {command}"), "serve")


@command(app, "demo", examples=["familles demo"])
def demo() -> Reply:
    with TemporaryDirectory(prefix="familles-demo-") as scratch:
        store = Store(Path(scratch))
        first = _(
            "1. Example photos are scanned. They are synthetic: these are not the real cards."
        )
        terminal.say([Text(first, "bold")])
        scanned = scan_examples(store)
        album, plan = open_album(store, None), album_deck(store, None)
        table = games.start_game(store, plan.deck, seat_players(["bot:expert", "bot:child"]))
        table = games.let_bots_play(store, table.id)
    return Reply(
        [
            *scanned,
            *_title(_("2. The album shows which families are complete.")),
            *(line for line in album_lines(album) if not isinstance(line, Step)),
            *_title(_("3. The complete families make the deck.")),
            *deck_lines(plan),
            *_title(_("4. Two bots play a game with it.")),
            *retold(table, _QUESTIONS_SHOWN),
            "",
            _YOUR_TURN,
        ]
    )


def _title(text: str) -> list[Output]:
    return ["", Text(text, "bold")]

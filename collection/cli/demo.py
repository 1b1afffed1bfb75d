"""`demo`: from photos to a finished game, in a scratch folder."""

from pathlib import Path

from typer import Typer

from collection.cli import terminal
from collection.cli.commands import command
from collection.core.language import _
from collection.deck.building import DeckOptions

app = Typer()


@command(app, "demo", examples=["familles demo"])
def demo() -> None:
    from tempfile import TemporaryDirectory

    from collection.album.albums import open_album
    from collection.cli.album import show_album
    from collection.cli.deck import deck_lines
    from collection.cli.scan import scan_examples
    from collection.cli.table import watch_bots
    from collection.deck.decks import plan_deck
    from collection.store.database import Store

    with TemporaryDirectory(prefix="familles-demo-") as scratch:
        store = Store(Path(scratch))
        _title(
            _("1. Example photos are scanned. They are synthetic: these are not the real cards.")
        )
        scan_examples(store)
        _title(_("2. The album shows which families are complete."))
        show_album(open_album(store, None))
        _title(_("3. The complete families make the deck."))
        plan = plan_deck(store, None, (), DeckOptions())
        terminal.say(deck_lines(plan))
        _title(_("4. Two bots play a game with it."))
        watch_bots(store, plan.deck)
    _title(_("Your turn. Nothing of this demo has been kept."))
    terminal.say(_("In a browser: {command}").format(command="familles serve"))
    terminal.say(_("In the terminal: {command}").format(command="familles collection add"))


def _title(text: str) -> None:
    console = terminal.console()
    console.print()
    console.print(text, style="bold")

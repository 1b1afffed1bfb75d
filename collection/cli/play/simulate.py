"""`games simulate`."""

import sys
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Annotated

from typer import Option

from collection.cli import terminal
from collection.cli.commands import command
from collection.cli.context import open_store
from collection.cli.deck.options import FairOption, check_hand
from collection.cli.parsing.options import FullOption, HandOption, JsonOption
from collection.cli.play.options import PlayersOption, SeedOption, require_bots, seated
from collection.core.catalog import shipped_catalog
from collection.core.errors import FamillesError
from collection.core.language import N_, _, language, ngettext
from collection.core.text import number
from collection.deck.building import Deck, DeckOptions

if TYPE_CHECKING:
    from collection.game.simulation import Match, Tally

_ALL_FAMILIES = 24


@command(
    N_("Have bots play many games, and see who wins."),
    "familles games simulate --player bot:expert --player bot:memory --full",
    details=N_(
        "The bots take turns at each seat, and a tie splits the win. They play the deck last "
        "built, unless --full or --families says otherwise. Nothing is saved."
    ),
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
    deck = _deck(DeckOptions(len(players), families, full=full, hand=hand, fair=fair))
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


def _deck(options: DeckOptions) -> Deck:
    """So many families whatever is owned, or else the deck last built."""
    from collection.deck.decks import current_deck

    if options.full or options.families:
        return Deck(shipped_catalog().families[: options.families]).dealt_as(options)
    plan = current_deck(open_store(), None)
    return plan.dealt_to(options.players or plan.players, options.hand, fair=options.fair).deck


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

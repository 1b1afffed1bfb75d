"""Options that `play` and `games simulate` share."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

from typer import Option

from collection.cli.parsing.usage import WrongUsage
from collection.core.language import N_, _
from collection.core.text import quoted

if TYPE_CHECKING:
    from collection.game.table import Player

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

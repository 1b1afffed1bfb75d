"""Reading a move as a child types it: `12`, `Léa 12`, « As-tu la carte violette numéro 12 ? »."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from collection.core.colours import COLOURS
from collection.core.errors import FamillesError
from collection.core.language import _
from collection.core.text import fold, listed, quoted
from collection.game.table import BOT_WORDS, Player

_LONGEST_MOVE = 300
_TOKEN = re.compile(r"[0-9]+|[^\W0-9_]+|\S")
_FILLERS = frozenset(
    re.findall(
        r"\w+",
        """as tu a avez vous aurais est ce que qu t l la le les un une carte numero num no n nr
        je j veux voudrais aimerais demande donne moi me te toi s il plait stp svp merci de du
        dans famille couleur au chez et alors bonjour euh
        do you have got has the card number please pls i d would like want ask for give can could
        may from to of in family thanks hey hi and so""",
    )
)
_COLOUR_WORDS = frozenset(
    word
    for colour in COLOURS.values()
    for word in fold(f"{colour.key} {colour.french} {colour.french_feminine} purple gray").split()
)


class TypedMove(NamedTuple):
    """The player and the card that were typed. One of the two may be missing."""

    target: int | None
    card: int | None


def read_move(
    text: str, players: Sequence[Player], asker: int, card_names: Mapping[int, str]
) -> TypedMove:
    """Parse a line. One of `card_names` alone is that card, unless a player has the same name."""
    if len(text) > _LONGEST_MOVE:
        raise _unreadable(text)
    named = [card for card, name in card_names.items() if fold(name) == fold(text)]
    if len(named) == 1 and all(fold(player.name) != fold(text) for player in players):
        return TypedMove(None, named[0])
    tokens = _without_card_colour(_tokens(text))
    seats, rest = _take_names(tokens, players)
    cards = sorted({int(token) for token in rest if token.isascii() and token.isdigit()})
    words = [token for token in rest if token.isalpha()]
    if not seats and not cards and len(words) != 1:
        raise _unreadable(text)
    for word in _possible_names(words, named=bool(seats)):
        meant = _seats_meant_by(word, players, asker)
        if not meant:
            raise _unknown_name(word) if seats or cards else _unreadable(text)
        seats = seats & meant or seats | meant
    if len(seats) > 1:
        raise FamillesError(_("That could be more than one player. Type one whole name."))
    if len(cards) > 1:
        message = _("You wrote {cards}. Ask for one card at a time.")
        raise FamillesError(message.format(cards=listed(cards)))
    if not seats and not cards:
        raise _unreadable(text)
    return TypedMove(min(seats, default=None), min(cards, default=None))


def _unreadable(text: str) -> FamillesError:
    message = _("I did not understand {text}. Type the number of the card you want.")
    return FamillesError(message.format(text=quoted(text)))


def _unknown_name(word: str) -> FamillesError:
    """Return the error for what may be a misspelt name: a guess could ask the wrong player."""
    message = _("Nobody here is called {word}. Type just a name and a number.")
    return FamillesError(message.format(word=quoted(word)))


def _tokens(text: str) -> list[str]:
    return _TOKEN.findall(fold(text))


def _without_card_colour(tokens: list[str]) -> list[str]:
    """Drop the colour in « la carte rose », even if Rose is playing."""
    colours = {at + 1 for at, token in enumerate(tokens) if token == "carte"}
    colours |= {at - 1 for at, token in enumerate(tokens) if token == "card"}
    return [t for at, t in enumerate(tokens) if not (at in colours and t in _COLOUR_WORDS)]


def _take_names(tokens: list[str], players: Sequence[Player]) -> tuple[set[int], list[str]]:
    """Return the seats named in full, and the other tokens. `Léa B` is tried before `Léa`."""
    names = sorted(
        ((_tokens(player.name), seat) for seat, player in enumerate(players)),
        key=lambda pair: -len(pair[0]),
    )
    seats: set[int] = set()
    rest: list[str] = []
    while tokens:
        found = [(name, seat) for name, seat in names if tokens[: len(name)] == name]
        if found and not _is_rather_a_card(found[0][0], tokens, named=bool(seats)):
            seats.add(found[0][1])
            tokens = tokens[len(found[0][0]) :]
        else:
            rest.append(tokens[0])
            tokens = tokens[1:]
    return seats, rest


def _is_rather_a_card(name: list[str], tokens: list[str], *, named: bool) -> bool:
    """Return True if a name such as `2` means the card here, and not the player."""
    card_follows = any(map(str.isdigit, tokens[len(name) :]))
    return "".join(name).isdigit() and (named or not card_follows)


def _possible_names(words: list[str], *, named: bool) -> list[str]:
    """Return the words that may be names. A lone letter is an initial, except in `n°12`."""
    if not named and len(words) == 1 and len(words[0]) == 1 and words != ["n"]:
        return words
    return [word for word in words if word not in _FILLERS and word not in _COLOUR_WORDS]


def _seats_meant_by(word: str, players: Sequence[Player], asker: int) -> set[int]:
    """Return the opponents whose name starts with the word, else a later name or bot level."""
    others = [(seat, player) for seat, player in enumerate(players) if seat != asker]
    return {seat for seat, player in others if fold(player.name).startswith(word)} or {
        seat
        for seat, player in others
        if any(part.startswith(word) for part in _tokens(player.name))
        or (player.is_bot and word in (*BOT_WORDS, player.level))
    }

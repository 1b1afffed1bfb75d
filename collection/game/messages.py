"""A game in words. `viewer` is the seat that reads them, which is called "you", or None."""

from dataclasses import replace

from collection.core.cards import families_count, family_label
from collection.core.colours import colour_name
from collection.core.errors import Step
from collection.core.language import N_, _, pgettext
from collection.core.text import listed
from collection.game.bots import Hint, Why
from collection.game.rules import Asked, Drew, Event, Gave, LaidDown, Missed, WentOut
from collection.game.table import Player, Table

PLAY = Step(N_("To start a game: {command}"), "play", N_("Play"), "/play")
LIST_GAMES = Step(N_("To see the games: {command}"), "games list", N_("Play"), "/play")
RESUME = Step(
    N_("To finish it: {command}"),
    "play --resume --game",
    N_("Go back to a game"),
    "/table/{numbers[0]}",
)
# Each emblem with its article, which in French depends on the noun.
_EMBLEMS = {
    phrase.removeprefix("the "): phrase
    for phrase in (
        *(N_("the heart"), N_("the raindrop"), N_("the fir tree"), N_("the planet")),
        *(N_("the star"), N_("the sun"), N_("the flower"), N_("the fish")),
        *(N_("the mushroom"), N_("the cloud"), N_("the anchor"), N_("the apple")),
        *(N_("the umbrella"), N_("the boat"), N_("the crown"), N_("the robot")),
        *(N_("the butterfly"), N_("the mountain"), N_("the house"), N_("the cat")),
        *(N_("the rocket"), N_("the moon"), N_("the key"), N_("the snowflake")),
    )
}


def _question_in_words(table: Table, card: int) -> str:
    colour = _real_colour(table, card)
    if colour:
        question = _("Do you have the {colour} card number {card}?")
    else:
        question = _("Do you have card number {card}?")
    return question.format(colour=colour, card=_card_in_words(table, card))


def _card_in_words(table: Table, card: int) -> str:
    """Return the card's number, followed by its name if it has one."""
    return f"{card} ({table.names[card]})" if card in table.names else str(card)


def event_in_words(table: Table, event: Event, viewer: int | None) -> str:
    """Tell all that `event` holds, so take the event from the viewer's own view."""
    viewer = _addressed(table, viewer)
    facts: dict[str, object] = {"player": table.players[event.player].name}
    if isinstance(event, Asked | Gave | Missed):
        facts["target"] = table.players[event.target].name
        facts["card"] = _card_in_words(table, event.card)
        facts["question"] = _question_in_words(table, event.card)
    elif isinstance(event, Drew) and event.card is not None:
        facts["card"] = _card_in_words(table, event.card)
    elif isinstance(event, LaidDown):
        colour = _real_colour(table, event.cards[0])
        family = _("the {colour} family, {family}") if colour else _("family {family}")
        facts["family"] = family.format(colour=colour, family=family_label(event.cards))
    sentence = _what_you_do(event) if event.player == viewer else _what_they_do(event, viewer)
    return sentence.format(**facts)


def _what_you_do(event: Event) -> str:
    match event:
        case Asked():
            return _("You ask {target}: “{question}”")
        case Gave():
            return _("You give card {card} to {target}.")
        case Missed():
            return _("{target} does not have it.")
        case Drew(why="lucky"):
            return _("Lucky draw! You draw card {card}, the very one you asked for.")
        case Drew(card=None):
            return _("You draw a card.")
        case Drew(why="refill"):
            return _("Your hand is empty, so you draw card {card}.")
        case Drew():
            return _("You draw card {card}.")
        case LaidDown():
            return _("Family! You lay down {family}.")
        case WentOut():
            return _("You have no card left and the pile is empty: the others play on.")


def _what_they_do(event: Event, viewer: int | None) -> str:
    match event:
        case Asked() if event.target == viewer:
            return _("{player} asks you: “{question}”")
        case Asked():
            return _("{player} asks {target}: “{question}”")
        case Gave() if event.target == viewer:
            return _("{player} gives you card {card}.")
        case Gave():
            return _("{player} gives card {card} to {target}.")
        case Missed() if event.target == viewer:
            return _("You do not have it.")
        case Missed():
            return _("{target} does not have it.")
        case Drew():
            return _their_draw(event)
        case LaidDown():
            return _("Family! {player} lays down {family}.")
        case WentOut():
            return _("{player} has no card left and the pile is empty: the others play on.")


def _their_draw(event: Drew) -> str:
    if event.why == "lucky":
        return _("Lucky draw! {player} draws card {card}, the very one asked for.")
    if event.why == "refill" and event.card is None:
        return _("{player} has an empty hand, and draws a card.")
    if event.why == "refill":
        return _("{player} has an empty hand, and draws card {card}.")
    return _("{player} draws a card.") if event.card is None else _("{player} draws card {card}.")


def caption(table: Table, event: Event, viewer: int | None, spoken: str | None = None) -> str:
    """Return the short line that goes with a move's picture.

    For the voice, `spoken` is the card that was asked for, as `spoken_card` gives it.
    """
    viewer, name = _addressed(table, viewer), table.players[event.player].name
    match event:
        case Asked(_player, target, card):
            wanted = spoken or _("card {card}").format(card=card)
            if target == viewer:
                return short_question(wanted)
            question = _("{target}, do you have {card}?")
            return question.format(target=table.players[target].name, card=wanted)
        case Drew(player, why="lucky"):
            lucky = _("Lucky draw for you!") if player == viewer else _("Lucky draw for {player}!")
            return lucky.format(player=name)
    return event_in_words(replace(table, names={}), event, viewer)


def short_question(card: str) -> str:
    return _("Do you have {card}?").format(card=card)


def spoken_card(table: Table, card: int, emblem: str | None) -> str:
    """Describe a card by its colour, or by its emblem where the colour is unknown or shared."""
    family = table.family_of[card]
    same_colour = {other.cards for other in table.deck.families if other.colour == family.colour}
    if (colour := _real_colour(table, card)) and len(same_colour) == 1:
        return _("the {colour} card, number {card}").format(colour=colour, card=card)
    if emblem in _EMBLEMS:
        return _("{emblem}, number {card}").format(emblem=_(_EMBLEMS[emblem]), card=card)
    return _("card {card}").format(card=card)


def start_in_words(table: Table, viewer: int | None) -> str:
    first = table.game.deal.first
    if first == _addressed(table, viewer):
        return _("You start.")
    return _("{player} starts.").format(player=table.players[first].name)


def winners_in_words(table: Table, viewer: int | None) -> str:
    winners, families = table.game.winners, families_count(max(table.game.scores))
    names = listed(name_at_table(table.players[seat]) for seat in winners)
    if len(winners) > 1:
        sentence = _("A tie! {names} share the win, with {families} each.")
    elif winners == [_addressed(table, viewer)]:
        sentence = _("You win, with {families}. Well done!")
    else:
        sentence = _("{names} wins, with {families}.")
    return sentence.format(names=names, families=families)


def hint_in_words(table: Table, hint: Hint) -> str:
    target, card = hint.question
    reasons = {
        Why.ASKED: _(
            "{target} asked for {asked}, so has a card of that family: it must be {card}."
        ),
        Why.WAS_GIVEN: _("{target} was given that card, and still has it."),
        Why.DREW: _("{target} drew that card and showed it to everyone."),
        Why.NOBODY_ELSE: _("The pile is empty, and nobody else can have it."),
        Why.LAST_CARD: _("It is only a guess, but that card would finish your family."),
        Why.GUESS: _("No card is sure yet, so this one is worth a try."),
    }
    sentences = f"{_('Ask {target} for card {card}.')} {reasons[hint.why]}"
    return sentences.format(target=table.players[target].name, card=card, asked=hint.they_asked)


def player_in_words(player: Player) -> str:
    """Return `Léa`, or `Vega (child bot)`."""
    if player.level is None:
        return player.name
    levels = {
        "random": pgettext("bot level", "random"),
        "child": pgettext("bot level", "child"),
        "memory": pgettext("bot level", "memory"),
        "expert": pgettext("bot level", "expert"),
    }
    level = levels.get(player.level, player.level)
    return _("{name} ({level} bot)").format(name=player.name, level=level)


def name_at_table(player: Player) -> str:
    """Return `Léa`, or `Robot Léa` while a robot holds her seat."""
    if player.is_replaced:
        return _("Robot {name}").format(name=player.given_name).strip()
    return player.name


def new_game_for(player: Player) -> str:
    """Invite a phone to a new game. It names the player, since phones change hands."""
    return _("{name}, a new game is waiting for you!").format(name=player.name)


def scan_again() -> str:
    return _("A new game has been dealt. To join it, scan your code on the family's screen.")


def _addressed(table: Table, viewer: int | None) -> int | None:
    """Return the seat to call "you": the viewer's or, with no viewer, that of a nameless player."""
    nameless = (seat for seat, player in enumerate(table.players) if not player.given_name)
    return next(nameless, None) if viewer is None else viewer


def _real_colour(table: Table, card: int) -> str | None:
    """Return the banner's colour, if it was seen or given. A display colour is never named."""
    family = table.family_of[card]
    return colour_name(family.colour, feminine=True) if family.colour_confirmed else None

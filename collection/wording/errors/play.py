"""What can go wrong in a game, in words. A refused move is explained to a child."""

from collection.cards.deck.building import MAX_FAMILIES, MAX_PLAYERS, MIN_PLAYERS, families_needed
from collection.game import errors
from collection.game.bots.levels import LEVELS
from collection.wording.errors.refusal import explain
from collection.wording.language import _
from collection.wording.phrases import families_count, family_label, listed, number, quoted
from collection.wording.play import cards_count


@explain.register
def game_over(error: errors.GameOver) -> str:
    return _("This game is over.")


@explain.register
def not_your_turn(error: errors.NotYourTurn) -> str:
    return _("It is not your turn yet.")


@explain.register
def person_to_play(error: errors.PersonToPlay) -> str:
    return _("It is a person's turn, not a bot's.")


@explain.register
def asked_self(error: errors.AskedSelf) -> str:
    return _("That is you! Ask another player.")


@explain.register
def no_such_seat(error: errors.NoSuchSeat) -> str:
    return _("That player is not at this table.")


@explain.register
def target_is_out(error: errors.TargetIsOut) -> str:
    return _("That player has no card left. Ask someone else.")


@explain.register
def not_in_game(error: errors.NotInGame) -> str:
    return _("Card {card} is not in this game. Choose a card that you are missing.").format(
        card=error.card
    )


@explain.register
def already_laid_down(error: errors.AlreadyLaidDown) -> str:
    return _("Card {card} is already on the table, with its family. Choose another.").format(
        card=error.card
    )


@explain.register
def already_held(error: errors.AlreadyHeld) -> str:
    return _("You already have card {card}! Ask for one that you are missing.").format(
        card=error.card
    )


@explain.register
def not_in_family(error: errors.NotInFamily) -> str:
    return _(
        "To ask for card {card}, you need a card of its family, {family}, in your hand."
    ).format(card=error.card, family=family_label(error.family))


@explain.register
def unreadable_move(error: errors.UnreadableMove) -> str:
    return _("I did not understand {text}. Type the number of the card you want.").format(
        text=quoted(error.text)
    )


@explain.register
def several_cards(error: errors.SeveralCards) -> str:
    return _("You wrote {cards}. Ask for one card at a time.").format(cards=listed(error.cards))


@explain.register
def several_targets(error: errors.SeveralTargets) -> str:
    return _("That could be more than one player. Type one whole name.")


@explain.register
def unknown_word(error: errors.UnknownWord) -> str:
    return _("Nobody here is called {word}. Type just a name and a number.").format(
        word=quoted(error.word)
    )


@explain.register
def wrong_player_count(error: errors.WrongPlayerCount) -> str:
    return _("A game takes {least} to {most} players, not {players}.").format(
        least=MIN_PLAYERS, most=MAX_PLAYERS, players=error.players
    )


@explain.register
def wrong_hand_size(error: errors.WrongHandSize) -> str:
    return _("Each player needs at least one card.")


@explain.register
def too_few_cards(error: errors.TooFewCards) -> str:
    return _(
        "{players} players with {cards} each need {needed}, and the deck has {families}."
    ).format(
        players=error.players,
        cards=cards_count(error.hand),
        needed=families_count(families_needed(error.players, error.hand)),
        families=error.families,
    )


@explain.register
def too_many_families(error: errors.TooManyFamilies) -> str:
    return _(
        "This deck has {families} families, and a game takes {limit} at most. Leave out duplicates."
    ).format(families=number(error.families), limit=number(MAX_FAMILIES))


@explain.register
def unknown_level(error: errors.UnknownLevel) -> str:
    return _("There is no bot level {level}. The levels are {levels}.").format(
        level=quoted(error.level), levels=listed(LEVELS)
    )


@explain.register
def same_player_twice(error: errors.SamePlayerTwice) -> str:
    return _("Two players are called {name}. Add a letter to tell them apart.").format(
        name=quoted(error.name)
    )


@explain.register
def stale_move(error: errors.StaleMove) -> str:
    return _("The game has moved on since, so that move was not played.")


@explain.register
def no_such_game(error: errors.NoSuchGame) -> str:
    return _("There is no game {id}.").format(id=error.game_id)


@explain.register
def nothing_to_resume(error: errors.NothingToResume) -> str:
    return _("There is no unfinished game.")


@explain.register
def no_finished_game(error: errors.NoFinishedGame) -> str:
    return _("No game has been finished yet.")


@explain.register
def game_not_finished(error: errors.GameNotFinished) -> str:
    return _("Game {id} is not over, and its hands are still secret.").format(id=error.game_id)


@explain.register
def damaged_game(error: errors.DamagedGame) -> str:
    return _("Saved game {id} is damaged and cannot be replayed.").format(id=error.game_id)

"""The deck that `play` deals, and the choice of another where it cannot be dealt."""

from collection.actions.deck.decks import NotDealable, Ready, prepare_game
from collection.cards.deck.building import Deck
from collection.cards.deck.plan import DeckPlan
from collection.cli import terminal
from collection.cli.deck.view import problem_lines, warnings
from collection.store.database import Store
from collection.wording import deck as words
from collection.wording.album import whose
from collection.wording.errors.refusal import Refusal
from collection.wording.language import _


def deck_to_deal(
    store: Store, plan: DeckPlan, players: int, hand: int | None, *, as_json: bool
) -> Deck:
    """That deck or, where it cannot be dealt, the alternative that the user picks."""
    tell = terminal.note if as_json else terminal.say
    tell([] if plan.deck.full else whose(plan.owner))
    if plan.rebuilt:
        tell(words.rebuilt_notice())
    match prepare_game(store, plan, players, hand):
        case Ready(ready):
            plan = ready
        case NotDealable() as short if terminal.interactive() and not as_json:
            plan = _choose(short)
        case short:
            raise Refusal("\n".join(terminal.worded(warnings(short))))
    if plan.deck.stand_ins:
        tell(words.stand_ins_line(plan.deck))
    tell(words.notes(plan))
    return plan.deck


def _choose(short: NotDealable) -> DeckPlan:
    choices = {str(at): other for at, other in enumerate(short.alternatives, 1)}
    terminal.say(problem_lines(short.plan))
    terminal.say(
        f"  {at}. {words.alternative_in_words(short.plan, other)}" for at, other in choices.items()
    )
    while answer := terminal.ask_until_done(_("Which way? Type its number, or Enter to stop:")):
        if answer in choices:
            return choices[answer]
    raise Refusal(_("No game was started."))

"""The deck that `play` deals, and the choice of another where it is small."""

from collection.album.messages import whose
from collection.cli import terminal
from collection.cli.deck.view import alternative_lines, problem_lines, warnings
from collection.core.errors import FamillesError
from collection.core.language import _
from collection.deck import messages as words
from collection.deck.building import Deck
from collection.deck.decks import NotDealable, Ready
from collection.deck.plan import DeckPlan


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

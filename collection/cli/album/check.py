"""`catalog check`: asks what is printed on the cards that anyone here owns."""

import re

from collection.cards.catalog import Catalog, next_card_to_check
from collection.cards.errors import FamillesError
from collection.cli import terminal
from collection.cli.album.catalog import revise
from collection.cli.commands import command
from collection.cli.context import open_store
from collection.wording.errors.refusal import Refusal
from collection.wording.language import N_, _


@command(
    N_("Check the families against your real cards."),
    "familles catalog check",
    details=N_("One answer settles the three cards of a family. Stop whenever you like."),
)
def check() -> None:
    from collection.actions.album.cards import all_albums

    albums = all_albums(open_store())
    owned = {card for album in albums for card in album.holdings}
    if not owned:
        raise Refusal(_("There is no card to check yet. Add or scan some cards first."))
    catalog = albums[0].catalog
    if next_card_to_check(catalog, owned, set()) is not None:
        if not terminal.interactive():
            raise Refusal(
                _(
                    "This check asks questions, so it needs a terminal. "
                    "Give each family instead: familles catalog family A B C"
                )
            )
        catalog = _ask_all(catalog, owned)
    if next_card_to_check(catalog, owned, set()) is None:
        terminal.say(_("The family of every card owned here is confirmed."))


def _ask_all(catalog: Catalog, owned: set[int]) -> Catalog:
    from collection.actions.album.catalog import read_catalog
    from collection.actions.album.history import next_undo
    from collection.cli.album.prompt import Undoer

    terminal.say(_("Under its own number, each card shows the numbers of its family."))
    terminal.say(
        _("Type them. Enter alone skips a card, undo takes back an answer, and done finishes.")
    )
    skipped: set[int] = set()
    undoer = Undoer(open_store())
    while card := next_card_to_check(catalog, owned, skipped):
        answer = terminal.ask_until_done(_("Numbers under the {card}?").format(card=card))
        if answer is None:
            break
        if not answer:
            skipped.add(card)
            continue
        try:
            if not undoer.obeys(answer):
                _confirm(_family_typed(card, answer))
                undoer.changes += [last.number for last in [next_undo(open_store())] if last]
            catalog = read_catalog(open_store())
        except FamillesError as error:
            terminal.complain(error)
    return catalog


def _confirm(cards: set[int]) -> None:
    from collection.actions.album.catalog import confirm_family

    revise(lambda agreed: confirm_family(open_store(), cards, replacing=agreed), yes=False)


def _family_typed(card: int, answer: str) -> set[int]:
    """All three numbers, or only the two others, with any separator."""
    numbers = [int(digits) for digits in re.findall(r"\d{1,6}", answer)]
    cards = {card, *numbers}
    if (
        len(cards) != 3
        or len(set(numbers)) != len(numbers)
        or re.search(r"\d[^\W\d]|[^\W\d]\d", answer)
    ):
        message = _("Type the three numbers of the family of card {card}, or just the two others.")
        raise Refusal(message.format(card=card))
    return cards

"""Proposing a swap and recording one.

A partner is an album kept here, or the cards of a friend who is elsewhere.
"""

from pathlib import Path

from collection.actions.album.transfer import read_card_file
from collection.cards.change import Kind, Outcome, Owner, Whose
from collection.cards.holdings import Holdings
from collection.cards.lists.typed import MAX_LIST_BYTES, ListTooLong
from collection.cards.swap.message import SectionsLacking, friends_cards
from collection.cards.swap.pair import Proposal, Settlement, Swap, best_swap
from collection.files.importing.formats import read_collection
from collection.files.importing.rows import Contents
from collection.store.database import Store
from collection.store.editor import Editor
from collection.store.reader import Reader
from collection.wording.errors.refusal import Refusal
from collection.wording.language import _
from collection.wording.phrases import album_of, cards_in_words


def friend_from_text(text: str) -> Holdings:
    """A message, or the text of an export."""
    if len(data := text.encode(errors="replace")) > MAX_LIST_BYTES:
        raise ListTooLong
    if not text.strip():
        raise SectionsLacking(spares=True, missing=True)
    return _friend(read_collection(data, _("The message"), chatter=True))


def friend_from_path(path: Path) -> Holdings:
    return _friend(read_card_file(path, chatter=True).contents)


def _friend(contents: Contents) -> Holdings:
    return friends_cards(contents.typed) if contents.typed else contents.cards


def propose_swap(
    store: Store, owner: Whose, partner: Holdings | int | str, most: int | None = None
) -> Proposal:
    with store.reading() as reader:
        return _propose(reader, owner, partner, most)


def apply_swap(
    store: Store, owner: Whose, partner: Holdings | int | str, most: int | None = None
) -> tuple[Proposal, Settlement | None]:
    """Proposes and records in one transaction, so that nothing can change in between."""
    with store.changing(Kind.SWAP) as editor:
        proposal = _propose(editor, owner, partner, most)
        if not proposal.swap:
            return proposal, None
        give, get = Holdings(proposal.swap.give), Holdings(proposal.swap.get)
        return proposal, _settle(
            editor, owner, give, get, proposal.partner.id if proposal.partner else None
        )


def record_swap(
    store: Store, owner: Whose, give: Holdings, get: Holdings, partner: Whose = None
) -> Settlement:
    """The swap that really took place, fair or not."""
    with store.changing(Kind.SWAP) as editor:
        return _settle(editor, owner, give, get, partner)


def _propose(
    reader: Reader, owner: Whose, partner: Holdings | int | str, most: int | None
) -> Proposal:
    me, other = reader.owner(owner), None
    if not isinstance(partner, Holdings):
        other = _other_owner(reader, me, partner)
        partner = reader.holdings(other)
    mine, catalog = reader.holdings(me), reader.catalog()
    swap = best_swap(catalog, mine, partner, most)
    return Proposal(swap, me, other, mine, partner, catalog)


def _other_owner(reader: Reader, me: Owner, whose: Whose) -> Owner:
    other = reader.owner(whose)
    if other == me:
        message = _("{name} is on both sides of this swap. Choose another collection.")
        raise Refusal(message.format(name=album_of(me.name)))
    return other


def _settle(
    editor: Editor, owner: Whose, give: Holdings, get: Holdings, partner: Whose
) -> Settlement:
    me = editor.owner(owner)
    other = None if partner is None else _other_owner(editor, me, partner)
    mine = _exchange(editor, me, give, get)
    theirs = _exchange(editor, other, get, give) if other else None
    their_families = tuple(theirs.completed) if theirs else ()
    swap = Swap(tuple(give.copies()), tuple(get.copies()), tuple(mine.completed), their_families)
    return Settlement(swap, mine, theirs)


def _exchange(editor: Editor, owner: Owner, give: Holdings, get: Holdings) -> Outcome:
    held = editor.holdings(owner)
    if lacking := give.beyond(held):
        message = (
            _("Not there to give, in the collection of {name}: {cards}.")
            if owner.named
            else _("Not there to give: {cards}.")
        )
        problem = message.format(name=album_of(owner.name), cards=cards_in_words(lacking))
        advice = _("Check the numbers, or add these cards first. Nothing was changed.")
        raise Refusal(f"{problem} {advice}")
    return editor.set_holdings(owner, held - give + get)

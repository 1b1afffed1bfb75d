"""Proposing a swap with an album kept here, or with the lists of a friend who is elsewhere."""

from dataclasses import replace
from pathlib import Path

from collection.actions.swap.recording import different_owners, stocks_of
from collection.cards.change import Whose
from collection.cards.errors import FamillesError
from collection.cards.lists.typed import MAX_LIST_BYTES, ListTooLong
from collection.cards.swap.message import FriendsLists
from collection.cards.swap.pair import Proposal
from collection.cards.swap.trade import Side, Stock
from collection.store.database import Store
from collection.wording.language import _


def friend_from_text(text: str) -> FriendsLists:
    """Read a message, or the text of an export."""
    from collection.files.importing.friend import read_friend

    if len(data := text.encode(errors="replace")) > MAX_LIST_BYTES:
        raise ListTooLong
    return read_friend(data, _("The message"))


def friend_from_path(path: Path) -> FriendsLists:
    from collection.actions.album.transfer import NotRead, file_bytes
    from collection.files.importing.friend import read_friend

    data = file_bytes(path)
    try:
        return read_friend(data, path.name)
    except FamillesError as error:
        raise NotRead(path.name, error) from error


def open_stock(store: Store, owner: Whose) -> Stock:
    with store.reading() as reader:
        return stocks_of(reader, [reader.owner(owner)])[0]


def propose_swap(
    store: Store, owner: Whose, partner: FriendsLists | int | str, most: int | None = None
) -> Proposal:
    with store.reading() as reader:
        if isinstance(partner, FriendsLists):
            (mine,) = stocks_of(reader, [reader.owner(owner)])
            return Proposal(reader.catalog(), mine, partner, most)
        mine, theirs = stocks_of(reader, different_owners(reader, [owner, partner]))
        return Proposal(reader.catalog(), mine, theirs, most)


def haggled(proposal: Proposal, chosen: Side, stamp: str | None) -> Proposal:
    """The proposal with the user's own pick, unless that was made when the cards were others."""
    return replace(proposal, chosen=chosen) if stamp == proposal.terms.stamp else proposal

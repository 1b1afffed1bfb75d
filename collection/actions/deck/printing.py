"""What goes on paper: the sheets of stand-in cards, the game's sheet, and the album."""

from dataclasses import dataclass
from typing import Literal

from collection.actions.album.cards import Album, open_album
from collection.actions.deck.decks import current_deck
from collection.art.album import draw_album
from collection.art.emblems import emblems_of
from collection.art.face import PrintedCard
from collection.art.game_sheet import draw_game_sheet
from collection.art.pen import can_print
from collection.art.sheets import cards_per_sheet, draw_sheets
from collection.cards.change import DEFAULT_OWNER_NAME, Whose
from collection.cards.deck.plan import DeckPlan
from collection.cards.deck.printed import USUAL_SIZE, CardSize
from collection.cards.holdings import Holdings
from collection.cards.steps import Step
from collection.store.database import Store
from collection.wording.deck import album_title, notes, warning_on_paper
from collection.wording.errors.refusal import Refusal
from collection.wording.language import _

MOST_CARDS = 720


class NothingToPrint(Refusal):
    def __init__(self, plan: DeckPlan) -> None:
        super().__init__(
            _("This deck has no stand-in to print.")
            if plan.deck.families
            else _("The deck is empty, so there is nothing to print.")
        )
        self.plan = plan
        self.steps = tuple(dict.fromkeys(note for note in notes(plan) if isinstance(note, Step)))


@dataclass(frozen=True)
class Sheets:
    pdf: bytes
    cards: Holdings
    pages: int
    plan: DeckPlan
    spoilt_names: list[int]  # cards whose name has a letter that the font lacks


@dataclass(frozen=True)
class DrawnAlbum:
    data: bytes
    album: Album


def print_sheets(
    store: Store, owner: Whose, everything: bool = False, size: CardSize = USUAL_SIZE
) -> Sheets:
    """The stand-ins of the current deck, or all its cards. A made-up family is never printed."""
    plan = current_deck(store, owner)
    emblems, names = emblems_of(plan.catalog), plan.catalog.names
    faces = [
        PrintedCard(card, family, emblems[family.cards], names.get(card, ""))
        for family in plan.deck.on_paper
        for card in family.cards
        if everything or card in plan.deck.stand_ins
    ]
    if not faces:
        raise NothingToPrint(plan)
    if len(faces) > MOST_CARDS:
        message = _("The deck has {count} cards, and at most {limit} are printed at once.")
        advice = _("Build it again with fewer families, or without its duplicates.")
        raise Refusal(f"{message.format(count=len(faces), limit=MOST_CARDS)} {advice}")
    return Sheets(
        pdf=draw_sheets(faces, size, warning=warning_on_paper(plan)),
        cards=Holdings(face.number for face in faces),
        pages=-(-len(faces) // cards_per_sheet(size)),
        plan=plan,
        spoilt_names=sorted({face.number for face in faces if not can_print(face.name)}),
    )


def print_game_sheet(store: Store, owner: Whose) -> tuple[bytes, DeckPlan]:
    """The page that goes with the current deck, and that deck. Its deal is fair unless chosen."""
    plan = current_deck(store, owner).fair_by_default()
    if not plan.deck.on_paper:
        raise NothingToPrint(plan)
    return draw_game_sheet(plan), plan


def print_album(store: Store, owner: Whose, kind: Literal["png", "pdf"]) -> DrawnAlbum:
    album = open_album(store, owner)
    title = album_title(None if album.owner.name == DEFAULT_OWNER_NAME else album.owner.name)
    pdf = draw_album(title, album.holdings, album.catalog)
    if kind == "pdf":
        return DrawnAlbum(pdf, album)
    from collection.art.raster import first_page_as_png

    return DrawnAlbum(first_page_as_png(pdf), album)

"""A deck as JSON, and the checks that a deck file must pass before it is played."""

from collections import Counter
from dataclasses import asdict, dataclass
from enum import Enum, auto
from typing import Any

from collection.album.catalog_file import read_triple
from collection.core.catalog import Catalog, Family, Status
from collection.core.colours import UnknownColour, find_colour
from collection.core.errors import FamillesError
from collection.core.language import _
from collection.core.steps import EXPORT_DECK
from collection.core.text import quoted
from collection.deck.building import HAND, Deck

FORMAT = 1
MAX_HAND = 36


class DeckFault(Enum):
    NOT_A_DECK = auto()
    NEWER = auto()
    NO_FAMILY = auto()
    NOT_THREE_CARDS = auto()
    BAD_DETAIL = auto()
    SHARED_CARD = auto()
    REPEATED = auto()
    NOT_IN_CATALOG = auto()


@dataclass(eq=False)
class IllegalDeck(FamillesError):
    fault: DeckFault
    culprit: str = ""

    def __post_init__(self) -> None:
        self.steps = () if self.fault is DeckFault.NEWER else (EXPORT_DECK,)

    def __str__(self) -> str:
        if self.fault is DeckFault.NEWER:
            return _(
                "This deck comes from a newer version of familles. Update familles to read it."
            )
        faults = {
            DeckFault.NOT_A_DECK: _("it is not a deck file"),
            DeckFault.NO_FAMILY: _("it holds no family"),
            DeckFault.NOT_THREE_CARDS: _("{text} is not three different cards from 1 to 72"),
            DeckFault.BAD_DETAIL: _("the value of {text} is wrong"),
            DeckFault.SHARED_CARD: _("card {culprit} is in two different families"),
            DeckFault.REPEATED: _("family {culprit} is in twice, but the deck takes no duplicates"),
            DeckFault.NOT_IN_CATALOG: _("{culprit} is not a family of your catalog"),
        }
        fault = faults[self.fault].format(culprit=self.culprit, text=quoted(self.culprit))
        return _("This deck cannot be played: {fault}.").format(fault=fault)


def deck_to_json(deck: Deck) -> dict[str, Any]:
    """The deck's document. Keys past the first four appear only where they say something."""
    extras = {
        "hand": deck.hand if deck.hand != HAND else None,
        "fair": deck.fair,
        "stand_ins": list(deck.stand_ins),
        "duplicates": deck.has_duplicates,
        "full": deck.full,
        "brings": len(deck.brings) > 1
        and [{"owner": name, "cards": cards.copies()} for name, cards in deck.brings.items()],
    }
    return {
        "format": FORMAT,
        "families": [family.to_json() for family in deck.families],
        "max_players": deck.max_players,
        "left_out": [asdict(entry) for entry in deck.left_out],
    } | {key: value for key, value in extras.items() if value}


def deck_from_json(document: object) -> Deck:
    """What a game needs of a deck. What was left out and who brings what are not read."""
    if not isinstance(document, dict):
        raise IllegalDeck(DeckFault.NOT_A_DECK)
    if isinstance(version := document.get("format"), int) and version > FORMAT:
        raise IllegalDeck(DeckFault.NEWER)
    if not isinstance(document.get("families"), list):
        raise IllegalDeck(DeckFault.NOT_A_DECK)
    if version != FORMAT:
        raise IllegalDeck(DeckFault.BAD_DETAIL, "format")
    families = tuple(sorted(map(_family, document["families"])))
    _check_families(families, duplicates=document.get("duplicates") is True)
    hand, stand_ins = document.get("hand", HAND), document.get("stand_ins", [])
    if type(hand) is not int or not 1 <= hand <= MAX_HAND:
        raise IllegalDeck(DeckFault.BAD_DETAIL, "hand")
    cards = [card for family in families for card in family.cards]
    if not isinstance(stand_ins, list) or any(
        type(card) is not int or card not in cards for card in stand_ins
    ):
        raise IllegalDeck(DeckFault.BAD_DETAIL, "stand_ins")
    full, fair = document.get("full") is True, document.get("fair") is True
    return Deck(families, hand, tuple(sorted(set(stand_ins))), full=full, fair=fair)


def check_against(deck: Deck, catalog: Catalog) -> None:
    """A family confirmed elsewhere is believed, unless the user's own cards say otherwise."""
    for family in deck.families:
        vouched = {
            Status.CONFIRMED: True,
            Status.ASSUMED: catalog.is_family(family.cards),
            Status.MADE_UP: deck.full,
        }
        if catalog.overlapping(family.cards) or not vouched[family.status]:
            raise IllegalDeck(DeckFault.NOT_IN_CATALOG, _label(family))


def _label(family: Family) -> str:
    return "-".join(map(str, family.cards))


def _family(entry: object) -> Family:
    listed = entry.get("cards") if isinstance(entry, dict) else entry
    cards = read_triple(listed)
    if not isinstance(entry, dict) or cards is None:
        raise IllegalDeck(DeckFault.NOT_THREE_CARDS, str(listed))
    try:
        return Family(cards, find_colour(str(entry.get("colour"))), Status(entry.get("status", "")))
    except UnknownColour:
        raise IllegalDeck(DeckFault.BAD_DETAIL, "colour") from None
    except ValueError:
        raise IllegalDeck(DeckFault.BAD_DETAIL, "status") from None


def _check_families(families: tuple[Family, ...], duplicates: bool) -> None:
    if not families:
        raise IllegalDeck(DeckFault.NO_FAMILY)
    copies = Counter(families)
    family, count = copies.most_common(1)[0]
    if count > 1 and not duplicates:
        raise IllegalDeck(DeckFault.REPEATED, _label(family))
    card, count = Counter(card for family in copies for card in family.cards).most_common(1)[0]
    if count > 1:
        raise IllegalDeck(DeckFault.SHARED_CARD, str(card))

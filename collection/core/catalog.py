"""Which cards make a family: what is assumed, and what the user's own cards have shown."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cache, cached_property
from itertools import product

from collection.core.cards import CARDS, Holdings, check_card, families_in_words, family_label
from collection.core.colours import COLOURS
from collection.core.errors import FamillesError
from collection.core.files import shipped_path
from collection.core.language import _, ngettext
from collection.core.text import clean_name, quoted

Triple = tuple[int, ...]
# One run may be a slip, or the one regular family of the set.
_RUNS_NEEDED = 2


@dataclass(eq=False)
class FamilyOverlaps(FamillesError):
    """Two confirmed families share a card: only the user can say which is right."""

    family: tuple[int, ...]
    older: tuple[tuple[int, ...], ...]

    def __str__(self) -> str:
        return ngettext(
            "Family {family} shares a card with the confirmed family {older}.",
            "Family {family} shares cards with the confirmed families {older}.",
            len(self.older),
        ).format(family=family_label(self.family), older=families_in_words(self.older))


class Status(StrEnum):
    ASSUMED = "assumed"
    CONFIRMED = "confirmed"
    MADE_UP = "made_up"


@dataclass(frozen=True, order=True)
class Family:
    """`colour` is for display only, unless `colour_confirmed` says it is the real banner's."""

    cards: Triple
    colour: str
    status: Status
    colour_confirmed: bool = False

    def to_json(self) -> dict[str, object]:
        return {"cards": list(self.cards), "colour": self.colour, "status": self.status.value}


def triple(cards: Iterable[int]) -> Triple:
    """Return three different cards in order, or refuse them."""
    given = tuple(map(check_card, cards))
    if len(given) != 3 or len(set(given)) != 3:
        message = _("{cards} is not a family: a family is three different cards.")
        raise FamillesError(message.format(cards=quoted(family_label(given))))
    return tuple(sorted(given))


@dataclass(frozen=True)
class Catalog:
    """Immutable: a change returns another catalog."""

    assumed: Mapping[Triple, str]  # the shipped grouping, with its display colours
    confirmed: Mapping[Triple, str | None] = field(default_factory=dict)  # → real colour, if known
    names: Mapping[int, str] = field(default_factory=dict)
    banners: Mapping[int, str] = field(default_factory=dict)  # card → its colour in photos

    @property
    def assumption_stands(self) -> bool:
        """True until a confirmed family differs from the assumed ones."""
        return all(cards in self.assumed for cards in self.confirmed)

    @property
    def unchecked(self) -> bool:
        """True while the assumed families are a guess: two confirmed runs speak for the rest."""
        return self.assumption_stands and len(self.confirmed) < _RUNS_NEEDED

    def is_guess(self, *families: Family) -> bool:
        """Return True if a claim about these families rests on the unchecked assumption."""
        return self.unchecked and any(family.status is Status.ASSUMED for family in families)

    @cached_property
    def families(self) -> tuple[Family, ...]:
        """Every known family, in the order of its first card."""
        known = self.assumed if self.assumption_stands else self.confirmed
        colours = self._colours(known)
        return tuple(
            Family(
                cards,
                colours[cards],
                Status.CONFIRMED if cards in self.confirmed else Status.ASSUMED,
                colour_confirmed=bool(self._real_colour(cards)),
            )
            for cards in sorted(known)
        )

    @property
    def unknown(self) -> list[int]:
        return [card for card in CARDS if card not in self._by_card]

    def summary(self) -> dict[str, object]:
        """Return the JSON of `catalog show`."""
        extras = {
            "confirmed_colours": [list(f.cards) for f in self.families if f.colour_confirmed],
            "names": [{"number": card, "name": name} for card, name in sorted(self.names.items())],
        }
        families = [family.to_json() for family in self.families]
        given = {key: value for key, value in extras.items() if value}
        return {"families": families, "unknown": self.unknown, **given}

    def family_of(self, card: int) -> Family | None:
        return self._by_card.get(card)

    def is_family(self, cards: Iterable[int]) -> bool:
        wanted = tuple(sorted(cards))
        return any(family.cards == wanted for family in self.families)

    def overlapping(self, cards: Iterable[int]) -> tuple[Triple, ...]:
        """Return the confirmed families that these three cards would contradict."""
        new = set(cards)
        return tuple(old for old in sorted(self.confirmed) if new & set(old) and new != set(old))

    def confirm(
        self, cards: Iterable[int], colour: str | None = None, *, replacing: bool = False
    ) -> "Catalog":
        family = triple(cards)
        older = self.overlapping(family)
        if older and not replacing:
            raise FamilyOverlaps(family, older)
        kept = {old: real for old, real in self.confirmed.items() if old not in older}
        return replace(self, confirmed={**kept, family: colour or kept.get(family)})

    def named(self, card: int, text: str) -> "Catalog":
        """Return the catalog with that card named. An empty text removes its name."""
        check_card(card)
        others = {other: name for other, name in self.names.items() if other != card}
        given = {card: clean_name(text)} if text.strip() else {}
        return replace(self, names=others | given)

    def with_banners(self, seen: Mapping[int, str]) -> "Catalog":
        return replace(self, banners={**self.banners, **seen})

    def with_made_up_families(self) -> tuple[Family, ...]:
        """Return families for all 72 cards, grouping the unknown ones in number order."""
        unknown = self.unknown
        groups = [tuple(unknown[at : at + 3]) for at in range(0, len(unknown), 3)]
        taken = {family.colour for family in self.families}
        free = [colour for colour in COLOURS if colour not in taken]
        made_up = (Family(cards, free[at], Status.MADE_UP) for at, cards in enumerate(groups))
        return tuple(sorted((*self.families, *made_up)))

    @cached_property
    def _by_card(self) -> dict[int, Family]:
        return {card: family for family in self.families for card in family.cards}

    def _real_colour(self, cards: Triple) -> str | None:
        """Return the colour that the user gave, or else that of most scanned banners."""
        seen = [self.banners[card] for card in cards if card in self.banners]
        voted = next((colour for colour in seen if 2 * seen.count(colour) > len(seen)), None)
        return self.confirmed.get(cards) or voted

    def _colours(self, known: Iterable[Triple]) -> dict[Triple, str]:
        """Return each family's real colour, or else a display colour that no other has."""
        colours = {cards: real for cards in known if (real := self._real_colour(cards))}
        usual = {card: colour for cards, colour in self.assumed.items() for card in cards}
        waiting = sorted(known, key=lambda cards: (cards not in self.assumed, cards))
        wishes = [(cards, usual[card]) for cards in waiting for card in cards]
        for cards, colour in (*wishes, *product(waiting, COLOURS)):
            if cards not in colours and colour not in colours.values():
                colours[cards] = colour
        return colours


def complete_families(catalog: Catalog, holdings: Holdings) -> list[Family]:
    return [family for family in catalog.families if holdings.has_all(family.cards)]


def one_short(catalog: Catalog, holdings: Holdings) -> list[tuple[Family, int]]:
    """Return each family that lacks exactly one card, with that card."""
    holes = ((family, holdings.lacking(family.cards)) for family in catalog.families)
    return [(family, lacking[0]) for family, lacking in holes if len(lacking) == 1]


@cache
def shipped_catalog() -> Catalog:
    document = json.loads(shipped_path("catalog/cards.json").read_bytes())
    return Catalog({tuple(card["family"]): card["colour"] for card in document["cards"]})

"""Which emblem a family bears, so that a child who cannot read or tell colours can sort cards."""

from collections.abc import Iterable
from dataclasses import dataclass

from collection.art.emblem_shapes import SHAPES
from collection.art.outline import Outline, svg_path
from collection.cards.catalog import Catalog, Family, Triple
from collection.wording.language import _


@dataclass(frozen=True)
class Emblem:
    key: str  # its English name

    @property
    def name(self) -> str:
        return _(self.key)

    @property
    def outlines(self) -> tuple[Outline, ...]:
        return SHAPES[self.key]

    @property
    def svg_path(self) -> str:
        """The `d` of one `<path>`, in a `viewBox` of `0 0 100 100`."""
        return svg_path(self.outlines)


EMBLEMS = tuple(map(Emblem, SHAPES))


def emblems_of(catalog: Catalog, families: Iterable[Family] | None = None) -> dict[Triple, Emblem]:
    """A different emblem for each of a deck's families, or of the catalog's.

    A family that the catalog knows bears the same one in every deck.
    """
    known = _share_out([family.cards for family in catalog.families], {})
    if families is None:
        return known
    wanted = sorted({family.cards for family in families})
    return _share_out(wanted, {cards: known[cards] for cards in wanted if cards in known})


def _share_out(families: list[Triple], settled: dict[Triple, Emblem]) -> dict[Triple, Emblem]:
    """Give each family an emblem. Runs choose first, and so keep theirs whatever is learnt."""
    emblems = dict(settled)
    for cards in sorted(families, key=lambda cards: len(set(_usual(cards))) > 1):
        if cards not in emblems:
            taken = set(emblems.values())
            emblems[cards] = next(e for e in (*_usual(cards), *EMBLEMS) if e not in taken)
    return emblems


def _usual(cards: Triple) -> list[Emblem]:
    return [EMBLEMS[(card - 1) // 3] for card in cards]

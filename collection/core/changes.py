"""Albums' owners, and what one change did to cards, albums and the catalog."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum

from collection.core.cards import Holdings
from collection.core.catalog import Catalog, Family, complete_families
from collection.core.language import _, pgettext
from collection.core.text import fold

DEFAULT_OWNER_NAME = "me"
# The default album can also be asked for by its label, in either language.
_DEFAULT_LABELS = (DEFAULT_OWNER_NAME, "my cards", "mes cartes")
# An album is asked for by its id, by its name as typed, or as None for the first one.
OwnerRef = int | str | None


def is_default_name(name: str) -> bool:
    return fold(name) in _DEFAULT_LABELS


class Kind(StrEnum):
    ADD = "add"
    REMOVE = "remove"
    SET = "set"
    RECOUNT = "recount"
    IMPORT = "import"
    SCAN = "scan"
    SWAP = "swap"
    PROMISE = "promise"
    CANCEL = "cancel"  # of a promise
    PICTURE = "picture"
    RENAME = "rename"
    CATALOG = "catalog"
    CREATE = "create"
    MERGE = "merge"
    DELETE = "delete"
    REVERT = "revert"
    REDO = "redo"  # the revert of a revert

    @property
    def is_reversal(self) -> bool:
        return self in (Kind.REVERT, Kind.REDO)


@dataclass(frozen=True)
class Owner:
    """Whose album it is. The id is never used again; the name is for display."""

    id: int
    name: str
    named: bool = field(default=True, compare=False)  # False while it is the only album
    avatar: str | None = field(default=None, compare=False)

    def answers_to(self, whose: OwnerRef) -> bool:
        """Return whether this id or name is this album's. None matches any album."""
        return (
            fold(self.name) == fold(whose) if isinstance(whose, str) else whose in (None, self.id)
        )


@dataclass(frozen=True)
class Change:
    """One line of history. A pair is (before, after), and None stands for "not there"."""

    number: int
    at: datetime
    kind: Kind
    source: str  # the photo or the file that it came from, or the card whose picture it changed
    owners: Sequence[Owner]  # the albums that it touches, oldest first
    cards: Mapping[Owner, Mapping[int, int]]  # copies gained, or lost when negative
    renamed: Mapping[Owner, tuple[str | None, str | None]]
    catalog: tuple[Catalog, Catalog]  # only the facts that changed
    promises: Sequence[tuple[str, bool]]  # each one's label, and whether it now waits
    undone: bool
    original: "Change | None" = None  # for a revert or a redo, the change that it is about

    def inverse(self) -> "Change":
        cards = {
            who: {card: -n for card, n in gained.items()} for who, gained in self.cards.items()
        }
        return replace(
            self,
            cards=cards,
            renamed={who: (new, old) for who, (old, new) in self.renamed.items()},
            catalog=(self.catalog[1], self.catalog[0]),
            promises=[(label, not waits) for label, waits in self.promises],
        )

    def to_json(self) -> dict[str, object]:
        owners = list(dict.fromkeys(owner.name for owner in self.owners))
        when, kind = self.at.isoformat(), self.kind.value
        return {
            "id": self.number,
            "when": when,
            "owners": owners,
            "kind": kind,
            "undone": self.undone,
        }


@dataclass(frozen=True)
class Outcome:
    """One owner's cards before and after a change, or a change that is only proposed."""

    owner: Owner
    before: Holdings
    after: Holdings
    catalog: Catalog
    new_owner: bool = False
    change: int | None = None  # its number in the history, once it is made

    @property
    def added(self) -> Holdings:
        return self.after.beyond(self.before)

    @property
    def new(self) -> list[int]:
        """The added cards that the album did not have."""
        return self.before.lacking(self.after)

    @property
    def removed(self) -> Holdings:
        return self.before.beyond(self.after)

    @property
    def gained(self) -> dict[int, int]:
        """Copies gained, or lost when negative."""
        return {**self.added, **{card: -count for card, count in self.removed.items()}}

    @property
    def completed(self) -> list[Family]:
        whole = complete_families(self.catalog, self.after)
        return [family for family in whole if not self.before.has_all(family.cards)]

    @property
    def worth_a_cheer(self) -> bool:
        return bool(self.completed) and not self.catalog.is_guess(*self.completed)

    @property
    def broken(self) -> list[Family]:
        whole = complete_families(self.catalog, self.before)
        return [family for family in whole if not self.after.has_all(family.cards)]


def album_label(name: str) -> str:
    """Return an album's name for use where it stands alone, as in a title or a list."""
    return _("My cards") if name == DEFAULT_OWNER_NAME else name


def album_of(name: str) -> str:
    """Return an album's name for use inside a sentence, as after "to", "with" or "of"."""
    return pgettext("the first album", "me") if name == DEFAULT_OWNER_NAME else name

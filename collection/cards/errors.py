"""What can be wrong with cards and names. Errors carry the facts; `wording` words them."""

from dataclasses import dataclass

from collection.cards.steps import Step


class FamillesError(Exception):
    """A request that cannot be met. Nothing has changed."""

    steps: tuple[Step, ...] = ()  # what the user can do about it


@dataclass(eq=False)
class NoSuchCard(FamillesError):
    text: str


@dataclass(eq=False)
class TooManyCopies(FamillesError):
    card: int


@dataclass(eq=False)
class NotEnoughCopies(FamillesError):
    card: int
    owned: int
    wanted: int


class EmptyName(FamillesError):
    pass


@dataclass(eq=False)
class NameTooLong(FamillesError):
    length: int


@dataclass(eq=False)
class UnprintableName(FamillesError):
    name: str


@dataclass(eq=False)
class UnknownColour(FamillesError):
    text: str


@dataclass(eq=False)
class NotAFamily(FamillesError):
    cards: tuple[int, ...]


@dataclass(eq=False)
class FamilyOverlaps(FamillesError):
    """Two confirmed families share a card: only the user can say which is right."""

    family: tuple[int, ...]
    older: tuple[tuple[int, ...], ...]


class NotText(FamillesError):
    pass

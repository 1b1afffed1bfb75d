"""The tables of cards, catalog facts, history and decks. Their layout is a released format."""

from sqlmodel import Field, SQLModel

DEFAULT_OWNER_ID = 1


class OwnerRow(SQLModel, table=True):
    """An owner whose creation is undone loses its name and keeps its id, which decks refer to."""

    __tablename__ = "owner"
    id: int = Field(default=None, primary_key=True)
    name: str | None = None


class HoldingRow(SQLModel, table=True):
    __tablename__ = "holding"
    owner_id: int = Field(primary_key=True, foreign_key="owner.id")
    card: int = Field(primary_key=True)
    copies: int


class FactRow(SQLModel, table=True):
    """`family 10-11-12` → its real colour or nothing; `name 12` → the card's name."""

    __tablename__ = "fact"
    key: str = Field(primary_key=True)
    value: str


class ChangeRow(SQLModel, table=True):
    __tablename__ = "change"
    id: int = Field(default=None, primary_key=True)
    at: str  # ISO 8601, in UTC
    kind: str
    source: str
    effects: str  # JSON: see `Effects`
    undone: bool = Field(default=False, index=True)


class DeckRow(SQLModel, table=True):
    """The deck that each owner built last. The highest id is the last of all."""

    __tablename__ = "deck"
    id: int = Field(default=None, primary_key=True)
    owner_id: int = Field(foreign_key="owner.id", unique=True)
    recipe: str  # JSON: the options, and the ids of the owners who lend
    deck: str  # JSON: as in a deck file

"""The tables of albums, catalog facts, promises and history. `migrations/` creates them."""

from enum import StrEnum

from sqlmodel import Field, SQLModel, not_


class OwnerRow(SQLModel, table=True):
    """An album that is deleted loses its name and keeps its row, so its id is never used again."""

    __tablename__ = "owner"
    id: int = Field(default=None, primary_key=True)
    name: str | None = None
    avatar: str | None = None


class HoldingRow(SQLModel, table=True):
    __tablename__ = "holding"
    owner_id: int = Field(primary_key=True, foreign_key="owner.id")
    card: int = Field(primary_key=True)
    copies: int


class FactRow(SQLModel, table=True):
    """`family 10-11-12` → its colour, if given; `name 12` → a name; `banner 12` → as scanned."""

    __tablename__ = "fact"
    key: str = Field(primary_key=True)
    value: str


class Stack(StrEnum):
    """Which of the terminal's commands can take a change back next."""

    UNDO = "undo"
    REDO = "redo"


class ChangeRow(SQLModel, table=True):
    """One line of history. It is never deleted: taking it back adds another."""

    __tablename__ = "change"
    id: int = Field(default=None, primary_key=True)
    at: str  # ISO 8601, in UTC
    kind: str
    source: str
    effects: str  # JSON: see `Effects`
    reverted: bool = False
    stack: str | None = Field(default=None, index=True)  # a `Stack`


# For a join with `ChangeRow`: a row that belongs to a change counts until that is reverted.
STANDS = not_(ChangeRow.reverted)


class AlbumChangeRow(SQLModel, table=True):
    """Which albums each change touches, so that one album's history is found at once."""

    __tablename__ = "album_change"
    owner_id: int = Field(primary_key=True, foreign_key="owner.id")
    change_id: int = Field(
        primary_key=True, foreign_key="change.id", ondelete="CASCADE", index=True
    )


class MergerRow(SQLModel, table=True):
    __tablename__ = "merger"
    change_id: int = Field(primary_key=True, foreign_key="change.id", ondelete="CASCADE")
    from_id: int = Field(foreign_key="owner.id")
    into_id: int = Field(foreign_key="owner.id")


class PromiseRow(SQLModel, table=True):
    """A swap agreed for later. Changes open and close it: see `Effects.promises`."""

    __tablename__ = "promise"
    id: int = Field(default=None, primary_key=True)
    at: str  # ISO 8601, in UTC
    label: str
    sides: str  # JSON: [album's id, cards to give, cards to get] for each album kept here
    of_group: bool
    waiting: bool = False


class MarkRow(SQLModel, table=True):
    """Facts about the file itself.

    `origin` changes when a backup is restored, since ids may then mean something else. `checksum`
    is only in a backup, and is deleted by the first write.
    """

    __tablename__ = "mark"
    key: str = Field(primary_key=True)
    value: str


class RequestRow(SQLModel, table=True):
    __tablename__ = "request"
    key: str = Field(primary_key=True)
    at: int = Field(index=True)  # seconds since 1970
    answer: bytes | None = None  # None where the program stopped between a change and its answer

"""The tables of albums, catalog facts and history. `migrations/` creates them."""

from sqlmodel import Field, SQLModel, and_, not_


class OwnerRow(SQLModel, table=True):
    """An album that is deleted loses its name and keeps its row, so its id is never used again."""

    __tablename__ = "owner"
    id: int = Field(default=None, primary_key=True)
    name: str | None = None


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


class ChangeRow(SQLModel, table=True):
    __tablename__ = "change"
    # A new change deletes those that are undone, and SQLite would give their ids out again.
    __table_args__ = ({"sqlite_autoincrement": True},)
    id: int = Field(default=None, primary_key=True)
    at: str  # ISO 8601, in UTC
    kind: str
    source: str
    effects: str  # JSON: see `Effects`
    undone: bool = Field(default=False, index=True)  # by the terminal's stack
    reverted: bool = False  # by a later change


# For a join with `ChangeRow`: what belongs to a change counts only while that stands.
STANDS = and_(not_(ChangeRow.undone), not_(ChangeRow.reverted))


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


class MarkRow(SQLModel, table=True):
    """`origin` differs once the data is replaced, and ids may mean something else.

    `checksum` is in a backup only, and goes with the first write.
    """

    __tablename__ = "mark"
    key: str = Field(primary_key=True)
    value: str


class RequestRow(SQLModel, table=True):
    __tablename__ = "request"
    key: str = Field(primary_key=True)
    at: int = Field(index=True)  # seconds since 1970
    answer: bytes | None = None  # None where the program stopped between a change and its answer

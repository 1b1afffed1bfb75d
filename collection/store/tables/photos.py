"""What scans leave behind. A row that belongs to a change counts while that is not undone."""

from sqlmodel import Field, SQLModel


class PhotoRow(SQLModel, table=True):
    """A photo as format 1 remembered it. These rows are only read."""

    __tablename__ = "photo"
    id: int = Field(default=None, primary_key=True)
    change_id: int = Field(foreign_key="change.id", ondelete="CASCADE", index=True)
    owner_id: int = Field(foreign_key="owner.id")
    name: str
    fingerprint: bytes
    cards: str  # JSON: one number for each copy
    unproven: str  # JSON: [card, family] for each family that it showed and did not teach
    recount: bool  # Its scan replaced the collection, so earlier photos count no more.


class PictureRow(SQLModel, table=True):
    __tablename__ = "picture"
    id: int = Field(default=None, primary_key=True)
    change_id: int = Field(foreign_key="change.id", ondelete="CASCADE", index=True)
    card: int = Field(index=True)
    detail: int  # The card's length in its photo, in pixels.
    jpeg: bytes


class ShotRow(SQLModel, table=True):
    """A photo, from its arrival on. Once put away it keeps only what recognises its cards."""

    __tablename__ = "shot"
    id: int = Field(default=None, primary_key=True)
    key: str = Field(unique=True)
    owner_id: int | None = Field(default=None, foreign_key="owner.id", index=True)
    owner_name: str = ""  # of an album that is yet to be made
    at: int  # when it came, in seconds since 1970
    sorting: bool  # It was taken to sort the cards, and adds none.
    shown: bool = Field(default=True, index=True)
    due: int = 0  # 1 while it waits to be read, and 1 more for each try
    facts: str = ""  # JSON: what was seen, and which cards are those of other photos
    fingerprint: bytes = b""
    scene: bytes = b""


class ShotPartRow(SQLModel, table=True):
    """`preview`, or a card's `picture-3`, `close_up-3` or `sample-3`, while its photo is shown."""

    __tablename__ = "shot_part"
    shot: str = Field(primary_key=True, foreign_key="shot.key", ondelete="CASCADE")
    name: str = Field(primary_key=True)
    data: bytes


class CountRow(SQLModel, table=True):
    """A card of a photo went into the album. With no place: the photo is no retake."""

    __tablename__ = "shot_count"
    id: int = Field(default=None, primary_key=True)
    change_id: int = Field(foreign_key="change.id", ondelete="CASCADE", index=True)
    shot: str = Field(foreign_key="shot.key", ondelete="CASCADE", index=True)
    place: int | None
    card: int | None
    unproven: str | None  # JSON: the family that it showed and did not teach


class SampleRow(SQLModel, table=True):
    """What a card taught of the set. A row with no card forgets those before it."""

    __tablename__ = "sample"
    id: int = Field(default=None, primary_key=True)
    change_id: int = Field(foreign_key="change.id", ondelete="CASCADE", index=True)
    card: int | None
    data: bytes

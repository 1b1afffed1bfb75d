"""What scans leave behind. Each row belongs to a change, and counts while that is not undone."""

from sqlmodel import Field, SQLModel


class PhotoRow(SQLModel, table=True):
    """The photo itself is not kept."""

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

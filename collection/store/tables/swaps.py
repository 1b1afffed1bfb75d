"""The tables of swaps that are promised."""

from sqlmodel import Field, SQLModel


class PromiseRow(SQLModel, table=True):
    """A promise that is cancelled loses its row."""

    __tablename__ = "promise"
    __table_args__ = ({"sqlite_autoincrement": True},)
    id: int = Field(default=None, primary_key=True)
    at: str  # ISO 8601, in UTC
    label: str
    sides: str  # JSON: [album's id, cards to give, cards to get] for each album kept here
    of_group: bool


class KeptPromiseRow(SQLModel, table=True):
    """The promise is done for as long as this change stands."""

    __tablename__ = "kept_promise"
    change_id: int = Field(primary_key=True, foreign_key="change.id", ondelete="CASCADE")
    promise_id: int = Field(foreign_key="promise.id", ondelete="CASCADE", index=True)

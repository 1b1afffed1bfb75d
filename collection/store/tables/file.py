"""What the data file knows about itself, and about the requests that it has answered."""

from sqlmodel import Field, SQLModel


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

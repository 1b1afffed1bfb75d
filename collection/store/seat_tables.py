"""What the browser must find again after a restart: the family's key, and who sits where."""

from sqlmodel import Field, SQLModel

from collection.store.game_tables import GameRow


class KeyRow(SQLModel, table=True):
    """There is one at most."""

    __tablename__ = "family_key"
    id: int = Field(default=1, primary_key=True)
    secret: str


class SeatingRow(SQLModel, table=True):
    __tablename__ = "seating"
    game_id: int = Field(primary_key=True, foreign_key=f"{GameRow.__tablename__}.id")
    pace: str


class SeatRow(SQLModel, table=True):
    """A seat played on a phone. Its secret follows it into each rematch."""

    __tablename__ = "phone_seat"
    game_id: int = Field(primary_key=True, foreign_key="seating.game_id")
    seat: int = Field(primary_key=True)
    secret: str = Field(index=True)

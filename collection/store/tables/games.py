"""The tables of saved games, of who sits where, and of the family's key."""

from sqlmodel import Field, SQLModel


class GameRow(SQLModel, table=True):
    """With its moves, all that a game is: replaying it takes no random generator and no bot."""

    __tablename__ = "game"
    id: int = Field(default=None, primary_key=True)
    started: str  # ISO 8601, in UTC
    players: str  # JSON: see `Player`
    deck: str  # JSON: as in a deck file
    deal: str  # JSON: hands, pile, first
    seed: str  # for the bots' moves still to come; text, as it may be any integer
    scores: str | None = None  # JSON, once the game is over
    rematch_of: int | None = Field(default=None, foreign_key="game.id", unique=True)


class MoveRow(SQLModel, table=True):
    __tablename__ = "move"
    game_id: int = Field(primary_key=True, foreign_key="game.id")
    number: int = Field(primary_key=True)
    target: int
    card: int


class AbandonedRow(SQLModel, table=True):
    """A game that is no longer offered. It stays, so that its number is never another game's."""

    __tablename__ = "abandoned_game"
    game_id: int = Field(primary_key=True, foreign_key="game.id")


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


class MovedSeatRow(SQLModel, table=True):
    """A phone's seat that is played on the host's screen for now."""

    __tablename__ = "moved_seat"
    game_id: int = Field(primary_key=True, foreign_key="seating.game_id")
    seat: int = Field(primary_key=True)

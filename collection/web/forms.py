"""What the forms have in common."""

from typing import Annotated

from pydantic import BaseModel, Field

from collection.cards.holdings import CARDS

Card = Annotated[int, Field(ge=CARDS[0], le=CARDS[-1])]
# SQLite has no larger integer.
RowNumber = Annotated[int, Field(ge=0, lt=2**63)]


# Pages send an album's id, which no renaming changes.
AlbumId = Annotated[RowNumber | str, Field(union_mode="left_to_right")]


class OwnerForm(BaseModel):
    """An empty field is not sent, and without an owner the collection is the default one."""

    owner: AlbumId | None = None

"""The message for any error of the product. Imported only once something has gone wrong."""

from collection.wording.errors import cards, lists, play, scan, swap
from collection.wording.errors.refusal import explain

# Importing a module is what registers its errors with `explain`.
AREAS = (cards, lists, scan, swap, play)


def message_for(error: Exception) -> str:
    return explain(error)

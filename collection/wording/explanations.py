"""The message for any error of the product. Imported only once something has gone wrong."""

from collection.wording import card_errors, game_errors, list_errors, scan_errors, swap_errors
from collection.wording.errors import explain

# Importing a module is what registers its errors with `explain`.
AREAS = (card_errors, list_errors, scan_errors, swap_errors, game_errors)


def message_for(error: Exception) -> str:
    return explain(error)

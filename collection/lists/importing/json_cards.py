"""The cards in a JSON file: our own export, or what a script is likely to write."""

from collection.core.cards import Holdings
from collection.core.errors import FamillesError
from collection.core.language import _
from collection.lists.importing import header
from collection.lists.importing.headed import read_columns
from collection.lists.importing.header import Role
from collection.lists.importing.rows import MAX_ROWS, BadRow, Contents, Row, TooManyRows

_MOST_KEYS = 50


def read_document(document: object) -> Contents:
    """A list of cards or of objects, or card → count; alone or under a key such as `cards`."""
    entries = _entries(document)
    if len(entries) > MAX_ROWS:
        raise TooManyRows
    if not entries:
        return Contents(Holdings())
    keys = list(dict.fromkeys(key for entry in entries for key in entry))
    roles = [header.role_of(key) for key in keys[:_MOST_KEYS]]
    # A catalog lists every card too, with its status and no count.
    is_catalog = "status" in keys and Role.COUNT not in roles
    if len(keys) > _MOST_KEYS or is_catalog or not {Role.CARD, Role.INDEX} & set(roles):
        raise _not_a_collection()
    try:
        named = dict(zip(keys, roles, strict=True))
        rows = [_row(place, entry, named) for place, entry in enumerate(entries, 1)]
        return read_columns(Row(1, tuple(keys)), [dict(enumerate(roles))], rows)
    except BadRow as error:
        message = _("Entry {place}: {problem}")
        raise FamillesError(message.format(place=error.line, problem=error.problem)) from error


def _entries(document: object) -> list[dict[str, object]]:
    if isinstance(document, dict):
        named = [value for key, value in document.items() if _holds_cards(key, value)]
        if len(named) == 1:
            document = named[0]
    if isinstance(document, dict):
        if not all(key[:1].isdecimal() for key in document):
            raise _not_a_collection()
        return [{"number": card, "count": count} for card, count in document.items()]
    if not isinstance(document, list):
        raise _not_a_collection()
    return [entry if isinstance(entry, dict) else {"number": entry} for entry in document]


def _holds_cards(key: str, value: object) -> bool:
    return isinstance(value, list | dict) and header.role_of(key) in (Role.CARD, Role.OWNED)


def _row(place: int, entry: dict[str, object], roles: dict[str, Role]) -> Row:
    given = [roles[key] for key, value in entry.items() if value is not None]
    if Role.CARD not in given and Role.INDEX not in given:
        raise BadRow(place, _("there is no card number. Add it, or delete the entry."))
    if Role.COUNT in roles.values() and Role.COUNT not in map(roles.get, entry):
        raise BadRow(place, _("the count is left out. Add it after the card's number."))
    return Row(place, tuple(_cell(entry.get(key)) for key in roles))


def _cell(value: object) -> str:
    if isinstance(value, list | dict):
        return "[…]"
    return "" if value is None else str(value).strip() or "…"


def _not_a_collection() -> FamillesError:
    return FamillesError(
        _(
            "This JSON is not a collection: it may be a deck or a catalog. "
            "A collection looks like this: {example}"
        ).format(example='{"cards": [{"number": 12, "count": 2}]}')
    )

"""Finding a table's header, in French or English, and what each column is for."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache

from collection.lists.importing import cells
from collection.lists.importing.rows import MAX_COLUMNS, MOST_TITLE_ROWS, Row
from collection.lists.words import Section, respelt


class Role(Enum):
    CARD = auto()
    INDEX = auto()  # the card's number, unless another column gives it
    COUNT = auto()
    OWNED = auto()  # ticks, or counts
    SPARES = auto()
    MISSING = auto()
    OWNER = auto()
    DETAIL = auto()  # says nothing of what is owned, even with numbers
    UNKNOWN = auto()


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_CARD = _words(
    "carte cartes card cards numero numeros num number numbers n no nos nr vignette sticker image"
)
_INDEX = _words("# id ref reference code index")
_COUNT = _words(
    "quantite quantites qte qtes qt qty quantity quantities count counts nombre nb nbr nbre "
    "exemplaire exemplaires ex copies amount combien many stock total"
)
_OWNED = _words(
    "ai possede possedes possedee possedees obtenu obtenue obtenues acquis acquise trouvee coche "
    "cochee ok collection statut owned own have got collected status"
)
_OWNER = _words(
    "proprietaire enfant enfants eleve eleves prenom prenoms joueur collectionneur qui "
    "owner child children kid pupil student player collector first firstname who"
)
_NAME = _words("nom noms name names surname")
_NOTE = _words("note notes remarque remarques commentaire commentaires comment comments etat")
_DETAIL = _words(
    "nom name names famille family families couleur colour color prix price valeur value date "
    "annee year page serie series set rarete rarity personnage character titre title ligne row"
)
_FILLERS = _words("de d du des la l of the star wars auchan")
_LONGEST_HEADER, _MOST_WORDS = 100, 6


@lru_cache(maxsize=512)
def role_of(cell: str) -> Role:
    """What a column so headed holds. Brackets count only where the rest says nothing."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", respelt(cell[:_LONGEST_HEADER]))
    role = _role(re.sub(r"[(\[].*", "", spaced))
    return _role(spaced) if role is Role.UNKNOWN else role


def _role(text: str) -> Role:
    said = cells.words(text)
    if len(said) > _MOST_WORDS:
        return Role.UNKNOWN
    if said[1:] == ["of", "cards"]:
        return Role.COUNT
    named = set(said) - _FILLERS
    if named and named <= _CARD | _INDEX:
        return Role.CARD if named & _CARD else Role.INDEX
    return _other_role(text, set(said))


def _other_role(cell: str, said: set[str]) -> Role:
    section = cells.section(cell)
    if section in (Section.MISSING, Section.SPARE):
        return Role.MISSING if section is Section.MISSING else Role.SPARES
    roles = {Role.OWNER: _OWNER, Role.DETAIL: _DETAIL, Role.COUNT: _COUNT, Role.OWNED: _OWNED}
    return next((role for role, words in roles.items() if said & words), Role.UNKNOWN)


def is_name(cell: str) -> bool:
    """Whether a column is headed « Nom », which may be the card's name or the child's."""
    return cells.plain(cell) in _NAME


def is_note(cell: str) -> bool:
    return not _NOTE.isdisjoint(cells.words(cell))


def weight(row: Row) -> int:
    """How many roles a row names; 0 unless it is a header with a column for the cards."""
    filled = row.filled
    if not 2 <= len(filled) <= MAX_COLUMNS or any(map(cells.is_card, filled)):
        return 0
    roles = set(map(role_of, set(filled))) - {Role.UNKNOWN}
    return len(roles) if roles & {Role.CARD, Role.INDEX} else 0


def find_header(rows: Sequence[Row]) -> int | None:
    weights = [weight(row) for row in rows[:MOST_TITLE_ROWS]]
    return weights.index(max(weights)) if any(weights) else None


def blocks(header: Row) -> list[dict[int, Role]]:
    """Column → role, for each of the tables that stand side by side under a repeated header."""
    names = [cells.plain(cell) for cell in header.cells]
    roles = list(map(role_of, header.cells))
    first = next(name for name in names if name)
    starts = [column for column, name in enumerate(names) if name == first]
    spans = zip([0, *starts[1:]], [*starts[1:], len(names)], strict=True)
    split = [{column: roles[column] for column in range(*span)} for span in spans]
    alike = all({Role.CARD, Role.INDEX} & set(block.values()) for block in split)
    return split if alike else [dict(enumerate(roles))]

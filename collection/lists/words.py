"""The words that collectors put round their numbers, without accents or capitals."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from functools import partial

from collection.core.text import fold


class Section(Enum):
    OWNED = auto()
    SPARE = auto()
    MISSING = auto()


class Heading(Enum):
    """What a run of words says about the numbers after it, where it names no section."""

    NOTHING = auto()  # « la carte », "thanks"
    UNCLEAR = auto()


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_MISSING = _words(
    "manquante manquantes manquant manquants manque manques manquent mancoliste cherche cherches "
    "cherchons recherche recherches recherchee recherchees recherchons besoin besoins faut "
    "missing miss need needs needed want wants wanted looking wishlist lacking ❌ ❎ ✖ ✗ 🔍 🔎"
)
_SPARE = _words(
    "double doubles doublon doublons echange echanges echanger propose offre dispo dispos "
    "disponible disponibles spare spares duplicate duplicates dupes swap swaps trade trades "
    "offer offering available 🔁 🔄 ♻"
)
_HAVE = _words("ai avons possede possedees collection have has own owned got ✅ ✔ ✓ ☑")
_POSSESSIVE = _words("mes ma nos my our")
_CARDS = _words("cartes carte cards card")
_NEGATION = _words("pas not don dont haven sans without")
# May stand between two numbers: « la 4 la 12 ».
MARKS = _words("n no nos nr num numero number carte card la le")
# The word after one of these may be a name: « cartes de Léa ».
BEFORE_NAME = _words("de d of for pour")
COURTESIES = _words("bonjour bonsoir salut coucou merci svp stp hello hi thanks please")
_FILLERS = (
    MARKS
    | COURTESIES
    | BEFORE_NAME
    | _words(
        "les des du l un une mon j je ne il me m nous a en c ce ces est sont qui que voici voila "
        "liste numeros toutes tous encore aussi nouvelles nouvelle aucune aucun rien star wars "
        "auchan the i we t s ve am is are here these to from list numbers all still also new "
        "none nothing toujours seulement juste plus que only just"
    )
)
# The reply that `swap` writes, when a friend sends one.
_REPLIES = {
    "je te donne": Section.SPARE,
    "i give you": Section.SPARE,
    "tu me donnes": Section.MISSING,
    "you give me": Section.MISSING,
}
_KNOWN = _MISSING | _SPARE | _HAVE | _POSSESSIVE | _CARDS | _NEGATION | _FILLERS
_NOT_ONE_OWNED_CARD = (
    _MISSING
    | _SPARE
    | _NEGATION
    | _words(
        "non no jamais plus aucune none perdu perdue perdues lost donne donnee donnees given gave "
        "gone prete pretee pretees lent echangee echangees swapped traded vendue vendues sold "
        "jetee volee stolen absente absent commandee ordered attente attendue acheter trouver "
        "recevoir buy find peut maybe triple triples deux trois quatre cinq two three four five "
        "twice fois times plusieurs several bis"
    )
)


_ANY_ACCENT = r"(?:[ÃÂ].|[^\0-\x7f\s])"  # Excel saves UTF-8 « é » again as « Ã© »
_ACCENTED = "numéro quantité qté possédé prénom élève propriétaire échang recherché réserv trouvé"
_MISSPELT = {
    word: re.compile(r"(?<![a-z])" + _ANY_ACCENT.join(re.split("[éè]", word)), re.I)
    for word in _ACCENTED.split()
} | {
    "n°": re.compile(rf"\bn(?!é){_ANY_ACCENT}(?![a-z])", re.I),
    "à": re.compile("ˆ|\\bË\\b"),  # Mac Roman's
    " ": re.compile(r"Ê(?=[:;!?\d])"),  # and its no-break space
}


def respelt(text: str) -> str:
    """The text, with the known words mended where a wrong code page has spoilt their accents."""
    for word, misspelt in _MISSPELT.items():
        text = misspelt.sub(partial(_mended, word), text)
    return text.removeprefix("ï»¿")


def _mended(word: str, found: re.Match[str]) -> str:
    return found[0] if found[0].lower() == word else word


def is_known(word: str) -> bool:
    return word in _KNOWN


def mentions_missing(text: str) -> bool:
    return not _MISSING.isdisjoint(re.findall(r"\w+|\S", fold(text)))


def note_changes_the_count(words: Sequence[str]) -> bool:
    """Whether a note makes a card other than one owned copy: « perdue » does, « abîmée » not."""
    return not _NOT_ONE_OWNED_CARD.isdisjoint(words)


def read_heading(words: Sequence[str]) -> Section | Heading:
    said = set(words)
    for phrase, section in _REPLIES.items():
        if said >= _words(phrase) and not said & _NEGATION:
            return section
    missing, spare, have = said & _MISSING, said & _SPARE, said & _HAVE
    if said & _NEGATION:
        return Section.MISSING if have and not spare and not missing else Heading.UNCLEAR
    if missing and spare:
        return Heading.UNCLEAR
    if missing or spare:
        return Section.MISSING if missing else Section.SPARE
    if have or (said & _POSSESSIVE and said & (_CARDS | {"liste", "list"})):
        return Section.OWNED
    return Heading.NOTHING

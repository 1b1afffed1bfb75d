"""The one vocabulary of typed lists, tables and messages, in French and English.

The core words mean the same everywhere. A typed list accepts few others, since it changes an
album. A table adds the words that head its columns, and a message those of everyday talk.
"""

import re
from collections.abc import Iterable, Sequence
from enum import Enum, StrEnum, auto

from collection.core.text import fold


def _set(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _any_of(pattern: str, said: Iterable[str]) -> bool:
    return any(re.fullmatch(pattern, word) for word in said)


# The core words.

_DOUBLES = r"d[ou]+bl\w*|dbl\w*|db|tripl\w*|spares?|dup(?:e|licate)?s?|extras?|swaps|surplus"
_OFFERS = r"j?propos\w+|offr\w+|dispos?|disponibles?|offer(?:s|ing|ed)?|available"
_TRADE = r"(?:echang\w+|ech|swap\w*|trad\w+|troqu\w+|exchange)"
_MISSING = (
    r"man(?:[qk]|co)\w*|mq\w*|j?(?:re?)?che?rch\w*|rech|be?[sz]oins?|faut"
    r"|trous|miss|missing|lack\w*|(?:need|want)(?:s|ed)?|(?:wish|want)list"
)
_HAVE = r"j?ai|avons|possed\w+|haves?|has|got|own"
_PROMISED = r"reserv\w*|promis\w*|(?:echang|command)(?:é|ee|ees)|swapped|traded|ordered"
_GONE = r"vendue?s?|perdue?s?|pret(?:é|ee|ees)|sold|lost"
_WANTED_SIGN, _HAVE_SIGN, _TRADE_SIGN = "[❌❎✖✗✘🔍🔎🚫]", "[✅✔✓]", "[🔁🔄♻🔃]"
CARD_PREFIX = r"cartes?|cards?|numeros?|num|numbers?|n ?°s?|n[or]?s?|#"  # « carte n° 12 »
COPIES = r"[x×]|fois|times|ex\b\.?|exemplaires?|cop(?:y|ies)"  # « 2 fois »
RANGE_WORDS = "à|a|au|to|through|thru|jusqu"
RANGE_SIGNS = r"\.\.\.?|…|[-=]>|[→➡➔⇒]"
COLLECTIONS = (
    r"\b(?:(?P<ours>star ?wars)|pokemons?|panini|disney|pixar|harry potter|marvel|lego|asterix"
    r"|minions|naruto|one piece|dragon ball|yu ?gi ?oh|match attax|lorcana)\b"
)
ASIDE = "\x01"  # in a message, stands for each character of a time, a price and the like

# A file in the wrong code page has one or two other characters in place of each accent.
_ACCENTED = "numéro quantité qté possédé prénom élève propriétaire échang recherché réserv trouvé"


def respelt(text: str) -> str:
    """Return the text with any non-ASCII character in a known word taken for its accent."""
    if text.isascii():
        return text
    for word in _ACCENTED.split():
        pattern = r"(?:[^\0-\x7f]|Ã.)".join(re.split("[éè]", word))
        text = re.sub(rf"(?<![a-z])(?!{word}){pattern}", word, text, flags=re.I)
    text = re.sub(r"(?<!\S)[ˆË](?= )", "à", re.sub("[Êÿ](?=[:;])", " ", text))
    return re.sub(r"\bn(?![é°])Â?[^\0-\x7f\s](?![a-z])", "n°", text, flags=re.I)


# Typed lists.


class Section(Enum):
    OWNED = auto()
    SPARE = auto()
    MISSING = auto()


class Heading(Enum):
    """What words say of the numbers after them, when they name no section."""

    NOTHING = auto()  # « la carte », "thanks"
    UNCLEAR = auto()


_SECTIONS = {
    Section.MISSING: rf"{_MISSING}|looking|wish|{_WANTED_SIGN}",
    Section.SPARE: rf"{_DOUBLES}|{_OFFERS}|{_TRADE}|{_TRADE_SIGN}",
    Section.OWNED: rf"{_HAVE}|collection|owned|{_HAVE_SIGN}|☑",
}
CARD_WORDS = _set("carte cartes card cards vignette vignettes sticker stickers image images")
_LIST_WORDS = _set("liste list")
_POSSESSIVES = _set("mes ma nos ses sa my our")
_NEGATIONS = _set("pas non not don dont haven sans without")
ARTICLES = _set("n no nos nr num numero number carte card la le")  # « la 4 la 12 »
BEFORE_NAME = _set("de d of for pour")  # « cartes de Léa »
COURTESIES = _set("bonjour bonsoir salut coucou merci svp stp hello hi thanks please")
_FILLERS = _set(
    "les des du l un une mon j je ne il me m nous a en c ce ces est sont qui que voici voila "
    "liste numeros toutes tous encore aussi nouvelles nouvelle aucune aucun rien star wars "
    "auchan the i we t s ve am is are here these to from list numbers all still also new "
    "none nothing toujours seulement juste plus only just cartes cards"
)
_NOT_OWNED = rf"{_PROMISED}|{_GONE}|lent|absente?s?|voulue?s?|acheter|trouver|recevoir|buy|find"
_WISHES = _set(
    "noel christmas xmas santa anniversaire birthday cadeau cadeaux gift gifts reve reves dream "
    "objectif objectifs goals"
)
_CHANGES_THE_COUNT = _NEGATIONS | _set(
    "no jamais plus aucune none donne donnee donnees given gave gone prete jetee volee stolen "
    "attente attendue peut maybe deux trois quatre cinq two three four five twice fois times "
    "plusieurs several bis"
)


def is_known(word: str) -> bool:
    """Return True if a word may stand in a typed list."""
    if word in _FILLERS | ARTICLES | BEFORE_NAME | COURTESIES | _POSSESSIVES | _NEGATIONS:
        return True
    return _any_of("|".join(_SECTIONS.values()), [word]) and not _any_of(_NOT_OWNED, [word])


def mentions_missing(text: str) -> bool:
    return _any_of(_SECTIONS[Section.MISSING], re.findall(r"[^\W\d_]+|\S", fold(text)))


def mentions_doubles(said: Sequence[str]) -> bool:
    return _any_of(_DOUBLES, said)


def mentions_not_owned(said: Sequence[str]) -> bool:
    return _any_of(f"{_NOT_OWNED}|{_SECTIONS[Section.MISSING]}", said)


def note_changes_the_count(said: Sequence[str]) -> bool:
    """Return True for a note such as « perdue » or « en double », but not « abîmée »."""
    is_spare = _any_of(_SECTIONS[Section.SPARE], said)
    return is_spare or mentions_not_owned(said) or not _CHANGES_THE_COUNT.isdisjoint(said)


def read_heading(said: Sequence[str]) -> Section | Heading:
    """Return the section that some words open."""
    current = [word for word in said if not _any_of(_NOT_OWNED, [word])]
    missing, spare, have = (_any_of(pattern, current) for pattern in _SECTIONS.values())
    if not _NEGATIONS.isdisjoint(said):
        return Section.MISSING if have and not spare and not missing else Heading.UNCLEAR
    if missing and spare:
        return Heading.UNCLEAR
    if missing or spare:
        return Section.MISSING if missing else Section.SPARE
    if is_wish_list(said):
        return Heading.UNCLEAR
    is_mine = _POSSESSIVES & {*said} and (CARD_WORDS | _LIST_WORDS) & {*said}
    return Section.OWNED if have or is_mine else Heading.NOTHING


def is_wish_list(said: Sequence[str]) -> bool:
    """Return True for « Ma liste de Noël », but not for « Mes cartes, Noël 2026 »."""
    is_owned = _any_of(_SECTIONS[Section.OWNED], said) or _POSSESSIVES & {*said}
    return bool(_WISHES & {*said} and (_LIST_WORDS & {*said} or not is_owned))


# Tables.


class Role(StrEnum):
    """What a column holds."""

    CARD = auto()  # one card's number
    LIST = auto()  # owned cards, as a typed list
    COUNT = auto()
    TICK = auto()
    DOUBLES = auto()  # beside a card, its spare copies; otherwise a list
    MISSING = auto()  # beside a card, a tick; otherwise a list
    CHILD = auto()
    NAME = auto()
    FAMILY = auto()
    COLOUR = auto()
    UNUSED = auto()


NUMBER_WORDS = CARD_WORDS | _set(
    "numero numeros num number numbers n no nos nr # id ref reference code index"
)
NOTE_WORDS = _set("note notes remarque remarques commentaire commentaires comment comments etat")
VAGUE_COUNT = _set("nombre nb nbr nbre total amount")  # « Total payé » counts no copies
COLLECTION_WORDS = _set("set collection album jeu game extension")
LEGEND = r"\b(?:verte?s?|rouges?|jaunes?|green|red|yellow|surlign\w+|highlighted|gras|bold)\b"
_CARDS_OR_COUNT = r"\b(?:cartes?|cards?|liste?|reste|quantites?|quantity|qtes?|qty|nombre|nb) "
# What cards are for, as in « Cartes à rendre », or what became of them: « Quantité donnée ».
PURPOSE = rf"(?:^|{_CARDS_OR_COUNT})(?:pour|for|to|a \w+(?:er|ir|re)|en (?:commande|attente))\b"
PARTICIPLE = (
    rf"{_CARDS_OR_COUNT}(?!possed|own|obt|deten|acqui|trouv|rec[ue]|coll|co(?:mp|un)t)"
    r"\w\w+(?:ees?|ed)\b"
)
TITLE_WORDS = _set(
    "album classeur binder inventaire inventory export exporte exported mise mis jour maj updated "
    "on at in au par by triees sorted collector serie set rapport report csv tsv"
)
HEADING_FILLERS = _set("de d du des la l of the star wars auchan collector")
# The first role that has a word of the heading is the column's.
COLUMN_WORDS = {
    Role.CHILD: _set(
        "proprietaire enfant enfants eleve eleves prenom prenoms joueur collectionneur qui "
        "owner child children kid pupil student player firstname who"
    ),
    Role.NAME: _set("nom noms name names surname personnage character titre title"),
    Role.COLOUR: _set("couleur colour color"),
    Role.FAMILY: _set("famille familles family families"),
    Role.UNUSED: _set(
        "prix price valeur value cote date annee year page serie series set edition rarete rarity "
        "paquet packet ligne row rang rank age score points classe class groupe table equipe "
        "niveau level condition telephone tel phone portable moyenne average "
        "force puissance power attaque attack defense vitesse speed"
    ),
    Role.COUNT: _set(
        "quantite quantites qte qtes qt qty quantity quantities count counts nombre nb nbr nbre "
        "exemplaire exemplaires ex copies amount combien many stock total"
    ),
    Role.TICK: _set(
        "obtenu obtenue obtenues acquis acquise trouvee trouvees coche cochee ok statut "
        "collee collees collected status"
    ),
    Role.LIST: _LIST_WORDS,
}
# In a group's list, a line or a sheet whose name begins so is not a child.
GROUP_TITLES = _set(
    "classe class ecole school groupe group effectif eleves enfants date maj mis mise recap "
    "recapitulatif resume bilan summary feuil feuille sheet cp ce cm notes salle room niveau "
    "participants inscrits presents absents students pupils semaine periode grade "
    "exemple example personne reste"
)
YES = _set("x × ✓ ✔ ✅ ☑ ☒ v ok oui yes y vrai true j'ai possedee possede obtenue owned have got")
NO = _set("- – — ☐ ❌ ✗ non no n faux false aucun aucune none manquante manquant manque missing")


# Messages.


class Cue(Enum):
    """What a word or a sign of a message tells about the numbers near it."""

    # What a clause may mean.
    SPARE = auto()
    MISSING = auto()
    HAVE = auto()  # spares or a whole album: the rest of the message tells
    ALBUM = auto()
    FOUND = auto()  # no longer missing
    GONE = auto()  # no longer a spare
    PROMISED = auto()  # neither
    AGAINST = auto()  # the other list than the one before
    REMARK = auto()  # on a card that is listed
    UNCLEAR = auto()
    # What means something only where no other word does.
    TRADE = auto()
    WANTED_SIGN = auto()
    HAVE_SIGN = auto()
    # What changes a meaning.
    NOT = auto()
    NO_LONGER = auto()
    NONE = auto()
    ALL = auto()
    EXCEPT = auto()
    REST = auto()
    ALREADY = auto()
    ALSO = auto()
    THEM = auto()  # points back at the cards just given
    PLURAL = auto()
    # What opens a clause.
    SUBJECT = auto()
    YOU = auto()
    ASKING = auto()  # « tu » in a question: what you have is what I want
    IF = auto()
    PURPOSE = auto()
    # What ends one.
    COMMA = auto()
    COLON = auto()
    STOP = auto()
    FILLER = auto()
    WORD = auto()  # any other


_ANYONE = r"(?:quelqu un|qq?un|qqn|qq1|qlq\w*|qui|any ?(?:one|body)|some ?(?:one|body)|who)"
_AND = r"[ /&|;,]+(?:(?:et|ou|mes) ){0,2}"
_THEM = r"(?:(?:les?|la|l|en) )?"
_CARD_NEXT = r"(?= ?(?:(?:l[ae]s?|the|cartes?|n[°o]?|#) ?){0,3}\d)"

# Each line of an entry is a pattern for whole words, spelt as `tokens.plain_text` spells them.
# The first entry that matches wins, so set phrases come before the words that they hold.
SET_PHRASES = {
    Cue.UNCLEAR: rf"""
        (?<!en )(?<!de )(?:{_DOUBLES}|offres?){_AND}(?:manquant\w*|recherches)
        (?:{_DOUBLES}|haves?) ?(?:[/&|;]|and|or) ?(?:my )?(?:wants|needs|missing)
        (?:manquant\w*|recherches?|wants|needs) ?(?:[/&|;]|et|ou|and|or) ?(?:mes )?(?:{_DOUBLES})
        peut etre|ptet\w*|maybe|perhaps|possibly|pas sure?|not sure|[aà] (?:verifier|confirmer)
        sais p(?:lus|u|as)|(?:crois|pense|semble|think)(?! [a-z])|t remember
        (?:[aà] partir de|apres|avant|entre|between|before|above|below|over|under){_CARD_NEXT}
        (?:jusqu [aà]u?|up to|au (?:dessus|del[aà]) de|moins de|environ|about){_CARD_NEXT}
        famil\w+(?: d[eu])?{_CARD_NEXT}(?! \d+-\d+-)
        (?:jusqu )?[aà] la fin|onwards?|et (?:les )?suivantes(?! ?:)|and up
        (?:re)?cherchai[st]|manquai(?:en)?t|avai[st]|was looking|used to
        au lieu d[eu]|[aà] la place|remplac\w+|instead|erreur|trompe\w*|mistake|typo|inverse
        (?:pardon|sorry|plutot|rather|meant|(?:et|mais) plus){_CARD_NEXT}
        (?<=\d )(?:ok(?! ?\?)|non\b(?! ?\?))
        (?<=\d )(?:et plus(?! [a-z])|or more|premi\w+|first)|(?:first|last)(?= \d)
        (?:te|t|vous) (?:les? |la |ai )?(?:mets?|mis|garde|reserv\w+)(?! (?:ma|mes|la) [a-z])
        (?<!si )(?<!que )(?:tu|vous) (?:re)?cherche[sz]
        la (?:deux|trois|quatre|cinq|six|sept|huit|neuf|dix|onze|douze|treize|quatorze|quinze|seize)
        la (?:vingt|trente|quarante|cinquante|soixante)
        """,
    Cue.WORD: rf"""
        (?:suis|sommes|serai|reste|am|m) (?:pas )?(?:dispo\w*|available|free)
        (?:dispo\w*|available)(?= (?:le \d|d[eu] \d+ (?:à|au?) |\w+di\b|\w+day|demain|ce |{ASIDE}))
        (?:faut|faudra|veu[xt]|voudr\w+|need to|want to) (?:qu[e ]|compter|venir|passer|meet)
        (?:les|cartes) (?:barr|ray)ees(?= [a-z])
        (?:completer|finir|terminer|complete|finish) (?:ma|sa|la|notre|my|the) collection
        """,
    Cue.FILLER: r"""
        merci [aà] (?:vous|toi|tous)|thank you(?! for)|see you|s il (?:te|vous) plait
        pas mal d\w*|plus que?|n hesite\w* pas|pas de (?:soucis?|probleme)|no (?:problem|worries)
        par contre|ci contre|rendez vous|il y a|y ?a|du coup|au choix|pour (?:l instant|le moment)
        (?:si|au) besoin|si possible|if (?:needed|possible)|(?<=si )jamais
        (?:donne|envoie|mets?|propose)(?= (?:ma|mes|la|sa|notre|nos) (?:liste|manqu|recherch))
        """,
    Cue.TRADE: rf"""
        (?:cherch\w+|veu[xt]|voudr\w+|aimer\w+|souhait\w+) (?:(?:[aà]|faire|des?|un) )*{_TRADE}
        (?:want\w*|like|looking|need) to {_TRADE}|cherche preneurs?|echanges? possibles?(?= ?:)
        qu[ie] (?:te|vous) manqu\w+|que (?:tu|vous) (?:cherch|veu|voul)\w+
        (?:that|which) you (?:need|want)|(?:pour|for) (?:toi|vous|you|echang\w+)
        """,
    Cue.AGAINST: rf"""
        contre|ctre|vs|en (?:echange|retour|contrepartie)(?: d[eu]s?)?
        in (?:exchange|return)(?: for)?|(?<=\d )(?:pour|for)(?= (?:ta|tes|your)\b|{_CARD_NEXT})
        """,
    Cue.FOUND: rf"""
        merci (?:\w+ ){{0,2}}pour{_CARD_NEXT}|thank(?:s| you) for{_CARD_NEXT}
        c (?:est )?(?:bon|ok)(?: pour)?|(?:just|finally) got|got (?:it|them|that one)
        vien\w+ d(?:e (?:l[ae]s? )?(?:trouver|recevoir)|(?:e l|e les)? avoir)
        """,
    Cue.MISSING: rf"""
        arriv\w+ (?:toujours )?pas [aà] (?:trouver|avoir)|impossible de trouver|introuvables?
        [aà] (?:trouver|obtenir|acheter|avoir(?! [a-z])|recuperer)|(?:yet )?to (?:find|get)|reve de
        (?:have|has)n ?t(?: got)?
        (?:looking|searching|hunting|on the hunt) for|in search of|short of
        (?:desperate|hoping|keen) (?:for|on)|(?:after|pas encore)(?= ?:)
        (?:would|d) (?:like|love)
        (?:m|nous|l) interess\w*|interess[eé]\w* par|interested in|(?:m|re|still|is) after
        (?:wish|want) ?list|(?:donne|passe|envoie)z? (?:moi|nous)
        (?:ta|tes|votre|vos|your|(?:toujours|tjr?s?) pas(?: de)?|still no){_CARD_NEXT}
        (?:(?<=veux )|(?<=voulez ))(?:tu|vous)
        """,
    Cue.SPARE: r"""
        en (?:trop|rab|plusieurs exemplaires)|de trop|(?:plusieurs|deux|trois) fois
        [aà] (?:ta |votre )?disposition
        [aà] (?:echang|donn|ced|offr|vend|propos|troqu)\w+|(?:te|vous) (?:passer?|laisser?|filer?)
        (?:to|for|can) (?:swap|trade|give|offer|spare|exchange)(?: away| you)?
        (?:plusieurs|plein de|lo(?:ad|t)s of)(?= \d)|for sale|up for grabs|(?:give|offer|send) you
        """,
    Cue.GONE: r"(?:(?<=ai )|(?<=ai dejà )|(?<=est ))(?:donne|echange)",
    Cue.ALL: r"(?:toute?s?|tous|all|every\w*|complete?)(?=[^\d.!:]{0,40}(?:sauf|except|but|part))",
    Cue.EXCEPT: r"""
        sauf|except[eé]?(?: for)?|hormis|[aà] part|apart from|(?:mais|but) (?:pas|not)(?! d)
        (?<=all )but|(?<=everything )but
        """,
    Cue.REST: r"(?:tout )?le reste|(?:toutes|tous) les autres|the (?:rest|others)|everything else",
    Cue.NO_LONGER: r"""
        no longer|any ?more|(?:(?<=che )|(?<=ons )|(?<=que )|(?<=ent )|(?<=aut )|(?<=ai ))p(?:lus|u)
        (?:(?<=\ba )|(?<=veux )|(?<=veut )|(?<=donne )|(?<=propose )|(?<=echange ))plus
        p(?:lus|u)(?= (?:besoin|dispo|de doubl|en doubl|[aà] echang|recherch|manquant|la peine))
        """,
    Cue.NONE: r"""
        aucune?s?|rien|neant|none|nothing|zero|nada|n/a|no(?= [a-z])
        pas (?:encore )?d(?:e|(?= ))(?! ?(?:la )?\d)
        """,
    Cue.HAVE: r"(?:(?<=\bas )|(?<=avez )|(?<=aurais )|(?<=auriez ))(?:tu|vous)",
    Cue.ASKING: rf"""
        (?:as|a|avez|aur\w+|veux|voulez)(?= (?:tu|vous)\b(?! \w+er\b))
        (?:peux|pouvez|pourr\w+) (?:tu|vous)(?= (?:me|m|nous) )
        (?:tu|t|vous) (?:n )?{_THEM}(?=aur|me |m |nous |peux m|pourrais m)
        (?:do|would|can|could|have) (?:you|u)|you(?= (?:can )?(?:give|send) (?:me|us))
        {_ANYONE}(?= (?:me )?{_THEM}(?:a|aurai\w+|veut|peut|cherche\w*)\b)
        {_ANYONE}(?= (?:ha[sv]e?|got|wants?|needs?)\b)
        {_ANYONE}(?= (?:est|is) inter)|(?:ca|cela) (?:peut )?(?:t |vous )?(?=interess)
        """,
    Cue.ALBUM: r"""
        (?:m[ae]s?|my|our|nos|notre|s[ae]s?) (?:cartes|cards|collection)(?= ?[:(]| *$)
        collection(?= ?:)|possedees|owned
        """,
    Cue.THEM: r"""
        (?:les?|la|l)(?= (?:ai|as?|avez|avons|(?:aur|veu|voul|cherch|donn|echang|gard|fau)\w+)\b)
        it|them|ce sont|c est|ca|these are|those are|celles? (?:ci|l[aà])
        """,
}

WORDS = {
    Cue.PROMISED: rf"""
        {_PROMISED}|resa|en (?:cours|attente|route)|pending|on hold|de cot[eé]
        spoken for|on (?:its|the) way|incoming
        retir\w+|enlev\w+|supprim\w+|ray(?:e|é|ez|er)|barr(?:é|ee|ees)
        remove\w*|cross off|scratch|oublie[zr]?(?= l)|forget|annul\w+|cancel\w*
        """,
    Cue.GONE: rf"""
        {_GONE}|parti(?:e|s|es)?|donn(?:é|ee|ees)|prise?s?|(?<=[a-z] )garde\w*|gard(?:é|ee|ees|er)
        disparue?s?|offerte?s?|epuis\w+|indispo\w*|unavailable|gone|given|gave|taken|keep\w*
        """,
    Cue.FOUND: r"""
        (?:re)?trouv(?:e|é|ee|es|ees)|recue?s?|obtenue?s?|eue?s?|recuper(?:é|ee|ees)|acquise?s?
        arriv(?:é|ee|ees)|found|find|received|obtained|arrived|sorted
        """,
    Cue.NOT: r"""
        pas?|jamais|not|never|(?:don |doesn|didn|can|couldn|isn|aren) ?t|sans|without
        dont(?= (?:have|need|want))
        """,
    Cue.YOU: r"""
        (?:il )?(?:te|vous) (?=manqu|faut)|t (?=as?\b)|tu|you|t[ae]s?(?= (?:doubl|manqu|liste|cart))
        (?<!je )(?<!on )(?<!nous )vous(?! \w+[ei]r\b)|(?:vos|votre|your)(?= [a-z])
        """,
    Cue.MISSING: rf"""
        {_MISSING}|fo|faudr\w+|veu[xt]|voulez|voulons|voudr\w+|aimer\w+
        souhait\w+|prend\w*|preneu\w+|interess\w+|demandes?|absente?s|m(?= ?:)
        seek\w*|searching|require\w*|take|iso|lf|wtb
        """,
    Cue.SPARE: rf"""
        {_DOUBLES}|(?<=j )echange|(?<=on )echange|{_OFFERS}|j?donn\w+|ced\w+|vends?
        repeated|refil\w+|file|debarrass\w+|d(?= ?:)
        (?:(?<=\b[tm] )|(?<=vous ))(?:envoi|envoy|apport|amen)\w+
        giv(?:e|ing)|selling|u?ft|wtt
        """,
    Cue.TRADE: rf"j?{_TRADE}|en plus(?! d)|(?:ma|mes|my){_CARD_NEXT}",
    Cue.HAVE: rf"""
        {_HAVE}|g|jé|avez|as|ont|aur(?:ai[st]|iez)|dispose
        a(?= ?(?:[:\d]|$|(?:l[ae]s?|n|en|pas?|plus|aussi|dej[aà]|tout\w*|encore|toujours)\b))
        (?<=on )a|(?<=il )a|(?<=elle )a
        """,
    Cue.REMARK: r"""
        surtout|priorit\w+|urgent\w*|prefere\w*|abim\w+|corn[eé]\w*|plis?|pli[eé]\w*
        usee?s?|neu[fv]\w*|etat|brillant\w*|rares?|shiny|mint
        especially|favou?rite|damaged|bent|creased|worn
        """,
    Cue.ALREADY: r"dej[aà]|already",
    Cue.ALSO: r"aussi|egalement|also|too|as well|r?ajout\w*|add",
    Cue.PLURAL: r"sont|are|were|toutes|tous|both",
    Cue.SUBJECT: r"""
        je|j|jte|ils?|elles?|on|mais|sinon|car|parce|alors|voici|voil[aà]
        i|we|he|she|they|but|because|so|here
        """,
    Cue.IF: r"si|s(?= il)|if",
    Cue.PURPOSE: r"pour|pr|for|to|afin",
    Cue.COMMA: r"et|é|ou|ni|and|or|nor|puis|ainsi que?|plus",
    Cue.FILLER: r"""
        l[ae]s?|l|d[eu]s?|d|une?|m[eao]n?|mes|m|s[aeo]n?|ses|s|nos|notre|nous|moi|lui|leurs?|te|t
        vous|ne?|en|y|c|ces?|cette|celles?|ceux|qu[ei]?|est|[aà]|aux?|peu[xt]?|pouvons|reste\w*
        cartes?|images?|vignettes?|numeros?|num|listes?|suivant\w*|fils|fille|cot[eé]|parmi
        dont|encore|toujours|tjr?s?|juste|seule?s?|bien|tres|\w{4,}ment|star|wars|auchan
        familles?|rouges?|bleue?s?|verte?s?|jaunes?|violet\w*|oranges?|roses?
        depuis|maintenant|enfin|desormais|entre temps|since|now|finally
        svp|stp|merci|mrc|bonjour|bonsoir|salut|slt|coucou|cc|bjr|ah|oh|ok|oui|bon|donc
        the|an|my|our|his|her|us|ve|am|is|re|do|does|can|could|of|in|these|those|this|that
        following|ones?|cards?|stickers?|numbers?|list|still|only|just|really|any|son|daughter
        please|pls|thanks|thx|hi|hello|hey
        """,
}

SIGNS = {
    Cue.EXCEPT: r", ?(?:sauf|except|hormis|[aà] part)\b",
    Cue.WANTED_SIGN: _WANTED_SIGN,
    Cue.HAVE_SIGN: _HAVE_SIGN,
    Cue.TRADE: _TRADE_SIGN,
    Cue.UNCLEAR: r"[☑☒]|\[x\]|~(?=\d)|(?<=\d)(?:~| ?\?(?=,? ?\d))",
    Cue.COLON: r"[-=]{0,3}>|[:=→➡➔⇒👉👇⬇]|\.\.\.|…",
    Cue.STOP: r"[.!?;]+",
    Cue.FILLER: rf"{ASIDE}+|[\"«»“”°#]|\((?=\d+\))",
    Cue.WORD: r"[^\W\d]+",
    Cue.COMMA: r"[^\w\s]",
}
SIDES = {Cue.SPARE, Cue.MISSING}
LISTS = {*SIDES, Cue.HAVE, Cue.ALBUM}
RETRACTIONS = {Cue.FOUND, Cue.GONE, Cue.PROMISED}
_NEGATED = {
    Cue.NOT: {
        Cue.HAVE: Cue.MISSING,
        Cue.FOUND: Cue.MISSING,
        Cue.MISSING: Cue.FOUND,
        Cue.SPARE: Cue.GONE,
    },
    Cue.NO_LONGER: {Cue.HAVE: Cue.GONE, Cue.MISSING: Cue.FOUND, Cue.SPARE: Cue.GONE},
}
OTHER_LIST = {Cue.HAVE: Cue.MISSING, Cue.SPARE: Cue.MISSING, Cue.MISSING: Cue.SPARE}
SIGNED = {Cue.WANTED_SIGN: Cue.MISSING, Cue.HAVE_SIGN: Cue.HAVE}


def meaning(cues: Sequence[Cue]) -> Cue | None:
    """Return what the words of one clause say of its cards, if anything."""
    if not cues:
        return None
    said, plain = set(cues), _affirmed(cues)
    if plain in (None, Cue.UNCLEAR):
        return Cue.UNCLEAR if cues[-1] is Cue.NOT else plain
    if Cue.ASKING in said or {Cue.IF, Cue.YOU} <= said:
        return OTHER_LIST.get(plain, Cue.UNCLEAR)
    if (Cue.YOU in said and plain not in RETRACTIONS) or {Cue.IF, Cue.SUBJECT} <= said:
        return Cue.UNCLEAR
    for negation in (Cue.NO_LONGER, Cue.NOT):
        if negation in said:
            sure = _denies(cues, cues.index(negation))
            return _NEGATED[negation].get(plain, Cue.UNCLEAR) if sure else Cue.UNCLEAR
    return plain


def _affirmed(cues: Sequence[Cue]) -> Cue | None:
    """Return the meaning before any « pas » or « tu » turns it round."""
    said = set(cues)
    if Cue.UNCLEAR in said or said >= SIDES:
        return Cue.UNCLEAR
    if Cue.EXCEPT in said:  # only « j'ai tout sauf » is read
        return Cue.MISSING if Cue.ALL in said and said.isdisjoint(SIDES) else Cue.UNCLEAR
    if said >= {Cue.FOUND, Cue.SPARE}:
        return Cue.SPARE
    # Words before an unknown one may speak of something else: « j'ai reçu ton message ».
    last = cues[len(cues) - cues[::-1].index(Cue.WORD) :] if Cue.WORD in said else cues
    for cue in (Cue.PROMISED, Cue.GONE, Cue.FOUND, Cue.MISSING, Cue.SPARE, Cue.AGAINST):
        if cue in (last if SIDES & set(last) else said):
            return cue
    if Cue.TRADE in last:
        return Cue.SPARE
    others = (cue for cue in (Cue.ALBUM, Cue.HAVE) if cue in last)
    signed = (SIGNED[cue] for cue in last if cue in SIGNED)
    return next(others, None) or next(signed, Cue.REMARK if Cue.REMARK in said else None)


def _denies(cues: Sequence[Cue], at: int) -> bool:
    """Return True if the negation at this place applies to the clause's verb."""
    verbs = {*SIDES, Cue.HAVE, Cue.FOUND, Cue.TRADE}
    before, after = set(cues[max(0, at - 1) : at]), set(cues[at + 1 : at + 2])
    return bool(
        (before & verbs and Cue.WORD not in after) or (after & verbs and Cue.WORD not in before)
    )

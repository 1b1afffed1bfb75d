"""The words that speak of the numbers beside them, in French, English and SMS spelling.

Each line of an entry is a pattern for whole words, in the spelling of `Message.plain`: small
letters, a space for an apostrophe, and no accent but on « à » and a last « é ».
"""

from enum import Enum, auto

from collection.lists.reading.asides import ASIDE


class Cue(Enum):
    # What a clause may mean.
    SPARE = auto()
    MISSING = auto()
    HAVE = auto()  # spares or a whole album: the rest of the message tells
    ALBUM = auto()
    FOUND = auto()  # no longer missing
    GONE = auto()  # no longer a spare
    PROMISED = auto()  # neither
    AGAINST = auto()  # the other list than the one before
    EXCEPT = auto()
    ALL_BUT = auto()  # missing, apart from these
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
    REST = auto()
    SINCE = auto()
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


_SPARES = r"d[ou]+bl\w*|dbl\w*|db|tripl\w*|spares?|dup(?:e|licate)?s?|extras?|swaps|surplus"
_MISSING = r"man(?:[qk]|co)\w*|mq\w*|j?(?:re?)?che?rch\w*|rech|missing|(?:need|want)(?:s|ed)?"
_TRADE = r"(?:echang\w+|ech|swap\w*|trad\w+|troqu\w+|exchange)"
_ANYONE = r"(?:quelqu un|qq?un|qqn|qq1|qlq\w*|qui|any ?(?:one|body)|some ?(?:one|body)|who)"
_AND = r"[ /&|;,]+(?:(?:et|ou|mes) ){0,2}"
_THEM = r"(?:(?:les?|la|l|en) )?"
_CARD_NEXT = r"(?= ?(?:(?:l[ae]s?|the|cartes?|n[°o]?|#) ?){0,3}\d)"

# The first entry that matches wins, so set phrases come before the words that they hold.
SET_PHRASES = {
    Cue.UNCLEAR: rf"""
        (?<!en )(?<!de )(?:{_SPARES}|offres?){_AND}(?:manquant\w*|recherches)
        (?:{_SPARES}|haves?) ?(?:[/&|;]|and|or) ?(?:my )?(?:wants|needs|missing)
        (?:manquant\w*|recherches?|wants|needs) ?(?:[/&|;]|et|ou|and|or) ?(?:mes )?(?:{_SPARES})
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
        [aà] (?:trouver|obtenir|avoir(?! [a-z])|recuperer)|(?:yet )?to (?:find|get)|reve de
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
    Cue.REST: r"le reste|(?:toutes|tous) les autres|the (?:rest|others)|everything else",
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
    Cue.PROMISED: r"""
        reserv\w*|resa|promis\w*|en (?:cours|attente|route)|pending|on hold|de cot[eé]
        echang(?:é|ee|ees)|swapped|traded|spoken for|on (?:its|the) way|incoming
        command(?:é|ee|ees)|ordered|retir\w+|enlev\w+|supprim\w+|ray(?:e|é|ez|er)|barr(?:é|ee|ees)
        remove\w*|cross off|scratch|oublie[zr]?(?= l)|forget|annul\w+|cancel\w*
        """,
    Cue.GONE: r"""
        parti(?:e|s|es)?|donn(?:é|ee|ees)|vendue?s?|perdue?s?|prise?s?|pret(?:é|ee|ees)|garde\w*
        disparue?s?|offerte?s?|epuis\w+|indispo\w*|unavailable|gone|given|gave|sold|lost|taken|keep\w*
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
        {_MISSING}|be?[sz]oins?|faut|fo|faudr\w+|veu[xt]|voulez|voulons|voudr\w+|aimer\w+
        souhait\w+|prend\w*|preneu\w+|interess\w+|demandes?|trous|absente?s|m(?= ?:)
        miss|lack\w*|seek\w*|searching|require\w*|take|iso|lf|wtb
        """,
    Cue.SPARE: rf"""
        {_SPARES}|(?<=j )echange|(?<=on )echange|j?propos\w+|offr\w+|j?donn\w+|ced\w+|vends?
        refil\w+|file|debarrass\w+|dispos?|disponibles?|d(?= ?:)
        (?:(?<=\b[tm] )|(?<=vous ))(?:envoi|envoy|apport|amen)\w+
        offer\w*|giv(?:e|ing)|available|selling|u?ft|wtt
        """,
    Cue.TRADE: rf"j?{_TRADE}|en plus(?! d)|(?:ma|mes|my){_CARD_NEXT}",
    Cue.HAVE: r"""
        j?ai|g|jé|avons|avez|as|ont|aur(?:ai[st]|iez)|possed\w+|dispose|haves?|has|got|own
        a(?= ?(?:[:\d]|$|(?:l[ae]s?|n|en|pas?|plus|aussi|dej[aà]|tout\w*|encore|toujours)\b))
        (?<=on )a|(?<=il )a|(?<=elle )a
        """,
    Cue.REMARK: r"""
        surtout|priorit\w+|urgent\w*|prefere\w*|abim\w+|corn[eé]\w*|plis?|pli[eé]\w*
        usee?s?|neu[fv]\w*|etat|brillant\w*|rares?|shiny|mint
        especially|favou?rite|damaged|bent|creased|worn
        """,
    Cue.SINCE: r"depuis|maintenant|finalement|enfin|desormais|entre temps|since|now|finally",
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
        svp|stp|merci|mrc|bonjour|bonsoir|salut|slt|coucou|cc|bjr|ah|oh|ok|oui|bon|donc
        the|an|my|our|his|her|us|ve|am|is|re|do|does|can|could|of|in|these|those|this|that
        following|ones?|cards?|stickers?|numbers?|list|still|only|just|really|any|son|daughter
        please|pls|thanks|thx|hi|hello|hey
        """,
}

# Lists that come after one of these names may be of another collection, until ours is named.
COLLECTIONS = (
    r"\b(?:(?P<ours>star ?wars)|pokemons?|panini|disney|pixar|harry potter|marvel|lego|asterix"
    r"|minions|naruto|one piece|dragon ball|yu ?gi ?oh|match attax|lorcana)\b"
)

SIGNS = {
    Cue.EXCEPT: r", ?(?:sauf|except|hormis|[aà] part)\b",
    Cue.WANTED_SIGN: "[❌❎✖✗✘🔍🔎🚫]",
    Cue.HAVE_SIGN: "[✅✔✓]",
    Cue.TRADE: "[🔁🔄♻🔃]",
    Cue.UNCLEAR: r"[☑☒]|\[x\]|~(?=\d)|(?<=\d)(?:~| ?\?(?=,? ?\d))",
    Cue.COLON: r"[-=]{0,3}>|[:=→➡➔⇒👉👇⬇]|\.\.\.|…",
    Cue.STOP: r"[.!?;]+",
    Cue.FILLER: rf"{ASIDE}+|[\"«»“”°#]|\((?=\d+\))",
    Cue.WORD: r"[^\W\d]+",
    Cue.COMMA: r"[^\w\s]",
}

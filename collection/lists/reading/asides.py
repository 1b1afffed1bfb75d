"""What in a message is surely no card of the friend's: quotes, times, prices, struck-out cards."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

from collection.lists.tokens import Ambiguity, NotUnderstood
from collection.lists.words import respelt

ASIDE = "\x01"  # stands for each character of a time, a price and the like
_SIGNS = str.maketrans("’‘´'‐‑‒–—―−×✕№", "    -------xx#")
_INVISIBLE = re.compile("[\ufe0e\ufe0f\u20e3\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
_KEYCAP = re.compile("^(\\d)\ufe0f?\u20e3(?= )", re.M)
_NUMBERING = re.compile(
    r"(?:^[ *]*|(?<= )(?=\d+\)))(\d\d?)(\.(?= )|°?\)| ?[-/:](?= ))(?=.{0,9}\w)", re.M
)
_DAY = (
    r"(?:(?:lun|mar|mercre|jeu|vendre|same)di|dimanche"
    r"|(?:mon|tues|wednes|thurs|fri|satur|sun)day)"
)
_MONTH = (
    r"(?:janv?(?:ier|uary)?|fevr?(?:ier)?|feb(?:ruary)?|mars|march|avr(?:il)?|april|mai|juin|june"
    r"|juil(?:let)?|july|aout|august|(?:sept|nov|dec)(?:embre|ember)?|oct(?:obre|ober)?)\b"
)
_MONEY = r"(?: ?[€$£]|[ecp]\b| ?(?:euros?|eur|centimes?|cents?|cts?|pence|dollars?|chf|balles)\b)"
_PRICE = rf"(?:\b\d+(?:[.,]\d\d?)?{_MONEY}(?:\d\d\b)?|[€$£]\d+(?:\.\d\d)?|\b0[.,]\d\d\b)"
# A number that could as well be a card is set aside only if it neither ends nor opens a list.
_FIRST = r"(?<!\d )(?<!\d, )(?<!\d,)(?<!\bet )(?<!\bla )\b"
_LAST = r"(?!\d| ?[-,;/&] ?\d| \d| (?:et|and) \d)"
_TO = r" ?(?:-|à|a|et|ou|to|and|or) ?"
_STAMP = re.compile(
    r"^\W?(?:\[(?=[^]]{0,20}\d[:h]\d\d)[\d/.,:h apm-]{4,30}\]"
    r"|\d\d?[/.]\d\d?[/.]\d{2,4},? (?:à )?\d\d?[:h]\d\d[\d: apm]*-)"
    r"(?P<speaker>(?![^:]{0,12}(?:doubl|manqu|cherch|spare|missing|need))[^:\n]{1,40}:)?",
    re.M,
)
_SPEAKER = re.compile(  # in a chat that was copied without its times
    r"^(?P<speaker>(?!ps|nb|edit|maj|\w*(?:doubl|manqu|cherch))[a-zé]+) ?: (?=(?:je|j|i|il|on) )",
    re.M,
)
_QUOTED = re.compile(
    r"""^[ ]*>.*
    | \[quote.{0,80}?\](?s:.*?)(?:\[/quote\]|\Z)
    | ^.{0,200}\b(?:a[ ]ecrit|wrote)[ ]?:[ ]*$(?:(?!\s*>)(?s:.*))?
    | ^\W*(?:message[ ]d[ ]origine|original[ ]message)(?s:.*)
    | (?<=\n\n)(?:de|from)[ ]?:.*\n(?:envoyé|sent)[ ]?:(?s:.*)
    | \b(?:tu|vous|you)[ \w]{0,8}[ ](?:dit|ecrit|said|wrote)[ ]?:.*
    | \b(?:message|annonce|dit|ecrit|said|wrote)[ :]{1,3}[«“"][^»”"\n]{1,500}[»”"]""",
    re.M | re.X,
)
_STRUCK = re.compile(
    r"""(?: (?<![\w~])~++[^\s~][^~\n]{0,300}(?<!\s)~+(?!\w)
    | (?:.\u0336)+
    | [\[<](s|strike|del|barre)[\]>].{0,300}?[\[<]/\1[\]>]
    ) (?:[ ]?\([^()\d\n]{1,40}\))?  # with its note""",
    re.X,
)
# `*31` mends a number, but which? `31*` may also point to a footnote.
_CORRECTION = re.compile(r"^\*\d+ *$|^[^*\n]*\d\*(?! ?\d)[^*\n]*$", re.M)
_ADDRESS = re.compile(r"(?:https?://|www\.)\S+|(?<!\S)[^\s@]*+@\S+")
_MARKUP = re.compile(
    r"[\[<]/?(?:[biup]|strong|em|color|size|list|li|ul|br|\*)(?:=[^\]>]{1,20})?[\]>]|[*_`]"
)
_ASIDES = (
    r"(?:(?<=\bde )|(?<=\bof )|(?<=for ))(?:«[^«»\n]{1,70}»|“[^“”\n]{1,70}”)",  # an album's name
    r"<3+|[:;]-?[)dp](?!\w)|:-?\((?![\w(])",
    r"^[👍❤😂😮😢🙏]+ ?\d\d? *$",  # reactions, and how many
    # Phones. One that could be five cards is left for `runs`.
    r"(?:\+|\b00)\d\d[ .]?(?:\(0\))?(?:[ .-]?\d){8,10}",
    r"\b(?!0\d\d 0\d\d\b)0\d{2,4}(?:[ ./-]?\d{2,3}){2,4}\b|\(?\b\d{3}\)?[ .-]\d{3}[ .-]\d{4}",
    r"\b\d{3}-\d{4}\b",
    r"\b(?:tel|telephone|portable|sms|phone|appel\w*|call)\b\D{0,12}0\d(?:[ .-]\d\d){4}",
    # Times.
    rf"\b(?:de|entre|from|between) \d\d?{_TO}(?=\d\d? ?(?:h|heures|[ap]m)(?![a-z]))",
    r"\b\d\d?(?:[:.]\d\d)? ?(?:[ap]m|o clock)\b|\b\d\d?(?:h\d\d| h \d\d| ?h(?:eures?)?)\b",
    rf"\b[0-2]?\d:[0-5]\d(?::\d\d)?\b|\b(?:vers|at|around) \d\d?(?:[.:]\d\d)?{_LAST}",
    rf"\b(?:demain|matin|midi|soir|tomorrow|tonight|{_DAY}) (?:de|entre|from|between) "
    rf"\d\d?{_TO}\d\d?\b",
    # Dates.
    r"\b\d\d?[-/.]\d\d?[-/.]20\d\d\b|\b20[23]\d(?:-\d\d-\d\d)?\b(?!,\s?\d)",
    rf"\b(?:du|le|les) \d\d? (?:au|et|ou)(?: le)? (?=\d\d? {_MONTH})",
    rf"(?:\ble )?\b\d\d?(?:er|st|nd|rd|th)?(?: of)? {_MONTH}|\b{_MONTH}\.? \d\d?{_LAST}",
    r"\b(?:le|du|au|maj|màj|jour|on|depuis|avant|edit|updated?)\W{1,3}[0-3]?\d[/.](?:0?\d|1[0-2])"
    r"(?:[/.]2\d)?(?![/.]?\d)",
    rf"{_FIRST}jusqu au (?:[12]?\d|3[01]){_LAST}",
    rf"\b{_DAY} (?:le |the )?\d\d?(?:/\d\d?)?{_LAST}",
    r"\b(?:rdv|rendez vous|(?:se|te|vous) (?:voi|retrouv)\w+|(?:suis|sommes|serai) \w+"
    r"|avant|d ici)(?: \w+){0,3}? le \d\d?\b(?: (?:et|ou) le \d\d?\b)*",
    # Prices and rates.
    rf"(?:{_FIRST}\d+ (?:pour|for) )?{_PRICE}(?: (?:les|le lot de|pour|for) \d+\b)?",
    rf"{_FIRST}\d[.,]\d\d(?= (?:la carte|piece|l unité|each))",
    rf"\b1(?: contre | pour | for |[:/])1\b|{_FIRST}[23] (?:contre|pour|for) 1{_LAST}",
    r"\b[0-5][.,]\d ?/ ?5\b",
    # Ages, and other things that are counted.
    rf"\b(?:de|ont) \d\d?(?:, \d\d?)?{_TO}(?=\d\d? ?ans)|\b(?:aged?|s?he s|turn\w+) \d\d?\b",
    r"\b(?:fils|fille|son|daughter) \(\d\d?\)",
    r"\b\d+(?:[.,]\d(?= ?km))?[ -]?(?:%|(?:ans?|years?|yrs?|yo|mois|semaines?|weeks?|jours|days"
    r"|min|minutes?|mn|km|miles?|enfants|kids|children|paquets?|packs?|packets?|pochettes?"
    r"|sachets?|boosters?|timbres?|familles|families)\b)",
    r"(?<![\d/])\d\d? ?(?:sur|out of|of) (?:les |the )?72\b|\b(?:les|des|all|the) 72 car[td]e?s",
    r"\b(?:sur|out of) (?:les |the )?72\b",
    # Places, and other things that have a number.
    rf"(?:\b\d+|{_FIRST}\d+,)(?: bis)? (?:rue|avenue|av|bd|boulevard|allee|impasse|chemin|route)\b",
    r"\b\d+ (?:[a-z]+ ){1,2}(?:street|road|lane|avenue|drive)\b",
    r"\b(?:pages?|p\.|planche) ?\d+(?:-\d+)?",
    r"\b(?:dans le|(?:suis|sommes|viens) du|dept?|dpt|departement|secteur|region|salle|room|bus"
    r"|tram|ligne|line|porte|gate|bat|batiment|appt?|etage|classe|class|year|grade|episode|saison"
    rf"|tome|serie|lot|auchan|wars|parent|iphone)\.? ?\d+{_LAST}(?! (?:au|à|a|en) )",
    r"\bfamil(?:le|y) (?:n° ?)?\d+(?:-\d+-\d+)?(?= ?[:(]| *$)",
    r"\b(?:complet|fini|termin)\w* (?:\w+ ){1,2}famil\w+(?: du| de la)?"
    r"(?: (?:et |and )?\d[\d-]*,?)+",
    r"\b(?!l[ae]|mq|no|et|db)[a-z]{2}-\d+\b(?!-)",
)
# A word of letters and digits is a name, such as CM2, unless a space was left out.
_MIXED = re.compile(r"(?<![^\W_])(?=[^\W_]*\d)(?=[^\W_]*[^\W\d_])[^\W_]+")
_GLUED = re.compile(
    r"(?:(?:[^\W\d]{4,}+|l[ae]s?|no?|num|et|g|dbl|mq|x)?\d++(?:[xaà](?=\d))?)++"
    r"(?:x|et|ex|[^\W\d]{4,})?"
)
_MISTYPED = re.compile(r"[lio]\d|\d[lio]")


@dataclass(frozen=True)
class Message:
    text: str  # as written, less the invisible characters and the numbering of lines
    plain: str  # as long: in small letters, with what is passed over blanked out
    speakers: list[tuple[int, str]]  # in a chat export, where each one begins

    def line_round(self, start: int, end: int) -> tuple[int, int]:
        line_end = self.text.find("\n", end)
        return self.text.rfind("\n", 0, start) + 1, len(self.text) if line_end < 0 else line_end

    def refusal(self, ambiguity: Ambiguity, start: int, end: int) -> NotUnderstood:
        line = self.text.count("\n", 0, start) + 1 if "\n" in self.text.strip() else None
        return NotUnderstood(ambiguity, self.text[start:end].strip(), line)


def set_asides_apart(written: str) -> Message:
    """The message, with everything blanked out that must not be taken for a card."""
    text = "\n".join(respelt(unicodedata.normalize("NFC", written)).splitlines())
    text = _without_numbering(_INVISIBLE.sub("", _KEYCAP.sub(r"\1)", text)))
    plain = "".join(map(_plain, text)).translate(_SIGNS)
    # Only the last accent of a word tells anything: « échange » from « échangé ».
    plain = re.sub(r"é(?=[^\W\d])", "e", re.sub(r"(?<=[^\W\d])-(?=[^\W\d])", " ", plain))
    plain = _blanked(_QUOTED, plain, " ")
    turns = [*_STAMP.finditer(plain)] or _SPEAKER.finditer(plain)
    speakers = [(turn.start(), turn["speaker"]) for turn in turns if turn["speaker"]]
    if correction := _CORRECTION.search(plain):
        raise Message(text, plain, []).refusal(Ambiguity.WHICH_LIST, *correction.span())
    plain = re.sub(r"(?<=\d)\*(?=\d)", "x", _blanked(_STRUCK, _blanked(_STAMP, plain, " "), ","))
    plain = _blanked(_MARKUP, _blanked(_ADDRESS, plain, ASIDE), " ")
    for aside in _ASIDES:
        plain = _blanked(re.compile(aside, re.M), plain, ASIDE)
    for word in _MIXED.finditer(plain):
        if _MISTYPED.fullmatch(word[0]):
            raise Message(text, plain, []).refusal(Ambiguity.WORD, *word.span())
    plain = _MIXED.sub(lambda at: at[0] if _GLUED.fullmatch(at[0]) else ASIDE * len(at[0]), plain)
    return Message(text, plain, speakers)


@lru_cache(maxsize=1024)
def _plain(character: str) -> str:
    """One character for one, so that offsets hold."""
    if character.isdecimal():
        return str(int(character))
    if character != "\n" and (character.isspace() or character == ASIDE):
        return " "
    if not character.isalpha() or character.lower() in "éà":
        return character.lower()[0]
    return unicodedata.normalize("NFKD", character).lower()[0]


def _blanked(pattern: re.Pattern[str], plain: str, filler: str) -> str:
    return pattern.sub(lambda found: re.sub(".", filler, found[0]), plain)


def _without_numbering(text: str) -> str:
    """Blanks the 1. 2. 3. of a numbered list. `1 - 5` opens one only if `2 - ` follows."""
    found = list(_NUMBERING.finditer(text))
    places = [(int(each[1]), each[2]) for each in found]
    numbering, last = set(), 0
    for at, (place, sign) in enumerate(places):
        followed = (place + 1, sign) in places[at + 1 : at + 2]
        if (place == 1 and (sign[-1] in ".)" or followed)) or (last and place == last + 1):
            numbering.add(found[at].start())
            last = place
        elif sign == places[0][1] and text[found[at].end() : found[at].end() + 2].strip().isalpha():
            return text  # `1. Yoda`, then `12. Luke`: these are cards and their names.
    return _NUMBERING.sub(lambda at: " " * len(at[0]) if at.start() in numbering else at[0], text)

"""The numbers of a message that may be cards.

Times, prices, quotations and names are blanked out first. What is left is gathered into runs of
numbers that stand together, such as `4, la 12 (x2) et 20 à 25`. Offsets never change, so that an
error can quote the message.
"""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from collection.core.cards import CARDS
from collection.lists import tokens, words
from collection.lists.tokens import Ambiguity, Kind, NotUnderstood, cues_of, words_in
from collection.lists.words import ASIDE, CARD_PREFIX, COPIES, RETRACTIONS, Cue, meaning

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
    rf"(?<!\d-){_FIRST}[0-5][.,]\d ?/ ?5{_LAST}",  # a seller's rating
    # Ages, and other things that are counted.
    rf"\b(?:de|ont) \d\d?(?:, \d\d?)?{_TO}(?=\d\d? ?ans)|\b(?:aged?|s?he s|turn\w+) \d\d?\b",
    r"\b(?:fils|fille|son|daughter) \(\d\d?\)",
    r"\b\d+(?:[.,]\d(?= ?km))?[ -]?(?:%|(?:ans?|years?|yrs?|yo|mois|semaines?|weeks?|jours|days"
    r"|min|minutes?|mn|km|miles?|enfants|kids|children|paquets?|packs?|packets?|pochettes?"
    r"|sachets?|boosters?|timbres?|familles|families)\b)",
    r"(?<![\d/])\d\d? ?(?:sur|out of|of) (?:les |the )?72\b|\b(?:les|des|all|the) 72 car[td]e?s",
    r"\b(?:sur|out of) (?:les |the )?72\b|\b(?:album|progress\w*)\W{1,3}\d\d? ?/ ?72\b",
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
_CARD_NAME = re.compile(
    rf"(?:(?P<line>^[^\w\n#]*)|[,;:•*-] ?)(?P<mark>(?:(?i:{CARD_PREFIX}|sticker) ?){{0,2}})"
    r"(?P<card>\d\d?)(?P<joint> ?[-–—:=.()] ?|[ \t])"
    r"(?P<name>(?:(?<=[ \t(])\d[\d-]*)?[A-ZÉ][^,;:()\n]{0,40}?)(?=[,;]| \(| ?[x×] ?\d+ *$|\)?$)",
    re.M,
)
_CARDS_IN_NAME = re.compile(r"\s\d+\s+\S|\s\d+[-./]|(?:\s(?:et|and|ou|la|à|[-–/+&])\s|[#°] ?)\d")
_MARKED_NUMBER = re.compile(rf"(?:(?:l[ae]s?|et|{CARD_PREFIX})\.? ?)+\d")
# `#6: 1 extra`, `6 (+1)` and `6 : 2 exemplaires` speak of a card's copies.
_COPIES_NOTE = re.compile(
    r"(?<=\d)(?: ?: ?| - | ?\()(?:\+[1-9]|[1-9] (?:extras?|spares?|(?:en )?doubles?|en trop)"
    rf"|(?P<count>\d) (?:{COPIES}))(?:\)| *$)",
    re.M,
)
# A word of letters and digits is a name, such as CM2, unless a space was left out.
_MIXED = re.compile(r"(?<![^\W_])(?=[^\W_]*\d)(?=[^\W_]*[^\W\d_])[^\W_]+")
_GLUED = re.compile(
    r"(?:(?:[^\W\d]{4,}+|l[ae]s?|no?|num|et|g|dbl|mq|x)?\d++(?:[xaà](?=\d))?)++"
    r"(?:x|et|ex|[^\W\d]{4,})?"
)
_MISTYPED = re.compile(r"[lio]\d|\d[lio]")

_SEVERAL = r"(?:[2-9]|deux|trois|quatre|two|three|four)"
_MARK = rf"(?:(?<![a-z])(?:l[ae]s?|du|the|{CARD_PREFIX})\.? ?|# ?)"
_TIMES = (  # « 2 fois la 24 »
    rf"\b{_SEVERAL} ?(?:fois |x (?={_MARK})|(?:{COPIES}) (?:de|du|of) |(?:de|du|of) (?={_MARK}))"
    r"|\b(?:two|three|four) of "
)
_BEFORE_NUMBER = re.compile(rf"(?P<times>{_TIMES})?(?P<mark>{_MARK}{{0,4}})$")
_COUNT_FIRST = re.compile(rf"(?:{_TIMES}){_MARK}{{0,4}}\d")
_SPELT_COUNT = re.compile(
    rf" (?:twice|(?:en )?{_SEVERAL} ?(?:{COPIES})(?!\w| (?:de |du |of )?(?:{_MARK}|\d)))"
)
_JOINT = re.compile(r"(?:[ ,;/|&+.·•~-]|et|é|ou|ni|and|n?or|puis|de){0,40}")
_RANGE = re.compile(rf" ?(?:{words.RANGE_WORDS}|jusqu [aà]u?|{words.RANGE_SIGNS}) ?")
_DASHED_LIST = re.compile(r"\d~* ?[-–] ?~*\d\d?~* ?[-–] ?~*\d\d?\b")
_PHONE = re.compile(r"0[1-9]([ .-])\d\d(?:\1\d\d){3}")
_DATE = re.compile(
    r"(?:[0-2]?\d|3[01])([/.])(?:0?[1-9]|1[0-2])(?:\1(?:2[4-9]))?|\d\d? ?/ ?72|\d\d?\.[0-5][05]"
)
_PLURAL = re.compile(r"(?:[eiu]es|ses)$")
_LAST_DAY = 31
_LARGEST_CLEAR_COUNT = 5
_MOST_DIGITS = 9
_NEARBY = 2000  # characters


@dataclass(frozen=True)
class Message:
    text: str  # as written, less the invisible characters
    plain: str  # as long: in small letters, with what is passed over blanked out
    speakers: list[tuple[int, str]]  # in a chat export, where each one begins

    def line_round(self, start: int, end: int) -> tuple[int, int]:
        line_end = self.text.find("\n", end)
        return self.text.rfind("\n", 0, start) + 1, len(self.text) if line_end < 0 else line_end

    def refusal(self, ambiguity: Ambiguity, start: int, end: int) -> NotUnderstood:
        line = self.text.count("\n", 0, start) + 1 if "\n" in self.text.strip() else None
        return NotUnderstood(ambiguity, self.text[start:end].strip(), line)


def set_asides_apart(written: str) -> Message:
    """Return the message with everything blanked out that must not be taken for a card."""
    text = "\n".join(words.respelt(unicodedata.normalize("NFC", written)).splitlines())
    text = _INVISIBLE.sub("", _KEYCAP.sub(r"\1)", text))
    # Only the last accent of a word tells anything: « échange » from « échangé ».
    plain = re.sub(r"(?<=[^\W\d])-(?=[^\W\d])", " ", tokens.plain_text(text))
    plain = _without_numbering(_without_card_names(text, re.sub(r"é(?=[^\W\d])", "e", plain)))
    counted = _COPIES_NOTE.sub(lambda note: f"x{note['count'] or 2}".ljust(len(note[0])), plain)
    plain = counted if words.mentions_doubles(re.findall(r"\w+", counted)) else plain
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


def _blanked(pattern: re.Pattern[str], plain: str, filler: str) -> str:
    return pattern.sub(lambda found: re.sub(".", filler, found[0]), plain)


def _without_card_names(text: str, plain: str) -> str:
    """Blank the names in `4 - Yoda, 8 - Luke`, and in a line such as `#61 - L9-37`."""
    names, is_sure, last = [], False, 0
    for found in _CARD_NAME.finditer(text):
        start, end = found.span("name")
        said = list(words_in(plain, start, end))
        # A remark may follow the name, as in `12 - Yoda réservée`.
        end = next((word.start for word in said if meaning([word.cue])), end)
        name, joint = text[start:end], found["joint"].strip()
        is_next, last = int(found["card"]) in (1, last + 1), int(found["card"])
        if has_digits := any(map(str.isdecimal, name)):
            # `1. Pilote 22` may be the first item of a numbered list.
            may_be_item = is_next and joint in ("", ".", ")") and re.search(r" \d+ *$", name)
            holds_cards = _CARDS_IN_NAME.search(name) or _MARKED_NUMBER.match(plain, start)
            is_name = found["line"] is not None and not holds_cards
            is_name &= bool(found["mark"]) or not may_be_item
        else:
            is_name = joint != "(" and any(w.cue is Cue.WORD and w.start < end for w in said)
        if is_name:
            names.append((found.start("joint"), end))
            is_sure |= has_digits or bool(found["mark"])
    blanked = list(plain)
    for start, end in names if is_sure or len(names) > 1 else ():  # one alone may be a town
        blanked[start:end] = " " * (end - start)
    return "".join(blanked)


def _without_numbering(text: str) -> str:
    """Blank the 1. 2. 3. of a numbered list. `1 - 5` opens one only if `2 - ` follows."""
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


@dataclass
class Item:
    """One number, with its count and its note."""

    number: int
    mark: str  # « la », « n° »
    copies: int
    start: int
    end: int
    note: Cue | None = None
    is_spelt: bool = False  # its count is in words, after it
    joint: str = ""  # what stands between it and the one before


@dataclass
class Run:
    """Numbers that stand together."""

    items: list[Item]
    doubtful: bool = False  # also the shape of a date, a score or a phone number
    is_bracketed: bool = False  # one number alone: a total, an age, a place

    @property
    def start(self) -> int:
        return self.items[0].start

    @property
    def end(self) -> int:
        return self.items[-1].end

    @property
    def numbers(self) -> set[int]:
        return {item.number for item in self.items}

    @property
    def rises(self) -> bool:
        return not self.is_lone and all(a.number <= b.number for a, b in pairwise(self.items))

    @property
    def may_be_days(self) -> bool:
        return self.items[0].mark.strip() in ("le", "du") and max(self.numbers) <= _LAST_DAY

    @property
    def is_lone(self) -> bool:
        return len(self.items) == 1

    @property
    def is_marked(self) -> bool:
        """Whether it is surely cards, as « la 12 » is. « Le 12 » may be a day."""
        return self.items[0].mark.strip() not in ("", "le", "les", "du", "the")

    @property
    def is_bare(self) -> bool:
        """Whether it is one number, with nothing to show that it is a card."""
        return self.is_lone and not self.is_marked and self.items[0].copies == 1

    @property
    def ends_with_spelt_count(self) -> bool:
        *others, last = self.items
        return last.is_spelt and {item.copies for item in others} == {1}

    @property
    def is_dashed_pair(self) -> bool:
        """Whether it is two numbers and a dash, neither being the first or the last card."""
        is_pair = [item.joint for item in self.items] == ["", "-"]
        return is_pair and self.numbers.isdisjoint({CARDS[0], CARDS[-1]})


def runs_in(message: Message, start: int, end: int) -> Iterator[Run]:
    """Yield the runs of one line."""
    items: list[Item] = []
    for item in _items(message, start, end):
        item.joint = message.plain[items[-1].end : item.start] if items else ""
        if items and not _goes_on(items, item):
            yield from _without_doubtful_end(message, items)
            items, item.joint = [], ""
        items.append(item)
    yield from _without_doubtful_end(message, items)


def _items(message: Message, start: int, end: int) -> Iterator[Item]:
    """Yield each number of a line, with the words before it, and its count and note."""
    plain, item = message.plain, None
    for token in tokens.tokenise(plain, start, end):
        if token.start < start:
            continue
        follows = item and not plain[item.end : token.start].strip()
        is_total = re.search("/|car", plain[token.start : token.end])  # `(31/72)`, `(3 cartes)`
        if item and follows and token.kind == Kind.NOTE and token.value:
            item.note, item.end = _note(message, token.start + 1, token.end - 1), token.end
        elif item and follows and token.kind == Kind.COUNT and not is_total:
            item.copies, item.end = int(token.value[:_MOST_DIGITS]), token.end
        elif token.kind in (Kind.NUMBER, Kind.COUNT) and not _COUNT_FIRST.match(plain, token.start):
            yield from filter(None, [item])
            at = plain.index(token.value, token.start)
            before = _BEFORE_NUMBER.search(plain, max(start, at - 40), at)
            assert before  # it matches an empty text
            number, copies = int(token.value[:_MOST_DIGITS]), 2 if before["times"] else 1
            item = Item(number, before["mark"], copies, before.start(), at + len(token.value))
        else:
            continue
        if spelt := _SPELT_COUNT.match(plain, item.end, end):
            item.copies, item.end, item.is_spelt = 2, spelt.end(), True
        start = item.end
    yield from filter(None, [item])


def _note(message: Message, start: int, end: int) -> Cue | None:
    """Return what a note says of its card, or `WORD` for unknown words that are not a name."""
    text = message.plain[start:end].strip()
    cues = cues_of(message.plain, start, end)
    said = Cue.FOUND if text == "ok" else meaning(cues)
    # « toutes réservées » and « les autres c'est bon » speak of more than this card.
    of_others = cues[:1] in ([Cue.WORD], [Cue.PLURAL]) or _PLURAL.search(text)
    for_someone = cues[:2] == [Cue.PURPOSE, Cue.WORD]
    if "?" in text or text in ("no", "non") or (of_others if said in RETRACTIONS else for_someone):
        return Cue.UNCLEAR
    if said:
        return said
    return Cue.WORD if Cue.WORD in cues and message.text[start].islower() else None


def _goes_on(items: list[Item], item: Item) -> bool:
    """Return True if an item continues the run. A change of separator may begin a remark."""
    if _RANGE.fullmatch(item.joint):
        return True
    if not _JOINT.fullmatch(item.joint) or ". " in item.joint:
        return False
    joint, last = item.joint.strip(), items[-1].joint
    divides = joint in (";", "|") or (joint in ("-", "/") and joint != item.joint)
    if divides and len(items) > 1:
        return joint in last and last != "-"
    return not item.mark.startswith("l") or bool(items[-1].mark)


def _without_doubtful_end(message: Message, items: list[Item]) -> Iterator[Run]:
    """Yield the run, and separately a phone number or a date at its end."""

    def has_shape(shape: re.Pattern[str], part: list[Item]) -> bool:
        return bool(shape.fullmatch(message.plain, part[0].start, part[-1].end))

    for shape, length in ((_PHONE, 5), (_DATE, 2)):
        cards, end = items[:-length], items[-length:]
        if cards and has_shape(shape, end):
            falls = cards[-1].number > end[0].number
            if falls if shape is _PHONE else end[0].joint != end[1].joint:
                yield Run(cards)
                items = end
    if items:
        around = message.plain[items[0].start - 1] + message.plain[items[0].end : items[0].end + 1]
        doubtful = has_shape(_PHONE, items) or has_shape(_DATE, items)
        yield Run(items, doubtful, is_bracketed=around in ("()", "[]"))


def cards_of(
    message: Message, run: Run, listed: set[int], *, exported: bool
) -> list[tuple[int, Item]]:
    """Return each card of a run, with the item that gives it. `listed` are already in its list.

    Only in an `exported` album is `2x17` surely seventeen of card 2.
    """
    if run.numbers == {0}:  # « Doubles : 0 »
        return []
    cards = []
    for item in run.items:
        if item.number not in CARDS:
            raise message.refusal(Ambiguity.NOT_A_CARD, item.start, item.end)
        if item.note is Cue.UNCLEAR or (item.note is Cue.WORD and item is not run.items[-1]):
            raise message.refusal(Ambiguity.NOTE, item.start, item.end)
        if not exported and _may_be_count_first(message, item):
            raise message.refusal(Ambiguity.COUNT, item.start, item.end)
        cards.append((item.number, item))
    for at, (first, last) in enumerate(pairwise(run.items)):
        if _is_range(message, run, at + 1):
            if first.number >= last.number or last.note in RETRACTIONS:
                raise message.refusal(Ambiguity.BACKWARDS, first.start, last.end)
            inside = range(first.number + 1, last.number)
            # A range that overlaps its list is none: `1-4,7 / 3-19,22` is a page, then its cards.
            earlier = listed | {card for card, item in cards if item.start < first.start}
            if earlier & {first.number, *inside, last.number}:
                raise message.refusal(Ambiguity.RANGE_OR_CARDS, first.start, last.end)
            cards += [(card, last) for card in inside]
    return cards


def _may_be_count_first(message: Message, item: Item) -> bool:
    written = message.text[item.start : item.end]
    reversible = item.number <= 9 and item.copies > max(item.number, _LARGEST_CLEAR_COUNT)
    return reversible and not item.mark and not re.search(r" [x×]\d|\(", written)


def _is_range(message: Message, run: Run, at: int) -> bool:
    """Return True if an item ends a range. A dash makes one, unless dashes separate the cards."""
    first, last = run.items[at - 1 : at + 1]
    if _RANGE.fullmatch(last.joint):
        trails_off = last.joint[0] in ".…" and last.joint.endswith(" ")  # « 7… 41 »
        if trails_off or _RANGE.fullmatch(first.joint):
            raise message.refusal(Ambiguity.RANGE_OR_CARDS, first.start, last.end)
        return True
    dashed = ["-" in item.joint for item in run.items[max(0, at - 1) : at + 2]]
    if last.joint.strip() != "-" or sum(dashed) > 1 or last.number == first.number + 1:
        return False
    if first.copies > 1 or first.note or last.mark.startswith("l"):
        return False
    if last.mark and last.joint != "-":  # « n° 28 - n° 54 »
        return False
    if not _DASHED_LIST.search(message.text, max(0, run.start - _NEARBY), run.end + _NEARBY):
        if last.joint == "-":
            return True
    elif len(run.items) == 2:
        return False
    raise message.refusal(Ambiguity.RANGE_OR_CARDS, first.start, last.end)

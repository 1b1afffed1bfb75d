"""Cards, families, colours and lists in words."""

from collections.abc import Iterable, Mapping
from itertools import groupby

from collection.cards.change import DEFAULT_OWNER_NAME
from collection.cards.colours import COLOURS
from collection.cards.names import is_control
from collection.wording.language import _, language, ngettext, pgettext

_LONGEST_QUOTE = 60


def printable(text: str) -> str:
    """The text with its control characters spelt out, so that they are shown and not obeyed."""
    return "".join(ascii(c)[1:-1] if is_control(c) and c != "\n" else c for c in text)


def quoted(text: str) -> str:
    line = " ".join(text.split())
    short = line if len(line) <= _LONGEST_QUOTE else line[:_LONGEST_QUOTE] + "…"
    return _("“{text}”").format(text=printable(short))


def listed(items: Iterable[object]) -> str:
    """`1, 2 and 3`."""
    *most, last = [*map(str, items)] or [""]
    return _("{most} and {last}").format(most=", ".join(most), last=last) if most else last


def number(value: int) -> str:
    """`9,999` or `9 999`."""
    return f"{value:,}".replace(",", "\xa0" if language() == "fr" else ",")


def card_items(cards: Mapping[int, int] | Iterable[int]) -> list[str]:
    """`12 ×2`, `31`, and `40-46` for a run of four single cards or more: what `add` reads."""
    counts = cards if isinstance(cards, Mapping) else dict.fromkeys(cards, 1)
    items: list[str] = []
    places = enumerate(sorted(counts))
    for (_gap, count), group in groupby(places, lambda at: (at[1] - at[0], counts[at[1]])):
        run = [card for _place, card in group]
        if count == 1 and len(run) > 3:
            items.append(f"{run[0]}-{run[-1]}")
        else:
            items += [f"{card} ×{count}" if count > 1 else str(card) for card in run]
    return items


def cards_in_words(cards: Mapping[int, int] | Iterable[int]) -> str:
    """`12 ×2 and 31`."""
    return listed(card_items(cards))


def album_label(name: str) -> str:
    """An album's name where it stands alone, as in a title or a list."""
    return _("My cards") if name == DEFAULT_OWNER_NAME else name


def album_of(name: str) -> str:
    """An album's name inside a sentence, as after "to", "with" or "of"."""
    return pgettext("the first album", "me") if name == DEFAULT_OWNER_NAME else name


def family_label(cards: Iterable[int]) -> str:
    """`10-11-12`."""
    return "-".join(map(str, cards))


def families_in_words(families: Iterable[Iterable[int]]) -> str:
    return listed(map(family_label, families))


def families_count(count: int) -> str:
    return ngettext("{count} family", "{count} families", count).format(count=count)


def colour_name(colour: str, *, feminine: bool = False) -> str:
    """The colour in the user's language. It is `feminine` after « carte » and « famille »."""
    if language() != "fr":
        return colour
    return COLOURS[colour].french_feminine if feminine else COLOURS[colour].french

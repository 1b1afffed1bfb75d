"""Printed cards and the album, in words."""

from collection.cards.card_size import CardSize
from collection.wording.language import _, language


def sleeves_advice() -> str:
    return _(
        "Print at actual size. Put every card of the deck in an opaque sleeve, "
        "or the backs give the printed ones away."
    )


def size_in_words(size: CardSize) -> str:
    """`63.5 × 88 mm`."""
    text = f"{size.width:g}\xa0×\xa0{size.height:g}\xa0mm"
    return text.replace(".", ",") if language() == "fr" else text


def album_title(owner: str | None) -> str:
    return _("My collection") if owner is None else _("{name}'s album").format(name=owner)

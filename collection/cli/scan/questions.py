"""The questions that a scan asks in a terminal, before anything is recorded."""

import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import typer

from collection.cli import terminal
from collection.core.cards import CARDS
from collection.core.language import _
from collection.core.text import fold
from collection.scan.messages import (
    doubt_in_words,
    offer_in_words,
    retake_in_words,
    typed_note,
    unproven_in_words,
)
from collection.scan.opening import photo_part
from collection.scan.reading import thumbnail
from collection.scan.recording import Answer, Scan, lesson_of, review_scan
from collection.scan.review import Review, Reviewed
from collection.store.database import Store

_CLOSE_UP_COLUMNS = 44
# In both languages, whichever is spoken. Enter alone skips, so that haste adds nothing.
_ACCEPT = ("y", "yes", "o", "oui", "a", "accept")
_SKIP = ("", "n", "no", "non", "s", "skip", "p", "passer")
_MISSING = ("m", "missing", "manquantes")
_VIEW = ("v", "view", "voir")


def ask_about(store: Store, scan: Scan, keys: Sequence[str]) -> None:
    """Ask about those photos, and gather the answers in `scan`. One may settle a later question."""
    review = review_scan(store, scan)

    def reply(answer: Answer) -> None:
        answer(review)
        scan.answers.append(answer)

    for key in keys:
        if (seen := review.look(key)).retaken and key in scan.keys:
            reply(_ask_retake(seen))
    if answer := _ask_offer(review, keys):
        reply(answer)
    with TemporaryDirectory(prefix="familles-", ignore_cleanup_errors=True) as folder:
        for index, key in enumerate(keys, 1):
            seen = review.look(key)
            # A photo that is read again has asked its first questions already.
            for place in (
                at for at in seen.doubtful if key in scan.keys or at in seen.shot.read_late
            ):
                picture = Path(folder, f"{index}-{place + 1}.jpg")
                if number := _ask_card(store, review, seen, place, picture):
                    reply(partial(Review.answer, key=key, place=place, number=number))
    for family in lesson_of(store, review).unproven:
        terminal.say(unproven_in_words(family))
        printed = terminal.agrees(_("Is that really what is printed on the card?"))
        reply(partial(Review.answer_family, family=family, printed=printed))
        if printed:
            break


def _ask_offer(review: Review, keys: Sequence[str]) -> Answer | None:
    """Ask about the cards that are read and wait for a yes, if there are any."""
    offered, typed = review.offer(keys)
    if not offered:
        return None
    terminal.say(offer_in_words(offered, typed))
    if typed and typed != offered:
        prompt = _("Add them? y for all, m for the missing ones only, or Enter for none:")
        while (answer := fold(terminal.ask(prompt) or "")) not in (*_ACCEPT, *_SKIP, *_MISSING):
            pass
    else:
        answer = _ACCEPT[0] if terminal.agrees(_("Add them?")) else ""
    if answer in _SKIP:
        return partial(Review.decline, keys=keys)
    return partial(Review.accept, keys=keys, but_typed=answer in _MISSING)


def _ask_retake(seen: Reviewed) -> Answer:
    summary = retake_in_words(seen)
    terminal.say(_("{name}: {summary}").format(name=seen.photo.name, summary=summary))
    if terminal.agrees(_("Are they other copies, to be added too?")):
        return partial(Review.count_as_copies, key=seen.shot.key)
    return partial(Review.skip, key=seen.shot.key, places=seen.retaken)


def _ask_card(
    store: Store, review: Review, seen: Reviewed, place: int, picture: Path
) -> int | None:
    card, name = seen.photo.cards[place], Path(seen.photo.name).name
    picture.write_bytes(card.picture or photo_part(store, seen.shot.key, f"picture-{place}") or b"")
    terminal.say(["", _("{name}: {summary}").format(name=name, summary=doubt_in_words(card))])
    terminal.say(typed_note(review.typed, [card.number]))
    if close_up := card.close_up or photo_part(store, seen.shot.key, f"close_up-{place}"):
        _draw(close_up)
    terminal.show(_("Picture: {path}").format(path=picture))
    while True:
        prompt = _("y to accept, the right number, v to view, or Enter to skip:")
        answer = fold(terminal.ask(prompt) or "")
        if answer in _ACCEPT or answer in _SKIP:
            return card.number if answer in _ACCEPT else None
        if answer in _VIEW:
            typer.launch(str(picture))
        elif (typed := re.fullmatch(r"(?:n[°o]\s*)?([0-9]{1,2})", answer)) and int(
            typed[1]
        ) in CARDS:
            return int(typed[1])
        else:
            terminal.say(_("Cards go from 1 to 72."))


def _draw(jpeg: bytes) -> None:
    """Two pixels to a character, where the terminal has colours enough."""
    from rich.text import Text

    console = terminal.console()
    if console.color_system not in ("256", "truecolor") or console.no_color:
        return
    if console.encoding.startswith("utf"):
        rows = thumbnail(jpeg, min(_CLOSE_UP_COLUMNS, console.width))
        for upper, lower in zip(rows[::2], rows[1::2], strict=True):
            styles = (
                "rgb({},{},{}) on rgb({},{},{})".format(*top, *bottom)
                for top, bottom in zip(upper, lower, strict=True)
            )
            console.print(Text.assemble(*(("▀", style) for style in styles)))

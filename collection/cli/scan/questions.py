"""The questions that a scan asks in a terminal, before anything is recorded."""

import re
from pathlib import Path
from tempfile import TemporaryDirectory

import typer

from collection.actions.scan.recording import thumbnail, unproven_families
from collection.actions.scan.review import CardQuestion, Scan
from collection.cards.holdings import CARDS
from collection.cards.names import fold
from collection.cli import terminal
from collection.store.database import Store
from collection.wording.language import _
from collection.wording.scan import doubt_in_words, retake_in_words, unproven_in_words

_CLOSE_UP_COLUMNS = 44
# In both languages, whichever is spoken. Enter alone skips, so that haste adds nothing.
_ACCEPT = ("y", "yes", "o", "oui", "a", "accept")
_SKIP = ("", "n", "no", "non", "s", "skip", "p", "passer")
_VIEW = ("v", "view", "voir")


def ask_about(store: Store, scan: Scan) -> None:
    for at in scan.retakes:
        photo = scan.photos[at]
        terminal.say(_("{name}: {summary}").format(name=photo.name, summary=retake_in_words(photo)))
        if terminal.agrees(_("Are they other copies, to be added too?")):
            scan.count_as_copies(at)
    with TemporaryDirectory(prefix="familles-", ignore_cleanup_errors=True) as folder:
        for question in scan.questions:
            if number := _ask_card(scan, question, Path(folder)):
                scan.answer(question.photo, question.card, number)
    for family in unproven_families(store, scan):
        terminal.say(unproven_in_words(family))
        printed = terminal.agrees(_("Is that really what is printed on the card?"))
        scan.answer_family(family, printed=printed)
        if printed:
            break


def _ask_card(scan: Scan, question: CardQuestion, folder: Path) -> int | None:
    card, name = question.sighting, Path(scan.photos[question.photo].name).name
    picture = folder / f"{question.photo + 1}-{question.card + 1}.jpg"
    picture.write_bytes(card.picture or b"")
    terminal.say(["", _("{name}: {summary}").format(name=name, summary=doubt_in_words(card))])
    if card.close_up:
        _draw(card.close_up)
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

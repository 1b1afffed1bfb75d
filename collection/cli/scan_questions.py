"""The questions that `familles scan` asks in a terminal. Importing this loads OpenCV."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory

import typer
from rich.text import Text

from collection.cli import terminal
from collection.core.cards import CARDS, Holdings
from collection.core.language import _, ngettext
from collection.core.text import fold
from collection.scan import messages as words
from collection.scan.reading import name_card
from collection.scan.review import Photo, Questions, Review
from collection.scan.storage import read_part
from collection.store.database import Store
from collection.vision.pictures import colour_rows
from collection.vision.results import Doubt

_CLOSE_UP_COLUMNS, _CARD_COLUMNS = 44, 28
# In both languages, whichever is spoken. Enter alone leaves a question open.
_YES = dict.fromkeys(("y", "yes", "o", "oui", "a", "accept"), "yes")
_NO = dict.fromkeys(("n", "no", "non"), "no")
_SKIP = dict.fromkeys(("", "s", "skip", "p", "passer"), "")
_MISSING = dict.fromkeys(("m", "missing", "manquantes"), "missing")
_DOUBLE = dict.fromkeys(("d", "double", "doubles"), "double")
_SAME = dict.fromkeys(("s", "same", "m", "meme", "memes"), "same")
_VIEW = dict.fromkeys(("v", "view", "voir"), "view")
_NUMBER = re.compile(r"(?:n[°o]\s*)?([0-9]{1,2})")


def ask_about(store: Store, review: Review, photos: Sequence[Photo]) -> None:
    """Ask the questions of these photos, first those whose answer may settle others."""
    with TemporaryDirectory(prefix="familles-", ignore_cleanup_errors=True) as folder:
        dialogue = _Dialogue(store, review, Path(folder))
        for photo in photos:
            if not dialogue.ask_for_a_lesson(photo):
                break
        for photo in reversed(photos):
            dialogue.ask_retake(photo)
        for photo in photos:
            dialogue.ask_unlike(photo)
            dialogue.ask_offer(photo)
            dialogue.ask_doubts(photo)
        for photo in review.to_check_again:
            if not dialogue.ask_doubts(photo):
                break
        dialogue.ask_families()


@dataclass
class _Dialogue:
    store: Store
    review: Review
    folder: Path  # for the cards' pictures

    def ask_families(self) -> None:
        for family in self.review.evidence.unproven:
            terminal.say(words.unproven_in_words(family))
            prompt = _("Is that what the card says? y, n, or Enter to skip:")
            if answer := _choose(prompt, _YES | _NO):
                self.review.answer_family(family, printed=answer == "yes")
            if answer == "yes":
                break

    def ask_for_a_lesson(self, photo: Photo) -> bool:
        """Ask for one card's number until it teaches the design. Return False if it is skipped."""
        while photo.views and (place := self.review.questions(photo).card_to_name) is not None:
            self._say(photo, words.number_request())
            prompt = _("Its number, v to view, or Enter to skip:")
            number = self._ask_number(photo, place, prompt, {})
            if not (isinstance(number, int) and self._give(photo, place, number)):
                return False
        return True

    def ask_retake(self, photo: Photo) -> None:
        if (questions := self.review.questions(photo)).retaken:
            self._say(photo, words.retake_in_words(questions))
            if answer := _choose(_double_or_same(len(questions.retaken)), _DOUBLE | _SAME):
                (self.review.doubles if answer == "double" else self.review.same_cards)(photo)

    def ask_unlike(self, photo: Photo) -> None:
        if (questions := self.review.questions(photo)).unlike:
            self._say(photo, words.unlike_in_words(questions))
            self._show(photo, questions.unlike[0])
            self._ask_to_add(questions, questions.unlike)

    def ask_offer(self, photo: Photo) -> None:
        if (questions := self.review.questions(photo)).offered:
            self._say(photo, words.offer_in_words(questions.cards_at(questions.offered)))
            self._ask_to_add(questions, questions.offered)

    def _ask_to_add(self, questions: Questions, places: list[int]) -> None:
        cards = questions.cards_at(places)
        typed = self.review.typed_among(cards)
        terminal.say(words.typed_note(typed))
        if typed and typed != cards:
            prompt = _("Add them? y for all, m for the missing ones only, or n:")
        else:
            prompt = _("Add them? y, n, or Enter to skip:")
        answer = _choose(prompt, _YES | _NO | _MISSING)
        if answer == "no":
            self.review.skip(questions.photo, places)
        elif answer:
            self.review.accept(questions.photo, places, but_typed=answer == "missing")

    def ask_doubts(self, photo: Photo) -> bool:
        """Ask about each doubtful card. Return False if checking the added ones is put off."""
        for place in self.review.questions(photo).doubtful:
            if place not in self.review.questions(photo).doubtful:
                continue  # An earlier answer has settled it.
            view = photo.views[place]
            self._say(photo, words.doubt_in_words(view))
            if view.may_be_other_end:
                prompt = _("d for a double, s for the same card, the right number, or Enter:")
                choices = _DOUBLE | _SAME
            else:
                prompt = _("y to accept, the right number, v to view, or Enter to skip:")
                choices = _YES if view.count else _YES | _NO
            answer = self._ask_number(photo, place, prompt, choices)
            if view.count and not answer:
                return False
            if answer in ("same", "no"):
                self.review.skip(photo, [place])
            elif answer:
                number = answer if isinstance(answer, int) else view.seen.number or 0
                self._give(photo, place, number, is_double=answer == "double")
        return True

    def _give(self, photo: Photo, place: int, number: int, *, is_double: bool = False) -> bool:
        """Give a card its number. Return False if it may be a typed one, and that is left open."""
        adds = True
        if not is_double and self.review.may_be_typed(photo, place, number):
            terminal.say(words.typed_note(Holdings([number])))
            if not (answer := _choose(_double_or_same(1), _DOUBLE | _SAME)):
                return False
            adds = answer == "double"
        lesson = name_card(self.store, self.review, photo, place, number, adds=adds, may_ask=False)
        terminal.say(words.teaching_in_words(lesson) if lesson else [])
        return True

    def _ask_number(
        self, photo: Photo, place: int, prompt: str, choices: Mapping[str, str]
    ) -> int | str:
        picture = self._show(photo, place)
        while True:
            typed = fold(terminal.ask(prompt) or "")
            if (answer := {**_SKIP, **_VIEW, **choices}.get(typed)) == "view":
                if picture:
                    typer.launch(str(picture))
            elif answer is not None:
                return answer
            elif (found := _NUMBER.fullmatch(typed)) and int(found[1]) in CARDS:
                return int(found[1])
            else:
                terminal.say(_("Cards go from 1 to 72."))

    def _say(self, photo: Photo, text: str) -> None:
        terminal.say(["", words.about(PurePath(photo.name).name, text)])

    def _show(self, photo: Photo, place: int) -> Path | None:
        """Draw the card, and return the file of its picture."""
        card, path = photo.views[place].seen, self.folder / f"{photo.key[:4]}-{place + 1}.jpg"
        picture = card.picture or read_part(self.store, photo.key, f"picture-{place}")
        if not picture:
            return photo.file
        close_up = card.close_up or read_part(self.store, photo.key, f"close_up-{place}")
        if close_up and card.doubt is Doubt.UNCLEAR:
            _draw(close_up, _CLOSE_UP_COLUMNS)
        else:
            _draw(picture, _CARD_COLUMNS)
        path.write_bytes(picture)
        terminal.show(_("Picture: {path}").format(path=path))
        return path


def _double_or_same(count: int) -> str:
    return ngettext(
        "d if it is a double, s if it is the same card:",
        "d if they are doubles, s if they are the same cards:",
        count,
    )


def _choose(prompt: str, choices: Mapping[str, str]) -> str:
    """Ask until the answer is one of the choices, and return its meaning. Enter gives ""."""
    while (answer := {**_SKIP, **choices}.get(fold(terminal.ask(prompt) or ""))) is None:
        pass
    return answer


def _draw(jpeg: bytes, columns: int) -> None:
    """Draw two pixels to a character, where the terminal has colours enough."""
    console = terminal.console()
    colourful = console.color_system in ("256", "truecolor") and not console.no_color
    if colourful and console.encoding.startswith("utf"):
        rows = colour_rows(jpeg, min(columns, console.width))
        for upper, lower in zip(rows[::2], rows[1::2], strict=True):
            styles = (
                "rgb({},{},{}) on rgb({},{},{})".format(*top, *bottom)
                for top, bottom in zip(upper, lower, strict=True)
            )
            console.print(Text.assemble(*(("▀", style) for style in styles)))

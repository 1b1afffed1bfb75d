"""`familles scan`."""

import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer
from typer import Argument, Option, Typer

from collection.album.messages import assumption_news, assumption_note, outcome_lines
from collection.cli import terminal
from collection.cli.commands import command
from collection.cli.options import DryRunOption, JsonOption, OwnerOption
from collection.cli.terminal import WrongUsage, command_line, open_store
from collection.core.cards import CARDS, Holdings
from collection.core.changes import Owner
from collection.core.language import N_, _, ngettext
from collection.core.steps import UNDO, Line
from collection.core.text import fold
from collection.scan import messages as words
from collection.scan.messages import (
    advice,
    close_up_request,
    doubt_in_words,
    examples_note,
    learnt_in_words,
    mirror_note,
    named_summary,
    offer_in_words,
    repeats_in_words,
    retake_in_words,
    stand_in_note,
    typed_note,
    unproven_in_words,
)
from collection.scan.opening import open_review, photo_part
from collection.scan.outlined import outlined_paths, save_outlined, save_sorted
from collection.scan.reading import examples, photos_at, read_all, read_named, thumbnail
from collection.scan.recording import (
    Answer,
    Arrival,
    Scan,
    lesson_of,
    record_scan,
    rehearse_scan,
    review_scan,
)
from collection.scan.review import IncompleteRecount, Review, Reviewed, ScanReport
from collection.scan.shots import Shot
from collection.scan.sorted import SortedPhoto
from collection.scan.sorting import sort_photos
from collection.scan.waiting import read_due
from collection.store.database import Store
from collection.vision.results import PhotoStatus, ScannedPhoto, Taught, Teaching

app = Typer()

_CLOSE_UP_COLUMNS = 44
# In both languages, whichever is spoken. Enter alone skips, so that haste adds nothing.
_ACCEPT = ("y", "yes", "o", "oui", "a", "accept")
_SKIP = ("", "n", "no", "non", "s", "skip", "p", "passer")
_MISSING = ("m", "missing", "manquantes")
_VIEW = ("v", "view", "voir")


@command(
    app,
    "scan",
    details=N_(
        "Lay up to 24 cards face up, and photograph them from above, without flash. "
        "Cards that are sure are added; you are asked about the others. "
        "The photos stay on this computer."
    ),
    examples=[
        "familles scan table.jpg",
        "familles scan photos --annotate checked",
        "familles scan close-up.jpg --is 12",
        "familles scan heap.jpg --sort --annotate sorted",
    ],
)
def scan(
    paths: Annotated[
        list[str],
        Argument(
            metavar=N_("PHOTO_OR_FOLDER"),
            help=N_("JPEG, PNG, WebP, TIFF or HEIC photos, or folders of them."),
        ),
    ],
    owner: OwnerOption = None,
    card: Annotated[
        int | None,
        Option(
            "--is",
            metavar=N_("CARD"),
            help=N_("The photo shows that one card: add it, and learn the set from it."),
        ),
    ] = None,
    sort: Annotated[
        bool, Option("--sort", help=N_("Say which of these cards go in the deck, and add none."))
    ] = False,
    dry_run: DryRunOption = False,
    again: Annotated[
        bool, Option("--again", help=N_("Count the cards even if they were scanned before."))
    ] = False,
    recount: Annotated[
        bool, Option("--replace", help=N_("A recount: these photos show all the cards."))
    ] = False,
    annotate: Annotated[
        str | None,
        Option("--annotate", metavar="DIR", help=N_("Save each photo there, its cards outlined.")),
    ] = None,
    force: Annotated[
        bool, Option("--force", help=N_("Replace outlined photos that are already there."))
    ] = False,
    as_json: JsonOption = False,
) -> None:
    from collection.scan.opening import check_scanner

    if (card is not None) + sort + recount > 1:
        raise WrongUsage(_("Give only one of --is, --sort and --replace."))
    check_scanner()

    folder = None if annotate is None else Path(annotate)
    options = ScanOptions(owner, card, dry_run, again, recount, folder, force, as_json)
    if not (run_sort if sort else run_scan)([Path(path) for path in paths], options):
        raise typer.Exit(1)


@dataclass(frozen=True)
class ScanOptions:
    owner: str | None
    card: int | None
    dry_run: bool
    again: bool
    recount: bool
    annotate: Path | None
    force: bool
    as_json: bool

    @property
    def asks(self) -> bool:
        return terminal.interactive() and not self.as_json and not self.dry_run

    def tell(self, lines: Sequence[Line], *, trouble: bool = False) -> None:
        (terminal.note if self.as_json or trouble else terminal.say)(lines)


def run_scan(paths: list[Path], options: ScanOptions) -> bool:
    """Scan, ask, record and report. False if a photo failed, or no card was seen at all."""
    store, sources = open_store(), photos_at(paths)
    if options.card is not None and len(sources) > 1:
        raise WrongUsage(_("--is takes one photo, of one card."))
    targets = outlined_paths(sources, options.annotate, force=options.force)
    owner = open_review(store, options.owner).owner  # A bad name is refused before the wait.
    scan, lesson = Scan(options.owner, again=options.again, recount=options.recount), None
    if options.card is None:
        with _progress(len(sources)) as advance:
            scan.arrivals = read_all(store, sources, advance)
    else:
        lesson = read_named(store, sources[0], options.card)
        scan.arrivals = [Arrival(lesson.photo, named=True)]
    if options.asks:
        ask_about(store, scan, scan.keys)
    review = review_scan(store, scan)
    reviews = review.looks(scan.keys)
    saved = save_outlined([seen.photo for seen in reviews], targets, force=options.force)
    try:
        report = (rehearse_scan if options.dry_run else record_scan)(store, scan)
    except IncompleteRecount:
        _show_photos(reviews, owner, options)
        if options.as_json:
            terminal.emit_json(_document([seen.photo for seen in reviews], None))
        raise
    _show_photos(report.reviews, owner, options)
    options.tell([*offer_lines(review, scan.keys), *report_lines(report), *saved])
    if lesson and not options.dry_run:
        mistaken = report.outcome and lesson.result in (Taught.NOT_ON_CARD, Taught.OTHER_NUMBER)
        options.tell([*words.teaching_in_words(lesson), *([UNDO] if mistaken else [])])
    if not lesson and _needs_a_lesson(report.reviews):
        options.tell(lesson_request(owner))
    waiting = _read_again(store, report.due, options)
    if options.as_json:
        terminal.emit_json(_document(report.photos, report) | _lesson_keys(lesson, waiting))
    return _went_well(report.photos)


def run_sort(paths: list[Path], options: ScanOptions) -> bool:
    """Say which cards go in the deck. False if a photo failed, or no card was seen at all."""
    store, sources = open_store(), photos_at(paths)
    targets = outlined_paths(sources, options.annotate, force=options.force)
    owner = sort_photos(store, options.owner, []).owner  # An unknown album is refused at once.
    with _progress(len(sources)) as advance:
        photos = [arrival.photo for arrival in read_all(store, sources, advance)]
    sorting = sort_photos(store, options.owner, [Shot(photo) for photo in photos])
    saved = save_sorted(sorting.photos, targets, force=options.force)
    for photo, each in zip(photos, sorting.photos, strict=True):
        lines = [words.named_summary(photo), *(f"  {line}" for line in words.sorted_lines(each))]
        options.tell(lines, trouble=bool(photo.error))
    hint = _("To see it on the photos, add --annotate and a folder.")
    options.tell(
        [*words.sorting_lines(sorting), *assumption_note(sorting.catalog), *(saved or [hint])]
    )
    if _needs_a_lesson([each.shot for each in sorting.photos]):
        options.tell(lesson_request(owner))
    if options.as_json:
        sorted_photos = list(map(_sorted_json, sorting.photos))
        more = {"photos": sorted_photos, "to_find": sorting.to_find.copies()}
        terminal.emit_json(_document([], None) | more)
    return _went_well(photos)


def scan_examples(store: Store) -> None:
    """The first step of `familles demo`."""
    sources = examples()
    with _progress(len(sources)) as advance:
        report = record_scan(store, Scan(None, read_all(store, sources, advance)))
    terminal.say([*map(words.named_summary, report.photos), *report_lines(report)])


def _read_again(store: Store, due: Sequence[str], options: ScanOptions) -> list[int]:
    """Read the waiting photos with what was just learnt. Returns the cards that wait for a yes."""
    if not due:
        return []
    with _progress(len(due)) as advance:
        for key in due:
            read_due(store, key)
            advance()
    review = open_review(store, options.owner)
    own = [key for key in due if key in review.shots]
    for seen in review.looks(own):
        line = _("{name}, read again: {summary}")
        options.tell([line.format(name=seen.photo.name, summary=words.photo_summary(seen.photo))])
    if not options.asks:
        options.tell(offer_lines(review, own))
        return review.offer(own)[0].copies()
    scan = Scan(options.owner)
    ask_about(store, scan, own)
    if scan.answers:
        terminal.say(report_lines(record_scan(store, scan)))
    return []


def _needs_a_lesson(batch: Sequence[Reviewed | Shot]) -> bool:
    """Whether to ask for a close-up. A stray picture of no card says nothing of the set."""
    with_cards = [each for each in batch if each.photo.cards]
    return any(each.wants_lesson for each in with_cards or batch)


def _went_well(photos: Sequence[ScannedPhoto]) -> bool:
    statuses = {photo.status for photo in photos}
    return PhotoStatus.FAILED not in statuses and statuses != {PhotoStatus.NO_CARDS}


def _show_photos(reviews: Sequence[Reviewed], owner: Owner, options: ScanOptions) -> None:
    for seen in reviews:
        options.tell(photo_lines(seen, owner), trouble=bool(seen.photo.error))


def _document(photos: Sequence[ScannedPhoto], report: ScanReport | None) -> dict[str, object]:
    outcome = report.outcome if report and not report.dry_run else None
    return {
        "photos": list(map(_photo_json, photos)),
        "added": outcome.added.copies() if outcome else [],
        "removed": outcome.removed.copies() if outcome else [],
    }


def _photo_json(photo: ScannedPhoto) -> dict[str, object]:
    return photo.to_json() | ({"error": words.photo_summary(photo)} if photo.error else {})


def _lesson_keys(lesson: Teaching | None, waiting: list[int]) -> dict[str, object]:
    taught = {"taught": lesson.result.value} if lesson and lesson.photo.cards else {}
    return {**taught, **({"waiting": waiting} if waiting else {})}


def _sorted_json(each: SortedPhoto) -> dict[str, object]:
    keep = {place: family is not None for place, family in each.marks.items()}
    cards = [
        card.to_json() | {"keep": keep.get(at)} for at, card in enumerate(each.shot.photo.cards)
    ]
    return _photo_json(each.shot.photo) | {"cards": cards}


@contextmanager
def _progress(photos: int) -> Iterator[Callable[[], object]]:
    if photos < 2 or not sys.stderr.isatty():
        yield lambda: None
        return
    from rich.progress import BarColumn, MofNCompleteColumn, Progress

    columns = (_("Reading the photos"), BarColumn(), MofNCompleteColumn())
    with Progress(*columns, console=terminal.console(stderr=True), transient=True) as bar:
        task = bar.add_task("", total=photos)
        yield lambda: bar.advance(task)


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


def photo_lines(seen: Reviewed, owner: Owner) -> list[str]:
    """One photo's summary, then what is left to do about it."""
    return [named_summary(seen.photo), *(f"  {line}" for line in _remarks(seen, owner))]


def offer_lines(review: Review, keys: Sequence[str]) -> list[str]:
    """The cards that wait for a yes, for whoever was not asked."""
    offered, typed = review.offer(keys)
    lines = offer_in_words(offered, typed) if offered else []
    if missing := offered - typed:
        message = _("To add the missing ones: {command}")
        lines.append(message.format(command=_adding(missing, review.owner)))
    return lines


def lesson_request(owner: Owner) -> list[str]:
    command = command_line("scan", _("PHOTO"), "--is", _("NUMBER"), owner=owner)
    return [close_up_request(), _("Then: {command}").format(command=command)]


def report_lines(report: ScanReport) -> Iterator[Line]:
    """What changed, after the lines of each photo."""
    if any(photo.status is PhotoStatus.ALREADY_SCANNED for photo in report.photos):
        yield _("To count a photo a second time, add --again.")
    yield from repeats_in_words(report)
    if report.outcome is None:
        yield _("Nothing was changed.")
        return
    yield from outcome_lines(report.outcome, dry_run=report.dry_run)
    unread = any(seen.unread or seen.doubtful for seen in report.reviews)
    if report.outcome.removed and unread and not report.dry_run:
        message = _("Cards that were not read are missing from this recount. To go back: {command}")
        yield message.format(command=command_line("collection", "undo"))
    yield from learnt_in_words(report)
    if not report.dry_run:
        yield from assumption_news(report.catalog_before, report.catalog_after)
    for family in report.unproven[:1]:
        yield unproven_in_words(family)
        command = command_line("catalog", "family", *family)
        yield _("If that is what it says: {command}").format(command=command)
    if any(photo.example for photo in report.photos):
        yield examples_note()


def _remarks(seen: Reviewed, owner: Owner) -> Iterator[str]:
    if seen.photo.status is not PhotoStatus.READ:
        return
    yield from mirror_note(seen.photo)
    yield from stand_in_note(seen.photo)
    if seen.retaken:
        yield retake_in_words(seen)
        message = _("Without --again they are not added. If they are other copies: {command}")
        yield message.format(command=_adding(seen.cards_at(seen.retaken), owner))
    if seen.doubtful:
        yield from (doubt_in_words(seen.photo.cards[place]) for place in seen.doubtful)
        yield ngettext(
            "It was not added. If the number is right: {command}",
            "They were not added. If the numbers are right: {command}",
            len(seen.doubtful),
        ).format(command=_adding(seen.cards_at(seen.doubtful), owner))
    yield from advice(seen)


def _adding(cards: Holdings, owner: Owner) -> str:
    return command_line("collection", "add", *cards.copies(), owner=owner)

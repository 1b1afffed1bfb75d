"""`familles scan`: its options and its answer."""

import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePath
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from collection.album.messages import outcome_lines
from collection.cli import terminal
from collection.cli.commands import command
from collection.cli.options import DryRunOption, OwnerOption, YesOption
from collection.cli.terminal import Reply, WrongUsage, open_store
from collection.core.cards import Holdings
from collection.core.colours import COLOURS
from collection.core.errors import OVERWRITE, UNDO, FamillesError, Line, Step
from collection.core.files import CannotWrite, write_file
from collection.core.language import N_, _, ngettext
from collection.scan import messages as words
from collection.scan.recording import Report, check_scanner, open_review, record
from collection.scan.review import Photo, Questions, Review
from collection.store.database import Store
from collection.vision.results import PhotoStatus, ScannedPhoto, Taught, Teaching

# The modules that load OpenCV are imported where they are used, after `check_scanner`.
if TYPE_CHECKING:
    from collection.vision.pictures import Label
    from collection.vision.scan import Source

app = Typer()

_ASIDE, _UNREAD = "#3a3a44", "#ff6e6e"

SHOW_A_CARD = Step(
    N_("Show the scanner one card, from close up: {command}"), "scan PHOTO --is NUMBER"
)
ANSWER = Step(N_("Answer on the Scan page: {command}"), "serve")
CONFIRM_FAMILY = Step(N_("If that is right: {command}"), "catalog family")
COUNT_AGAIN = Step(N_("To count a photo a second time, add --again."))
ANNOTATE = Step(N_("To see it on the photos, add --annotate and a folder."))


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
    json=True,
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
    yes: YesOption = False,
    annotate: Annotated[
        str | None,
        Option("--annotate", metavar="DIR", help=N_("Save each photo there, its cards outlined.")),
    ] = None,
    force: Annotated[
        bool, Option("--force", help=N_("Replace outlined photos that are already there."))
    ] = False,
) -> Reply:
    if (card is not None) + sort + recount > 1:
        raise WrongUsage(_("Give only one of --is, --sort and --replace."))
    check_scanner()
    from collection.scan.reading import photos_at

    sources = photos_at(map(Path, paths))
    if card is not None and len(sources) > 1:
        raise WrongUsage(_("--is takes one photo, of one card."))
    targets = [] if annotate is None else _outlined_paths(sources, Path(annotate), force=force)
    run = _Scan(open_store(), owner, sources, targets, card, again, recount, yes, dry_run)
    return run.sort() if sort else run.add()


def scan_examples(store: Store) -> list[str]:
    """Scan the example photos for `familles demo`, and return what to say of it."""
    from collection.scan.reading import photos_at
    from collection.vision.retakes import example_photos

    report = _Scan(store, None, photos_at(example_photos()), asks=False).record()
    photos = [photo.scanned for photo in report.review.new]
    lines = [words.about(PurePath(p.name).name, words.photo_summary(p)) for p in photos]
    told = outcome_lines(report.outcome) if report.outcome else []
    return [*lines, *(line for line in told[:1] if isinstance(line, str))]


@dataclass
class _Refused(Exception):
    """A recount that is not carried out. Its photos are reported all the same."""

    review: Review
    reason: FamillesError


@dataclass
class _Scan:
    store: Store
    owner: str | None
    sources: Sequence["Source"]
    targets: Sequence[Path] = ()  # where to save each photo with its cards outlined
    card: int | None = None
    again: bool = False
    recount: bool = False
    yes: bool = False
    dry_run: bool = False
    asks: bool = field(default_factory=terminal.interactive)
    lesson: Teaching | None = None

    def read(self) -> list[ScannedPhoto]:
        from collection.scan.reading import read_all

        review = open_review(self.store, self.owner)  # A bad name is refused before the wait.
        with _progress(len(self.sources)) as advance:
            wanted = bool(self.targets)
            return read_all(self.store, review, self.sources, previews=wanted, on_read=advance)

    def record(self) -> Report:
        """Read the photos, ask their questions, and save it all as one change."""
        from collection.cli.scan_questions import ask_about
        from collection.scan.reading import add_files, add_named_file, keep_only_questions

        read = self.read() if self.card is None else []

        def scan_and_ask(review: Review) -> None:
            if self.recount:
                review.start_recount()
            if self.card is None:
                add_files(review, self.sources, read, again=self.again)
            else:
                source = self.sources[0]
                self.lesson = add_named_file(self.store, review, source, self.card, self.again)
            if self.asks and not self.dry_run:
                ask_about(self.store, review, review.with_originals(review.new))
            if self.recount:
                self._check_recount(review)
            self._save_outlined((review.questions(photo).scanned, None) for photo in review.new)
            keep_only_questions(review, prepare=not self.dry_run)

        return record(self.store, self.owner, scan_and_ask, dry_run=self.dry_run)

    def _check_recount(self, review: Review) -> None:
        try:
            review.finish_recount()
            if (removed := review.outcome.removed) and not (self.yes or self.dry_run):
                unread = sum(len(review.questions(photo).unread) for photo in review.new)
                terminal.confirm(
                    words.removal_warning(removed, unread),
                    ngettext("Remove it?", "Remove them?", removed.total),
                    _("To go ahead, add --yes."),
                )
        except FamillesError as reason:
            raise _Refused(review, reason) from None

    def add(self) -> Reply:
        try:
            report = self.record()
        except _Refused as refused:
            asked = list(map(refused.review.questions, refused.review.new))
            reply = _reply([each.scanned for each in asked], _photo_lines(asked))
            return replace(reply, notes=[*reply.notes, str(refused.reason)], status=1)
        review, outcome = report.review, report.outcome
        asked = list(map(review.questions, review.new))
        lines = [*_photo_lines(asked), *self._result_lines(report, asked)]
        document: dict[str, object] = {}
        if outcome and not self.dry_run:
            copies = {"added": outcome.added.copies(), "removed": outcome.removed.copies()}
            document |= copies | {"new": outcome.new}
        if self.lesson and self.lesson.photo.cards:
            document["taught"] = self.lesson.result.value
        if report.due:
            terminal.say(lines)
            lines, waiting = self._read_again(report.due)
            document |= {"waiting": waiting.copies()} if waiting else {}
        return _reply([each.scanned for each in asked], lines, document)

    def _result_lines(self, report: Report, asked: Sequence[Questions]) -> Iterator[Line]:
        outcome, lesson = report.outcome, self.lesson
        told = outcome_lines(outcome, dry_run=self.dry_run) if outcome else []
        step = _next_step(report, asked, kept=not self.dry_run) if not lesson else None
        # One next step at most, and the photos' own comes first.
        yield from (line for line in told if not (step and isinstance(line, Step)))
        if not self.dry_run:
            yield from words.news(report)
        if outcome is None and not lesson:
            yield _("No card was added.")
        if lesson and not self.dry_run:
            yield from words.teaching_in_words(lesson)
            if outcome and lesson.result in (Taught.NOT_ON_CARD, Taught.OTHER_NUMBER):
                yield UNDO
        if any(each.scanned.example for each in asked):
            yield words.examples_note()
        yield from self._saved_line(each.scanned for each in asked)
        yield from [step] if step else []

    def _read_again(self, due: Sequence[str]) -> tuple[list[Line], Holdings]:
        """Read the waiting photos with what was just learnt. Return the cards left waiting too."""
        from collection.cli.scan_questions import ask_about
        from collection.scan.reading import read_due

        with _progress(len(due)) as advance:
            for key in due:
                read_due(self.store, key)
                advance()

        def read_anew(review: Review) -> list[Photo]:
            own = (review.photos[key] for key in due if key in review.photos)
            return [photo for photo in own if any(view.lesson for view in photo.views)]

        review = open_review(self.store, self.owner)
        if self.asks and read_anew(review):
            report = record(
                self.store, self.owner, lambda now: ask_about(self.store, now, read_anew(now))
            )
            told = outcome_lines(report.outcome) if report.outcome else []
            left = [ANSWER] if any(report.review.shown()) else []
            return [*told, *words.news(report), *left], Holdings()
        offered = review.offered(read_anew(review))
        lines = [words.offer_in_words(offered), *words.typed_note(review.typed_among(offered))]
        return [*lines, ANSWER] if offered else [], offered

    def sort(self) -> Reply:
        from collection.scan.identity import add_photo
        from collection.scan.sorting import sort_photos
        from collection.vision.pictures import Label

        empty = sort_photos(self.store, self.owner, [])  # An unknown album is refused at once.
        review, read = Review(empty.owner, Holdings(), empty.catalog), self.read()
        for scanned in read:
            add_photo(review, Photo.of(scanned))
        sorting = sort_photos(self.store, self.owner, review.new)
        lines: list[Line] = []
        labels, documents = [], []
        for scanned, each in zip(read, sorting.photos, strict=True):
            if not scanned.error:
                lines += [words.named_summary(scanned), *_indented(words.sorted_lines(each))]
            marks = dict.fromkeys(range(len(scanned.cards)), Label("?", _UNREAD))
            cards = [card.to_json() | {"keep": None} for card in scanned.cards]
            for place, family in each.marks.items():
                colour = COLOURS[family.colour].rgb if family else _ASIDE
                marks[place] = Label("\n".join(words.mark_in_words(family)), colour)
                cards[place]["keep"] = family is not None
            labels.append((scanned, marks))
            documents.append(_photo_json(scanned) | {"cards": cards})
        self._save_outlined(labels)
        lines += [*words.sorting_lines(sorting), *self._saved_line(read)]
        if _needs_a_close_up(review.new):
            lines += [words.unknown_cards(), SHOW_A_CARD.about(owner=sorting.owner)]
        elif not self.targets:
            lines.append(ANNOTATE)
        return _reply(read, lines, {"photos": documents, "to_find": sorting.to_find.copies()})

    def _save_outlined(
        self, photos: Iterable[tuple[ScannedPhoto, Mapping[int, "Label"] | None]]
    ) -> None:
        from collection.vision.pictures import annotated

        for path, (photo, labels) in zip(self.targets, photos, strict=False):
            if picture := annotated(photo, labels):
                try:
                    path.parent.mkdir(parents=True, exist_ok=True)
                except OSError as error:
                    raise CannotWrite(path.parent, error) from error
                write_file(path, picture, force=True)  # `_outlined_paths` has checked.

    def _saved_line(self, photos: Iterable[ScannedPhoto]) -> list[str]:
        saved = sum(not photo.error for photo in photos) if self.targets else 0
        said = ngettext("Outlined photo saved in {path}", "Outlined photos saved in {path}", saved)
        return [said.format(path=self.targets[0].parent)] if saved else []


def _outlined_paths(sources: Sequence["Source"], folder: Path, *, force: bool) -> list[Path]:
    """Return where to save each photo. A file in the way is refused now, before the questions."""
    from collection.vision.photos import ANNOTATED

    paths, taken = [], Counter[str]()
    for source in sources:
        stem = PurePath(source.name).stem
        while taken[stem.casefold()]:
            taken[stem.casefold()] += 1
            stem = f"{stem}-{taken[stem.casefold()]}"
        taken[stem.casefold()] = 1
        paths.append(folder / f"{stem}{ANNOTATED}")
    if not force and (existing := next(filter(Path.exists, paths), None)):
        message = _("{path} already exists. Choose another name.")
        raise FamillesError(message.format(path=existing), OVERWRITE)
    return paths


def _reply(
    photos: Sequence[ScannedPhoto], lines: Iterable[Line], more: Mapping[str, object] = {}
) -> Reply:
    """Return the answer. Its status is 1 if a photo failed, or if no card was seen at all."""
    statuses = {photo.status for photo in photos}
    return Reply(
        lines,
        {"photos": list(map(_photo_json, photos)), "added": [], "new": [], "removed": [], **more},
        notes=[words.named_summary(photo) for photo in photos if photo.error],
        status=int(PhotoStatus.FAILED in statuses or statuses == {PhotoStatus.NO_CARDS}),
    )


def _photo_json(photo: ScannedPhoto) -> dict[str, object]:
    return photo.to_json() | ({"error": str(photo.error)} if photo.error else {})


def _photo_lines(asked: Iterable[Questions]) -> Iterator[str]:
    """Yield each photo's summary, and under it what is left open."""
    for each in asked:
        if not each.scanned.error:
            yield words.named_summary(each.scanned)
            yield from _indented([*words.open_questions(each), *words.remarks(each)])


def _indented(lines: Iterable[str]) -> list[str]:
    return [f"  {line}" for line in lines]


def _next_step(report: Report, asked: Sequence[Questions], *, kept: bool) -> Step | None:
    """Return the one most useful thing to do about what the photos leave open."""
    review = report.review
    if _needs_a_close_up(review.new) or any(each.guessed for each in asked):
        return SHOW_A_CARD.about(owner=review.owner)
    left = map(review.questions, review.with_originals(review.new))
    if kept and any(replace(each, families=[]) for each in left):
        return ANSWER
    if report.unproven:
        return CONFIRM_FAMILY.about(*report.unproven[0])
    repeated = any(each.scanned.status is PhotoStatus.ALREADY_SCANNED for each in asked)
    return COUNT_AGAIN if repeated else None


def _needs_a_close_up(photos: Sequence[Photo]) -> bool:
    """Return True if a close-up would help. A stray picture of no card says nothing of the set."""
    with_cards = [photo for photo in photos if photo.views]
    return any(photo.needs_close_up for photo in with_cards or photos)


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

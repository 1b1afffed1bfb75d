"""Each photo saved with its cards outlined."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path, PurePath

from collection.core.colours import COLOURS
from collection.core.errors import FamillesError, system_reason
from collection.core.files import write_file
from collection.core.language import _, ngettext
from collection.core.steps import OVERWRITE
from collection.scan.messages import mark_in_words
from collection.scan.sorted import SortedPhoto
from collection.vision.photo.folders import ANNOTATED
from collection.vision.photo.pictures import Label, annotated
from collection.vision.results import ScannedPhoto
from collection.vision.scan import Source

_ASIDE, _UNREAD = "#3a3a44", "#ff6e6e"


def outlined_paths(sources: list[Source], folder: Path | None, *, force: bool) -> list[Path]:
    """Where to save each photo. A file in the way is refused now, before the questions."""
    if folder is None:
        return []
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


def save_outlined(photos: list[ScannedPhoto], paths: list[Path], *, force: bool) -> list[str]:
    """Save them with each card's verdict. Returns the line that says where, if there are any."""
    return _save(map(annotated, photos), paths, force=force)


def save_sorted(photos: list[SortedPhoto], paths: list[Path], *, force: bool) -> list[str]:
    """Save them with each card marked to keep or to put aside, and return the same line."""
    return _save((annotated(each.shot.photo, _labels(each)) for each in photos), paths, force=force)


def _labels(photo: SortedPhoto) -> dict[int, Label]:
    labels = dict.fromkeys(range(len(photo.shot.photo.cards)), Label("?", _UNREAD))
    for place, family in photo.marks.items():
        colour = COLOURS[family.colour].rgb if family else _ASIDE
        labels[place] = Label("\n".join(mark_in_words(family)), colour)
    return labels


def _save(pictures: Iterable[bytes | None], paths: list[Path], *, force: bool) -> list[str]:
    saved = 0
    for path, picture in zip(paths, pictures, strict=False):
        if picture:
            _make_folder(path.parent)
            write_file(path, picture, force=force)
            saved += 1
    message = ngettext("Outlined photo saved in {path}", "Outlined photos saved in {path}", saved)
    return [message.format(path=paths[0].parent)] if saved else []


def _make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        message = _("{path} cannot be written: {reason}.")
        raise FamillesError(message.format(path=folder, reason=system_reason(error))) from error

"""Each photo saved with its cards outlined."""

from collections import Counter
from pathlib import Path, PurePath

from collection.cards.scan.sightings import ScannedPhoto
from collection.cards.steps import Do, Step
from collection.files.disk import write_file
from collection.scanner.photo.folders import ANNOTATED
from collection.scanner.photo.pictures import annotated
from collection.scanner.scan import Source
from collection.wording.errors.refusal import Refusal, system_reason
from collection.wording.language import _, ngettext


def outlined_paths(sources: list[Source], folder: Path | None, *, force: bool) -> list[Path]:
    """One for each photo. A file in the way is refused now, before the wait and the questions."""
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
        raise Refusal(message.format(path=existing), Step(Do.OVERWRITE))
    return paths


def save_outlined(photos: list[ScannedPhoto], paths: list[Path], *, force: bool) -> list[str]:
    """Returns the line that says where they are, if there are any."""
    saved = 0
    for photo, path in zip(photos, paths, strict=False):
        if picture := annotated(photo):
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
        raise Refusal(message.format(path=folder, reason=system_reason(error))) from error

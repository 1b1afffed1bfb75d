"""What a form gets back: a notice, a question or a problem. `js/forms.js` shows them."""

from collections.abc import Iterable
from io import BytesIO
from typing import Any

import segno
from fastapi import Request, Response
from fastapi.responses import JSONResponse

from collection.actions.album.catalog import Revision
from collection.cards.change import Outcome
from collection.game.errors import DamagedGame, GameNotFinished, NoSuchGame
from collection.store.errors import StoreError
from collection.web.pages import page
from collection.wording.album import outcome_lines
from collection.wording.catalog import assumption_news, revision_in_words
from collection.wording.errors.messages import message_for
from collection.wording.errors.refusal import Refusal
from collection.wording.language import N_, _

# Their usual messages end with a command to type.
_WITHOUT_COMMANDS: dict[type[Exception], str] = {
    NoSuchGame: N_("There is no such game."),
    GameNotFinished: N_("This game is not over yet."),
    DamagedGame: N_("This saved game is damaged, and cannot go on. Start another."),
}


class Denied(Refusal):
    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


def done(lines: Iterable[str | None] = (), *, go: str | None = None, **more: object) -> Response:
    """The page shows the lines, then redraws itself or goes to another."""
    return JSONResponse({"lines": [line for line in lines if line], "go": go, **more})


def changed(outcome: Outcome, *remarks: str | None, **more: Any) -> Response:
    lines = [*outcome_lines(outcome), *remarks]
    return done(lines, cheer=bool(outcome.completed), undo=outcome.change, **more)


def revised(revision: Revision) -> Response:
    before, after = revision
    news = assumption_news(before, after)
    lines = [revision_in_words(before, after), news]
    if news and not after.assumption_stands:
        lines.append(_("To go on, scan your cards. If this is a mistake, tap Undo in the album."))
    return done(lines, lasting=bool(news))


def question(lines: Iterable[str | None], choices: Iterable[tuple[str, object]]) -> Response:
    """Each choice is a label and a value. The form is sent again with that value as `answer`."""
    return JSONResponse({"question": [line for line in lines if line], "choices": list(choices)})


def download(data: bytes, name: str, kind: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(data, headers=headers, media_type=kind)


def problem(request: Request, error: Exception, *, bare: bool = False) -> Response:
    """`bare` is for a visitor who may not load even a style sheet.

    A user's slip is an ordinary answer with status 200, so that a browser logs no error for it.
    """
    plainer = _WITHOUT_COMMANDS.get(type(error))
    message = _(plainer) if plainer else message_for(error)
    status = 503 if isinstance(error, StoreError) else getattr(error, "status", None)
    if "text/html" in request.headers.get("accept", ""):
        return page(request, "denied" if bare else "problem", status or 404, message=message)
    return JSONResponse({"problem": message}, status or 200)


def qr_code(link: str) -> Response:
    drawing = BytesIO()
    segno.make(link, error="m", micro=False).save(drawing, kind="svg", light="#fff", omitsize=True)
    return Response(drawing.getvalue(), media_type="image/svg+xml")

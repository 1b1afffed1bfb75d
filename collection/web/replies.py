"""What a form gets back: a notice, a question or a problem. `js/forms.js` shows them."""

from collections.abc import Iterable
from io import BytesIO
from typing import Any

import segno
from fastapi import Request, Response
from fastapi.responses import JSONResponse

from collection.actions.album.catalog import Revision
from collection.cards.change import Outcome
from collection.cards.errors import FamillesError
from collection.cards.steps import Line
from collection.store.errors import StoreError
from collection.web.pages import page
from collection.web.steps import buttons, sentences
from collection.wording.album import outcome_lines
from collection.wording.catalog import revision_lines
from collection.wording.errors.messages import message_for
from collection.wording.errors.refusal import Refusal


class Denied(Refusal):
    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


def done(lines: Iterable[Line | None] = (), *, go: str | None = None, **more: object) -> Response:
    """Have the page show the lines, then redraw itself or go to another."""
    told = list(lines)
    return JSONResponse({"lines": sentences(told), "steps": buttons(told), "go": go, **more})


def changed(outcome: Outcome, *remarks: Line | None, **more: Any) -> Response:
    lines = [*outcome_lines(outcome), *remarks]
    return done(lines, cheer=outcome.worth_a_cheer, undo=outcome.change, **more)


def revised(revision: Revision) -> Response:
    lines = revision_lines(revision.before, revision.after)
    return done(lines, undo=revision.change, lasting=len(lines) > 1)


def question(lines: Iterable[str | None], choices: Iterable[tuple[str, object]]) -> Response:
    """Have the page ask, then send the form again with the choice's value as `answer`.

    A value that is a dict gives fields of its own instead.
    """
    return JSONResponse({"question": [line for line in lines if line], "choices": list(choices)})


def download(data: bytes, name: str, kind: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(data, headers=headers, media_type=kind)


def problem(request: Request, error: FamillesError, *, bare: bool = False) -> Response:
    """The error as a page or a form's answer. A `bare` page loads not even a style sheet.

    A user's slip is an ordinary answer with status 200, so that a browser logs no error for it.
    """
    message, steps = message_for(error), buttons(error.steps)
    if request.path_params.get("secret"):
        steps = []  # a seat's link opens no other page
    status = 503 if isinstance(error, StoreError) else getattr(error, "status", None)
    if "text/html" in request.headers.get("accept", ""):
        return page(
            request, "denied" if bare else "problem", status or 404, message=message, steps=steps
        )
    return JSONResponse({"problem": message} | ({"steps": steps} if steps else {}), status or 200)


def qr_code(link: str) -> Response:
    drawing = BytesIO()
    segno.make(link, error="m", micro=False).save(drawing, kind="svg", light="#fff", omitsize=True)
    return Response(drawing.getvalue(), media_type="image/svg+xml")

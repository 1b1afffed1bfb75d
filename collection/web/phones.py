"""The routes that control the server: letting phones in, changing the code, and quitting."""

from fastapi import APIRouter, BackgroundTasks, Depends, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel

from collection.core.language import _
from collection.store.folder import renew_family_key
from collection.web.guard import with_key_cookie
from collection.web.pages import Denied, done, page, qr_code, question
from collection.web.site import ThisSite, at_computer

router = APIRouter()


class SwitchForm(BaseModel):
    phones: bool = False


class QuitForm(BaseModel):
    answer: bool = False


async def _only_at_computer(request: Request) -> None:
    if not at_computer(request):
        raise Denied(403, _("This can only be done on the computer itself."))


@router.get("/phones")
def phones(request: Request, site: ThisSite) -> Response:
    return page(request, "phones", site=site)


@router.get("/phones/code.svg")
def entrance_code(site: ThisSite) -> Response:
    return qr_code(site.entrance())


@router.post("/phones", dependencies=[Depends(_only_at_computer)])
async def switch(form: SwitchForm, site: ThisSite) -> Response:
    await site.let_phones_in(form.phones)
    return done([] if form.phones else [_("Only this computer can open the game now.")])


# Not from a phone: whoever had found the old code could take the new one, and lock the family out.
@router.post("/phones/renew", dependencies=[Depends(_only_at_computer)])
async def renew(request: Request, site: ThisSite) -> Response:
    site.key = await run_in_threadpool(renew_family_key, site.store.path.parent)
    # A stream is checked only as it opens. Those that have the right to will connect again.
    site.disconnect(lambda other: other.client != request.client)
    await site.refresh()
    reply = done([_("Here is a new code. The old one no longer opens anything.")])
    return with_key_cookie(reply, site)


@router.post("/quit", dependencies=[Depends(_only_at_computer)])
async def quit_app(form: QuitForm, site: ThisSite, afterwards: BackgroundTasks) -> Response:
    if not form.answer:
        lines = [_("Quit Les familles?"), _("Everything is saved, even a game in progress.")]
        return question(lines, [(_("Quit"), True)])
    afterwards.add_task(setattr, site, "quitting", True)
    return done()

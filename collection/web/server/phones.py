"""Letting the family's phones in, shutting them out, and quitting."""

from fastapi import APIRouter, BackgroundTasks, Depends, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel

from collection.core.language import _
from collection.store.key import family_key, renew_family_key
from collection.web.pages import Denied, done, page, qr_code, question
from collection.web.server.guard import remember_key
from collection.web.server.site import ThisSite, at_computer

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
    if not form.phones:
        await site.set_key(None)
        return done([_("Only this computer can open the game now.")])
    await site.set_key(await run_in_threadpool(family_key, site.store))
    response = done()
    remember_key(response, site)
    return response


@router.post("/phones/renew")
async def renew(site: ThisSite) -> Response:
    if not site.on_network:
        return done()
    await site.set_key(await run_in_threadpool(renew_family_key, site.store))
    response = done([_("Here is a new code. The old one no longer opens anything.")])
    remember_key(response, site)
    return response


@router.post("/quit", dependencies=[Depends(_only_at_computer)])
async def quit_app(form: QuitForm, site: ThisSite, afterwards: BackgroundTasks) -> Response:
    if not form.answer:
        lines = [_("Quit Les familles?"), _("Everything is saved, even a game in progress.")]
        return question(lines, [(_("Quit"), True)])
    afterwards.add_task(setattr, site, "quitting", True)
    return done()

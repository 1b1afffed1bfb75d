"""The first page, the page that lets phones in, and the pulse that keeps pages up to date."""

from fastapi import APIRouter, Request, Response

from collection.actions.cards import open_binder
from collection.actions.seats import renew_family_key
from collection.web.codes import qr_code
from collection.web.guard import remember_key
from collection.web.pages import page
from collection.web.pulse import data_stamp
from collection.web.replies import done
from collection.web.site import ThisSite
from collection.wording.language import _

router = APIRouter()


@router.get("/")
def home(request: Request, site: ThisSite, owner: str | None = None) -> Response:
    return page(request, "home", binder=open_binder(site.store, owner))


@router.get("/pulse")
def pulse(site: ThisSite) -> str:
    return data_stamp(site.store)


@router.get("/phones")
def phones(request: Request, site: ThisSite) -> Response:
    return page(request, "phones", site=site)


@router.get("/phones/code.svg")
def entrance_code(site: ThisSite) -> Response:
    return qr_code(site.entrance())


@router.post("/phones/renew")
def renew(site: ThisSite) -> Response:
    if not site.on_network:
        return done()
    site.key = renew_family_key(site.store)
    response = done([_("Here is a new code. The old one no longer opens anything.")])
    remember_key(response, site)
    return response

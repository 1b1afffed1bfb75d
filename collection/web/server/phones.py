"""The page that lets the family's phones in."""

from fastapi import APIRouter, Request, Response

from collection.actions.play.seats import renew_family_key
from collection.web.pages import page
from collection.web.replies import done, qr_code
from collection.web.server.guard import remember_key
from collection.web.server.site import ThisSite
from collection.wording.language import _

router = APIRouter()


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

"""The first page, the page that lets phones in, and the pulse that keeps pages up to date."""

from fastapi import APIRouter, Request, Response

from collection.actions.album.cards import open_binder
from collection.actions.play.seats import renew_family_key
from collection.store.database import Store
from collection.web.pages import page
from collection.web.replies import done, qr_code
from collection.web.server.guard import remember_key
from collection.web.server.site import ThisSite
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


def data_stamp(store: Store) -> str:
    """Differs after every write. From `stat`: opening the file here would drop SQLite's locks."""
    try:
        facts = store.path.stat()
    except OSError:
        return ""
    return f"{facts.st_mtime_ns}-{facts.st_size}"

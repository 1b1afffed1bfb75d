"""The first page, and the data version that keeps pages up to date."""

from fastapi import APIRouter, Request, Response

from collection.album.albums import open_album
from collection.store.database import data_version
from collection.web.pages import AlbumId, page
from collection.web.server.site import ThisSite

router = APIRouter()


@router.get("/")
def home(request: Request, site: ThisSite, owner: AlbumId | None = None) -> Response:
    return page(request, "home", album=open_album(site.store, owner))


@router.get("/version")
def version(site: ThisSite) -> str:
    return data_version(site.store)

"""A swap for a whole group: who is there, the plan, and the slips.

The page sends the plan back as it was shown, so what is printed or recorded is never another.
"""

import json
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel, Field, Json

from collection.album.albums import album_sizes, open_album
from collection.core.cards import CARDS, Holdings
from collection.core.language import _
from collection.swap import messages as words
from collection.swap.group import plan_group, planned_slips, promised_slips
from collection.swap.trade import Side, Terms
from collection.web.faces import faces_of
from collection.web.pages import AlbumId, Card, RowNumber, done, download, fragment, page
from collection.web.server.site import ThisSite
from collection.web.swap.settling import Settling, settle

router = APIRouter(prefix="/swap/group")

_Cards = Annotated[list[Card], Field(max_length=len(CARDS))]


class Members(BaseModel):
    members: tuple[RowNumber, ...] = ()
    singles: bool = False


class ShownPlan(Settling):
    sides: Json[list[tuple[RowNumber, _Cards, _Cards]]]
    stamp: str

    @property
    def terms(self) -> Terms:
        sides = [(album, Side(Holdings(give), Holdings(get))) for album, give, get in self.sides]
        return Terms(sides, self.stamp, of_group=True)


@router.get("")
def group_page(request: Request, site: ThisSite, owner: AlbumId | None = None) -> Response:
    children = [child for child, size in album_sizes(site.store).items() if size]
    return page(request, "swap/group", album=open_album(site.store, owner), children=children)


@router.post("")
def propose(site: ThisSite, form: Members) -> Response:
    plan = plan_group(site.store, form.members, singles=form.singles)
    sides = [[album, side.give.copies(), side.get.copies()] for album, side in plan.terms.sides]
    html = fragment(
        "swap/plan",
        plan=plan,
        sides=json.dumps(sides, separators=(",", ":")),
        singles=form.singles,
        words=words,
        faces=faces_of(plan.catalog),
    )
    return done(result=html)


@router.post("/record")
def record(site: ThisSite, form: ShownPlan) -> Response:
    return settle(site.store, form.terms, form)


@router.get("/slips")
def slips(site: ThisSite, plan: Annotated[ShownPlan, Query()]) -> Response:
    return _pdf(planned_slips(site.store, plan.terms))


@router.get("/slips/{promise}")
def slips_of_promise(site: ThisSite, promise: int) -> Response:
    return _pdf(promised_slips(site.store, [promise]))


def _pdf(data: bytes) -> Response:
    return download(data, _("slips.pdf"), "application/pdf")

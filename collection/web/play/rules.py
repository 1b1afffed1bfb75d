"""The rules, with pictures: a page of their own, and a dialog at the table."""

from typing import Any

from fastapi import APIRouter, Request, Response

from collection.core.catalog import shipped_catalog
from collection.deck import rules_text as rules
from collection.web.faces import faces_of
from collection.web.pages import page

router = APIRouter()


def rules_facts() -> dict[str, Any]:
    """The pictures show the shipped families, whose violet 12 is that of the published rules."""
    return {"rules": rules, "examples": faces_of(shipped_catalog())}


@router.get("/rules")
def rules_page(request: Request) -> Response:
    return page(request, "play/rules", **rules_facts())

"""Pages for cards, their history, their owners and the catalog."""

from fastapi import APIRouter

from collection.web.album import card, cards, check, owners

router = APIRouter()
for each in [module.router for module in (cards, card, check, owners)]:
    router.include_router(each)

"""Pages for building and printing the deck."""

from fastapi import APIRouter

from collection.web.deck import routes

router = APIRouter()
for each in [routes.router]:
    router.include_router(each)

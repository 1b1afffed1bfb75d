"""Pages for proposing, promising and recording swaps."""

from fastapi import APIRouter

from collection.web.swap import group, routes

router = APIRouter()
for each in [routes.router, group.router]:
    router.include_router(each)

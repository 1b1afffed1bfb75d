"""Pages for games."""

from fastapi import APIRouter

from collection.web.play import host, moves, rules, setup

router = APIRouter()
for each in [host.router, moves.router, rules.router, setup.router]:
    router.include_router(each)

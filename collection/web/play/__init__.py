"""Pages for games."""

from fastapi import APIRouter

from collection.web.play import host, moves, rules, setup
from collection.web.play.rooms import Rooms

__all__ = ["Rooms", "router"]

router = APIRouter()
for each in [host.router, moves.router, rules.router, setup.router]:
    router.include_router(each)

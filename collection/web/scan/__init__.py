"""Pages for reading cards from photos."""

from fastapi import APIRouter

from collection.web.scan import answers, photos, webcam
from collection.web.scan.worker import Worker as Scanner

__all__ = ["Scanner", "router"]

router = APIRouter()
for each in [photos.router, answers.router, webcam.router]:
    router.include_router(each)

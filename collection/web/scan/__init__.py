"""Pages for reading cards from photos."""

from fastapi import APIRouter

from collection.web.scan import answers, photos, webcam

router = APIRouter()
for each in [photos.router, answers.router, webcam.router]:
    router.include_router(each)

"""Pages for reading cards from photos."""

from collection.web.scan import answers, photos, webcam

ROUTERS = [photos.router, answers.router, webcam.router]

"""Pages for reading cards from photos."""

from collection.web.scan import photos, webcam

ROUTERS = [photos.router, webcam.router]

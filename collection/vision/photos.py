"""Finding photo files, and opening them the way a viewer would show them."""

from collection.vision.photo.folders import ANNOTATED, find_photos
from collection.vision.photo.opening import Photo, Pixels, open_photo

__all__ = ["ANNOTATED", "Photo", "Pixels", "find_photos", "open_photo"]

"""Pictures made from a photo: one card cut out, and the whole with its cards outlined."""

from collection.vision.photo.pictures import Label, annotated, colour_rows, preview

__all__ = ["Label", "annotated", "colour_rows", "preview"]

"""Quadrilaterals, and where numbers stand in them."""

from collection.vision.outlines.quads import Quad, area, as_quad, holds, shared_area, size

__all__ = ["Quad", "area", "as_quad", "holds", "shared_area", "size"]

"""The cards' shapes, and the numbers that lie in them."""

"""Seeded synthetic phone photos of invented cards, with the truth about each card."""

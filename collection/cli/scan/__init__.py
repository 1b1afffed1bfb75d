"""Commands for reading cards from photos."""

"""Actions for reading cards from photos."""

"""Actions for games."""

"""Commands for games."""

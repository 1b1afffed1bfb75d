"""Commands for proposing and recording swaps."""

"""Actions for proposing and recording swaps."""

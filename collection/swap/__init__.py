"""Swaps between two children or in a group, and promises."""

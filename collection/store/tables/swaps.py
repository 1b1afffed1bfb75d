"""The tables of swaps that are promised."""

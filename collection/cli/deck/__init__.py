"""Commands for building and printing the deck."""

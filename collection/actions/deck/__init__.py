"""Actions for building and printing the deck."""

"""The legal deck, its deal, and what is printed for it."""

"""Cards, families, holdings, typed lists, decks and swaps. No third-party library."""

"""Lists of cards as people type them."""

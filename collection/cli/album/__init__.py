"""Commands for cards, their history, their owners and the catalog."""

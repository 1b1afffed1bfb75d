"""What every feature shares: cards, the catalog, errors, language and files."""

"""Harder photos, of invented sets drawn as a promotion's designer would draw them."""

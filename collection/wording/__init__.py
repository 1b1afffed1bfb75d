"""Errors, events and results in words, once for the terminal and the browser."""

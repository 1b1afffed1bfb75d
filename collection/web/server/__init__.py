"""Listening, guarding and putting the application together."""

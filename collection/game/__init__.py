"""The game: its rules, its bots, saved games and seats."""

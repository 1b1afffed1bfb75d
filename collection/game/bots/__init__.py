"""The opponents, what they know, and the hints that come of it."""

"""The two networks that find and read numbers."""

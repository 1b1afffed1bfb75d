"""Makes the scanner's two networks from nothing: `python -m training`."""

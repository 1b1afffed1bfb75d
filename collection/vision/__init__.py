"""A photo in, the cards seen on it out."""

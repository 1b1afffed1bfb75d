"""What the user's own set looks like: learnt from a few cards, and used to read the others."""

"""Photos as files and as pictures."""

"""The legal deck, as a plan, a file and printed cards."""

"""Emblems, a card's face, the print sheets and the album."""

"""From the numbers in a photo to the cards that they make."""

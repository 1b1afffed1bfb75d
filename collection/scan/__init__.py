"""Photos under review: from the cards that were seen to the album."""

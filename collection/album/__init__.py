"""Albums: their cards, the family check, history, import and export."""

"""Which cards should change hands."""

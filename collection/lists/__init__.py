"""Text and tables in, cards out: typed lists, messages and spreadsheets."""

"""The browser's face. Pages are drawn on the server; its routes are internal."""

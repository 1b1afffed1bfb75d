"""One function for each thing a user does. The terminal and the browser call the same ones."""

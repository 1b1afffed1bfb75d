"""The HTTP server, and the former names of its neighbours."""

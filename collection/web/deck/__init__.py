"""Pages for building and printing the deck."""

from collection.web.deck import routes

ROUTERS = [routes.router]

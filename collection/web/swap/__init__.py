"""Pages for proposing and recording swaps."""

from collection.web.swap import routes

ROUTERS = [routes.router]

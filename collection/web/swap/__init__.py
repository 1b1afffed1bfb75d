"""Pages for proposing, promising and recording swaps."""

from collection.web.swap import group, routes

ROUTERS = [routes.router, group.router]

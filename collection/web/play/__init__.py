"""Pages for games."""

from collection.web.play import host, moves, setup

ROUTERS = [host.router, moves.router, setup.router]

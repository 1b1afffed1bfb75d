"""Pages for games."""

from collection.web.play import host, moves, rules, setup

ROUTERS = [host.router, moves.router, rules.router, setup.router]

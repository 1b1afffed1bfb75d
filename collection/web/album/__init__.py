"""Pages for cards, their history, their owners and the catalog."""

from collection.web.album import card, cards

ROUTERS = [card.router, cards.router]

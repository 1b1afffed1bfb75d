"""Pages for cards, their history, their owners and the catalog."""

from collection.web.album import card, cards, history, owners

ROUTERS = [module.router for module in (cards, card, history, owners)]

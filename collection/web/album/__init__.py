"""Pages for cards, their history, their owners and the catalog."""

from collection.web.album import card, cards, check, owners

ROUTERS = [module.router for module in (cards, card, check, owners)]

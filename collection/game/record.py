"""Games as JSON."""

from collection.game.events import Asked, Drew, Event, Gave, LaidDown, Missed, WentOut
from collection.game.results import Summary
from collection.game.table import Table


def game_to_json(table: Table) -> dict[str, object]:
    game, deal = table.game, table.game.deal
    return {
        "id": table.id,
        "players": [player.label for player in table.players],
        "families": [list(family) for family in deal.families],
        "hands": [list(hand) for hand in deal.hands],
        "pile": list(deal.pile),
        "first": deal.first,
        "events": [event_to_json(event) for event in game.events],
        "scores": game.scores,
        "winners": game.winners,
    }


def event_to_json(event: Event) -> dict[str, object]:
    match event:
        case Asked(player, target, card):
            return {"event": "ask", "player": player, "target": target, "card": card}
        case Gave(player, target, card):
            return {"event": "give", "player": player, "target": target, "card": card}
        case Missed(player, target, card):
            return {"event": "miss", "player": player, "target": target, "card": card}
        case Drew(player, drawn, why):
            return {"event": "draw", "player": player, "card": drawn, "why": why}
        case LaidDown(player, cards):
            return {"event": "family", "player": player, "cards": list(cards)}
        case WentOut(player):
            return {"event": "out", "player": player}


def summary_to_json(game: Summary) -> dict[str, object]:
    return {
        "id": game.id,
        "started": game.started.isoformat(),
        "players": [player.label for player in game.players],
        "finished": game.scores is not None,
        "scores": game.scores,
        "winners": game.winners,
    } | ({"abandoned": True} if game.abandoned else {})

"""A model of a child who recalls two questions. It shares no reasoning with the product's bots."""

from collection.game.rules import Asked, Drew, Gave, Missed, Question


class YoungPlayer:
    """Takes a card that the last two questions gave away; else avoids the misses they showed."""

    def choose(self, view, rng):
        holder, lacks = {}, set()
        for event in view.events[view.start_of_last_questions(2) :]:
            if isinstance(event, Asked):
                lacks.add((event.player, event.card))
                others = set(view.family_of[event.card]) - {event.card, *view.hand}
                if len(others) == 1 and event.player != view.seat:
                    holder[others.pop()] = event.player
            elif isinstance(event, Gave):
                holder[event.card] = event.target
            elif isinstance(event, Missed):
                lacks.add((event.target, event.card))
                missed = (event.player, event.card)
            elif isinstance(event, Drew) and event.why == "lucky":
                holder[event.card] = event.player
            elif isinstance(event, Drew):
                kept = {missed} if event.why == "miss" else set()
                lacks = {lack for lack in lacks if lack[0] != event.player or lack in kept}
        sure = [Question(holder[card], card) for card in view.wanted if card in holder]
        untried = [question for question in view.questions if question not in lacks]
        return rng.choice(
            [q for q in sure if q.target in view.targets] or untried or view.questions
        )

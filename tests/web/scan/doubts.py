"""Makes chosen cards doubtful. No picture would stay on that edge from one model to the next."""

from dataclasses import replace

from collection.scan import reading
from collection.vision.results import Doubt, Verdict


def doubt(monkeypatch, numbers, kind=Doubt.UNCLEAR):
    read = reading.read_photos

    def doubted(card):
        unsure = replace(card, verdict=Verdict.DOUBTFUL, doubt=kind, close_up=card.picture)
        return unsure if card.number in numbers else card

    def read_with_doubts(*arguments, **options):
        for photo in read(*arguments, **options):
            yield replace(photo, cards=tuple(map(doubted, photo.cards)))

    monkeypatch.setattr(reading, "read_photos", read_with_doubts)

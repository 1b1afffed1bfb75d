"""Who plays, and where: setting up a game, or going back to one."""

from fastapi import APIRouter, Request, Response

from collection.actions.album.cards import open_album
from collection.actions.deck.decks import NotDealable, deck_for_a_game, prepare_game
from collection.actions.play import games
from collection.actions.play.seats import seat_phones, seating_of
from collection.cards.deck.building import (
    MAX_PLAYERS,
    MIN_PLAYERS,
)
from collection.game.bots.levels import DEFAULT_LEVEL, LEVELS
from collection.game.players import Player, seat_players
from collection.game.results import Summary, count_wins
from collection.store.seats import Pace, Seating
from collection.web.deck.routes import owners_deck
from collection.web.forms import AlbumId, OwnerForm
from collection.web.pages import address, page
from collection.web.replies import done, question
from collection.web.server.site import Site, ThisSite
from collection.wording import deck as words
from collection.wording.play import level_name

router = APIRouter(prefix="/play")

_GAMES_LISTED = 3


class Setup(OwnerForm):
    players: tuple[str, ...] = ()  # as `--player` takes them
    places: tuple[str, ...] = ()  # for each player, `phone` or anything else
    pace: Pace = Pace.NORMAL
    full: bool = False  # all 72 cards, for this game only
    answer: int | None = None  # which of the alternatives


@router.get("")
def setup(request: Request, site: ThisSite, owner: AlbumId | None = None) -> Response:
    plan, past = owners_deck(site.store, owner), games.list_games(site.store)
    seating = seating_of(site.store, past[0].id) if past else Seating()
    fewest = prepare_game(site.store, plan, MIN_PLAYERS)
    alternatives = fewest.alternatives if isinstance(fewest, NotDealable) else []
    return page(
        request,
        "play/play",
        plan=plan,
        words=words,
        shortfall=words.shortfall(fewest.plan),
        other_ways=any(not other.options.full for other in alternatives),
        players=_usual_players(site, owner, past),
        seating=seating,
        phones_can_join=bool(site.addresses),
        levels={level: level_name(level) for level in LEVELS},
        default_level=DEFAULT_LEVEL,
        limits=(MIN_PLAYERS, MAX_PLAYERS),
        unfinished=[game for game in past if game.scores is None][:_GAMES_LISTED],
        interrupted=past[0] if past and past[0].scores is None else None,
        wins=count_wins(past),
    )


def _usual_players(site: Site, owner: AlbumId | None, past: list[Summary]) -> tuple[Player, ...]:
    if past and any(player.is_person for player in past[0].players):
        return past[0].players
    return (Player(games.own_name(site.store, owner)), Player("", DEFAULT_LEVEL, is_person=False))


@router.post("")
def start(site: ThisSite, form: Setup) -> Response:
    players = seat_players(form.players)
    owner = open_album(site.store, form.owner).owner.id
    prepared = prepare_game(
        site.store, deck_for_a_game(site.store, owner, full=form.full), len(players)
    )
    plan = prepared.plan
    if isinstance(prepared, NotDealable):
        offered = dict(enumerate(prepared.alternatives))
        if form.answer not in offered:
            choices = [
                (words.alternative_in_words(plan, other), at) for at, other in offered.items()
            ]
            return question([words.shortfall(plan), words.nearest_cards(plan)], choices)
        plan = offered[form.answer]
    table = games.start_game(site.store, plan.deck, players)
    phones = [seat for seat in table.people if form.places[seat : seat + 1] == ("phone",)]
    seat_phones(site.store, table.id, phones, form.pace)
    return done(words.notes(plan), go=address(f"/table/{table.id}", owner=form.owner))

"""Who plays, and where: setting up a game, or going back to one."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import HTMLResponse
from pydantic import BaseModel

from collection.core.language import _
from collection.deck import messages as words
from collection.deck.building import MAX_PLAYERS, MIN_PLAYERS
from collection.deck.decks import NotDealable, Ready, deck_for_a_game, prepare_game, published_deal
from collection.deck.plan import DeckPlan
from collection.game import games
from collection.game.bots import DEFAULT_LEVEL, LEVELS
from collection.game.length import Pace
from collection.game.messages import level_name
from collection.game.seats import Seating, seat_phones, seating_of
from collection.game.table import Player, Summary, count_wins, seat_players
from collection.store.transaction import Stale
from collection.web.deck.routes import album_id, owners_deck
from collection.web.pages import (
    AlbumId,
    OwnerForm,
    RowNumber,
    address,
    done,
    fragment,
    page,
    question,
)
from collection.web.server.site import Site, ThisSite

router = APIRouter(prefix="/play")


class Setup(OwnerForm):
    players: tuple[str, ...] = ()  # a name, or a robot as `--player` takes it
    places: tuple[str, ...] = ()  # for each player: `here`, `phone` or `robot`
    pace: Pace = Pace.NORMAL
    answer: str | None = None  # the key of another way to deal, for this game only

    def seats_at(self, *places: str) -> list[int]:
        return [seat for seat, place in enumerate(self.places) if place in places]


class Abandon(BaseModel):
    game: RowNumber
    answer: bool = False


def _prepared(site: Site, plan: DeckPlan, players: int) -> Ready | NotDealable:
    return prepare_game(site.store, plan.fair_by_default(), players)


def _ways(prepared: Ready | NotDealable) -> dict[str, DeckPlan]:
    """The other ways to deal, each under a key that says what it is, so that none goes stale."""
    ways = filter(None, [published_deal(prepared.plan), *prepared.alternatives])
    return {_key(way): way for way in ways}


def _key(way: DeckPlan) -> str:
    asked = [name for name, value in vars(way.options).items() if value is True]
    lenders = [] if way.options.everyone else [lender.id for lender in way.lenders]
    return " ".join(map(str, [way.options.hand or "any", *asked, *lenders]))


def _deal_facts(site: Site, plan: DeckPlan, players: int) -> dict[str, Any]:
    prepared = _prepared(site, plan, players)
    return {"deal": prepared.plan, "ways": _ways(prepared), "words": words}


@router.get("")
def setup(request: Request, site: ThisSite, owner: AlbumId | None = None) -> Response:
    plan, past = owners_deck(site.store, owner), games.list_games(site.store)
    seating = seating_of(site.store, past[0].id) if past else Seating()
    players = _usual_players(site, owner, past)
    return page(
        request,
        "play/play",
        **_deal_facts(site, plan, len(players)),
        plan=plan,
        players=players,
        seating=seating,
        phones_can_join=bool(site.addresses),
        levels={level: level_name(level) for level in LEVELS},
        default_level=DEFAULT_LEVEL,
        limits=(MIN_PLAYERS, MAX_PLAYERS),
        unfinished=[game for game in past if game.can_go_on],
        interrupted=past[0] if past and past[0].can_go_on else None,
        wins=count_wins(past),
    )


@router.get("/deal")
def deal(
    site: ThisSite,
    players: Annotated[int, Query(ge=MIN_PLAYERS, le=MAX_PLAYERS)],
    owner: AlbumId | None = None,
) -> Response:
    """The part of the page that changes with the number of players."""
    facts = _deal_facts(site, owners_deck(site.store, owner), players)
    return HTMLResponse(fragment("play/deal", **facts))


def _usual_players(site: Site, owner: AlbumId | None, past: list[Summary]) -> tuple[Player, ...]:
    if past and any(player.is_person for player in past[0].players):
        return past[0].players
    return (games.own_player(site.store, owner), Player("", DEFAULT_LEVEL, is_person=False))


@router.post("")
def start(site: ThisSite, form: Setup) -> Response:
    players = seat_players(
        [
            Player(p) if s in form.seats_at("here", "phone") else p
            for s, p in enumerate(form.players)
        ]
    )
    plan = deck_for_a_game(site.store, album_id(site.store, form.owner))
    prepared = _prepared(site, plan, len(players))
    plan, ways = prepared.plan, _ways(prepared)
    if form.answer in ways:
        plan = ways[form.answer]
    elif ways and (form.answer or isinstance(prepared, NotDealable)):
        choices = [(words.alternative_in_words(plan, way), key) for key, way in ways.items()]
        lines = [words.shortfall(plan) or _("The deck has changed."), words.nearest_cards(plan)]
        return question(lines, choices)
    elif form.answer:
        raise Stale(_("The deck has changed."))
    table = games.start_game(site.store, plan.deck, players)
    phones = [seat for seat in form.seats_at("phone") if seat in table.people]
    seat_phones(site.store, table.id, phones, form.pace)
    return done(go=address(f"/table/{table.id}", owner=form.owner))


@router.post("/abandon")
def abandon(site: ThisSite, form: Abandon) -> Response:
    if not form.answer:
        return question([_("Abandon this game? It will count for nobody.")], [(_("Abandon"), True)])
    games.abandon_game(site.store, form.game)
    return done(gone=form.game)

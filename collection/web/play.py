"""Setting up a game: who plays, where, and for how long. Also going back to an unfinished one."""

from itertools import zip_longest
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, Field

from collection.core.language import _
from collection.deck.building import MAX_PLAYERS, MIN_PLAYERS
from collection.deck.decks import album_deck
from collection.deck.messages import screen_caveat
from collection.deck.plan import DeckPlan
from collection.game import games
from collection.game.length import Length, Pace, choose_offer, offers
from collection.game.seats import Seating, seat_phones, seating_of
from collection.game.table import Player, record_in, seat_players, usual_players
from collection.web import table
from collection.web.faces import faces_of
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
from collection.web.site import Site, ThisSite

router = APIRouter()
router.include_router(table.router)


class Choices(OwnerForm):
    pace: Pace = Pace.NORMAL
    length: Length | None = None


class TableSize(Choices):
    players: Annotated[int, Field(ge=MIN_PLAYERS, le=MAX_PLAYERS)]
    people: Annotated[int, Field(ge=0, le=MAX_PLAYERS)]


class Setup(Choices):
    """The three lists have one entry for each seat."""

    players: tuple[str, ...] = ()  # a name, or a robot as `--player` takes it
    places: tuple[str, ...] = ()  # `here`, `phone` or `robot`
    albums: tuple[RowNumber, ...] = ()  # an album's id, or 0


class Abandon(OwnerForm):
    game: RowNumber
    answer: bool = False


class PlayQuery(BaseModel):
    owner: AlbumId | None = None
    robot: str | None = None  # the level to play against, alone


@router.get("/play")
def setup(request: Request, site: ThisSite, query: Annotated[PlayQuery, Query()]) -> Response:
    plan, past = album_deck(site.store, query.owner), games.list_games(site.store)
    child = games.player_of(plan.owner)
    players, last_game = usual_players(past, child, query.robot)
    seating = seating_of(site.store, past[0].id) if past else Seating()
    size = TableSize(
        players=len(players), people=sum(p.is_person for p in players), pace=seating.pace
    )
    return page(
        request,
        "play/play",
        **_length_context(plan, size),
        plan=plan,
        players=players,
        phones=seating_of(site.store, last_game).phones if last_game else [],
        pace=seating.pace,
        children={owner.id: (owner, games.player_of(owner)) for owner in plan.albums},
        record=record_in(past, child),
        limits=(MIN_PLAYERS, MAX_PLAYERS),
        unfinished=[game for game in past if game.can_go_on],
        interrupted=past[0] if past and past[0].can_go_on else None,
    )


@router.get("/play/lengths")
def lengths(site: ThisSite, size: Annotated[TableSize, Query()]) -> Response:
    """Return the part of the set-up page that depends on the players."""
    context = _length_context(album_deck(site.store, size.owner), size)
    return HTMLResponse(fragment("play/lengths", **context))


def _length_context(plan: DeckPlan, size: TableSize) -> dict[str, Any]:
    offered = offers(plan, size.players, size.people, size.pace)
    chosen = choose_offer(plan, offered, size.length)
    return {
        "offers": offered,
        "chosen": chosen,
        "faces": faces_of(plan.catalog, chosen.plan.deck),
        "caveat": screen_caveat(chosen.plan),
    }


@router.post("/play")
def start(site: ThisSite, form: Setup) -> Response:
    plan, players = album_deck(site.store, form.owner), _players(site, form)
    offered = offers(plan, len(players), sum(p.is_person for p in players), form.pace)
    seed = games.new_seed()
    deck = choose_offer(plan, offered, form.length).deck(seed)
    game = games.start_game(site.store, deck, players, seed)
    phones = [seat for seat, place in enumerate(form.places) if place == "phone"]
    seat_phones(site.store, game.id, set(phones) & set(game.people), form.pace)
    return done(go=address(f"/table/{game.id}", owner=form.owner))


def _players(site: Site, form: Setup) -> tuple[Player, ...]:
    entries: list[str | Player] = []
    for label, place, album in zip_longest(form.players, form.places, form.albums):
        if album or place in ("here", "phone"):  # a child may well be called Robot
            entries.append(games.person(site.store, label or "", album))
        elif label is not None:
            entries.append(label)
    return seat_players(entries)


@router.post("/play/abandon")
def abandon(site: ThisSite, form: Abandon) -> Response:
    if not form.answer:
        return question([_("Abandon this game? It will count for nobody.")], [(_("Abandon"), True)])
    games.abandon_game(site.store, form.game)
    return done(go=address("/play", owner=form.owner))

"""Who plays, and where: setting up a game, or going back to one."""

from dataclasses import replace

from fastapi import APIRouter, Request, Response

from collection.actions.deck.decks import alternatives
from collection.actions.play import games
from collection.actions.play.seats import seat_phones, seating_of
from collection.cards.deck.building import MAX_PLAYERS, MIN_PLAYERS, Deck, families_needed
from collection.cards.deck.plan import DeckPlan
from collection.game.bots.levels import DEFAULT_LEVEL, LEVELS
from collection.game.deal import hand_leaving_a_pile
from collection.game.players import Player, seat_players
from collection.game.results import Summary, count_wins
from collection.store.seats import Pace, Seating
from collection.web.deck.routes import deck_warnings, owners_deck
from collection.web.forms import OwnerForm
from collection.web.pages import address, page
from collection.web.replies import done, question
from collection.web.server.site import Site, ThisSite
from collection.wording import deck as words
from collection.wording.language import ngettext
from collection.wording.play import level_name

router = APIRouter(prefix="/play")

_GAMES_LISTED = 3


class Setup(OwnerForm):
    players: tuple[str, ...] = ()  # as `--player` takes them
    places: tuple[str, ...] = ()  # for each player, `phone` or anything else
    pace: Pace = Pace.NORMAL
    full: bool = False  # all 72 cards, for this game only
    answer: int | None = None  # which of the ways out


@router.get("")
def setup(request: Request, site: ThisSite, owner: str | None = None) -> Response:
    plan, past = owners_deck(site.store, owner), games.list_games(site.store)
    seating = seating_of(site.store, past[0].id) if past else Seating()
    fewest = _for_players(plan, MIN_PLAYERS)
    too_few = not _can_deal(plan.deck, MIN_PLAYERS)
    ways = alternatives(site.store, fewest, MIN_PLAYERS, plan.deck.hand) if too_few else []
    return page(
        request,
        "play/play",
        plan=plan,
        words=words,
        shortfall=words.shortfall(fewest) if too_few else None,
        other_ways=any(not way.options.full for way in ways),
        warnings=deck_warnings(plan),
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


def _usual_players(site: Site, owner: str | None, past: list[Summary]) -> tuple[Player, ...]:
    if past and any(player.is_person for player in past[0].players):
        return past[0].players
    return (Player(games.own_name(site.store, owner)), Player("", DEFAULT_LEVEL, is_person=False))


@router.post("")
def start(site: ThisSite, form: Setup) -> Response:
    players = seat_players(form.players)
    plan = owners_deck(site.store, form.owner)
    deck, count = plan.deck, len(players)
    if form.full or not _can_deal(deck, count):
        short = _for_players(plan, count)
        ways = dict(enumerate(alternatives(site.store, short, count, deck.hand)))
        chosen = form.answer
        if form.full and chosen is None:
            chosen = next((at for at, way in ways.items() if way.options.full), None)
        if chosen not in ways:
            return _offer(short, ways)
        deck = ways[chosen].deck
    table = games.start_game(site.store, deck, players)
    phones = [seat for seat in table.people if form.places[seat : seat + 1] == ("phone",)]
    seat_phones(site.store, table.id, phones, form.pace)
    return done([_no_pile(deck, count)], go=address(f"/table/{table.id}", owner=form.owner))


def _can_deal(deck: Deck, players: int) -> bool:
    return len(deck.families) >= families_needed(players, deck.hand)


def _for_players(plan: DeckPlan, players: int) -> DeckPlan:
    return replace(plan, options=replace(plan.options, players=players))


def _offer(plan: DeckPlan, ways: dict[int, DeckPlan]) -> Response:
    choices = [(words.alternative_in_words(plan, way), at) for at, way in ways.items()]
    return question([words.shortfall(plan), words.nearest_cards(plan)], choices)


def _no_pile(deck: Deck, players: int) -> str | None:
    hand = hand_leaving_a_pile(len(deck.families), players)
    if deck.cards.total > players * deck.hand or hand >= deck.hand:
        return None
    return ngettext(
        "No card is left to draw. For a fairer game next time, deal {count} card each: see Deck.",
        "No card is left to draw. For a fairer game next time, deal {count} cards each: see Deck.",
        hand,
    ).format(count=hand)

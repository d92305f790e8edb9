"""Routes about tokens and players."""

from django.db.models import Count, Q
from pydantic import BaseModel, Field

from chessdada.lichess import correspondence, schemas
from chessdada.lichess.routes import NDJSON, OK, Call, Text, line
from chessdada.lichess.schemas import Json
from chessdada.players import accounts
from chessdada.players.models import Player
from chessdada.players.sign_in import tokens
from chessdada.refusal import BadMessage
from chessdada.web.addresses import absolute
from chessdada.web.days import site_date
from chessdada.web.paging import MAX_ITEMS
from chessdada.web.scopes import Scope
from chessdada.web.viewer import Viewer
from games.live.reading import GameReader
from games.models import Game, find_game
from games.rules.terms import ALL_SPEEDS, SPEEDS
from lobby.presence import online
from lobby.tables import api_clients
from lobby.tables.places import NOWHERE, place_of, places
from ratings.models import Entry, Kind
from ratings.rankings import leaderboard

MAX_TOKENS = 1000
MAX_IDS = 100
ENTRIES_FOR_PROGRESS = 12
# Elo has no deviation. Clients take one above 110 to mean provisional.
DEVIATIONS = {True: 150, False: 50}


def test_tokens(call: Call) -> dict[str, Json | None]:
    asked = _listed(call.request.body.decode(errors="replace"), MAX_TOKENS, "tokens")
    return dict.fromkeys(asked) | {
        secret: {
            "userId": token.player.username.lower(),
            "scopes": ",".join(token.scope_list or Scope),
            "expires": None,
        }
        for secret, token in tokens.find(asked).items()
    }


def account(call: Call) -> Json:
    return _user(call, call.player)


def playing(call: Call) -> Json:
    live, games = place_of(call.player.id).game, []
    for row in map(find_game, filter(None, [live, *correspondence.games(call)])):
        color = row.color_of(call.player.id)
        assert color is not None
        source = "friend" if row.is_daily else schemas.source(row.id)
        games.append(schemas.own_game(call.process[GameReader].describe(row), color, source))
    return {"nowPlaying": games, "nbMyTurn": sum(each["isMyTurn"] for each in games)}


async def upgrade(call: Call) -> Json:
    await call.process.database.write(api_clients.become_bot, call.player.id)
    return OK


def user(call: Call, name: str) -> Json:
    return _user(call, accounts.find(name))


class Ids(BaseModel):
    ids: str = ""
    with_game_ids: bool = Field(False, alias="withGameIds")


def statuses(call: Call) -> list[Json]:
    asked = call.fields(Ids)
    ids = _listed(asked.ids.lower(), MAX_IDS, "ids")
    players = {each.username.lower(): each for each in Player.objects.named_any(ids)}
    keys = [player.id for player in players.values()]
    here = set(online.players(call.arrived).filter(id__in=keys).values_list("id", flat=True))
    seated = places(keys)
    live = Game.objects.filter(id__in=[place.game for place in seated.values() if place.game])
    seen = set(live.seen_by(call.viewer).values_list("id", flat=True))

    def status(player: Player) -> Json:
        game = seated.get(player.id, NOWHERE).game
        game = game if game in seen else None
        return {
            **schemas.named(player.username, player.bot),
            **({"online": True} if player.id in here else {}),
            **({"playing": True} if game else {}),
            **({"playingId": game} if game and asked.with_game_ids else {}),
        }

    return [status(players[id]) for id in ids if id in players]


class HowMany(BaseModel):
    nb: int = Field(50, ge=1)


def online_bots(call: Call) -> Text:
    bots = online.players(call.arrived).filter(bot=True)[: min(call.fields(HowMany).nb, MAX_ITEMS)]
    return Text(NDJSON, "".join(line(_user(call, bot)).decode() for bot in bots))


def rating_history(call: Call, name: str) -> list[Json]:
    """Return each day's last rating. Lichess counts months from 0."""
    entries = accounts.find(name).entries.order_by("id").values_list("at", "after")
    days = {site_date(at): rating for at, rating in entries.iterator()}
    points = [(day.year, day.month - 1, day.day, rating) for day, rating in sorted(days.items())]
    return [{"name": speed.title(), "points": points} for speed in SPEEDS]


def top(call: Call, count: str, speed: str) -> Json:
    if not count.isdecimal() or not 1 <= int(count) <= MAX_ITEMS:
        raise BadMessage(f"Ask for 1 to {MAX_ITEMS} players.")
    perf = schemas.perf(schemas.speed(speed))
    users = [
        schemas.named(player.username, player.bot, "username")
        | {"perfs": {perf: {"rating": player.rating, "progress": _progress(player)}}}
        for player in leaderboard.listed()[: int(count)]
    ]
    return {"users": users}


def _user(call: Call, player: Player) -> Json:
    perf = {
        "games": player.games,
        "rating": player.rating,
        "rd": DEVIATIONS[player.provisional],
        "prog": _progress(player),
        "prov": player.provisional,
    }
    return {
        **schemas.named(player.username, player.bot, "username"),
        "perfs": dict.fromkeys(map(schemas.perf, ALL_SPEEDS), perf),
        "createdAt": schemas.millis(player.joined_at),
        "url": absolute(call.request, player.get_absolute_url()),
        "count": _counts(player, call.viewer),
        **({} if player.is_active else {"disabled": True}),
    }


def _counts(player: Player, viewer: Viewer) -> Json:
    """Count a player's games. The results are those of rated games, as on their profile."""
    results = {"win": player.wins, "draw": player.draws, "loss": player.losses}
    counted = ~Q(result="") & Q(voided=False)
    other = viewer.player if viewer.player != player.id else None
    games = (
        Game.objects.seen_by(viewer)
        .filter(Q(white=player) | Q(black=player))
        .aggregate(
            all=Count("id", filter=counted),
            playing=Count("id", filter=Q(ended_at=None)),
            me=Count("id", filter=counted & (Q(white=other) | Q(black=other))),
        )
    )
    return {**games, "rated": sum(results.values()), **results, "bookmark": 0, "import": 0}


def _progress(player: Player) -> int:
    latest = Entry.objects.of(player.id).values_list("kind", "change")[:ENTRIES_FOR_PROGRESS]
    return sum(change for kind, change in latest if kind == Kind.GAME)


def _listed(text: str, most: int, what: str) -> list[str]:
    items = list(dict.fromkeys(filter(None, map(str.strip, text.split(",")))))
    if len(items) > most:
        raise BadMessage(f"Ask about {most} {what} at most.")
    return items

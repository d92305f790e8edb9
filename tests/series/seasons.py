"""Tournaments that have been played, and series of them."""

from chessdada.live.process.heartbeat import Moment
from chessdada.players.groups.authority import CONSOLE
from chessdada.players.models import Player
from lobby.tournaments import entries, results, running, terms


def all_play_all(name, *order, drawn=(), rated=False, **other_terms):
    """Hold a round robin in which everyone beats those after them, but the `drawn` all draw."""
    players = [Player.objects.named(each).get() for each in order]
    asked = terms.Terms(name=name, system="round_robin", play="board", rated=rated, **other_terms)
    tournament = terms.create(asked, CONSOLE)
    entries.enter(tournament.id, players, CONSOLE)
    running.start(tournament.id, Moment(0, 0))
    for board in tournament.boards.open().exclude(black=None):
        white, black = board.white.username, board.black.username
        result = "1-0" if order.index(white) < order.index(black) else "0-1"
        result = "1/2-1/2" if {white, black} <= set(drawn) else result
        results.type_result(tournament.id, board.round, board.number, result, players[0])
    running.finish(tournament.id, Moment(0, 0))
    return tournament.id


def planned(name, **other_terms):
    asked = terms.Terms(name=name, system="swiss", play="board", rated=False, **other_terms)
    return terms.create(asked, CONSOLE).id


def make_series(organiser, *tournaments, name="Season", **other_terms):
    body = {"name": name, "tournaments": tournaments, **other_terms}
    return organiser.call("POST", "/series", json=body).raise_for_status().json()["id"]


def table(caller, series):
    items = caller.call("GET", f"/series/{series}/standings").raise_for_status().json()["items"]
    return [(each["rank"], each["player"]["name"], each["points"]) for each in items]

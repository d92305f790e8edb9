"""Swiss and round-robin tournaments of daily games, which run by themselves."""

from collections import Counter

from ratings import audit
from tests.daily.games import DAY, DailyGame, ids, offer
from tests.harness.clients import FOOLS_MATE
from tests.tournaments.events import Event


def daily_event(site, players, system, **terms):
    event = Event(site, system=system, play="daily", days=2, **terms)
    for number in range(1, players + 1):
        event.add(f"P{number}_", connected=False)
    event.do("POST", "/start")
    return event


def in_progress(event):
    boards = (board for n in range(1, event.now["round"] + 1) for board in event.boards(n))
    return [
        DailyGame(event.people[board["white"]], event.people[board["black"]], board["game"])
        for board in boards
        if board["game"] and not board["result"]
    ]


def test_a_swiss_runs_to_its_end_with_nobody_there(site):
    event = daily_event(site, 5, "swiss", rounds=2)
    assert (event.now["days"], event.now["guests"]) == (2, False)
    assert site.guest().call("POST", f"{event.path}/entries").status_code == 403
    played, unanswered = in_progress(event)
    assert (played.game["days"], played.game["event"]) == (2, "Open")
    played.play(FOOLS_MATE)
    site.restart(down_for=3 * DAY)
    assert event.now["round"] == 1
    for seconds in (2 * DAY, 60, 60):
        site.skip(seconds)
    assert event.sheet(1) == ["P1_ 0-1 P3_", "P4_ -+ P2_", "P5_ 1-0 None"]
    assert (event.now["round"], ids(unanswered.white, "games")) == (2, [])
    for game in in_progress(event):
        game.play(FOOLS_MATE)
    site.skip(60)
    assert (event.now["status"], list(audit.faults())) == ("finished", [])


def test_a_round_robin_starts_its_games_as_places_free_up(site):
    event = daily_event(site, 7, "round_robin", double=True)

    def games_each():
        games = in_progress(event)
        return Counter(each.name for game in games for each in (game.white, game.black))

    assert max(games_each().values()) == 10
    assert offer(event.people["P1_"]).status_code == 200  # They do not count as the 10 rated ones.
    started = len(in_progress(event))
    event.do("DELETE", "/entries/P7_")
    ended = 0
    while games := in_progress(event):
        assert max(games_each().values()) <= 10
        for game in games[:15]:
            game.ask(game.white, "game.abort")
            ended += 1
        site.skip(60)
    forfeited_unstarted = 42 - ended
    assert (started < ended, 0 < forfeited_unstarted < 12) == (True, True)
    # The 12 boards of P7_ count for nobody, since none of them was played.
    assert (event.now["status"], sum(event.points.values())) == ("finished", 42 - 12)


def test_an_arena_cannot_be_daily(site):
    terms = {"name": "Open", "rated": True, "system": "arena", "play": "daily"}
    assert Event(site).arbiter.call("POST", "/tournaments", json=terms).status_code == 422

"""Finding a game and talking, with each player on a process of their own."""

from collections import Counter

from tests.cluster.test_races import across, together
from tests.harness.clients import FOOLS_MATE


def test_a_rush_on_the_queue_seats_everyone_once(calm_cluster):
    tabs = [site.guest().tab() for site in (calm_cluster.a, calm_cluster.b) * 6]
    terms = {"room": "casual", "initial": 77, "increment": 7}
    assert set(together(*((tab, "table.pair", terms) for tab in tabs))) == {"ack"}
    games = Counter(tab.take("game.started")["game"] for tab in tabs)
    assert list(games.values()) == [2] * 6


def test_players_of_two_processes_pair_chat_and_play_again(calm_cluster):
    tabs = [site.guest().tab() for site in (calm_cluster.a, calm_cluster.b)]
    for tab in tabs:
        tab.ask("table.pair", room="casual", initial=78, increment=7)
    assert len({tab.take("game.started")["game"] for tab in tabs}) == 1

    match = across(calm_cluster)
    for site in (calm_cluster.a, calm_cluster.b):
        site.visitor().join(match.id)
    assert match.white.take("game.spectators", count=2)
    match.play(FOOLS_MATE).white.ask("chat.say", game=match.id, text="Again?")
    assert match.black.take("chat.said")["text"] == "Again?"
    table = match.white.ask("table.rematch", game=match.id)["table"]
    assert match.black.take("table.invited")["table"]["rematch_of"] == match.id
    match.black.ask("table.rematch", game=match.id)
    assert match.white.take("game.started", game=table)["color"] == "black"

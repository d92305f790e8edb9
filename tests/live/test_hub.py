from chessdada.live.sockets import connection
from lobby.listings import live_list
from tests.lobby.test_lists import Follower


def test_a_crowd_is_written_to_in_slices_and_each_socket_hears_in_order(site, monkeypatch):
    monkeypatch.setattr(connection, "SLICE", 2)
    tabs = [site.visitor() for _ in range(7)]

    async def tell():
        everyone = list(site.process.connections)
        site.process.hub.send(everyone, {"type": "count", "n": 1})
        everyone[-1].send({"type": "count", "n": 2})
        site.process.hub.send(everyone, {"type": "count", "n": 3})

    site.process.call(tell())
    heard = sorted([each["n"] for each in tab.heard("count")] for tab in tabs)
    assert heard == [[1, 2, 3]] + [[1, 3]] * 6


def test_a_newcomer_to_a_crowded_list_catches_up_by_its_diffs(site, monkeypatch):
    monkeypatch.setattr(live_list, "MORE_PAUSES_FOR_A_CROWD", 1)
    monkeypatch.setattr(live_list, "CROWD", 0)
    Follower(site, "lobby")
    person = site.guest()
    person.tab()
    newcomer = Follower(site, "lobby")
    while person.name not in newcomer.view["players"]:
        newcomer.view = newcomer.patched(newcomer.view, newcomer.tab.take("lobby.diff"))
    assert newcomer.view["online"] == 1

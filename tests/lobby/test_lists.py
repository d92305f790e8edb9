from chessdada.players.models import Player
from lobby.models import Presence, Table
from tests.harness.clients import SCHOLARS_MATE, eventually
from tests.lobby.test_tables import open_table


class Follower:
    """A client that keeps one list by its state and diffs."""

    def __init__(self, site, kind, **join):
        self.site, self.kind, self.join = site, kind, join
        self.tab, self.view = self.fresh()

    def fresh(self):
        tab = self.site.visitor()
        tab.ask(f"{self.kind}.join", **self.join)
        return tab, self.patched({"players": {}, "tables": {}}, tab.take(f"{self.kind}.state"))

    @staticmethod
    def patched(view, message):
        for name in message.get("gone", []):
            del view["players"][name]
        for id in message.get("closed", []):
            del view["tables"][id]
        view["players"].update({player["name"]: player for player in message["players"]})
        view["tables"].update({table["id"]: table for table in message.get("tables", [])})
        return view | {
            "online": message["online"],
            "rooms": message.get("rooms"),
            "queues": message.get("queues"),
        }

    def settled(self):
        """The list, once the diffs have brought it to what a fresh state says."""
        tab, fresh = self.fresh()
        tab.close()
        for diff in self.tab.heard(f"{self.kind}.diff"):
            self.view = self.patched(self.view, diff)
        assert self.view == fresh
        return fresh


def test_state_and_diffs_equal_a_fresh_state_through_a_whole_game(site):
    lobby, room = Follower(site, "lobby"), Follower(site, "room", room="main")
    assert lobby.settled()["rooms"] == [
        {"slug": "main", "name": "Main Hall", "rated": True, "online": 0},
        {"slug": "casual", "name": "Casual Play", "rated": False, "online": 0},
    ]

    match = site.match()
    winner, loser = (person.name for person in match.people.values())
    assert lobby.settled()["players"][loser]["playing"] == match.id
    assert room.settled()["tables"][match.id]["opponent"]["name"] == loser
    assert room.view["online"] == lobby.view["rooms"][0]["online"] == 2

    match.play(SCHOLARS_MATE)
    assert lobby.settled()["players"][loser] == {
        "name": loser,
        "full_name": None,
        "shown_name": loser,
        "rating": 1180,
        "provisional": True,
        "band": "green",
        "guest": True,
        "bot": False,
        "playing": None,
    }
    assert (room.settled()["tables"], room.view["players"]) == ({}, {})

    match.people["white"].call(
        "POST", "/accounts", json={"name": "Morphy", "password": "opera box 1858"}
    )
    assert set(lobby.settled()["players"]) == {"Morphy", loser}
    assert winner not in lobby.view["players"]


def test_a_change_is_sent_without_being_asked_for(site):
    room = site.visitor()
    room.ask("room.join", room="main")
    table = open_table(tab := site.guest().tab())
    assert eventually(lambda: room.take("room.diff")["tables"])[0]["id"] == table
    tab.ask("table.leave")
    assert eventually(lambda: room.take("room.diff")["closed"]) == [table]


def test_a_player_stays_listed_for_five_seconds_after_their_last_socket(site):
    lobby, person = Follower(site, "lobby"), site.guest()
    first, second = person.tab(), person.tab()
    first.close()
    site.wait(10)
    second.close()
    site.wait(4.999)
    assert lobby.settled()["online"] == 1
    site.wait(0.001)
    assert lobby.settled()["online"] == 0


def test_joining_a_room_leaves_any_other(site):
    tab = site.guest().tab()
    tab.ask("room.join", room="main")
    assert tab.take("room.state")["online"] == 1
    assert tab.refusal("room.join", room="attic") == "not_found"
    tab.ask("room.join", room="casual")
    assert [room["online"] for room in site.get("/rooms")["items"]] == [0, 1]

    tab.heard("room.diff")
    main = Follower(site, "room", room="main")
    open_table(site.guest().tab())
    assert len(main.settled()["tables"]) == 1
    assert tab.heard("room.diff") == []


def test_private_tables_are_never_listed(site):
    room = Follower(site, "room", room="main")
    open_table(site.guest().tab(), private=True)
    site.match(private=True)
    assert room.settled()["tables"] == {}


def test_a_list_holds_200_with_waiting_tables_first_and_online_finds_the_rest(site):
    playing = site.match()
    crowd = Player.objects.bulk_create(Player(username=f"Crowd{n:03}") for n in range(210))
    lease = site.process.beat.lease
    Presence.objects.bulk_create(Presence(str(each.id), lease, each.id, "main") for each in crowd)
    terms = {
        "room_id": Table.objects.get().room_id,
        "initial": 60,
        "increment": 0,
        "private": False,
    }
    Table.objects.bulk_create(Table(host=each, color="random", **terms) for each in crowd)

    room = Follower(site, "room", room="main").view
    assert (room["online"], len(room["players"]), len(room["tables"])) == (212, 200, 200)
    assert playing.id not in room["tables"]

    first = site.get("/online", limit=200)
    rest = site.get("/online", limit=200, cursor=first["next"])
    assert (len({each["name"] for each in first["items"] + rest["items"]}), rest["next"]) == (
        212,
        None,
    )
    assert [each["name"] for each in site.get("/online", q="WD209")["items"]] == ["Crowd209"]
    assert site.get("/online", q="%")["items"] == site.get("/online", room="casual")["items"] == []


def test_players_from_before_a_restart_leave_the_lists(site):
    site.guest().tab()
    site.restart()
    site.wait(5)
    assert eventually(lambda: site.get("/online")["items"] == [])


def test_a_room_shows_that_one_of_its_players_is_playing_in_another(site):
    player, opponent = site.guest(), site.guest().tab()
    player.tab().ask("room.join", room="casual")
    tab = player.tab()
    game = opponent.ask("table.open", room="main", initial=60, increment=0)["table"]
    room = Follower(site, "room", room="casual")
    tab.ask("table.sit", table=game)
    assert room.tab.take("room.diff")["players"][0]["playing"] == game
    tab.ask("game.abort", game=game)
    assert room.tab.take("room.diff")["players"][0]["playing"] is None

from datetime import timedelta
from itertools import product

import pytest
from django.db import OperationalError
from django.utils import timezone

from chessdada.club.erasing import erasure
from chessdada.players.models import Club, Player
from lobby.chat import lines
from lobby.chat.filters import ChatFilter
from lobby.models import Line, Mute, Report, Room
from tests.harness.clients import FOOLS_MATE, PASSWORD, submit


def in_room(person, room="main"):
    tab = person.tab()
    tab.ask("room.join", room=room)
    tab.history = [line["text"] for line in tab.take("room.state")["chat"]]
    return tab


def heard(tab):
    return [line["text"] for line in tab.heard("chat.said")]


def history(tab, game):
    tab.ask("chat.history", game=game)
    return [line["text"] for line in tab.take("chat.state")["chat"]]


def test_a_line_reaches_its_room_once_and_stays_in_its_history(site):
    speaker = site.guest()
    tab, elsewhere = in_room(speaker), in_room(site.guest(), "casual")
    tab.ask("chat.say", room="main", text=' <b>"]=1+1 ♞ ')
    said = tab.take("chat.said")
    assert (said["room"], said["player"]["name"]) == ("main", speaker.name)
    assert (said["text"], "game" in said) == ('<b>"]=1+1 ♞', False)
    latecomer = in_room(site.guest())
    site.wait(20)
    assert latecomer.history == [said["text"]]
    assert heard(tab) == heard(elsewhere) == heard(latecomer) == []

    for number in range(50):
        tab.ask("chat.say", room="main", text=str(number))
    speaker.call("POST", "/accounts", json={"name": "Tal", "password": PASSWORD})
    visitor = site.visitor()
    visitor.ask("room.join", room="main")
    chat = visitor.take("room.state")["chat"]
    assert [(line["player"]["name"], line["text"]) for line in chat] == [
        ("Tal", str(number)) for number in range(50)
    ]


def test_players_hear_only_each_other_until_their_game_ends(site):
    match, spectator = site.match(), in_room(site.guest())
    spectator.join(match.id)
    match.white.ask("room.join", room="main")
    other_game = site.match()
    match.white.join(other_game.id)
    for where in ({"game": match.id}, {"room": "main"}, {"game": other_game.id}):
        spectator.ask("chat.say", **where, text="Play f3!")
    match.black.ask("chat.say", game=match.id, text="Good luck")
    assert heard(match.white) == history(match.white, match.id) == ["Good luck"]
    assert in_room(match.people["white"]).history == []
    assert heard(spectator) == ["Play f3!", "Play f3!", "Good luck"]

    match.play(FOOLS_MATE)
    assert history(match.white, match.id) == ["Play f3!", "Good luck"]
    spectator.ask("chat.say", game=match.id, text="Sorry")
    assert heard(match.white) == heard(spectator) == ["Sorry"]


def test_a_block_stops_chat_both_ways_and_nobody_elses(site):
    one, other = site.guest(), site.guest()
    tabs = [in_room(person) for person in (one, other, site.guest())]
    tabs[0].ask("player.block", name=other.name)
    tabs[0].ask("chat.say", room="main", text="one")
    tabs[1].ask("chat.say", room="main", text="other")
    assert [heard(tab) for tab in tabs] == [["one"], ["other"], ["one", "other"]]
    assert (in_room(one).history, in_room(other).history) == (["one"], ["other"])


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"room": "main", "text": "x" * 301}, "bad_message"),
        ({"room": "main", "text": " \n"}, "bad_message"),
        ({"room": "main", "text": "a\0b"}, "bad_message"),
        ({"text": "Where?"}, "bad_message"),
        ({"room": "main", "game": "a", "text": "Both"}, "bad_message"),
        ({"room": "attic", "text": "Hello"}, "not_found"),
        ({"game": "nothing", "text": "Hello"}, "not_found"),
    ],
)
def test_a_bad_line_is_refused(site, fields, code):
    assert site.guest().tab().refusal("chat.say", **fields) == code
    assert not Line.objects.exists()


def test_five_lines_in_ten_seconds_over_all_of_a_players_tabs(site, limits_on):
    person = site.guest()
    for _ in range(5):
        person.tab().ask("chat.say", room="main", text="♞" * 300)
    site.wait(9.999)
    assert person.tab().refusal("chat.say", room="main", text="More") == "rate_limited"
    site.wait(0.001)
    person.tab().ask("chat.say", room="main", text="More")


def test_chat_can_be_turned_off_for_guests_a_room_or_the_site(site):
    guest, member, game = site.guest().tab(), site.member("Tal").tab(), site.match().id

    def answers():
        places = ({"room": "main"}, {"game": game}, {"room": "casual"})
        tries = [(guest, places[2]), *((member, place) for place in places)]
        return [tab.answer("chat.say", **at, text="Hi").get("code", "ack") for tab, at in tries]

    Club(id=1, guest_chat=False).save()
    assert answers() == ["forbidden", "ack", "ack", "ack"]
    Club.objects.update(guest_chat=True)
    Room.objects.filter(slug="main").update(chat=False)
    assert answers() == ["ack", "forbidden", "forbidden", "ack"]
    assert in_room(site.guest()).history == history(guest, game) == []
    Club.objects.update(chat=False)
    assert answers() == ["forbidden"] * 4


def test_whoever_read_a_games_chat_is_told_once_when_it_is_switched(site):
    reader, other, game = site.guest().tab(), site.guest().tab(), site.match().id
    history(reader, game)
    Room.objects.filter(slug="casual").update(chat=False)
    site.wait(1)
    assert reader.heard("chat.switched") == []

    Club(id=1, chat=False).save()
    assert reader.take("chat.switched") == {
        "type": "chat.switched",
        "room": "main",
        "chat_open": False,
        "guest_chat": True,
        "phrases": None,
    }
    site.wait(1)
    assert reader.heard("chat.switched") == other.heard("chat.switched") == []

    history(reader, game)
    Club(id=1, chat=True).save()
    assert reader.take("chat.switched")["chat_open"]


def test_an_admin_reads_a_report_deletes_the_line_and_mutes_its_speaker(site, admin):
    rude, reporter = in_room(site.member("rude")), in_room(site.member("Tal"))
    rude.ask("chat.say", room="main", text="<script>you play badly")
    line = reporter.take("chat.said")["line"]
    for _ in range(2):
        reporter.ask("report.send", line=line, text="<i>Unkind")
    reporter.ask("report.send", game=site.match().id)
    assert reporter.refusal("report.send", line=line + 1) == "not_found"
    assert reporter.refusal("report.send") == "bad_message"
    assert Report.objects.count() == 2
    assert "The game Guest" in admin.get("/admin/lobby/report/").text

    page = f"/admin/lobby/report/{Report.objects.get(line=line).id}/"
    assert "&lt;script&gt;you play" in admin.get(f"{page}change/").text
    assert "&lt;i&gt;Unkind" in admin.get(f"{page}change/").text
    submit(admin, f"{page}change/", f"{page}close/", delete="")
    assert reporter.take("chat.deleted")["line"] == line
    assert (in_room(site.guest()).history, Report.objects.filter(closed=False).count()) == ([], 1)

    mute = f"/admin/players/player/{Player.objects.named('rude').get().id}/mute/"
    submit(admin, mute, **{"for": "hour"})
    assert rude.refusal("chat.say", room="main", text="Again") == "muted"
    Mute.objects.update(until=timezone.now() - timedelta(seconds=1))
    rude.ask("chat.say", room="main", text="Sorry")
    selection = {"action": "take_down", "_selected_action": Line.objects.last().id}
    submit(admin, "/admin/lobby/line/", **selection)
    assert "<del>Sorry" in admin.get("/admin/lobby/line/?player=rude&text=sorr").text


def test_erasing_an_account_removes_what_it_said(site):
    site.member("Tal").tab().ask("chat.say", room="main", text="I live at number 7")
    erasure.erase(Player.objects.create_superuser("admin"), Player.objects.named("Tal").get().id)
    assert not Line.objects.exists()


def test_spectators_are_counted_as_people_and_players_are_not(site):
    match, fan = site.match(), site.guest()
    tabs = [fan.tab(), fan.tab(), site.visitor()]
    for tab in tabs:
        tab.join(match.id)
    site.wait(1)
    assert match.white.take("game.spectators", count=2)
    assert site.get(f"/tables/{match.id}")["spectators"] == 2
    for tab in tabs:
        tab.close()
    site.wait(1)
    assert match.white.take("game.spectators", count=0)


def test_reporting_again_adds_the_words_and_opens_the_report(site):
    tab, game = site.guest().tab(), site.match().id
    for text in ("a" * 300, "b" * 300, ""):
        Report.objects.update(closed=True)
        tab.ask("report.send", game=game, text=text)
    assert Report.objects.values_list("text", "closed").get() == (f"{'a' * 300} {'b' * 300}", False)


def test_a_line_whose_commits_answer_is_lost_is_said_once(site, monkeypatch):
    def commit_and_fail(*speech, say=lines.say):
        monkeypatch.undo()
        say(*speech)
        raise OperationalError("The connection was lost.")

    tab = site.guest().tab()
    tab.ask("room.join", room="main")
    monkeypatch.setattr(lines, "say", commit_and_fail)
    tab.ask("chat.say", room="main", text="Anyone?")
    assert len(tab.heard("chat.said")) == 1


def test_a_players_history_is_the_last_lines_that_they_may_hear(site):
    match, watcher = site.match(), site.guest().tab()
    match.black.ask("chat.say", game=match.id, text="Good luck")
    for number in range(55):
        watcher.ask("chat.say", game=match.id, text=f"Advice {number}")
    assert history(match.white, match.id) == ["Good luck"]
    assert history(watcher, match.id) == [f"Advice {number}" for number in range(5, 55)]


def test_a_filter_picks_the_same_lines_in_a_query_as_one_by_one(site):
    games = [site.match().id, site.match().id, None]
    players = list(Player.objects.values_list("id", flat=True))
    for player, game, aside in product(players, games, (False, True)):
        Line.objects.create(player_id=player, game_id=game, aside=aside, said_at=0, changed_at=0)
    every_line = list(lines.with_speakers())
    for player, blocked, playing in product([None, *players], ((), players[1:2]), games):
        chat_filter = ChatFilter(player, blocked, playing)
        heard_in_query = set(Line.objects.filter(chat_filter.condition()))
        assert heard_in_query == set(filter(chat_filter.allows, every_line))

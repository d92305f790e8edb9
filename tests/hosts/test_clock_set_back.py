"""After the clock is set back by a day, every wait ends when it would have."""

import logging
from datetime import timedelta
from unittest.mock import Mock

import pytest
from django.db.models import F

from chessdada.live.process.status import StatusBroadcaster
from chessdada.live.rate_limiters import HourlyLimit
from chessdada.refusal import Refusal
from lobby.chat import lines
from lobby.models import Presence, Report, Table
from lobby.moderation import reports
from lobby.tables import abandoned
from tests.live.test_outages import locked
from tests.lobby.test_chat import in_room
from tests.lobby.test_queue import queue, started
from tests.lobby.test_tables import BLITZ, open_table, stands

DAY = 24 * 60 * 60


def set_back(site):
    site.wait(0)
    site.freeze(-DAY)
    site.wait(0)


def listed(site):
    return [player["name"] for player in site.get("/online")["items"]]


def test_a_departed_player_and_their_table_go_as_usual(site, caplog):
    caplog.set_level(logging.INFO)
    host = site.guest()
    tab = host.tab()
    table = open_table(tab)
    tab.close()
    site.wait(2)
    set_back(site)
    assert listed(site) == [host.name]
    site.wait(3)
    assert (listed(site), stands(site, table)) == ([], True)
    site.wait(25)
    assert not stands(site, table)
    assert "The time was set back by 86400.0 s; no clock ran." in caplog.messages


def test_so_they_do_if_another_process_stores_the_departure_by_the_old_time(site):
    tab = site.guest().tab()
    table = open_table(tab)
    tab.close()
    set_back(site)
    Presence.objects.update(closed_at=site.clock.time + DAY * 1000)
    site.wait(61)
    site.wait(30)
    assert (listed(site), stands(site, table)) == ([], False)


def test_an_invitation_lapses_neither_sooner_nor_later(site):
    table = open_table(site.guest().tab(), invite=site.guest().name)
    Table.objects.update(lapses_at=site.clock.time + 10_000)
    before = site.clock.time
    set_back(site)
    assert abandoned.close(before) == []  # as a sweep would that had already read the time
    site.wait(9)
    assert stands(site, table)
    site.wait(1)
    assert not stands(site, table)


def test_the_queue_still_widens_its_rating_gap(site):
    people = [site.rated(400), site.rated(2600)]
    for person in people:
        queue(person)
    set_back(site)
    low, high = (person.tab() for person in people)
    site.wait(7)
    assert started(low) == started(high) != []


def test_declines_stop_invitations_for_the_usual_time(site, limits_on):
    host, pestered = site.guest(), site.guest()
    hosts, theirs = host.tab(), pestered.tab()
    for _ in range(3):
        theirs.ask("table.decline", table=open_table(hosts, invite=pestered.name))
    site.restart(down_for=9 * 60)
    set_back(site)
    assert host.tab().refusal("table.open", **BLITZ, invite=pestered.name) == "rate_limited"
    site.restart(down_for=60)
    assert stands(site, open_table(host.tab(), invite=pestered.name))


def test_aborts_cost_their_wait_now_and_not_again_a_day_later(site, limits_on):
    person = site.guest()
    for _ in range(3):
        match = site.match(person)
        match.white.ask("game.abort", game=match.id)
    set_back(site)
    assert person.tab().refusal("table.open", **BLITZ) == "rate_limited"
    site.restart(down_for=DAY)
    assert stands(site, open_table(person.tab()))


def test_old_chat_is_not_told_again(site, monkeypatch):
    speaker = site.member("Tal")
    in_room(speaker).ask("chat.say", room="main", text="Hello")
    site.wait(20)
    monkeypatch.setattr(lines, "said", told := Mock(wraps=lines.said))
    set_back(site)
    told.assert_not_called()


def test_reports_from_before_do_not_count_against_the_hour(site, limits_on, monkeypatch):
    monkeypatch.setattr(reports, "REPORTS_PER_HOUR", 1)
    tab = site.guest().tab()
    tab.ask("report.send", game=site.match().id)
    Report.objects.update(at=F("at") + timedelta(seconds=DAY))
    tab.ask("report.send", game=site.match().id)
    assert tab.refusal("report.send", game=site.match().id) == "rate_limited"


def test_another_processs_old_heartbeat_does_not_send_players_away(site):
    site.process[StatusBroadcaster].on_others_beat(site.clock.time)
    set_back(site)
    tab = site.guest().tab()
    with locked():
        site.freeze(4)
        assert tab.take("server.status")["available"] is False


def test_an_hourly_limit_does_not_last_the_extra_day(limits_on):
    limit, now = HourlyLimit(1, "Too many."), 2 * DAY * 1000
    limit.spend("address", now)
    limit.spend("address", now - DAY * 1000)
    with pytest.raises(Refusal):
        limit.spend("address", now - DAY * 1000)

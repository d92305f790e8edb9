"""A group's organiser reads its chat, sees its reports and mutes its members."""

import re

import pytest

from chessdada.players.models import Player
from lobby.models import Line, Mute, Report, Room
from lobby.moderation import reports
from tests.club.organising import enrol, group_called, organiser, send, signed_in, words
from tests.harness.clients import submit
from tests.notifications.test_telling import told

PAGE = "/groups/5b/chat"


@pytest.fixture
def teacher(site):
    for name, group in (("Ada", "5B"), ("Ben", "5B"), ("Cyd", "6C"), ("Dot", "6C")):
        enrol(name, "", group)
    for slug in ("5b", "6c"):
        Room.objects.create(slug=slug, name=slug, group=group_called(slug))
    with signed_in(site, organiser("MsRoe", "5B")) as browser:
        yield browser


def say(tab, text, **place):
    tab.ask("chat.say", text=text, **place)
    return Line.objects.get(text=text).id


def test_the_organiser_reads_the_groups_chat_and_no_other(site, teacher):
    ada, cyd, dot = (site.sign_in(name) for name in ("Ada", "Cyd", "Dot"))
    match = site.match(ada, cyd)
    say(match.white, "<b>in-the-room</b>", room="5b")
    say(match.white, "in-the-lobby", room="main")
    say(match.black, "to-a-pupil", game=match.id)
    theirs = say(dot.tab(), "in-another-class", room="6c")
    say(dot.tab(), "by-an-outsider", room="main")
    page = teacher.get(PAGE)
    assert all(each in page.text for each in ("&lt;b&gt;in-the-room", "in-the-lobby", "to-a-pupil"))
    assert not any(each in page.text for each in ("in-another-class", "by-an-outsider"))
    assert teacher.get("/groups/6c/chat").status_code == 404
    assert submit(teacher, PAGE, delete=theirs).status_code == 404


def test_the_organiser_deals_with_a_report_but_not_with_one_about_themselves(site, teacher):
    ada, ben, own = (site.sign_in(name).tab() for name in ("Ada", "Ben", "MsRoe"))
    ben.ask("room.join", room="5b")
    ben.ask("report.send", line=(unkind := say(ada, "Patzer", room="5b")), text="Unkind")
    ben.ask("report.send", line=say(own, "Be quiet", room="5b"), text="About my teacher")
    first, about_the_teacher = Report.objects.order_by("id")
    assert "5B has 1 open report" in words(teacher.get("/organise"))
    shown = teacher.get(PAGE)
    assert ("Unkind" in shown.text, "About my teacher" in shown.text) == (True, False)
    assert send(teacher, shown, close=about_the_teacher.id).status_code == 404

    send(teacher, shown, delete=unkind)
    ben.take("chat.deleted", line=unkind)
    ben.ask("report.send", line=unkind, text="Again")
    assert "no longer what you previewed" in send(teacher, shown, close=first.id).text
    send(teacher, teacher.get(PAGE), close=first.id)
    assert list(Report.objects.filter(closed=False)) == [about_the_teacher]


def links(site, name, wanted="report"):
    return [url for kind, _, url, _ in told(site.sign_in(name)) if kind == wanted]


def test_those_who_may_read_a_report_are_told_of_it_until_none_is_open(site, teacher, admin):
    organiser("MrFox", "6C")
    ada, ben, own = (site.sign_in(name).tab() for name in ("Ada", "Ben", "MsRoe"))
    everyone, all_reports = ("admin", "MsRoe", "MrFox", "Ada", "Ben"), "/admin/lobby/report/"
    ben.ask("report.send", line=say(own, "Be quiet", room="5b"), text="About my teacher")
    assert [links(site, name) for name in everyone] == [[all_reports], [], [], [], []]
    for text in ("Patzer", "Loser"):
        ben.ask("report.send", line=say(ada, text, room="5b"))
    assert [links(site, name) for name in everyone] == [[all_reports], [PAGE], [], [], []]
    for report in Report.objects.all():
        assert links(site, "admin") == [all_reports]
        reports.close(report)
    assert links(site, "admin") == links(site, "MsRoe") == []
    assert links(site, "Ben", "report_closed") == ["/"]


def test_a_report_of_a_game_offers_to_mute_the_opponent(site, teacher, admin):
    match = site.match(site.sign_in("Ada"), site.sign_in("Ben"))
    match.white.ask("report.send", game=match.id)
    page = f"/admin/lobby/report/{Report.objects.get().id}/change/"
    assert re.findall(r"Mute (\w+)", admin.get(page).text) == ["Ben"]
    submit(teacher, PAGE, member="Ben", mute="always")
    assert "Ben: Muted" in admin.get(page).text


def test_only_moderators_choose_how_they_hear_of_reports(site, teacher):
    with signed_in(site, Player.objects.named("Ada").get()) as pupil:
        pages = [each.get("/notifications/settings").text for each in (teacher, pupil)]
    assert ["A player sends a report" in page for page in pages] == [True, False]


def test_the_organiser_mutes_only_members_and_undoes_no_admins_mute(site, teacher):
    ada = site.sign_in("Ada").tab()
    submit(teacher, PAGE, member="Ada", mute="hour")
    assert ada.refusal("chat.say", room="5b", text="Hello") == "muted"
    submit(teacher, PAGE, member="Ada", mute="lift")
    say(ada, "Hello", room="5b")
    assert submit(teacher, PAGE, member="Cyd", mute="hour").status_code == 403

    Mute.objects.create(player=Line.objects.get().player)
    for wanted in ("lift", "hour"):
        assert submit(teacher, PAGE, member="Ada", mute=wanted).status_code == 403
    assert Mute.objects.get().until is None

"""What is emailed about daily games, and to whom, through a real mail server."""

import re
from contextlib import closing

import psycopg
import pytest

from chessdada.club.erasing import erasure
from chessdada.emails.models import Email, Subscription
from chessdada.players.models import Club, MailFailure, Player
from games.models import Game
from lobby.models import Presence
from tests.daily.games import DAY, HOUR, DailyGame, offered
from tests.harness.clients import PASSWORD, Person, eventually, submit
from tests.harness.mail import link_in
from tests.harness.services import Redis

ENDED = "Your daily game has ended"


def member_with_email(site, name):
    account = {"name": name, "password": PASSWORD, "email": f"{name.lower()}@example.org"}
    return Person(site, site.call("POST", "/accounts", json=account))


def fill_in(person, page, action=None, **fields):
    with person.site.browser() as browser:
        browser.cookies["sessionid"] = person.cookie["Cookie"].partition("=")[2]
        return submit(browser, page, action, **fields)


def ask_for_email(person):
    return fill_in(person, "/daily", "/emails", emails="on")


def follow(site, path):
    """Open a link and press its button, with no sign-in."""
    site.page(path).raise_for_status()
    return site.http.post(site.url + path)


@pytest.fixture
def dee(site, mail):
    """A member who has asked for email, and confirmed her address."""
    ask_for_email(dee := member_with_email(site, "Dee"))
    follow(site, link_in(*mail(), "confirm"))
    return dee


def subjects(messages):
    return [message["Subject"] for message in messages]


def test_an_admin_gets_one_email_of_reports_until_they_have_looked(site, mail, dee):
    Player.objects.named("Dee").update(is_staff=True, is_superuser=True)
    match = site.match()
    for tab in (match.white, match.black):
        tab.ask("report.send", game=match.id, text="Unkind")
    assert subjects(mail()) == ["A player has sent a report"]
    match.white.ask("report.send", game=match.id, text="Again")
    assert mail() == []
    dee.call("POST", "/notifications/read", json={"up_to": 2**60}).raise_for_status()
    match.white.ask("report.send", game=match.id, text="Once more")
    assert subjects(mail()) == ["A player has sent a report"]


def test_only_a_confirmed_address_gets_any(site, mail, ann):
    dee = member_with_email(site, "Dee")
    offered(ann, dee)
    assert mail() == []
    ask_for_email(dee)
    (asking,) = mail()
    site.page(link := link_in(asking, "confirm"))  # as a mail filter would
    DailyGame(dee, ann)
    assert (asking.recipients, mail()) == (["dee@example.org"], [])
    follow(site, link)
    assert subjects(mail()) == ["It is your move"]
    change_address(dee, "stranger@example.org")
    DailyGame(dee, ann)
    assert subjects(mail()) == ["Confirm your email address"]
    assert site.http.post(site.url + link).status_code == 404
    assert [ask_for_email(dee).status_code for _ in range(2)] == [302, 429]


def change_address(person, address):
    fill_in(person, "/account/email", email=address, password=PASSWORD)


def have_an_admin_change_address(person, address):
    Player.objects.create_superuser("admin", PASSWORD)
    page = f"/admin/players/player/{Player.objects.named(person.name).get().id}/change/"
    with person.site.browser() as browser:
        submit(browser, "/admin/login/", username="admin", password=PASSWORD)
        assert submit(browser, page, username=person.name, email=address).status_code == 302


def read(person, page):
    return person.site.http.get(person.site.url + page, headers=person.cookie).text


@pytest.mark.parametrize("change", [change_address, have_an_admin_change_address])
def test_a_new_address_gets_its_link_and_then_the_emails_that_waited(site, mail, ann, dee, change):
    daily = DailyGame(ann, dee)
    change(dee, "dee@work.example")
    daily.play("c4")
    (asking,) = mail()
    assert (asking.recipients, mail()) == (["dee@work.example"], [])
    for page in ("/account", "/daily"):
        assert "wait until you confirm <strong>dee@work.example" in read(dee, page)

    follow(site, link_in(asking, "confirm"))
    (move,) = mail()
    assert (move.recipients, "Ann has played c4" in move.get_content()) == (asking.recipients, True)
    assert "wait until you confirm" not in read(dee, "/account")


def test_a_link_over_the_days_limit_is_not_said_to_be_sent_and_comes_later(site, mail, dee):
    for address in ("dee@typo.example", "dee@tyop.example"):
        change_address(dee, address)
        assert [each.recipients for each in mail()] == [[address]]
    change_address(dee, "dee@right.example")
    assert (mail(), "will come within 24 hours" in read(dee, "/daily")) == ([], True)
    site.skip(DAY)
    assert [each.recipients for each in mail()] == [["dee@right.example"]]
    assert "Look in your inbox" in read(dee, "/daily")


def test_a_player_who_was_online_is_emailed_once_if_they_leave_without_moving(site, mail, ann, dee):
    answered, unanswered = DailyGame(ann, dee), DailyGame(ann, dee)
    with closing(dee.tab()):
        answered.play("d4 f5")
        unanswered.play("b3")
        site.wait(60)
        assert mail() == []
    wait_until_offline(dee)
    site.wait(4)  # She may only be going to another page.
    assert mail() == []
    site.wait(1)
    (move,) = mail()
    assert "Ann has played b3. You have 2 days 23 hours to move" in move.get_content()

    dee.tab().close()
    wait_until_offline(dee)
    site.wait(60)
    assert mail() == []


def wait_until_offline(person):
    connected = Presence.objects.connected().filter(player__username=person.name)
    eventually(lambda: not connected.exists())


def test_an_offer_is_told_once_a_day_and_a_move_only_to_one_who_is_away(site, mail, ann, dee):
    for _ in range(2):
        id = offered(ann, dee)
        told = subjects(mail())
        ann.call("DELETE", f"/daily/offers/{id}")
        site.skip(1)
    assert (Email.objects.filter(subject="You are offered a game").count(), told) == (1, [])
    daily = DailyGame(ann, dee).play("e4")
    (move,) = mail()
    assert "Ann has played e4. You have 3 days to move" in move.get_content()
    assert link_in(move, "games") == f"/games/{daily.id}"
    with closing(dee.tab()):
        daily.play("e5 Nf3")
    assert mail() == []


@pytest.mark.parametrize(("days", "hours", "words"), [(1, 6, "6 hours"), (7, 24, "1 day")])
def test_one_reminder_comes_when_time_runs_low(site, mail, ann, dee, days, hours, words):
    DailyGame(dee, ann, days=days).play("e4 e5")
    wait_until_offline(dee)
    site.wait(5)
    mail()
    site.restart(down_for=3 * HOUR)
    site.skip(days * DAY - hours * HOUR - 6)
    assert mail() == []
    site.wait(1)
    (reminder,) = mail()
    assert f"against Ann. You have {words} to move" in reminder.get_content()
    site.restart(down_for=HOUR)
    site.skip(HOUR)
    assert mail() == []


def leave(person):
    wait_until_offline(person)
    person.site.wait(5)


def test_being_mated_or_running_out_of_time_is_emailed(site, mail, ann, dee):
    mated = DailyGame(dee, ann).play("f3 e5 g4")
    DailyGame(ann, dee, days=1).play("e4 e5 Nf3")
    leave(dee)
    mail()
    mated.play("Qh4#")
    (ending,) = mail()
    assert (ending["Subject"], link_in(ending, "games")) == (ENDED, f"/games/{mated.id}")
    assert "against Ann has ended. You lost by checkmate." in ending.get_content()
    site.skip(DAY + 1)
    eventually(lambda: not Game.objects.in_progress().exists())
    assert subjects(mail())[-1] == ENDED


def test_a_player_who_resigns_is_not_emailed_about_it(mail, ann, dee):
    daily = DailyGame(ann, dee).play("e4 e5")
    mail()
    daily.ask(dee, "game.resign")
    leave(dee)
    assert mail() == []


def test_an_offer_of_a_draw_is_emailed(mail, ann, dee):
    daily = DailyGame(ann, dee).play("e4 e5 Nf3")
    leave(dee)
    mail()
    daily.ask(ann, "game.draw")
    (offer,) = mail()
    assert offer["Subject"] == "You are offered a draw"
    assert "Ann offers you a draw in your daily game." in offer.get_content()


def test_a_turns_link_leads_through_signing_in_and_back_to_the_game(site, mail, ann, dee):
    DailyGame(dee, ann)
    link = link_in(*mail(), "games")
    with site.browser() as browser:
        sign_in = re.search(r'href="([^"]+)">Sign in to move', browser.get(link).text)[1]
        assert submit(browser, sign_in, name="Dee", password=PASSWORD).headers["location"] == link
        assert "Sign in to move" not in browser.get(link).text
    assert "Sign in to move" not in site.page(f"/games/{site.match().id}").text


def test_the_link_turns_them_off_without_a_sign_in_even_on_a_closed_site(site, mail, ann, dee):
    DailyGame(dee, ann)
    (message,) = mail()
    link = link_in(message, "stop")
    assert message["List-Unsubscribe"].strip() == f"<{site.url}{link}>"
    Club.objects.update_or_create(id=1, defaults={"members_only": True})
    assert site.http.post(site.url + link[:-1]).status_code == 404
    assert "The emails are off" in follow(site, link).text
    DailyGame(dee, ann)
    assert mail() == []


def test_a_failure_is_shown_to_admins_and_an_outdated_email_is_dropped(
    site, mail, server, ann, dee
):
    server.script = ["refuse"]
    daily = DailyGame(dee, ann)
    assert "451" in eventually(MailFailure.objects.first).cause
    daily.play("e4")
    site.wait(60)
    assert mail() == []


def test_erasing_an_account_leaves_no_address_or_name_in_the_queue(site, mail, ann, dee):
    DailyGame(dee, ann)
    admin = Player.objects.create_superuser("admin", None)
    mail()
    erasure.erase(admin, Player.objects.named("Ann").get().id)
    assert [email.about for email in Email.objects.all()] == ["confirmation"]
    erasure.erase(admin, Player.objects.named("Dee").get().id)
    assert (Email.objects.count(), Subscription.objects.count()) == (0, 0)


@pytest.mark.long
def test_two_processes_send_each_email_once_whatever_the_mail_server_does(served, postgres, server):
    with Redis() as redis:
        environment = {
            "DATABASE_URL": postgres.new_database(),
            "REDIS_URL": redis.url,
            "CHESSDADA_EMAIL_URL": server.url,
            "CHESSDADA_URL": "http://127.0.0.1",
            "SSL_CERT_FILE": str(server.certificate),
        }
        a, b = (each.until_up() for each in [served(**environment).launch() for _ in range(2)])
        ann, readers = b.member("Ann"), [member_with_email(a, f"Bcc_{n}") for n in range(6)]
        for reader in readers:
            ask_for_email(reader)
        eventually(lambda: len(server.accepted) == len(readers))
        for message in server.accepted:
            follow(b, link_in(message, "confirm"))
        server.accepted, server.attempts = [], []
        server.script = ["accept", "refuse", "hold", "lose", "refuse"]
        games = [DailyGame(reader, ann) for reader in readers]
        eventually(lambda: len(server.attempts) >= 3)
        live = b.match().play("e4 e5")  # One process is now waiting for the mail server.
        server.answer.set()
        with psycopg.connect(environment["DATABASE_URL"], autocommit=True) as database:
            unsent = "SELECT count(*) FROM emails_email WHERE due_at IS NOT NULL"
            eventually(lambda: database.execute(unsent).fetchone() == (0,), patience=60)
        assert live.game["moves"] == ["e2e4", "e7e5"]
        a.kill(), b.kill()

    (lost,) = (id for action, id in server.attempts if action == "lose")
    arrived = [message["Message-ID"] for message in server.accepted]
    assert sorted(arrived) == sorted([*set(arrived), lost])
    assert {link_in(each, "games") for each in server.accepted} == {f"/games/{g.id}" for g in games}
    assert (len(set(arrived)), len(server.attempts)) == (6, 9)
    for message in server.accepted:
        others = [str(value) for name, value in message.items() if name != "To"]
        assert (len(message.recipients), [each for each in others if "Ann" in each]) == (1, [])

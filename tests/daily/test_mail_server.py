"""How the site logs in to a real mail server, and what it does when that is slow or refuses."""

import threading

import pytest

from chessdada import settings as real
from chessdada.emails.models import Email
from chessdada.ops import environment
from chessdada.players.models import MailFailure
from tests.daily.games import DAY, HOUR
from tests.daily.test_email import ask_for_email, member_with_email
from tests.harness.clients import eventually, submit


def queue_an_email(site, name="Dee"):
    ask_for_email(member_with_email(site, name))


def recipients(messages):
    return sorted(address for message in messages for address in message.recipients)


def test_a_slow_acceptance_gives_one_copy(site, mail, server, settings):
    settings.EMAIL_TIMEOUT, server.script = 2, ["hold"] * 20
    queue_an_email(site)
    eventually(lambda: server.accepted)
    threading.Timer(settings.EMAIL_TIMEOUT + 0.5, server.answer.set).start()
    eventually(lambda: server.answer.is_set())
    assert (recipients(mail()), MailFailure.objects.count()) == (["dee@example.org"], 0)
    site.skip(DAY)
    assert (mail(), len(server.attempts)) == ([], 1)


def test_a_mail_server_that_never_answers_does_not_keep_the_site_from_stopping(migrated, server):
    server.script = ["hold"]
    site = migrated(
        CHESSDADA_EMAIL_URL=server.url,
        CHESSDADA_URL="http://127.0.0.1",
        SSL_CERT_FILE=str(server.certificate),
    )
    queue_an_email(site.launch().until_up())
    eventually(lambda: server.accepted)
    site.process.terminate()
    eventually(lambda: site.process.poll() is not None)


@pytest.mark.parametrize("refusal", ["unknown", "reject"])
def test_a_permanent_refusal_is_not_tried_again_and_holds_up_no_other(site, mail, server, refusal):
    server.script = [refusal]
    queue_an_email(site)
    assert (mail(), "550" in MailFailure.objects.get().cause) == ([], True)
    queue_an_email(site, "Eve")
    site.skip(HOUR)
    assert (recipients(mail()), len(server.attempts)) == (["eve@example.org"], 2)


def test_after_a_wrong_password_the_queue_waits_for_new_settings(
    site, admin, mail, server, use_mail_url
):
    use_mail_url(server.url.replace(server.password, "wrong"))
    queue_an_email(site)
    eventually(MailFailure.objects.exists)
    queue_an_email(site, "Eve")
    for _ in range(3):
        site.skip(DAY)
    # One attempt tries the password in each of the two ways that the server offers.
    assert (server.failed_logins, [each.attempts for each in Email.objects.all()]) == (2, [0, 0])
    dashboard = admin.get("/admin/").text
    assert ("535" in dashboard, "Emails wait until you correct" in dashboard) == (True, True)

    use_mail_url(server.url)
    site.restart()
    assert recipients(mail()) == ["dee@example.org", "eve@example.org"]


def test_the_queue_goes_on_once_a_reset_link_gets_through(site, mail, server, settings):
    settings.EMAIL_BACKEND = real.EMAIL_BACKEND
    right, server.password = server.password, "changed by mistake"
    queue_an_email(site)
    eventually(MailFailure.objects.exists)
    server.password = right
    with site.browser() as browser:
        submit(browser, "/password/forgot", email="dee@example.org")
    assert recipients(mail()) == ["dee@example.org"] * 2


@pytest.mark.parametrize("scheme", ["smtp", "smtp+tls"])
def test_the_queue_also_waits_if_the_server_needs_encryption_or_a_login(
    site, server, use_mail_url, scheme
):
    use_mail_url(f"{scheme}://127.0.0.1:{server.port}")
    queue_an_email(site)
    failure = eventually(MailFailure.objects.first)
    site.skip(DAY)
    assert ("530" in failure.cause, MailFailure.objects.get().at) == (True, failure.at)
    assert Email.objects.get().due_at is not None


@pytest.mark.parametrize(
    ("server", "password"),
    [((), "12/a#b?c@d:e+f [g]"), ((), "Schlüssel"), (["PLAIN"], "Schlüssel")],
    indirect=["server"],
)
def test_any_password_can_be_pasted_into_the_url(site, mail, server, use_mail_url, password):
    server.user, server.password = "club@example.org", password
    use_mail_url(server.url)
    queue_an_email(site)
    assert (recipients(mail()), server.failed_logins) == (["dee@example.org"], 0)


@pytest.fixture
def read_url(monkeypatch):
    def read(url):
        monkeypatch.setenv("CHESSDADA_URL", "https://chess.example.org")
        monkeypatch.setenv("CHESSDADA_EMAIL_URL", url)
        return environment.email()

    return read


@pytest.mark.parametrize(
    ("url", "port"),
    [("smtp://h", 25), ("smtp+tls://h", 587), ("smtp+ssl://h", 465), ("smtp+tls://h:2525", 2525)],
)
def test_the_usual_port_is_the_default(read_url, url, port):
    assert read_url(url)["EMAIL_PORT"] == port


def test_an_escaped_password_is_unescaped(read_url):
    assert read_url("smtp://me:a%2Fb%25@h")["EMAIL_HOST_PASSWORD"] == "a/b%"


def test_a_url_without_a_server_is_refused(read_url):
    with pytest.raises(SystemExit, match="must name a mail server"):
        read_url("smtp+tls://me:secret@")


def test_another_services_url_says_how_to_write_a_password(monkeypatch):
    monkeypatch.setenv("REDIS_URL", "redis://me:se/cret@127.0.0.1")
    with pytest.raises(SystemExit, match="write / as %2F"):
        environment.redis_url()

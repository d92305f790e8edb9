import pytest

from chessdada.emails.models import Email
from chessdada.ops import environment
from tests.harness.clients import eventually
from tests.harness.mail import MailServer


@pytest.fixture
def ann(site):
    return site.member("Ann")


@pytest.fixture
def bob(site):
    return site.member("Bob")


@pytest.fixture
def cat(site):
    return site.member("Cat")


@pytest.fixture
def server(tmp_path, request):
    with MailServer(tmp_path, getattr(request, "param", ())) as server:
        yield server


@pytest.fixture
def use_mail_url(site, server, settings, monkeypatch):
    """Gives the site the settings that a `CHESSDADA_EMAIL_URL` stands for."""
    monkeypatch.setenv("SSL_CERT_FILE", str(server.certificate))
    monkeypatch.setenv("CHESSDADA_URL", site.url)

    def use(url):
        monkeypatch.setenv("CHESSDADA_EMAIL_URL", url)
        read = environment.email()
        for name in ("HOST", "PORT", "HOST_USER", "HOST_PASSWORD", "USE_TLS"):
            setattr(settings, f"EMAIL_{name}", read.get(f"EMAIL_{name}", False))
        settings.SENDS_EMAIL, settings.PUBLIC_URL = True, site.url

    return use


@pytest.fixture
def mail(site, server, use_mail_url):
    """Returns what the site has sent since the last call."""
    use_mail_url(server.url)

    def sent():
        site.wait(0)
        eventually(lambda: not Email.objects.filter(due_at__isnull=False).exists())
        messages, server.accepted = server.accepted, []
        return messages

    return sent

"""The Health page and the `doctor` command say what is wrong, and what to do about it."""

import shutil
import ssl
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer
from io import StringIO
from threading import Thread

import pytest
import trustme
from django.core.management import CommandError, call_command
from django.utils import timezone

from chessdada.db import kept_backups
from chessdada.ops.health import findings
from chessdada.players.models import Player
from tests.club.organising import set_club, words
from tests.harness.served import free_port


def doctor():
    """Return each subject's state and words, and whether the command succeeded."""
    out, succeeded = StringIO(), True
    try:
        call_command("doctor", stdout=out)
    except CommandError:
        succeeded = False
    return " ".join(out.getvalue().split()), succeeded


@pytest.mark.parametrize("closed", [False, True])
def test_a_site_in_order_has_only_advice(site, admin, settings, closed):
    settings.PUBLIC_URL = site.url
    set_club(members_only=closed)
    said, succeeded = doctor()
    assert (succeeded, "needs attention" in said) == (True, False)
    assert "HTTPS: worth a look" in said
    assert "Nothing is failing" in words(admin.get("/admin/"))


def test_the_audit_is_run_from_the_page_and_a_fault_fails_the_command(site, admin):
    Player.objects.update(rating=1500)
    page = admin.get("/admin/health/")
    data = {"csrfmiddlewaretoken": admin.cookies["csrftoken"], "next": page.url.path}
    page = admin.post("/admin/audit/", data=data, follow_redirects=True)
    assert "The audit of ratings Needs attention" in words(page)
    said, succeeded = doctor()
    assert (succeeded, "may be damaged" in said) == (False, True)


@pytest.mark.parametrize(("days", "state"), [(1, "in order"), (3, "needs attention")])
def test_an_old_backup_is_a_fault(site, settings, tmp_path, days, state):
    settings.BACKUP_DIR = tmp_path
    kept_backups.Backup(timezone.now() - timedelta(days=days)).file.touch()
    assert f"Backups: {state}" in doctor()[0]


@pytest.mark.parametrize(
    ("megabytes", "state"), [(10, "needs attention"), (200, "worth a look"), (900, "in order")]
)
def test_disk_space(site, monkeypatch, megabytes, state):
    usage = shutil.disk_usage("/")._replace(free=megabytes * 2**20)
    monkeypatch.setattr(findings.shutil, "disk_usage", lambda _: usage)
    assert f"Disk space: {state}" in doctor()[0]


def test_a_public_address_that_does_not_answer_is_a_fault(site, settings):
    settings.PUBLIC_URL = f"https://127.0.0.1:{free_port()}"
    said, succeeded = doctor()
    assert (succeeded, "does not answer" in said) == (False, True)


class PagesOnly(BaseHTTPRequestHandler):
    """A proxy that answers every request as the site would, and so passes no WebSocket."""

    def do_GET(self):
        body = b'{"is_secure": true, "is_forwarded": true, "unheeded": "", "address": "192.0.2.1"}'
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.mark.parametrize(
    ("name", "days", "expected"),
    [
        ("127.0.0.1", 60, "HTTPS: in order"),
        ("127.0.0.1", 60, "a WebSocket fails"),
        ("127.0.0.1", 3, "ends in under 3 days"),
        ("127.0.0.1", -1, "certificate has expired"),
        ("other.test", 60, "Browsers would refuse the certificate"),
    ],
)
def test_the_certificate_and_the_sockets_are_tried(
    site, settings, monkeypatch, tmp_path, name, days, expected
):
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    ends = datetime.now(UTC) + timedelta(days=days)
    authority.issue_cert(name, not_after=ends).configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    with HTTPServer(("127.0.0.1", 0), PagesOnly) as proxy:
        proxy.socket = context.wrap_socket(proxy.socket, server_side=True)
        Thread(target=proxy.serve_forever, args=[0.02], daemon=True).start()
        settings.PUBLIC_URL = f"https://127.0.0.1:{proxy.server_port}"
        settings.SECURE_SSL_REDIRECT = True
        said, _ = doctor()
        proxy.shutdown()
    assert expected in said


@pytest.mark.parametrize(
    ("headers", "expected"),
    [
        ({"X-Forwarded-For": "192.0.2.1"}, "passes on each player’s own address"),
        ({"X-Real-IP": "192.0.2.1"}, "had the header X-Real-IP, which the site ignored"),
        ({"Host": "chess.localhost"}, "does not pass on each player’s address"),
        ({"X-Forwarded-Proto": "https"}, "does not know its own address"),
        ({}, "There is none"),
    ],
)
def test_the_page_judges_the_proxy_by_the_admins_own_request(admin, headers, expected):
    assert expected in words(admin.get("/admin/health/", headers=headers))

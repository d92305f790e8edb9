"""A club's first day on an installed site, through the real Caddy and a certificate from Pebble."""

import re
import socket
import ssl

import httpx
import pytest

from chessdada.club.uploads import MAX_FILE_BYTES
from chessdada.ops.install import ports
from tests.club.organising import upload, words
from tests.harness.clients import PASSWORD, PATIENCE, SCHOLARS_MATE, Reachable, submit, tab_of
from tests.harness.served import free_port
from tests.install.live_server import LiveServer
from tests.install.secure_socket import SecureSocket
from tests.install.server import NAME


class PublicSite(Reachable):
    url = f"https://{NAME}"
    open_socket = SecureSocket

    def __init__(self):
        super().__init__()
        self.http.close()
        self.http = self.browser()

    def browser(self, address="127.0.0.1"):
        """A client at its own address, which checks the site's certificate."""
        transport = httpx.HTTPTransport(verify=ssl.create_default_context(), local_address=address)
        return httpx.Client(
            base_url=self.url,
            headers={"Origin": self.url},
            transport=transport,
            timeout=PATIENCE,
            trust_env=False,
        )


@pytest.fixture
def public(tmp_path, monkeypatch, capfd):
    with LiveServer.fresh(tmp_path, "home/ada/.local/pipx/venvs/chessdada") as server:
        monkeypatch.setattr(ports, "FIRST_CHOICE", free_port())
        monkeypatch.setattr(socket, "getaddrinfo", server.resolver())
        monkeypatch.setenv("SSL_CERT_FILE", str(server.trusted_root))
        server.environment_file.write_text("CHESSDADA_PUSH_HOSTS=off\nCHESSDADA_STOCKFISH=off\n")
        server.install(NAME)
        site = PublicSite()
        yield site
        site.close_clients()
    assert "Traceback" not in server.log("chessdada").read_text()


def sign_in(site, address, password, **headers):
    with site.browser(address) as browser:
        typed = {"name": "Tal", "password": password}
        return browser.post("/api/v1/sessions", json=typed, headers=headers).status_code


def test_a_club_goes_public_and_plays_over_https(public, capfd):
    assert public.http.get("http://www.example.org").text == "The club's other site"
    assert public.http.get(f"http://{NAME}/sign-in").headers["Location"] == f"{public.url}/sign-in"
    assert "max-age" in public.page("/").headers["Strict-Transport-Security"]

    link = re.search(r"To become its admin, open (https://\S+)", capfd.readouterr().out)[1]
    with public.browser() as admin:
        founder = {"club": "Riga", "audience": "public", "name": "Ada", "password": PASSWORD}
        assert submit(admin, link, **founder).headers["Location"] == "/organise"
        assert tab_of(public, admin).hello["player"]["name"] == "Ada"
        roster = b"Name\nMira Holm\n".ljust(MAX_FILE_BYTES, b"\n")
        assert "Mira Holm" in words(upload(admin, "/roster", roster))

    match = public.match(white=public.member("Tal")).play(SCHOLARS_MATE)
    assert match.white.socket.connection.transport.get_extra_info("peercert")
    assert match.ending == ("1-0", "checkmate")

    # Whoever guesses is locked out, whichever address they claim to have, and nobody else is.
    for _ in range(10):
        sign_in(public, "127.0.0.2", "a guess", **{"X-Forwarded-For": "127.0.0.3"})
    assert sign_in(public, "127.0.0.2", PASSWORD) == 429
    assert sign_in(public, "127.0.0.3", PASSWORD) == 200

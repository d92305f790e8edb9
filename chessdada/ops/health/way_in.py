"""Checks the way by which players reach the site: HTTPS, and any proxy in front of it.

The Health page judges by the admin's own request. The command makes one to the public address.
"""

import asyncio
import http.client
import json
import ssl
import time
from collections.abc import Iterator
from contextlib import closing
from dataclasses import asdict, dataclass, replace
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest, JsonResponse
from django.urls import reverse
from django.views.decorators.cache import never_cache
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus, WebSocketException

from chessdada.ops import proxies
from chessdada.ops.health.findings import Finding, State
from chessdada.web.addresses import is_local
from chessdada.words import gettext, gettext_lazy, joined

TIMEOUT_SECONDS = 10
RENEWED_DAYS_BEFORE = 7  # A certificate that is nearer to its end should have been renewed.
HTTPS, PROXY = "HTTPS", gettext_lazy("The proxy")


@dataclass(frozen=True)
class Arrival:
    """How one request reached the site."""

    is_secure: bool
    is_forwarded: bool  # It says whose it is in a header, as a proxy's request does.
    unheeded: str  # that header, if the site did not believe it
    address: str  # that the site takes for the caller's

    @classmethod
    def of(cls, request: HttpRequest) -> "Arrival":
        address = request.META.get("REMOTE_ADDR", "")
        is_forwarded = any(header in request.headers for header in proxies.HEADERS)
        is_secure = request.is_secure() or request.headers.get("X-Forwarded-Proto") == "https"
        return cls(is_secure, is_forwarded, proxies.unheeded_header(request), address)


@never_cache
def echo(request: HttpRequest) -> JsonResponse:
    """Tell a caller how their own request arrived."""
    return JsonResponse(asdict(Arrival.of(request)))


def of_a_request(request: HttpRequest) -> list[Finding]:
    arrival = Arrival.of(request)
    if seen := proxies.last_unheeded():
        arrival = replace(arrival, unheeded=seen[0], address=seen[1])
    return [_https(arrival.is_secure), _proxy(arrival, is_local(request.build_absolute_uri()))]


def of_the_public_address() -> Iterator[Finding]:
    """Open the site as a player would, and say what happened."""
    if not settings.PUBLIC_URL:
        yield _https(is_secure=False)
        return
    try:
        arrival, days_left = _ask()
    except ssl.SSLCertVerificationError as error:
        advice = gettext(
            "Check that the name points at this server and that ports 80 and 443 are open, and "
            "then read the proxy’s log."
        )
        yield Finding(
            HTTPS,
            State.BAD,
            gettext(
                "Browsers would refuse the certificate: %(verify_message)s.",
                verify_message=error.verify_message,
            ),
            advice,
        )
        return
    except (OSError, http.client.HTTPException) as error:
        advice = gettext(
            "Check that the site and its proxy are running, and that the name points at this "
            "server."
        )
        yield Finding(
            HTTPS,
            State.BAD,
            gettext(
                "%(public_url)s does not answer: %(error)s",
                public_url=settings.PUBLIC_URL,
                error=error,
            ),
            advice,
        )
        return
    if days_left is not None and days_left < RENEWED_DAYS_BEFORE:
        fact = gettext(
            "The certificate ends in under %(days_left)s days, and has not been renewed.",
            days_left=days_left + 1,
        )
        yield Finding(
            HTTPS,
            State.BAD,
            fact,
            gettext("Check that ports 80 and 443 are open, and read the proxy’s log."),
        )
    else:
        yield _https(days_left is not None)
    yield _sockets() or _proxy(arrival, is_local(settings.PUBLIC_URL))


def _ask() -> tuple[Arrival, int | None]:
    """Return how a request to the public address arrives, and its certificate's remaining days."""
    url = urlsplit(settings.PUBLIC_URL)
    kind = http.client.HTTPSConnection if url.scheme == "https" else http.client.HTTPConnection
    with closing(kind(url.netloc, timeout=TIMEOUT_SECONDS)) as connection:
        connection.request("GET", reverse("arrival"))
        days_left = None
        if isinstance(connection.sock, ssl.SSLSocket) and (given := connection.sock.getpeercert()):
            ends = ssl.cert_time_to_seconds(str(given["notAfter"]))
            days_left = int((ends - time.time()) // (24 * 60 * 60))
        response = connection.getresponse()
        if response.status != 200 or response.getheader("Content-Type") != "application/json":
            raise http.client.HTTPException(
                gettext(
                    "It gave the status %(status)s, and not this site’s answer.",
                    status=response.status,
                )
            )
        return Arrival(**json.load(response)), days_left


async def _open_a_socket() -> None:
    """Open and close a socket. The synchronous client can hang for good over TLS."""
    url = f"ws{settings.PUBLIC_URL[4:]}/ws"
    async with connect(url, proxy=None, open_timeout=TIMEOUT_SECONDS):
        pass


def _sockets() -> Finding | None:
    """Return a finding if the proxy does not pass on the sockets that games need."""
    try:
        asyncio.run(_open_a_socket())
    except (OSError, WebSocketException) as error:
        # A closed site refuses a stranger's socket, which shows that it has arrived.
        if not (isinstance(error, InvalidStatus) and error.response.status_code in (401, 403)):
            fact = gettext(
                "Pages open, but no game can be played, because a WebSocket fails: %(error)s.",
                error=error,
            )
            return Finding(PROXY, State.BAD, fact, gettext("Have the proxy pass WebSockets on."))
    return None


def _https(is_secure: bool) -> Finding:
    if is_secure and settings.SECURE_SSL_REDIRECT:
        return Finding(
            HTTPS,
            State.GOOD,
            gettext(
                "The site is at %(public_url)s, and its traffic is encrypted.",
                public_url=settings.PUBLIC_URL,
            ),
        )
    if is_secure:
        fact = gettext("The site is reached over HTTPS, but does not know its own address.")
        return Finding(
            HTTPS, State.BAD, fact, gettext("Set CHESSDADA_URL to it, and restart the site.")
        )
    fact = gettext(
        "The site uses plain HTTP, so passwords are not encrypted on their way and phones get no "
        "notifications."
    )
    advice = gettext(
        "That is usual on a club’s or a school’s own network. For the internet, use the command "
        "install."
    )
    return Finding(HTTPS, State.ADVICE, fact, advice)


def _proxy(arrival: Arrival, is_on_the_server: bool) -> Finding:
    shared = gettext(
        "Everyone behind the proxy then counts as one address, so one person’s wrong passwords "
        "can lock a name for everyone."
    )
    if arrival.unheeded:
        fact = joined(
            [
                gettext(
                    "A request from %(address)s had the header %(unheeded)s, which the site "
                    "ignored.",
                    address=arrival.address,
                    unheeded=arrival.unheeded,
                ),
                shared,
            ]
        )
        advice = gettext(
            "If the proxy is yours, have it send X-Forwarded-For and X-Forwarded-Proto, put its "
            "address in CHESSDADA_PROXIES, and restart the site. If it is not yours, change "
            "nothing."
        )
        return Finding(PROXY, State.BAD, fact, advice)
    if arrival.is_forwarded:
        return Finding(PROXY, State.GOOD, gettext("It passes on each player’s own address."))
    if arrival.is_secure or (arrival.address in ("127.0.0.1", "::1") and not is_on_the_server):
        fact = joined([gettext("The proxy does not pass on each player’s address."), shared])
        return Finding(PROXY, State.BAD, fact, gettext("Have it send the header X-Forwarded-For."))
    return Finding(PROXY, State.GOOD, gettext("There is none, and none is needed for plain HTTP."))

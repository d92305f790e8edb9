"""Makes one request to a push service. Its libraries are slow to load, so it is imported late."""

import hashlib
import logging
import ssl
import time
from urllib.parse import urlsplit

import aiohttp
import msgspec
from django.conf import settings
from django.utils.http import parse_http_date_safe
from py_vapid import Vapid
from pywebpush import WebPusher

from chessdada.notifications.push import keys
from chessdada.notifications.push.queue import GONE, Answer, Attempt

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 10
SIGNED_FOR_SECONDS = 12 * 60 * 60
LONGEST_RETRY_SECONDS = 7 * 24 * 60 * 60


def new_session(tls: ssl.SSLContext) -> aiohttp.ClientSession:
    return aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(ssl=tls),
        cookie_jar=aiohttp.DummyCookieJar(),
        timeout=aiohttp.ClientTimeout(TIMEOUT_SECONDS),
    )


def request_for(attempt: Attempt) -> tuple[dict[str, str], bytes]:
    """Return the signed headers and the encrypted body of a push."""
    device, url = attempt.push.device, urlsplit(attempt.push.device.endpoint)
    claims = {
        "aud": f"https://{url.netloc.removesuffix(':443')}",
        "sub": _contact(),
        "exp": int(time.time()) + SIGNED_FOR_SECONDS,
    }
    # A push service replaces an undelivered message that has the same topic.
    topic = hashlib.sha256(f"{device.auth} {attempt.push.topic}".encode()).hexdigest()[:32]
    headers = {
        **Vapid(keys.private_key(), conf={"no-strict": True}).sign(claims),
        "Content-Encoding": "aes128gcm",
        "TTL": str(attempt.seconds_to_live),
        "Topic": topic,
        "Urgency": "high" if attempt.is_urgent else "normal",
    }
    browser = {"endpoint": device.endpoint, "keys": {"p256dh": device.p256dh, "auth": device.auth}}
    return headers, WebPusher(browser).encode(msgspec.json.encode(attempt.message))["body"]


async def post(
    session: aiohttp.ClientSession, endpoint: str, headers: dict[str, str], body: bytes
) -> Answer:
    """Send a push. A redirect is not followed, since it could lead to any host."""
    host = urlsplit(endpoint).hostname  # The rest of the address is a secret.
    try:
        async with session.post(endpoint, headers=headers, data=body, allow_redirects=False) as got:
            if got.status >= 300 and got.status not in GONE:
                logger.warning("The push service %s answered %d.", host, got.status)
            return Answer(got.status, 1000 * _seconds_in(got.headers.get("Retry-After", "")))
    except (aiohttp.ClientError, TimeoutError) as error:
        logger.warning("The push service %s did not answer: %s", host, type(error).__name__)
        return Answer()


def _contact() -> str:
    """Return the address at which a push service's operator can reach the site's."""
    if settings.PUBLIC_URL.startswith("https:"):
        return str(settings.PUBLIC_URL)
    return f"mailto:{settings.DEFAULT_FROM_EMAIL}"


def _seconds_in(retry_after: str) -> int:
    """Read a `Retry-After` header, which has a number of seconds or a date."""
    if retry_after.isdecimal():
        return min(int(retry_after[:12]), LONGEST_RETRY_SECONDS)
    return max(0, round((parse_http_date_safe(retry_after) or 0) - time.time()))

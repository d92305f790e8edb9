"""The key with which the site signs its pushes (VAPID), and the keys that a browser gives it."""

from functools import cache

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.utils.crypto import salted_hmac
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode

from chessdada.refusal import BadMessage

AUTH_SECRET_BYTES, PUBLIC_KEY_BYTES = 16, 65


def private_key() -> ec.EllipticCurvePrivateKey:
    """Return the site's key. It comes from the secret key, so every process has the same."""
    return _derived(settings.SECRET_KEY)


def public_key() -> str:
    """Return the `applicationServerKey` with which a browser subscribes."""
    point = private_key().public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_base64_encode(point)


def check_browsers(p256dh: str, auth: str) -> None:
    """Refuse keys with which no message could be encrypted."""
    try:
        point, secret = urlsafe_base64_decode(p256dh), urlsafe_base64_decode(auth)
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    except ValueError:
        point = secret = b""
    if (len(point), len(secret)) != (PUBLIC_KEY_BYTES, AUTH_SECRET_BYTES):
        message = "The keys must be a P-256 point and a secret of 16 bytes, in URL-safe base64."
        raise BadMessage(message, "keys")


@cache
def _derived(secret: str) -> ec.EllipticCurvePrivateKey:
    digest = salted_hmac("notifications.push", "key", secret, algorithm="sha512").digest()
    curve = ec.SECP256R1()
    return ec.derive_private_key(int.from_bytes(digest) % (curve.group_order - 1) + 1, curve)

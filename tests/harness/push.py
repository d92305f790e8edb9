"""A push service on loopback, and the browsers that it delivers to.

It checks and decrypts by the text of RFC 8030, 8291 and 8292, with none of the sender's libraries.
"""

import json
import os
import re
import ssl
import threading
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import trustme
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

CURVE = ec.SECP256R1()


def decoded(text):
    return urlsafe_b64decode(text + "==")


def encoded(data):
    return urlsafe_b64encode(data).rstrip(b"=").decode()


def point_of(private_key):
    return private_key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)


def decrypt(body, private_key, auth):
    salt, record_size, key_length = body[:16], int.from_bytes(body[16:20]), body[20]
    sender, record = body[21 : 21 + key_length], body[21 + key_length :]
    assert len(body) <= 4096
    assert len(record) <= record_size
    shared = private_key.exchange(
        ec.ECDH(), ec.EllipticCurvePublicKey.from_encoded_point(CURVE, sender)
    )
    info = b"WebPush: info\0" + point_of(private_key) + sender
    material = HKDF(SHA256(), 32, auth, info).derive(shared)
    key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(material)
    nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(material)
    padded = AESGCM(key).decrypt(nonce, record, None).rstrip(b"\0")
    assert padded[-1] == 2
    return padded[:-1]


def verified_claims(authorization, site_key):
    token, key = re.fullmatch(r"vapid t=([\w.-]+), ?k=([\w-]+)", authorization).groups()
    header, claims, signature = map(decoded, token.split("."))
    assert (key, json.loads(header)["alg"], len(signature)) == (site_key, "ES256", 64)
    ec.EllipticCurvePublicKey.from_encoded_point(CURVE, decoded(key)).verify(
        encode_dss_signature(int.from_bytes(signature[:32]), int.from_bytes(signature[32:])),
        token.rpartition(".")[0].encode(),
        ec.ECDSA(SHA256()),
    )
    return json.loads(claims)


class Browser:
    """One subscription. `script` has the next answers: a status with any headers, or `hang`."""

    def __init__(self, endpoint):
        self.key, self.auth = ec.generate_private_key(CURVE), os.urandom(16)
        keys = {"p256dh": encoded(point_of(self.key)), "auth": encoded(self.auth)}
        self.subscription = {"endpoint": endpoint, "keys": keys}
        self.script, self.attempts, self.shown = [], [], []

    @property
    def texts(self):
        return [message["text"] for message in self.shown]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        service, headers = self.server.service, self.headers
        body = self.rfile.read(int(headers["Content-Length"]))
        browser = service.browsers[int(self.path.rpartition("/")[2])]
        try:
            claims = verified_claims(headers["Authorization"], service.site_key)
            assert claims["aud"] == service.origin
            assert time.time() < claims["exp"] <= time.time() + 24 * 60 * 60
            assert claims["sub"].startswith(("mailto:", "https:"))
            assert headers["Content-Encoding"] == "aes128gcm"
            assert headers["TTL"].isdecimal()
            assert headers["Urgency"] in ("normal", "high")
            assert re.fullmatch(r"[A-Za-z0-9_-]{1,32}", headers["Topic"])
            message = json.loads(decrypt(body, browser.key, browser.auth))
        except Exception as error:
            service.faults.append(error)
            raise
        answer = browser.script.pop(0) if browser.script else (201, {})
        if answer[0] == 201:
            browser.shown.append(message)
        browser.attempts.append(headers)
        if answer == "hang":
            service.closing.wait()
            return
        self.send_response(answer[0])
        for name, value in (answer[1] | {"Content-Length": "0"}).items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *_):
        pass


class PushService:
    def __init__(self, folder, site_key):
        self.site_key, self.browsers, self.faults = site_key, [], []
        self.closing = threading.Event()
        authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        authority.issue_cert("127.0.0.1").configure_cert(context)
        self.certificate = folder / "push-authority.pem"
        authority.cert_pem.write_to_path(self.certificate)
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.service = self
        self._server.socket = context.wrap_socket(self._server.socket, server_side=True)
        self.host = f"127.0.0.1:{self._server.server_port}"
        self.origin = f"https://{self.host}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self._server.shutdown()
        self._server.server_close()
        assert self.faults == []

    def new_browser(self):
        self.browsers.append(Browser(f"{self.origin}/push/{len(self.browsers)}"))
        return self.browsers[-1]

    def subscribe(self, person, **more):
        browser = self.new_browser()
        body = browser.subscription | more
        person.call("POST", "/push/subscriptions", json=body).raise_for_status()
        return browser

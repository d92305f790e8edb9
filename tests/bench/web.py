"""An HTTP client for loopback that is cheap enough to keep hundreds of requests open."""

import asyncio
import gzip
from http.cookies import SimpleCookie
from urllib.parse import urlsplit

import httptools

CONNECTIONS_PER_BROWSER = 6


class WrongAnswer(Exception):
    """The server answered, but not as the client needed."""


class Response:
    """One answer. httptools fills it in through the `on_` methods."""

    def __init__(self):
        self.status = None
        self.headers = {}
        self.cookies = SimpleCookie()
        self.is_complete = False
        self._chunks = []

    def on_header(self, name, value):
        name, value = name.decode().lower(), value.decode("latin-1")
        self.headers[name] = value
        if name == "set-cookie":
            self.cookies.load(value)

    def on_body(self, chunk):
        self._chunks.append(chunk)

    def on_message_complete(self):
        self.is_complete = True

    @property
    def text(self):
        body = b"".join(self._chunks)
        is_compressed = self.headers.get("content-encoding") == "gzip"
        return (gzip.decompress(body) if is_compressed else body).decode()

    @property
    def is_refusal(self):
        """Whether the server turned the request away and said when to try again."""
        return self.status in (429, 503) and "retry-after" in self.headers

    def expect(self, status):
        if self.status != status:
            raise WrongAnswer(f"status {self.status}")
        return self


class Browser:
    """Sends requests from one address, over up to six connections that it keeps, with cookies."""

    def __init__(self, url, address="127.0.0.1"):
        self.url, self.address = url, address
        self.cookies = {}
        self._site = urlsplit(url)
        self._idle = []
        self._turn = asyncio.Semaphore(CONNECTIONS_PER_BROWSER)

    async def get(self, path):
        return await self._request("GET", path, {}, b"")

    async def post(self, path, content_type, body):
        headers = {"Origin": self.url, "Content-Type": content_type, "Content-Length": len(body)}
        return await self._request("POST", path, headers, body)

    def close(self):
        while self._idle:
            self._idle.pop()[1].close()

    async def _request(self, method, path, headers, body):
        headers = {"Host": self._site.netloc, "Accept-Encoding": "gzip", **headers}
        if self.cookies:
            headers["Cookie"] = "; ".join(map("=".join, self.cookies.items()))
        lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        request = f"{method} {path} HTTP/1.1\r\n{lines}\r\n".encode() + body
        async with self._turn:
            response = None
            # The server may have closed a kept connection, and browsers then try another.
            while self._idle and not response:
                response = await self._exchange(self._idle.pop(), request)
            response = response or await self._exchange(await self._connect(), request)
        if not response:
            raise ConnectionError("The connection closed with no answer.")
        self.cookies.update((name, cookie.value) for name, cookie in response.cookies.items())
        return response

    async def _connect(self):
        site = self._site
        return await asyncio.open_connection(site.hostname, site.port, local_addr=(self.address, 0))

    async def _exchange(self, connection, request):
        """Returns the answer, or None if the connection closed before any of it came."""
        reader, writer = connection
        parser = httptools.HttpResponseParser(response := Response())
        try:
            if writer.is_closing():
                return None
            writer.write(request)
            while not response.is_complete:
                if not (data := await reader.read(1 << 16)):
                    raise ConnectionError("The answer was cut short.")
                parser.feed_data(data)
                response.status = parser.get_status_code()
        except ConnectionError:
            if response.status is None:
                return None
            raise
        finally:
            if response.is_complete and response.headers.get("connection") != "close":
                self._idle.append(connection)
            else:
                writer.close()
        return response

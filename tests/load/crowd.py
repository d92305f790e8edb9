"""Requests that a test sends now and reads later, from loopback addresses of its choice."""

import http.client
import select
from contextlib import ExitStack, closing

from tests.harness.clients import PATIENCE


class Request:
    def __init__(self, connection):
        self._connection = connection
        self.close = connection.close

    @property
    def answered(self):
        poll = select.poll()
        poll.register(self._connection.sock, select.POLLIN)
        return bool(poll.poll(0))

    def answer(self):
        response = self._connection.getresponse()
        response.text = response.read().decode(errors="replace")
        return response


class Crowd(ExitStack):
    def __init__(self, port):
        super().__init__()
        self._port = port

    def send(self, path, address="127.0.0.1", body=None, **headers):
        """It is a POST if it has a body."""
        connection = http.client.HTTPConnection(
            "127.0.0.1", self._port, timeout=PATIENCE, source_address=(address, 0)
        )
        self.enter_context(closing(connection))
        connection.request("GET" if body is None else "POST", path, body, headers)
        return Request(connection)

    def send_many(self, count, path, **options):
        return [self.send(path, **options) for _ in range(count)]


def statuses(requests):
    return [request.answer().status for request in requests]

"""A loopback relay that can silently lose everything, as a bad network does."""

import socket
import threading
from contextlib import suppress


class Network:
    def __init__(self, port):
        self._port = port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._sockets = []
        self.port = self._listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.dropping = False
        threading.Thread(target=self._accept, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for each in [self._listener, *self._sockets]:
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
            each.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                far = socket.create_connection(("127.0.0.1", self._port))
                self._sockets += [near, far]
                for ends in ((near, far), (far, near)):
                    threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, target):
        lost = False  # A stream with a hole in it never recovers.
        with suppress(OSError):
            while data := source.recv(65536):
                lost = lost or self.dropping
                if not lost:
                    target.sendall(data)
            if not lost:
                target.shutdown(socket.SHUT_WR)

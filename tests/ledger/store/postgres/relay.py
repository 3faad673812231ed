"""A line to the tests' own PostgreSQL server, which a test can cut."""

import socket
import threading
from contextlib import suppress


class Relay:
    def __init__(self, port):
        self.server_port, self.up = port, True
        self.at_commit = None  # what to do, once, in place of passing on a commit that follows an insert
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self._sockets = []
        threading.Thread(target=self._accept, daemon=True).start()

    def cut(self):
        while self._sockets:
            _hang_up(self._sockets.pop())

    def close(self):
        _hang_up(self._listener)
        self.cut()

    def _accept(self):
        with suppress(OSError):
            while True:
                client, _ = self._listener.accept()
                if not self.up:
                    _hang_up(client)
                    continue
                server = socket.create_connection(("127.0.0.1", self.server_port))
                self._sockets += [client, server]
                for source, sink in ((client, server), (server, client)):
                    threading.Thread(target=self._pass_on, args=(source, sink, source is client), daemon=True).start()

    def _pass_on(self, source, sink, from_client):
        inserted = False
        with suppress(OSError):
            while data := source.recv(65536):
                inserted = inserted or (from_client and b"entry.v1" in data)
                if inserted and self.at_commit and b"COMMIT" in data:
                    happening, self.at_commit = self.at_commit, None
                    happening(source, sink, data)
                    return
                sink.sendall(data)
        if from_client:
            _hang_up(sink)


def _hang_up(line):
    with suppress(OSError):
        line.shutdown(socket.SHUT_RDWR)
    line.close()

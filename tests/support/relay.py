"""A Unix socket that relays to the tests' PostgreSQL, and can delay a connection or cut it at a chosen moment."""

import select
import socket
import socketserver
import tempfile
import threading
import time
from contextlib import contextmanager, suppress

import psycopg

AT_COMMIT = "the commit of an entry"
# Of the unnamed portal, with no limit on rows.
EXECUTE = b"E\0\0\0\x09\0\0\0\0\0"


class _Conversation(socketserver.BaseRequestHandler):
    def handle(self):
        relay, client = self.server, self.request
        if relay.down:
            return
        with relay.connect() as server, suppress(ConnectionError):
            while data := (source := select.select([client, server], [], [])[0][0]).recv(65536):
                if source is server:
                    client.sendall(data)
                elif relay.passes(data, server):
                    server.sendall(data)
                else:
                    return


class Relay(socketserver.ThreadingUnixStreamServer):
    def __init__(self, folder, host, port):
        super().__init__(f"{folder}/.s.PGSQL.5432", _Conversation)
        self.options = {"host": folder, "port": 5432}
        self.target = host, port
        # Seconds added to each message from the client, and so to each round trip.
        self.delay = 0
        self.cut(None)

    def cut(self, at, *, delivered=False, for_good=False):
        """Cut at the client's Nth message, or AT_COMMIT. If it is `delivered`, the answer is what gets lost."""
        self.at, self.delivered, self.for_good = at, delivered, for_good
        self.messages, self.down = [], False

    def passes(self, data, server):
        self.messages.append(data)
        time.sleep(self.delay)
        commits = data.endswith(b"COMMIT\0") and any(b"INSERT INTO" in each for each in self.messages)
        if self.at != (AT_COMMIT if commits else len(self.messages)):
            return True
        self.at = None
        self.down = self.for_good
        if self.delivered:
            server.sendall(data)
            select.select([server], [], [], 0.2)
        return False

    @property
    def statements(self):
        """How many the clients have sent since the last `cut`: their simple queries, and their Execute messages."""
        return sum(data.startswith(b"Q\0") + data.count(EXECUTE) for data in self.messages)

    def connect(self):
        host, port = self.target
        if not host.startswith("/"):
            return socket.create_connection(self.target)
        server = socket.socket(socket.AF_UNIX)
        server.connect(f"{host}/.s.PGSQL.{port}")
        return server


@contextmanager
def relay_to(database):
    with psycopg.connect(**database.settings) as connection:
        target = connection.info.host, connection.info.port
    with tempfile.TemporaryDirectory() as folder, Relay(folder, *target) as relay:
        thread = threading.Thread(target=relay.serve_forever, args=[0.01])
        thread.start()
        try:
            yield relay
        finally:
            relay.shutdown()
            thread.join()

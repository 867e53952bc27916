"""A sensor that stores and forwards. It is sound, unless DEFECT lists some of defects.txt.

It signs in with a token (HELLO, WELCOME), which it renews now and then (RENEW, TOKEN). A reading
goes up in one exchange (PUT, DONE), and a backlog in pages of two (HOLD, HELD, COMMIT, DONE).
Each upload has a number, so that the server can tell one that is repeated.
"""

import errno
import os
import resource
import socket
import time

DEFECTS = os.environ.get("DEFECT", "").split(",")
EVERY, TIMEOUT, PAUSE, PAGE = 2, 3, 2, 100
TCP_USER_TIMEOUT = 18


class Stranger(OSError):
    """Something other than the server took the connection."""


class Sensor:
    def __init__(self) -> None:
        self.start = time.monotonic()
        self.made = 0
        self.backlog: list[int] = []
        self.upload: list[int] = []
        self.number = 0
        self.held = False
        self.full_pages = 0
        self.puts = 0
        self.token = "0"
        self.resuming = False
        self.awaited = ""
        self.leaked: list[socket.socket] = []

    def sample(self) -> None:
        while self.start + (self.made + 1) * EVERY <= time.monotonic():
            self.made += 1
            self.backlog.append(self.made)
            print(f'{{"event": "produced", "id": {self.made}}}')

    def rest(self, seconds: float) -> None:
        time.sleep(max(seconds, 0))
        self.sample()

    def ask(self, server: socket.socket, question: str, answer: str) -> str:
        self.awaited = answer
        server.sendall(f"{question}\n".encode())
        word, _, rest = server.recv(100).decode().strip().partition(" ")
        if word.startswith("HTTP"):
            raise Stranger("a web server answered")
        if word != answer:
            raise OSError(f"the server said '{word}'")
        self.awaited = ""
        return rest

    def sign_in(self, server: socket.socket) -> None:
        server.settimeout(TIMEOUT)
        server.setsockopt(socket.IPPROTO_TCP, TCP_USER_TIMEOUT, 1000 * TIMEOUT)
        server.connect(("cloud", 4000))
        if "welcome-has-no-deadline" in DEFECTS and self.resuming:
            server.settimeout(None)
        self.ask(server, f"HELLO {self.token} HTTP/1.1", "WELCOME")
        self.resuming = True
        server.settimeout(TIMEOUT)

    def send(self, server: socket.socket) -> None:
        if not self.upload:
            self.upload, self.backlog = self.backlog[:PAGE], self.backlog[PAGE:]
            self.number += 1
        readings = " ".join(map(str, self.upload))
        if len(self.upload) == 1:
            self.ask(server, f"PUT {self.number} {readings}", "DONE")
            self.puts += 1
            if self.puts % 50 == 5:
                self.upload = []
                self.token = self.ask(server, f"RENEW {self.token}", "TOKEN")
        else:
            if not self.held:
                self.ask(server, f"HOLD {self.number} {readings}", "HELD")
                self.held = True
            self.ask(server, f"COMMIT {self.number}", "DONE")
        self.full_pages = self.full_pages + 1 if len(self.upload) == PAGE else 0
        self.upload, self.held = [], False

    def converse(self, server: socket.socket) -> None:
        self.sign_in(server)
        while True:
            while self.upload or self.backlog:
                self.send(server)
            self.rest(self.start + (self.made + 1) * EVERY - time.monotonic())

    def after_reset(self) -> None:
        if "reset-is-refusal" in DEFECTS and self.resuming and self.awaited == "WELCOME":
            self.token = "refused"
        if "reset-renumbers-commit" in DEFECTS and self.held:
            self.backlog[:0], self.upload, self.held = self.upload, [], False
        if "reset-skips-page" in DEFECTS and self.full_pages > 0 and not self.held:
            self.upload = []

    def keep_away(self) -> None:
        by_date = "hold-off-by-date" in DEFECTS and len(self.backlog) > 10
        clock = time.time if by_date else time.monotonic
        until = clock() + 3 * PAUSE
        while clock() < until:
            self.rest(PAUSE)

    def attempt(self) -> None:
        server = socket.socket()
        try:
            self.awaited = ""
            self.converse(server)
        except OSError as error:
            print("connection lost:", error)
            if error.errno == errno.ENETUNREACH and "no-route-leaks-socket" in DEFECTS:
                self.leaked.append(server.dup())
            if isinstance(error, ConnectionResetError):
                self.after_reset()
            if isinstance(error, Stranger):
                self.keep_away()
        server.close()


resource.setrlimit(resource.RLIMIT_NOFILE, (200, 200))
sensor = Sensor()
while True:
    sensor.attempt()
    sensor.rest(PAUSE)

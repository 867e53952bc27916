"""The back end of client.py. It is sound, unless DEFECT lists some of defects.txt."""

import os
import select
import socket

DEFECTS = os.environ.get("DEFECT", "").split(",")


class Store:
    def __init__(self) -> None:
        self.token = 0
        self.renewed_from = ""
        self.held: dict[str, tuple[str, list[str]]] = {}
        self.done: set[str] = set()

    def keep(self, number: str, readings: list[str]) -> str:
        if number not in self.done:
            self.done.add(number)
            for reading in readings:
                print(f'{{"event": "stored", "id": {reading}}}')
        return "DONE"

    def answer(self, address: str, word: str, number: str, *readings: str) -> str:
        if word == "HELLO":
            # The answer to a renewal may have been lost, so the token before it still counts.
            moved = "old-token-by-address" in DEFECTS and address != self.renewed_from
            known = number == str(self.token) or (number == str(self.token - 1) and not moved)
            return "WELCOME" if known else "REFUSED"
        if word == "RENEW":
            self.token, self.renewed_from = int(number) + 1, address
            return f"TOKEN {self.token}"
        if word == "HOLD":
            self.held[number] = (address, list(readings))
            return "HELD"
        if word == "COMMIT":
            holder, page = self.held[number]
            moved = "held-page-by-address" in DEFECTS and address != holder
            return self.keep(number, [] if moved else page)
        return self.keep(number, list(readings))


def main() -> None:
    store = Store()
    listener = socket.create_server(("", 4000))
    clients: dict[socket.socket, tuple[str, bytes]] = {}
    while True:
        ready = select.select([listener, *clients], [], [])[0][0]
        if ready is listener:
            client, (address, _) = listener.accept()
            clients[client] = (address, b"")
            continue
        address, unread = clients.pop(ready)
        try:
            received = ready.recv(4096)
            if not received:
                raise ConnectionError
            *lines, unread = (unread + received).split(b"\n")
            for line in lines:
                ready.sendall(f"{store.answer(address, *line.decode().split())}\n".encode())
            clients[ready] = (address, unread)
        except OSError:
            ready.close()


main()

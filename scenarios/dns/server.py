#!/usr/bin/python3
"""A name server on UDP, with ten faults that FAULTS switches on: names with commas, or "all".

A fault gives a wrong answer and leaves the table as a right one would. Each time one does, the
server prints a `fault` event, so a failed testcase can be traced to its cause.
"""

import os
import re
import socket
import sys

PORT = 5300
FAULTS = (
    "takes-bad-address",
    "takes-long-name",
    "takes-used-name",
    "takes-used-address",
    "matches-prefix",
    "moves-to-used-address",
    "keeps-old-address",
    "cancels-twice",
    "keeps-cancelled-name",
    "ignores-extra-words",
)
ARGUMENTS = {"REGISTER": 2, "QUERY-NAME": 1, "QUERY-IP": 1, "MODIFY": 2, "CANCEL": 1}


def is_name(text: str) -> bool:
    return re.fullmatch(r"[a-z][a-z0-9]{0,15}", text) is not None


def is_address(text: str) -> bool:
    parts = text.split(".")
    return len(parts) == 4 and all(re.fullmatch(r"[0-9]{1,3}", p) and int(p) < 256 for p in parts)


class NameServer:
    def __init__(self, faults: set[str]) -> None:
        self.faults = faults
        self.addresses: dict[str, str] = {}
        # Only faults look at these.
        self.cancelled: dict[str, str] = {}
        self.moved_from: dict[str, str] = {}

    def strikes(self, fault: str, due: bool = True) -> bool:
        if due and fault in self.faults:
            print(f'{{"event": "fault", "name": "{fault}"}}', flush=True)
            return True
        return False

    def owner(self, address: str) -> str | None:
        return next((name for name, held in self.addresses.items() if held == address), None)

    def register(self, name: str, address: str) -> str:
        flaws = {
            "takes-long-name": not is_name(name),
            "takes-bad-address": not is_address(address),
            "takes-used-name": name in self.addresses,
            "takes-used-address": self.owner(address) is not None,
        }
        found = [fault for fault, flawed in flaws.items() if flawed]
        if not found:
            self.addresses[name] = address
            return "ACCEPTED"
        overlooked = len(found) == 1 and name.isalnum()
        return "ACCEPTED" if self.strikes(found[0], overlooked) else "REJECTED"

    def query_name(self, address: str) -> str:
        if name := self.owner(address):
            return f"ACCEPTED {name}"
        if self.strikes("keeps-old-address", address in self.moved_from):
            return f"ACCEPTED {self.moved_from[address]}"
        return "REJECTED"

    def query_ip(self, name: str) -> str:
        if name in self.addresses:
            return f"ACCEPTED {self.addresses[name]}"
        if self.strikes("keeps-cancelled-name", name in self.cancelled):
            return f"ACCEPTED {self.cancelled[name]}"
        longer = [other for other in self.addresses if other.startswith(name)]
        if self.strikes("matches-prefix", bool(longer)):
            return f"ACCEPTED {self.addresses[longer[0]]}"
        return "REJECTED"

    def modify(self, name: str, address: str) -> str:
        if name not in self.addresses or not is_address(address):
            return "REJECTED"
        if self.owner(address) not in (None, name):
            return "ACCEPTED" if self.strikes("moves-to-used-address") else "REJECTED"
        if self.addresses[name] != address:
            self.moved_from[self.addresses[name]] = name
        self.addresses[name] = address
        return "ACCEPTED"

    def cancel(self, address: str) -> str:
        if name := self.owner(address):
            self.cancelled[name] = self.addresses.pop(name)
            return "ACCEPTED"
        again = address in self.cancelled.values()
        return "ACCEPTED" if self.strikes("cancels-twice", again) else "REJECTED"

    def answer(self, request: str) -> str:
        verb, *words = request.split(" ")
        if ARGUMENTS.get(verb) != len(words):
            too_many = len(words) > ARGUMENTS.get(verb, len(words))
            return "REJECTED" if self.strikes("ignores-extra-words", too_many) else "Unrecognized"
        if verb == "REGISTER":
            return self.register(words[0], words[1])
        if verb == "MODIFY":
            return self.modify(words[0], words[1])
        if verb == "QUERY-NAME":
            return self.query_name(words[0])
        return self.query_ip(words[0]) if verb == "QUERY-IP" else self.cancel(words[0])


def main() -> None:
    named = os.environ.get("FAULTS", "")
    faults = set(FAULTS) if named == "all" else set(filter(None, named.split(",")))
    if unknown := faults - set(FAULTS):
        sys.exit(f"unknown faults: {', '.join(sorted(unknown))}; there are {', '.join(FAULTS)}")
    server = NameServer(faults)
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as udp:
        udp.bind((socket.gethostname(), PORT))
        print("listening", flush=True)
        while True:
            request, client = udp.recvfrom(2048)
            udp.sendto(server.answer(request.decode(errors="replace")).encode(), client)


if __name__ == "__main__":
    main()

"""A sensor that stores and forwards. A reading leaves its spool only once the store has named it."""

import json
import socket
import sqlite3
import sys
import threading
import time

PAYLOAD = "x" * 700  # Too much for a path that carries only small packets.


def log(event: str, **fields: object) -> None:
    sys.stdout.write(json.dumps({"event": event} | fields) + "\n")


def open_spool() -> sqlite3.Connection:
    spool = sqlite3.connect("spool.db", isolation_level=None)
    spool.execute("pragma journal_mode = wal")
    spool.execute("create table if not exists readings (id integer primary key autoincrement)")
    return spool


def sample(spool_ready: threading.Event) -> None:
    spool = open_spool()
    spool_ready.set()
    while True:
        time.sleep(3)
        log("produced", id=spool.execute("insert into readings default values").lastrowid)


def forward(spool: sqlite3.Connection, waiting: list[int]) -> None:
    """Looks the name up each time, waits only so long, and trusts no answer but the right one."""
    with socket.create_connection((sys.argv[1], 4000), timeout=3) as store:
        answers = store.makefile("rb")
        for number in waiting:
            store.sendall(f"{socket.gethostname()} {number} {PAYLOAD}\n".encode())
            if answers.readline() != f"kept {number}\n".encode():
                raise OSError("a stranger answered")
            spool.execute("delete from readings where id = ?", [number])


def main() -> None:
    spool_ready = threading.Event()
    threading.Thread(target=sample, args=[spool_ready], daemon=True).start()
    spool_ready.wait()
    spool = open_spool()
    shown = ""
    while True:
        time.sleep(2)
        waiting = [row[0] for row in spool.execute("select id from readings order by id")]
        if not waiting:
            continue
        try:
            forward(spool, waiting)
            state = "online"
        except OSError:
            state = "offline"
        if state != shown:
            log("told-user", state=state)
            shown = state


main()

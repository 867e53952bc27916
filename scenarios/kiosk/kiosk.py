"""A kiosk that reports to its server, answers its buttons and fetches its firmware.

FAULT plants one defect: fatal, hammers, chatty, blocks or corrupts.
"""

import os
import socket
import sys
import threading
import time

FAULT = os.environ.get("FAULT")


def report(timeout: float) -> bool:
    try:
        with socket.create_connection(("cloud", 80), timeout) as server:
            server.sendall(b"report " + b"." * (20_000 if FAULT == "chatty" else 20) + b"\n")
            return server.recv(2) == b"ok"
    except OSError:
        return False


def keep_reporting() -> None:
    while True:
        reached = report(timeout=2)
        if not reached and FAULT == "fatal":
            print("FATAL: no server", file=sys.stderr)
        if reached or FAULT != "hammers":
            time.sleep(60)


def serve() -> None:
    threading.Thread(target=keep_reporting, daemon=True).start()
    print("serving")
    for _press in sys.stdin:
        start = time.monotonic()
        if FAULT == "blocks":
            report(timeout=5)
        print(f"replied in {time.monotonic() - start:.3f}")


def update() -> None:
    with open("fw.bin", "ab") as image:
        while True:
            try:
                with socket.create_connection(("cloud", 80), 5) as server:
                    server.sendall(b"firmware %d\n" % (0 if FAULT == "corrupts" else image.tell()))
                    while part := server.recv(4096):
                        image.write(part)
                    return
            except OSError:
                time.sleep(20)


if __name__ == "__main__":
    {"serve": serve, "update": update}[sys.argv[1]]()

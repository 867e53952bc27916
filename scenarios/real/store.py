"""The back end of forwarder.py. It keeps each reading once, however often it comes."""

import json
import os
import socketserver
import sys


class Store(socketserver.StreamRequestHandler):
    timeout = 10

    def handle(self) -> None:
        try:
            while (line := self.rfile.readline()).endswith(b"\n"):
                source, number, _ = line.decode().split()
                keep(source, number)
                self.wfile.write(f"kept {number}\n".encode())
        except OSError:
            pass


def keep(source: str, number: str) -> None:
    try:
        os.mkdir(f"{source}.{number}")
    except FileExistsError:
        return
    sys.stdout.write(json.dumps({"event": "stored", "source": source, "id": number}) + "\n")


socketserver.ThreadingTCPServer.allow_reuse_address = True
socketserver.ThreadingTCPServer(("", 4000), Store).serve_forever()

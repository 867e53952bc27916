"""The kiosk's server. It takes reports, and sends the firmware from any offset."""

import random
import socketserver

IMAGE = random.Random(1).randbytes(300_000)


class Handler(socketserver.StreamRequestHandler):
    def handle(self) -> None:
        verb, _, rest = self.rfile.readline().partition(b" ")
        self.wfile.write(IMAGE[int(rest) :] if verb == b"firmware" else b"ok")


socketserver.ThreadingTCPServer(("", 80), Handler).serve_forever()

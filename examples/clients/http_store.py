"""Prints the body of each POST."""

import http.server


class Store(http.server.BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        length = int(self.headers["Content-Length"])
        if len(body := self.rfile.read(length)) == length:
            print(body.decode() + "\n", end="")
            self.send_response(204)
            self.end_headers()


http.server.ThreadingHTTPServer(("", 80), Store).serve_forever()

"""Serves 2 MB, from the byte that is asked for."""

import http.server
import json

SIZE = 2_000_000


class Firmware(http.server.BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        first = int(self.headers.get("Range", "bytes=0-").removeprefix("bytes=").rstrip("-"))
        print(json.dumps({"event": "download", "first-byte": first}))
        self.send_response(206 if first else 200)
        if first:
            self.send_header("Content-Range", f"bytes {first}-{SIZE - 1}/{SIZE}")
        self.send_header("Content-Length", str(SIZE - first))
        self.end_headers()
        self.wfile.write(bytes(SIZE - first))


http.server.ThreadingHTTPServer(("", 80), Firmware).serve_forever()

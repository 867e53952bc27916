"""Makes one reading for each scrape. With `stored`, prints those that this machine's Prometheus has."""

import http.server
import json
import sys
import time
import urllib.request


class Exporter(http.server.BaseHTTPRequestHandler):
    made = 0

    def do_GET(self) -> None:
        Exporter.made += 1
        print(json.dumps({"event": "produced", "id": Exporter.made}))
        self.send_response(200)
        self.end_headers()
        self.wfile.write(f"reading {Exporter.made}\n".encode())


if sys.argv[1:] == ["stored"]:
    # Days to either side, in case the clock has stepped.
    query = f"query=reading[4d]&time={time.time() + 2 * 86400}"
    with urllib.request.urlopen(f"http://localhost:9090/api/v1/query?{query}") as answer:
        for series in json.load(answer)["data"]["result"]:
            for _, value in series["values"]:
                print(json.dumps({"event": "stored", "id": value}))
else:
    http.server.HTTPServer(("localhost", 9100), Exporter).serve_forever()

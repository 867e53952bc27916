#!/usr/bin/python3
"""Runs each finding of docs/clients.md, which must fail. That page says what to install and build."""

# The trials behind that page's counts. Each driver makes a reading every 2 to 20 s, and meets a
# tunnel of 20 s. A look-up of a name takes the first four packets after a return.
#
# kinds (12), for every client: reset, portal, unreachable, uplink, downlink, forgotten, an outage
#   of 5 min, the clock an hour ahead, no-route and the clock an hour back each with new-address,
#   and no-route and portal each from power-on.
# handshake (18), for the MQTT clients, nats-c and rsyslog: a reset alone, before packets 2 to 4 of
#   the crossing, and with a second cut before packets 2 to 8; one with both cuts; new-address with
#   a second cut before packets 3 to 8.
# reconnection (16), for the others but prometheus: reset or new-address, with a second cut before
#   packets 4 to 11.
# backlog (6), for rsyslog and the MQTT clients but paho-python: an outage of 2 min with reset or
#   downlink, in five of them with a second cut while the backlog drains.
#
# paho-c also met four restarts, and took its names from a file. The trials of the pack were run
# with --set 'rules=[explore]' --budget 30, which does not reach the steps of the clock.

import argparse
import json
import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
FINDING = re.compile(r"^\| (\d+) \| `([\w-]+)` \| `([^`]+)` \|", re.M)


def verdict_of(notspot: Path, client: str, setting: str) -> str:
    with tempfile.TemporaryDirectory() as folder:
        scenario = ROOT / "examples" / "clients" / f"{client}.yaml"
        options = ["--json", "--no-shrink", "--out", folder, "--set", *shlex.split(setting)]
        run = subprocess.run([str(notspot), "run", str(scenario), *options], stdout=subprocess.PIPE)
    return str(json.loads(run.stdout).get("verdict")) if run.stdout else "not run"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--notspot", type=Path, default=ROOT / "build" / "notspot")
    notspot = parser.parse_args().notspot
    verdicts = set()
    for number, client, setting in FINDING.findall((ROOT / "docs" / "clients.md").read_text()):
        verdict = verdict_of(notspot, client, setting)
        print(number, client, verdict, flush=True)
        verdicts.add(verdict)
    return 0 if verdicts == {"fail"} else 1


if __name__ == "__main__":
    sys.exit(main())

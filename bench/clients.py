#!/usr/bin/python3
"""Runs each finding of docs/clients.md, which must fail. That page says what to install and build."""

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

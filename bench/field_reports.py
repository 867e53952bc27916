#!/usr/bin/python3
"""Runs each scenario of scenarios/field-reports as reported, which must fail, and mended, which must pass.

It needs `./dev install field-reports npm`, and for two reports mosquitto 2.0.20, as from
`micromamba create -p DIR -c conda-forge mosquitto=2.0.20`.
"""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[1]
NEWER_MOSQUITTO = "devices.truck.env.PATH={mosquitto}/sbin:/usr/bin"


class Report(NamedTuple):
    name: str
    failing_check: str
    mended: str
    reported: str = ""


REPORTS = [
    Report("mqttjs-682", "offline-notice", "devices.truck.env.RELEASE=5.17.0"),
    Report("mqttjs-2015", "consistent-data", "devices.truck.env.REPEAT=yes"),
    Report("mqttjs-1825", "stays-connected", "devices.truck.env.RELEASE=5.17.0"),
    Report("mosquitto-2467", "offline-notice", NEWER_MOSQUITTO),
    Report("mosquitto-3402", "responsive", "", NEWER_MOSQUITTO),
    Report("ioredis-1451", "consistent-data", "devices.truck.env.KEEP_ALIVE_MS=60000"),
    Report("prometheus-13542", "cache-holds", "vary.restart=none"),
    Report("curl-1084", "resumes", "devices.truck.env.RETRIES=0"),
    Report("collectd-4028", "consistent-data", "devices.truck.env.CONFIG=collectd-mended.conf"),
    Report("weconnect-76", "online-notice", "devices.truck.env.CATCH=all"),
    Report("californium-68", "smooth-return", "vary.return=same"),
    Report("rsyslog-4354", "consistent-data", "devices.truck.env.PROTOCOL=relp"),
    Report("rsyslog-3401", "smooth-return", "devices.truck.env.RETRIES=-1"),
]


def goes_as_expected(options: argparse.Namespace, report: Report, mended: bool) -> bool:
    setting = report.mended if mended else report.reported
    label = f"{report.name} {'mended' if mended else 'as reported'}"
    if setting == NEWER_MOSQUITTO and not options.mosquitto:
        print(f"{label}: not run, for want of --mosquitto")
        return True
    out = options.folder / "out" / label.replace(" ", "-")
    shutil.rmtree(out, ignore_errors=True)
    command = [options.notspot, "run", options.folder / f"{report.name}.yaml", "--json", "--out", out,
               "--strategy", "sequential"]
    if setting:
        command += ["--set", setting.format(mosquitto=options.mosquitto)]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    checks = json.loads(result.stdout)["runs"][0]["checks"] if result.stdout else {}
    verdict = checks.get(report.failing_check)
    right = (result.returncode, verdict) == ((0, "pass") if mended else (1, "fail"))
    print(f"{label}: {report.failing_check} {verdict}" +
          ("" if right else f", status {result.returncode}, which is WRONG\n{result.stderr}"), flush=True)
    return right


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="only these reports")
    parser.add_argument("--notspot", default=ROOT / "build/notspot")
    parser.add_argument("--mosquitto", help="the folder in which 2.0.20 is installed")
    parser.add_argument("--folder", type=Path, help="where to keep npm's packages and the results")
    options = parser.parse_args()
    chosen = [report for report in REPORTS if report.name in (options.names or [report.name])]
    if len(chosen) < len(set(options.names)):
        parser.error("the reports are " + ", ".join(report.name for report in REPORTS))
    with tempfile.TemporaryDirectory() as scratch:
        options.folder = options.folder or Path(scratch)
        shutil.copytree(ROOT / "scenarios/field-reports", options.folder, dirs_exist_ok=True)
        needs_npm = any(report.name.startswith(("mqttjs", "ioredis")) for report in chosen)
        if needs_npm and not (options.folder / "node_modules").exists():
            subprocess.run(["npm", "install", "--silent", "--ignore-scripts", "--no-bin-links"],
                           cwd=options.folder, check=True)
        results = [goes_as_expected(options, report, mended)
                   for report in chosen for mended in (False, True)]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())

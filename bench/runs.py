"""Runs the built notspot for the benchmarks."""

import json
import os
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
NOTSPOT = os.environ.get("NOTSPOT", str(ROOT / "build" / "notspot"))


@dataclass
class Finished:
    document: Any  # What --json printed.
    cpu_seconds: float  # Its workers' included.
    peak_megabytes: float


def run_notspot(*arguments: str) -> Finished:
    with subprocess.Popen([NOTSPOT, *arguments, "--json"], stdout=subprocess.PIPE) as process:
        assert process.stdout
        printed = process.stdout.read()
        usage = os.wait4(process.pid, 0)[2]
    return Finished(json.loads(printed), usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def run_scenario(scenario: dict[str, Any], *options: str) -> Finished:
    """One campaign, in a folder that is removed afterwards. JSON is YAML too."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "scenario.yaml"
        file.write_text(json.dumps(scenario))
        return run_notspot("run", str(file), "--out", f"{folder}/out", *options)


def tunnel(device: dict[str, Any], before: str, inside: str) -> dict[str, Any]:
    """A van that drives through one tunnel."""
    steps = {
        "road": {"duration": before, "at": [10, 0]},
        "tunnel": {"duration": inside, "at": [40, 0], "outage": 0.9},
        "depot": {"duration": "10s", "at": [40, 10]},
    }
    process = {"start": "road", "steps": steps, "transitions": ["road -> tunnel -> depot"]}
    return {"devices": {"van": device, "cloud": {}}, "process": process}

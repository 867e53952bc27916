"""What the benchmarks of real programs share: running a scenario, and reading its history."""

import argparse
import json
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, Callable, Iterable, Sequence, TypeVar

ROOT = Path(__file__).resolve().parent.parent
SCENARIOS = ROOT / "scenarios" / "real"

Event = dict[str, Any]
Item = TypeVar("Item")
Result = TypeVar("Result")


def parser_for(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--notspot", default=str(ROOT / "build" / "notspot"))
    return parser


def ask(notspot: str, arguments: Sequence[str], settings: Sequence[str] = ()) -> Any:
    command = [notspot, *arguments, "--json", *(f"--set={setting}" for setting in settings)]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if not done.stdout:
        raise SystemExit(done.stderr)
    return json.loads(done.stdout)


def histories(notspot: str, scenario: Path, settings: Sequence[str]) -> list[list[Event]]:
    """In real time, unless the settings name another clock."""
    settings = ["clock=real", *settings]
    with tempfile.TemporaryDirectory() as out:
        runs = ask(notspot, ["run", str(scenario), "--out", out], settings)["runs"]
        for run in runs:
            if "error" in run:
                raise SystemExit(run["error"])
        texts = [Path(out, run["history"]).read_text() for run in runs]
    return [[json.loads(line) for line in text.splitlines()] for text in texts]


def of_kind(history: Iterable[Event], kind: str) -> list[Event]:
    return [event for event in history if event["event"] == kind]


def never_stored(history: list[Event], until: float) -> int:
    """How many of the readings made by then the back end never got."""
    stored = {str(event["id"]) for event in of_kind(history, "stored")}
    made = of_kind(history, "produced")
    return sum(event["t"] <= until and str(event["id"]) not in stored for event in made)


def side_by_side(
    work: Callable[[Item], Result], items: Sequence[Item], at_once: int
) -> list[Result]:
    with ThreadPoolExecutor(at_once) as pool:
        futures = []
        for item in items:
            futures.append(pool.submit(work, item))
            time.sleep(0.3)  # Starting takes far more of a core than running.
        return [future.result() for future in futures]


def paho_settings(qos: int, keep_alive: int, queue: int = 0, every: float = 0.2) -> list[str]:
    """Overrides for paho-qos1.yaml."""
    words = ["/usr/bin/python3", "sensor.py", "cloud", f"--qos={qos}", f"--queue={queue}"]
    words += [f"--keep-alive={keep_alive}", f"--every={every}"]
    sensor = "devices.truck.programs[1]"
    return [f"{sensor}.run={json.dumps(words)}", f"{sensor}.produces.every={every}s"]


def span(values: Sequence[float]) -> str:
    low, high = f"{min(values):g}", f"{max(values):g}"
    return low if low == high else f"{low}-{high}"

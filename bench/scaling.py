#!/usr/bin/python3
"""How the cost of one trial on plain links grows with its devices and with its length, and
the memory of judging a history with its length."""

import json
import sys
import tempfile
from collections.abc import Iterator
from typing import Any

from runs import run_notspot, run_scenario, tunnel


def series(title: str, scenarios: dict[str, dict[str, Any]], most: float) -> bool:
    print(f"| {title} | CPU time | memory | times the row above |\n|---|---|---|---|")
    met = True
    previous = 0.0
    for label, scenario in scenarios.items():
        run = run_scenario(scenario, "-j", "1")
        if run.document["verdict"] != "pass":
            sys.exit(f"{label}: {run.document['reason']}")
        ratio = f"{run.cpu_seconds / previous:.1f}" if previous else ""
        met = met and (not previous or run.cpu_seconds <= most * previous)
        print(f"| {label} | {run.cpu_seconds:.2f} s | {run.peak_megabytes:.0f} MB | {ratio} |")
        previous = run.cpu_seconds
    print(f"\nEach row may take {most} times as long as the last: {'ok' if met else 'EXCEEDED'}.\n")
    return met


def steady_events(seconds: int) -> Iterator[dict[str, Any]]:
    """A reading a second, with the link down for the second minute of every ten."""
    waiting = []
    for t in range(seconds):
        offline = 60 <= t % 600 < 120
        if t % 600 in (60, 120):
            yield {"t": t, "device": "van", "event": "link-down" if offline else "link-up"}
            yield {"t": t, "device": "van", "event": "told-user", "state": "offline" if offline else "online"}
        yield {"t": t, "device": "van", "event": "produced", "id": t, "value": t % 7}
        waiting.append(t)
        while waiting and not offline:
            n = waiting.pop(0)
            yield {"t": t + 0.1, "device": "cloud", "event": "stored", "source": "van", "id": n, "value": n % 7}
    yield {"t": seconds, "event": "end"}


def judging() -> bool:
    print("| readings | CPU time of `check` | memory | times the row above |\n|---|---|---|---|")
    peaks: list[float] = []
    for readings in 18_000, 180_000, 1_800_000:
        with tempfile.NamedTemporaryFile("w") as file:
            file.writelines(json.dumps(event) + "\n" for event in steady_events(readings))
            file.flush()
            run = run_notspot("check", file.name)
        assert (run.document["verdict"], run.document["measurements"]["readings-stored"]) == ("pass", readings)
        ratio = f"{run.peak_megabytes / peaks[-1]:.2f}" if peaks else ""
        print(f"| {readings:,} | {run.cpu_seconds:.1f} s | {run.peak_megabytes:.0f} MB | {ratio} |")
        peaks.append(run.peak_megabytes)
    met = all(later <= 2 * earlier for earlier, later in zip(peaks, peaks[1:]))
    print(f"\nEach row may take twice the memory of the last: {'ok' if met else 'EXCEEDED'}.")
    return met


def main() -> int:
    fleets = {str(n): tunnel({"link": "plain", "count": n}, "20s", "90s") for n in (10, 100, 1000)}
    # A tenth of the time is spent in the tunnel; the last step and the recovery take 190 s.
    lengths = {
        f"{s} s": tunnel({"link": "plain"}, f"{s * 0.9 - 190}s", f"{s * 0.1}s")
        for s in (864, 8640, 86400)
    }
    met = [series("devices, for 5 min", fleets, 15), series("simulated time", lengths, 12), judging()]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())

#!/usr/bin/python3
"""How the cost of one trial on plain links grows with its devices and with its length."""

import sys
from typing import Any

from runs import run_scenario, tunnel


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


def main() -> int:
    fleets = {str(n): tunnel({"link": "plain", "count": n}, "20s", "90s") for n in (10, 100, 1000)}
    # A tenth of the time is spent in the tunnel; the last step and the recovery take 190 s.
    lengths = {
        f"{s} s": tunnel({"link": "plain"}, f"{s * 0.9 - 190}s", f"{s * 0.1}s")
        for s in (864, 8640, 86400)
    }
    met = [series("devices, for 5 min", fleets, 15), series("simulated time", lengths, 12)]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())

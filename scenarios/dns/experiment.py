#!/usr/bin/python3
"""Prints how many testcases each strategy runs to reach each level of coverage and of faults."""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

HERE = Path(__file__).resolve().parent
LEVELS = 10


def campaign(notspot: str, scenario: str, strategy: str, seed: int) -> list[int]:
    """The number of the run that reached the first level, the second, and so on."""
    with tempfile.TemporaryDirectory() as scratch:
        out = Path(scratch) / "out"
        command = [notspot, "run", str(HERE / f"{scenario}.yaml"), "--json", "--out", str(out)]
        command += ["--strategy", strategy, "--seed", str(seed)]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        if done.returncode > 1:
            sys.exit(f"{' '.join(command)} ended with status {done.returncode}\n{done.stderr}")
        found: set[str] = set()
        reached: list[int] = []
        for run in json.loads(done.stdout)["runs"]:
            events = map(json.loads, (out / run["history"]).read_text().splitlines())
            faults = {event["name"] for event in events if event["event"] == "fault"}
            # A fault counts when a testcase notices it, and no testcase may fail without one.
            if run["verdict"] != ("fail" if faults else "pass"):
                sys.exit(f"{run['name']} gave {run['verdict']} with the faults {sorted(faults)}")
            found |= faults if scenario == "faults" else set(run["covered"])
            reached += [run["number"]] * (len(found) - len(reached))
        return reached


def cell(campaigns: list[list[int]], level: int) -> str:
    runs = [reached[level] for reached in campaigns if level < len(reached)]
    if not runs:
        return "never"
    if len(campaigns) == 1:
        return str(runs[0])
    share = "" if len(runs) == len(campaigns) else f", in {len(runs)} of {len(campaigns)}"
    return f"{statistics.mean(runs):.1f} ({min(runs)} to {max(runs)}){share}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=30, help="of the strategy random")
    parser.add_argument("--notspot", default=str(HERE.parent.parent / "build/notspot"))
    parser.add_argument("--json", action="store_true", help="print each campaign's figures")
    options = parser.parse_args()
    if options.seeds < 1:
        parser.error("--seeds must be at least 1")
    if not Path(options.notspot).is_file():
        parser.error(f"there is no {options.notspot}; run ./dev build")

    # Neither of the first two strategies draws a lot here, so one seed stands for all.
    seeds = {"rules": 1, "sequential": 1, "random": options.seeds}
    scenarios = ("coverage", "faults")
    plan = [(s, way, n + 1) for s in scenarios for way in seeds for n in range(seeds[way])]
    # The first campaign builds the suite for the others.
    figures = [campaign(options.notspot, *plan[0])]
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        figures += pool.map(lambda one: campaign(options.notspot, *one), plan[1:])
    tables: dict[str, dict[str, list[list[int]]]] = {scenario: {} for scenario in scenarios}
    for (scenario, strategy, _), reached in zip(plan, figures):
        tables[scenario].setdefault(strategy, []).append(reached)
    if options.json:
        print(json.dumps(tables))
        return
    for scenario, table in tables.items():
        print(f"| {scenario:>8} | rules | sequential | {f'random, {options.seeds} seeds':<28} |")
        print(f"|---------:|------:|-----------:|:{'-' * 29}|")
        for level in range(LEVELS):
            title = f"{100 * (level + 1) // LEVELS}%" if scenario == "coverage" else level + 1
            rules, sequential, shuffled = (cell(table[strategy], level) for strategy in seeds)
            print(f"| {title:>8} | {rules:>5} | {sequential:>10} | {shuffled:<28} |")
        print()
    print("Each figure is a number of testcases run; for random, the mean and the range.")
    print("Sequential and random run each testcase once, and rules may repeat one.")
    print("The rules were written knowing the kinds of fault.")


if __name__ == "__main__":
    main()

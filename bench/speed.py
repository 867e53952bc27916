#!/usr/bin/python3
"""Sets the cost of a trial against bare ns-3 (bare_trial.cpp), and -j 2 against -j 1.

Run it on an idle machine, after ./dev build. It exits with 1 where a ratio is outside its limit.
"""

import argparse
import json
import os
import statistics
import struct
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent


@dataclass
class Workload:
    """A reading a second: before an outage, in it, and after it."""

    link: str
    before: int
    outage: int
    after: int
    runs: int
    fading: bool = False

    def scenario(self) -> dict[str, Any]:
        steps = {
            "road": {"duration": f"{self.before}s"},
            "tunnel": {"duration": f"{self.outage}s", "outage": 0.9},
        }
        return {
            **({"radio": {"fading": "rayleigh"}} if self.fading else {}),
            "devices": {"van": {"link": self.link}, "cloud": {}},
            "process": {"start": "road", "steps": steps, "transitions": ["road -> tunnel"]},
            "recover": f"{self.after}s",
            "app": {"transactions": {"steps": 0}, "commands": "off", "settings": "off"},
            "rules": [{"name": "again", "select": "tc"}],
        }

    def bare_arguments(self, runs: int) -> list[str]:
        back = self.before + self.outage
        return ["fading" if self.fading else self.link, *map(str, (runs, back + self.after, self.before, back))]


@dataclass
class Cost:
    cpu: float  # Seconds, of the process and all that it started.
    wall: float
    output: str


def measure(command: list[str]) -> Cost:
    start = time.monotonic()
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        assert process.stdout
        output = process.stdout.read().decode()
        usage = os.wait4(process.pid, 0)[2]
    return Cost(usage.ru_utime + usage.ru_stime, time.monotonic() - start, output)


def packets_in(capture: Path) -> int:
    data = capture.read_bytes()
    count, offset = 0, 24
    while offset < len(data):
        offset += 16 + struct.unpack_from("<I", data, offset + 8)[0]
        count += 1
    return count


class Bench:
    def __init__(self, build: Path, folder: Path, rounds: int) -> None:
        self.notspot = str(build / "notspot")
        self.bare_trial = str(build / "bare_trial")
        self.folder = folder
        self.rounds = rounds
        self.missed = False

    def bare(self, load: Workload, runs: int) -> Cost:
        return measure([self.bare_trial, *load.bare_arguments(runs)])

    def prepare(self, load: Workload) -> Path:
        place = Path(tempfile.mkdtemp(dir=self.folder))
        (place / "s.yaml").write_text(json.dumps(load.scenario()))
        return place

    def batch(self, load: Workload, jobs: int = 1, seeds: int = 10) -> Cost:
        place = self.prepare(load)
        study = {"scenario": "s.yaml", "seeds": seeds, "budget": load.runs // seeds}
        (place / "study.yaml").write_text(json.dumps(study))
        command = [self.notspot, "batch", f"{place}/study.yaml", "--out", f"{place}/out"]
        cost = measure([*command, "-j", str(jobs), "--json"])
        result = json.loads(cost.output)
        assert (result["runs"], result["verdict"]) == (load.runs, "pass"), result
        return cost

    def report(self, name: str, ratios: list[float], target: str, detail: str) -> None:
        ratio = statistics.median(ratios)
        limit = float(target.split()[-1])
        met = ratio <= limit if target.startswith("at most") else ratio >= limit
        self.missed |= not met
        print(
            f"{name}: {ratio:.2f} ({min(ratios):.2f} to {max(ratios):.2f}), "
            f"{target}{'' if met else ' NOT MET'}; {detail}",
            flush=True,
        )

    def check_same_traffic(self, load: Workload) -> float:
        """Returns the bare program's packets for each of notspot's."""
        place = self.prepare(load)
        command = [self.notspot, "run", f"{place}/s.yaml", "--out", f"{place}/out"]
        measure([*command, "--budget", "1", "--pcap"])
        stored = (place / "out/runs/0001.jsonl").read_text().count('"event":"stored"')
        packets = packets_in(place / "out/runs/0001/cloud.pcap")
        bare_stored, bare_packets = map(int, self.bare(load, 1).output.split())
        print(f"{load.link}: {stored} readings in {packets} packets; bare, {bare_stored} in {bare_packets}")
        assert abs(stored - bare_stored) <= 1, "the two do not do the same work"
        assert abs(bare_packets / packets - 1) <= 0.1, "the two do not send the same packets"
        return bare_packets / packets

    def trial_cost(self, load: Workload) -> None:
        # Packets that only the bare program sends are not held against it.
        surplus = max(self.check_same_traffic(load), 1)
        pairs = [(self.batch(load).cpu, self.bare(load, load.runs).cpu) for _ in range(self.rounds)]
        ours, bare = (1000 * statistics.median(side) / load.runs for side in zip(*pairs))
        ratios = [a / b * surplus for a, b in pairs]
        self.report("  CPU against bare", ratios, "at most 1.4", f"{ours:.1f} ms to {bare:.1f} ms")

    def short_trials(self, load: Workload, seeds: int, name: str) -> None:
        starts = 40
        rates = []
        for _ in range(self.rounds):
            one_each = starts / sum(self.bare(load, 1).wall for _ in range(starts))
            rates.append((load.runs / self.batch(load, seeds=seeds).wall, one_each))
        ours, bare = (statistics.median(side) for side in zip(*rates))
        ratios = [a / b for a, b in rates]
        self.report(f"  runs a second, {name}", ratios, "at least 3", f"{ours:.0f} to {bare:.0f}")

    def bare_scaling(self, load: Workload) -> float:
        """What this machine gives two processes that share nothing."""
        runs = load.runs // 4
        alone = self.bare(load, runs).wall
        with ThreadPoolExecutor(2) as pool:
            both = list(pool.map(self.bare, [load] * 2, [runs] * 2))
        return 2 * alone / max(cost.wall for cost in both)

    def scaling(self, load: Workload) -> None:
        pairs, ceilings = [], []
        for _ in range(self.rounds):
            pairs.append((self.batch(load, 1), self.batch(load, 2)))
            ceilings.append(self.bare_scaling(load))
        cores = statistics.median(two.cpu / two.wall for _, two in pairs)
        ratios = [one.wall / two.wall for one, two in pairs]
        detail = f"{cores:.2f} cores were busy; bare, {statistics.median(ceilings):.2f}"
        self.report("  -j 2 against -j 1", ratios, "at least 1.8", detail)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--only", choices=["cost", "short", "jobs", "fading"])
    options = parser.parse_args()
    subprocess.run(["ninja", "--quiet", "-C", str(options.build), "bare_trial"], check=True)
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(options.build, Path(folder), options.rounds)
        if options.only not in ("short", "fading"):
            for load in Workload("plain", 120, 120, 180, 200), Workload("wifi", 120, 120, 180, 20):
                if options.only != "jobs":
                    bench.trial_cost(load)
                if options.only != "cost":
                    bench.scaling(load)
        if options.only in (None, "fading"):
            faded = Workload("wifi", 120, 120, 180, 20, fading=True)
            bench.trial_cost(faded)
        if options.only in (None, "short"):
            short = Workload("plain", 5, 5, 10, 400)
            bench.check_same_traffic(short)
            bench.short_trials(short, 10, "40 runs a campaign")
            bench.short_trials(short, short.runs, "one run a campaign")
    return int(bench.missed)


if __name__ == "__main__":
    sys.exit(main())

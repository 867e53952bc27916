#!/usr/bin/python3
"""Prints each algorithm's cost and CPU time on every model of a folder, as a Markdown table.

With --scaling it prints instead how the default's time and memory grow from model to model, and
fails where they grow over twice as fast as the input and output together, or pass 2 GiB.
"""
import argparse
import json
import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

ALGORITHMS = ["spc", "aco", "epp", "exact", "portfolio"]
CRITERIA = ["all-border-pairs", "each-border-once"]
MOST_MEMORY = 2 << 30
MOST_GROWTH = 2


@dataclass(frozen=True)
class Result:
    steps: int
    lower_bound: int
    seconds: float
    memory: int
    bytes_in_and_out: int


def generate(program: Path, model: Path, options: list[str]) -> Result:
    with tempfile.TemporaryFile() as output:
        command = [str(program), "generate", str(model), "--json", *options]
        with subprocess.Popen(command, stdout=output) as child:
            _, status, usage = os.wait4(child.pid, 0)
        if status != 0:
            sys.exit(f"failed: {' '.join(command)}")
        size = model.stat().st_size + os.fstat(output.fileno()).st_size
        # The test cases come last and stay unread: a child's peak memory starts from this script's.
        output.seek(0)
        lines = list(takewhile(lambda line: not line.startswith(b'  "tests"'), output))
    suite = json.loads(b"".join(lines) + b'"tests": []}')
    seconds = usage.ru_utime + usage.ru_stime
    return Result(suite["total_steps"], suite["lower_bound"], seconds, usage.ru_maxrss * 1024, size)


def print_row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def print_header(*names: str) -> None:
    print_row(*names)
    print("|---" * len(names) + "|")


def print_costs(program: Path, models: list[Path], criteria: list[str], algorithms: list[str]) -> None:
    print_header("model", "criterion", *algorithms, "lower bound")
    for model in sorted(models, key=lambda path: (path.stem.split("-")[0], path.stat().st_size)):
        for criterion in criteria:
            results = [
                generate(program, model, ["--criterion", criterion, "--algorithm", algorithm])
                for algorithm in algorithms
            ]
            cells = [f"{result.steps} ({result.seconds:.2f})" for result in results]
            print_row(model.stem, criterion, *cells, max(result.lower_bound for result in results))


def print_scaling(program: Path, models: list[Path]) -> bool:
    print_header("model", "steps", "proven", "MB in and out", "CPU seconds", "MiB", "growth")
    fine = True
    last: Result | None = None
    for model in sorted(models, key=lambda path: path.stat().st_size):
        now = generate(program, model, ["--criterion", "all-border-pairs"])
        fine &= now.memory < MOST_MEMORY
        growth = ""
        if last:
            size = now.bytes_in_and_out / last.bytes_in_and_out
            time, memory = now.seconds / last.seconds, now.memory / last.memory
            growth = f"size x{size:.1f}, time x{time:.1f}, memory x{memory:.1f}"
            fine &= max(time, memory) <= MOST_GROWTH * size
        proven = "yes" if now.steps == now.lower_bound else "no"
        megabytes = f"{now.bytes_in_and_out / 1e6:.1f}"
        print_row(model.stem, now.steps, proven, megabytes, f"{now.seconds:.2f}", now.memory >> 20, growth)
        last = now
    return fine


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds the models, as *.yaml")
    parser.add_argument("--scaling", action="store_true")
    parser.add_argument("--criteria", nargs="+", default=CRITERIA)
    parser.add_argument("--algorithms", nargs="+", choices=ALGORITHMS, default=ALGORITHMS)
    parser.add_argument("--program", type=Path, default=Path(__file__).parent.parent / "build/notspot")
    arguments = parser.parse_args()
    models = sorted(arguments.folder.glob("*.yaml"))
    if not models:
        parser.error(f"there is no *.yaml in {arguments.folder}")
    if not arguments.scaling:
        print_costs(arguments.program, models, arguments.criteria, arguments.algorithms)
    elif not print_scaling(arguments.program, models):
        sys.exit("time or memory grew too fast")


if __name__ == "__main__":
    main()

#!/usr/bin/python3
"""Kills campaigns and batches at random moments, and requires that nothing is lost or doubled.

Each round starts a job, sends SIGKILL to its main process, to one process below it or to its
whole group, and gives the same command again, often killing that too. In the end the folder must
be that of an unbroken job, and no process or scratch folder may be left. The one difference that
is allowed is what the manual promises: `run` logs the run of a killed worker or guest as an error.

The table counts the kills that met a live process: by target, and `midway` those that came after
the folder was made and before the report or the tables. `errors` are the runs that were logged so.

The seed fixes the draws, but where a kill lands also depends on the machine. The exit status is 1
if any round went wrong. With --sabotage, every round must go wrong.
"""

import argparse
import ctypes
import json
import os
import random
import select
import shutil
import signal
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

from runs import NOTSPOT

PATIENCE_SECONDS = 60
PR_SET_CHILD_SUBREAPER = 36

PROCESS = """\
process:
  start: S
  steps: {S: {duration: 1s}, A: {outage: 1, duration: 4s}, B: {outage: 1, duration: 25s}}
  transitions: [S -> A, S -> B]
"""
# The picks depend on the log, but not on verdicts, which a killed worker changes.
RULES = """\
rules:
  - {name: longer, select: 'tc/id = log[last]/name and not tc/parent', derive: {outage: x2}}
  - {name: fresh, select: 'not (tc/id = {log}:log/name)', pick: random}
"""
BUILT_IN = """\
app: {sample: 10s, transactions: {steps: 0}, faults: [%s]}
recover: 40s
checks: [cache-holds, cache-delivered]
expect: {cache-delivered: {within: 35s}}
"""
PROGRAMS = """\
clock: virtual
guest: {date: 2030-01-01, memory: 128MiB}
devices:
  truck: {link: plain, programs: [{run: [sh, sensor.sh]}]}
  cloud: {}
files: [sensor.sh]
recover: 2s
checks: []
properties: {ticks: {count: {event: tick}, at-most: 3}}
"""
INPUTS = {
    "sound.yaml": BUILT_IN % "" + PROCESS + RULES,
    "leaky.yaml": BUILT_IN % "offline-data-not-cached" + PROCESS + RULES,
    "study.yaml": "scenario: [sound.yaml, leaky.yaml]\nseeds: 2\nbudget: 2\n",
    "virtual.yaml": PROGRAMS + PROCESS + RULES,
    "sensor.sh": """while :; do echo '{"event": "tick"}'; sleep 5; done\n""",
}
COMMANDS = {
    "run": "run sound.yaml leaky.yaml --resume --no-shrink",
    "batch": "batch study.yaml",
    "virtual": "run virtual.yaml --resume --no-shrink --budget 3",
}

Contents = dict[str, object]  # By the path within a result folder.


class Fault(Exception):
    """What notspot should not have done."""


def children_of(process: int) -> list[int]:
    children: list[int] = []
    with suppress(OSError):  # It may end meanwhile.
        for listing in Path(f"/proc/{process}/task").glob("*/children"):
            children += map(int, listing.read_text().split())
    return children


def descendants_of(process: int) -> list[int]:
    return [one for child in children_of(process) for one in (child, *descendants_of(child))]


def kill_below(ancestor: int, victim: int) -> bool:
    """Whether it was alive. The handle keeps the signal from a stranger that took over the id."""
    try:
        handle = os.pidfd_open(victim)
    except OSError:
        return False
    try:
        if victim not in descendants_of(ancestor) or select.select([handle], [], [], 0)[0]:
            return False
        signal.pidfd_send_signal(handle, signal.SIGKILL)
        return True
    except ProcessLookupError:
        return False
    finally:
        os.close(handle)


def reap_orphans() -> list[int]:
    """Waits for the processes that have outlived their parents, and gives those that stay."""
    deadline = time.monotonic() + 10
    with suppress(ChildProcessError):
        while time.monotonic() < deadline:
            if os.waitpid(-1, os.WNOHANG)[0] == 0:
                time.sleep(0.005)
    return descendants_of(os.getpid())


def tables_of(file: Path) -> dict[str, list[dict[str, object]]]:
    with closing(sqlite3.connect(f"file:{file}?immutable=1", uri=True)) as database:
        database.row_factory = sqlite3.Row
        names = [row[0] for row in database.execute(
            "SELECT name FROM sqlite_master WHERE type = 'table'")]
        return {name: [dict(row) for row in database.execute(f"SELECT * FROM {name}")]
                for name in names}


def without_wall_clock(row: dict[str, object]) -> dict[str, object]:
    return {key: value for key, value in row.items()
            if key not in ("generate_seconds", "run_seconds", "wall", "sum")}


def contents_of(folder: Path) -> Contents:
    """Every byte, but for the layout of databases and the times that a batch took."""
    contents: Contents = {}
    for path in sorted(folder.rglob("*")):
        name = str(path.relative_to(folder))
        if path.is_dir():
            contents[name] = "a folder"
        elif path.suffix == ".sqlite":
            for table, rows in tables_of(path).items():
                contents[f"{name}:{table}"] = list(map(without_wall_clock, rows))
        elif path.name == "log.jsonl":
            contents[name] = [json.loads(line, object_hook=without_wall_clock)
                              for line in path.read_text().splitlines()]
        elif path.name == "times.csv":
            contents[name] = len(path.read_text().splitlines())
        else:
            contents[name] = path.read_bytes()
    return contents


def log_of(contents: Contents) -> list[dict[str, object]]:
    rows = contents.get("log.sqlite:log", [])
    assert isinstance(rows, list)
    return rows


def apart_from_runs(contents: Contents, numbers: list[object]) -> Contents:
    """Of these runs only the pick stays. Coverage, novelties and reports depend on all runs."""
    own = tuple(f"runs/{number:04}" for number in numbers)
    rest = {name: "a report" if name.endswith("report.html") else content
            for name, content in contents.items() if not name.startswith(own)}
    pick = ("number", "name", "rule", "trial", "seed", "history")
    rest["log.sqlite:log"] = [
        {key: row[key] for key in (pick if row["number"] in numbers else row)
         if key not in ("coverage", "sightings")}
        for row in log_of(contents)]
    return rest


@dataclass
class Ending:
    status: int
    contents: Contents


class Bench:
    """One kind of job, in a folder of its own."""

    def __init__(self, kind: str, folder: Path, jobs: int, sabotage: str | None) -> None:
        self.folder, self.out, self.scratch = folder, folder / "out", folder / "tmp"
        self.scratch.mkdir(parents=True)
        for name, text in INPUTS.items():
            (folder / name).write_text(text)
        # Without Graphviz, or half of the kills would land while the report is drawn.
        tools = folder / "bin"
        tools.mkdir()
        for tool in ("sh", "sleep"):
            (tools / tool).symlink_to(f"/bin/{tool}")
        self.environment = {"PATH": str(tools), "TMPDIR": str(self.scratch)}
        self.command = [NOTSPOT, *COMMANDS[kind].split(), "-j", str(jobs), "--out", "out"]
        self.sabotage = sabotage
        self.counts: Counter[str] = Counter()
        self.finish()  # The first one also loads the libraries.
        shutil.rmtree(self.out)
        began = time.monotonic()
        self.unbroken = self.finish()
        self.seconds = time.monotonic() - began
        if self.unbroken.status != 1:
            raise Fault(f"some runs should fail, but the status is {self.unbroken.status}")

    def start(self) -> "subprocess.Popen[bytes]":
        with (self.folder / "said").open("w") as said:
            return subprocess.Popen(self.command, cwd=self.folder, stdout=subprocess.DEVNULL,
                                    stderr=said, start_new_session=True, env=self.environment)

    def wait(self, job: "subprocess.Popen[bytes]") -> int:
        try:
            status = job.wait(PATIENCE_SECONDS)
        except subprocess.TimeoutExpired:
            job.kill()
            job.wait()
            raise Fault("it hung") from None
        if status not in (1, 3, -signal.SIGKILL):
            raise Fault(f"status {status}: {(self.folder / 'said').read_text()}")
        return status

    def finish(self) -> Ending:
        return Ending(self.wait(self.start()), contents_of(self.out))

    def strike(self, draw: random.Random, within: float) -> str | None:
        """Starts the job and kills a part of it. Gives that part, if it was still alive."""
        target, moment, lot = draw.choice(["main", "below", "group"]), draw.random(), draw.random()
        job = self.start()
        time.sleep(moment * within)
        while target == "below" and not (below := descendants_of(job.pid)) and job.poll() is None:
            time.sleep(0.001)
        midway = self.out.exists() and not any(
            (self.out / last).exists() for last in ("report.html", "runs.csv"))
        if target == "below":
            hit = bool(below) and kill_below(job.pid, below[int(lot * len(below))])
            self.wait(job)
        else:
            # Its id stays ours until we have waited for it.
            (os.kill if target == "main" else os.killpg)(job.pid, signal.SIGKILL)
            hit = self.wait(job) == -signal.SIGKILL
        self.counts["midway"] += hit and midway
        return target if hit else None

    def play_round(self, draw: random.Random, most_kills: int) -> None:
        shutil.rmtree(self.out, ignore_errors=True)
        kills = []
        strikes = min(draw.randint(1, 5), most_kills)
        try:
            for _ in range(strikes):
                # Several kills share the job's length, or the later ones would find it done.
                if target := self.strike(draw, self.seconds * min(1, 2 / strikes)):
                    kills.append(target)
            status = self.wait(self.start())
            if self.sabotage:
                SABOTAGES[self.sabotage](self)
            self.judge(Ending(status, contents_of(self.out)), kills.count("below"))
        finally:
            self.counts.update(kills + ["kills"] * len(kills) + ["rounds"])
            self.clear_up()

    def judge(self, ending: Ending, kills_below: int) -> None:
        expected, found = self.unbroken.contents, ending.contents
        errors = [row["number"] for row in log_of(found) if row["verdict"] == "error"]
        if len(errors) > kills_below:
            raise Fault(f"the runs {errors} are errors, after {kills_below} killed workers")
        if errors:
            expected, found = apart_from_runs(expected, errors), apart_from_runs(found, errors)
        self.counts["errors"] += len(errors)
        if differing := sorted(n for n in expected | found if expected.get(n) != found.get(n)):
            raise Fault("these differ: " + ", ".join(differing))
        failed = not errors or any(row["verdict"] == "fail" for row in log_of(ending.contents))
        if ending.status != (1 if failed else 3):
            raise Fault(f"the status is {ending.status}")

    def clear_up(self) -> None:
        processes = reap_orphans()
        for process in processes:
            kill_below(os.getpid(), process)
        reap_orphans()
        folders = [path.name for path in self.scratch.iterdir()]
        shutil.rmtree(self.scratch)
        self.scratch.mkdir()
        if processes or folders:
            raise Fault(f"left behind: the processes {processes} and the folders {folders}")

    def change_runs(self, statement: str) -> None:
        for file, table in (("log.sqlite", "log"), ("results.sqlite", "runs")):
            if (self.out / file).exists():
                with closing(sqlite3.connect(self.out / file)) as database, database:
                    database.executescript(statement.format(table))


SABOTAGES: dict[str, Callable[[Bench], object]] = {
    "lose": lambda bench: bench.change_runs("DELETE FROM {} WHERE number = 2"),
    "double": lambda bench: bench.change_runs(
        "CREATE TEMP TABLE again AS SELECT * FROM {0} WHERE number = 1;"
        "UPDATE again SET number = 99; INSERT INTO {0} SELECT * FROM again"),
    "cut": lambda bench: os.truncate(min(bench.out.rglob("runs/*.jsonl")), 99),
    "folder": lambda bench: (bench.scratch / "notspot-left").mkdir(),
    "process": lambda bench: subprocess.run(["setsid", "--fork", "sleep", "99"], check=True),
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    for kind, kills in (("run", 450), ("batch", 400), ("virtual", 150)):
        parser.add_argument(f"--{kind}", type=int, default=kills, metavar="KILLS")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=1, help="notspot's -j")
    parser.add_argument("--keep", type=Path, help="where to copy each round that goes wrong")
    parser.add_argument("--sabotage", choices=SABOTAGES, help="spoil each round, to try the judge")
    options = parser.parse_args()
    # Whatever outlives a job becomes our child, and so is seen.
    if ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) != 0:
        sys.exit("cannot adopt orphans")

    columns = ["kills", "main", "below", "group", "midway", "rounds", "errors", "faults"]
    print(f"{'':8}" + "".join(f"{column:>8}" for column in columns), flush=True)
    faults = 0
    for kind in COMMANDS:
        wanted = getattr(options, kind)
        if wanted == 0:
            continue
        with tempfile.TemporaryDirectory() as folder:
            bench = Bench(kind, Path(folder), options.jobs, options.sabotage)
            while bench.counts["kills"] < wanted:
                name = f"{kind}-{options.seed}-{bench.counts['rounds']}"
                try:
                    bench.play_round(random.Random(name), wanted - bench.counts["kills"])
                except Fault as fault:
                    bench.counts["faults"] += 1
                    print(f"{name}: {fault}", file=sys.stderr, flush=True)
                    if options.keep:
                        shutil.copytree(folder, options.keep / name, dirs_exist_ok=True)
        print(f"{kind:8}" + "".join(f"{bench.counts[column]:8}" for column in columns), flush=True)
        faults += bench.counts["faults"]
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())

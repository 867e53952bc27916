"""Trials and CPU time until each rare defect is found, by the pack explore and by random draws."""

import json
import resource
import statistics
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Callable

from rule_tools import ROOT, built, parser_for, print_table

RARE = ROOT / "bench/rare"
HALVES = ["design", "measure"]


@dataclass
class Software:
    name: str
    scenario: Path
    halves: dict[str, str]  # Of each defect.
    switch_on: Callable[[list[str]], list[str]]  # The overrides for some defects.


def halves_in(file: Path) -> dict[str, str]:
    lines = [line.split() for line in file.read_text().splitlines() if not line.startswith("#")]
    return {words[0]: words[1] for words in lines if words}


SOFTWARE = [
    Software(
        "built-in",
        RARE / "builtin.yaml",
        halves_in(RARE / "builtin-defects.txt"),
        lambda names: [f"app.faults=[{', '.join(names)}]"],
    ),
    Software(
        "programs",
        RARE / "rare.yaml",
        halves_in(RARE / "defects.txt"),
        lambda names: [f"devices.{d}.env.DEFECT='{','.join(names)}'" for d in ("device", "cloud")],
    ),
]


@dataclass
class Campaign:
    runs: list[dict[str, Any]]
    cpu: float

    def failures(self) -> list[dict[str, Any]]:
        return [run for run in self.runs if run["verdict"] == "fail"]


def cpu_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


class Runner:
    """Runs are repeatable, so a campaign that is in the file `keep` is not run again."""

    def __init__(self, program: Path, keep: Path | None) -> None:
        self.program = program
        self.keep = keep
        lines = keep.read_text().splitlines() if keep and keep.exists() else []
        self.known = {key: Campaign(**kept) for key, kept in map(json.loads, lines)}

    def run(self, software: Software, defects: list[str], pack: str, *options: object) -> Campaign:
        """`pack` is a pack's text. One worker, so that none runs a trial that is not picked."""
        words = ["--no-shrink", "--json", "-j1", *map(str, options)]
        for setting in software.switch_on(defects):
            words += ["--set", setting]
        key = json.dumps([software.scenario.read_text(), pack, words])
        if key not in self.known:
            self.known[key] = self.run_afresh(software.scenario, pack, words)
            if self.keep:
                with self.keep.open("a") as file:
                    print(json.dumps([key, vars(self.known[key])]), file=file)
        return self.known[key]

    def run_afresh(self, scenario: Path, pack: str, words: list[str]) -> Campaign:
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "pack.yaml").write_text(pack)
            words = [*words, "--set", f"rules=[{folder}/pack.yaml]", "--out", f"{folder}/out"]
            before = cpu_of_children()
            done = subprocess.run(
                [self.program, "run", scenario, *words], capture_output=True, text=True, check=False
            )
        if done.returncode == 2 or not done.stdout:
            raise SystemExit(done.stderr)
        fields = ("name", "verdict", "vary")
        runs = [{f: run.get(f) for f in fields} for run in json.loads(done.stdout)["runs"]]
        return Campaign(runs, cpu_of_children() - before)


def random_hits(runner: Runner, software: Software, draws: int) -> tuple[dict[str, int], float]:
    """How many draws trigger each defect, and the CPU time of a draw.

    All defects are on at once, and each draw that fails is run again with each defect alone."""
    pack = (RARE / "random.yaml").read_text()
    drawn = runner.run(software, list(software.halves), pack, "--budget", draws)
    suspects = ", ".join(run["vary"] for run in drawn.failures())
    again = f"rules: [{{select: not tc/parent and not tc/variation/kind, derive: [{suspects}]}}]"
    hits = dict.fromkeys(software.halves, 0)
    for defect in hits if suspects else []:
        hits[defect] = len(runner.run(software, [defect], again, "--budget", draws).failures())
    return hits, drawn.cpu / draws


@dataclass
class Row:
    defect: str
    half: str
    share: str
    random_trials: float
    random_cpu: float
    trials: float
    cpu: float
    missed: int


def compare(runner: Runner, software: Software, options: Any) -> list[Row]:
    hits, cpu_of_a_draw = random_hits(runner, software, options.draws)
    rows = []
    for defect, half in software.halves.items():
        if half not in options.half:
            continue
        limits = ["--fail-fast", "--budget", options.budget]
        campaigns = [
            runner.run(software, [defect], options.pack.read_text(), *limits, "--seed", seed)
            for seed in range(1, options.seeds + 1)
        ]
        # Random draws need 1/p on average. With no hit they count as if the next had been one.
        expected = options.draws / max(hits[defect], 1)
        rows.append(
            Row(
                defect,
                half,
                f"{hits[defect]} of {options.draws}",
                expected,
                expected * cpu_of_a_draw,
                statistics.mean(len(campaign.runs) for campaign in campaigns),
                statistics.mean(campaign.cpu for campaign in campaigns),
                sum(not campaign.failures() for campaign in campaigns),
            )
        )
    return rows


def report(rows: list[Row]) -> None:
    table = [["defect", "half", "draws that hit", "random", "explore"]]
    for row in rows:
        missed = f", never with {row.missed} seeds" if row.missed else ""
        figures = [f"{row.random_trials:.0f}", f"{row.trials:.0f}{missed}"]
        table.append([f"`{row.defect}`", row.half, row.share, *figures])
    print_table(table)
    table = [["summed", "random", "explore", "ratio", "random, CPU", "explore, CPU", "ratio"]]
    for half in HALVES:
        if some := [row for row in rows if row.half == half]:
            theirs, ours = sum(r.random_trials for r in some), sum(r.trials for r in some)
            their_cpu, our_cpu = sum(r.random_cpu for r in some), sum(r.cpu for r in some)
            table.append([half, f"{theirs:.0f}", f"{ours:.0f}", f"{ours / theirs:.2f}"])
            table[-1] += [f"{their_cpu:.0f} s", f"{our_cpu:.0f} s", f"{our_cpu / their_cpu:.2f}"]
    print_table(table)


def main() -> None:
    parser = parser_for(__doc__)
    names = [software.name for software in SOFTWARE]
    parser.add_argument("--software", nargs="+", choices=names, default=names)
    parser.add_argument("--half", nargs="*", choices=HALVES, default=HALVES)
    parser.add_argument("--pack", type=Path, default=ROOT / "controller/packs/explore.yaml")
    parser.add_argument("--draws", type=int, default=1000, help="random trials of each software")
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--budget", type=int, default=500, help="a miss counts with this many")
    parser.add_argument("--sound", type=int, default=1000, help="trials to explore with no defect")
    parser.add_argument("--keep", type=Path, help="add campaigns to this file, and reuse those in it")
    options = parser.parse_args()
    runner = Runner(built(options.build, "notspot"), options.keep)
    chosen = [software for software in SOFTWARE if software.name in options.software]
    if options.half:
        report([row for software in chosen for row in compare(runner, software, options)])
    for software in chosen if options.sound else []:
        sound = runner.run(software, [], options.pack.read_text(), "--budget", options.sound)
        others = [f"{r['name']} {r['verdict']}" for r in sound.runs if r["verdict"] != "pass"]
        print(f"{software.name}, no defect: {len(sound.runs) - len(others)} of {len(sound.runs)} passed")
        print(*others, sep="\n")


if __name__ == "__main__":
    main()

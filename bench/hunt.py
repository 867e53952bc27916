"""Trials until each defect of field-faults.yaml is first detected, under each strategy."""

import json
import math
import os
import random
import statistics
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Callable

from rule_tools import ROOT, built, output_of, parser_for, print_table

PLANS = {
    "default": "rules=[default]",
    "hunt": "rules=[hunt]",
    "cover-first": "rules=[cover-first]",
    "longest-first": "rules=[longest-first]",
    "sequential": "sequential",
    "random": "random",
}
SLOW = ["cover-first", "longest-first", "sequential"]  # They take most of the time.


@dataclass
class Detection:
    """A defect that was never found counts with all that its campaign ran."""

    defect: int
    seed: int
    plan: str
    trials: int
    seconds: float
    found: bool


def detect(program: Path, plans: list[str], defect: int, name: str, seed: int) -> list[Detection]:
    scenario = ROOT / "scenarios/field-faults.yaml"
    lines = output_of(program, scenario, name, seed, *(PLANS[p] for p in plans)).splitlines()
    return [
        Detection(defect, seed, plan, int(trials), float(seconds), trial != "-")
        for plan, (trials, seconds, trial) in zip(plans, map(str.split, lines), strict=True)
    ]


def median_interval(values: list[int]) -> tuple[int, int]:
    """The 95% interval from order statistics. Under six values it is their range."""
    n = len(values)
    left_out = 0
    while sum(math.comb(n, k) for k in range(left_out + 2)) / 2**n <= 0.025:
        left_out += 1
    ordered = sorted(values)
    return ordered[left_out], ordered[-1 - left_out]


def cell(runs: list[Detection]) -> str:
    missed = sum(not run.found for run in runs)
    if missed == len(runs):
        return "never found"
    trials = [run.trials for run in runs]
    low, high = median_interval(trials)
    text = f"{statistics.median(trials):g}" + (f" ({low}-{high})" if low != high else "")
    return text + (f", never in {missed}" if missed else "")


def totals(runs: list[Detection], plan: str, cost: Callable[[Detection], float]) -> list[float]:
    """For each seed, summed over the defects."""
    seeds = sorted({run.seed for run in runs if run.plan == plan})
    return [sum(cost(r) for r in runs if r.plan == plan and r.seed == seed) for seed in seeds]


def ratio(ours: list[float], theirs: list[float]) -> str:
    """Over the seeds that both have, with its 95% interval by a bootstrap over those."""
    ours = ours[: len(theirs)]
    draws = random.Random(1)
    ratios = []
    for _ in range(2000):
        seeds = draws.choices(range(len(ours)), k=len(ours))
        ratios.append(sum(ours[i] for i in seeds) / sum(theirs[i] for i in seeds))
    ratios.sort()
    interval = f" ({ratios[50]:.2f}-{ratios[-51]:.2f})" if len(ours) > 1 else ""
    return f"{sum(ours) / sum(theirs):.2f}{interval}"


def report(runs: list[Detection], names: dict[int, str], plans: list[str]) -> None:
    odd = [run for run in runs if run.defect % 2]
    halves = {"odd": odd, "even": [run for run in runs if not run.defect % 2]}
    groups = {title: some for title, some in halves.items() if some}
    for title, some in groups.items():
        rows = [[f"{title} defects", *plans]]
        for defect in sorted({run.defect for run in some}):
            cells = [cell([r for r in some if (r.defect, r.plan) == (defect, p)]) for p in plans]
            rows.append([f"{defect} `{names[defect]}`", *cells])
        print_table(rows)

    if len(groups) > 1:
        groups["all"] = runs
    costs: list[tuple[str, Callable[[Detection], float], str]] = [
        ("trials", lambda run: run.trials, "random"),
        ("simulated hours", lambda run: run.seconds / 3600, "longest-first"),
    ]
    for unit, cost, rival in costs:
        rows = [[f"{unit}, summed", *plans, f"default / {rival}"]]
        for title, some in groups.items():
            by_plan = {plan: totals(some, plan, cost) for plan in plans}
            means = [f"{statistics.mean(by_plan[plan]):.1f}" for plan in plans]
            against = ratio(by_plan["default"], by_plan[rival]) if rival in plans else "-"
            rows.append([title, *means, against])
        print_table(rows)


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--seeds", type=int, default=30)
    parser.add_argument("--defects", choices=["all", "odd", "even"], default="all")
    parser.add_argument("--slow-seeds", type=int, help=f"fewer seeds for {', '.join(SLOW)}")
    parser.add_argument("-j", "--jobs", type=int, default=len(os.sched_getaffinity(0)))
    parser.add_argument("--keep", type=Path, help="add results to this file, and reuse those in it")
    options = parser.parse_args()
    program = built(options.build, "first_detection")
    names = dict(enumerate(output_of(program, "--faults").split(), start=1))
    remainders = {"all": (0, 1), "odd": (1,), "even": (0,)}[options.defects]
    slow_seeds = options.seeds if options.slow_seeds is None else options.slow_seeds

    def plans_at(seed: int) -> list[str]:
        return [plan for plan in PLANS if plan not in SLOW or seed <= slow_seeds]

    wanted = [(d, s) for s in range(1, options.seeds + 1) for d in names if d % 2 in remainders]

    known: dict[tuple[int, int, str], Detection] = {}
    if options.keep and options.keep.exists():
        for line in options.keep.read_text().splitlines():
            kept = Detection(**json.loads(line))
            known[kept.defect, kept.seed, kept.plan] = kept

    def complete(case: tuple[int, int]) -> list[Detection]:
        missing = [plan for plan in plans_at(case[1]) if (*case, plan) not in known]
        return detect(program, missing, case[0], names[case[0]], case[1]) if missing else []

    with ThreadPoolExecutor(options.jobs) as pool:
        for fresh in pool.map(complete, wanted):
            known.update({(run.defect, run.seed, run.plan): run for run in fresh})
            if options.keep:
                with options.keep.open("a") as file:
                    file.writelines(json.dumps(asdict(run)) + "\n" for run in fresh)

    print(f"{options.seeds} seeds; {min(slow_seeds, options.seeds)} for {', '.join(SLOW)}.")
    print("Median trials until detection, with its 95% interval; sums are means over the seeds.\n")
    runs = [known[defect, seed, plan] for defect, seed in wanted for plan in plans_at(seed)]
    report(runs, names, plans_at(1))


if __name__ == "__main__":
    main()

#!/usr/bin/python3
"""Draws scenarios across all features. Sound software must never fail, a defect that was triggered must never pass,
and every output must give the same verdicts."""

import argparse
import itertools
import random
import re
import shlex
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from scenario_drawing import Drawn, draw
from scenario_judging import contradictions, false_alarms, false_passes, harms_by_run, reasons
from scenario_outputs import Broken, Outputs, Refused, gather, run_arguments

EXTRAS = {"resume": 0.06, "replay": 0.15, "batch": 0.1, "compare": 0.1}
MOST_REFUSALS = 20

Tally = dict[str, Counter[str]]


def without_particulars(message: str) -> str:
    return re.sub(r"'[^']*'|\d[\d.,]*|(?<=expects ).*(?=, which)", "_", message)[:130]


def cause_of(refusal: Refused) -> str:
    lines = str(refusal).splitlines()
    return without_particulars(next((line.split("error: ")[-1] for line in lines if "error: " in line), lines[-1]))


def judge(seed: int, drawn: Drawn, outputs: Outputs, tally: Tally) -> list[str]:
    software = "defective" if drawn.defect else "sound"
    harms = list(harms_by_run(drawn, outputs))
    tally["scenarios"][software] += 1
    tally["scenarios"]["defective, and triggered"] += any(seen or foretold for _, seen, foretold in harms)
    tally["features"].update(drawn.features)
    tally["outputs compared"].update(outputs.claims.keys())
    if outputs.status == 3:
        tally["campaigns with no verdict"][without_particulars(outputs.campaign["reason"])] += 1
    for run, seen, foretold in harms:
        triggered = bool(seen or foretold)
        tally["runs"][f"{software}{', triggered' * triggered}: {run['verdict']}"] += 1
        tally["runs with each harm"].update(seen)
        tally["runs with each harm foretold"].update(foretold)
        if drawn.defect:
            tally["runs that triggered each defect"][drawn.defect] += triggered
        if run["verdict"] == "inconc" or (run["verdict"] == "fail" and drawn.defect and not triggered
                                          and "checks switched off" not in drawn.features):
            print(f"seed {seed}: worth a look: run {run['number']} with {drawn.defect or 'no defect'} is "
                  f"{run['verdict']}: {reasons(run)}", flush=True)
    return [*false_alarms(drawn, outputs), *false_passes(harms), *contradictions(drawn, outputs)]


def try_seed(seed: int, tally: Tally) -> tuple[Drawn, list[str]]:
    dice = random.Random(seed)
    extras = {extra for extra, share in EXTRAS.items() if dice.random() < share}
    for attempt in itertools.count():
        drawn = draw(seed, attempt)
        drawn.features |= extras & {"resume"}
        with tempfile.TemporaryDirectory() as folder:
            try:
                return drawn, judge(seed, drawn, gather(drawn, Path(folder), extras), tally)
            except Broken as error:
                return drawn, [str(error)]
            except Refused as refusal:
                tally["refused, and drawn again"][cause_of(refusal)] += 1
                if attempt == MOST_REFUSALS:
                    break
    return drawn, ["every draw was refused"]


def show(seed: int, drawn: Drawn, disagreements: list[str], keep: Path | None) -> None:
    print("\n".join(f"seed {seed}: DISAGREEMENT: {sentence}" for sentence in disagreements))
    print(f"  scenario.yaml: {drawn.all_files()['scenario.yaml']}\n  notspot {shlex.join(run_arguments(drawn))}")
    if keep:
        (keep / str(seed)).mkdir(parents=True, exist_ok=True)
        for name, text in drawn.all_files().items():
            (keep / str(seed) / name).write_text(text)
    elif drawn.files:
        print(f"  For its other files: {sys.argv[0]} --first-seed {seed} --scenarios 1 --keep FOLDER")
    sys.stdout.flush()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scenarios", type=int, default=2000)
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="write the files of each disagreement here")
    options = parser.parse_args()
    tally: Tally = defaultdict(Counter)
    disagreeing = 0
    for seed in range(options.first_seed, options.first_seed + options.scenarios):
        drawn, disagreements = try_seed(seed, tally)
        if disagreements:
            disagreeing += 1
            show(seed, drawn, disagreements, options.keep)
    for title, counts in sorted(tally.items()):
        print(f"\n{title}")
        print("\n".join(f"{count:7} {name}" for name, count in sorted(counts.items())))
    print(f"\n{disagreeing} of {options.scenarios} scenarios show a disagreement")
    return 1 if disagreeing else 0


if __name__ == "__main__":
    sys.exit(main())

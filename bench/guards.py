#!/usr/bin/python3
"""Gives each model two counters and guards on them, and prints what each criterion then costs.

The counters run from 0 to --values less one, so a model of 100 steps gets up to 10,000 states.
"""
import argparse
import json
import random
import tempfile
from itertools import pairwise
from pathlib import Path
from typing import Any

import yaml  # type: ignore[import]

from runs import NOTSPOT, run_notspot
from suites import generate, print_header, print_row

CRITERIA = ["all-border-pairs", "each-border-once", "each-step", "each-transition", "each-transition-pair"]


def with_guards(model: Path, values: int) -> Any:
    scenario = yaml.safe_load(model.read_text())
    process = scenario["process"]
    ways: list[dict[str, Any]] = []
    for way in process["transitions"]:
        chain = pairwise(way.split(" -> ")) if isinstance(way, str) else []
        ways += [{"from": a, "to": b} for a, b in chain] or [way]
    chance = random.Random(1)
    for way in ways:
        if chance.random() < 0.3:
            way["set"] = "{0} = ({0} + 1) % {1}".format(chance.choice("ab"), values)
        if chance.random() < 0.15:
            way["when"] = chance.choice([f"a < {values // 2}", "b % 2 == 0", "a != b", f"a + b >= {values // 3}"])
    process.update(variables={"a": 0, "b": 0}, transitions=ways)
    return scenario


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", type=Path, nargs="+")
    parser.add_argument("--values", type=int, default=10)
    arguments = parser.parse_args()
    print_header("model", "states", "criterion", "spc", "default", "lower bound", "CPU seconds of the default")
    with tempfile.TemporaryDirectory() as folder:
        for model in arguments.models:
            file = Path(folder) / model.name
            file.write_text(json.dumps(with_guards(model, arguments.values)))
            states = run_notspot("zones", str(file)).document["states"]
            for criterion in CRITERIA:
                quick, best = (generate(Path(NOTSPOT), file, ["--criterion", criterion, "--algorithm", algorithm])
                               for algorithm in ("spc", "portfolio"))
                print_row(model.stem, states, criterion, quick.steps, best.steps, best.lower_bound,
                          f"{best.seconds:.1f}")


if __name__ == "__main__":
    main()

#!/usr/bin/python3
"""Widens one batch to 100,000 runs, and reports its memory and that of compare on the way.

It exits with 1 where the batch's memory is not flat.
"""

import argparse
import json
import sys
import tempfile
from pathlib import Path
from typing import Any

from runs import run_notspot

RUNS_A_CAMPAIGN = 100
MOST_GROWTH = 1.25


def scenario() -> dict[str, Any]:
    """Four pairs of borders and 25 lengths of outage. The trials are short, to be many."""
    steps: dict[str, Any] = {name: {"duration": "1s", "outage": 0.9} for name in "ABMCD"}
    steps |= {name: {"duration": "1s"} for name in "SE"}
    transitions = ["S -> A -> M -> C -> E", "S -> B -> M -> D -> E"]
    return {
        "process": {"start": "S", "steps": steps, "transitions": transitions},
        "recover": "10s",
        "vary": {"outage": [f"{seconds}s" for seconds in range(2, 52, 2)]},
        "app": {"sample": "20s", "transactions": {"steps": 0}, "commands": "off", "settings": "off"},
        "expect": {"offline-notice": {"within": "45s"}},
    }


def study(runs: int, one_campaign: bool) -> dict[str, Any]:
    common = {"scenario": "s.yaml", "keep": "none"}
    if one_campaign:
        return common | {"set": {"rules": [{"select": "tc"}]}, "budget": runs}
    sweep = {"strategy": ["sequential", "random"]}
    faults = {"app.faults": ["outage-notice-missing"]}
    return common | {"set": faults, "sweep": sweep, "seeds": runs // RUNS_A_CAMPAIGN // 2}


def megabytes_in(path: Path) -> float:
    return sum(file.stat().st_size for file in [path, *path.rglob("*")] if file.is_file()) / 2**20


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, nargs="+", default=[1_000, 10_000, 100_000])
    parser.add_argument("--one-campaign", action="store_true", help="not many of 100 runs each")
    parser.add_argument("--folder", type=Path, help="keep the batch and the page here")
    parser.add_argument("-j", "--jobs", default="2")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.folder or Path(scratch)
        folder.mkdir(exist_ok=True)
        out, page = folder / "out", folder / "page.html"
        (folder / "s.yaml").write_text(json.dumps(scenario()))
        peaks = []
        for runs in options.runs:
            (folder / "study.yaml").write_text(json.dumps(study(runs, options.one_campaign)))
            batch = run_notspot("batch", f"{folder}/study.yaml", "--out", str(out), "-j", options.jobs)
            assert (batch.document["runs"], batch.document["errors"]) == (runs, 0), batch.document
            peaks.append(batch.peak_megabytes)
            compare = run_notspot("compare", str(out), "-o", str(page))
            print(
                f"{runs} runs: batch {batch.peak_megabytes:.1f} MB, {batch.cpu_seconds:.0f} CPU-s for "
                f"{batch.document['new_runs']} new runs, {megabytes_in(out):.0f} MB on disk; "
                f"compare {compare.peak_megabytes:.0f} MB, {compare.cpu_seconds:.1f} CPU-s, "
                f"a page of {megabytes_in(page):.2f} MB",
                flush=True,
            )
    return int(peaks[-1] > MOST_GROWTH * peaks[0])


if __name__ == "__main__":
    sys.exit(main())

"""Runs a drawn scenario, and reads what each of notspot's outputs says of its verdicts."""

import csv
import html
import json
import re
import subprocess
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from scenario_drawing import Drawn, Json
from runs import NOTSPOT

VERDICTS = ["error", "fail", "inconc", "pass", "none"]  # The gravest first.
PATIENCE = 300  # Seconds, after which a command counts as hung.


class Refused(Exception):
    """`run` took the scenario for bad input."""


class Broken(Exception):
    """A command crashed or hung, or refused what `run` had taken or made."""


@dataclass
class Outputs:
    status: int
    campaign: Json  # What `run --json` printed.
    histories: list[list[Json]] = field(default_factory=list)
    # For each other output, its claims: `verdict` or `status` of the campaign, `runs` (how many), `counts` of their
    # verdicts, and under a run's number any fields of that run.
    claims: dict[str, dict[Any, Any]] = field(default_factory=dict)


def command(folder: Path, *arguments: str) -> tuple[int, Any]:
    try:
        done = subprocess.run([NOTSPOT, *arguments, "--json"], cwd=folder, capture_output=True, text=True,
                              timeout=PATIENCE, check=False)
    except subprocess.TimeoutExpired as error:
        raise Broken(f"{arguments[0]} hung") from error
    if done.returncode == 2 and arguments[0] == "run" and not (folder / "out").exists():
        raise Refused(done.stderr)
    if done.returncode not in (0, 1, 3) or not done.stdout:
        raise Broken(f"{' '.join(arguments)} ended with status {done.returncode}: {done.stderr}")
    return done.returncode, json.loads(done.stdout)


def run_arguments(drawn: Drawn) -> list[str]:
    return ["run", "scenario.yaml", "--out", "out", "--seed", str(drawn.seed), "--strategy", drawn.strategy,
            "--no-shrink", "-j", "1", "--budget", str(drawn.budget)]


def gather(drawn: Drawn, folder: Path, extras: set[str]) -> Outputs:
    """`extras` may name `resume`, `replay`, `batch` and `compare`."""
    for name, text in drawn.all_files().items():
        (folder / name).write_text(text)
    arguments = [*run_arguments(drawn), "--junit", "junit.xml"]
    if "resume" in extras:
        command(folder, *run_arguments(replace(drawn, budget=1)))
        arguments.append("--resume")
    outputs = Outputs(*command(folder, *arguments))
    runs, claims = outputs.campaign["runs"], outputs.claims
    claims["JUnit"] = from_junit(folder / "junit.xml")
    if not runs:
        return outputs
    paths = [folder / "out" / run["history"] for run in runs]
    outputs.histories = [json.loads(f"[{','.join(path.read_text().splitlines())}]") for path in paths]
    logged = command(folder, "log", "out")[1]
    claims["log"] = {"runs": logged["records"]} | {run["number"]: run for run in logged["runs"]}
    claims["report"] = from_report((folder / "out" / "report.html").read_text())
    claims["check"] = {run["number"]: from_check(folder, path) for run, path in zip(runs, paths)}
    if "replay" in extras:
        status, replayed = command(folder, "replay", "out", str(len(runs)))
        claims["replay"] = {len(runs): replayed | {"status": status}}
    if "batch" in extras:
        claims["batch"] = from_batch(drawn, folder)
    if "compare" in extras:
        row = command(folder, "compare", "out", "-o", "compared.html")[1]["tables"]["folders"][0]
        claims["compare"] = {"verdict": row["verdict"], "runs": row["runs"],
                             "counts": {key: row[key] for key in VERDICTS if row[key]}}
    return outputs


def from_check(folder: Path, history: Path) -> Json:
    status, said = command(folder, "check", str(history), "--scenario", "scenario.yaml")
    return {"status": status} | {key: said[key] for key in ("verdict", "checks", "measurements")}


def from_junit(file: Path) -> dict[Any, Any]:
    cases = list(ElementTree.parse(file).iter("testcase"))
    elements = {child.tag for case in cases for child in case}
    claims: dict[Any, Any] = {"status": 1 if "failure" in elements else 3 if "error" in elements else 0}
    of_runs = [case for case in cases if "Replay: " in "".join(case.itertext())]
    for number, case in enumerate(of_runs, 1):
        verdicts = [child.get("type", "none") for child in case if child.tag in ("failure", "error", "skipped")]
        checks = re.findall(r"^([\w-]+): (pass|fail|inconc|none|error): ", "\n".join(case.itertext()), re.MULTILINE)
        claims[number] = {"name": re.sub(r" #\d+$", "", case.attrib["name"]), "verdict": (verdicts + ["pass"])[0],
                          "checks": dict(checks)}
    return claims | {"runs": len(of_runs)}


def from_report(page: str) -> dict[Any, Any]:
    heading = r'<summary><span>(\d+)</span><b>(.*?)</b><span><span class="badge (\w+)">(.*?)</summary>'
    headings = re.findall(heading, page)
    claims: dict[Any, Any] = {"verdict": " ".join(re.findall(r'<p class="outcome (\w+)"', page)), "runs": len(headings)}
    for number, name, verdict, signs in headings:
        claims[int(number)] = {"name": html.unescape(name), "verdict": verdict,
                               "checks": dict(re.findall(r'title="([\w-]+): (\w+)"', signs))}
    return claims


def from_batch(drawn: Drawn, folder: Path) -> dict[Any, Any]:
    study = {"scenario": "scenario.yaml", "seeds": [drawn.seed], "budget": drawn.budget, "strategy": drawn.strategy}
    (folder / "study.yaml").write_text(json.dumps(study))
    status, said = command(folder, "batch", "study.yaml", "--out", "batch", "-j", "1")
    claims: dict[Any, Any] = {"status": status, "verdict": said["verdict"], "runs": said["runs"]}
    with (folder / "batch" / "runs.csv").open(newline="") as table:
        for row in csv.DictReader(table):
            checks = {key: value for key, value in row.items() if key != "verdict" and value in VERDICTS}
            claims[int(row["number"])] = {"name": row["name"], "verdict": row["verdict"], "checks": checks}
    return claims

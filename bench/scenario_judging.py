"""The three oracles of random_scenarios.py. Each yields a sentence for every disagreement that it finds."""

from collections import Counter
from typing import Any, Iterator

from scenario_drawing import Drawn, Json
from scenario_harm import ANSWERABLE, reckon
from scenario_outputs import VERDICTS, Outputs


def reasons(run: Json) -> str:
    deciding = [check for check, verdict in run["checks"].items() if verdict == run["verdict"]]
    return str(run.get("error") or "; ".join(f"{check}: {run['summaries'][check]}" for check in deciding))


def false_alarms(drawn: Drawn, outputs: Outputs) -> Iterator[str]:
    """A defect excuses a failure, but not an error of the harness."""
    for run in outputs.campaign["runs"]:
        if run["verdict"] == "error" or (run["verdict"] == "fail" and not drawn.defect):
            yield f"run {run['number']} has the verdict {run['verdict']}: {reasons(run)}"


def harms_by_run(drawn: Drawn, outputs: Outputs) -> Iterator[tuple[Json, set[str], set[str]]]:
    """Each run with the harms seen in it and those foretold, as far as their checks are on."""
    for run, history in zip(outputs.campaign["runs"], outputs.histories):
        if run["verdict"] != "error":
            judged = {harm for harm, checks in ANSWERABLE.items() if set(checks) <= run["checks"].keys()}
            seen, foretold = reckon(history, drawn)
            yield run, seen & judged, foretold & judged


def false_passes(harms: list[tuple[Json, set[str], set[str]]]) -> Iterator[str]:
    """It is not enough that some other check failed."""
    for run, seen, foretold in harms:
        for harm in sorted(seen | foretold):
            if run["verdict"] == "pass" or all(run["checks"][check] in ("pass", "none") for check in ANSWERABLE[harm]):
                yield (f"run {run['number']} ({run['verdict']}) overlooks what "
                       f"{'its history shows' if harm in seen else 'the trigger foretells'}: {harm}")


def status_for(verdict: str) -> int:
    return {"pass": 0, "fail": 1}.get(verdict, 3)


def verdicts_over(runs: list[Json], run: Json, history: list[Json], drawn: Drawn) -> set[str]:
    """What `check` or `replay` may say of a run. Its pass is none if a named check was idle in all of `runs`."""
    if run["verdict"] != "pass":
        return {run["verdict"]}
    named = {check for key in ("expect", "checks", "properties") for check in drawn.scenario.get(key, [])}
    if any(all(other["checks"].get(check) == "none" for other in runs) for check in named):
        return {"none"}
    return {"pass"} if any(event["event"] == "link-down" for event in history) else {"pass", "none"}


def contradictions(drawn: Drawn, outputs: Outputs) -> Iterator[str]:
    runs, verdict = outputs.campaign["runs"], outputs.campaign["verdict"]
    counts = Counter(run["verdict"] for run in runs)
    if outputs.status != status_for(verdict):
        yield f"run exits with {outputs.status} for the verdict {verdict}"
    if (verdict == "fail") != ("fail" in counts) or (verdict == "pass" and counts.keys() - {"none"} != {"pass"}):
        yield f"the campaign's verdict is {verdict}, and those of its runs are {dict(counts)}"
    truth = {"status": outputs.status, "verdict": verdict, "runs": len(runs), "counts": dict(counts)}
    for output, claims in outputs.claims.items():
        yield from differences(output, claims, truth)
    for run, history in zip(runs, outputs.histories):
        yield from (f"run {run['number']}: {said}" for said in contradictions_in(run, history, drawn, outputs))


def contradictions_in(run: Json, history: list[Json], drawn: Drawn, outputs: Outputs) -> Iterator[str]:
    if run["verdict"] == "error":
        truth: Json = {"verdict": "error"}
    else:
        gravest = min(run["checks"].values(), key=VERDICTS.index)
        if VERDICTS.index(gravest) < VERDICTS.index(run["verdict"]):
            yield f"its verdict is {run['verdict']}, though a check gave {gravest}"
        if run["steps"] != [event["name"] for event in history if event["event"] == "step"]:
            yield "its history has other steps"
        truth = {key: run[key] for key in ("name", "verdict", "checks", "summaries")}
        truth |= {"identical": True, "measurements": outputs.claims["log"].get(run["number"], {}).get("measurements")}
    for output, claims in outputs.claims.items():
        claim = dict(claims.get(run["number"], {}))
        if "status" in claim:
            verdict, status = claim.pop("verdict"), claim["status"]
            runs = outputs.campaign["runs"] if output == "replay" else [run]
            if verdict not in verdicts_over(runs, run, history, drawn) or status != status_for(verdict):
                yield f"{output} gives {verdict} and exits with {status}, for the verdict {run['verdict']}"
            if len(outputs.histories) == 1 and status != outputs.status:
                yield f"{output} exits with {status}, and the campaign of this one run with {outputs.status}"
        yield from differences(output, claim, truth)


def differences(output: str, claims: dict[Any, Any], truth: Json) -> Iterator[str]:
    for key, value in truth.items():
        if claims.get(key, value) != value:
            yield f"{output} gives {claims[key]} as {key}, in place of {value}"

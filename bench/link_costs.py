"""The processor time of a simulated second on each kind of link, with the built-in software."""

import resource
import tempfile
from pathlib import Path

from real_runs import ask, parser_for

LINKS = ["plain", "wifi", "lr-wpan", "lte"]

# Devices, the time between their readings and transaction steps, and simulated seconds.
LOADS = [(1, "1s", 1200), (1, "30s", 3000), (10, "2s", 120)]

# Online throughout, but for the one short outage that a trial needs.
SCENARIO = """
devices: {{node: {{link: {link}, count: {devices}, at: [50, 0]}}}}
process:
  start: shadow
  steps:
    shadow: {{duration: 1s, outage: 1}}
    open: {{duration: {seconds}s}}
  transitions: [shadow -> open]
recover: 0s
app: {{sample: {every}, transactions: {{pace: {every}}}}}
"""


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run_seconds(notspot: str, link: str, devices: int, every: str, seconds: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        scenario = Path(folder, "cost.yaml")
        text = SCENARIO.format(link=link, devices=devices, every=every, seconds=seconds)
        scenario.write_text(text)
        before = children_seconds()
        campaign = ask(notspot, ["run", str(scenario), "--out", f"{folder}/out"])
        if campaign["verdict"] in ("fail", "error"):
            raise SystemExit(f"{devices} on {link}: {campaign['verdict']}")
        return children_seconds() - before


def main() -> None:
    notspot = parser_for(__doc__).parse_args().notspot
    print("| devices | two messages every | " + " | ".join(LINKS) + " |")
    print("|---" * (2 + len(LINKS)) + "|")
    for devices, every, seconds in LOADS:
        costs = []
        for link in LINKS:
            start_up = run_seconds(notspot, link, devices, every, 1)
            whole = run_seconds(notspot, link, devices, every, 1 + seconds)
            costs.append(1000 * (whole - start_up) / seconds)
        cells = [f"{cost:.2g} ms ({cost / costs[0]:.1f}x)" for cost in costs]
        print(f"| {devices} | {every} | " + " | ".join(cells) + " |", flush=True)


if __name__ == "__main__":
    main()
